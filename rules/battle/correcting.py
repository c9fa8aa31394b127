"""A GM corrects the winner of a battle whose result already stands."""

from collections.abc import Callable

from rules.battle.aftermath import first_steps
from rules.battle.lookup import Reference, battle_named, follow_renamings
from rules.battle.model import Battle, Side, Status
from rules.core import Draft, Event, Hook, Offer, chapter_label
from rules.core.chronicle import ChronicleLine
from rules.core.event import Summons
from rules.postbattle import PostBattle, Step
from rules.warband import player_of

take_result_back: Hook[[Draft, Battle, list[int]]] = Hook()
"""Something has built on a result that is to get these winners. The listener, which can read the
log, reverts the confirmation and confirms the battle anew, or refuses with the undo that is due."""


class WinnerCorrected(Event):
    tag = "battle.corrected"

    battle: Battle
    was: str
    remark: str
    players: list[int]
    offers: list[Offer]

    def summons(self) -> Summons:
        return self.players


def confirmed_battle(
    draft: Draft, reference: Reference, fits: Callable[[Battle], bool]
) -> Battle | None:
    """Return the confirmed battle that is named, or that a GM must mean.

    Unnamed, that is the last of this chapter or the one before to fit, if none under way does.
    """
    if reference is not None:
        battles = [battle_named(draft, reference)]
    elif any(map(fits, draft.all(Battle))):
        return None
    else:
        labels = (chapter_label(draft.charter.chapter - back) for back in (0, 1))
        battles = [each for label in labels for each in draft.history(Battle, label) if fits(each)]
    confirmed = (battle for battle in battles if battle.status is Status.CONFIRMED)
    last = max(confirmed, key=lambda battle: battle.step, default=None)
    return draft.get(Battle, last.id) if last else None


def changed_sides(battle: Battle, winners: list[int]) -> list[Side]:
    """Return the sides with a post-battle sequence that would gain the win or lose it."""
    changed = set(winners).symmetric_difference(battle.winners)
    return [side for side in battle.sides if side.warband in changed and side.sequence]


def awaits_experience(sequence: object) -> bool:
    """Whether this is a sequence in which the win has not counted yet, as injuries ignore it."""
    return isinstance(sequence, PostBattle) and Step.EXPERIENCE in sequence.left


def can_swap(draft: Draft, battle: Battle, winners: list[int]) -> bool:
    """Whether nothing has been paid for the win, and no side concerned has had its experience."""
    sides = changed_sides(battle, winners)
    sequences = (draft.find(PostBattle, side.sequence or 0) for side in sides)
    return battle.win_is_only_experience and all(map(awaits_experience, sequences))


def swap_winners(draft: Draft, battle: Battle, winners: list[int], remark: str) -> None:
    """Change the winner wherever it is written, and leave the injuries as they were rolled."""
    was, told = battle.result, battle.chronicled
    for side in changed_sides(battle, winners):
        draft.get(PostBattle, side.sequence or 0).aftermath.won = side.warband in winners
    battle.winners = winners
    follow_renamings(draft, battle)
    lines = draft.history(ChronicleLine, chapter_label(battle.ended_in or battle.chapter))
    if ids := [line.id for line in lines if line.text == told]:
        draft.get(ChronicleLine, ids[-1]).text = battle.chronicled
    players = [player_of(draft, side.warband) for side in battle.sides]
    offers = first_steps(draft, battle.sides)
    draft.announce(
        WinnerCorrected(battle=battle, was=was, remark=remark, players=players, offers=offers)
    )
