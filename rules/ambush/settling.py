"""Moving the plunder: when the result is confirmed, or later if it was left off the report."""

from collections.abc import Iterator

from rules.ambush.ambuscade import clear_away, honour_defender
from rules.ambush.model import Ambuscade, Goods
from rules.battle import Battle, require_part_in
from rules.battle.lookup import by_gm
from rules.core import Command, Draft, Event, Offer, Refusal, Route, Urgency, Wait, listed, rule
from rules.core.asking import HOW_TO_UNDO, Costly, ask_first
from rules.core.chronicle import Section, chronicle
from rules.core.prose import lots
from rules.core.seats import is_seat
from rules.warband import Warband, earn, player_of, take


class NothingListed(Event):
    tag = "ambush.nothing_listed"

    battle: int


class Plundered(Event):
    tag = "ambush.plundered"

    lines: list[str]
    remark: str | None = None


class GoldFellShort(Event):
    tag = "ambush.gold_fell_short"
    route = Route.POST

    listed: int
    taken: int


def goods_in_words(draft: Draft, goods: Goods) -> str:
    gold = [draft.money(goods.gold)] * bool(goods.gold)
    wyrdstone = [f"{goods.wyrdstone} wyrdstone"] * bool(goods.wyrdstone)
    return listed([*gold, *wyrdstone, *lots(goods.items)])


def losses_in_words(draft: Draft, ambuscade: Ambuscade) -> Iterator[str]:
    for warband, items in ambuscade.lost.items():
        name = draft.get(Warband, warband).name
        yield f"Lost on the field by {name}: {listed(lots(items))}."


def list_in_words(draft: Draft, ambuscade: Ambuscade) -> list[str]:
    plunder = goods_in_words(draft, ambuscade.plunder)
    return [f"Plunder: {plunder}."] * bool(plunder) + list(losses_in_words(draft, ambuscade))


def after_the_game(draft: Draft, battle: Battle) -> None:
    if (ambuscade := draft.find(Ambuscade, battle.id)) is None:
        return
    if ambuscade.has_list or battle.forfeited:
        _settle(draft, ambuscade)
    else:
        ambuscade.played, ambuscade.step = True, draft.number
        draft.announce(NothingListed(battle=battle.id))
    if ambuscade.defender in battle.winners:
        honour_defender(draft, draft.get(Warband, ambuscade.defender))


class AgreeToPlunder(Command):
    tag = "ambush.plunder_agree"

    battle: int
    step: int


def agreement(ambuscade: Ambuscade) -> AgreeToPlunder:
    return AgreeToPlunder(battle=ambuscade.id, step=ambuscade.step)


def yet_to_agree(draft: Draft, ambuscade: Ambuscade) -> list[int]:
    """The players whose word would make a late list stand."""
    sides = (id for id in ambuscade.sides if id != ambuscade.lister)
    return [player_of(draft, id) for id in sides]


@rule
def agree_to_plunder(draft: Draft, command: AgreeToPlunder) -> None:
    ambuscade = draft.find(Ambuscade, command.battle)
    if ambuscade is None or ambuscade.step != command.step:
        raise Refusal("That list has been settled or replaced. /campaign log shows which.")
    battle = draft.get(Battle, ambuscade.id)
    require_part_in(draft, battle)
    if draft.player in yet_to_agree(draft, ambuscade) and not is_seat(draft.player):
        _settle(draft, ambuscade)
    elif draft.is_gm:
        _settle(draft, ambuscade, by_gm(draft, battle, "Confirmed"))
    else:
        raise Refusal("That is your own list. It waits for the other side or a GM.")


class WaivePlunder(Costly):
    tag = "ambush.plunder_waive"

    battle: int


@rule
def waive_plunder(draft: Draft, command: WaivePlunder) -> None:
    ambuscade = draft.find(Ambuscade, command.battle)
    if ambuscade is None or not ambuscade.played or ambuscade.has_list:
        raise Refusal("That plunder has been listed or settled. /campaign log shows which.")
    attacker, defender = (draft.get(Warband, id) for id in ambuscade.sides)
    draft.act_as(
        attacker.player, f"Only the player of {attacker.name} or a GM can waive the plunder."
    )
    news = f"{attacker.name} take nothing from {defender.name}."
    loss = f"{news} No plunder can be listed afterwards, unless a GM undoes it."
    ask_first(draft, command, loss, "Take nothing")
    draft.announce(Plundered(lines=[news, HOW_TO_UNDO]))
    clear_away(draft, ambuscade)


def sender_plays(draft: Draft, ambuscade: Ambuscade) -> bool:
    return any(player_of(draft, id) == draft.sender for id in ambuscade.sides)


def late_lists(draft: Draft) -> Iterator[Wait]:
    for ambuscade in draft.all(Ambuscade):
        if ambuscade.played and ambuscade.has_list:
            words = " ".join(list_in_words(draft, ambuscade))
            text = f"Battle {ambuscade.id}: confirm the list. {words}"
            offer = Offer(label="Confirm the plunder", command=agreement(ambuscade))
            for player in yet_to_agree(draft, ambuscade):
                yield Wait(
                    player=player, text=text, offer=offer, blocks_close=True, urgency=Urgency.ANSWER
                )


def lapse_for(draft: Draft, warband: Warband) -> None:
    for ambuscade in draft.all(Ambuscade):
        if ambuscade.played and warband.id in ambuscade.sides:
            clear_away(draft, ambuscade)


def _settle(draft: Draft, ambuscade: Ambuscade, remark: str | None = None) -> None:
    attacker, defender = (draft.get(Warband, id) for id in ambuscade.sides)
    lines, nothing = [], ["Nothing that was listed is still there."] * ambuscade.has_list
    if taken := goods_in_words(draft, _carry_off(draft, ambuscade.plunder, attacker, defender)):
        lines.append(f"{attacker.name} take {taken} from {defender.name}.")
        chronicle(draft, Section.AMBUSHES, f"{attacker.name} took {taken} from {defender.name}.")
    elif ambuscade.plunder != Goods():
        lines.append(f"{defender.name} no longer have any of the listed plunder.")
    ambuscade.lost = {
        id: gone
        for id, items in ambuscade.lost.items()
        if (gone := [item for item in items if _remove(draft.get(Warband, id), item)])
    }
    if lines := [*lines, *losses_in_words(draft, ambuscade)] or nothing:
        draft.announce(Plundered(lines=lines, remark=remark))
    clear_away(draft, ambuscade)


def _carry_off(draft: Draft, plunder: Goods, attacker: Warband, defender: Warband) -> Goods:
    """Move what is still there, and return it."""
    gold = take(draft, defender, plunder.gold, f"Plundered by {attacker.name}")
    earn(draft, attacker, gold, f"Plundered from {defender.name}")
    if gold < plunder.gold:
        draft.confide(attacker.id, GoldFellShort(listed=plunder.gold, taken=gold))
    wyrdstone = min(plunder.wyrdstone, defender.wyrdstone)
    defender.wyrdstone -= wyrdstone
    attacker.wyrdstone += wyrdstone
    items = [item for item in plunder.items if _remove(defender, item)]
    attacker.stash += items
    return Goods(gold=gold, wyrdstone=wyrdstone, items=items)


def _remove(warband: Warband, item: str) -> bool:
    """From the stash, else from a warrior: handing it out does not hide it."""
    for items in (warband.stash, *(warrior.equipment for warrior in warband.warriors)):
        if item in items:
            items.remove(item)
            return True
    return False
