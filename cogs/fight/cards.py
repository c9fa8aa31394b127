"""The cards of a fight."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cogs.fight.board import fight_card
from cogs.kit import Button, Card, Choice, Form, Menu, Question, Tone, buttons, card, menu_of
from cogs.kit.text import bold, faces, italic
from rules.combat import Check, State, Step
from rules.core import counted, listed, multiple
from rules.fight import Aim, AskTakeBack, BreakAway, Choose, Fall, GiveProfile, Repeat, Trial
from rules.fight.aiming import Prompted
from rules.fight.attacking import Fought
from rules.fight.blows import Blow
from rules.fight.board import FightShown
from rules.fight.marking import Marked, ProfileOpened, Remarked, TakeBackAsked
from rules.fight.menus import HitsAsked
from rules.fight.model import Plan
from rules.fight.nerves import Checked
from rules.fight.plans import DIVING, GROUP, SHOT
from rules.fight.turns import RoutTested, TurnBegun
from rules.fight.weighing import OddsShown

_DEEDS = {
    State.KNOCKED_DOWN: "{} knocks {} down",
    State.STUNNED: "{} stuns {}",
    State.OUT_OF_ACTION: "{} puts {} out of action",
}


def _deed(blow: Blow) -> str:
    by, target = blow.by or f"The {blow.working.names[0].lower()}", blow.target
    if blow.state is not blow.was:
        return _DEEDS[blow.state].format(by, target)
    if blow.lost:
        return f"{by} wounds {target}, who has {counted(blow.wounds, 'Wound')} left"
    aimed = [die for die in blow.working.dice if die.step in (Step.HIT, Step.REROLL)]
    missed = aimed and len(aimed) == len(blow.working.dice) and not any(d.passed for d in aimed)
    return f"{by} misses {target}" if missed else f"{by} does {target} no harm"


def _gravity(blow: Blow) -> tuple[int, int]:
    return list(State).index(blow.state) * (blow.state is not blow.was), blow.lost


def _working(blow: Blow) -> Iterator[str]:
    working = blow.working
    if set(working.weapons) - set(working.names):
        yield f"With {listed(working.weapons)}"
    for name, dice in working.lines():
        yield f"{bold(name)} {dice}" if name else dice
    if blow.was is State.STUNNED and not working.dice:
        yield "A stunned model is finished without a roll."
    yield from working.notes


def _not_applied(names: Sequence[str]) -> list[str]:
    return [italic(f"Not applied: {', '.join(dict.fromkeys(names))}")] if names else []


def _typed(dice: int) -> list[str]:
    return [italic(f"{counted(dice, 'die', 'dice')} typed")] if dice else []


@card
def fought(event: Fought) -> Card:
    board, blows = event.board, event.blows
    others = (f"{roll.purpose} {faces(roll)}" for roll in event.rolls)
    lines = [" · ".join(others)] if event.rolls else []
    for blow in blows:
        lines += [f"{_deed(blow)}:"] * (len(blows) > 1)
        lines += _working(blow)
    lines += _not_applied([name for blow in blows for name in blow.working.not_applied])
    first = []
    if event.back:
        back = Repeat(game=board.game, step=board.step, back=True)
        first.append(Button("Strike back", back, primary=True))
    if event.again:
        first.append(Button("Again", Repeat(game=board.game, step=board.step)))
    if rest := event.still_to_shoot:
        plan = Plan(SHOT, next(iter(rest)), special=GROUP * (len(rest) > 1))
        first.append(Button("Next target", Aim(game=board.game, plan=plan.write()), primary=True))
        lines.append(f"Still to shoot: {listed(rest.values())}.")
    gravest = max(blows, key=_gravity)
    title = _deed(gravest) if len(blows) == 1 or any(_gravity(gravest)) else "Nobody is hurt"
    lines += [*event.notes, *_typed(event.typed)]
    return fight_card(board, title, "", lines, first)


@card
def odds(event: OddsShown) -> Card:
    attacks = (multiple(name, len(list(alike))) for name, alike in groupby(event.attacks))
    lines = [f"{words.capitalize()} {bold(chance)}" for words, chance in event.chances.items()]
    if event.wounded:
        lines.append(f"No harm includes {event.wounded} of only losing Wounds.")
    lines += [*event.notes, *_not_applied(event.not_applied)]
    title = f"{event.attacker} against {event.target}"
    return Card(title, f"With {listed(attacks)}.", lines, heading="Exact odds", tone=Tone.SECRET)


def _check(check: Check, at_least: bool = False) -> Iterator[str]:
    if check.rolls:
        need = f"{check.need}+" if at_least else f"≤{check.need}"
        tries = (" ".join(f"[{face}]" for face in faces) for faces in check.rolls)
        yield f"{check.what} {need} {' · re-roll '.join(tries)}"
    if check.note:
        yield check.note


@card
def checked(event: Checked) -> Card:
    last = event.checks[-1]
    lines = [line for check in event.checks for line in _check(check, bool(event.spell))]
    title = f"{event.model} {'passes' if last.passed else 'fails'}: {last.what}"
    if event.spell:
        title = f"{event.model} {'casts' if last.passed else 'fails to cast'} {event.spell}"
        lines += ["Its effect is yours to apply."] * last.passed
    return fight_card(event.board, title, "", [*lines, *_typed(event.typed)], list(_sequel(event)))


def _sequel(event: Checked) -> Iterator[Button]:
    """Yield what a test's result calls for."""
    game, step, id = event.board.game, event.board.step, event.id
    if event.checks[-1].passed:
        if event.spell:
            yield Button("Roll its damage", Choose(game=game, what="hit", model=id))
        elif event.test is Trial.DIVE:
            yield Button("Charge", Aim(game=game, plan=Plan("", id, special=DIVING).write()))
    elif event.test is Trial.ALL_ALONE:
        yield Button("Free hits, then flee", BreakAway(game=game, step=step, model=id))
    elif event.test in (Trial.JUMP, Trial.DIVE):
        yield Button("Fall", Fall(game=game, step=step, model=id, inches=event.inches))
    elif event.test in (Trial.CLIMB, Trial.EDGE, Trial.WINDOW):
        yield Button("Fall", Choose(game=game, what="fall", model=id))


