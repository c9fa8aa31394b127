"""The odds of an order, with all that its roll would go through."""

from fractions import Fraction

from rules.combat import Attack, Odds, Slot, State, odds, percent
from rules.combat.odds import either
from rules.core import Draft, Event, Query, listed, rule
from rules.fight.attacking import AtRange, InMelee, begin_round, order_of
from rules.fight.blows import answer_to, opening_of, prepared
from rules.fight.lookup import InFight, looking
from rules.fight.model import Order, Plan
from rules.fight.plans import planned
from rules.fight.scene import Scene

_UNHARMED = Odds(Fraction(1), *[Fraction(0)] * 4)


class ShowOdds(InMelee, AtRange, Query):
    tag = "fight.odds"
    heavy = True


class Weigh(InFight, Query):
    tag = "fight.weigh"
    heavy = True

    plan: str = ""


class OddsShown(Event):
    tag = "fight.odds_shown"

    attacker: str
    target: str
    attacks: list[str]
    chances: dict[str, str]
    wounded: str = ""  # the part of no harm in which he loses Wounds
    notes: list[str]
    not_applied: list[str]


@rule
def show_odds(draft: Draft, command: ShowOdds) -> None:
    with looking(draft, command) as scene:
        order = order_of(scene, command)
        order.shot = _is_shot(scene, order)
        _tell_odds(scene, order)


@rule
def weigh(draft: Draft, command: Weigh) -> None:
    with looking(draft, command) as scene:
        _tell_odds(scene, planned(scene, Plan.read(command.plan)))


def _is_shot(scene: Scene, order: Order) -> bool:
    """A missile weapon makes it one, except a pistol in a fight's first round."""
    said = order.situation
    hands = scene.fighter(scene.figure(order.attacker), order.weapons).hands
    if not hands:
        return said.cover or said.long_range or said.moved or said.shots is not None
    in_melee = hands[0].sidearm and (said.charging or said.charged or said.first_round)
    return all(each.slot is Slot.MISSILE for each in hands[:1]) and not in_melee


def _tell_odds(scene: Scene, order: Order) -> None:
    begin_round(scene, order)  # as the roll would; a query's draft is dropped
    attack = prepared(scene, order)
    own: Attack | None = None
    theirs: Attack | None = None
    if not (order.shot or order.free):
        own, theirs = opening_of(scene, order), opening_of(scene, answer_to(scene, order))
    attack = attack.after(own) if own else attack
    chances, notes = odds(attack), list(attack.notes)
    if theirs:
        unfelled = odds(theirs).no_harm
        chances = either(unfelled, chances, odds(own) if own else _UNHARMED)
        risk = f"the {percent(1 - unfelled)} chance that the attacker falls first"
        notes.append(f"This allows for {risk}, to {listed(theirs.names)}.")
    states = (State.KNOCKED_DOWN, State.STUNNED, State.OUT_OF_ACTION)
    names = ("no harm", *(state.words for state in states))
    scene.draft.tell(
        OddsShown(
            attacker=scene.figure(order.attacker).label,
            target=attack.target.name,
            attacks=list(attack.names),
            chances=dict(zip(names, map(percent, chances), strict=False)),
            wounded=percent(chances.wounded) if chances.wounded else "",
            notes=notes,
            not_applied=list(attack.not_applied),
        )
    )
