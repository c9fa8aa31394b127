"""The house rules of raids."""

from pydantic import Field

from rules.core import GameRules


class RaidRules(GameRules):
    prefix = "raid"
    games = "Raids"

    battles_required: int = Field(
        default=5, ge=0, le=100, description="Battles to fight before each raid"
    )
    gold_per_jewellery: int = Field(
        default=5, ge=0, le=10_000, description="What a piece of jewellery sells for"
    )
