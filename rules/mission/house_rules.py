"""The house rules of missions."""

from pydantic import Field

from rules.core import RuleGroup


class MissionRules(RuleGroup):
    prefix = "mission"

    turns: int = Field(default=8, ge=1, le=100, description="The turn limit of a mission")
