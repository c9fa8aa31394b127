"""The reveal: every attempt is judged from the points held before any cost, then charged."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.ambush.ambuscade import spring
from rules.ambush.model import Bid, Result, Verdict, is_vigilant, reputation_of
from rules.ambush.tables import COST_DIE, FEWEST_TO_HALVE, LOSES_A_POINT
from rules.core import Draft, Event, Route
from rules.warband import Warband, purse_of, warbands


class Attempt(NamedTuple):
    bidder: int
    target: int
    points: int


class AttemptResolved(Event):
    tag = "ambush.resolved"
    route = Route.POST

    result: Result


def strongest_rival(
    attempt: Attempt, attempts: Sequence[Attempt], vigilant: Collection[int]
) -> int:
    """The most points behind another bid on the same target, or on the bidder; 0 for none."""
    contested = {attempt.target} if attempt.bidder in vigilant else {attempt.target, attempt.bidder}
    rivals = (other for other in attempts if other != attempt and other.target in contested)
    return max((rival.points for rival in rivals), default=0)


def resolve_bids(draft: Draft) -> None:
    standing = {warband.id: warband for warband in warbands(draft)}
    vigilant = {id for id, warband in standing.items() if is_vigilant(draft, warband)}
    bids = draft.all(Bid)
    made = [
        Attempt(bid.id, bid.target, purse_of(draft, standing[bid.id]).ambush_points)
        for bid in bids
        if bid.id in standing
    ]
    live = [attempt for attempt in made if attempt.points and attempt.target in standing]
    for bid in bids:
        draft.remove(bid)
    for attempt in made:
        bidder, target = standing[attempt.bidder], draft.get(Warband, attempt.target)
        result = Result(
            id=bidder.id,
            chapter=draft.charter.chapter,
            target=target.name,
            verdict=Verdict.LAPSED,
            held=attempt.points,
        )
        if attempt in live:
            _judge(draft, result, strongest_rival(attempt, live, vigilant), target.id in vigilant)
        purse_of(draft, bidder).ambush_points -= result.cost
        draft.find(Result, bidder.id)  # opened, so that it is replaced
        draft.confide(bidder.id, AttemptResolved(result=draft.add(result)))
        if result.verdict is Verdict.SUCCESS:
            spring(draft, bidder, target)


def _judge(draft: Draft, result: Result, rival: int, target_is_vigilant: bool) -> None:
    if result.held > rival and not target_is_vigilant:
        result.verdict = Verdict.SUCCESS
        cost = draft.dice.roll_private("Ambush cost", COST_DIE).total + rival
        result.cost = min(cost, result.held)
        return
    result.verdict = Verdict.VIGILANT if target_is_vigilant else Verdict.RIVALLED
    if reputation_of(draft, result.id).informants:
        result.informants = True
    elif result.held >= max(rival, FEWEST_TO_HALVE):
        result.cost = result.held // 2
    else:
        result.roll = draft.dice.roll_private("Failed ambush")
        result.cost = int(result.roll.total <= LOSES_A_POINT)
