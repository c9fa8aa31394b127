"""The card that every action of a fight shares: both sides, and what can be done next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from cogs.kit import Button, Card, Choice, Menu, Tone, bold, person, plain_buttons
from cogs.kit.layout import fits_a_screen
from rules.combat import State
from rules.core import counted
from rules.fight import Choose, FightOn, PassTurn, Rout, TakeTest, Trial, attack_offers
from rules.fight.board import Board, SideBoard, Standing
from rules.fight.marking import AnswerTakeBack, UseHerbs

_ORDER = list(State)


def fight_card(
    board: Board,
    title: str,
    result: str = "",
    working: Sequence[str] = (),
    first: Sequence[Button] = (),
) -> Card:
    lines = [*working, "", *(line for side in board.sides for line in _side(side)), *board.notes]
    if board.combats:
        lines.append(f"Still to fight: {' · '.join(board.combats.values())}")
    if board.rout_due:
        lines.append(f"⚠️ {bold(board.rout_due)} must take a rout test.")
    if board.asking:
        lines.append(f"{person(board.asking)} asks to take their last action back.")
    turn = f"turn {board.turn}" + f": {board.active}" * bool(board.active)
    rest = plain_buttons(board.offers) if board.closed else [*_due(board), *_usual(board)]
    controls = [*_urgent(board), *first, *rest]
    shown = Card(title, result, lines, controls, f"{board.title}, {turn}", Tone.GAME)
    return shown if fits_a_screen(shown) else replace(shown, is_long=True)


def _side(side: SideBoard) -> Iterator[str]:
    facts = [f"{side.out} of {side.models} out"]
    if side.left:
        facts.append("left the game")
    elif side.rout_at:
        facts.append(f"rout tests from {side.rout_at}")
    yield f"{bold(side.name)}: {' · '.join(facts)}"
    named = sorted(side.named, key=lambda each: (each.absent, _ORDER.index(each.state)))
    for words, models in groupby(named, lambda each: each.absent or each.state.words):
        yield f"{words.capitalize()}: {', '.join(map(_model, models))}"
    if side.unnamed:
        yield f"And {side.unnamed} more in /fight status"


def _model(model: Standing) -> str:
    if model.wounds is None or model.state.is_down:
        return model.name
    return f"{model.name} ({counted(model.wounds, 'Wound')})"


def _urgent(board: Board) -> Iterator[Button]:
    game, step = board.game, board.step
    if board.asking:
        yield Button("Agree", AnswerTakeBack(game=game, step=step), primary=True)
        yield Button("Let it stand", AnswerTakeBack(game=game, step=step, agree=False))
    elif board.rout_due:
        yield Button("Rout test", Rout(game=game, step=step), primary=True)
        yield Button("Rout by choice", Rout(game=game, step=step, voluntary=True), danger=True)


def _due(board: Board) -> Iterator[Button]:
    game, step = board.game, board.step
    for duty, id, name, may_borrow in board.due:
        label = f"{duty.capitalize()}: {name}"
        if duty == "herbs":
            yield Button(label, UseHerbs(game=game, step=step, model=id))
        elif may_borrow:
            yield Button(label, Choose(game=game, what="test", model=id))
        else:
            yield Button(label, TakeTest(game=game, step=step, model=id, test=Trial(duty)))


def _usual(board: Board) -> Iterator[Button | Menu]:
    game, step = board.game, board.step
    if board.combats:
        several = f" ({len(board.combats)})" * (len(board.combats) > 1)
        yield Button(f"Fight on{several}", FightOn(game=game, step=step))
    yield from plain_buttons(attack_offers(game))
    yield Button("Test", Choose(game=game, what="test"))
    if own := board.passes_turn:
        yield Button(own.label, own.command)
    else:
        yield Button("End turn", PassTurn(game=game, step=step))
    yield Button("More", Choose(game=game))
    yield from plain_buttons(board.offers)
    if len(board.combats) > 1:
        choices = [Choice(who, model) for model, who in board.combats.items()]
        yield Menu("Fight one combat only", FightOn(game=game, step=step), "model", choices)
