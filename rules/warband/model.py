"""A warband's public roster and its secret purse."""

from enum import StrEnum
from typing import Literal

from rules.core import Document, Model, Secrecy, folded, player_label
from rules.core.document import Key

Stat = Literal["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"]
STATS: tuple[Stat, ...] = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")


class Kind(StrEnum):
    HERO = "hero"
    HENCHMEN = "henchmen"
    HIRED_SWORD = "hired_sword"
    DRAMATIS_PERSONAE = "dramatis_personae"


class Alignment(StrEnum):
    GOOD = "good"
    EVIL = "evil"
    NEUTRAL = "neutral"


class Absence(Model):
    """One model that misses games."""

    games: int
    reason: str


class Warrior(Model):
    """A single model, or a group of henchmen who share everything."""

    id: int
    name: str
    kind: Kind
    type: str = ""  # Captain, Ogre Bodyguard
    race: str = ""
    count: int = 1
    experience: int = 0  # per model
    large: bool = False
    profile: dict[Stat, int] = {}  # as it stands now; only what was entered
    changes: dict[Stat, int] = {}  # what advances and injuries have added in this campaign
    equipment: list[str] = []
    skills: list[str] = []
    notes: list[str] = []
    absences: list[Absence] = []
    captor: str = ""  # who holds him prisoner; he misses every game until that is settled
    base_rating: int | None = None  # instead of the usual 5, 20, or a known hired sword's
    upkeep: int | None = None  # instead of a known hired sword's

    @property
    def present(self) -> int:
        """How many of its models can take the field."""
        return 0 if self.captor else max(self.count - len(self.absences), 0)


def name_label(name: str) -> str:
    return f"name:{folded(name)}"


class Warband(Document):
    tag = "warband"
    secrecy = Secrecy.PUBLIC
    counters = ("last_warrior",)

    name: str
    player: int
    faction: str = ""
    alignment: Alignment = Alignment.NEUTRAL
    warriors: list[Warrior] = []
    last_warrior: int = 0
    leader: int | None = None
    wyrdstone: int = 0
    slaves: int = 0
    victory_points: int = 0
    battles_since_raid: int = 0
    has_raided: bool = False
    stash: list[str] = []
    notes: list[str] = []
    retired: bool = False

    def labels(self) -> tuple[str, ...]:
        return () if self.retired else (player_label(self.player), name_label(self.name))

    def references(self) -> list[Key]:
        return [Key("player", self.player)]

    @property
    def models(self) -> int:
        return sum(warrior.count for warrior in self.warriors)

    def of_kind(self, *kinds: Kind) -> list[Warrior]:
        return [warrior for warrior in self.warriors if warrior.kind in kinds]

    def warrior(self, id: int | None) -> Warrior | None:
        return next((warrior for warrior in self.warriors if warrior.id == id), None)


class Purse(Document):
    """What only the owner may know, under the warband's id."""

    tag = "purse"
    under = "warband"

    gold: int = 0
    ambush_points: int = 0
    debt: int = 0  # gold that an undo took back after it was spent; income pays it first
