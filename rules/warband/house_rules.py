"""The house rules of warbands."""

from pydantic import Field

from rules.core import RuleGroup


class WarbandRules(RuleGroup):
    prefix = "warband"

    approval: bool = Field(
        default=False, description="Roster changes made by hand wait for a GM's approval"
    )
