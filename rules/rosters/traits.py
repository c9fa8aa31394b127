"""The `traits` column of a roster table. A blank cell leaves the traits to be recognised."""

from rules.core import folded
from rules.rosters.sheet import Sheet
from rules.rosters.values import checked_list, join_list, quoted, split_list
from rules.warband import Warband, Warrior
from rules.warband.recognition import hatred_in
from rules.warband.roster import Details
from rules.warband.traits import WARBAND_TRAITS, WARRIOR_TRAITS, ItemTrait

NO_TRAITS = "no traits"
_OF_WARRIOR = {folded(trait.label): trait for trait in WARRIOR_TRAITS}
_OF_WARBAND = {folded(trait.label): trait for trait in WARBAND_TRAITS}
_OF_ITEM = {folded(trait.label): [trait] for trait in ItemTrait}
_OF_ITEM[NO_TRAITS] = []


def warrior_cell(warrior: Warrior) -> str:
    return join_list(warrior.trait_labels() or [NO_TRAITS])


def warband_cell(warband: Warband) -> str:
    """List its own traits, then the items whose traits the player has corrected."""
    items = [
        f"{item}: {label}"
        for item, traits in warband.items.items()
        for label in [trait.label for trait in traits] or [NO_TRAITS]
    ]
    return join_list([*(trait.label for trait in warband.traits), *items] or [NO_TRAITS])


def read_warrior_cell(sheet: Sheet, cell: str) -> Details:
    """Return the fields `traits` and `hatreds`, or nothing if the cell names none."""
    traits, hatreds, said = [], [], False
    for entry in checked_list(split_list(cell), "notes"):
        if hatred := hatred_in(entry):
            hatreds.append(hatred)
        elif trait := _OF_WARRIOR.get(folded(entry)):
            traits.append(trait)
        elif folded(entry) != NO_TRAITS:
            _unknown(sheet, entry)
            continue
        said = True
    return {"traits": list(dict.fromkeys(traits)), "hatreds": hatreds} if said else {}


def read_warband_cell(sheet: Sheet, cell: str) -> None:
    for entry in checked_list(split_list(cell), "notes"):
        item, _, label = folded(entry).rpartition(": ")
        traits = sheet.traits or []
        if item and label in _OF_ITEM:
            sheet.items[item] = [*sheet.items.get(item, []), *_OF_ITEM[label]]
        elif trait := _OF_WARBAND.get(folded(entry)):
            traits.append(trait)
        elif folded(entry) != NO_TRAITS:
            _unknown(sheet, entry)
            continue
        sheet.traits = list(dict.fromkeys(traits))


def _unknown(sheet: Sheet, entry: str) -> None:
    sheet.remark(f"{quoted(entry)} is not a trait that I know. Put it under skills or notes.")
