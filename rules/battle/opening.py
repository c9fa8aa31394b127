"""The dice with which a scenario opens: counters, deployment and the first turn."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.battle.model import Battle, Role, Side
from rules.battle.monsters import MONSTERS
from rules.battle.scenario import roll_off
from rules.battle.scenarios import FirstTurn, Scenario, scenario_of
from rules.core import Draft, Refusal, counted, folded, highest_first, listed, multiple
from rules.core.amount import ONE, Amount, split_amount
from rules.warband import Kind, Warband, Warrior

MOST_ROLLS = 6  # of one scenario
MOST_COUNTED = 100  # by one of them
STARTS_ON = 4  # a surprised hero or group
EDGES = 4
WOODEN_MAN = "a Wooden Man (a Zombie with +1 S and +1 T, who stays in the mansion)"
D3 = Amount(1, 3)
# By the face of a D6. The Wooden Man is face 1, and nobody keeps him.
MANSION = {
    2: (D3, "Mandrake Root"),
    3: (D3, "Crimson Shade"),
    4: (ONE, "Lucky Charm"),
    5: (ONE, "Holy (Unholy) Relic"),
    6: (ONE, "Cathayan Silk Cloak"),
}


class Throw(NamedTuple):
    """One of a scenario's rolls, such as `count D3+1: Counters`."""

    kind: str
    amount: Amount
    words: str


def read_rolls(text: str) -> list[Throw]:
    throws = [_throw(part.strip()) for part in text.split(";") if part.strip()]
    if len(throws) > MOST_ROLLS:
        raise Refusal(f"That is {len(throws)} rolls; the limit is {MOST_ROLLS} a scenario.")
    return throws


def _throw(text: str) -> Throw:
    head, _, words = text.partition(":")
    for kind, (_, takes_amount, takes_words) in _KINDS.items():
        if folded(head).startswith(kind):
            amount, rest = split_amount(folded(head).removeprefix(kind).strip(), MOST_COUNTED)
            if not rest and (bool(amount), bool(words.strip())) == (takes_amount, takes_words):
                return Throw(kind, amount or ONE, words.strip())
    forms = (kind + " D3" * a + ": words" * w for kind, (_, a, w) in _KINDS.items())
    raise Refusal(f"“{text}” is not a roll. Rolls look like {'; '.join(forms)}.")


def open_scenario(draft: Draft, battle: Battle) -> None:
    """Roll the opening, unless the scenario or the roles that it needs are yet to be chosen."""
    scenario = scenario_of(draft, battle)
    if not (scenario and _present(battle)) or (battle.role_chooser and scenario.has_roles):
        return
    battle.opening, battle.first, battle.awaited = [], None, []
    for throw in read_rolls(scenario.rolls):
        battle.opening += _KINDS[throw.kind][0](draft, battle, throw)
    if first := _first(draft, battle, scenario):
        battle.first = first.warband


def _present(battle: Battle, role: Role | None = None) -> list[Side]:
    return [side for side in battle.sides if side.took_part and role in (None, side.role)]


def _warriors(draft: Draft, side: Side, *kinds: Kind) -> list[Warrior]:
    warriors = draft.get(Warband, side.warband).warriors
    return [each for each in warriors if side.fielded.get(each.id) and each.kind in (kinds or Kind)]


def _first(draft: Draft, battle: Battle, scenario: Scenario) -> Side | None:
    sides = _present(battle)
    if scenario.first_turn is FirstTurn.INITIATIVE:
        return _quickest(draft, battle, sides)
    if scenario.first_turn is not FirstTurn.ROLL_OFF:
        sides = _present(battle, Role(scenario.first_turn.value)) or sides
    return next(highest_first(draft.dice, sides, lambda side: f"First turn, {side.name}"))


def _quickest(draft: Draft, battle: Battle, sides: list[Side]) -> Side | None:
    """Return the side with the highest D6 plus its leader's Initiative, if those are known."""
    bonus = {}
    for side in sides:
        warband = draft.get(Warband, side.warband)
        leader = warband.warrior(warband.leader)
        if leader is None or "I" not in leader.profile:
            battle.opening.append(f"The bot does not know the Initiative of {side.name}'s leader.")
            return None
        bonus[side.warband] = leader.profile["I"]
    while len(sides) > 1:
        totals = [
            Amount(1, plus=bonus[side.warband]).roll(draft.dice, f"First turn, {side.name}")
            for side in sides
        ]
        sides = [side for side, total in zip(sides, totals, strict=True) if total == max(totals)]
    return sides[0]


def _count(draft: Draft, battle: Battle, throw: Throw) -> Iterator[str]:
    yield f"{throw.words}: {throw.amount.roll(draft.dice, throw.words)}."


