"""What missions add to a campaign."""

from collections.abc import Iterator

from rules.archive import player_replaced
from rules.core import Draft, Family, GameRecord, Section, Urgency, Wait
from rules.mission.handover import pass_on_missions
from rules.mission.house_rules import MissionRules
from rules.mission.lookup import offer_to_show
from rules.mission.model import Ending, Mission


def _waiting(draft: Draft) -> Iterator[Wait]:
    for mission in draft.all(Mission):
        task = f"play turn {mission.turn} for the {mission.acting}" if mission.turn else "begin"
        text, show = f"{mission.title}: {task}", offer_to_show(mission)
        yield Wait(player=mission.active.player, text=text, offer=show, urgency=Urgency.TURN)


def _games(draft: Draft) -> Iterator[GameRecord]:
    for mission in draft.each(Mission):
        verdict, status = mission.verdict, "playing"
        if verdict:
            status = "cancelled" if verdict.ending is Ending.ABANDONED else "finished"
        yield GameRecord(
            family="mission",
            scenario=mission.objective,
            warbands=[],
            attacker=mission.aggressor.force,
            defender=mission.defender.force,
            winner=verdict.winner if verdict else None,
            status=status,
        )


FAMILY = Family(
    waiting=_waiting,
    games=_games,
    house_rules=[MissionRules],
    chronicle=[Section.MISSIONS],
    listeners=[player_replaced.calls(pass_on_missions)],
)
