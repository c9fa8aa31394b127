"""Both sides at a glance, as every card of a fight shows them."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.combat import State
from rules.core import Draft, Event, Live, Model, Offer, rule
from rules.fight.combats import combats, in_words
from rules.fight.forces import Figure, Force
from rules.fight.lookup import ShowFight, find_scene
from rules.fight.model import Duty
from rules.fight.scene import Scene, scene_of

MOST_NAMED = 10  # of a side on a logged card; `/fight status` names them all
MOST_COMBATS = 8
MOST_DUE = 3


class Standing(NamedTuple):
    name: str
    state: State
    wounds: int | None = None  # left, if he has lost any
    absent: str = ""


class Due(NamedTuple):
    duty: Duty
    model: str
    name: str
    may_borrow: bool  # his leader's Leadership


class SideBoard(Model):
    name: str
    models: int
    out: int
    rout_at: int | None  # None if it never tests
    named: list[Standing]
    unnamed: int = 0  # others who are hurt
    left: bool = False


class Board(Model):
    game: str
    step: int
    title: str
    turn: int
    active: str = ""  # the side whose turn it is, if that is known
    sides: list[SideBoard]
    rout_due: str = ""
    asking: int | None = None  # a player, to have an action taken back
    combats: dict[str, str] = {}  # still to be fought in this turn, by the id of one who is in it
    due: list[Due] = []
    notes: list[str] = []
    offers: list[Offer] = []
    passes_turn: Offer | None = None
    closed: bool = False  # the game has a result


class FightEvent(Event):
    """An event whose card is its game's live card."""

    board: Board

    def live(self) -> Live:
        return Live(self.board.game)


class FightShown(FightEvent):
    tag = "fight.shown"


def board_of(scene: Scene, in_full: bool = False) -> Board:
    fight = scene.fight
    active, due = scene.force(scene.active), scene.force(fight.rout_due)
    going_on = [] if fight.closed else combats(scene)[:MOST_COMBATS]
    return Board(
        game=fight.game,
        step=fight.step,
        title=scene.title,
        turn=fight.turn,
        active=active.name if active else "",
        sides=[_side(scene, force, in_full) for force in scene.forces],
        rout_due=due.name if due and scene.must_test_rout(due) else "",
        asking=fight.asking,
        combats={next(iter(each)).id: in_words(each) for each in going_on},
        due=list(_due(scene))[:MOST_DUE],
        notes=scene.notes,
        offers=scene.offers,
        passes_turn=scene.passes_turn,
        closed=fight.closed,
    )


def _due(scene: Scene) -> Iterator[Due]:
    for id, duties in scene.fight.duties.items():
        if (figure := scene.figures.get(id)) and scene.can_be_hit(figure):
            for duty in duties:
                yield Due(duty, id, figure.name, bool(scene.lender(figure)))


def _side(scene: Scene, force: Force, in_full: bool) -> SideBoard:
    fight, named = scene.fight, force.figures
    if not in_full:
        named = [each for each in named if each.id in fight.states or each.id in fight.lost]
        named.sort(key=lambda each: scene.state(each) is State.OUT_OF_ACTION)
    shown = named if in_full else named[:MOST_NAMED]
    return SideBoard(
        name=force.name,
        models=len(force.figures),
        out=len(scene.out_of_action(force)),
        rout_at=scene.rout_at(force) if force.tests_rout else None,
        named=[standing_of(scene, each) for each in shown],
        unnamed=len(named) - len(shown),
        left=not scene.is_in_game(force),
    )


def standing_of(scene: Scene, figure: Figure) -> Standing:
    wounds = scene.wounds(figure) if figure.id in scene.fight.lost else None
    return Standing(figure.name, scene.state(figure), wounds, figure.absent)


@rule
def show_fight(draft: Draft, command: ShowFight) -> None:
    draft.tell(FightShown(board=board_of(find_scene(draft, command), in_full=True)))


def present_card(draft: Draft, game: str) -> list[Event]:
    """Return the card of a fight as it now stands, if it is being played through the bot."""
    scene = scene_of(draft, game)
    is_on = scene.forces and scene.fight.is_used and not scene.fight.closed
    return [FightShown(board=board_of(scene))] if is_on else []
