"""Corrections by hand: a model's state, a missing profile, and asking to take an action back."""

from pydantic import Field

from rules.combat import Condition, State, heal
from rules.core import Draft, Event, Refusal, counted, listed, perform, rule
from rules.core.event import Summons
from rules.fight.battles import battle_of
from rules.fight.board import FightEvent, Standing, board_of, standing_of
from rules.fight.lookup import (
    InFight,
    OpenProfile,
    enemies_of,
    figure_named,
    find_scene,
    own_figure,
    playing,
)
from rules.warband import STATS, EditWarrior, Stat
from rules.warband.roster import read_profile


class Mark(InFight):
    tag = "fight.mark"

    model: str
    state: State | None = None  # a menu of Wounds leaves it as it is
    wounds: int | None = Field(default=None, ge=0, le=100)  # left
    by: str = ""  # who put him out of action
    refresh: bool = False  # forget reloading, nets, stupidity and what he has used up


class UseHerbs(InFight):
    tag = "fight.herbs"

    model: str


class GiveProfile(InFight):
    tag = "fight.profile"

    model: str
    profile: str = ""


class AskTakeBack(InFight):
    tag = "fight.ask_back"


class AnswerTakeBack(InFight):
    """Its rule is in `rules.archive`, which can read the log."""

    tag = "fight.answer_back"

    agree: bool = True


class Marked(FightEvent):
    tag = "fight.marked"

    model: Standing
    remark: str = ""


class Remarked(FightEvent):
    tag = "fight.remarked"

    title: str
    text: str = ""


class ProfileOpened(Event):
    tag = "fight.profile_opened"

    game: str
    model: str
    name: str
    profile: dict[Stat, int]  # his own, filled up from his type's


class TakeBackAsked(FightEvent):
    tag = "fight.take_back_asked"

    number: int
    opponents: list[int]

    def summons(self) -> Summons:
        return self.opponents


@rule
def mark(draft: Draft, command: Mark) -> None:
    with playing(draft, command) as scene:
        figure = own_figure(scene, command.model, lambda each: scene.state(each) != command.state)
        if arrives := figure.is_awaited:
            scene.bring_on(figure)
        elif figure.absent:
            raise Refusal(f"{figure.label} {figure.absent}.")
        before = scene.fight.condition(figure.id)
        after = (Condition(lost=before.lost) if command.refresh else before).but(
            state=command.state or before.state
        )
        if after.state.is_down and figure.muster().always.frenzy:
            after = after.but(calmed=True)
        if command.wounds is not None:
            full = scene.fighter(figure).stat("W")
            if command.wounds > full:
                raise Refusal(f"{figure.label} has {counted(full, 'Wound')} when unhurt.")
            after = after.but(lost=full - command.wounds)
        by = figure_named(scene, command.by, enemies_of(scene, figure)) if command.by else None
        if by and command.state is not State.OUT_OF_ACTION:
            raise Refusal("The by option is for a model who is out of action.")
        if after == before and not (by or arrives):
            raise Refusal(f"{figure.label} is {before.state.words} already.")
        if by:
            scene.keep(figure, before.but(state=State.STANDING))  # so that the credit moves
        scene.keep(figure, after, by)
        remark = f"Put out by {by.label}." if by else "Marked by hand."
        model = standing_of(scene, figure)._replace(name=figure.label)
        draft.announce(Marked(board=board_of(scene), model=model, remark=remark))


@rule
def use_herbs(draft: Draft, command: UseHerbs) -> None:
    with playing(draft, command) as scene:
        figure = own_figure(scene, command.model)
        scene.keep(figure, heal(scene.fighter(figure)))
        scene.fight.discharge(figure.id, "herbs")
        title = f"{figure.label} uses Healing Herbs"
        draft.announce(Remarked(board=board_of(scene), title=title, text="All Wounds are back."))


@rule
def open_profile(draft: Draft, command: OpenProfile) -> None:
    scene = find_scene(draft, command)
    scene.require_part()
    figure = scene.figure(command.model)
    known = {**figure.muster().listed_profile, **scene.profile(figure)}
    profile = {stat: known[stat] for stat in STATS if stat in known}
    draft.tell(
        ProfileOpened(game=scene.fight.game, model=figure.id, name=figure.group, profile=profile)
    )


@rule
def give_profile(draft: Draft, command: GiveProfile) -> None:
    """Fill the gaps for this game. From his own player, or a GM, it goes on the roster as well."""
    with playing(draft, command) as scene:
        figure = figure_named(scene, command.model)
        force, typed = scene.force_of(figure), read_profile(command.profile)
        new = {stat: value for stat, value in typed.items() if stat not in figure.profile}
        if not new:
            raise Refusal(f"The roster has all of that for {figure.group}. See /warband edit.")
        scene.fight.profiles[figure.group_id] = scene.fight.profiles.get(figure.group_id, {}) | new
        written = " ".join(f"{stat}{value}" for stat, value in new.items())
        is_own = force.player == draft.player or scene.acts_as_gm
        if figure.warrior and is_own:
            scene.control(force)
            perform(draft, EditWarrior(warrior=figure.group, profile=written))
        text = f"{written}." if is_own else f"{written}, for this game only."
        title = f"{figure.group}: profile entered"
        draft.announce(Remarked(board=board_of(scene), title=title, text=text))


@rule
def ask_take_back(draft: Draft, command: AskTakeBack) -> None:
    scene = find_scene(draft, command, closed_too=True)
    scene.require_part()
    fight, opponents = scene.fight, [each for each in scene.players if each != draft.player]
    if (number := fight.latest.get(draft.player)) is None:
        raise Refusal("You have no action in this fight to take back.")
    if fight.closed and not ((battle := battle_of(scene)) and battle.step == number):
        raise Refusal(
            "This game has a result. Only the rout that ended it can be taken back, by its "
            "player, while nothing has followed it. Dispute the result, or ask a GM."
        )
    if not opponents:
        raise Refusal("Nobody plays against you to agree. Correct it with /fight mark.")
    if fight.asking == draft.player:
        others = listed((force.name for force in scene.forces if force.player in opponents), "or")
        raise Refusal(f"You have asked already. It waits for {others} to press Agree.")
    fight.asking = draft.player
    draft.announce(TakeBackAsked(board=board_of(scene), number=number, opponents=opponents))
