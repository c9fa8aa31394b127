"""Attacks and shots as they are typed, repeated or answered."""

import re
from collections.abc import Sequence

from pydantic import Field

from rules.catalogue import lists_of
from rules.combat import MissingProfile, Situation
from rules.combat.modifiers import Bonus
from rules.combat.rulebook import rules_named
from rules.core import Draft, Refusal, Roll, Rolling, checked_text, folded, rule
from rules.fight.blows import (
    Blow,
    answer_to,
    carry_out,
    exchange,
    is_new_round,
    is_owed_a_blow,
    start_round,
    strikes_of,
    yet_to_shoot,
)
from rules.fight.board import MOST_COMBATS, FightEvent, board_of
from rules.fight.combats import combats, members, opponents
from rules.fight.forces import Figure
from rules.fight.lookup import InFight, enemies_of, figure_named, own_figures, playing
from rules.fight.model import Order, bout_key
from rules.fight.scene import Scene


class Aimed(InFight):
    """Its fields are those of a `Situation`, where they have the same name."""

    attacker: str
    target: str
    weapon: str = ""
    attacks: str = ""  # which of them go at this target
    hit: Bonus = 0
    strength: Bonus = 0
    save: Bonus = 0
    injury: Bonus = 0


class InMelee(Aimed):
    charging: bool = False
    first_round: bool | None = None  # if not said, a model who has just been charged has one
    charged: bool = False
    diving: bool = False
    hated: bool = False
    outnumbered: bool = False
    indoors: bool = False


class AtRange(Aimed):
    cover: bool = False
    long_range: bool = False
    moved: bool = False
    large: bool = False
    shots: int | None = Field(default=None, ge=1, le=10)
    one_barrel: bool = False
    same_shot: bool = False


class MakeAttack(InMelee, Rolling):
    tag = "fight.attack"

    both: bool = False
    free_hit: bool = False


class Shoot(AtRange, Rolling):
    tag = "fight.shoot"

    group: bool = False


class Repeat(InFight, Rolling):
    """Make the last attack again, or let its target strike `back`."""

    tag = "fight.repeat"

    back: bool = False


class FightOn(InFight, Rolling):
    """Fight this turn's round of the combats that go on, or only of the one that `model` is in."""

    tag = "fight.on"

    model: str = ""


class Fought(FightEvent):
    tag = "fight.fought"

    blows: list[Blow]
    rolls: list[Roll] = []  # that belong to no blow, such as a roll-off
    typed: int = 0  # how many of the first dice were real
    notes: list[str] = []
    again: bool = False
    back: bool = False  # the target can strike back
    still_to_shoot: dict[str, str] = {}  # of a group whose target has fallen: names by id


@rule
def make_attack(draft: Draft, command: MakeAttack) -> None:
    with playing(draft, command) as scene:
        order = order_of(scene, command)
        order.both, order.free = command.both, command.free_hit
        fight_out(scene, order)


@rule
def shoot(draft: Draft, command: Shoot) -> None:
    with playing(draft, command) as scene:
        order = order_of(scene, command, shot=True)
        order.group = command.group
        fight_out(scene, order)


@rule
def repeat(draft: Draft, command: Repeat) -> None:
    with playing(draft, command) as scene:
        if (last := scene.fight.last) is None:
            raise Refusal("There is no attack to follow yet. Make one with /fight attack.")
        order = answer_to(scene, last) if command.back else last.model_copy()
        if not command.back or is_new_round(scene, order):
            later = dict.fromkeys(("charging", "charged", "diving", "first_round"), False)
            order.situation = order.situation.but(**later)
        fight_out(scene, order)


@rule
def fight_on(draft: Draft, command: FightOn) -> None:
    with playing(draft, command) as scene:
        own = own_figures(scene)
        wanted = [figure_named(scene, command.model, own)] if command.model else own
        chosen = [each for each in combats(scene) if set(wanted) & set(members(each))]
        if not (ours := [each for one in chosen for each in members(one) if each in own]):
            raise Refusal(
                "I know of no such combat of yours that is still to be fought in this turn. "
                "Begin one with /fight attack."
            )
        scene.control(scene.force_of(ours[0]))
        blows = [
            blow
            for combat in chosen[:MOST_COMBATS]
            for blow in exchange(scene, [_going_on(scene, *pair) for pair in combat.items()])
        ]
        scene.fight.last = None
        draft.announce(fought(scene, blows))


def _going_on(scene: Scene, attacker: Figure, target: Figure) -> Order:
    standing = [each for each in opponents(scene, attacker) if not scene.state(each).is_down]
    return Order(
        attacker=attacker.id,
        target=target.id,
        weapons=scene.fight.hands.get(attacker.id, []),
        situation=Situation(outnumbered=len(standing) > 1),
    )