@card
def hits_form(event: HitsAsked) -> Form:
    saves = [Choice("Allowed", "false", chosen=True), Choice("Not allowed", "true")]
    questions = [
        Question("strength", "Strength", required=True),
        Question("hits", "Hits", "A number, or dice such as D3", default="1"),
        Question("no_save", "Armour saves", choices=saves),
    ]
    return Form(f"Hits on {event.target}", event.command, questions)


@card
def turn_begun(event: TurnBegun) -> Card:
    board, lines = event.board, []
    for state, words in (
        (State.STANDING, "Standing up"),
        (State.KNOCKED_DOWN, "No longer stunned"),
    ):
        if names := [each.name for each in event.recovered if each.state is state]:
            lines.append(f"{words}: {listed(names)}.")
    result = "A rout test is due." * bool(board.rout_due)
    title = f"Turn {board.turn}: {board.active}"
    return fight_card(board, title, result, lines)


@card
def rout_tested(event: RoutTested) -> Card:
    result = "By choice." if event.voluntary else "Nobody is left to lead them."
    if event.check:
        result = f"On the Leadership of {event.tester}."
    lines = [*(_check(event.check) if event.check else ()), *_typed(event.typed)]
    title = f"{event.side} {'rout' if event.routed else 'hold'}"
    shown = fight_card(event.board, title, result, lines)
    goes_on = sum(not side.left for side in event.board.sides) > 1
    take_back = Button("Take back", AskTakeBack(game=event.board.game))
    return shown if goes_on else replace(shown, controls=[take_back])


@card
def marked(event: Marked) -> Card:
    model = event.model
    wounds = "" if model.wounds is None else f"{counted(model.wounds, 'Wound')} left. "
    return fight_card(event.board, f"{model.name} is {model.state.words}", wounds + event.remark)


@card
def remarked(event: Remarked) -> Card:
    return fight_card(event.board, event.title, event.text)


@card
def take_back_asked(event: TakeBackAsked) -> Card:
    return fight_card(event.board, f"Take #{event.number} back?", "An opponent must agree.")


@card
def shown(event: FightShown) -> Card:
    return fight_card(event.board, " v ".join(side.name for side in event.board.sides))


@card
def prompted(event: Prompted) -> Card:
    controls: list[Button | Menu] = [*buttons(event.offers), *map(menu_of, event.picks)]
    return Card(event.title, "", event.lines, controls, tone=Tone.GAME, in_place=True)


@card
def profile_form(event: ProfileOpened) -> Form:
    known = " ".join(f"{stat}{value}" for stat, value in event.profile.items())
    hint = "M WS BS S T W I A Ld, such as 4 3 3 3 3 1 3 1 7"
    question = Question("profile", "Profile", hint, default=known or None, required=True)
    return Form(event.name, GiveProfile(game=event.game, model=event.model), [question])
