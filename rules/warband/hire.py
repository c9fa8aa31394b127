"""Hiring from the lists, which fill in the cost, the profile and the price of the equipment."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from rules.catalogue import HiredSword, Item, Lists, WarbandList, WarriorType, lists_of
from rules.core import Draft, Refusal, Rolling, folded, limits, listed, multiple, rule
from rules.core.names import tidy
from rules.warband.approval import by_hand, proposals_of
from rules.warband.hiring import group_called, join
from rules.warband.legality import Inspection, new_warnings
from rules.warband.listed import entry_of, list_of
from rules.warband.lookup import own_warband
from rules.warband.market import asking_price, require_the_most, ware_names
from rules.warband.model import Kind, Warband, Warrior
from rules.warband.mustered import Mustered
from rules.warband.naming import offered_names
from rules.warband.prices import Priced, PriceList, total
from rules.warband.receipts import MODEL, founding_of, note_paid
from rules.warband.roster import MOST_ENTRIES, enlist, numbered_name, read_equipment
from rules.warband.spells import spell_offers
from rules.warband.treasury import before_trading, spend, wants_receipt

Hireable = WarriorType | HiredSword


class Hire(Rolling):
    """With the name of a group of that type, the recruits join it and are equipped like it."""

    tag = "warband.hire"

    type: str
    name: str | None = None  # one of those offered, unless given
    count: int = Field(default=1, ge=1, le=limits.MODELS)
    equipment: str = ""  # of each model
    cost: int | None = Field(default=None, ge=0, le=limits.AMOUNT)  # of each, equipment and all
    id: int | None = None  # the warband; the sender's unless given
    hired_sword: bool = False  # even if the warband has a type of that name
    rolled: dict[str, int] = {}  # the price of each item whose dice have been rolled


def hireable(lists: Lists, faction: WarbandList | None, typed: str) -> Hireable:
    """Recognise the warband's own type, else a hired sword, else another warband's type."""
    types = lists.candidates(WarriorType, typed, faction)
    own = [each for each in types if faction and each.warband == faction.name]
    found: Sequence[Hireable] = own or lists.candidates(HiredSword, typed) or types
    if len(found) == 1:  # namesakes in other lists differ in price
        return found[0]
    advice = lists.advice(typed, WarriorType, HiredSword, warband=faction)
    raise Refusal(
        f"I cannot tell which warrior type or hired sword “{tidy(typed)}” is. "
        f"{advice or 'Pick one as you type.'} For one that the lists lack, use /warband recruit."
    )


def kind_of(entry: Hireable) -> Kind:
    return Kind(entry.kind) if isinstance(entry, WarriorType) else Kind.HIRED_SWORD


def taken_names(draft: Draft, warband: Warband) -> set[str]:
    """Return the folded names on the roster, and those of the hires that wait for a GM."""
    waiting = [each.command for each in proposals_of(draft, warband.player)]
    asked = [each.name for each in waiting if isinstance(each, Hire) and each.name]
    return set(map(folded, [*asked, *(each.name for each in warband.warriors)]))


def free_names(draft: Draft, warband: Warband, entry: Hireable) -> list[str]:
    """Return the offered names that are free or, if none is, a numbered one."""
    taken = taken_names(draft, warband)
    names = offered_names(entry, warband.name)
    return [name for name in names if folded(name) not in taken] or [numbered_name(names[0], taken)]


def _order(draft: Draft, warband: Warband, command: Hire) -> tuple[Hireable, list[Priced]]:
    """Return whom a command hires, and the bill for each model's equipment."""
    before_trading(draft, warband)
    lists, faction = lists_of(draft), list_of(draft, warband)
    sword = lists.get(HiredSword, command.type) if command.hired_sword else None
    entry = sword or hireable(lists, faction, command.type)
    prices = PriceList(lists, faction, entry)
    bill = prices.bill(read_equipment(draft, warband, command.equipment))
    if group := group_called(warband, command.name or ""):
        _require_alike(draft, warband, group, entry, bill)
        bill = prices.bill(group.equipment)
    return entry, [
        each._replace(gold=command.rolled[each.name], dice="")
        if each.name in command.rolled
        else each
        for each in bill
    ]


@rule
def hire(draft: Draft, command: Hire) -> None:
    """Roll the market's prices first, so that a GM approves those that were rolled."""
    warband = own_warband(draft, command.id)
    entry, bill = _order(draft, warband, command)
    if command.cost is None and (diced := {each.name: each for each in bill if each.dice}):
        if not command.dice:
            most = (entry.cost or 0) + sum(asking_price(each).most for each in bill)
            require_the_most(draft, warband, list(diced.values()), most * command.count)
        rolled = {
            name: asking_price(each).roll(draft.dice, f"Price of {name}")
            for name, each in diced.items()
        }
        command = command.model_copy(update={"rolled": rolled, "dice": None})
    _hire(draft, command)


