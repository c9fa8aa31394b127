"""Makes a `Fighter` from a roster's warrior, or from a profile and some names."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from rules.catalogue import Lists, published_lists
from rules.catalogue.model import HiredSword, Item, Recruitable, Spell, WarbandList, WarriorType
from rules.combat.fighter import Fighter
from rules.combat.modifiers import Rule, Slot
from rules.combat.rulebook import is_melee_weapon, plain_weapon, rulebook, rules_named
from rules.core import Refusal, folded
from rules.core.names import tidy
from rules.warband.model import Stat, Warband, Warrior
from rules.warband.recognition import entry_for
from rules.warband.traits import Hated, Race, Trait

MOST_IN_HAND = 3

_HELD = (Slot.MELEE, Slot.MISSILE, Slot.GUARD)
_IMPLIED = {
    Race.VAMPIRE: ("Undead",),
    Race.POSSESSED: ("Possessed", "Animal"),
    Race.GHOUL: ("Animal",),
    Trait.ZOMBIE: ("Undead", "Animal"),
}


def fighter_from(
    name: str, profile: Mapping[Stat, int], has: Iterable[str] = (), lists: Lists | None = None
) -> Fighter:
    """Make a fighter who `has` these weapons, armour, skills and special rules."""
    lists = lists or published_lists()
    rules: list[Rule] = []
    unknown: list[str] = []
    for typed in filter(None, map(tidy, has)):
        found = rules_named(typed, lists) or rules_named(typed.partition(":")[0], lists)
        if not found or found[0].slot in (Slot.TABLE, Slot.MATERIAL):
            unknown.append(typed)
        if not found and is_melee_weapon(typed, lists):
            found = (plain_weapon(typed),)
        for rule in found:
            stacks = rule.slot in _HELD or rule.own_attack == "extra"
            if stacks or all(rule.name != each.name for each in rules):
                rules.append(rule)
    return Fighter(name, profile, tuple(rules), not_applied=tuple(dict.fromkeys(unknown)))


def fighter_of(warrior: Warrior, warband: Warband, lists: Lists, name: str = "") -> Fighter:
    """Make a fighter of a warrior, or of the model of a group that is called `name`."""
    faction = lists.recognise(WarbandList, warband.faction)
    type = warrior.entry_in(lists) or entry_for(
        lists, faction, warrior.kind, warrior.name, warrior.type
    )
    equipment = warrior.equipment or (type.equipment if isinstance(type, HiredSword) else ())
    named = [*warrior.skills, *(type.rules if type else ())]
    lores = type.magic if type else ()
    has = [
        *equipment,
        *(each for each in named if each not in lores and not _is_spell(each, lists)),
        # Notes are prose, and most traits and rules of a warband have nothing to do with a fight.
        *(each for each in _maybe_rules(warrior, type, faction) if _is_rule(each, lists)),
        *_implied(warrior, type, faction),
        *_shared(warband, lists),
    ]
    fighter = fighter_from(name or warrior.name, dict(warrior.profile), has, lists)
    listed = type.profile if type else {}
    advanced = {stat: value + warrior.changes.get(stat, 0) for stat, value in listed.items()}
    removed = {rule.name for trait in warrior.removed for rule in rules_named(trait.label, lists)}
    rules = tuple(rule for rule in fighter.rules if rule.name not in removed)
    return replace(fighter, rules=rules, listed_profile=advanced)


def _is_spell(name: str, lists: Lists) -> bool:
    return not rules_named(name, lists) and bool(lists.candidates(Spell, name))


def _is_rule(name: str, lists: Lists) -> bool:
    return any(rule.slot in (Slot.PERSONAL, Slot.TABLE) for rule in rules_named(name, lists))


def _maybe_rules(
    warrior: Warrior, type: Recruitable | None, faction: WarbandList | None
) -> Iterator[str]:
    yield from warrior.notes
    yield from (trait.label for trait in warrior.traits if isinstance(trait, Trait))
    yield from warrior.rules_from(faction, type)


def _implied(
    warrior: Warrior, type: Recruitable | None, faction: WarbandList | None
) -> Iterator[str]:
    """Yield the rules that go without saying for what he is."""
    races = [race for race in Race if type and race.label == type.race]
    for trait in (*warrior.traits, *races):
        if isinstance(trait, Race | Trait):
            yield from _IMPLIED.get(trait, ())
    if warrior.large or (type and type.large):
        yield "Large Target"
    if isinstance(type, WarriorType) and not type.equipment_lists:
        yield "Animal"
    if type and faction and faction.race == "Undead" and "No Pain" in type.rules:
        yield "Undead"


def _shared(warband: Warband, lists: Lists) -> Iterator[str]:
    items = (item for warrior in warband.warriors for item in warrior.equipment)
    for item in dict.fromkeys((*warband.stash, *items)):
        if any(rule.shared for rule in rules_named(item, lists)):
            yield item


def wielding(fighter: Fighter, names: Sequence[str], lists: Lists | None = None) -> Fighter:
    """Put exactly these in his hands, the main weapon first. With none he takes the usual."""
    lists = lists or published_lists()
    spare = fighter.carried(*_HELD)
    hands: list[Rule] = []
    for typed in filter(None, map(tidy, names)):
        for wanted in _holdable(fighter, typed, lists):
            # `Sword` may mean his gromril one, but `Gromril Sword` never means a plain one.
            alike = [
                each
                for each in spare
                if folded(each.name) == folded(wanted.name)
                and each.also[: len(wanted.also)] == wanted.also
            ]
            own = min(alike, key=lambda each: len(each.also), default=None)
            if own:
                spare.remove(own)
            hands.append(own or wanted)
        if len(hands) > MOST_IN_HAND:
            raise Refusal(f"That is too much to hold; the limit is {MOST_IN_HAND} things.")
    unknown = [each.name for each in hands if not rules_named(each.name, lists)]
    not_applied = {folded(name): name for name in (*fighter.not_applied, *unknown)}
    return replace(fighter, hands=tuple(hands), not_applied=tuple(not_applied.values()))


def _holdable(fighter: Fighter, typed: str, lists: Lists) -> tuple[Rule, ...]:
    found = rules_named(typed, lists)
    if found and found[0].slot in _HELD:
        return found
    if found:
        raise Refusal(f"{typed} is not a weapon, a shield or a buckler.")
    on_roster = folded(typed) in map(folded, fighter.not_applied)
    if on_roster or lists.recognise(Item, typed) or is_melee_weapon(typed, lists):
        return (plain_weapon(typed),)
    advice = lists.advice(typed, Item) or rulebook().advice(typed, Rule)
    raise Refusal(
        f"I know no weapon called “{typed}”. "
        + (advice or "Name the one that is most like it, and add modifiers.")
    )


def hates(warrior: Warrior, enemy: Warrior, of: Warband, alike: Container[int] = ()) -> bool:
    """Whether a warrior hates an enemy. `alike` has the ids of warbands of the enemy's faction."""
    for hatred in warrior.hatreds:
        theirs = hatred.warband == of.id
        meant = {
            Hated.WARRIOR: theirs and hatred.warrior == enemy.id,
            Hated.LEADER: theirs and of.leader == enemy.id,
            Hated.WARBAND: theirs,
            Hated.FACTION: theirs or hatred.warband in alike,
        }
        if meant.get(hatred.of):
            return True
    return False
