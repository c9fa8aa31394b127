"""The house rules of chapters."""

from pydantic import Field

from rules.core import RuleGroup


class ChapterRules(RuleGroup):
    prefix = "chapter"

    reveal_early: bool = Field(
        default=False, description="Reveal as soon as every warband is ready"
    )
