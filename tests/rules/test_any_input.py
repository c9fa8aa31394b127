"""Whatever is typed or sent, a parser gives a result or a refusal, never another exception.

The inputs are seeded. `FUZZ_SECONDS=10 pytest -s` gives each test that much CPU, and prints counts.
"""

import os
import re
import time
from contextlib import suppress
from datetime import datetime
from itertools import count, takewhile
from pathlib import Path
from random import Random
from zoneinfo import ZoneInfo

import pytest

from rules.campaign import ShowLog, ShowStatus
from rules.chapter.when import readings_of, weekly_readings
from rules.core import Refusal
from rules.core.expression import roll_expression
from rules.files.zips import is_zip, unzip
from rules.meeting import ProposeTimes
from rules.meeting.times import read_times
from rules.rosters import Sheet, read_roster
from rules.turf import read_map
from tests.support.books import book, preview
from tests.support.families import STORIES
from tests.support.files import export, import_
from tests.support.game import GM
from tests.support.samples import SAMPLES, ods, separated, xlsx, zipped
from tests.support.story import founding_three, play

SECONDS = float(os.environ.get("FUZZ_SECONDS", "0"))

ODD = ["", " ", "0", "-1", "²", "٣", "½", "İ", "ſ", "K", "\u3164", "\u200d", "\ud800", "\n", "\0"]
DICE = "d6 2d6 6d6 d66 d2 d1000 200d2 d% 1 2 7 99999 + - x * / ( ) # , ! k kh kl dl r1 e6 t4 4+ "
DICE += "<= > = vs ld keep drop lowest plus and gc hit on"
TIMES = "in at by next week fri fridays today tonight tomorrow night evening morning noon midnight "
TIMES += "0 1 8 12 24 31 99 0001 9999 7:30 02:30 24:00 23:59 : . / - h am pm days months jan feb "
TIMES += "0001-01-01 9999-12-31 29.2. 3/4 <t:99999999999> utc +14 -12 cst ist z asia/tokyo time"
VALUES = [
    *ODD, "1e999", "nan", "inf", "1e9", "-1e9", "1e-320", "0.5", "1,000", "61", "9" * 30,
    "9" * 5000, "x" * 70, "null", "true", "[]", "{}", "[[1]]", '{"name":[]}', '""', "~", "*a",
    "!!x", "=1+1", "&#0;", "\\ud800", "hero", "henchmen", "warband", "gold", "unit", "model",
    "(", "[", *"\"',;:|<>-\t",
]  # fmt: skip
NOWS = [
    datetime(2026, 12, 31, 23, 30, tzinfo=ZoneInfo("Pacific/Kiritimati")),
    datetime(2027, 10, 31, 2, 45, fold=1, tzinfo=ZoneInfo("Europe/Berlin")),
    datetime(2028, 2, 29, 0, 0, tzinfo=ZoneInfo("America/Los_Angeles")),
]
STREETS = [
    ["street", "adjacent", "x", "y", "gold", "wyrdstone", "dice", "note"],
    ["West Gate", "Tanners Row|Chapel Lane", "0", "0", "10", "", "", "Toll"],
    ["Tanners Row", "Chapel Lane|The Pit", "2", "1", "", "1", "", ""],
    ["Chapel Lane", "The Pit", "1", "3", "", "", "2", ""],
    ["The Pit", "Quay", "4", "4", "", "", "", ""],
]
MAPS = {
    "csv": separated(STREETS).encode(),
    "lines": "\n".join(f"{row[0]}: {row[1]}" for row in STREETS[1:]).encode(),
    "xlsx": xlsx(STREETS),
    "ods": ods(STREETS),
}
PIECE = re.compile(rb'"[^"\n]*"|\w+|[^\w\s]')
JSON_VALUE = re.compile(rb'": ?("[^"\\]*"|\w+)')


def try_many(cases, make, read):
    """Call `read` on what `make` gives for each seed. Some of it has to get past the refusals."""
    end = time.process_time() + SECONDS
    seeds = takewhile(lambda seed: seed < cases or time.process_time() < end, count())
    results = 0
    for seed in seeds:
        random = Random(seed)
        made = make(random)
        try:
            with suppress(Refusal):
                read(made, random)
                results += 1
        except Exception as error:
            error.add_note(f"Seed {seed}: {made[:200]!r}")
            raise
    print(f"{seed + 1} inputs, {results} read")
    assert results


def phrase(random, words):
    chosen = [random.choice(ODD if random.random() < 0.03 else words) for _ in range(8)]
    length = random.randint(1, 8)
    return "".join(word + random.choice(["", " ", " "]) for word in chosen[:length])


