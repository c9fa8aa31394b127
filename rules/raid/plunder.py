"""Searching buildings and burning them."""

import re

from pydantic import Field, field_validator

from rules.core import Draft, Refusal, Roll, Rolling, listed, rule
from rules.effects import table_called
from rules.postbattle.clerk import Clerk
from rules.postbattle.interpreter import Subject
from rules.postbattle.rolling import announce_report
from rules.raid import tables
from rules.raid.lookup import InRaid, RaidEvent, raiders_step
from rules.raid.model import Raid


class Search(InRaid, Rolling):
    tag = "raid.search"

    building: int | None = None


class Searched(RaidEvent):
    tag = "raid.searched"

    building: int
    roll: Roll
    townsfolk_modifier: int
    bonus: int
    find: str  # the row's name
    text: str = ""
    jewellery_roll: Roll | None
    pieces: int


@rule
def search(draft: Draft, command: Search) -> None:
    raid = raiders_step(draft, command)
    building = _searchable(raid, command.building)
    modifier, bonus = raid.search_modifier, raid.search_bonus
    table = table_called(draft, "raid_search")
    roll, result = table.throw(draft.dice, "Search")
    find = table.row(result if result == 1 else result + modifier + bonus)  # a 1 always fails
    raiders = Subject(Clerk(draft, raid.warband))
    raiders.apply(table, find, told=True)
    jewellery = next((each for each in draft.dice.rolls if each.purpose == tables.JEWELLERY), None)
    pieces = max(raiders.counters[tables.JEWELLERY], 0)
    raid.searched.append(building)
    raid.search_bonus = raiders.counters[tables.NEXT_SEARCH]
    raid.jewellery += pieces
    draft.announce(
        Searched(
            raid=raid,
            building=building,
            roll=roll,
            townsfolk_modifier=modifier,
            bonus=bonus,
            find=find.name,
            text=find.text,
            jewellery_roll=jewellery,
            pieces=pieces,
        )
    )
    announce_report(raiders.clerk, table)


def _searchable(raid: Raid, building: int | None) -> int:
    left = raid.searchable
    if not left:
        raise Refusal("Every building has been searched or is burning. Leave with /raid end.")
    if building is None or building in left:
        return building or left[0]
    _require_exists(raid, building)
    why = "has been searched" if building in raid.searched else "is burning, and nobody may enter"
    raise Refusal(f"Building {building} {why}. You can search {listed(left, 'or')}.")


class Burn(InRaid, Rolling):
    tag = "raid.burn"

    building: int = 0


class Throw(Burn):
    tag = "raid.throw"

    distance: float = Field(default=0, ge=0, allow_inf_nan=False)  # inches

    @field_validator("distance", mode="before")
    @classmethod
    def _as_measured(cls, typed: object) -> object:
        """The form takes what people write beside a tape measure: 5,5" or 7 in."""
        if isinstance(typed, str):
            return re.sub(r"""\s*(["”″]|''|in|inch|inches)$""", "", typed.lower()).replace(",", ".")
        return typed


class Torched(RaidEvent):
    tag = "raid.torched"

    building: int
    throw: Roll | None = None
    distance: float = 0
    fire: Roll | None  # None if the throw fell short
    needs: int


@rule
def burn(draft: Draft, command: Burn) -> None:
    raid = _at_standing_building(draft, command)
    fire = _kindle(draft, raid, command.building, tables.FIRE_CATCHES)
    draft.announce(
        Torched(raid=raid, building=command.building, fire=fire, needs=tables.FIRE_CATCHES)
    )


@rule
def throw(draft: Draft, command: Throw) -> None:
    raid = _at_standing_building(draft, command)
    if command.distance > tables.LONGEST_THROW:
        raise Refusal(f'A torch flies 2D6", so {tables.LONGEST_THROW}" at most. Move closer first.')
    needs, flight = tables.THROWN_FIRE_CATCHES, draft.dice.roll("Throw", 2)
    fire = (
        _kindle(draft, raid, command.building, needs) if flight.total >= command.distance else None
    )
    draft.announce(
        Torched(
            raid=raid,
            building=command.building,
            throw=flight,
            distance=command.distance,
            fire=fire,
            needs=needs,
        )
    )


def _at_standing_building(draft: Draft, command: Burn) -> Raid:
    raid = raiders_step(draft, command)
    _require_exists(raid, command.building)
    if command.building in raid.burning:
        rest = f"Still standing: {listed(raid.standing)}." if raid.standing else "So are the rest."
        raise Refusal(f"Building {command.building} is already burning. {rest}")
    return raid


def _kindle(draft: Draft, raid: Raid, building: int, needs: int) -> Roll:
    roll = draft.dice.roll("Fire")
    if roll.total >= needs:
        raid.burning.append(building)
    return roll


def _require_exists(raid: Raid, building: int) -> None:
    if not 1 <= building <= raid.buildings:
        raise Refusal(f"There is no building {building}. They are numbered 1 to {raid.buildings}.")
