"""The heroes' D66 table."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.core import Draft
from rules.postbattle.advances import award
from rules.postbattle.captives import blame, suspects
from rules.postbattle.changes import alter, miss_games, note
from rules.postbattle.clerk import Answer, Clerk, Question
from rules.postbattle.harm import OLD_BATTLE_WOUND, lose_hero
from rules.postbattle.model import PostBattle, Step
from rules.postbattle.prizes import row
from rules.postbattle.sequence import title_of
from rules.warband import Kind, Stat, Warband, Warrior

PIT_PURSE = 50
PIT_EXPERIENCE = 2
PIT_WORST = 35  # the loser's roll counts only up to here
EYES = ("Blind in the left eye", "Blind in the right eye")

# There is no equipment list, so the names have to tell what a beaten pit fighter loses.
_ARMS = re.compile(
    r"sword|dagger|knife|knives|axe|hammer|mace|club|staff|flail|morning ?star|spear|halberd|lance"
    r"|whip|weapon|blade|claws|bow\b|sling|pistol|gun\b|rifle|blunderbuss|blowpipe|throwing"
    r"|misericordia|armou?r|mail\b|shield|buckler|helm",
    re.IGNORECASE,
)


@dataclass
class Casualty:
    clerk: Clerk
    sequence: PostBattle
    hero: Warrior
    in_pit: bool = False

    @property
    def is_gone(self) -> bool:
        return self.clerk.warband.warrior(self.hero.id) is None

    def roll(self, what: str, sides: int = 6) -> int:
        return self.clerk.roll(f"{self.hero.name}: {what}", sides=sides)

    def say(self, injury: str, effect: str = "") -> None:
        self.clerk.say(f"{self.hero.name}: {injury}{f', {effect}' if effect else ''}.")


Effect = Callable[[Casualty, str], None]


class Injury(NamedTuple):
    name: str
    effect: Effect


def roll_injury(casualty: Casualty, counts: Callable[[int], bool] = lambda _: True) -> None:
    """Roll until a result counts, and apply it."""
    while True:
        tens, units = casualty.clerk.draft.dice.roll(f"{casualty.hero.name}: D66 from", 2).faces
        if counts(d66 := 10 * tens + units):
            name, effect = row(SERIOUS_INJURIES, d66)
            effect(casualty, name)
            return


def _dead(casualty: Casualty, name: str) -> None:
    clerk, hero, sequence = casualty.clerk, casualty.hero, casualty.sequence
    casualty.say(name)
    if casualty.in_pit:
        lose_hero(clerk, hero, "died in the fighting pits")
    else:
        lose_hero(clerk, hero, f"died: {title_of(clerk.draft, sequence)}")
        blame(clerk, sequence, hero, captured=False)


def _multiple(casualty: Casualty, name: str) -> None:
    rolls = casualty.roll("how many")
    casualty.say(name, f"{rolls} more to roll")
    barred = (_dead, _captured, _multiple)
    for _ in range(rolls):
        if not casualty.is_gone:
            roll_injury(casualty, lambda d66: row(SERIOUS_INJURIES, d66).effect not in barred)


def _loses(stat: Stat) -> Effect:
    return lambda casualty, name: casualty.say(name, alter(casualty.hero, stat, -1))


def _noted(effect: str) -> Effect:
    def apply(casualty: Casualty, name: str) -> None:
        note(casualty.hero, f"{name}: {effect}")
        casualty.say(name, effect)

    return apply


def _misses_a_game(casualty: Casualty, name: str) -> None:
    casualty.say(name, miss_games(casualty.hero, 1, name))


def _by_d6(table: dict[int, Effect]) -> Effect:
    return lambda casualty, name: row(table, casualty.roll(name))(casualty, name)


def _blinded(casualty: Casualty, name: str) -> None:
    clerk, hero = casualty.clerk, casualty.hero
    if set(EYES) & set(hero.notes):
        casualty.say("Blinded in the other eye", "must retire")
        lose_hero(clerk, hero, "lost both eyes and retired")
    else:
        note(hero, clerk.draft.dice.pick(f"{hero.name}: left or right", EYES))
        casualty.say(hero.notes[-1], alter(hero, "BS", -1))


def _old_wound(casualty: Casualty, name: str) -> None:
    note(casualty.hero, OLD_BATTLE_WOUND)
    casualty.say(name, "misses any battle on a D6 of 1")


def _deep_wound(casualty: Casualty, name: str) -> None:
    casualty.say(name, miss_games(casualty.hero, casualty.roll("games missed", 3), name))


def _robbed(casualty: Casualty, name: str) -> None:
    casualty.say(name, f"loses {', '.join(casualty.hero.equipment) or 'all gear'}")
    casualty.hero.equipment = []


def _recovers(casualty: Casualty, name: str) -> None:
    casualty.say(name)


def _enmity(casualty: Casualty, name: str) -> None:
    draft, sequence, id = casualty.clerk.draft, casualty.sequence, casualty.hero.id
    enemies = suspects(draft, sequence.aftermath, id)
    enemy = enemies[0] if len(enemies) == 1 else None
    them = enemy.name if enemy else f"the enemy in {title_of(draft, sequence)}"
    leader = culprit = f"the leader of {them}"
    foe = sequence.aftermath.taken_out_by.get(id)
    if not (enemy and foe and (striker := enemy.warrior(foe.warrior))):
        culprit = f"whoever of {them} struck him down (their leader if a henchman)"
    elif striker.kind is not Kind.HENCHMEN:
        culprit = f"{striker.name} of {them}"
    kind = f"all {enemy.faction}" if enemy and enemy.faction else f"all warbands like {them}"
    hated = row({1: culprit, 4: leader, 5: them, 6: kind}, casualty.roll(name))
    _noted(f"hates {hated}")(casualty, name)


def _captured(casualty: Casualty, name: str) -> None:
    casualty.say(name)
    blame(casualty.clerk, casualty.sequence, casualty.hero, captured=True)


def _sold_to_the_pits(casualty: Casualty, name: str) -> None:
    casualty.say(name)
    casualty.clerk.ask(PitFight(warrior=casualty.hero.id, sequence=casualty.sequence.id))


def _survives(casualty: Casualty, name: str) -> None:
    casualty.say(name)
    award(casualty.clerk, casualty.hero, 1)


SERIOUS_INJURIES = {
    11: Injury("Dead", _dead),
    16: Injury("Multiple Injuries", _multiple),
    22: Injury("Leg Wound", _loses("M")),
    23: Injury("Arm Wound", _by_d6({1: _noted("one one-handed weapon only"), 2: _misses_a_game})),
    24: Injury("Madness", _by_d6({1: _noted("stupidity"), 4: _noted("frenzy")})),
    25: Injury("Smashed Leg", _by_d6({1: _noted("may charge but never run"), 2: _misses_a_game})),
    26: Injury("Chest Wound", _loses("T")),
    31: Injury("Blinded in One Eye", _blinded),
    32: Injury("Old Battle Wound", _old_wound),
    33: Injury("Nervous Condition", _loses("I")),
    34: Injury("Hand Injury", _loses("WS")),
    35: Injury("Deep Wound", _deep_wound),
    36: Injury("Robbed", _robbed),
    41: Injury("Full Recovery", _recovers),
    56: Injury("Bitter Enmity", _enmity),
    61: Injury("Captured", _captured),
    62: Injury("Hardened", _noted("immune to fear")),
    64: Injury("Horrible Scars", _noted("causes fear")),
    65: Injury("Sold to the Pits", _sold_to_the_pits),
    66: Injury("Survives Against the Odds", _survives),
}


class PitFight(Question):
    tag = "pit_fight"
    topic = "the pits"
    holds = Step.INJURIES

    sequence: int

    def prompt(self, draft: Draft, warband: Warband) -> str:
        return (
            f"Play {self.about(warband).name} against a Pit Fighter (M4 WS4 BS3 S4 T4 W1 I4 A2 "
            "Ld7; morning star, spiked gauntlet, helmet). Who won?"
        )

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        name = self.about(warband).name
        return [Answer(key=key, label=f"{name} {key} the pit fight") for key in ("won", "lost")]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        hero = self.about(clerk.warband)
        clerk.say(f"{hero.name} {key} the pit fight.")
        if key == "won":
            clerk.gold(PIT_PURSE, "The winner's purse")
            award(clerk, hero, PIT_EXPERIENCE)
            return
        casualty = Casualty(clerk, clerk.draft.get(PostBattle, self.sequence), hero, in_pit=True)
        roll_injury(casualty, lambda d66: d66 <= PIT_WORST)
        if not casualty.is_gone:
            lost = [item for item in hero.equipment if _ARMS.search(item)]
            hero.equipment = [item for item in hero.equipment if item not in lost]
            clerk.say(f"He is thrown out without {', '.join(lost) or 'weapons or armour'}.")
            if hero.equipment:
                clerk.say(f"He keeps {', '.join(hero.equipment)}.")
