"""The house rules of combat."""

from pydantic import Field

from rules.combat.fighter import Switches
from rules.core import Draft, RuleGroup


class CombatRules(RuleGroup):
    prefix = "combat"

    criticals: bool = Field(default=True, description="A 6 to wound is a critical hit")
    rout_percent: int = Field(
        default=25, ge=1, le=100, description="The share of models lost at which rout tests begin"
    )
    early_rout: bool = Field(
        default=False, description="A warband may rout by choice once it has lost two models"
    )
    simultaneous: bool = Field(
        default=False, description="Models of equal Initiative strike at the same time"
    )
    quarter_cover: bool = Field(
        default=False, description="Cover needs a quarter of the body to be hidden"
    )
    sharp_edges: bool = Field(
        default=False, description="Nobody who is knocked down falls from a window"
    )


def switches_of(draft: Draft) -> Switches:
    return Switches(**dict(draft.house_rules.of(CombatRules)))
