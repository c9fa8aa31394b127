"""A battle as its card shows it."""

from rules.battle.hooks import Briefing, on_briefing
from rules.battle.lookup import players_of
from rules.battle.model import Battle
from rules.battle.tables import underdog_bonus
from rules.core import Draft, Event, Model, Roll


class Sheet(Model):
    battle: Battle
    players: dict[int, int]  # by warband
    underdog: dict[int, int]
    briefing: Briefing


class BattleBegun(Event):
    tag = "battle.begun"

    sheet: Sheet
    rolls: list[Roll]


def underdogs(battle: Battle) -> dict[int, int]:
    """Each warband's extra experience. A side that never reached the table is not compared."""
    sides = [side for side in battle.sides if side.party != []]
    ratings = [side.rating for side in sides]
    return {side.warband: underdog_bonus(side.rating, ratings) for side in sides}


def sheet_of(draft: Draft, battle: Battle) -> Sheet:
    briefing = Briefing()
    on_briefing(draft, battle, briefing)
    warbands = [side.warband for side in battle.sides]
    return Sheet(
        battle=battle.model_copy(deep=True),
        players=dict(zip(warbands, players_of(draft, battle.sides), strict=True)),
        underdog=underdogs(battle),
        briefing=briefing,
    )
