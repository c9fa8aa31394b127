"""How long the map takes to draw: `python -m benchmarks.map [FOLDER for the pictures]`."""

import sys
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from cogs.turf.lettering import fitted
from cogs.turf.picture import draw_map
from rules.turf import Holder, MapView
from rules.turf.generator import fair_starts, generate
from rules.turf.views import PartyView

TARGET_STREETS, TARGET_MS = 60, 300
SIZES = {7: 2, 30: 5, 60: 10, 200: 32}  # streets: warbands
RUNS = 9


def mid_campaign(streets: int, warbands: int) -> MapView:
    """Just after a reveal: most streets held, three parties a warband on the move, and brawls."""
    random = Random(streets)
    city = generate(streets, random)
    starts = fair_starts(city, list(city.streets), [], warbands)
    holders = []
    for id, start in enumerate(starts, 1):
        turf = [each for each in city.streets if city.nearest(each, starts) == start][:5]
        moves = [(at, random.choice(city.streets[at].adjacent)) for at in turf[:3]]
        parties = [
            PartyView(name="Party", street=to, models=random.randint(2, 12)) for _, to in moves
        ]
        holders.append(
            Holder(warband=id, name=f"Warband {id}", streets=turf, parties=parties, moves=moves)
        )
    for street in random.sample(list(city.streets.values()), streets // 7):
        street.gold, street.dice = 10, random.randint(0, 1)
    brawls = {holder.moves[0][1]: "Skirmish" for holder in holders[::2]}
    return MapView(
        title="Cometfall", chapter=4, streets=city.streets, holders=holders, brawls=brawls
    )


def drawn(streets: int) -> tuple[list[float], bytes]:
    """The milliseconds of each run, and the picture."""
    view, times = mid_campaign(streets, SIZES[streets]), []
    for _ in range(RUNS):
        fitted.cache_clear()
        start = perf_counter()
        picture = draw_map(view)
        times.append((perf_counter() - start) * 1000)
    return times, picture


def main() -> None:
    print("streets  warbands  median ms  slowest ms  KiB")
    medians = {}
    for streets, warbands in SIZES.items():
        times, picture = drawn(streets)
        medians[streets] = median(times)
        size = len(picture) // 1024
        print(f"{streets:7} {warbands:9} {medians[streets]:10.0f} {max(times):11.0f} {size:4}")
        for folder in sys.argv[1:]:
            (Path(folder) / f"map-{streets}.png").write_bytes(picture)
    if medians[TARGET_STREETS] >= TARGET_MS:
        sys.exit(f"{TARGET_STREETS} streets should take under {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
