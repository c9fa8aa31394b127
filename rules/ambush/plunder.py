"""What an Ambuscade costs: listed with the report, or after it if that was forgotten."""

from collections import Counter
from collections.abc import Iterator

from pydantic import Field

from rules.ambush.lookup import open_cache
from rules.ambush.model import Ambuscade, Goods
from rules.ambush.settling import (
    WaivePlunder,
    agree_to_plunder,
    agreement,
    late_lists,
    list_in_words,
    sender_plays,
    waive_plunder,
    yet_to_agree,
)
from rules.battle import Battle, as_named_now, report, sheet_of
from rules.battle.lookup import Reference, side_of_player
from rules.battle.tallies import tally
from rules.battle.views import SheetEvent
from rules.core import Command, Draft, Event, Offer, Query, Refusal, Wait, limits, rule
from rules.core.event import Summons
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


class PlunderListed(SheetEvent):
    tag = "ambush.plunder_listed"

    def summons(self) -> Summons:
        return self.sheet.players.values()


class ListedLate(Event):
    tag = "ambush.listed_late"

    battle: int
    versus: str
    lines: list[str]
    players: list[int]  # who can confirm it
    offers: list[Offer]

    def summons(self) -> Summons:
        return self.players


@rule
def open_plunder(draft: Draft, command: OpenPlunder) -> None:
    _, ambuscade, cache = open_cache(draft, command.battle)
    shown = cache.goods if sender_plays(draft, ambuscade) else None
    draft.tell(PlunderFormOpened(ambuscade=ambuscade, shown=shown))


@rule
def list_plunder(draft: Draft, command: ListPlunder) -> None:
    battle, ambuscade, cache = open_cache(draft, command.battle)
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
        attacker.id: _read_losses(command.attacker_lost, attacker, []),
        defender.id: _read_losses(command.defender_lost, defender, items),
    }
    lost = {warband: carried for warband, carried in lost.items() if carried}
    if (plunder, lost) != (ambuscade.plunder, ambuscade.lost):
        ambuscade.plunder, ambuscade.lost = plunder, lost
        _put_forward(draft, battle, ambuscade)
    elif ambuscade.played and ambuscade.has_list:
        agree_to_plunder(draft, agreement(ambuscade))  # both sides have listed the same
    elif ambuscade.played:
        waive_plunder(draft, WaivePlunder(battle=battle.id))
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
                offers=offers if ambuscade.has_list else [*offers[1:], offer_to_waive(battle.id)],
            )
        )
    elif battle.has_report:
        report(draft, battle, battle.winners, lister)
    else:
        draft.announce(PlunderListed(sheet=sheet_of(draft, battle)))


def offer_to_waive(battle: int) -> Offer:
    return Offer(label="Nothing was taken", command=WaivePlunder(battle=battle))


def lists_owed(draft: Draft) -> Iterator[Wait]:
    """Yield what the plunder of played Ambuscades waits for: a list, or its confirmation."""
    for ambuscade in draft.all(Ambuscade):
        if ambuscade.played and not ambuscade.has_list:
            attacker, id = draft.get(Warband, ambuscade.attacker), ambuscade.id
            yield Wait(
                player=attacker.player,
                text=f"{attacker.name}: list the plunder of battle {id}, or send the list empty",
                offer=Offer(label=f"Plunder, battle {id}", command=OpenPlunder(battle=id)),
                blocks_end=True,
            )
    yield from late_lists(draft)


def _read_losses(text: str, warband: Warband, plundered: list[str]) -> list[str]:
    owned = [*warband.stash, *(item for each in warband.warriors for item in each.equipment)]
    return _read_items(text, Counter(owned) - Counter(plundered), f"item of {warband.name}")


def _read_items(text: str, stock: Counter[str], what: str) -> list[str]:
    wanted: Counter[str] = Counter()
    for item, count in tally(text, {item: item for item in stock}, what):
        wanted[item] += count
        if wanted[item] > stock[item]:
            raise Refusal(f"You list {item} ×{wanted[item]}, and there is only ×{stock[item]}.")
    return list(wanted.elements())
