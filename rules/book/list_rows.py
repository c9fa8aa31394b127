"""The columns of the lists' sheets. An empty cell keeps the published value; `none` clears it."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from rules.catalogue import Category
from rules.combat.modifiers import Bonus, Count, Nature, Needed, Slot, When
from rules.core import Model, limits

NONE = "none"

Gold = Annotated[int, Field(ge=0, le=limits.AMOUNT)]
Number = Annotated[int, Field(ge=0, le=limits.MODELS)]
Characteristic = Annotated[int, Field(ge=0, le=20)]
Times = Annotated[int, Field(ge=1, le=100)]
Names = Annotated[tuple[str, ...], Field(max_length=30)]


def column(description: str) -> Any:
    return Field(default=None, description=description)


class ListRow(Model):
    @model_validator(mode="before")
    @classmethod
    def _read_none(cls, cells: dict[str, Any]) -> dict[str, Any]:
        """A cell that says `none` is given, as None; an empty one is not given at all."""
        return {name: None if _says_none(cell) else cell for name, cell in cells.items()}


def _says_none(cell: object) -> bool:
    return str(cell).lower() in (NONE, "-")


# pydantic puts the fields of a class's last base first, and the columns have that order.


class Profile(ListRow):
    M: Characteristic | None = None
    WS: Characteristic | None = None
    BS: Characteristic | None = None
    S: Characteristic | None = None
    T: Characteristic | None = None
    W: Characteristic | None = None
    I: Characteristic | None = None  # noqa: E741
    A: Characteristic | None = None
    Ld: Characteristic | None = None
    race: str | None = column("decides the maximums, such as Human")
    large: bool | None = None
    gains_experience: bool | None = None
    skill_lists: Names | None = column("such as Combat, Speed")
    magic: Names | None = column("lores, as on the sheet Spells")
    rules: Names | None = column("special rules; one with a row on the sheet Skills is applied")
    aliases: Names | None = None


class ModifierColumns(ListRow):
    """The usual fields of `rules.combat.Rule`. See `rules.book.modifiers` for the rest."""

    strength: Bonus | None = column("like hit, wound, injury and attacks, a bonus such as 1 or -1")
    fixed_strength: Count | None = column("in place of the user's, as for a bow")
    hit: Bonus | None = None
    wound: Bonus | None = None
    save: Bonus | None = column("the enemy's armour save: -1 is worse for him")
    injury: Bonus | None = None
    attacks: Bonus | None = None
    weapon_skill: Bonus | None = None
    toughness: Bonus | None = None
    initiative: Bonus | None = None
    enemy_hit: Bonus | None = None
    critical_on: Needed | None = column(
        "like armour, ward and stun_save, the roll needed; 7: never"
    )
    armour: Needed | None = None
    armour_bonus: Bonus | None = None
    ward: Needed | None = None
    stun_save: Needed | None = None
    parry: bool | None = column("yes or no, like the columns up to causes_fear")
    unparryable: bool | None = None
    strikes_first: bool | None = None
    strikes_last: bool | None = None
    concussion: bool | None = None
    reroll_misses: bool | None = None
    no_save: bool | None = None
    move_or_fire: bool | None = None
    causes_fear: bool | None = None
    range: Annotated[int, Field(ge=-200, le=200)] | None = column("in inches")
    shots: Annotated[int, Field(ge=1, le=10)] | None = None
    reload: Literal["none", "turn", "battle"] | None = column("turn, or battle for one shot in all")
    hands: Annotated[int, Field(ge=1, le=2)] | None = None
    phase: Literal["any", "melee", "missile"] | None = column("melee or missile, if only there")
    when: When | None = column("such as first round or charging, if the modifiers count only then")
    against: tuple[Nature, ...] | None = column("such as undead, if they count only against those")
    slot: Slot | None = column("guard for a shield, coating for a poison; else its category's")
    more: str | None = column("any other modifiers, such as wounds die 3; hits automatically")
    also: str | None = column(
        "modifiers under other conditions, such as against undead; wound 1 | when charging; hit 1"
    )
    reminder: str | None = column("what is left to the players; the referee shows it")


class _Item(ListRow):
    item: str
    banned: bool = False
    category: Category | None = column("melee, missile, armour, misc, animal or mutation")
    price: Gold | None = column("equipment lists that had the old price follow it")
    price_dice: str | None = column("added to the price, such as 2D6")
    multiplier: Times | None = column("for a material: times the price of the plain weapon")
    rarity: Annotated[int, Field(ge=2, le=20)] | None = column("none for a common item")
    only: Names | None = column("who may have it; “not sold” keeps it off the market")
    aliases: Names | None = None


class ItemRow(ModifierColumns, _Item):
    pass


class _Skill(ListRow):
    skill: str
    banned: bool = False
    lists: Names | None = column("such as Combat, or a list of your own; empty for a special rule")
    aliases: Names | None = None


class SkillRow(ModifierColumns, _Skill):
    pass


class SpellRow(ListRow):
    spell: str
    lore: str | None = column("a published one, or your own")
    banned: bool = False
    number: Annotated[int, Field(ge=1, le=20)] | None = column("the roll that gives it")
    difficulty: Annotated[int, Field(ge=2, le=20)] | None = column("none if it needs no roll")
    aliases: Names | None = None


class WarbandRow(ListRow):
    warband: str
    banned: bool = False
    race: str | None = None
    alignment: Literal["good", "evil", "neutral"] | None = column("good, evil or neutral")
    starting_gold: Gold | None = column("500 for a new warband, unless given")
    min_models: Number | None = column("3")
    max_models: Number | None = column("15")
    max_heroes: Number | None = column("6")
    rules: Names | None = None
    aliases: Names | None = None


class _Warrior(ListRow):
    warrior: str
    warband: str
    banned: bool = False
    kind: Literal["hero", "henchmen"] | None = column("hero or henchmen")
    cost: Gold | None = None
    leader: bool | None = None
    starting_experience: Annotated[int, Field(ge=0, le=999)] | None = None
    min: Number | None = None
    max: Number | None = column("how many a warband may have; none for any number")
    equipment_lists: Names | None = column("as on the sheet Equipment; with none he is an animal")


class WarriorRow(Profile, _Warrior):
    pass


class _HiredSword(ListRow):
    hired_sword: str
    banned: bool = False
    cost: Gold | None = None
    upkeep: Gold | None = None
    base_rating: Annotated[int, Field(ge=0, le=1000)] | None = column("before experience")
    equipment: Names | None = None
    may_be_hired_by: Names | None = column("such as Humans, good or not Skaven")


class HiredSwordRow(Profile, _HiredSword):
    pass


class EquipmentRow(ListRow):
    warband: str
    list: str | None = column("as in a warrior's equipment_lists; empty for all of the warband's")
    item: str
    banned: bool = Field(default=False, description="yes takes it off that list")
    price: Gold | None = column("at recruitment; empty for the item's own")
    multiplier: Times | None = None
    only: Names | None = column("heroes, or warrior types")
