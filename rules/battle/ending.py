"""How a battle ends: a report that waits, a result that stands, or a cancellation."""

from collections.abc import Iterable

from rules.battle.aftermath import collect_old_upkeep, first_steps, open_sequences
from rules.battle.awards import pay_awards
from rules.battle.hooks import before_result, on_cancel, on_confirm, on_report
from rules.battle.lookup import follow_renamings, require_unfinished
from rules.battle.model import Battle, Side, Status
from rules.battle.views import SheetEvent, sheet_of
from rules.core import Draft, Event, Live, Offer, Roll, Route, Section, chronicle
from rules.core.event import EVERYONE, Summons
from rules.warband import Warband, Warrior


class BattleReported(SheetEvent):
    tag = "battle.reported"

    rolls: list[Roll]  # of a game that only began as it was reported

    def summons(self) -> Summons:
        return [self.sheet.players[warband] for warband in self.sheet.battle.confirmers]


class BattleFinished(SheetEvent):
    tag = "battle.finished"

    remark: str | None = None
    returning: list[str] = []  # warriors who have now missed their last game
    upkeep: list[str] = []  # what became of hired swords who were still owed for an earlier game
    offers: list[Offer] = []
    steps_follow: bool = False  # on a card of their own

    def summons(self) -> Summons:
        return self.sheet.players.values()


class StepsOpened(Event):
    """After a family's own cards, so that what to press next is still the last thing said."""

    tag = "battle.steps_opened"

    battle: Battle
    offers: list[Offer]


class BattleCancelled(Event):
    tag = "battle.cancelled"

    battle: Battle
    remark: str | None = None

    def live(self) -> Live:
        return self.battle.live()


def report(draft: Draft, battle: Battle, winners: Iterable[int], reporter: int | None) -> None:
    """Put a result forward. A side other than the reporter's, or a GM, confirms it."""
    before_result(draft, battle)
    battle.winners, battle.reporter = list(winners), reporter
    battle.status, battle.step = Status.REPORTED, draft.number
    on_report(draft, battle)
    draft.announce(BattleReported(sheet=sheet_of(draft, battle), rolls=draft.dice.rolls))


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
    before_result(draft, battle)
    battle.winners, battle.forfeited = list(winners), forfeit
    _end(draft, battle, Status.CONFIRMED)
    card = BattleFinished(sheet=sheet_of(draft, battle), remark=remark)
    for side in battle.sides:
        if side.took_part and not forfeit:
            card.returning += _count_game(draft.get(Warband, side.warband), battle, side)
    chronicle(draft, Section.BATTLES, battle.chronicled)
    draft.announce(card)
    on_confirm(draft, battle)
    # The card comes before the family's own, but the steps need the awards that it has just given.
    if not forfeit:
        pay_awards(draft, battle)
        card.upkeep = collect_old_upkeep(draft, battle)
        open_sequences(draft, battle)
        card.offers = first_steps(draft, battle.sides)
        if card.offers and _last_announced(draft) is not card:
            card.steps_follow = True
            draft.announce(StepsOpened(battle=card.sheet.battle, offers=card.offers))


def _last_announced(draft: Draft) -> Event:
    public = (told.event for told in reversed(draft.told) if told.audience == EVERYONE)
    return next(event for event in public if event.route is not Route.LOG)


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
    battle.status, battle.step, battle.ended_in = status, draft.number, draft.charter.chapter
    battle.scenario_chooser = battle.role_chooser = None
    follow_renamings(draft, battle)


def _count_game(warband: Warband, battle: Battle, side: Side) -> list[str]:
    """Count the game for those who missed it, and return who is back for the next one."""
    warband.battles_since_raid += battle.counts_for_raid
    returning = []
    for warrior in warband.warriors:
        present = warrior.present
        for absence in warrior.absences[: _left_behind(side, warrior)]:
            absence.games -= 1
        warrior.absences = [absence for absence in warrior.absences if absence.games > 0]
        if back := warrior.present - present:
            who = f"{back} of {warrior.name}" if warrior.count > 1 else warrior.name
            returning.append(f"{who} ({warband.name})")
    return returning


def _left_behind(side: Side, warrior: Warrior) -> int:
    """Return how many of a warrior's models the game began without."""
    if not side.fielded.get(warrior.id):
        return warrior.count
    name = side.names.get(warrior.id, warrior.name)
    return sum(each.models or 0 for each in side.missing if each.name == name)
