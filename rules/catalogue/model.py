"""The entries of the lists: names and numbers, with prices in gold crowns."""

from enum import StrEnum
from typing import Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from rules.core.frozen import Frozen, FrozenMap

Stat = Literal["M", "WS", "BS", "S", "T", "W", "I", "A", "Ld"]
STATS: tuple[Stat, ...] = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
COMMON_LISTS = ("Combat", "Shooting", "Academic", "Strength", "Speed")  # of skills


class Entry(Frozen):
    """Anything in the lists that has a name."""

    what: ClassVar[str]  # the kind of entry, as a message calls it. It is stored, so never changes
    kinds: ClassVar[dict[str, type["Entry"]]] = {}  # by `what`

    name: str = Field(min_length=1)
    aliases: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "what" in vars(cls):
            cls.kinds[cls.what] = cls
        super().__pydantic_init_subclass__(**kwargs)

    @property
    def owner(self) -> str:
        """The warband or lore that tells it from other entries of its kind and name."""
        return ""

    @property
    def full_name(self) -> str:
        """The name that no other entry of its kind has, such as `Troll (Orc Mob)`."""
        return f"{self.name} ({self.owner})" if self.owner else self.name

    def is_like(self, other: Self) -> bool:
        """Whether this may stand for another entry that answers to the same name."""
        return self is other


class Listing(NamedTuple):
    """An item on one of a warband's equipment lists, with its price at recruitment."""

    list: str
    item: str
    price: int | None = None  # None: the item's own price
    multiplier: int | None = None  # times the price of the plain weapon
    only: tuple[str, ...] = ()  # "heroes", or warrior types


class WarbandList(Entry):
    """A faction, such as the Reikland Mercenaries."""

    what = "warband list"

    grade: str = ""  # core and 1a are official
    race: str = ""  # a broad label; a warrior's own race decides his maximums
    alignment: Literal["good", "evil", "neutral"] = "neutral"
    starting_gold: int = 500
    min_models: int = 3
    max_models: int = 15
    max_heroes: int = 6
    rules: tuple[str, ...] = ()
    equipment: tuple[Listing, ...] = ()


class Recruitable(Entry):
    """What warrior types and hired swords have in common."""

    profile: FrozenMap[Stat, int] = {}
    rolled: FrozenMap[Stat, str] = {}  # characteristics that are dice, such as a Squig's M
    race: str = ""  # the name of a `Maximums`; blank for those who gain no experience
    large: bool = False
    gains_experience: bool = True
    skill_lists: tuple[str, ...] = ()
    magic: tuple[str, ...] = ()  # lores
    rules: tuple[str, ...] = ()  # the names of special rules


class WarriorType(Recruitable):
    what = "warrior type"

    warband: str
    kind: Literal["hero", "henchmen"]
    cost: int
    leader: bool = False
    starting_experience: int = 0
    min: int = 0
    max: int | None = None
    equipment_lists: tuple[str, ...] = ()  # with none he buys nothing

    @property
    def owner(self) -> str:
        return self.warband

    def is_like(self, other: Self) -> bool:
        return all(
            getattr(self, field) == getattr(other, field)
            for field in ("kind", "race", "large", "gains_experience")
        )


class HiredSword(Recruitable):
    what = "hired sword"

    cost: int | None = None  # None, here and in `upkeep`: not paid in gold, see `rules`
    upkeep: int | None = None
    base_rating: int
    equipment: tuple[str, ...] = ()
    may_be_hired_by: tuple[str, ...] = ()  # labels, such as "Humans", "good" or "not Skaven"


class Category(StrEnum):
    MELEE = "melee"
    MISSILE = "missile"
    ARMOUR = "armour"
    MISC = "misc"
    ANIMAL = "animal"
    MUTATION = "mutation"


class Item(Entry):
    what = "item"

    category: Category
    price: int | None = None
    price_dice: str = ""  # added to the price, such as 2D6 or D6x10
    multiplier: int | None = None  # times the price of the plain weapon
    rarity: int | None = None  # None: common
    only: tuple[str, ...] = ()  # labels that say who may have it

    @property
    def is_sold(self) -> bool:
        """Whether the market has it. Mutations, fighting styles and some gear are outside it."""
        priced = self.price is not None or self.multiplier is not None
        return priced and self.category is not Category.MUTATION and "not sold" not in self.only


class Skill(Entry):
    what = "skill"

    lists: tuple[str, ...]


class Spell(Entry):
    what = "spell"

    lore: str
    number: int | None = None  # on the D6; None is not rolled for
    difficulty: int | None = None  # None needs no roll

    @property
    def owner(self) -> str:
        return self.lore

    def is_like(self, other: Self) -> bool:
        return self.difficulty == other.difficulty


class Maximums(Entry):
    """The highest profile of the race that it is named after."""

    what = "race"

    profile: FrozenMap[Stat, int]
