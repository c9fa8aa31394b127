"""What raids add to a campaign."""

from collections.abc import Iterator

from rules.archive import player_replaced
from rules.battle import before_fielding
from rules.core import Draft, Family, GameRecord, Refusal, Section, Urgency, Wait
from rules.fight import find_games, on_casualty, on_lineup, on_turn
from rules.fight.battles import model_records
from rules.raid import lineup
from rules.raid.house_rules import RaidRules
from rules.raid.lookup import offer_to_show, raid_of
from rules.raid.model import Raid
from rules.raid.townsfolk import pass_on_townsfolk
from rules.warband import Warband, may_retire


def _waiting(draft: Draft) -> Iterator[Wait]:
    for raid in draft.all(Raid):
        warband = draft.get(Warband, raid.warband)
        show = offer_to_show(raid)
        yield Wait(
            player=warband.player,
            text=f"{warband.name}: finish the raid",
            offer=show,
            urgency=Urgency.TURN,
        )


def _games(draft: Draft) -> Iterator[GameRecord]:
    for raid in draft.each(Raid):
        name = draft.get(Warband, raid.warband).name
        status = "finished" if raid.over else "playing"
        yield GameRecord(
            family="raid",
            scenario="Raid",
            warbands=[name],
            attacker=name,
            status=status,
            models=None if raid.over else model_records(draft, raid.game),
        )


def _require_home(draft: Draft, warband: Warband) -> None:
    if raid_of(draft, warband.id):
        raise Refusal(f"{warband.name} are on a raid. Finish it first with /raid end.")


FAMILY = Family(
    waiting=_waiting,
    games=_games,
    house_rules=[RaidRules],
    chronicle=[Section.RAIDS],
    listeners=[
        may_retire.calls(_require_home),
        before_fielding.calls(_require_home),
        player_replaced.calls(pass_on_townsfolk),
        find_games.calls(lineup.own_raids),
        on_lineup.calls(lineup.line_up),
        on_turn.calls(lineup.keep_time),
        on_casualty.calls(lineup.count_casualty),
    ],
)
