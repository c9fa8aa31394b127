"""Deaths, and the injury roll of those who are not heroes."""

from rules.core import Draft, Model, Roll, Section, chronicle
from rules.core.chronicle import Death
from rules.effects import Do, Verb, table_called
from rules.postbattle.changes import note
from rules.postbattle.clerk import Clerk
from rules.postbattle.interpreter import Subject
from rules.postbattle.peoples import Faction, faction_of
from rules.warband import Kind, Warband, Warrior, strike_off
from rules.warband.traits import Trait

OLD_BATTLE_WOUND = "Old Battle Wound"
"""The note of a warrior who rolls a D6 before each battle, and misses it on a 1."""

UNLED = "No Necromancer is left to bind the dead: the warband ends"


class HenchmanInjury(Model):
    name: str
    roll: Roll
    dead: bool
    results: list[str] = []  # of a row that does more than kill or spare


def injure_henchman(draft: Draft, warband: Warband, warrior: Warrior, where: str) -> HenchmanInjury:
    """Roll for one model of a group, or a hired sword. `where` names the game in the chronicle."""
    injury = injure_model(clerk := Clerk(draft, warband), warrior, where)
    injury.results = clerk.results
    return injury


def injure_model(clerk: Clerk, warrior: Warrior, where: str) -> HenchmanInjury:
    """The caller sums up who died. The clerk reports any result that says more than that."""
    table, before = table_called(clerk.draft, "henchman_injuries"), warrior.count
    roll, result = table.throw(clerk.draft.dice, warrior.name)
    row = table.row(result)
    plain = not row.text and set(row.effects) <= {Do(Verb.DEAD)}
    Subject(clerk, warrior, death=f"died: {where}").apply(table, row, told=plain)
    return HenchmanInjury(name=warrior.name, roll=roll, dead=warrior.count < before)


def lose_hero(clerk: Clerk, hero: Warrior, fate: str) -> None:
    """Strike a model off with his gear. `fate` ends the chronicle's sentence about him."""
    draft, warband = clerk.draft, clerk.warband
    who = f"One of {hero.name}" if hero.kind is Kind.HENCHMEN else hero.name
    death = Death(warband.id, hero.id, fate)
    chronicle(draft, Section.DEATHS, f"{who} ({warband.name}) {fate}.", death=death)
    led = warband.leader == hero.id
    unled = False
    if led and faction_of(warband) is Faction.UNDEAD:
        others = (each for each in warband.of_kind(Kind.HERO) if each is not hero)
        necromancer = next((each for each in others if Trait.NECROMANCER in each.traits), None)
        warband.leader = necromancer.id if necromancer else hero.id
        unled = necromancer is None
    strike_off(draft, warband, hero)
    if unled:
        note(warband, UNLED)
        clerk.say(f"{UNLED}. Finish what is owed, then /warband retire it.")
    elif led:
        heir = warband.warrior(warband.leader)
        clerk.say(f"{heir.name} now leads {warband.name}." if heir else "No hero is left to lead.")
