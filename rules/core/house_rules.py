"""Every house rule. `/gm rule`, its suggestions and the manual's table all come from here."""

from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import AfterValidator, Field, ValidationError

from rules.core import limits
from rules.core.command import Refusal, cause_of
from rules.core.model import Model
from rules.core.names import checked_name, named


class CampaignRules(Model):
    currency: Annotated[str, AfterValidator(checked_name)] = Field(
        default="gc", description="What money is called, such as gc, points or crops"
    )
    chapters: int = Field(
        default=0, ge=0, le=1000, description="The campaign ends after this chapter; 0 for never"
    )
    victory: Literal["auto", "streets", "wyrdstone", "victory_points", "rating"] = Field(
        default="auto",
        description="What decides the standings; auto is streets with a map, else wyrdstone",
    )


class DiceRules(Model):
    typed: bool = Field(default=True, description="Players may type the faces of real dice")

    def require_typed(self) -> None:
        if not self.typed:
            raise Refusal(
                "In this campaign the bot rolls every die, so leave dice out. "
                "A GM can change that with /gm rule dice.typed."
            )


class WarbandRules(Model):
    approval: bool = Field(
        default=False, description="Roster changes made by hand wait for a GM's approval"
    )


class ChapterRules(Model):
    reveal_early: bool = Field(
        default=False, description="Reveal as soon as every warband is ready"
    )


class RaidRules(Model):
    battles_required: int = Field(
        default=5, ge=0, le=100, description="Battles to fight before each raid"
    )
    gold_per_jewellery: int = Field(
        default=5, ge=0, le=10_000, description="What a piece of jewellery sells for"
    )


class AmbushRules(Model):
    point_cost: int = Field(
        default=50, ge=0, le=limits.AMOUNT, description="The price of an Ambush Point"
    )
    freeze_treasury: bool = Field(
        default=True, description="An ambushed warband cannot trade before the Ambuscade"
    )


class TurfRules(Model):
    declare_hours: int = Field(
        default=24, ge=1, le=720, description="Hours to declare reinforcements for a brawl"
    )


class MissionRules(Model):
    turns: int = Field(default=8, ge=1, le=100, description="The turn limit of a mission")


class HouseRule(NamedTuple):
    name: str
    value: str
    default: str
    description: str
    choices: tuple[str, ...]


class HouseRules(Model):
    campaign: CampaignRules = Field(default_factory=CampaignRules)
    dice: DiceRules = Field(default_factory=DiceRules)
    warband: WarbandRules = Field(default_factory=WarbandRules)
    chapter: ChapterRules = Field(default_factory=ChapterRules)
    raid: RaidRules = Field(default_factory=RaidRules)
    ambush: AmbushRules = Field(default_factory=AmbushRules)
    turf: TurfRules = Field(default_factory=TurfRules)
    mission: MissionRules = Field(default_factory=MissionRules)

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
        value = typed.strip().lower() if house_rule.choices else typed.strip()
        try:
            changed = type(section).model_validate(section.model_dump() | {field: value})
        except ValidationError as error:
            cause = cause_of(error)
            if house_rule.choices:
                cause = f"It takes {', '.join(house_rule.choices)}"
            raise Refusal(f"{house_rule.name} cannot be “{typed}”. {cause}.") from error
        setattr(self, section_name, changed)


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)
