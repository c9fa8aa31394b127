"""BattleScribe's and New Recruit's rosters: one tree, written as XML or as JSON."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from rules.catalogue import Item, Lists, Skill, Spell, published_lists
from rules.catalogue.spelling import keys
from rules.core import Refusal, checked_text, folded, limits, listed
from rules.files import NoHeader
from rules.files.tables import at
from rules.files.trees import Budget, read_json, read_xml
from rules.rosters.sheet import Sheet
from rules.rosters.values import STAT_NAMED, checked_list, quoted, read_number
from rules.warband import Kind
from rules.warband.hiring import MOST_EXPERIENCE
from rules.warband.rating import LARGE, ORDINARY
from rules.warband.recognition import named_in
from rules.warband.roster import Details
from rules.warband.trading import MOST_STASHED
from rules.warband.traits import Trait

MOST_SELECTIONS = 10_000
MORDHEIM = "9481a749-7900-614b-1695-bdc2899069c1"
# A hired sword may also be filed as a hero, so the order matters.
CATEGORIES = {
    "0aea-26b8-980b-28aa": Kind.DRAMATIS_PERSONAE,
    "71f7-5ee6-ab09-7fd9": Kind.HIRED_SWORD,
    "a0fce0bc-02e0-a064-7a39-5b97ff8a9c94": Kind.HERO,
    "f9b08d8e-4922-78d5-78ad-2047bff52dc8": Kind.HENCHMEN,
}

_EQUIPMENT = re.compile(r"starting equipment.*|trading post|equipment")
_SKILLS = re.compile(r".*\bskills?|spells|prayers")
_INJURIES = re.compile(r".*\binjur(?:y|ies)")
_HEADINGS = (_EQUIPMENT, _SKILLS, _INJURIES)
_WOUND = re.compile(r"\b(?:wound|leg|blinded|madness|nervous condition|enmity|hand injury)\b")
_FILLER = re.compile(r"(?:dummyentry|grade)\b.*")
_PRICE = "variable gold cost"  # of the item above it; in the Stash itself, the treasury
_GOLD = ("gold", "gold crowns", _PRICE)
_MARKS = ("experience", "promoted", "leader", _PRICE)


@dataclass(frozen=True)
class _Node:
    """An XML element or a JSON object."""

    source: Element | dict[str, Any]
    lists: Lists | None = None  # the campaign's, by which a selection under no heading is filed

    def __getitem__(self, attribute: str) -> str:
        value = self.source.get(attribute)
        return value[: limits.TEXT] if isinstance(value, str) else ""

    def all(self, group: str) -> list["_Node"]:
        if isinstance(self.source, Element):
            return [_Node(child, self.lists) for child in self.source.iterfind(f"{group}/*")]
        children = self.source.get(group)
        children = children if isinstance(children, list) else []
        return [_Node(child, self.lists) for child in children if isinstance(child, dict)]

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


def from_xml(text: str | bytes, lists: Lists | None = None) -> Sheet:
    root = read_xml(text.lstrip())
    if root.tag != "roster":
        raise Refusal("That XML is not a roster. Send the .ros or .rosz file of your warband.")
    roster = _Node(root, lists)
    return _read(roster, new_recruit="newrecruit" in folded(roster["generatedBy"]).replace(" ", ""))


def from_json(text: str, lists: Lists | None = None) -> Sheet:
    match read_json(text):
        case {"roster": dict(roster)}:
            return _read(_Node(roster, lists), new_recruit=True)
    raise NoHeader(
        "That JSON is not in a format that the bot reads. It reads tables (CSV, xlsx, ods), "
        "Toolheim's YAML, BattleScribe's .ros and .rosz, and New Recruit's JSON."
    )


def _read(roster: _Node, new_recruit: bool) -> Sheet:
    if "mordheim" not in folded(game := roster["gameSystemName"]):
        raise Refusal(f"That roster is for {quoted(game or 'another game')}, not for Mordheim.")
    sheet = Sheet(format=f"a {'New Recruit' if new_recruit else 'BattleScribe'} roster")
    sheet.name = checked_text(roster["name"], "warband's name", limits.NAME)
    if roster["gameSystemId"] != MORDHEIM:
        sheet.remark("It was made with an unknown Mordheim catalogue, so check it closely.")
    budget = Budget(MOST_SELECTIONS)
    for force in roster.below("forces"):
        budget.count(sum(1 for _ in force.below()))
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
    held = list(_items(stash))
    coins = list(_coins(stash))
    sheet.gold = sum(each.number for each in coins)
    sheet.wyrdstone = sum(each.number for each in held if each.called == "wyrdstone")
    if max(sheet.gold, sheet.wyrdstone) > limits.AMOUNT:
        raise Refusal(f"It holds too much: the limit is {limits.AMOUNT}.")
    if any(each.called == _PRICE for each in coins):
        sheet.remark("The gold is taken from Variable Gold Cost in the Stash. Check it.")
    items = [each for each in held if each.called not in (*_GOLD, "wyrdstone")]
    sheet.stash = checked_list(_names(items, 1), "the stash", MOST_STASHED)


def _coins(holder: _Node) -> Iterator[_Node]:
    for child in holder.all("selections"):
        if child.called in _GOLD:
            yield from list(_coins(child)) or [child]
        elif _EQUIPMENT.fullmatch(child.called):
            yield from _coins(child)


def _read_unit(sheet: Sheet, unit: _Node, kind: Kind, new_recruit: bool) -> None:
    """The models of a unit that are alike make one group."""
    models = _models(unit)
    name = unit["customName"] or next(filter(None, (m["customName"] for m in models)), unit["name"])
    if not models and kind is Kind.HENCHMEN:
        sheet.remark(f"{quoted(name)} gives no size, so it is one model.")
    if len(models) > limits.MODELS:
        raise Refusal(f"That makes too many models; the limit is {limits.MODELS} a warband.")
    # What hangs on the unit itself holds for all its models, and is not multiplied by their number.
    shared = [] if unit in models else [s for s in unit.all("selections") if s not in models]
    common = _traits(unit, shared, 1, sum(model.number for model in models))
    groups: list[tuple[str, Kind, str, _Has]] = []
    sizes: list[int] = []
    for model in models or [_Node({"name": unit["name"]})]:
        own = _traits(model, model.all("selections"), _multiplier(model, new_recruit), model.number)
        if model.number > 1 and own.experience and not new_recruit:
            sheet.remark(f"{quoted(name)}: read as {own.experience} experience each. Check it.")
        has = _combined(own, common)
        group = name, kind, model["name"], has
        if (own.promoted or common.promoted) and kind is Kind.HENCHMEN:
            group = model["customName"] or name, Kind.HERO, model["name"], has
        if group not in groups:
            groups.append(group)
            sizes.append(0)
        sizes[groups.index(group)] += model.number
    for group, size in zip(groups, sizes, strict=True):
        _add_group(sheet, *group, size)
    chosen = [*shared, *(each for model in models for each in model.all("selections"))]
    if unread := dict.fromkeys(quoted(each["name"]) for each in chosen if not _is_read(each)):
        sheet.remark(f"Left out of {quoted(name)}: {listed(list(unread)[:10])}.")


class _Has(NamedTuple):
    """What one model has."""

    experience: int
    equipment: list[str]
    skills: list[str]
    notes: list[str]
    large: bool
    leads: bool
    stats: dict[str, str]
    promoted: bool = False


def _add_group(sheet: Sheet, name: str, kind: Kind, type: str, has: _Has, size: int) -> None:
    details = Details(
        type=type,
        experience=has.experience,
        equipment=has.equipment,
        notes=has.notes,
        large=has.large,
    )
    if has.skills:  # catalogues file them in many ways, so none found is not none
        details["skills"] = has.skills
    if kind is Kind.HENCHMEN:
        details["count"] = size
    for _ in range(1 if kind is Kind.HENCHMEN else size):  # two Champions may be one selection
        sheet.add(name, kind, has.stats, has.leads, **details)


def _traits(owner: _Node, selections: list[_Node], times: int, models: int) -> _Has:
    """Read what one model has, of selections whose numbers are multiplied so many times."""
    upgrades = [each for top in selections for each in (top, *top.below())]
    parts = [owner, *upgrades]
    marks = (mark for part in parts for group in ("rules", "profiles") for mark in part.all(group))
    points = sum(each.number for each in upgrades if each.called == "experience")
    return _Has(
        experience=_each(points, times),
        equipment=_names(list(_under(selections, _EQUIPMENT)), times),
        skills=_names(list(_under(selections, _SKILLS)), times),
        notes=_names(list(_under(selections, _INJURIES)), times),
        large=_is_large(owner, models) or any(map(_is_large, upgrades)),
        leads=any(each.called == "leader" for each in (*parts, *marks)),
        stats=next(filter(None, (part.stats for part in parts)), {}),
        promoted=any(each.called == "promoted" for each in upgrades),
    )


def _combined(own: _Has, common: _Has) -> _Has:
    if own.experience + common.experience > MOST_EXPERIENCE:
        raise Refusal(f"That is too much experience: the limit is {MOST_EXPERIENCE}.")
    return _Has(
        experience=own.experience + common.experience,
        equipment=own.equipment + common.equipment,
        skills=own.skills + common.skills,
        notes=own.notes + common.notes,
        large=own.large or common.large,
        leads=own.leads or common.leads,
        stats=own.stats or common.stats,
    )


def _is_read(selection: _Node) -> bool:
    return any(
        each.called in _MARKS
        or _is_heading(each)
        or _FILLER.fullmatch(each.called)
        or _belongs_under(each)
        or _is_large(each)
        or each.stats
        for each in (selection, *selection.below())
    )


def _is_heading(selection: _Node) -> bool:
    """A Hand Injury is no heading, though Serious Injury is."""
    named = any(heading.fullmatch(selection.called) for heading in _HEADINGS)
    return named and not _WOUND.search(selection.called)


def _belongs_under(selection: _Node) -> re.Pattern[str] | None:
    """Find the heading of a selection that stands under none, by its group or by its name."""
    name, lists = selection["name"], selection.lists or published_lists()
    if selection.called in _MARKS or selection.stats or _FILLER.fullmatch(selection.called):
        return None
    for group in map(folded, selection["group"].split("::")):
        if heading := next((each for each in _HEADINGS if each.fullmatch(group)), None):
            return heading
    if any(lists.candidates(kind, name) for kind in (Skill, Spell)):
        return _SKILLS
    if lists.candidates(Item, name):
        return _EQUIPMENT
    return _INJURIES if _WOUND.search(selection.called) or any(named_in([name], Trait)) else None


def _models(unit: _Node) -> list[_Node]:
    """What holds the size of a group. For Dire Wolves and Warhounds that is an upgrade."""
    children = unit.all("selections")
    namesakes = [each for each in children if keys(each.called)[1] == keys(unit.called)[1]]
    if unit["type"] != "unit":
        return (namesakes if unit.number == 1 else []) or [unit]
    return (
        [child for child in children if child["type"] == "model"]
        or [child for child in children if child.stats]
        or namesakes
        or [child for child in children if child.called and child.called[:-2] in unit.called]
    )


def _multiplier(model: _Node, new_recruit: bool) -> int:
    """New Recruit multiplies a number by its parent's; another's file may show that it did too."""
    size = model.number or 1
    multiplied = all(child.number % size == 0 for child in model.all("selections"))
    return size if new_recruit or multiplied else 1


def _each(number: int, times: int) -> int:
    return number if number % times else number // times


def _under(
    selections: list[_Node], heading: re.Pattern[str], loose: bool = True
) -> Iterator[_Node]:
    """Yield what stands under a heading, and what stands under none but belongs there."""
    for selection in selections:
        is_heading = _is_heading(selection)
        if is_heading and heading.fullmatch(selection.called):
            yield from _items(selection)
            continue
        if loose and not is_heading and _belongs_under(selection) is heading:
            yield selection
        yield from _under(selection.all("selections"), heading, loose and not is_heading)


def _items(holder: _Node) -> Iterator[_Node]:
    """What is listed below a heading, without the headings in between."""
    for child in holder.all("selections"):
        if not _FILLER.fullmatch(child.called) and child.called != _PRICE:
            inner = list(_items(child))
            priced = any(cost["value"].strip("0.") for cost in child.all("costs"))
            is_item = not inner or priced or child.all("profiles")
            if is_item and not _EQUIPMENT.fullmatch(child.called):
                yield child
            yield from inner


def _names(items: list[_Node], times: int) -> list[str]:
    if sum(_each(item.number, times) for item in items) > MOST_STASHED:
        raise Refusal(f"It holds too many items: the limit is {MOST_STASHED}.")
    return [item["name"] for item in items for _ in range(_each(item.number, times))]


def _is_large(part: _Node, models: int = 0) -> bool:
    """A rating cost of 20, unless that is 20 experience or four ordinary models."""
    costs = (cost["value"] for cost in part.all("costs") if cost["typeId"] == "wb-rating")
    large = {LARGE, LARGE * (models or part.number)} - {ORDINARY * models}
    values = {re.sub(r"\.0+$", "", cost) for cost in costs}
    return part.called != "experience" and any(str(cost) in values for cost in large)
