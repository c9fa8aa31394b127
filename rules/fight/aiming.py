"""An attack or a shot by buttons: who, at whom, with what, and how."""

from collections.abc import Iterator
from itertools import permutations, product

from rules.combat import Situation, Slot, is_loaded, range_of
from rules.core import Draft, Event, Offer, Pick, Query, Refusal, Rolling, listed, rule
from rules.fight.attacking import fight_out, strike_order_in_words, tell_odds
from rules.fight.blows import prepared
from rules.fight.forces import Figure
from rules.fight.lookup import (
    InFight,
    ShowFight,
    enemies_of,
    figure_named,
    find_scene,
    looking,
    own_figures,
    playing,
)
from rules.fight.model import BOTH, SHOT, Order, Plan
from rules.fight.scene import Scene

_FACTS = {
    "c": "charging",
    "d": "charged",
    "f": "first_round",
    "v": "cover",
    "l": "long_range",
    "m": "moved",
}
_ROUNDS = {"": "Attack", "c": "Charge", "d": "Was charged"}
MOST_LOADOUTS = 25  # one menu


class Aim(InFight, Query):
    tag = "fight.aim"

    plan: str = ""


class Weigh(InFight, Query):
    tag = "fight.weigh"
    heavy = True

    plan: str = ""


class Go(InFight, Rolling):
    tag = "fight.go"

    plan: str = ""


class Prompted(Event):
    """A private step towards an action."""

    tag = "fight.prompted"

    title: str
    lines: list[str] = []
    offers: list[Offer] = []
    picks: list[Pick] = []


def attack_offers(game: str) -> list[Offer]:
    return [
        Offer(label="Attack", command=Aim(game=game)),
        Offer(label="Shoot", command=Aim(game=game, plan=SHOT)),
    ]


def with_state(scene: Scene, figure: Figure) -> str:
    state = scene.fight.states.get(figure.id)
    return f"{figure.label} · {state.words}" if state else figure.label


@rule
def aim(draft: Draft, command: Aim) -> None:
    with looking(draft, command) as scene:
        scene.require_part()
        plan, game = Plan.read(command.plan), scene.fight.game
        shot = SHOT in plan.how
        if not plan.attacker:
            able = [each for each in own_figures(scene) if _is_able(scene, each, shot)]
            if not able:
                raise Refusal(f"None of your models can {'shoot' if shot else 'attack'} just now.")
            title = "Who shoots?" if shot else "Who attacks?"
            choices = {plan.write(attacker=each.id): each.label for each in able}
        elif not plan.target:
            attacker = scene.figure(plan.attacker)
            targets = list(filter(scene.can_be_hit, enemies_of(scene, attacker)))
            if not targets:
                raise Refusal("No enemy is left on the table.")
            title = f"Whom does {attacker.label} {'shoot at' if shot else 'attack'}?"
            choices = {plan.write(target=each.id): with_state(scene, each) for each in targets}
        else:
            draft.tell(_last_step(scene, plan))
            return
        pick = Pick(prompt="Pick a model", command=Aim(game=game), field="plan", choices=choices)
        draft.tell(Prompted(title=title, picks=[pick]))


def _is_able(scene: Scene, figure: Figure, shot: bool) -> bool:
    return scene.can_act(figure) and (not shot or bool(loadouts(scene, figure, shot)))


def loadouts(scene: Scene, figure: Figure, shot: bool) -> list[list[str]]:
    """List what he could shoot with, or hold in close combat."""
    fighter = scene.fighter(figure, [])
    missiles = fighter.carried(Slot.MISSILE)
    found: list[tuple[str, ...]]
    if shot:
        free = fighter.condition.netted != 1
        found = [(each.label,) for each in missiles if free and is_loaded(fighter, each)]
    else:
        weapons = [*fighter.carried(Slot.MELEE), *(each for each in missiles if each.sidearm)][:8]
        pairs = (*permutations(weapons, 2), *product(weapons, fighter.carried(Slot.GUARD)[:2]))
        found = [
            *((each.label,) for each in weapons),
            *((one.label, other.label) for one, other in pairs if one.hands == other.hands == 1),
        ]
    return [list(each) for each in dict.fromkeys(found)][:MOST_LOADOUTS]


