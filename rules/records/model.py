"""What is kept on record. It follows from the other documents, so the log holds none of it."""

from enum import StrEnum
from typing import NamedTuple, Self

from pydantic import Field

from rules.battle import Battle
from rules.core import Document, Model, Secrecy, chapter_label, warband_label
from rules.warband import Stat

SLOTS = 1000  # ids for one action's deeds, so that ids are in order and an undo knows them
FIRST_OF_BATTLE = 500  # the slots from here on are those of the battle that it confirmed
WARRIORS = 100_000  # ids for one warband's departed


class Derived(Document):
    """A document that no rule changes: it is derived from each action as that is stored."""

    secrecy = Secrecy.PUBLIC
    undoable = False


class Score(Model):
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def games(self) -> int:
        return self.won + self.drawn + self.lost

    def add(self, other: Self, times: int) -> None:
        self.won += other.won * times
        self.drawn += other.drawn * times
        self.lost += other.lost * times

    def __str__(self) -> str:
        return f"{self.won}-{self.drawn}-{self.lost}"


class Record(Derived):
    """A warband's results, under its id."""

    tag = "record"
    under = "warband"

    score: Score = Field(default_factory=Score)
    against: dict[int, Score] = {}
    dead: int = 0


class Harm(NamedTuple):
    """An injury, and what it took from each characteristic."""

    name: str
    lost: dict[Stat, int]
    effect: str = ""  # in words

    @property
    def losses(self) -> list[str]:
        return [f"−{by} {stat}" for stat, by in self.lost.items()]


class Service(Model):
    """The totals of one warrior or group."""

    hired: int | None = None  # the chapter; None if the log no longer goes back that far
    score: Score = Field(default_factory=Score)
    raids: int = 0
    felled: int = 0  # enemies put out of action
    fell: int = 0
    last_name: str = ""  # once he has left the roster
    # Factories, since a whole roll is parsed at once and a default is copied slowly
    graves: list[int] = Field(default_factory=list)
    # By deed: whom his own side named for his death, and the injuries that lowered his profile
    blamed: dict[int, str] = Field(default_factory=dict)
    maimed: dict[int, list[Harm]] = Field(default_factory=dict)
    restored: dict[int, dict[Stat, int]] = Field(default_factory=dict)  # by hand, as for a cure


class MusterRoll(Derived):
    """Those who now serve in a warband, under its id."""

    tag = "muster_roll"
    is_sparse = True  # it is cached for every warband, and most of its totals are 0
    under = "warband"

    warriors: dict[int, Service] = {}


def departed_id(warband: int, warrior: int) -> int:
    return warband * WARRIORS + warrior


class Departed(Derived):
    """The service of one who has left his warband. It is read only when it is asked for."""

    tag = "departed"
    archives = True
    is_sparse = True

    warband: int
    warrior: int
    service: Service

    def is_over(self) -> bool:
        return True

    def labels(self) -> tuple[str, ...]:
        return (warband_label(self.warband),)


class Who(NamedTuple):
    """A warrior of a warband. Anything else has at most a name."""

    warband: int = 0
    warrior: int = 0
    name: str = ""


class Happening(StrEnum):
    HIRED = "hired"
    REINFORCED = "reinforced"
    FOUGHT = "fought"  # a game in which he felled somebody, or fell
    INJURED = "injured"
    ADVANCED = "advanced"
    DIED = "died"
    BLAMED = "blamed"
    LEFT = "left"
    # Of the warband
    RAIDED = "raided"
    CORRECTED = "corrected"  # a profile was raised by hand, which no career tells
    FOUND = "found"  # an artefact
    LOST_LEADER = "lost_leader"
    LOST_HERO = "lost_hero"
    HEADLINE = "headline"  # a line of a released chronicle, which could not be marked as one


def career_label(warband: int, warrior: int) -> str:
    return f"career:{warband}.{warrior}"


class Fact(Derived):
    """Something that happened. Each has a single label, by which `Newest` finds it."""

    archives = True

    warband: int
    warrior: int = 0
    chapter: int
    text: str = ""

    def is_over(self) -> bool:
        return True


class Deed(Fact):
    """A line of a career, or with no warrior one of the warband's chapter."""

    tag = "deed"

    what: Happening
    last_name: str = ""  # if it took him off the roster
    victims: list[Who] = []
    fell: int = 0  # models
    fell_to: list[Who] = []
    party: list[int] = []
    maimed: list[Harm] = []
    restored: dict[int, dict[Stat, int]] = {}  # by warrior

    def labels(self) -> tuple[str, ...]:
        if self.warrior:
            return (career_label(self.warband, self.warrior),)
        return (chapter_label(self.chapter),)


class Grave(Fact):
    """One model's, under the id of the deed that tells its death. `text` is its fate."""

    tag = "grave"

    name: str
    type: str = ""
    is_henchman: bool = False
    led: bool = False
    game: str = ""  # such as `battle:3`

    @property
    def whose(self) -> Who:
        return Who(self.warband, self.warrior)

    @property
    def battle(self) -> int | None:
        kind, _, id = self.game.partition(":")
        return int(id) if kind == Battle.tag and id.isdecimal() else None

    def labels(self) -> tuple[str, ...]:
        return (warband_label(self.warband),)
