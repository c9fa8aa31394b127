"""The documents that every action depends on."""

from pydantic import Field, field_validator

from rules.core.document import Document, FrozenDocument, Secrecy
from rules.core.frozen import Frozen
from rules.core.house_rules import FrozenHouseRules, HouseRules, shared_house_rules


class Campaign(Document):
    tag = "campaign"
    secrecy = Secrecy.PUBLIC

    name: str
    server: int
    channel: int  # its home, where announcements go
    creator: int
    gm_role: int | None = None
    timezone: str = "UTC"
    chapter: int = 1
    ended: bool = False
    house_rules: HouseRules = Field(default_factory=HouseRules)


class Charter(Campaign, Frozen):
    """The campaign as drafts share it, since every action reads it and few change it."""

    house_rules: FrozenHouseRules = Field(default_factory=FrozenHouseRules)

    _share = field_validator("house_rules", mode="before")(shared_house_rules)


class DiceSecret(FrozenDocument):
    """What this chapter's public dice are drawn from."""

    tag = "dice_secret"
    secrecy = Secrecy.SEALED
    undoable = False

    secret: str
    since: int = 1  # the number of the first action that can roll from it


class Preferences(Document):
    """One player's own settings, under their id."""

    tag = "preferences"
    undoable = False

    dms: bool = True
    notify_by_dm: bool = False  # in place of a mention

    @property
    def is_summoned_by_dm(self) -> bool:
        return self.dms and self.notify_by_dm
