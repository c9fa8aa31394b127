"""Recruiting, editing and dismissing warriors by hand."""

from typing import Any

from pydantic import Field

from rules.catalogue import HiredSword, WarriorType, lists_of
from rules.core import Command, Draft, Hook, Refusal, checked_text, folded, limits, rule
from rules.core.prose import counted, listed
from rules.warband.approval import Parted, announce_change, by_hand, follow_warrior_rename
from rules.warband.correcting import correct_traits, labels_of, owner_named, trait_changes
from rules.warband.hatred import link_hatreds
from rules.warband.listed import list_of, recognise
from rules.warband.lookup import own_warband, warrior_named
from rules.warband.model import Kind, Warband, Warrior
from rules.warband.receipts import MODEL, note_paid
from rules.warband.roster import (
    enlist,
    free_name,
    in_words,
    read_equipment,
    read_list,
    read_profile,
    require_room,
    require_single,
    roster_changed,
    strike_off,
)
from rules.warband.trading import stash_equipment
from rules.warband.treasury import before_trading, spend

before_joining: Hook[[Draft, Warband, Warrior, int]] = Hook()
"""So many recruits are about to join an existing henchman group."""

experience_edited: Hook[[Draft, Warband, Warrior, int]] = Hook()
"""A warrior's experience was changed by hand from this amount, and the card is told."""

MOST_EXPERIENCE = 999
VETERAN_PRICE = 2  # for each point of experience that a recruit shares with the group
_TRAIT_OPTIONS = ("add_trait", "remove_trait")


class Recruit(Command):
    tag = "warband.recruit"

    name: str
    kind: Kind
    count: int = Field(default=1, ge=1)
    cost: int = Field(default=0, ge=0, le=limits.AMOUNT)  # per model
    experience: int = Field(default=0, ge=0, le=MOST_EXPERIENCE)
    large: bool = False
    type: str = ""
    profile: str | None = None
    equipment: str = ""


@rule
@by_hand
def recruit(draft: Draft, command: Recruit) -> None:
    warband = own_warband(draft)
    before_trading(draft, warband)
    price, veterans, notes = command.cost * command.count, "", []
    if command.kind is Kind.HENCHMEN and (warrior := group_called(warband, command.name)):
        _require_alike(warrior, command)
        if extra := join(draft, warband, warrior, command.count):
            price += extra
            veterans = f", with {draft.money(extra)} for their {extra // VETERAN_PRICE} XP"
        change = f"{warrior.name} take on {command.count} more, making {warrior.count}"
    else:
        warrior = enlist(
            draft,
            warband,
            command.name,
            command.kind,
            count=command.count,
            experience=command.experience,
            large=command.large,
            type=checked_text(command.type, "type", limits.NAME),
            profile=read_profile(command.profile) if command.profile else {},
            equipment=read_equipment(draft, warband, command.equipment),
        )
        if "large" in command.model_fields_set:  # a typed no overrules the lists too
            warrior.large = command.large
        change = f"Recruited {warrior.name}, {_role(warband, warrior)}"
        notes = _recognition(draft, warband, warrior)
    spend(draft, warband, price, change)
    if command.cost:  # which covers his equipment
        paid = [(MODEL, command.cost), *((item, 0) for item in warrior.equipment)]
        note_paid(draft, warband, warrior, paid * command.count)
    change += f", for {draft.money(price)}{veterans}." if price else "."
    announce_change(draft, warband, change, *notes)


def _recognition(draft: Draft, warband: Warband, warrior: Warrior) -> list[str]:
    """Say what a typed type was taken for, unless that is plain."""
    lists = lists_of(draft)
    if not warrior.type or warrior.kind is Kind.DRAMATIS_PERSONAE:
        return []
    if entry := warrior.entry_in(lists):
        return [f"Type: {entry.name}."] * (folded(entry.name) != folded(warrior.type))
    kind = HiredSword if warrior.kind is Kind.HIRED_SWORD else WarriorType
    advice = lists.advice(warrior.type, kind, warband=list_of(draft, warband))
    unknown = f"The type “{warrior.type}” is unknown, so only what you typed applies."
    return [f"{unknown} {advice}".strip()]


def group_called(warband: Warband, name: str) -> Warrior | None:
    groups = warband.of_kind(Kind.HENCHMEN)
    return next((each for each in groups if folded(each.name) == folded(name)), None)


def _require_alike(group: Warrior, command: Recruit) -> None:
    differs = command.experience not in (0, group.experience) or command.large > group.large
    if differs or command.type or command.profile or command.equipment:
        raise Refusal(
            f"Recruits who join {group.name} share its experience, profile and equipment. "
            "Give only a count and a cost, or found a group under another name."
        )


def join(draft: Draft, warband: Warband, group: Warrior, recruits: int) -> int:
    """Add recruits to a group, and return what their share of its experience costs."""
    require_room(warband, recruits)
    before_joining(draft, warband, group, recruits)
    group.count += recruits
    roster_changed(draft, warband)
    return group.experience * recruits * VETERAN_PRICE


def _role(warband: Warband, warrior: Warrior) -> str:
    if warrior.kind is Kind.HENCHMEN:
        return counted(warrior.count, "henchman", "henchmen")
    if warrior.id == warband.leader:
        return "who leads the warband"
    if warrior.kind is Kind.DRAMATIS_PERSONAE:
        return "a Dramatis Persona"
    return f"a {in_words(warrior.kind)}"


