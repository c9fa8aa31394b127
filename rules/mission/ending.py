"""The end of a mission: its result, its line in the chronicle, and the tally by district."""

from collections import Counter

from rules.core import Draft, Model, Query, Refusal, Roll, Section, chronicle, listed, rule
from rules.core.asking import Costly, ask_first
from rules.core.event import Event, Route, Summons
from rules.mission.board import vacant_areas
from rules.mission.lookup import InMission, MissionEvent, move_on, require_either_side
from rules.mission.model import Ending, Mission, Verdict
from rules.mission.tables import District, Force

_REASONS = {
    Ending.VACANT_SLOT: "The {loser} left their front vacant in the {gaps}.",
    Ending.BOTH_VACANT: "Both sides left a front slot vacant, which goes to the defender.",
    Ending.LEADER_KILLED: "The enemy's command unit was destroyed.",
    Ending.PLUNDERED: "They held both prizes at the end.",
    Ending.SCOUTED: "They came away with both markers.",
    Ending.BURNT: "The {house} was burnt to the ground.",
    Ending.ASSASSINATION: "The Benaudi Monks assassinated the Shadow's leader.",
    Ending.WIPED_OUT: "The aggressor had no unit left.",
    Ending.TIME_LIMIT: "They held out until the time limit.",
    Ending.DRAW: "Nobody entered the middle ground for two turns.",
    Ending.CONCEDED: "The {loser} conceded.",
    Ending.ABANDONED: "It was called off, and counts for nobody.",
}


class MissionEnded(MissionEvent):
    tag = "mission.ended"

    headline: str
    reason: str
    roll: Roll | None

    def summons(self) -> Summons:
        return self.mission.players


class Score(Model):
    district: District
    riders: int
    shadow: int
    draws: int


class Tally(Event):
    tag = "mission.tally"

    scores: list[Score]


class ResultPosted(Tally):
    """For the home channel, since the game may have been played in a thread."""

    tag = "mission.result_posted"
    route = Route.POST

    headline: str


def finish(draft: Draft, mission: Mission, verdict: Verdict, roll: Roll | None = None) -> None:
    mission.verdict, mission.combat = verdict, None
    abandoned = verdict.ending is Ending.ABANDONED
    headline = f"{mission.title} {'is abandoned' if abandoned else 'ends in a draw'}"
    if verdict.winner:
        headline = f"The {verdict.winner} win {mission.title}"
    loser = mission.enemy_of(verdict.winner or mission.acting)
    reason = _REASONS[verdict.ending].format(
        loser=loser,
        gaps=listed(vacant_areas(mission, loser)),
        house=mission.house,
    )
    draft.announce(MissionEnded(mission=mission, headline=headline, reason=reason, roll=roll))
    if not abandoned:
        players = {str(side.force): side.player for side in mission.sides}
        chronicle(draft, Section.MISSIONS, f"{headline}. {reason}", players)
        draft.announce(ResultPosted(headline=headline, scores=_scores(draft)))


def _scores(draft: Draft) -> list[Score]:
    results = Counter(
        (mission.district, mission.verdict.winner)
        for mission in draft.each(Mission)
        if mission.verdict and mission.verdict.ending is not Ending.ABANDONED
    )
    return [
        Score(
            district=district,
            riders=results[district, Force.RIDERS],
            shadow=results[district, Force.SHADOW],
            draws=results[district, None],
        )
        for district in District
    ]


class ShowTally(Query):
    tag = "mission.tally"


@rule
def show_tally(draft: Draft, command: ShowTally) -> None:
    draft.tell(Tally(scores=_scores(draft)))


class Concede(InMission, Costly):
    tag = "mission.concede"


def is_unplayed_solo(mission: Mission) -> bool:
    """Such a mission has nobody to concede to, so conceding only calls it off."""
    return not mission.turn and len(mission.players) == 1


@rule
def concede(draft: Draft, command: Concede) -> None:
    mission = move_on(draft, command)
    require_either_side(draft, mission)
    if is_unplayed_solo(mission):
        _call_off(draft, mission, command)
        return
    winner = mission.enemy_of(mission.force_of(draft.player))
    loss = f"Conceding ends {mission.title} as a win for the {winner}. Only a GM can undo it."
    ask_first(draft, command, loss, "Concede")
    finish(draft, mission, Verdict(ending=Ending.CONCEDED, winner=winner))


class Abandon(InMission, Costly):
    tag = "mission.abandon"


def may_abandon(draft: Draft, mission: Mission) -> bool:
    """Once two players have begun, neither can escape a defeat this way."""
    harms_nobody = not mission.turn or len(mission.players) == 1
    return draft.is_gm or (draft.player in mission.players and harms_nobody)


@rule
def abandon(draft: Draft, command: Abandon) -> None:
    mission = move_on(draft, command)
    if not may_abandon(draft, mission):
        require_either_side(draft, mission)
        raise Refusal(
            "The battle has begun, so only a GM can call it off. You can /mission concede."
        )
    _call_off(draft, mission, command)


def _call_off(draft: Draft, mission: Mission, command: Costly) -> None:
    loss = f"{mission.title} ends here, and counts for nobody. Only a GM can undo it."
    ask_first(draft, command, loss, "Call it off")
    finish(draft, mission, Verdict(ending=Ending.ABANDONED))
