"""A player's account of a battle.

The words and the picture are documents of their own, which are neither cached nor logged. So they
slow no command, and an erasure has one place to clear. A change stores new ones and points the
story at them, which is all that an undo has to take back.
"""

from base64 import b64decode
from typing import ClassVar

from pydantic import Field

from rules.battle import Battle
from rules.core import Document, Secrecy, chapter_label, player_label
from rules.core.document import Key
from rules.warband import Warband

LONGEST_STORY = 4000  # characters
STORIES = 500  # in a campaign
STORIES_OF_A_BATTLE = 10  # by one author
PICTURES = 100  # in a campaign, which keeps its export within an upload
PICTURE_BYTES = 48 * 1024
PICTURE_SIDE = 1024

_WEBP = r"^UklG([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$"  # in base64


def battle_label(battle: int) -> str:
    return f"battle:{battle}"


class _Uncached(Document):
    secrecy = Secrecy.PUBLIC
    archives = True

    def is_over(self) -> bool:
        return True


class _Filed(_Uncached):
    battle: int
    author: int
    told_in: int  # the chapter

    def labels(self) -> tuple[str, ...]:
        return chapter_label(self.told_in), battle_label(self.battle), player_label(self.author)


class Story(_Filed):
    tag = "story"

    warband: int | None = None  # the author's side; None for a GM who had none
    words: int = 0
    picture: int | None = None

    def references(self) -> list[Key]:
        side = [Key(Warband.tag, self.warband)] if self.warband else []
        return [Key(Battle.tag, self.battle), *side]

    def may_name(self, holder: Key, part: int) -> bool:
        return False


class Part(_Filed):
    """What an author wrote or sent. It is deleted when he is erased."""

    undoable = False
    logged = False
    most: ClassVar[int]
    plural: ClassVar[str]


class Words(Part):
    tag = "story_words"
    most, plural = STORIES, "stories"

    text: str = Field(max_length=LONGEST_STORY)


class Picture(Part):
    tag = "story_picture"
    most, plural = PICTURES, "pictures"

    base64: str = Field(max_length=PICTURE_BYTES * 4 // 3, pattern=_WEBP)

    @property
    def webp(self) -> bytes:
        return b64decode(self.base64)

    @property
    def data_uri(self) -> str:
        return f"data:image/webp;base64,{self.base64}"


class Scrapbook(_Uncached):
    """The ids of the parts that are stored, by tag and oldest first, to count them unread."""

    tag = "scrapbook"
    undoable = False
    logged = False

    kept: dict[str, list[int]] = {}
