"""How a battle ends: a report that waits, a result that stands, or a cancellation."""

from collections.abc import Iterable

from rules.battle.hooks import on_cancel, on_confirm, on_report
from rules.battle.lookup import require_unfinished
from rules.battle.model import Battle, Status
from rules.battle.views import Sheet, sheet_of
from rules.core import Draft, Event, Section, chronicle
from rules.warband import Warband


class BattleReported(Event):
    tag = "battle.reported"

    sheet: Sheet


class BattleFinished(Event):
    tag = "battle.finished"

    sheet: Sheet
    remark: str | None = None


class BattleCancelled(Event):
    tag = "battle.cancelled"

    battle: Battle
    remark: str | None = None


def report(draft: Draft, battle: Battle, winners: Iterable[int], reporter: int | None) -> None:
    """Put a result forward. A side other than the reporter's, or a GM, confirms it."""
    battle.winners, battle.reporter = list(winners), reporter
    battle.status, battle.step = Status.REPORTED, draft.number
    on_report(draft, battle)
    draft.announce(BattleReported(sheet=sheet_of(draft, battle)))


def finish(
    draft: Draft,
    battle: Battle,
    winners: Iterable[int],
    *,
    forfeit: bool = False,
    remark: str | None = None,
) -> None:
    """The result stands; no winners is a draw. A forfeit gives the win and counts as no game."""
    require_unfinished(battle)
    battle.winners, battle.forfeited = list(winners), forfeit
    _end(draft, battle, Status.CONFIRMED)
    if not forfeit:
        for side in battle.sides:
            _count_game(draft.get(Warband, side.warband), battle)
    chronicle(draft, Section.BATTLES, f"{battle.title}: {battle.result}.")
    draft.announce(BattleFinished(sheet=sheet_of(draft, battle), remark=remark))
    on_confirm(draft, battle)


def cancel(
    draft: Draft, battle: Battle, remark: str | None = None, *, quietly: bool = False
) -> None:
    require_unfinished(battle)
    battle.winners = []
    _end(draft, battle, Status.CANCELLED)
    if not quietly:
        draft.announce(BattleCancelled(battle=battle, remark=remark))
    on_cancel(draft, battle)


def _end(draft: Draft, battle: Battle, status: Status) -> None:
    battle.status, battle.step, battle.ended_in = status, draft.number, draft.campaign.chapter
    battle.scenario_chooser = battle.role_chooser = None


def _count_game(warband: Warband, battle: Battle) -> None:
    warband.battles_since_raid += battle.counts_for_raid
    for warrior in warband.warriors:
        for absence in warrior.absences:
            absence.games -= 1
        warrior.absences = [absence for absence in warrior.absences if absence.games > 0]
