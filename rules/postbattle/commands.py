"""What a player can ask of the sequence. They stand apart because every step offers the next."""

import re
from enum import StrEnum
from typing import Literal

from pydantic import Field, field_validator

from rules.core import Command, Costly, Query, Rolling, limits
from rules.postbattle.model import Step


class InSequence(Command):
    # A button names its sequence, where each step is played once, so it cannot act twice.
    # A slash command means the oldest one that has the step left.
    sequence: int | None = None


class _RollingD66(Rolling):
    @field_validator("dice")
    @classmethod
    def _split_d66(cls, dice: str | None) -> str | None:
        """People read a D66 off the table as one number."""
        return dice and re.sub(r"\b([1-6])([1-6])\b", r"\1 \2", dice)


class RollInjuries(InSequence, _RollingD66):
    tag = "postbattle.injuries"

    warrior: str | None = None  # everyone unless given


class GainExperience(InSequence, Rolling):
    tag = "postbattle.experience"


class Explore(InSequence, Rolling):
    tag = "postbattle.explore"

    slaves: int = Field(default=0, ge=0, le=limits.DICE)
    extra: int = Field(default=0, ge=0, le=limits.DICE)
    rerolls: int = Field(default=0, ge=0, le=6)
    modifiers: int = Field(default=0, ge=0, le=6)


class Sell(InSequence):
    tag = "postbattle.sell"

    shards: int = Field(ge=0)


class PayUpkeep(InSequence, Costly):
    tag = "postbattle.upkeep"

    dismiss: str | None = None  # this hired sword leaves instead, and the others wait
    leaver: int | None = None  # the same, from a button


class RollVeterans(InSequence, Rolling):
    tag = "postbattle.veterans"


class _Seeking(InSequence, Rolling):
    item: str = ""
    price: int | None = Field(default=None, ge=0, le=limits.AMOUNT)
    hero: str | None = None
    modifier: int = Field(default=0, ge=-12, le=12)


class SeekRare(_Seeking):
    tag = "postbattle.rare"

    rarity: int = Field(default=2, ge=2, le=20)


class SeekListed(_Seeking):
    """A search that takes the rarity from the lists, unless one is given."""

    tag = "postbattle.seek"

    rarity: int | None = Field(default=None, ge=2, le=20)


class Finish(InSequence, Costly):
    tag = "postbattle.finish"


class Page(StrEnum):
    FRONT = "front"
    BUY = "buy"
    SELL = "sell"
    HAND = "hand"
    RARE = "rare"


class Shop(Query):
    tag = "treasury.shop"

    id: int | None = None  # the warband; the sender's unless given
    page: Page = Page.FRONT
    who: int = 0  # the warrior whom the page is about; 0 is the stash
    aisle: Literal["melee", "missile", "armour", "misc"] = "melee"  # of the rare items


class OpenStepForm(Query):
    tag = "postbattle.form"

    sequence: int
    of: Step


class ShowSequence(Query):
    tag = "postbattle.status"

    warband: int | None = None
    sequence: int | None = None  # whose buttons to show, if not those of the oldest
    loot: bool = False  # show those of the newest loot


class Choose(_RollingD66, Costly):
    """A button gives the question and a key; a slash command gives an answer's label."""

    tag = "postbattle.choose"

    question: int | None = None
    key: str = ""
    label: str = ""
    typed: str = ""
    picked: list[str] = []  # from the menus of its form, instead of typing
    then: list[str] = []  # picked on the same form for the question that follows


class OpenAnswerForm(Query):
    tag = "postbattle.answer_form"

    question: int
    key: str
