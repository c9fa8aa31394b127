"""An attack or a shot by buttons: who, at whom, with what, and how."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.combat import Situation, range_of
from rules.core import Draft, Event, Offer, Pick, Query, Refusal, Rolling, listed, rule
from rules.fight.attacking import fight_out, strike_order_in_words
from rules.fight.blows import can_shoot, prepared, yet_to_shoot
from rules.fight.forces import Figure
from rules.fight.lookup import (
    InFight,
    figure_named,
    looking,
    own_figures,
    playing,
    scene_named,
    targets_of,
)
from rules.fight.model import Order, Plan
from rules.fight.plans import (
    AT_RANGE,
    BOTH,
    GENERAL,
    GROUP,
    IN_MELEE,
    MOST_SPECIAL,
    SHOT,
    loadouts,
    planned,
)
from rules.fight.scene import Scene
from rules.fight.weighing import Weigh

_ROUNDS = {"": "Attack", "c": "Charge", "d": "Was charged"}


class Aim(InFight, Query):
    tag = "fight.aim"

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
        plan = Plan.read(command.plan)
        while not (plan.attacker and plan.target):
            title, choices = _whom(scene, plan) if plan.attacker else _who(scene, plan)
            if len(choices) > 1:
                draft.tell(Prompted(title=title, picks=[_pick(scene, "Pick a model", choices)]))
                return
            plan = Plan.read(*choices)  # a question with one answer is not asked
        draft.tell(_last_step(scene, plan))


def _pick(scene: Scene, prompt: str, plans: dict[str, str]) -> Pick:
    return Pick(prompt=prompt, command=Aim(game=scene.fight.game), field="plan", choices=plans)


def _who(scene: Scene, plan: Plan) -> tuple[str, dict[str, str]]:
    """Offer whole groups, then those who have yet to act, and then those who have."""
    shot = SHOT in plan.how
    is_able = partial(can_shoot, scene) if shot else scene.can_act
    if not (able := list(filter(is_able, own_figures(scene)))):
        raise Refusal(f"None of your models can {'shoot' if shot else 'attack'} just now.")
    choices = {}
    for one in {each.group_id: each for each in able if shot}.values():
        if len(group := yet_to_shoot(scene, one)) > 1:
            volley = plan.write(attacker=group[0].id, special=GROUP)
            choices[volley] = f"All {one.group} ({len(group)})"
    done = " · has shot" if shot else " · has fought"
    for each in sorted(able, key=lambda each: scene.has_acted(each, shot)):
        choices[plan.write(attacker=each.id)] = each.label + done * scene.has_acted(each, shot)
    return "Who shoots?" if shot else "Who attacks?", choices


def _whom(scene: Scene, plan: Plan) -> tuple[str, dict[str, str]]:
    attacker, shot = scene.figure(plan.attacker), SHOT in plan.how
    targets = targets_of(scene, attacker)
    who = f"do {attacker.group}" if GROUP in plan.special else f"does {attacker.label}"
    choices = {plan.write(target=each.id): with_state(scene, each) for each in targets}
    return f"Whom {who} {'shoot at' if shot else 'attack'}?", choices


def _last_step(scene: Scene, plan: Plan) -> Prompted:
    order, fight = planned(scene, plan), scene.fight
    attacker, target = scene.figure(order.attacker), scene.figure(order.target)
    whole = order.model_copy(update={"situation": order.situation.but(share=())})
    attack = prepared(scene, whole)
    title, lines = f"{attacker.label} attacks {target.label}", [f"With {listed(attack.weapons)}."]
    if not order.shot:
        opener = prepared(scene, whole.model_copy(update={"situation": Situation(charging=True)}))
        if opener.weapons != attack.weapons:
            lines.append(f"In a first round, with {listed(opener.weapons)}.")
    if order.shot:
        who = f"{attacker.group} shoot" if order.group else f"{attacker.label} shoots"
        title, ways = f"{who} at {target.label}", dict(_ways_to_shoot())
        lines += ["One after another, until the target falls."] * order.group
        reach = range_of(scene.fighter(attacker, list(attack.weapons)))
        lines += [f'Range {reach}", long beyond {reach / 2:g}".'] * bool(reach)
        lines.append(f"Cover: {scene.switches.cover_means.lower()}.")
    elif order.free or not scene.can_act(target):
        ways = {"": "Free hit"} if order.free else _ROUNDS
    else:
        ways = _ROUNDS | {BOTH + how: f"{way}, both fight" for how, way in _ROUNDS.items()}
        ways[BOTH] = "Both fight"
        for how, when in (("", "Strike order"), ("c", "On a charge")):
            words = strike_order_in_words(scene, planned(scene, plan._replace(how=how)))
            lines += [f"{when}: {words}"] * bool(words)
    offers = [
        Offer(label=label, command=Go(game=fight.game, step=fight.step, plan=plan.write(how=how)))
        for how, label in ways.items()
    ]
    offers.append(Offer(label="Odds", command=Weigh(game=fight.game, plan=plan.write())))
    held = loadouts(scene, attacker, order.shot)
    others = {plan.write(loadout=str(n)): ", ".join(each) for n, each in enumerate(held)}
    specials = _specials(order, attack.names)
    if said := [specials[letter] for letter in plan.special if letter in specials]:
        lines.append(f"Modifiers: {'; '.join(said)}.")
    picks = [_pick(scene, "Other weapons", others)] * (len(held) > 1)
    amend = Aim(game=fight.game, plan=plan.write())  # two menus on a card must differ in their ids
    more = _with_one_more(plan, specials)
    picks.append(Pick(prompt="Modifiers", command=amend, field="plan", choices=more))
    return Prompted(title=title, lines=lines, offers=offers, picks=picks)


def _specials(order: Order, attacks: Sequence[str]) -> dict[str, str]:
    """Return the words for each letter that can be added to an order's plan."""
    known = (AT_RANGE if order.shot else IN_MELEE) | GENERAL
    shares = enumerate(attacks[:9] if len(attacks) > 1 else (), 1)
    return {letter: each.words for letter, each in known.items()} | {
        str(number): f"Divide attacks: use no. {number}, {name}" for number, name in shares
    }


def _with_one_more(plan: Plan, specials: dict[str, str]) -> dict[str, str]:
    choices = {
        plan.write(special=plan.special + letter): words
        for letter, words in specials.items()
        if len(plan.special) < MOST_SPECIAL and (letter in GENERAL or letter not in plan.special)
    }
    if (plain := GROUP * (GROUP in plan.special)) != plan.special:
        choices[plan.write(special=plain)] = "No modifiers"
    return choices


def _ways_to_shoot() -> Iterator[tuple[str, str]]:
    words = {"v": "cover", "l": "long range", "m": "moved"}
    for how in ("", "v", "l", "vl", "m", "mv", "ml", "mvl"):
        yield SHOT + how, ", ".join(words[letter] for letter in how).capitalize() or "Clear shot"


@rule
def go(draft: Draft, command: Go) -> None:
    with playing(draft, command) as scene:
        fight_out(scene, planned(scene, Plan.read(command.plan)))


def weapon_names(draft: Draft, battle: str = "", attacker: str = "") -> list[str]:
    """For autocomplete: what he could hold, and then what he could shoot."""
    scene = scene_named(draft, battle)
    figure = figure_named(scene, attacker, own_figures(scene), scene.can_act)
    return [", ".join(each) for shot in (False, True) for each in loadouts(scene, figure, shot)]
