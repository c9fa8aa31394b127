"""What an import's preview says about the lists: what they lack, and where the file differs."""

from collections.abc import Iterable, Iterator

from rules.catalogue import (
    Entry,
    HiredSword,
    Item,
    Lists,
    Recruitable,
    Skill,
    Spell,
    WarbandList,
    WarriorType,
)
from rules.catalogue.counting import item_in
from rules.catalogue.spelling import keys, without_brackets
from rules.core import folded, listed
from rules.rosters.sheet import Sheet
from rules.rosters.values import quoted
from rules.warband import STATS, Kind, Warband, Warrior
from rules.warband.rating import base_rating
from rules.warband.recognition import hatred_in, named_in
from rules.warband.traits import Trait

_ADVISED = 20  # names that get suggestions, which are slow to find


def not_recognised(lists: Lists, warband: Warband) -> list[str]:
    """Name what the lists do not know, and say what is assumed instead."""
    faction = lists.recognise(WarbandList, warband.faction)
    lines = []
    if warband.faction and not faction:
        advice = lists.advice(warband.faction, WarbandList)
        lines.append(f"The faction {quoted(warband.faction)}: no list is checked. {advice}")
    lines += (
        _unknown_warrior(lists, faction, warrior)
        for warrior in warband.warriors
        if not (warrior.entry or Trait.ANIMAL in warrior.traits)
    )
    items = _once([*(item for w in warband.warriors for item in w.equipment), *warband.stash])
    items = [item for item in items if not item_in(lists, faction, item)]
    lines += _unknown_names(lists, faction, "Items", items, Item)
    skills = _once(skill for warrior in warband.warriors for skill in warrior.skills)
    lines += _unknown_names(lists, faction, "Skills", _unknown_skills(lists, skills), Skill, Spell)
    return [line.strip() for line in lines]


def _once(names: Iterable[str]) -> list[str]:
    return list({folded(name): name for name in names}.values())


def _unknown_warrior(lists: Lists, faction: WarbandList | None, warrior: Warrior) -> str:
    hired = warrior.is_hired
    kind = HiredSword if hired else WarriorType
    what = f"the type {quoted(warrior.type)}" if warrior.type else "no type is given"
    learns = (
        warrior.kind is not Kind.DRAMATIS_PERSONAE and Trait.NO_EXPERIENCE not in warrior.traits
    )
    assumed = f"rated {base_rating(warrior)}, gains {'' if learns else 'no '}experience"
    advice = lists.advice(warrior.type, kind, warband=faction)
    return f"{warrior.name}: {what}. Assumed: {assumed}. {advice}"


def _unknown_skills(lists: Lists, skills: list[str]) -> list[str]:
    """Leave out skills, spells, traits, and the special rules of any warrior in the lists."""
    warriors: list[Recruitable] = [*lists.all(WarriorType), *lists.all(HiredSword)]
    rules = {keys(rule)[1] for rule in {rule for each in warriors for rule in each.rules}}

    def is_known(skill: str) -> bool:
        name = without_brackets(skill).partition(":")[0]
        return bool(
            keys(name)[1] in rules
            or any(lists.candidates(kind, name) for kind in (Skill, Spell, Item))
            or any(named_in([skill], Trait))
            or hatred_in(skill)
        )

    return [skill for skill in skills if not is_known(skill)]


def _unknown_names(
    lists: Lists, faction: WarbandList | None, what: str, names: list[str], *kinds: type[Entry]
) -> Iterator[str]:
    advised = {name: lists.advice(name, *kinds, warband=faction) for name in names[:_ADVISED]}
    yield from (f"{quoted(name)} is kept as written. {say}" for name, say in advised.items() if say)
    if rest := [quoted(name) for name in names if not advised.get(name)]:
        yield f"{what} kept as written: {listed(rest)}."


def differences(lists: Lists, warband: Warband) -> list[str]:
    """Say for each warrior where his own numbers, which stand, are not the list's."""
    faction = lists.recognise(WarbandList, warband.faction)
    return [
        f"{warrior.name}: {'; '.join(found)}."
        for warrior in warband.warriors
        if (entry := warrior.entry_in(lists))
        and (found := list(_differences(lists, faction, warrior, entry)))
    ]


def _differences(
    lists: Lists, faction: WarbandList | None, warrior: Warrior, entry: Recruitable
) -> Iterator[str]:
    if lists.is_banned(entry):
        yield f"{entry.name} is banned in this campaign"
    if stats := [
        f"{stat} {warrior.profile[stat]} (list {entry.profile[stat]})"
        for stat in STATS
        if stat in warrior.profile and stat in entry.profile
        if warrior.profile[stat] - warrior.changes.get(stat, 0) != entry.profile[stat]
    ]:
        yield ", ".join(stats)
    if warrior.large != entry.large:
        yield "large, unlike the list's" if warrior.large else "not large, unlike the list's"
    if warrior.experience and not entry.gains_experience:
        yield f"{warrior.experience} XP, though the list's gains none"
    if isinstance(entry, HiredSword):
        if base_rating(warrior) != entry.base_rating:
            yield f"rated {base_rating(warrior)} (list {entry.base_rating})"
        if warrior.upkeep not in (None, entry.upkeep):
            yield f"upkeep {warrior.upkeep} (list {entry.upkeep or 'no gold'})"
    elif isinstance(entry, WarriorType):
        if faction and entry.warband != faction.name:
            yield f"{entry.name} is not on the list of {faction.name}; read as in {entry.warband}"
        if warrior.experience < entry.starting_experience:
            yield f"{warrior.experience} XP (the list starts at {entry.starting_experience})"
        if warrior.kind is Kind.HENCHMEN and entry.kind == "hero":
            yield "henchmen, where the list has a hero"


def profiles_assumed(sheet: Sheet, warband: Warband, existing: Warband | None) -> list[str]:
    """Name the newcomers who came without a profile and were given the list's."""
    without = {entry.warrior.name for entry in sheet.entries if not entry.warrior.profile}
    names = [
        warrior.name
        for warrior in warband.warriors
        if warrior.name in without and warrior.profile
        if not (existing and existing.warrior(warrior.id))
    ]
    if not names:
        return []
    return [
        f"The file has no profile for {listed(names)}, so the list's starting one is used. "
        "Enter any advances with /warband edit."
    ]
