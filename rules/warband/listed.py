"""Finding a warband and its warriors in the campaign's lists."""

from rules.catalogue import Recruitable, WarbandList, lists_of
from rules.core import Draft
from rules.warband import recognition
from rules.warband.house_rules import WarbandRules
from rules.warband.model import Warband, Warrior
from rules.warband.traits import Trait

STARTING_GOLD = 500
MOST_HEROES = 6


def list_of(draft: Draft, warband: Warband) -> WarbandList | None:
    """Return the list that a warband's faction names, if it is known."""
    return lists_of(draft).recognise(WarbandList, warband.faction)


def starting_gold(draft: Draft, warband: Warband) -> int:
    """Return the house rule's, else its list's, else the rulebook's."""
    faction, ruled = list_of(draft, warband), draft.rules_of(WarbandRules).starting_gold
    return ruled or (faction.starting_gold if faction else STARTING_GOLD)


def most_heroes(draft: Draft, warband: Warband) -> int:
    """Return the house rule's, else its list's, else the rulebook's."""
    faction, ruled = list_of(draft, warband), draft.rules_of(WarbandRules).max_heroes
    return ruled or (faction.max_heroes if faction else MOST_HEROES)


def entry_of(draft: Draft, warband: Warband, warrior: Warrior) -> Recruitable | None:
    """Return a warrior's type or hired sword in the lists. It may be another warband's type."""
    lists = lists_of(draft)
    return warrior.entry_in(lists) or recognition.entry_for(
        lists, list_of(draft, warband), warrior.kind, warrior.name, warrior.type
    )


def shared_traits(draft: Draft, warband: Warband, warrior: Warrior) -> list[Trait]:
    """Return the traits that a warrior has from his warband's list, unless they were removed."""
    rules = warrior.rules_from(list_of(draft, warband), entry_of(draft, warband, warrior))
    return [each for each in recognition.named_in(rules, Trait) if each not in warrior.removed]


def recognise(
    draft: Draft, warband: Warband, warrior: Warrior, before: Warrior | None = None
) -> None:
    """Give a warrior what the lists and his words say: a new one all, an edited one what is new."""
    warrior.recognise(lists_of(draft), list_of(draft, warband), before)


def learn(draft: Draft, warband: Warband, warrior: Warrior, skill: str) -> None:
    """Give a warrior a skill, and any trait that it names."""
    before = warrior.model_copy(deep=True)
    warrior.skills.append(skill)
    recognise(draft, warband, warrior, before)
