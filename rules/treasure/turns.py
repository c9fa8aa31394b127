"""Turns and reinforcements, until one warband is left."""

from collections import Counter
from collections.abc import Collection
from typing import Literal

from rules.battle import Battle, Side, report
from rules.battle.model import battle_game
from rules.core import Costly, Dice, Draft, Refusal, Rolling, ask_first, listed, rule
from rules.core.event import Summons
from rules.fight import follow_turn
from rules.treasure import tables
from rules.treasure.lookup import HuntEvent, InHunt, hunt_in_play, own_hunter, require_turn
from rules.treasure.model import Arrival, Hunt, Hunter
from rules.warband import own_warband


class EndTurn(InHunt, Rolling):
    tag = "treasure.turn"


class TurnBegun(HuntEvent):
    tag = "treasure.turn_begun"

    arrival: Arrival
    goes_on: bool = True  # False if the fight's card follows

    def summons(self) -> Summons:
        return [self.players[self.hunt.current.warband]]


@rule
def end_turn(draft: Draft, command: EndTurn) -> None:
    _, hunt = hunt_in_play(draft, command)
    require_turn(draft, hunt)
    _pass_turn(draft, hunt)


def _pass_turn(draft: Draft, hunt: Hunt) -> None:
    if undecided := [hunter.name for hunter in hunt.standing if hunter.must_choose]:
        raise Refusal(
            f"{listed(undecided)} have nothing on the table, and must first send a group or rout. "
            "They, or a GM, can choose under /treasure status."
        )
    while True:
        hunt.to_play = (hunt.to_play + 1) % len(hunt.hunters)
        hunt.turn += hunt.to_play == 0
        if not hunt.current.out:
            break
    arrival = start_turn(draft.dice, hunt)
    begun = follow_turn(draft, battle_game(hunt.id), hunt.current.warband, hunt.turn)
    draft.announce(TurnBegun(hunt=hunt, arrival=arrival, goes_on=not begun))
    if begun:
        draft.announce(begun)


def start_turn(dice: Dice, hunt: Hunt) -> Arrival:
    hunter, needs = hunt.current, tables.reinforcements_need(hunt.turn, hunt.fast)
    if hunter.sending or (needs == 1 and hunter.reserves):
        hunter.sending = False
        return bring_on(dice, hunter)
    if needs is None or not hunter.reserves:
        return Arrival(warband=hunter.warband)
    roll = dice.roll("Reinforcements")
    arrival = bring_on(dice, hunter) if roll.total >= needs else Arrival(warband=hunter.warband)
    arrival.needs, arrival.roll = needs, roll
    return arrival


def bring_on(dice: Dice, hunter: Hunter, taken: Collection[int | None] = ()) -> Arrival:
    """A random group in a random zone, rolled again while that one is taken."""
    group = dice.pick(f"Group of {hunter.name}", hunter.reserves)
    rolls = [dice.roll("Zone", sides=tables.ZONES)]
    while rolls[-1].total in taken:
        rolls.append(dice.roll("Zone", sides=tables.ZONES))
    group.zone = rolls[-1].total
    return Arrival(warband=hunter.warband, group=group, zone_rolls=rolls)


Plight = Literal["wiped", "send", "rout"]


class Falter(InHunt, Rolling, Costly):
    """A warband has nothing left on the table, answers that by sending a group, or routs."""

    tag = "treasure.falter"

    how: Plight
    warband: int | None = None


class Faltered(HuntEvent):
    tag = "treasure.faltered"

    warband: int
    how: Plight
    goes_on: bool  # False if another card follows with the next turn or the result

    def summons(self) -> Summons:
        return [self.players[each.warband] for each in self.hunt.standing if each.must_choose]


@rule
def falter(draft: Draft, command: Falter) -> None:
    battle, hunt = hunt_in_play(draft, command)
    if command.warband is not None:
        own_warband(draft, command.warband)
    hunter = own_hunter(draft, battle, hunt)
    decide(draft, hunt, hunter, command.how)
    if command.how != "send":
        _ask_before_losing(draft, command, hunter)
    if command.how == "wiped" and (side := battle.side(hunter.warband)):
        _count_as_fallen(side, hunter)
    follow_losses(draft, battle, hunt, [hunter], command.how)


def follow_losses(
    draft: Draft, battle: Battle, hunt: Hunt, hunters: list[Hunter], how: Plight
) -> None:
    """Announce what was decided. If the last two fell together, the result is a draw."""
    is_over = len(hunt.standing) < 2
    for hunter in hunters:
        goes_on = hunter is hunters[-1] and not (is_over or _loses_turn(hunt))
        draft.announce(Faltered(hunt=hunt, warband=hunter.warband, how=how, goes_on=goes_on))
    if is_over:
        winners = [hunter.warband for hunter in hunt.standing]
        report(draft, battle, winners, reporter=hunters[0].warband)
    else:
        pass_lost_turn(draft, hunt)


def _loses_turn(hunt: Hunt) -> bool:
    return hunt.current.out and not any(each.must_choose for each in hunt.standing)


def pass_lost_turn(draft: Draft, hunt: Hunt) -> None:
    if _loses_turn(hunt):
        _pass_turn(draft, hunt)


def _ask_before_losing(draft: Draft, command: Falter, hunter: Hunter) -> None:
    if command.how == "rout":
        loss, go_ahead = f"{hunter.name} quit the field, and lose the hunt.", "Rout"
    else:
        lost = ", and the hunt is lost" if hunter.out else ""
        loss = f"All of {hunter.name} who reached the table count as out of action{lost}."
        go_ahead = "Wiped out"
    ask_first(draft, command, f"{loss} Only a GM can undo it.", go_ahead)


def _count_as_fallen(side: Side, hunter: Hunter) -> None:
    """Put all who have reached the table out of action, also on a form that was sent earlier."""
    side.fallen = dict(hunter.arrived)
    if side.account and side.has_said_who_fell:
        side.account.out_of_action = dict(hunter.arrived | Counter(side.account.out_of_action))


def decide(draft: Draft, hunt: Hunt, hunter: Hunter, how: Plight) -> None:
    if how == "rout":
        may_rout = hunter is hunt.current or hunter.must_choose or draft.player != draft.sender
        if not may_rout:
            raise Refusal(
                f"A warband routs in its own turn, and this is that of {hunt.current.name}."
            )
        hunter.out, hunter.must_choose = True, False
    elif how == "send":
        if not hunter.must_choose:
            raise Refusal("A group comes without a roll only after /treasure wiped.")
        hunter.sending, hunter.must_choose = True, False
    elif hunter.must_choose or hunter.sending:
        raise Refusal(f"It is known that {hunter.name} have nothing on the table.")
    else:
        hunter.must_choose, hunter.out = bool(hunter.reserves), not hunter.reserves
