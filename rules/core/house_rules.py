"""House rules. `/gm rule`, its suggestions and the manual's table all come from their fields."""

from functools import cache, lru_cache
from importlib import import_module
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    ClassVar,
    Literal,
    NamedTuple,
    TypeVar,
    cast,
    get_args,
)

from orjson import dumps
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    create_model,
    model_validator,
)

from rules.core.command import Refusal, cause_of
from rules.core.frozen import Frozen
from rules.core.model import Model
from rules.core.names import is_blank, named, stored_name


class RuleGroup(Model):
    """A package's house rules, one field each. It declares them in `Family.house_rules`."""

    prefix: ClassVar[str]  # the `raid` of `raid.battles_required`. It is stored, so never changes


class GameRules(RuleGroup):
    """The house rules of a family that a campaign may do without."""

    games: ClassVar[str]  # what a message calls them, such as "Raids"

    in_play: bool = Field(
        default=True, description="Off allows no new game of this kind; one under way is finished"
    )

    def require_in_play(self) -> None:
        if not self.in_play:
            raise Refusal(
                f"{self.games} are not played in this campaign. "
                f"A GM can change that with /gm rule {self.prefix}.in_play."
            )


G = TypeVar("G", bound=RuleGroup)


@cache
def _groups() -> dict[str, type[RuleGroup]]:
    """Return the declared groups by prefix. The families import this file, so they load late."""
    families = import_module("rules.families").FAMILIES
    return {group.prefix: group for family in families for group in family.house_rules}


@cache
def _all_groups(frozen: bool) -> type[BaseModel]:
    """Return a model with a field for each group, so that one call reads them all."""
    fields: dict[str, Any] = {}
    for prefix, group in _groups().items():
        kind = create_model(group.__name__, __base__=(group, Frozen)) if frozen else group
        fields[prefix] = kind, Field(default_factory=kind)
    return create_model("Groups", **fields)


class CampaignRules(Model):
    currency: Annotated[str, AfterValidator(stored_name)] = Field(
        default="gc", description="What money is called, such as gc, points or crops"
    )
    chapters: int = Field(
        default=0, ge=0, le=1000, description="The campaign ends after this chapter; 0 for never"
    )
    victory: Literal["auto", "streets", "wyrdstone", "victory_points", "rating"] = Field(
        default="auto",
        description="What decides the standings; auto is streets with a map, else wyrdstone",
    )
    live_cards: bool = Field(
        default=True,
        description="Buttons update a game's card; off posts a message for each action",
    )


class DiceRules(Model):
    typed: bool = Field(default=True, description="Players may type the faces of real dice")

    def require_typed(self) -> None:
        if not self.typed:
            raise Refusal(
                "In this campaign the bot rolls every die, so leave dice out. "
                "A GM can change that with /gm rule dice.typed."
            )


class HouseRule(NamedTuple):
    name: str
    value: str
    default: str
    description: str
    choices: tuple[str, ...]


class HouseRules(Model):
    """A campaign's house rules: the core's two groups, and every group that a family declares."""

    model_config = ConfigDict(extra="allow")

    campaign: CampaignRules = Field(default_factory=CampaignRules)
    dice: DiceRules = Field(default_factory=DiceRules)

    @model_validator(mode="before")
    @classmethod
    def _read_groups(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        if unknown := data.keys() - _groups().keys() - {"campaign", "dice"}:
            raise ValueError(f"there are no house rules called {min(unknown)!r}")
        return data | vars(_all_groups(issubclass(cls, Frozen)).model_validate(data))

    def of(self, group: type[G]) -> G:
        """Return this campaign's values of a group: `house_rules.of(RaidRules)`."""
        return cast("G", getattr(self, group.prefix))

    def listing(self) -> list[HouseRule]:
        return [
            HouseRule(
                name=f"{section_name}.{name}",
                value=_written(getattr(section, name)),
                default=_written(field.default),
                description=field.description,
                choices=("on", "off") if field.annotation is bool else get_args(field.annotation),
            )
            for section_name, section in self
            for name, field in type(section).model_fields.items()
        ]

    def named(self, name: str) -> HouseRule:
        return named(name, self.listing(), "house rule")

    def change(self, name: str, typed: str) -> None:
        house_rule = self.named(name)
        section_name, field = house_rule.name.split(".")
        section = getattr(self, section_name)
        typed = "" if is_blank(typed) else typed
        value = typed.strip().lower() if house_rule.choices else typed.strip()
        try:
            changed = type(section).model_validate(section.model_dump() | {field: value})
        except ValidationError as error:
            cause = cause_of(error)
            if house_rule.choices:
                cause = f"It takes {', '.join(house_rule.choices)}"
            raise Refusal(f"{house_rule.name} cannot be “{typed}”. {cause}.") from error
        setattr(self, section_name, changed)


class _FrozenCampaignRules(CampaignRules, Frozen): ...


class _FrozenDiceRules(DiceRules, Frozen): ...


class FrozenHouseRules(Frozen, HouseRules):
    """House rules that can only be read."""

    model_config = ConfigDict(extra="allow", frozen=True)

    campaign: _FrozenCampaignRules = Field(default_factory=_FrozenCampaignRules)
    dice: _FrozenDiceRules = Field(default_factory=_FrozenDiceRules)


_parsed = lru_cache(maxsize=64)(FrozenHouseRules.model_validate_json)


def shared_house_rules(stored: object) -> FrozenHouseRules:
    """Read stored house rules. Campaigns with equal ones, as most have, get the same copy."""
    return stored if isinstance(stored, FrozenHouseRules) else _parsed(dumps(stored))


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


if not TYPE_CHECKING:  # or mypy would let any name be imported from here

    def __getattr__(name):
        """Find a family's group, such as `RaidRules`, which release 1.1 had in this module."""
        for group in _groups().values() if name.endswith("Rules") else ():
            if group.__name__ == name:
                return group
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
