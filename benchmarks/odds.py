"""How long exact odds take: `python -m benchmarks.odds`."""

import asyncio
import gc
from contextlib import suppress
from statistics import median
from time import perf_counter

from rules.combat import Attack, Situation, fighter_from, melee, odds
from rules.core import Refusal

TARGET_MS = 100
RUNS = 9
VETERAN = {"M": 4, "WS": 4, "BS": 4, "S": 4, "T": 4, "W": 2, "I": 4, "A": 5, "Ld": 8}
DUELLIST = ["Sword", "Buckler", "Heavy Armour", "Helmet", "Step Aside", "Lucky Charm"]


def attack(has: list[str], attacks: int, defence: list[str]) -> Attack:
    attacker = fighter_from("Attacker", VETERAN | {"A": attacks}, has)
    target = fighter_from("Target", VETERAN, defence)
    return melee(attacker, target, Situation(charging=True, hated=True))


def six_attacks() -> Attack:
    """Two weapons and re-rolls, against a re-rolled parry, three saves and two Wounds."""
    return attack(["Mace", "Sword"], 5, DUELLIST)


def worst() -> Attack:
    """As many attacks as are allowed, of five kinds. The odds stop at their limit of cases."""
    has = ["Sword", "Axe", "Black Lotus", "Frenzy", "Great Claw", "Scorpion Tail", "Horned One"]
    return attack(has, 10, [*DUELLIST, "Regeneration"])


def milliseconds(prepare) -> float:
    start = perf_counter()
    with suppress(Refusal):
        odds(prepare())
    return (perf_counter() - start) * 1000


def six_attacks_ms() -> float:
    odds(six_attacks())  # a refusal must not pass for a quick answer
    return median(milliseconds(six_attacks) for _ in range(RUNS))


async def worst_ms() -> tuple[float, float]:
    """The worst case's time in a thread, and the event loop's longest wait meanwhile."""
    gc.freeze()  # as the bot does, or a full collection would walk all the loaded code
    work, wait = asyncio.create_task(asyncio.to_thread(milliseconds, worst)), 0.0
    while not work.done():
        start = perf_counter()
        await asyncio.sleep(0.001)
        wait = max(wait, perf_counter() - start)
    return work.result(), wait * 1000


if __name__ == "__main__":
    print(f"Six attacks: {six_attacks_ms():.0f} ms, of {TARGET_MS} allowed")
    print(
        "The worst case: {:.0f} ms, with others waiting {:.0f} ms".format(*asyncio.run(worst_ms()))
    )
