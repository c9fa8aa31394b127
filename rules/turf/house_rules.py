"""The house rules of Turf War."""

from pydantic import Field

from rules.core import GameRules


class TurfRules(GameRules):
    prefix = "turf"
    games = "Turf wars"

    declare_hours: int = Field(
        default=24, ge=1, le=720, description="Hours to declare reinforcements for a brawl"
    )
