"""What an Ambuscade costs: listed with the report, and moved when that is confirmed."""

from collections import Counter
from collections.abc import Iterator

from pydantic import Field

from rules.ambush.ambuscade import clear_away, honour_defender
from rules.ambush.model import AMBUSH, Ambuscade, Cache, Goods
from rules.battle import (
    Battle,
    Sheet,
    Status,
    on_confirm,
    own_battle,
    report,
    require_part_in,
    sheet_of,
)
from rules.battle.lookup import Reference, side_of_player
from rules.battle.tallies import tally
from rules.core import Command, Draft, Event, Query, Refusal, Route, limits, listed, rule
from rules.warband import Warband, earn, look_at, take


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


class Plundered(Event):
    tag = "ambush.plundered"

    lines: list[str]


class GoldFellShort(Event):
    tag = "ambush.gold_fell_short"
    route = Route.POST

    listed: int
    taken: int


def counted_items(items: list[str]) -> list[str]:
    return [item + f" ×{count}" * (count > 1) for item, count in Counter(items).items()]


def goods_in_words(draft: Draft, goods: Goods) -> str:
    gold = [draft.money(goods.gold)] * bool(goods.gold)
    wyrdstone = [f"{goods.wyrdstone} wyrdstone"] * bool(goods.wyrdstone)
    return listed([*gold, *wyrdstone, *counted_items(goods.items)])


def losses_in_words(draft: Draft, ambuscade: Ambuscade) -> Iterator[str]:
    for warband, items in ambuscade.lost.items():
        name = draft.get(Warband, warband).name
        yield f"Lost on the field by {name}: {listed(counted_items(items))}."


def _under_way(draft: Draft, reference: Reference) -> tuple[Battle, Ambuscade, Cache]:
    battle = own_battle(draft, reference, AMBUSH)
    require_part_in(draft, battle)
    if battle.status is Status.ARRANGED:
        raise Refusal("The Ambuscade has not begun. Begin it with /battle start.")
    return battle, draft.get(Ambuscade, battle.id), draft.get(Cache, battle.id)


def _sender_plays(draft: Draft, battle: Battle) -> bool:
    return any(draft.get(Warband, side.warband).player == draft.sender for side in battle.sides)


@rule
def open_plunder(draft: Draft, command: OpenPlunder) -> None:
    battle, ambuscade, cache = _under_way(draft, command.battle)
    shown = cache.goods if _sender_plays(draft, battle) else None
    draft.tell(PlunderFormOpened(ambuscade=ambuscade, shown=shown))


@rule
def list_plunder(draft: Draft, command: ListPlunder) -> None:
    battle, ambuscade, cache = _under_way(draft, command.battle)
    attacker, defender = (draft.get(Warband, id) for id in (ambuscade.attacker, ambuscade.defender))
    shown = cache.goods
    if command.gold and not _sender_plays(draft, battle):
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
    if (plunder, lost) == (ambuscade.plunder, ambuscade.lost):
        raise Refusal("The list says that already, so nothing has changed.")
    ambuscade.plunder, ambuscade.lost = plunder, lost
    if battle.has_report:
        # The list is part of the report, so the side that did not write it has to agree.
        side = side_of_player(draft, battle)
        report(draft, battle, battle.winners, side.warband if side else None)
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


@on_confirm.listen
def _settle_up(draft: Draft, battle: Battle) -> None:
    if (ambuscade := draft.find(Ambuscade, battle.id)) is None:
        return
    attacker, defender = (draft.get(Warband, id) for id in (ambuscade.attacker, ambuscade.defender))
    lines = []
    if taken := goods_in_words(draft, _carry_off(draft, ambuscade.plunder, attacker, defender)):
        lines.append(f"{attacker.name} take {taken} from {defender.name}.")
    for warband, items in ambuscade.lost.items():
        for item in items:
            _remove(draft.get(Warband, warband), item)
    if lines := [*lines, *losses_in_words(draft, ambuscade)]:
        draft.announce(Plundered(lines=lines))
    if defender.id in battle.winners:
        honour_defender(draft, defender)
    clear_away(draft, ambuscade)


def _carry_off(draft: Draft, plunder: Goods, attacker: Warband, defender: Warband) -> Goods:
    """Move what is still there. The gold is told as listed: less would give the balance away."""
    gold = take(draft, defender, plunder.gold, f"Plundered by {attacker.name}")
    earn(draft, attacker, gold, f"Plundered from {defender.name}")
    if gold < plunder.gold:
        draft.confide(attacker.id, GoldFellShort(listed=plunder.gold, taken=gold))
    wyrdstone = min(plunder.wyrdstone, defender.wyrdstone)
    defender.wyrdstone -= wyrdstone
    attacker.wyrdstone += wyrdstone
    items = [item for item in plunder.items if _remove(defender, item)]
    attacker.stash += items
    return Goods(gold=plunder.gold, wyrdstone=wyrdstone, items=items)


def _remove(warband: Warband, item: str) -> bool:
    """From the stash, else from a warrior: handing it out does not hide it."""
    for items in (warband.stash, *(warrior.equipment for warrior in warband.warriors)):
        if item in items:
            items.remove(item)
            return True
    return False
