"""The house rules of combat."""

from typing import Literal

from pydantic import Field

from rules.combat.fighter import Switches
from rules.core import Draft, Hook, RuleGroup

Switch = Literal["auto", "on", "off"]


class CombatRules(RuleGroup):
    prefix = "combat"

    criticals: bool = Field(default=True, description="A 6 to wound is a critical hit")
    rout_percent: int = Field(
        default=25, ge=1, le=100, description="The share of models lost at which rout tests begin"
    )
    early_rout: bool = Field(
        default=False, description="A warband may rout by choice once it has lost two models"
    )
    simultaneous: Switch = Field(
        default="auto",
        description="Models of equal Initiative strike at the same time; auto is on with a map",
    )
    quarter_cover: Switch = Field(
        default="auto",
        description="Cover needs a quarter of the body to be hidden; auto is on with a map",
    )
    sharp_edges: Switch = Field(
        default="auto",
        description="Nobody who is knocked down falls from a window; auto is on with a map",
    )


on_customs: Hook[[Draft, set[str]]] = Hook()
"""A listener adds the names of the house rules that its family switches on when left at auto."""


def switches_of(draft: Draft) -> Switches:
    customary: set[str] = set()
    on_customs(draft, customary)
    values = dict(draft.rules_of(CombatRules))
    settled = {name: name in customary for name, value in values.items() if value == "auto"}
    return Switches(**values | settled)
