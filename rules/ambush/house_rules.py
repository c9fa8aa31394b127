"""The house rules of ambushes."""

from pydantic import Field

from rules.core import GameRules, limits


class AmbushRules(GameRules):
    prefix = "ambush"
    games = "Ambushes"

    point_cost: int = Field(
        default=50, ge=0, le=limits.AMOUNT, description="The price of an Ambush Point"
    )
    freeze_treasury: bool = Field(
        default=True, description="An ambushed warband cannot trade before the Ambuscade"
    )
