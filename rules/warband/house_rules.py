"""The house rules of warbands."""

from pydantic import Field

from rules.core import RuleGroup, limits


class WarbandRules(RuleGroup):
    prefix = "warband"

    approval: bool = Field(
        default=False, description="Roster changes made by hand wait for a GM's approval"
    )
    starting_gold: int = Field(
        default=0, ge=0, le=limits.AMOUNT, description="A new warband's gold; 0 for its list's"
    )
    max_heroes: int = Field(
        default=0, ge=0, le=100, description="The most heroes in a warband; 0 for its list's"
    )
    sell_percent: int = Field(
        default=50, ge=0, le=100, description="The share of its price that an item sells for"
    )

    def sale_price(self, price: int) -> int:
        return price * self.sell_percent // 100
