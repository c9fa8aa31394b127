"""The house rules of experience."""

from pydantic import Field

from rules.core import RuleGroup

MOST = 20


class ExperienceRules(RuleGroup):
    prefix = "experience"

    survival: int = Field(default=1, ge=0, le=MOST, description="Experience for surviving a game")
    winning: int = Field(default=1, ge=0, le=MOST, description="Experience for the winning leader")
    kill: int = Field(
        default=1, ge=0, le=MOST, description="Experience for each enemy put out of action"
    )
    underdog: bool = Field(
        default=True, description="A warband with a much lower rating gains extra experience"
    )
    lone_underdog: bool = Field(
        default=False,
        description="Of three or more, only the lowest rating is an underdog, against the next",
    )