@by_hand
def _hire(draft: Draft, command: Hire) -> None:
    warband, count = own_warband(draft, command.id), command.count
    entry, bill = _order(draft, warband, command)
    before = set(Inspection(draft, warband).excesses())
    if warrior := group_called(warband, command.name or ""):
        veterans = join(draft, warband, warrior, count)
        change = f"{warrior.name} take on {count} more, making {warrior.count}"
    else:
        warrior, veterans = _enlist(draft, warband, entry, command, bill), 0
        is_plain = (
            warrior.name == offered_names(entry, warband.name)[0] and warrior.kind is Kind.HENCHMEN
        )
        change = f"Hired {multiple(warrior.name, count)}" + f" ({entry.name})" * (not is_plain)
    if command.cost is None:
        paid = [(MODEL, entry.cost or 0), *((each.name, each.gold or 0) for each in bill)]
        notes = [*_notes_on(entry), *price_notes(draft, warband, bill)]
    else:
        paid, notes = [(MODEL, command.cost), *((each.name, 0) for each in bill)], []
    price = sum(gold for _, gold in paid) * count + veterans
    spend(draft, warband, price, change, receipt=wants_receipt(draft))
    note_paid(draft, warband, warrior, paid * count)
    working = _working(entry, bill, count, veterans) if command.cost is None else ""
    draft.announce(
        Mustered(
            warband=warband.id,
            changes=[f"{change}, for {draft.money(price)}."],
            notes=[*filter(None, [working]), *notes, *new_warnings(draft, warband, before)],
            rolls=draft.dice.rolls,
            offers=list(spell_offers(draft, warband))[-2:],
        )
    )


def _enlist(
    draft: Draft, warband: Warband, entry: Hireable, command: Hire, bill: list[Priced]
) -> Warrior:
    brought = entry.equipment if isinstance(entry, HiredSword) else ()
    if len(equipment := [*brought, *(each.name for each in bill)]) > MOST_ENTRIES:
        raise Refusal(f"That is {len(equipment)} items; the limit is {MOST_ENTRIES} a warrior.")
    is_unique = lists_of(draft).recognise(type(entry), entry.name, list_of(draft, warband)) is entry
    warrior = enlist(
        draft,
        warband,
        free_names(draft, warband, entry)[0] if command.name is None else command.name,
        kind_of(entry),
        type=entry.name if is_unique else entry.full_name,
        count=command.count,
        experience=entry.starting_experience if isinstance(entry, WarriorType) else 0,
        profile=dict(entry.profile),
        equipment=equipment,
    )
    leader = warband.warrior(warband.leader)
    if _leads(entry) and not (leader and _leads(entry_of(draft, warband, leader))):
        warband.leader = warrior.id
    return warrior


def _leads(entry: object) -> bool:
    return isinstance(entry, WarriorType) and entry.leader


def _require_alike(
    draft: Draft, warband: Warband, group: Warrior, entry: Hireable, bill: list[Priced]
) -> None:
    differs = bill and sorted(each.name for each in bill) != sorted(group.equipment)
    if (
        differs
        or kind_of(entry) is not group.kind
        or entry_of(draft, warband, group) not in (entry, None)
    ):
        raise Refusal(
            f"Recruits who join {group.name} share its type and equipment. "
            "Leave the equipment out, or found a group under another name."
        )


def _working(entry: Hireable, bill: list[Priced], count: int, veterans: int) -> str:
    if not (bill or veterans or count > 1):
        return ""
    parts = " + ".join(
        [f"{entry.name} {entry.cost or 0}", *(f"{e.name} {e.gold or 0}" for e in bill)]
    )
    each = f"{count} × {(entry.cost or 0) + total(bill)}: " if count > 1 else ""
    return each + parts + (f"; {veterans} for their experience" if veterans else "")


def _notes_on(entry: Hireable) -> Iterator[str]:
    if entry.cost is None:
        yield f"The {entry.name} is not paid in gold, so nothing was charged for him."
    if entry.rolled:
        dice = listed(f"{stat} {dice}" for stat, dice in entry.rolled.items())
        yield f"Rolled at the table: {dice}."


def price_notes(draft: Draft, warband: Warband, bill: list[Priced]) -> Iterator[str]:
    """Yield what was assumed about each item that his list does not price."""
    lists, is_new = lists_of(draft), founding_of(draft, warband) is not None
    for each in {each.name: each for each in bill}.values():
        if each.item is None:
            advice = lists.advice(each.name, Item, warband=list_of(draft, warband))
            unknown = f"“{each.name}” is unknown, so it was kept as typed and cost nothing."
            yield f"{unknown} {advice}".strip()
        elif each.gold is None:
            yield f"{each.name} has no price in the lists, so it cost nothing."
        elif each.dice:
            yield f"{each.name} costs {each.dice} more at the market, which was not charged."
        if each.rarity and not (is_new and each.listed):
            yield f"{each.name} is rare {each.rarity}: by the rules a hero must find it first."


def type_names(draft: Draft) -> list[str]:
    """Return the warband's own types, then the hired swords, then every other type."""
    lists, faction = lists_of(draft), list_of(draft, own_warband(draft))
    entries = [*lists.own(WarriorType, faction), *lists.all(HiredSword)]
    others = (
        each for each in lists.all(WarriorType) if not faction or each.warband != faction.name
    )
    return [*(each.name for each in entries), *(each.full_name for each in others)]


def equipment_names(draft: Draft, type: str) -> list[str]:
    """Return the wares of a type's own list, and then the market's."""
    lists, faction = lists_of(draft), list_of(draft, own_warband(draft))
    own = PriceList(lists, faction, lists.recognise(WarriorType, type, faction)).wares()
    return [*(each.name for each in own), *ware_names(draft)]
