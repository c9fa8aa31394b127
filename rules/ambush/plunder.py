"""What an Ambuscade costs: listed with the report, or after it if that was forgotten."""

from collections import Counter

from pydantic import Field

from rules.ambush.model import AMBUSH, Ambuscade, Cache, Goods
from rules.ambush.settling import (
    agree_to_plunder,
    agreement,
    list_in_words,
    sender_plays,
    yet_to_agree,
)
from rules.battle import Battle, Sheet, as_named_now, own_battle, report, require_part_in, sheet_of
from rules.battle.lookup import Reference, battle_named, only, side_of_player
from rules.battle.tallies import tally
from rules.core import Command, Draft, Event, Offer, Query, Refusal, limits, rule
from rules.warband import Warband, look_at


class OpenPlunder(Query):
    tag = "ambush.plunder_form"

    battle: Reference = None


class ListPlunder(Command):
    """It replaces an earlier list."""

    tag = "ambush.plunder"

    battle: Reference = None
    gold: int = Field(default=0, ge=0, le=limits.AMOUNT)
    wyrdstone: int = Field(default=0, ge=0, le=limits.AMOUNT)
    items: str = ""
    defender_lost: str = ""
    attacker_lost: str = ""


class PlunderFormOpened(Event):
    tag = "ambush.plunder_form_opened"

    ambuscade: Ambuscade
    shown: Goods | None  # not for a GM who plays neither side


class PlunderListed(Event):
    tag = "ambush.plunder_listed"

    sheet: Sheet


class ListedLate(Event):
    tag = "ambush.listed_late"

    battle: int
    versus: str
    lines: list[str]
    players: list[int]  # who can confirm it
    offers: list[Offer]


def _under_way(draft: Draft, reference: Reference) -> tuple[Battle, Ambuscade, Cache]:
    """An Ambuscade whose cache is open: from its start until its plunder is settled."""
    battles = [draft.get(Battle, cache.id) for cache in draft.all(Cache)]
    if reference is not None:
        battles = [each for each in battles if each is battle_named(draft, reference)]
    elif (own := [each for each in battles if side_of_player(draft, each)]) or not draft.is_gm:
        battles = own
    if not battles:
        own_battle(draft, reference, AMBUSH)  # refuses if there is none, or it is over
        raise Refusal("The Ambuscade has not begun. Begin it with /battle start.")
    battle = only(draft, [each for each in battles if not each.is_over()] or battles)
    require_part_in(draft, battle)
    return battle, draft.get(Ambuscade, battle.id), draft.get(Cache, battle.id)


@rule
def open_plunder(draft: Draft, command: OpenPlunder) -> None:
    _, ambuscade, cache = _under_way(draft, command.battle)
    shown = cache.goods if sender_plays(draft, ambuscade) else None
    draft.tell(PlunderFormOpened(ambuscade=ambuscade, shown=shown))


@rule
def list_plunder(draft: Draft, command: ListPlunder) -> None:
    battle, ambuscade, cache = _under_way(draft, command.battle)
    attacker, defender = (draft.get(Warband, id) for id in ambuscade.sides)
    shown = cache.goods
    if command.gold and not sender_plays(draft, ambuscade):
        look_at(draft, defender)
    if command.gold > shown.gold:
        raise Refusal(f"The cache held {draft.money(shown.gold)}, so no more can be taken.")
    if command.wyrdstone > shown.wyrdstone:
        raise Refusal(f"The cache held {shown.wyrdstone} wyrdstone, so no more can be taken.")
    items = _read_items(command.items, Counter(shown.items), "item in the cache")
    plunder = Goods(gold=command.gold, wyrdstone=command.wyrdstone, items=items)
    lost = {
        warband.id: carried
        for warband, text, gone in (
            (attacker, command.attacker_lost, []),
            (defender, command.defender_lost, items),
        )
        if (
            carried := _read_items(text, _owned(warband) - Counter(gone), f"item of {warband.name}")
        )
    }
    if (plunder, lost) != (ambuscade.plunder, ambuscade.lost):
        ambuscade.plunder, ambuscade.lost = plunder, lost
        _put_forward(draft, battle, ambuscade)
    elif ambuscade.played and ambuscade.has_list:
        agree_to_plunder(draft, agreement(ambuscade))  # both sides have listed the same
    else:
        raise Refusal("The list says that already, so nothing has changed.")


def _put_forward(draft: Draft, battle: Battle, ambuscade: Ambuscade) -> None:
    """Once there is a report, the side that did not write the list has to agree."""
    side = side_of_player(draft, battle)
    lister = side.warband if side else None
    if ambuscade.played:
        ambuscade.lister, ambuscade.step = lister, draft.number
        offers = [
            Offer(label="Confirm", command=agreement(ambuscade)),
            Offer(label="Change the list", command=OpenPlunder(battle=battle.id)),
        ]
        draft.announce(
            ListedLate(
                battle=battle.id,
                versus=as_named_now(draft, battle).versus,
                lines=list_in_words(draft, ambuscade),
                players=yet_to_agree(draft, ambuscade),
                offers=offers if ambuscade.has_list else offers[1:],
            )
        )
    elif battle.has_report:
        report(draft, battle, battle.winners, lister)
    else:
        draft.announce(PlunderListed(sheet=sheet_of(draft, battle)))


def _owned(warband: Warband) -> Counter[str]:
    return Counter(
        [*warband.stash, *(item for each in warband.warriors for item in each.equipment)]
    )


def _read_items(text: str, stock: Counter[str], what: str) -> list[str]:
    wanted: Counter[str] = Counter()
    for item, count in tally(text, {item: item for item in stock}, what):
        wanted[item] += count
        if wanted[item] > stock[item]:
            raise Refusal(f"You list {item} ×{wanted[item]}, and there is only ×{stock[item]}.")
    return list(wanted.elements())
