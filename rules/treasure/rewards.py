"""The counters, and what is paid when the result stands."""

from collections import Counter
from typing import NamedTuple

from rules.battle import Battle
from rules.core import Dice, Draft, Event, Refusal, Roll, Rolling, Section, chronicle, named, rule
from rules.core.dice import read_typed
from rules.core.event import Summons
from rules.core.prose import counted, listed, multiple
from rules.postbattle import Report, roll_armourer, roll_artefact, roll_hidden_treasure
from rules.treasure import tables
from rules.treasure.lookup import HuntEvent, InHunt, hunt_in_play, require_turn
from rules.treasure.model import TREASURE, Hunt, Hunter, Turned
from rules.treasure.tables import Face
from rules.warband import Kind, Purse, Warband, Warrior, earn, player_of


class TurnCounter(InHunt, Rolling):
    tag = "treasure.counter"

    number: int | None = None
    hero: str | None = None


class CounterTurned(HuntEvent):
    tag = "treasure.counter_turned"

    counter: Turned
    roll: Roll | None
    spare: Roll | None = None  # a typed die that this counter had no use for
    hero: str | None  # who gains the point
    moderator: int | None  # a GM who is not in the game, and so moves the monsters

    def summons(self) -> Summons:
        return [self.moderator] if self.moderator and self.counter.face in tables.MONSTERS else []


@rule
def turn_counter(draft: Draft, command: TurnCounter) -> None:
    battle, hunt = hunt_in_play(draft, command)
    if not hunt.with_counters:
        raise Refusal("This hunt has no counters: the last warband standing takes the treasure.")
    hunter = require_turn(draft, hunt)
    if hunter.must_choose or hunter.sending or hunter.out:
        raise Refusal(f"{hunter.name} have nobody on the table to touch a counter.")
    number = _turnable(hunt, command.number)
    heroes = heroes_on_table(draft, hunter)
    hero = named(command.hero, heroes, "hero on the table") if command.hero else None
    left = Counter(tables.COUNTERS) - Counter(each.face for each in hunt.turned)
    counter = Turned(
        number=number,
        face=draft.dice.pick("Counter", list(left.elements())),
        warband=hunter.warband,
        turn=hunt.turn,
    )
    hunt.turned.append(counter)
    spare, roll = _roll_amount(draft.dice, counter, read_typed(command.dice))
    if counter.face in tables.MONSTERS:
        hero = None
    if hero and (side := battle.side(hunter.warband)):
        side.awards[hero.id] = side.awards.get(hero.id, 0) + 1
    gm = draft.charter.creator
    moderator = None if any(player_of(draft, each.warband) == gm for each in hunt.hunters) else gm
    draft.announce(
        CounterTurned(
            hunt=hunt,
            counter=counter,
            roll=roll,
            spare=spare,
            hero=hero.name if hero else None,
            moderator=moderator,
        )
    )


def _roll_amount(dice: Dice, counter: Turned, typed: list[int]) -> tuple[Roll | None, Roll | None]:
    """A refusal must not depend on the counter, or sending it again would be a second draw."""
    if len(typed) > 1 or not all(1 <= face <= 6 for face in typed):
        raise Refusal("A counter takes one die at most, from 1 to 6.")
    amount = tables.AMOUNTS.get(counter.face)
    spare = dice.roll("Spare") if typed and not (amount and typed[0] <= amount.sides) else None
    if amount is None:
        return spare, None
    roll = dice.roll(amount.name, sides=amount.sides)
    counter.amount = roll.total * amount.times
    return spare, roll


def face_down(hunt: Hunt) -> list[int]:
    turned = {counter.number for counter in hunt.turned}
    return [number for number in range(1, len(tables.COUNTERS) + 1) if number not in turned]


def left_to_turn(hunt: Hunt) -> list[int]:
    if left := face_down(hunt):
        return left
    raise Refusal("All ten counters have been turned.")


def _turnable(hunt: Hunt, number: int | None) -> int:
    left = left_to_turn(hunt)
    if number is None or number in left:
        return number or left[0]
    why = "has been turned" if 1 <= number <= len(tables.COUNTERS) else "does not exist"
    raise Refusal(f"Counter {number} {why}. Still face down: {listed(left)}.")


def heroes_on_table(draft: Draft, hunter: Hunter) -> list[Warrior]:
    heroes = draft.get(Warband, hunter.warband).of_kind(Kind.HERO)
    return [hero for hero in heroes if hero.id in hunter.arrived]


class Rewarded(Event):
    tag = "treasure.rewarded"

    name: str
    from_counters: bool
    report: Report

    def summons(self) -> Summons:
        return self.report.deciders


def require_one_winner(draft: Draft, battle: Battle) -> None:
    if battle.family == TREASURE and len(battle.winners) > 1:
        raise Refusal("Only the last warband standing wins the treasure: an alliance binds nobody.")


def pay(draft: Draft, battle: Battle) -> None:
    if battle.family != TREASURE:
        return
    require_one_winner(draft, battle)  # a GM's ruling comes without a report
    hunt = draft.get(Hunt, battle.id)
    hunt.over = True
    was_played = hunt.turn or not battle.forfeited
    treasures = [each for each in hunt.turned if each.face not in tables.MONSTERS]
    for side in battle.sides:
        warband = draft.get(Warband, side.warband)
        had = _belongings(draft, warband)
        if held := [each for each in treasures if each.warband == warband.id]:
            parts = [_cash_in(draft, warband, counter) for counter in held]
            report = Report(
                results=[result for part in parts for result in part.results],
                rolls=[roll for part in parts for roll in part.rolls],
                questions=[question for part in parts for question in part.questions],
            )
        elif battle.winners == [warband.id] and was_played and not hunt.with_counters:
            report = roll_hidden_treasure(draft, warband)
        else:
            continue
        draft.announce(Rewarded(name=warband.name, from_counters=bool(held), report=report))
        _chronicle_finds(draft, warband, had, report)


class _Belongings(NamedTuple):
    gold: int
    shards: int
    items: Counter[str]


def _belongings(draft: Draft, warband: Warband) -> _Belongings:
    purse = draft.get(Purse, warband.id)
    return _Belongings(purse.gold - purse.debt, warband.wyrdstone, Counter(warband.stash))


def _chronicle_finds(draft: Draft, warband: Warband, had: _Belongings, report: Report) -> None:
    has = _belongings(draft, warband)
    finds = [draft.money(gold)] if (gold := has.gold - had.gold) else []
    finds += [counted(shards, "shard")] if (shards := has.shards - had.shards) else []
    finds += [multiple(item, count) for item, count in (has.items - had.items).items()]
    finds += [counted(len(report.questions), "prize") + " to choose"] if report.questions else []
    if finds:
        chronicle(draft, Section.BATTLES, f"In the hunt, {warband.name} found {listed(finds)}.")


def _cash_in(draft: Draft, warband: Warband, counter: Turned) -> Report:
    if counter.face is Face.ARTEFACT:
        return roll_artefact(draft, warband)
    if counter.face is Face.WEAPONS:
        return roll_armourer(draft, warband)
    if counter.face is Face.GEMS:
        earn(draft, warband, counter.amount, f"Gems from {tables.SCENARIO}")
        return Report(results=[f"Gems: {draft.money(counter.amount)}."])
    warband.wyrdstone += counter.amount
    return Report(results=[f"Wyrdstone: {counter.amount}."])


def call_off(draft: Draft, battle: Battle) -> None:
    if battle.family == TREASURE:
        draft.get(Hunt, battle.id).over = True