def _per_warband(draft: Draft, battle: Battle, throw: Throw) -> Iterator[str]:
    each = [throw.amount.roll(draft.dice, f"{throw.words}, {s.name}") for s in _present(battle)]
    yield f"{throw.words}: {sum(each)}."


def _roll_off(draft: Draft, battle: Battle, throw: Throw) -> Iterator[str]:
    yield f"{roll_off(draft, _present(battle)).name} {throw.words.removesuffix('.')}."


def _order(draft: Draft, battle: Battle, throw: Throw) -> Iterator[str]:
    """A lone defender goes first, and the rest by a D6."""
    defenders = _present(battle, Role.DEFENDER)
    first = defenders if len(defenders) == 1 else []
    rest = [side for side in _present(battle) if side not in first]
    order = [*first, *highest_first(draft.dice, rest, lambda side: f"{throw.words}, {side.name}")]
    yield f"{throw.words} in this order: {', '.join(side.name for side in order)}."


def _carried(draft: Draft, battle: Battle, throw: Throw) -> Iterator[str]:
    for side in _present(battle):
        side.carried = throw.amount.roll(draft.dice, f"Shards, {side.name}")
        side.heroes = [hero.id for hero in _warriors(draft, side, Kind.HERO)]
        yield f"{side.name} carry {counted(side.carried, 'shard')}."


def _heroes_carry(draft: Draft, battle: Battle, throw: Throw) -> Iterator[str]:
    for side in _present(battle, Role.DEFENDER):
        shards = [
            f"{hero.name} ({throw.amount.roll(draft.dice, f'Shards, {hero.name}')})"
            for hero in _warriors(draft, side, Kind.HERO)
        ]
        yield f"Shards that {side.name} carry: {', '.join(shards) or 'none'}."


def _arrivals(draft: Draft, battle: Battle, throw: Throw) -> Iterator[str]:
    for side in _present(battle, Role.DEFENDER):
        warriors = _warriors(draft, side)
        here = arriving(draft, warriors) or warriors[-1:]
        battle.awaited = [each.id for each in warriors if each not in here]
        yield f"{side.name} start with {listed(each.name for each in here) or 'nobody'}."


def arriving(draft: Draft, warriors: list[Warrior]) -> list[Warrior]:
    """Roll for each of a surprised warband's heroes and groups, and return those who come."""
    faces = [draft.dice.roll(f"{each.name} on {STARTS_ON}+").total for each in warriors]
    return [each for each, face in zip(warriors, faces, strict=True) if face >= STARTS_ON]


def random_edge(draft: Draft) -> int:
    while (edge := draft.dice.roll("Edge").total) > EDGES:
        pass
    return edge


def _edge(draft: Draft, battle: Battle, throw: Throw) -> Iterator[str]:
    yield f"The attacker comes from edge {random_edge(draft)}."


def _monster(draft: Draft, battle: Battle, throw: Throw) -> Iterator[str]:
    monster = MONSTERS[draft.dice.roll("Monster").total - 1]
    battle.monster = monster.name
    yield str(monster)


def _mansion(draft: Draft, battle: Battle, throw: Throw) -> Iterator[str]:
    """The defender finds one thing for each attacker after the first. The rest is loot."""
    finds: dict[int, list[str]] = {}
    defender = next(iter(_present(battle, Role.DEFENDER)), None)
    while defender and len(finds) < min(len(_present(battle)) - 2, 6):
        if (face := draft.dice.roll("The defender's find").total) not in finds:
            amount, item = MANSION.get(face, (ONE, WOODEN_MAN))
            finds[face] = [item] * amount.roll(draft.dice, item)
    for side in battle.sides:
        kept = (items for face, items in finds.items() if face in MANSION and side is defender)
        side.finds = [item for items in kept for item in items]
    battle.unfound = [face for face in MANSION if face not in finds]
    if defender and finds:
        found = listed(multiple(items[0], len(items)) for items in finds.values())
        yield f"{defender.name} have found {found}."


# Each kind's dice, and whether it is written with an amount and with words.
_KINDS: dict[str, tuple[Callable[[Draft, Battle, Throw], Iterator[str]], bool, bool]] = {
    "count": (_count, True, True),
    "per warband": (_per_warband, True, True),
    "roll-off": (_roll_off, False, True),
    "order": (_order, False, True),
    "carried": (_carried, True, False),
    "heroes carry": (_heroes_carry, True, False),
    "arrivals": (_arrivals, False, False),
    "edge": (_edge, False, False),
    "monster": (_monster, False, False),
    "mansion": (_mansion, False, False),
}