class EditWarrior(Command):
    """A field left out stays as it is."""

    tag = "warband.edit"

    warrior: str
    name: str | None = None
    kind: Kind | None = None
    type: str | None = None
    race: str | None = None
    count: int | None = Field(default=None, ge=1)
    experience: int | None = Field(default=None, ge=0, le=MOST_EXPERIENCE)
    large: bool | None = None
    profile: str | None = None
    equipment: str | None = None
    skills: str | None = None
    notes: str | None = None
    base_rating: int | None = Field(default=None, ge=0, le=limits.AMOUNT)
    upkeep: int | None = Field(default=None, ge=0, le=limits.AMOUNT)
    leader: bool = False
    returns: bool = False  # misses no more games
    add_trait: str | None = None
    remove_trait: str | None = None


@rule
@by_hand
def edit_warrior(draft: Draft, command: EditWarrior) -> None:
    warband = own_warband(draft)
    owner = owner_named(warband, command.warrior)
    experience = owner.experience if isinstance(owner, Warrior) else 0
    if isinstance(owner, Warrior):
        changes = _edit_fields(draft, warband, owner, command)
    elif command.model_dump(exclude_defaults=True).keys() - {"warrior", *_TRAIT_OPTIONS}:
        raise Refusal("For the warband itself, only add or remove a trait. See /warband rename.")
    else:
        changes = []
    changes += correct_traits(draft, warband, owner, command.add_trait, command.remove_trait)
    if not changes:
        raise Refusal(f"That changes nothing about {owner.name}. Fill in what should be different.")
    roster_changed(draft, warband)
    announce_change(draft, warband, *changes)
    if isinstance(owner, Warrior) and owner.experience != experience:
        experience_edited(draft, warband, owner, experience)


def _edit_fields(
    draft: Draft, warband: Warband, warrior: Warrior, command: EditWarrior
) -> list[str]:
    before, who = warrior.model_copy(deep=True), warrior.name
    if command.count is not None and command.count > warrior.count:
        before_trading(draft, warband)
        require_room(warband, command.count - warrior.count)
    changes = []
    fields = command.model_dump(exclude={"warrior", "leader", "returns", *_TRAIT_OPTIONS})
    for field, typed in fields.items():
        if typed is None:
            continue
        old = getattr(warrior, field)
        if (new := _read_field(draft, warband, warrior, field, typed)) != old:
            setattr(warrior, field, new)
            changes.append(f"{who}: {field.replace('_', ' ')} {in_words(old)} → {in_words(new)}.")
    if warrior.name != who:
        follow_warrior_rename(draft, warband, who, warrior.name)
    require_single(warrior)
    del warrior.absences[warrior.count :]
    if command.returns and warrior.absences:
        warrior.absences.clear()
        changes.append(f"{who}: misses no more games.")
    changes += _settle_leader(warband, warrior, command.leader)
    recognise(draft, warband, warrior, before)
    if command.large is not None:
        warrior.large = command.large
    link_hatreds(draft, warband)
    return changes + trait_changes(warrior, labels_of(draft, before), labels_of(draft, warrior))


def _read_field(draft: Draft, warband: Warband, warrior: Warrior, field: str, typed: Any) -> Any:
    match field:
        case "name":
            return free_name(warband, typed, warrior)
        case "type" | "race":
            return checked_text(typed, field, limits.NAME)
        case "profile":
            return warrior.profile | read_profile(typed)
        case "equipment":
            return read_equipment(draft, warband, typed)
        case "skills":
            skills = read_list(typed, "entry")
            for place, skill in enumerate(skills):
                require_new_skill(warrior, skill, skills[:place])
            return skills
        case "notes":  # those that the bot writes are longer than a name
            return read_list(typed, "note", limits.TEXT)
    return typed


def require_new_skill(warrior: Warrior, skill: str, held: list[str]) -> None:
    if folded(skill) in map(folded, held):
        raise Refusal(
            f"{warrior.name} cannot have {skill} twice. Name another. For a spell that came up "
            "again and gets easier, add its new difficulty to the name."
        )


def _settle_leader(warband: Warband, warrior: Warrior, promoted: bool) -> list[str]:
    leads = warband.leader == warrior.id
    if warrior.kind is not Kind.HERO:
        if promoted or leads:
            raise Refusal("Only a hero can lead. Make one the leader with /warband edit leader.")
    elif not leads and (promoted or warband.leader is None):
        warband.leader = warrior.id
        return [f"{warrior.name} now leads the warband."]
    return []


class Dismiss(Command):
    tag = "warband.dismiss"

    warrior: str
    count: int | None = Field(default=None, ge=1)  # all of them unless given


@rule
@by_hand
def dismiss(draft: Draft, command: Dismiss) -> None:
    warband = own_warband(draft)
    warrior = warrior_named(warband, command.warrior)
    models = command.count or warrior.count
    if models > warrior.count:
        raise Refusal(f"{warrior.name} has only {counted(warrior.count, 'model')} to dismiss.")
    led = warband.leader == warrior.id
    strike_off(draft, warband, warrior, models)
    changes = [f"Dismissed {f'{models} of ' if warrior.count else ''}{warrior.name}."]
    if warrior.captor and warrior.equipment:
        changes.append(f"The equipment stays with the captors, {warrior.captor}.")
    elif stashed := stash_equipment(warband, warrior, models):
        changes.append(f"To the stash: {listed(stashed)}.")
    if led and (heir := warband.warrior(warband.leader)):
        changes.append(f"{heir.name} now leads the warband.")
    draft.announce(Parted(warband=warband.id, changes=changes))