def _order(scene: Scene, plan: Plan) -> Order:
    attacker, shot = scene.figure(plan.attacker), SHOT in plan.how
    weapons = [] if shot else scene.fight.hands.get(attacker.id, [])
    if plan.loadout:
        held = {str(n): each for n, each in enumerate(loadouts(scene, attacker, shot))}
        weapons = held.get(plan.loadout, weapons)
    facts = {fact: True for letter, fact in _FACTS.items() if letter in plan.how}
    return Order(
        attacker=attacker.id,
        target=scene.figure(plan.target).id,
        shot=shot,
        both=BOTH in plan.how,
        weapons=weapons,
        situation=Situation.model_validate(facts),
    )


def _last_step(scene: Scene, plan: Plan) -> Prompted:
    order, fight = _order(scene, plan), scene.fight
    attacker, target = scene.figure(order.attacker), scene.figure(order.target)
    attack = prepared(scene, order)
    lines = [f"With {listed(attack.weapons)}."]
    if order.shot:
        reach = range_of(scene.fighter(attacker, list(attack.weapons)))
        lines += [f'Range {reach}", long beyond {reach / 2:g}".'] * bool(reach)
        lines.append(f"Cover: {scene.switches.cover_means.lower()}.")
        ways = dict(_ways_to_shoot())
    else:
        ways = dict(_ROUNDS)
        if scene.can_act(target):
            ways |= {BOTH + how: f"{way}, both fight" for how, way in _ROUNDS.items()}
            ways[BOTH] = "Both fight"
            for how, when in (("", "Strike order"), ("c", "On a charge")):
                words = strike_order_in_words(scene, _order(scene, plan._replace(how=how)))
                lines += [f"{when}: {words}"] * bool(words)
    offers = [
        Offer(label=label, command=Go(game=fight.game, step=fight.step, plan=plan.write(how=how)))
        for how, label in ways.items()
    ]
    offers.append(Offer(label="Odds", command=Weigh(game=fight.game, plan=plan.write())))
    held = loadouts(scene, attacker, order.shot)
    choices = {plan.write(loadout=str(n)): ", ".join(each) for n, each in enumerate(held)}
    other = Pick(
        prompt="Other weapons", command=Aim(game=fight.game), field="plan", choices=choices
    )
    return Prompted(
        title=f"{attacker.label} {'shoots at' if order.shot else 'attacks'} {target.label}",
        lines=lines,
        offers=offers,
        picks=[other] * (len(held) > 1),
    )


def _ways_to_shoot() -> Iterator[tuple[str, str]]:
    words = {"v": "cover", "l": "long range", "m": "moved"}
    for how in ("", "v", "l", "vl", "m", "mv", "ml", "mvl"):
        yield SHOT + how, ", ".join(words[letter] for letter in how).capitalize() or "Clear shot"


@rule
def go(draft: Draft, command: Go) -> None:
    with playing(draft, command) as scene:
        fight_out(scene, _order(scene, Plan.read(command.plan)))


@rule
def weigh(draft: Draft, command: Weigh) -> None:
    with looking(draft, command) as scene:
        tell_odds(scene, _order(scene, Plan.read(command.plan)))


def weapon_names(draft: Draft, battle: str = "", attacker: str = "") -> list[str]:
    """For autocomplete: what he could hold, and then what he could shoot."""
    scene = find_scene(draft, ShowFight(battle=battle or None))
    figure = figure_named(scene, attacker, own_figures(scene), scene.can_act)
    return [", ".join(each) for shot in (False, True) for each in loadouts(scene, figure, shot)]
