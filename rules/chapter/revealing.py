"""The reveal: every sealed order takes effect at once."""

from rules.chapter.house_rules import ChapterRules
from rules.chapter.model import (
    Chapter,
    Phase,
    phase,
    require_chapter,
    sits_out,
    taking_part,
    unready,
)
from rules.chapter.offering import on_offer
from rules.chapter.pairing import Fixture, choose_scenario, pair_all, start_game
from rules.chapter.reminders import ORDERS_ALARM, plan_games_reminder
from rules.core import Command, Costly, Draft, Refusal, Roll, ask_first, families_of, listed, rule
from rules.core.alarm import cancel_alarm, set_alarm
from rules.core.event import Event, Route, Summons
from rules.warband import Warband, player_warbands

DEADLINE_ALARM = "chapter.deadline"
EARLY_ALARM = "chapter.early_reveal"


class Reveal(Costly):
    tag = "chapter.reveal"
    heavy = True

    chapter: int | None = None


class Revealed(Event):
    tag = "chapter.revealed"
    route = Route.POST
    final = "a reveal"

    chapter: int
    cause: str
    fixtures: list[Fixture] = []
    sitting_out: list[str]
    left_over: list[str]
    rolls: list[Roll]

    def summons(self) -> Summons:
        return [player for game in self.fixtures for player in game.players]


@rule
def reveal(draft: Draft, command: Reveal) -> None:
    draft.require_gm("reveal the orders")
    require_chapter(draft, command.chapter)
    if phase(draft) is Phase.BATTLES:
        raise Refusal(
            f"Chapter {draft.charter.chapter} has already been revealed. /chapter close ends it."
        )
    if late := [warband.name for warband in unready(draft)]:
        loss = f"{listed(late)} are not ready, and can give no more orders. Nobody can undo it."
        ask_first(draft, command, loss, "Reveal anyway")
    _reveal(draft, "A GM has opened the orders.")


class RevealByItself(Command):
    tag = "chapter.reveal_by_itself"

    early: bool = False


@rule
def reveal_by_itself(draft: Draft, command: RevealByItself) -> None:
    draft.require_gm("reveal the orders")
    if phase(draft) is Phase.ORDERS and (_all_ready(draft) or not command.early):
        _reveal(draft, "Everyone is ready." if command.early else "The deadline has passed.")


def reveal_if_all_ready(draft: Draft, leaving: Warband | None = None) -> None:
    """The clock does it at once, so that the reveal is nobody's action and has its own number."""
    if phase(draft) is Phase.ORDERS and _all_ready(draft, leaving):
        set_alarm(draft, EARLY_ALARM, draft.now, RevealByItself(early=True))


def _all_ready(draft: Draft, leaving: Warband | None = None) -> bool:
    if not (draft.rules_of(ChapterRules).reveal_early and player_warbands(draft)):
        return False
    return all(warband is leaving for warband in unready(draft))


def _reveal(draft: Draft, cause: str) -> None:
    draft.get(Chapter).phase = Phase.BATTLES
    for alarm in (DEADLINE_ALARM, EARLY_ALARM, ORDERS_ALARM):
        cancel_alarm(draft, alarm)
    plan_games_reminder(draft)
    games = [(game, choose_scenario(draft, game)) for game in pair_all(draft)]
    playing = [each.name for each in taking_part(draft) if not sits_out(draft, each)]
    event = Revealed(
        chapter=draft.charter.chapter,
        cause=cause,
        sitting_out=[each.name for each in player_warbands(draft) if sits_out(draft, each)],
        left_over=playing if on_offer(draft) and not games else [],
        rolls=list(draft.dice.rolls),
    )
    draft.announce(event)  # ahead of the cards of games that start themselves
    event.fixtures = [start_game(draft, *game) for game in games]
    for family in families_of(draft):
        family.reveal(draft)