def damaged(random, data):
    """Change a few words, values or lines of a file, or of one part of a zip."""
    if is_zip(data) and random.random() < 0.9:
        parts = unzip(data)
        name = random.choice([*parts, *(each for each in parts if "sheet" in each)])
        return zipped(parts | {name: damaged(random, parts[name])})
    for _ in range(random.choice([1, 1, 2, 4])):
        pieces, lines = list(PIECE.finditer(data)), data.split(b"\n")
        if not pieces or random.random() < 0.15:
            at = random.randrange(len(lines))
            lines[at : at + 1] = random.choices(lines, k=random.randrange(3))
            data = b"\n".join(lines)
            continue
        piece, value = random.choice(pieces), random.choice(VALUES).encode(errors="surrogatepass")
        if random.random() < 0.3:
            value = random.choice(pieces)[0]
        elif piece[0].startswith(b'"') and random.random() < 0.7:
            value = b'"%s"' % value
        data = data[: piece.start()] + value + data[piece.end() :]
    return data


def altered(random, data):
    """Change one number or text of a JSON file, and leave it JSON."""
    values = list(JSON_VALUE.finditer(data))
    old, other = random.choice(values), random.choice(values)[1]
    new = random.choice([other, b"null", b"0", b"1", b"2", b"-1", b"99", b'""', b"[]", b"{}"])
    return data[: old.start(1)] + new + data[old.end() :]


def test_dice():
    def read(text, random):
        result = roll_expression(text, random.choice([None, None, "1", "6 6"]))
        assert 1 <= sum(len(each.roll.faces) for each in result.thrown) <= 200
        assert "#" in text or not re.search(r"\b[0-9]*d[0-9]|[<>][0-9]|[0-9]\+", result.label)

    try_many(1000, lambda random: random.choice(["", "3d6"]) + phrase(random, DICE.split()), read)


@pytest.mark.parametrize("reader", [readings_of, weekly_readings])
def test_times(reader):
    def read(text, random):
        assert 1 <= len(reader(text, random.choice(NOWS))) <= 25  # the most buttons on a card

    try_many(500, lambda random: phrase(random, TIMES.split()), read)


def test_lists_of_times():
    def read(text, random):
        now = random.choice(NOWS)
        assert min(read_times(text, now, lambda when: ProposeTimes(when=when))) > now

    def times(random):
        return random.choice(["", "friday 8pm, ", "fri 8pm EST or "]) + phrase(
            random, TIMES.split()
        )

    try_many(500, times, read)


@pytest.mark.parametrize("format", SAMPLES)
def test_rosters(format):
    def read(data, random):
        sheet = read_roster(data, typed=random.random() < 0.5)
        assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet
        assert sum(entry.warrior.count for entry in sheet.entries) <= 60

    try_many(15, lambda random: damaged(random, SAMPLES[format]), read)


@pytest.mark.parametrize("format", MAPS)
def test_maps(format):
    def read(data, _):
        found = read_map(data)
        assert found.model_validate_json(found.model_dump_json()) == found
        streets = {street.id: street for street in found.streets}
        assert all(id in streets[to].adjacent for id in streets for to in streets[id].adjacent)
        assert len({(street.x, street.y) for street in found.streets}) == len(streets)

    try_many(15, lambda random: damaged(random, MAPS[format]), read)


@pytest.mark.parametrize("save", [lambda rows: separated(rows).encode(), xlsx, ods])
def test_books(game, save):
    rows = [
        ["My own tables", "for the second season"],
        ["table", "roll", "result", "effects", "replaces", "when", "dice"],
        ["Omens", "1-3", "Comet", "on 4+: gold +2D6x5; roll on Hurt", "", "after battle", "D6"],
        ["", "4-6", "Crow", "roll again D3 except Crow"],
        ["Hurt", "2026-11-15", "Dead", "dead", "serious injuries"],
        ["", "16-66", "Limp", "M-1; item D3 Crutch"],
    ]
    try_many(40, lambda random: damaged(random, save(rows)), lambda f, _: preview(game, book(f)))


@pytest.mark.parametrize("format", [1, 2])
def test_campaign_files(game, format):
    if format == 1:
        file = (Path(__file__).parents[1] / "fixtures/release-1.1.json").read_bytes()
    else:
        play(game, founding_three, STORIES["raid"].story, STORIES["turf"].story)
        file = export(game)

    def read(data, _):
        import_(game, data)
        try:
            for command in (ShowStatus(), ShowLog()):
                game.do(GM, command)
        finally:
            game.wait(game.engine.delete(game.id))

    try_many(15, lambda random: random.choice([damaged, altered, altered])(random, file), read)