def fought(scene: Scene, blows: list[Blow], notes: Sequence[str] = ()) -> Fought:
    stepped = {die.step.value for blow in blows for die in blow.working.dice}
    return Fought(
        board=board_of(scene),
        blows=blows,
        rolls=[roll for roll in scene.draft.dice.rolls if roll.purpose not in stepped],
        typed=scene.typed_dice,
        notes=list(notes),
    )


def fight_out(scene: Scene, order: Order) -> None:
    """Check the right to give an order, carry it out and announce it."""
    attacker, target = scene.figure(order.attacker), scene.figure(order.target)
    # When both fight, either player may roll it.
    defends = order.both and scene.force_of(target).player == scene.draft.player
    scene.control(scene.force_of(target if defends else attacker))
    notes = begin_round(scene, order)
    if not (order.shot or order.free or order.both):
        notes += _out_of_order(scene, order)
    if order.both and scene.can_act(target) and scene.has_struck(target):
        notes.append(f"{target.label} has attacked already in this turn.")
    blows = carry_out(scene, order)
    scene.fight.last = order
    event = fought(scene, blows, notes)
    if order.group:
        event.still_to_shoot = {each.id: each.label for each in yet_to_shoot(scene, attacker)}
    elif not order.free:
        event.again = scene.can_act(attacker) and scene.can_be_hit(target)
    if not (order.shot or order.free or order.both) and scene.can_be_hit(attacker):
        event.back = scene.can_act(target) or is_owed_a_blow(scene, answer_to(scene, order))
    scene.draft.announce(event)


def begin_round(scene: Scene, order: Order) -> list[str]:
    attacker, target = scene.figure(order.attacker), scene.figure(order.target)
    if attacker is target:
        raise Refusal(f"{attacker.label} cannot be both the attacker and the target.")
    notes = ["They are on the same side."] * (attacker.side == target.side)
    if is_new_round(scene, order):
        start_round(scene, order)
        notes.append("They have fought in this turn already, so this counts as a new round.")
    return notes


def _first_to_strike(scene: Scene, order: Order) -> list[str]:
    """Return who strikes first, both on a tie, or nobody if only one can or it is unknown."""
    try:
        strikes = strikes_of(scene, [order, answer_to(scene, order)])
    except MissingProfile:
        return []
    if len({each.attacker for each, _ in strikes}) < 2:
        return []
    (first, one), (_, other), *_ = strikes
    return [order.attacker, order.target] if one.place == other.place else [first.attacker]


def strike_order_in_words(scene: Scene, order: Order) -> str:
    """Say who strikes first, or nothing if only one of them can or their Initiative is unknown."""
    first = _first_to_strike(scene, order)
    return _in_words(scene, first) if first else ""


def _in_words(scene: Scene, first: list[str]) -> str:
    if len(first) == 1:
        return f"{scene.figure(first[0]).label} strikes first."
    return "They strike together." if scene.switches.simultaneous else "They roll off to strike."


def _out_of_order(scene: Scene, order: Order) -> list[str]:
    """Remind the players of the strike order, if the attacker may be out of it."""
    if bout_key(order.target, order.attacker) in scene.fight.bouts:
        return []
    first = _first_to_strike(scene, order)
    return [f"Strike order: {_in_words(scene, first)}"] if order.target in first else []


def order_of(scene: Scene, command: Aimed, shot: bool = False) -> Order:
    attacker = figure_named(
        scene,
        command.attacker,
        own_figures(scene),
        scene.can_act,
        likely=lambda each: not scene.has_acted(each, shot),
    )
    target = figure_named(
        scene,
        command.target,
        enemies_of(scene, attacker),
        scene.can_be_hit,
        likely=lambda each: each in scene.foes(attacker),
    )
    said = command.model_dump(include=set(Situation.model_fields), exclude_none=True)
    said["already_fighting"] = said.get("first_round") is False
    return Order(
        attacker=attacker.id,
        target=target.id,
        shot=shot,
        weapons=_weapons(scene, attacker, command.weapon),
        situation=Situation(**said, share=_numbers(command.attacks)),
    )


def _numbers(typed: str) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;]+", checked_text(typed, "list of attacks", 100))
    if not all(re.fullmatch("[0-9]{1,2}", word) for word in words):
        raise Refusal("Give the attacks by their numbers, the main weapon's first, such as 1, 2.")
    return tuple(sorted(set(map(int, words))))


def _weapons(scene: Scene, figure: Figure, typed: str) -> list[str]:
    """Split a comma list, but not a name such as `Club, Mace or Hammer`."""
    lists, own = lists_of(scene.draft), figure.warrior.equipment if figure.warrior else []
    names: list[str] = []
    for part in filter(None, map(str.strip, checked_text(typed, "weapon", 200).split(","))):
        joined = f"{names[-1]}, {part}" if names else ""
        is_one = folded(joined) in map(folded, own) or (" or " in folded(part) and joined)
        if is_one and rules_named(joined, lists):
            names[-1] = joined
        else:
            names.append(part)
    return names
