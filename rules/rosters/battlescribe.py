"""BattleScribe's and New Recruit's rosters: one tree, written as XML or as JSON."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

from rules.core import Refusal, checked_text, folded, limits
from rules.files.trees import read_json, read_xml
from rules.rosters.sheet import Sheet, at
from rules.rosters.values import STAT_NAMED, checked_list, quoted, read_number
from rules.warband import Kind
from rules.warband.hiring import MOST_EXPERIENCE
from rules.warband.rating import LARGE, ORDINARY
from rules.warband.trading import MOST_STASHED

MORDHEIM = "9481a749-7900-614b-1695-bdc2899069c1"
# A hired sword may also be filed as a hero, so the order matters.
CATEGORIES = {
    "0aea-26b8-980b-28aa": Kind.DRAMATIS_PERSONAE,
    "71f7-5ee6-ab09-7fd9": Kind.HIRED_SWORD,
    "a0fce0bc-02e0-a064-7a39-5b97ff8a9c94": Kind.HERO,
    "f9b08d8e-4922-78d5-78ad-2047bff52dc8": Kind.HENCHMEN,
}

_EQUIPMENT = re.compile(r"starting equipment.*|trading post|equipment")
_SKILLS = re.compile(r".*\bskills")
_INJURIES = re.compile(r".*\binjuries")
_FILLER = re.compile(r"(?:dummyentry|grade)\b.*")
_GOLD = ("gold", "variable gold cost")


@dataclass(frozen=True)
class _Node:
    """An XML element or a JSON object."""

    source: Element | dict[str, Any]

    def __getitem__(self, attribute: str) -> str:
        value = self.source.get(attribute)
        return value[: limits.TEXT] if isinstance(value, str) else ""

    def all(self, group: str) -> list["_Node"]:
        if isinstance(self.source, Element):
            return [_Node(child) for child in self.source.iterfind(f"{group}/*")]
        children = self.source.get(group)
        children = children if isinstance(children, list) else []
        return [_Node(child) for child in children if isinstance(child, dict)]

    def below(self, group: str = "selections") -> Iterator["_Node"]:
        for child in self.all(group):
            yield child
            yield from child.below(group)

    @property
    def text(self) -> str:
        if isinstance(self.source, Element):
            return self.source.text or ""
        return self["$text"] or self["value"]

    @property
    def called(self) -> str:
        return folded(self["name"])

    @property
    def number(self) -> int:
        number = read_number(self["number"], f"the number of {quoted(self['name'])}")
        return 1 if number is None else number

    @property
    def stats(self) -> dict[str, str]:
        profiles = (each for each in self.all("profiles") if folded(each["typeName"]) == "model")
        values = next(profiles, _Node({})).all("characteristics")
        return {each["name"]: each.text for each in values if each.called in STAT_NAMED}


def from_xml(text: str) -> Sheet:
    root = read_xml(text.lstrip())
    if root.tag != "roster":
        raise Refusal("That XML is not a roster. Send the .ros or .rosz file of your warband.")
    roster = _Node(root)
    return _read(roster, new_recruit="newrecruit" in folded(roster["generatedBy"]).replace(" ", ""))


def from_json(text: str) -> Sheet:
    match read_json(text):
        case {"roster": dict(roster)}:
            return _read(_Node(roster), new_recruit=True)
    raise Refusal("That JSON is not a roster from New Recruit. Export your warband there again.")


def _read(roster: _Node, new_recruit: bool) -> Sheet:
    if "mordheim" not in folded(game := roster["gameSystemName"]):
        raise Refusal(f"That roster is for {quoted(game or 'another game')}, not for Mordheim.")
    sheet = Sheet(format=f"a {'New Recruit' if new_recruit else 'BattleScribe'} roster")
    sheet.name = checked_text(roster["name"], "warband's name", limits.NAME)
    if roster["gameSystemId"] != MORDHEIM:
        sheet.remark("It was made with an unknown Mordheim catalogue, so check it closely.")
    for force in roster.below("forces"):
        for selection in force.all("selections"):
            with at(quoted(selection["customName"] or selection["name"])):
                kind = _read_selection(sheet, selection, new_recruit)
            if kind in (Kind.HERO, Kind.HENCHMEN) and not sheet.faction:
                faction = re.sub(r"\([0-9][a-z]?\)$", "", force["catalogueName"].strip())
                sheet.faction = checked_text(faction, "faction", limits.NAME)
    # The file's order is the alphabet's, and without a word on it the first hero would lead.
    if heroes := [entry for entry in sheet.entries if entry.warrior.kind is Kind.HERO]:
        first = max(heroes, key=lambda hero: (hero.leads, hero.warrior.profile.get("Ld", 0)))
        sheet.entries.sort(key=lambda entry: entry is not first)
    return sheet


def _read_selection(sheet: Sheet, selection: _Node, new_recruit: bool) -> Kind | None:
    filed = {category["entryId"] for category in selection.all("categories")}
    kind = next((kind for id, kind in CATEGORIES.items() if id in filed), None)
    if selection.called == "stash":
        _read_stash(sheet, selection)
    elif kind:
        _read_unit(sheet, selection, kind, new_recruit)
        return kind
    elif not _FILLER.fullmatch(selection.called):
        name = selection["customName"] or selection["name"]
        sheet.remark(f"{quoted(name)} is left out: it is not filed as a warrior.")
        sheet.unread.append(folded(name))
    return None


def _read_stash(sheet: Sheet, stash: _Node) -> None:
    held = list(stash.below())
    sheet.gold = sum(each.number for each in held if each.called in _GOLD)
    sheet.wyrdstone = sum(each.number for each in held if each.called == "wyrdstone")
    if max(sheet.gold, sheet.wyrdstone) > limits.AMOUNT:
        raise Refusal(f"It holds too much: the limit is {limits.AMOUNT}.")
    if any(each.called == "variable gold cost" for each in held):
        sheet.remark("The gold is taken from Variable Gold Cost in the Stash. Check it.")
    items = [each for each in _items(stash) if each.called not in (*_GOLD, "wyrdstone")]
    sheet.stash = checked_list(_names(items, 1), "the stash", MOST_STASHED)


def _read_unit(sheet: Sheet, unit: _Node, kind: Kind, new_recruit: bool) -> None:
    models, parts = _models(unit), [unit, *unit.below()]
    name = next(filter(None, (each["customName"] for each in (unit, *models))), unit["name"])
    if not models and kind is Kind.HENCHMEN:
        sheet.remark(f"{quoted(name)} gives no size, so it is one model.")
    if len({tuple(each.called for each in model.below()) for model in models}) > 1:
        sheet.remark(f"The models of {quoted(name)} differ. The group follows the first of them.")
    if kind is Kind.HENCHMEN and any(part.called == "promoted" for part in parts):
        kind = Kind.HERO
    model = models[0] if models else unit
    details = _belongings(model.all("selections"), _multiplier(model, new_recruit))
    if model.number > 1 and details["experience"] and not new_recruit:
        sheet.remark(f"{quoted(name)}: read as {details['experience']} experience each. Check it.")
    if model is not unit:  # what hangs on the unit itself is not multiplied by the group's size
        shared = _belongings([each for each in unit.all("selections") if each not in models], 1)
        details = {field: details[field] + shared[field] for field in details}
    if details["experience"] > MOST_EXPERIENCE:
        raise Refusal(f"That is too much experience: the limit is {MOST_EXPERIENCE}.")
    if not details["skills"]:
        del details["skills"]  # catalogues file them in many ways, so none found is not none
    details |= {"type": model["name"], "large": any(map(_is_large, parts))}
    marks = (mark for part in parts for group in ("rules", "profiles") for mark in part.all(group))
    leads = any(each.called == "leader" for each in (*parts, *marks))
    stats = next(filter(None, (part.stats for part in (model, *parts))), {})
    count = sum(each.number for each in models) if models else 1
    if kind is Kind.HENCHMEN:
        sheet.add(name, kind, stats, leads, count=count, **details)
    else:
        for _ in range(count):  # two Champions may be one selection
            sheet.add(name, kind, stats, leads, **details)


def _belongings(selections: list[_Node], times: int) -> dict[str, Any]:
    """What one model has, of selections whose numbers are multiplied so many times."""
    every = (each for top in selections for each in (top, *top.below()))
    points = sum(each.number for each in every if each.called == "experience")
    return {
        "experience": _each(points, times),
        "equipment": _names(list(_under(selections, _EQUIPMENT)), times),
        "skills": _names(list(_under(selections, _SKILLS)), times),
        "notes": _names(list(_under(selections, _INJURIES)), times),
    }


def _models(unit: _Node) -> list[_Node]:
    """What holds the size of a group. For Dire Wolves that is an upgrade."""
    if unit["type"] != "unit":
        return [unit]
    children = unit.all("selections")
    return (
        [child for child in children if child["type"] == "model"]
        or [child for child in children if child.stats]
        or [child for child in children if child.called and child.called[:-2] in unit.called]
    )


def _multiplier(model: _Node, new_recruit: bool) -> int:
    """New Recruit multiplies a number by its parent's; another's file may show that it did too."""
    size = model.number or 1
    multiplied = all(child.number % size == 0 for child in model.all("selections"))
    return size if new_recruit or multiplied else 1


def _each(number: int, times: int) -> int:
    return number if number % times else number // times


def _under(selections: list[_Node], heading: re.Pattern[str]) -> Iterator[_Node]:
    for selection in selections:
        if heading.fullmatch(selection.called):
            yield from _items(selection)
        else:
            yield from _under(selection.all("selections"), heading)


def _items(holder: _Node) -> Iterator[_Node]:
    """What is listed below a heading, without the headings in between."""
    for child in holder.all("selections"):
        if not _FILLER.fullmatch(child.called):
            inner = list(_items(child))
            if not _EQUIPMENT.fullmatch(child.called) and (not inner or child.all("profiles")):
                yield child
            yield from inner


def _names(items: list[_Node], times: int) -> list[str]:
    if sum(_each(item.number, times) for item in items) > MOST_STASHED:
        raise Refusal(f"It holds too many items: the limit is {MOST_STASHED}.")
    return [item["name"] for item in items for _ in range(_each(item.number, times))]


def _is_large(part: _Node) -> bool:
    """A rating cost of 20, unless that is 20 experience or four ordinary models."""
    costs = (cost["value"] for cost in part.all("costs") if cost["typeId"] == "wb-rating")
    large = {LARGE, LARGE * part.number} - {ORDINARY * part.number}
    values = {re.sub(r"\.0+$", "", cost) for cost in costs}
    return part.called != "experience" and any(str(cost) in values for cost in large)
