"""The house rules of missions."""

from pydantic import Field

from rules.core import GameRules


class MissionRules(GameRules):
    prefix = "mission"
    games = "Missions"

    turns: int = Field(default=8, ge=1, le=100, description="The turn limit of a mission")
