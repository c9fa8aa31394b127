"""Founding a warband, renaming it and retiring it."""

from pydantic import Field

from rules.catalogue import WarbandList, lists_of
from rules.core import Command, Draft, Event, Hook, Refusal, limits, rule
from rules.core.names import checked_name, checked_text
from rules.core.seats import is_seat
from rules.warband.approval import (
    Parted,
    announce_change,
    by_hand,
    drop_proposals,
    follow_warband_rename,
)
from rules.warband.hatred import link_hatreds
from rules.warband.listed import STARTING_GOLD as STARTING_GOLD
from rules.warband.listed import list_of, starting_gold
from rules.warband.lookup import npcs, own_warband, player_warbands, warband_of, warbands
from rules.warband.model import Alignment, Purse, Warband, name_label
from rules.warband.receipts import Founding, end_founding, founding_of
from rules.warband.recognition import of_faction
from rules.warband.treasury import earn, purse_of, take

may_retire: Hook[[Draft, Warband]] = Hook()
"""A warband wants to leave the campaign. A listener may refuse, and changes nothing."""

before_retiring: Hook[[Draft, Warband]] = Hook()
"""A warband is about to leave the campaign, which `may_retire` has allowed."""

renamed: Hook[[Draft, Warband]] = Hook()
"""A warband has taken a new name."""


class CreateWarband(Command):
    tag = "warband.create"

    name: str
    faction: str = ""
    gold: int = Field(default=STARTING_GOLD, ge=0, le=limits.AMOUNT)  # left out: its list's
    alignment: Alignment = Alignment.NEUTRAL


class WarbandFounded(Event):
    tag = "warband.founded"

    warband: int
    name: str
    faction: str
    player: int
    note: str = ""  # that its faction is unknown


class TreasuryOpened(Event):
    tag = "warband.treasury_opened"

    name: str
    gold: int
    warband: int | None = None


@rule
def create_warband(draft: Draft, command: CreateWarband) -> None:
    warband = found_warband(draft, command)
    draft.announce(
        WarbandFounded(
            warband=warband.id,
            name=warband.name,
            faction=warband.faction,
            player=warband.player,
            note=_note_on_faction(draft, warband),
        )
    )
    gold = purse_of(draft, warband).gold
    draft.confide(warband.id, TreasuryOpened(name=warband.name, gold=gold, warband=warband.id))


def _note_on_faction(draft: Draft, warband: Warband) -> str:
    if (faction := list_of(draft, warband)) and lists_of(draft).is_banned(faction):
        return f"⚠ {faction.name} are banned in this campaign. Ask a GM."
    if not warband.faction or faction:
        return ""
    advice = lists_of(draft).advice(warband.faction, WarbandList)
    return f"The faction is not in the lists, so no list's prices or limits apply. {advice}".strip()


def faction_names(draft: Draft) -> list[str]:
    return [each.name for each in lists_of(draft).all(WarbandList)]


def found_warband(draft: Draft, command: CreateWarband) -> Warband:
    if existing := warband_of(draft, draft.player):
        if existing.is_npc:
            raise Refusal(
                f"You are playing {existing.name}. Found another of the GMs' warbands with "
                "/gm npc, or choose yourself with /gm play first."
            )
        raise Refusal(
            f"A player has one warband in a campaign, and there is {existing.name} already. "
            "To start again, /warband retire it first."
        )
    require_room_for(draft, draft.player)
    if len(draft.all(Warband)) >= limits.WARBANDS_EVER:
        raise Refusal(
            f"This campaign takes no new warband: the limit is {limits.WARBANDS_EVER:,}, "
            "counting the retired ones. A GM can start another."
        )
    warband = Warband(
        name=free_warband_name(draft, command.name),
        id=draft.next_id(Warband),
        player=draft.player,
        faction=checked_text(command.faction, "faction", limits.NAME),
        alignment=command.alignment,
    )
    warband.traits = of_faction(lists_of(draft), warband.faction)
    draft.add(warband)
    draft.add(Purse(id=warband.id))
    default = None if "gold" in command.model_fields_set else starting_gold(draft, warband)
    draft.add(Founding(id=warband.id, default_gold=default))
    earn(draft, warband, command.gold if default is None else default, "Starting treasury")
    return warband


def require_room_for(draft: Draft, player: int) -> None:
    if is_seat(player) and len(npcs(draft)) >= limits.NPCS:
        raise Refusal(
            f"The limit is {limits.NPCS} warbands of the GMs. "
            "To make room, choose one with /gm play and /warband retire it."
        )
    if not is_seat(player) and len(player_warbands(draft)) >= limits.WARBANDS:
        raise Refusal(f"This campaign is full: the limit is {limits.WARBANDS} warbands.")


def free_warband_name(draft: Draft, name: str, keeper: Warband | None = None) -> str:
    name = checked_name(name)
    for other in draft.all(Warband, name_label(name)):
        if other is not keeper:
            raise Refusal(f"There is already a warband called {other.name}. Choose another name.")
    return name


class RenameWarband(Command):
    tag = "warband.rename"

    name: str | None = None
    faction: str | None = None
    alignment: Alignment | None = None
    id: int | None = None  # the warband; the sender's unless given


@rule
@by_hand
def rename_warband(draft: Draft, command: RenameWarband) -> None:
    warband = own_warband(draft, command.id)
    changes = []
    if command.name is not None:
        link_hatreds(draft, *warbands(draft))
        old, warband.name = warband.name, free_warband_name(draft, command.name, warband)
        follow_warband_rename(draft, warband, old)
        renamed(draft, warband)
        changes.append(f"{old} are now called {warband.name}.")
    if command.faction is not None:
        before = warband.model_copy()
        warband.faction = checked_name(command.faction, "faction")
        warband.recognise_changes(lists_of(draft), before)
        changes.append(f"Faction: {warband.faction}. {_note_on_faction(draft, warband)}".strip())
        _follow_list_gold(draft, warband)
    if command.alignment is not None:
        warband.alignment = command.alignment
        changes.append(f"Alignment: {warband.alignment}.")
    if not changes:
        raise Refusal("Nothing to change. Give a name, a faction or an alignment.")
    announce_change(draft, warband, *changes)


def _follow_list_gold(draft: Draft, warband: Warband) -> None:
    """A warband that picks its list before it hires anyone starts with that list's gold."""
    founding = founding_of(draft, warband)
    if founding and founding.default_gold is not None and not warband.warriors:
        more = starting_gold(draft, warband) - founding.default_gold
        founding.default_gold += more
        (earn if more > 0 else take)(draft, warband, abs(more), "Starting treasury of its list")


class RetireWarband(Command):
    tag = "warband.retire"


@rule
@by_hand
def retire_warband(draft: Draft, command: RetireWarband) -> None:
    warband = own_warband(draft)
    may_retire(draft, warband)
    retire(draft, warband)
    draft.announce(Parted(warband=warband.id, changes=["The warband retires from the campaign."]))


def retire(draft: Draft, warband: Warband) -> None:
    before_retiring(draft, warband)
    warband.retired = True
    end_founding(draft, warband)
    drop_proposals(draft, warband.player)  # or they would be made to the next warband
