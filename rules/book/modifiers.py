"""The modifiers of an item or a skill as cells, and back.

The usual ones have a column each. The rest share the cell `more`, as in `wounds die 3; sidearm`,
and `also` holds those with conditions of their own, as in `against undead; wound 1`.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from pydantic import ValidationError

from rules.book.list_rows import NONE, ModifierColumns
from rules.book.sheet import typed_value, written
from rules.catalogue import Category, Item, Skill
from rules.catalogue.own import OwnModifiers
from rules.combat import Rule, Slot
from rules.combat.modifiers import Modifiers
from rules.combat.rulebook import own_rule, published_rule
from rules.core import Refusal, checked_text
from rules.core.command import cause_of
from rules.core.names import not_found

Cells = dict[str, Any]

LONGEST_CELL = 200
MOST_ALSO = 4

_SLOTS = {Category.MELEE: Slot.MELEE, Category.MISSILE: Slot.MISSILE}
_PLAIN = Rule(name="plain")
_COLUMNS = [key for key in ModifierColumns.model_fields if key not in ("more", "also")]
_OF_A_RULE = (
    "groups", "nature", "shared", "consumed", "other_hand", "single", "by_choice", "sidearm",
    "opening_hit", "takes_coating",
)  # fmt: skip
MORE = [key for key in (*Modifiers.model_fields, *_OF_A_RULE) if key not in _COLUMNS]


def read_modifiers(entry: Item | Skill, cells: Cells) -> OwnModifiers | None:
    """Return what the cells say that is not as the rulebook has it, if anything."""
    base, given, also = published_rule(entry.name), Cells(), None
    if "more" in cells:
        given = dict.fromkeys(MORE) | _read(cells["more"] or "", Rule, [*MORE, *_COLUMNS])
    given |= {key: cells[key] for key in _COLUMNS if key in cells}
    given = {key: getattr(_PLAIN, key) if cell is None else cell for key, cell in given.items()}
    values = {key: cell for key, cell in given.items() if cell != getattr(base or _PLAIN, key)}
    if "also" in cells:
        also = _read_also(cells["also"] or "")
        if [_said(row, Modifiers.model_fields) for row in (base or _PLAIN).also] == list(also):
            also = None
    if not values and also is None:
        return None
    if base and base.includes:
        raise Refusal(f"{entry.name} fights as {base.includes[0]}, so change that row instead.")
    if "reminder" in values:
        values["reminder"] = checked_text(values["reminder"], "reminder", LONGEST_CELL)
    if base is None or base.slot is Slot.TABLE:
        values.setdefault("slot", _slot(entry))
    return OwnModifiers(name=entry.name, values=values, also=also)


def _slot(entry: Item | Skill) -> Slot:
    if isinstance(entry, Skill):
        return Slot.PERSONAL
    return Slot.MATERIAL if entry.multiplier else _SLOTS.get(entry.category, Slot.PERSONAL)


def _read_also(cell: str) -> tuple[Cells, ...]:
    rows = [_read(each, Modifiers, Modifiers.model_fields) for each in cell.split("|")]
    if len(rows) > MOST_ALSO:
        raise Refusal(f"The limit is {MOST_ALSO} sets of modifiers under also.")
    return tuple(filter(None, rows))


def _read(cell: str, kind: type[Modifiers], known: Iterable[str]) -> Cells:
    """Read `name value; name value`. A name alone means yes."""
    spoken, values = {key.replace("_", " "): key for key in known}, {}
    text = checked_text(cell, "list of modifiers", LONGEST_CELL).lower().replace("_", " ")
    for part in filter(None, map(str.strip, text.split(";"))):
        words = part.rstrip("+-−0123456789 ")  # all of the name, if a number follows it
        starts = (each for each in spoken if words == part and part.startswith(f"{each} "))
        name = words if words in spoken else max(starts, key=len, default=None)
        if name is None:
            raise Refusal(not_found(words, list(spoken), "modifier"))
        key, value = spoken[name], part.removeprefix(name).strip() or "yes"
        values[key] = typed_value(value, kind.model_fields[key].annotation, name)
    try:
        return _said(Rule.model_validate({"name": "plain", **values}), values)
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0]).replace("_", " ")
        raise Refusal(f"“{cell[:60]}” will not do for {name}. {cause_of(error)}.") from None


def _said(row: Modifiers, keys: Iterable[str]) -> Cells:
    """Return those of a row's values that have an effect."""
    return {key: value for key in keys if (value := getattr(row, key)) != getattr(_PLAIN, key)}


def _in_words(values: Mapping[str, Any]) -> str:
    return "; ".join(
        key.replace("_", " ") + f" {written(value)}" * (value is not True)
        for key, value in values.items()
    )


def _cells(rule: Rule | None) -> Cells:
    if rule is None:
        return {}
    also = " | ".join(_in_words(_said(row, Modifiers.model_fields)) for row in rule.also)
    worded = {"more": _in_words(_said(rule, MORE)), "also": also}
    return _said(rule, _COLUMNS) | {key: words for key, words in worded.items() if words}


def modifier_cells(entry: Item | Skill, own: OwnModifiers | None) -> Cells:
    """Return the cells that say all of an entry's modifiers, and clear what the GM cleared."""
    base = published_rule(entry.name)
    old, new = _cells(base), _cells(own_rule(own) if own else base)
    cells = {key: False if was is True else NONE for key, was in old.items()} | new
    if cells.get("slot") is _slot(entry) and old.get("slot", _slot(entry)) is _slot(entry):
        del cells["slot"]  # so that it goes on following the category
    return cells


def are_sound(own: OwnModifiers) -> bool:
    """Whether a sheet could have made these modifiers. Those of a damaged export may not be."""
    try:
        own_rule(own)
    except ValidationError:
        return False
    return own.values.keys() <= {*_COLUMNS, *MORE} and len(own.also or ()) <= MOST_ALSO
