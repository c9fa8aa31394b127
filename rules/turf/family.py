"""What Turf War adds to a campaign."""

from collections.abc import Iterator

from rules.battle import before_begin, on_briefing, on_cancel, on_confirm, on_report
from rules.combat.house_rules import on_customs
from rules.core import Draft, Family, Offer, Section, Urgency, Wait
from rules.fight import on_lineup, on_rout, on_turn
from rules.postbattle import before_promotion, injuries_settled, leader_lost
from rules.turf import fighting, outcomes
from rules.turf.board import Board
from rules.turf.brawls import offer_to_show, undeclared
from rules.turf.city import City
from rules.turf.closing import close
from rules.turf.founding import PlaceRest, unplaced
from rules.turf.house_rules import TurfRules
from rules.turf.integrity import faults
from rules.turf.model import Turf
from rules.turf.retreats import offer_to_retreat, routed
from rules.turf.revealing import reveal
from rules.turf.worksheet import orders_of
from rules.warband import before_retiring, roster_changed, warbands


def _waiting(draft: Draft) -> Iterator[Wait]:
    """None of it holds up a close: an unfinished brawl does that as a battle."""
    if draft.find(City) is None:
        return
    board = Board(draft)
    for warband in unplaced(board):
        place = Offer(label="Place all who are left", command=PlaceRest())
        yield Wait(player=None, text=f"{warband.name}: needs a starting street", offer=place)
    for brawl in board.brawls.values():
        street, show = board.city.name(brawl.street), offer_to_show(board, brawl)
        for id in dict.fromkeys(piece.warband.id for piece in undeclared(board, brawl)):
            warband = board.warbands[id]
            text = f"{warband.name}: send a party to {street}, or stay out"
            yield Wait(
                player=warband.player,
                text=text,
                offer=show,
                urgency=Urgency.ANSWER,
                due=brawl.declare_until,
            )
    for warband in board.warbands.values():
        if routed(board, warband):
            text, retreat = f"{warband.name}: retreat", offer_to_retreat(warband)
            yield Wait(player=warband.player, text=text, offer=retreat, urgency=Urgency.ANSWER)


def _streets(draft: Draft) -> dict[int, list[str]] | None:
    if (city := draft.find(City)) is None:
        return None
    held = {turf.id: city.names(turf.streets) for turf in draft.all(Turf)}
    return {warband.id: held.get(warband.id, []) for warband in warbands(draft)}


FAMILY = Family(
    reveal=reveal,
    close=close,
    waiting=_waiting,
    faults=faults,
    orders=orders_of,
    streets=_streets,
    house_rules=[TurfRules],
    chronicle=[Section.STREETS],
    listeners=[
        roster_changed.calls(outcomes.keep_parties),
        before_retiring.calls(outcomes.leave_the_map),
        on_customs.calls(fighting.customs),
        on_lineup.calls(fighting.line_up),
        on_turn.calls(fighting.remind_of_arrivals),
        on_rout.calls(fighting.count_out_the_late),
        on_briefing.calls(outcomes.brief),
        before_begin.calls(outcomes.take_the_field),
        on_report.calls(outcomes.require_winner_there),
        on_report.calls(outcomes.require_reporter_there),
        on_confirm.calls(outcomes.settle),
        on_cancel.calls(outcomes.settle),
        injuries_settled.calls(outcomes.retreat_now),
        leader_lost.calls(outcomes.score),
        before_promotion.calls(outcomes.stay_with_the_group),
    ],
)
