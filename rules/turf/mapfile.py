"""A GM's own map: a table, or lines of `Street: Neighbour, Neighbour`."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from math import isfinite

from rules.core import Model, Refusal, checked_name, checked_text, folded, limits, listed
from rules.files import NoHeader, Record, decode, read_table, write_csv
from rules.files.tables import at
from rules.files.zips import is_zip
from rules.turf.city import MOST_CELLS, City, Street, cut_off, link
from rules.turf.layout import lay_out

COLUMNS = {
    "street": ("name", "street name"),
    "adjacent": ("adjacent streets", "neighbours", "neighbors", "links"),
    "x": (),
    "y": (),
    "gold": ("gc",),
    "wyrdstone": ("shards",),
    "dice": ("extra dice",),
    "note": ("notes",),
}
MOST_YIELD = {"gold": 10_000, "wyrdstone": 100, "dice": 20}
MOST_LINKS = 24  # with "stay", a party's moves then fit one menu
MOST_LINKS_IN_A_FILE = 1000
NOTE_LENGTH = 200
_SEPARATOR = re.compile(r"[;,|\n]")
_COMPASS = {"north", "south", "east", "west"}
_FENCE = "```"  # around a map copied from a chat
_BULLET = re.compile(r"^\s*[-*•]\s+")


class MapFile(Model):
    streets: list[Street]
    notes: list[str]  # what its sender should check


def read_map(data: bytes) -> MapFile:
    city = City()
    records, notes = _records(data)
    streets: dict[str, Street] = {}
    lines: dict[int, int] = {}
    points: dict[int, complex] = {}
    for record in records:
        with at(f"Line {record.line}"):
            name = checked_street_name(record["street"])
            if twin := streets.get(folded(name)):
                raise Refusal(f"{twin.name} is on line {lines[twin.id]} already. Keep one of them.")
            street = streets[folded(name)] = add_street(city, name)
            lines[street.id] = record.line
            _read_special(street, record)
            if (point := _position(record)) is not None:
                points[street.id] = point
    with_rows = dict(streets)
    for record, street in zip(records, with_rows.values(), strict=True):
        with at(f"Line {record.line}"):
            for name in names_in(record["adjacent"]):
                if folded(name) not in streets:
                    _require_no_near_miss(name, with_rows)
                    other = streets[folded(name)] = add_street(city, checked_street_name(name))
                    lines[other.id] = record.line
                join_streets(street, streets[folded(name)])
    if (links := sum(map(len, city.links.values())) // 2) > MOST_LINKS_IN_A_FILE:
        raise Refusal(f"That map has {links} links; the limit is {MOST_LINKS_IN_A_FILE}.")
    if len(streets) < 2:
        raise Refusal("A map needs at least two streets, each with the streets next to it.")
    if lost := cut_off(city):
        raise Refusal(
            f"Line {lines[lost[0]]}: no way leads from {city.name(lost[0])} to the rest of the "
            "city. Give it a neighbour there."
        )
    if rowless := [street.name for key, street in streets.items() if key not in with_rows]:
        notes.append(f"Named only as neighbours, and added: {listed(rowless)}.")
    lay_out(city, points)
    if city.cells > MOST_CELLS:
        raise Refusal("Those positions are too spread out to draw. Leave x and y out.")
    return MapFile(streets=list(city.streets.values()), notes=notes)


def write_map(streets: Sequence[Street]) -> bytes:
    """A table that `read_map` reads back."""
    names = {street.id: street.name for street in streets}
    rows = (
        [
            *(each.name, "; ".join(names[id] for id in each.adjacent), each.x, each.y),
            *(each.gold or None, each.wyrdstone or None, each.dice or None, each.note),
        ]
        for each in streets
    )
    return write_csv([list(COLUMNS), *rows])


def names_in(text: str) -> list[str]:
    return [name.strip() for name in _SEPARATOR.split(text) if name.strip(" -–—\t\xa0")]


def checked_street_name(name: str) -> str:
    name = checked_name(name, "street's name")
    if found := _SEPARATOR.search(name):
        raise Refusal(f"“{name}” cannot be a street's name: “{found[0]}” separates names.")
    return name


def add_street(city: City, name: str) -> Street:
    if len(city.streets) >= limits.STREETS:
        raise Refusal(f"{name} is one street too many: the limit is {limits.STREETS}.")
    return city.add(name)


def join_streets(one: Street, other: Street) -> None:
    if one is other:
        raise Refusal(f"{one.name} cannot be next to itself.")
    link(one, other)
    for street in (one, other):
        if len(street.adjacent) > MOST_LINKS:
            raise Refusal(f"{street.name} has too many neighbours: the limit is {MOST_LINKS}.")


def _records(data: bytes) -> tuple[list[Record], list[str]]:
    try:
        table = read_table(data, COLUMNS, required=("street", "adjacent"))
    except NoHeader as no_header:
        if is_zip(data) or ":" not in (read := decode(data)).text:
            raise Refusal(
                f"{no_header.message} Or write a line for each street: "
                "“West Gate: Tanners Row, Chapel Lane”."
            ) from None
        return list(islice(_plain_lines(read.text), limits.STREETS + 1)), read.notes
    for record in table.records:
        # An unquoted list of neighbours spills over, harmlessly only from the last column.
        if record.extra and table.columns[-1] != "adjacent":
            raise Refusal(
                f"Line {record.line}: “{record.extra[0][:60]}” stands under no heading. "
                "Put a list of neighbours in quotation marks, or separate them with |."
            )
        record.cells["adjacent"] = "|".join([record["adjacent"], *record.extra])
    return [each for each in table.records if each["street"] != _FENCE], table.notes


def _plain_lines(text: str) -> Iterator[Record]:
    begun = False
    for number, line in enumerate(text.split("\n"), 1):
        street, colon, adjacent = _BULLET.sub("", line).partition(":")
        if not line.strip() or line.lstrip().startswith(("#", _FENCE)):
            continue
        if colon:
            begun = True
            yield Record(number, {"street": street, "adjacent": adjacent}, [])
        elif begun or _SEPARATOR.search(line):  # anything else above the first street is a title
            raise Refusal(
                f"Line {number} has no colon. Write “Street: Neighbour, Neighbour”, "
                "or give a table the headings street and adjacent."
            )


def _number(record: Record, column: str) -> float:
    written = record[column].replace("−", "-")
    if re.fullmatch("-?[1-9][0-9]{0,2},[0-9]{3}", written):
        either = f"{written.replace(',', '')} or {written.replace(',', '.')}"
        raise Refusal(f"{column} “{written}” could be {either}. Write it as one of those.")
    try:
        number = float(written.replace(",", "."))
    except ValueError:
        number = float("nan")
    if not isfinite(number) or abs(number) > 1e9:
        raise Refusal(f"{column} must be a number, not “{record[column][:60]}”.")
    return number


def _read_special(street: Street, record: Record) -> None:
    for column, most in MOST_YIELD.items():
        written = record[column].removesuffix("gc").strip()
        # Three decimals could as well be thousands.
        whole = re.fullmatch(r"\+?([0-9]{1,9})(?:[.,]00?)?", written)
        if written not in ("", "-") and not (whole and int(whole[1]) <= most):
            raise Refusal(
                f"{column} must be a whole number from 0 to {most}, not “{record[column][:60]}”."
            )
        setattr(street, column, int(whole[1]) if whole else 0)
    street.note = checked_text(record["note"], "note", NOTE_LENGTH)


def _position(record: Record) -> complex | None:
    if not (record["x"] or record["y"]):
        return None
    if not (record["x"] and record["y"]):
        raise Refusal("a position needs both x and y. Give both, or neither.")
    return complex(_number(record, "x"), _number(record, "y"))


def _require_no_near_miss(name: str, with_rows: dict[str, Street]) -> None:
    """A slip of a letter or two, or half a name; not Pier 2 for Pier 1, or East for West."""
    from rapidfuzz import distance, process  # heavy, so loaded on first use

    typed = folded(name)
    slips = (len(typed) >= 4) + (len(typed) >= 9)
    near = process.extract(typed, list(with_rows), scorer=distance.OSA.distance, score_cutoff=slips)
    longer = [other for other in with_rows if other.startswith(f"{typed} ")]
    for other in [*(other for other, _, _ in near), *longer]:
        differing = set(typed.split()) ^ set(other.split())
        is_numbered = re.sub(r"\d+", "0", typed) == re.sub(r"\d+", "0", other)
        if not (is_numbered or max(map(len, differing), default=0) < 2 or differing <= _COMPASS):
            raise Refusal(
                f"{name} has no row of its own. Did you mean {with_rows[other].name}? "
                "Correct it, or give it a row if it is another street."
            )
