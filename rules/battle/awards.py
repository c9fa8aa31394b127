"""Paying what a scenario awards.

An objective's fixed experience and wyrdstone are worked out from the forms, so they follow a form
that is corrected. Every other award goes through the interpreter, once.
"""

from collections import Counter
from collections.abc import Iterable

from rules.battle.model import Battle, Claim, Side
from rules.battle.opening import MANSION, read_rolls
from rules.battle.scenarios import scenario_of
from rules.core import Draft, Refusal
from rules.effects import Do, Effect, Gain, Verb, parse_effects
from rules.effects.model import WYRDSTONE, XP
from rules.postbattle.clerk import Clerk
from rules.postbattle.interpreter import Subject
from rules.postbattle.rolling import Rolled, TableRolled


def _is_fixed(effect: Effect, *stocks: str) -> bool:
    if not isinstance(effect, Gain):
        return False
    return effect.stock in stocks and effect.sign > 0 and not effect.amount.dice


def _fixed(claim: Claim, stock: str) -> int:
    gains = (each for each in parse_effects(claim.award, None) if isinstance(each, Gain))
    return claim.times * sum(each.amount.plus for each in gains if _is_fixed(each, stock))


def _paid_once(claim: Claim) -> list[Effect]:
    return [each for each in parse_effects(claim.award, None) if not _is_fixed(each, XP, WYRDSTONE)]


def _fighters(side: Side) -> list[int]:
    return [id for id, models in side.fielded.items() if models]


def experience_won(side: Side) -> Counter[int]:
    """Return each warrior's experience for objectives. The warband's goes to all who fought."""
    won: Counter[int] = Counter()
    for claim in side.claims:
        for warrior in [claim.warrior] if claim.warrior else _fighters(side):
            won[warrior] += _fixed(claim, XP)
    return +won


def shards_won(battle: Battle, side: Side) -> int:
    """Return the wyrdstone that a side typed, or else what the scenario gives it."""
    if side.account and (side.account.wyrdstone or side.account.says_shards):
        return side.account.wyrdstone
    shards = sum(_fixed(claim, WYRDSTONE) for claim in side.claims)
    if side.carried:
        shards += max(side.carried - _heroes_down(battle, side), 0)
        for enemy in battle.enemies_of(side):
            shards += min(_heroes_down(battle, enemy, by=side), enemy.carried)
    return shards


def _heroes_down(battle: Battle, side: Side, by: Side | None = None) -> int:
    fallen = set(battle.out_of_action(side))
    if by and len(battle.enemies_of(side)) > 1:
        takedowns = by.account.takedowns if by.account else []
        fallen &= {each.victim for each in takedowns if each.warband == side.warband}
    return len(fallen.intersection(side.heroes))


def counts_shards(draft: Draft, battle: Battle, side: Side) -> bool:
    """Whether the bot can work out a side's shards. It cannot if it never rolled those carried."""
    scenario = scenario_of(draft, battle)
    kinds = [throw.kind for throw in read_rolls(scenario.rolls)] if scenario else []
    return scenario is not None and (side.carried > 0 or "carried" not in kinds)


def pay_awards(draft: Draft, battle: Battle) -> None:
    """Pay each side for taking part, for the win and for its objectives, in that order."""
    scenario = scenario_of(draft, battle)
    battle.pays_winner = bool(scenario and (scenario.winning or scenario.loot))
    looter = battle.reporter if battle.reporter in battle.winners else next(iter(battle.winners), 0)
    for side in (side for side in battle.sides if side.took_part):
        subject = Subject(Clerk(draft, side.warband), place=battle.title)
        for item, amount in Counter(side.finds).items():
            subject.clerk.stash(item, amount)
        if scenario:
            _give(subject, side, parse_effects(scenario.taking_part, None))
        if scenario and side.warband in battle.winners:
            _give(subject, side, parse_effects(scenario.winning, None))
        if scenario and scenario.loot and side.warband == looter:
            _give(subject, side, parse_effects(scenario.loot, None))
            _give(subject, side, (Do(Verb.ITEM, *MANSION[face]) for face in battle.unfound))
            if len(battle.winners) > 1:
                subject.clerk.say("There is one lot of loot, which the allies share as they agree.")
        _pay_claims(subject.clerk, side, _each_time(side.claims))
        _announce(battle, subject.clerk)


def pay_new_claims(draft: Draft, battle: Battle, side: Side, before: list[Claim]) -> None:
    """Pay what a form adds after the confirmation. It cannot withdraw what has been paid."""
    old, new = _each_time(before), _each_time(side.claims)
    for claim in old - new:
        if _paid_once(claim):
            raise Refusal(
                f"“{claim.objective}” has been paid, so leave it on the form. "
                "A GM can /gm undo the payment."
            )
    clerk = Clerk(draft, side.warband)
    _pay_claims(clerk, side, new - old)
    _announce(battle, clerk)


def _each_time(claims: list[Claim]) -> Counter[Claim]:
    return Counter({claim.model_copy(update={"times": 1}): claim.times for claim in claims})


def _pay_claims(clerk: Clerk, side: Side, claims: Counter[Claim]) -> None:
    for claim in claims.elements():
        warrior = clerk.warband.warrior(claim.warrior)
        _give(Subject(clerk, warrior, place=claim.objective), side, _paid_once(claim))


def _give(subject: Subject, side: Side, effects: Iterable[Effect]) -> None:
    """Apply effects. Experience for no one warrior goes to all who fought, with the game's."""
    others = []
    for effect in effects:
        match effect:
            case Gain(stock, amount, 1) if stock == XP and subject.warrior is None:
                points = subject.roll(amount, "Experience")
                side.awards |= {id: side.awards.get(id, 0) + points for id in _fighters(side)}
                subject.say(f"+{points} XP for all who fought, with the game's experience")
            case _:
                others.append(effect)
    subject.perform(others)


def _announce(battle: Battle, clerk: Clerk) -> None:
    report = clerk.report()
    if report.results or report.rolls:
        rolled = [Rolled(warband=clerk.warband.name, report=report)]
        heading = f"Battle {battle.id} · {battle.title}"
        clerk.draft.announce(TableRolled(table="Spoils", occasion=heading, rolled=rolled))
