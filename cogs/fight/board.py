"""The card that every action of a fight shares: both sides, and what can be done next."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cogs.kit import Button, Card, Choice, Menu, Tone, bold, person, plain_buttons
from rules.combat import State
from rules.core import counted
from rules.fight import AnswerTakeBack, Choose, Go, PassTurn, Rout, attack_offers
from rules.fight.board import Board, SideBoard, Standing

_ORDER = list(State)


def fight_card(
    board: Board,
    title: str,
    result: str = "",
    working: Sequence[str] = (),
    first: Sequence[Button] = (),
) -> Card:
    lines = [*working, "", *(line for side in board.sides for line in _side(side)), *board.notes]
    if board.rout_due:
        lines.append(f"⚠️ {bold(board.rout_due)} must take a rout test.")
    if board.asking:
        lines.append(f"{person(board.asking)} asks to take their last action back.")
    turn = f"turn {board.turn}" + f": {board.active}" * bool(board.active)
    controls = [*_urgent(board), *first, *_usual(board)]
    return Card(title, result, lines, controls, f"{board.title}, {turn}", Tone.GAME)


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


def _usual(board: Board) -> Iterator[Button | Menu]:
    game, step = board.game, board.step
    yield from plain_buttons(attack_offers(game))
    yield Button("Test", Choose(game=game, what="test"))
    if own := board.passes_turn:
        yield Button(own.label, own.command)
    else:
        yield Button("End turn", PassTurn(game=game, step=step))
    yield Button("More", Choose(game=game))
    yield from plain_buttons(board.offers)
    if board.combats:
        choices = [Choice(who, plan) for plan, who in board.combats.items()]
        yield Menu("Fight on, in strike order", Go(game=game, step=step), "plan", choices)
