"""Making a city up, and finding fair places in any city to start from."""

from itertools import combinations, product
from math import ceil, sqrt
from random import Random

from rules.core import limits
from rules.turf.city import City, Street, link, steps_from, unlink

STREETS_PER_WARBAND = 6
SMALLEST_CITY = 12
SAFE_GAP = 3  # from this far apart, two warbands cannot meet on their first move

NAMESAKES = (
    "Tanners", "Gallows", "Candle", "Raven", "Comet", "Pilgrim", "Coopers", "Ash", "Beggars",
    "Chapel", "Dyers", "Eel", "Fletchers", "Grave", "Hammer", "Iron", "Jesters", "Knackers",
    "Lantern", "Masons", "Nettle", "Ostlers", "Plague", "Quill", "Rope", "Salt", "Tallow", "Urchin",
    "Vintners", "Widows", "Yew", "Bell", "Cinder", "Drovers", "Ember", "Friars", "Glovers", "Hound",
    "Ivy", "Kiln", "Leech", "Millers", "Oxblood", "Pewter", "Rat", "Sexton", "Thorn", "Weavers",
    "Witch", "Wolf",
)  # fmt: skip
WAYS = ("Row", "Lane", "Street", "Alley", "Square", "Yard", "Walk", "Hill", "Court", "Steps")


def size_for(warbands: int) -> int:
    return min(max(STREETS_PER_WARBAND * warbands, SMALLEST_CITY), limits.STREETS)


def generate(size: int, random: Random) -> City:
    """Streets on a grid, linked only to those beside them, never crossing."""
    city = City()
    columns = ceil(sqrt(size * 0.8))  # taller than wide, for a phone
    rows = ceil(size / columns)
    last_row = size - columns * (rows - 1)
    cells = [(x, y) for y in range(rows - 1) for x in range(columns)]
    cells += [((columns - last_row) // 2 + x, rows - 1) for x in range(last_row)]
    at = {}
    for cell, name in zip(cells, _names(size, random), strict=True):
        at[cell] = street = city.add(name)
        street.x, street.y = cell
    for x, y in product(range(columns), range(rows)):
        diagonal = random.choice([((x, y), (x + 1, y + 1)), ((x + 1, y), (x, y + 1))])
        pairs = [((x, y), (x + 1, y)), ((x, y), (x, y + 1))]
        for one, other in [*pairs, diagonal] if random.random() < 0.55 else pairs:
            if one in at and other in at:
                link(at[one], at[other])
    _block_with_rubble(city, random)
    return city


def _names(count: int, random: Random) -> list[str]:
    """A namesake comes again only when all have been used, so that names are quick to type."""
    namesakes = random.sample(NAMESAKES, len(NAMESAKES))
    ways = {namesake: random.sample(WAYS, len(WAYS)) for namesake in namesakes}
    picked = (namesakes[number % len(namesakes)] for number in range(count))
    return [f"{namesake} {ways[namesake].pop()}" for namesake in picked]


def _block_with_rubble(city: City, random: Random) -> None:
    """Take links out of crowded junctions, where a short way round remains."""
    pairs = [(a, city.streets[b]) for a in city.streets.values() for b in a.adjacent if a.id < b]
    for one, other in random.sample(pairs, len(pairs)):
        if min(len(one.adjacent), len(other.adjacent)) > 3 and _has_detour(city, one, other):
            unlink(one, other)


def _has_detour(city: City, one: Street, other: Street) -> bool:
    goal = set(other.adjacent) - {one.id}
    ways = [city.streets[id] for id in one.adjacent if id != other.id]
    return any(way.id in goal or goal.intersection(way.adjacent) for way in ways)


def fair_starts(city: City, free: list[int], rivals: list[int], count: int) -> list[int]:
    """Starts among the `free` streets, well away from one another and from the `rivals`.

    Of many tries it keeps the one in which the streets nearest to each start, and the ways out of
    each, are shared most evenly.
    """
    links = city.links
    steps = {id: steps_from(links, id) for id in links}
    plain = [id for id in free if not city.streets[id].is_special]
    places = plain if len(plain) >= count else free
    random = Random(0)

    def attempt() -> list[int]:
        gaps = {id: min((steps[id][at] for at in rivals), default=SAFE_GAP) for id in places}
        starts: list[int] = []
        for _ in range(count):
            widest = min(max(gaps.values()), SAFE_GAP)
            starts.append(random.choice([id for id, gap in gaps.items() if gap >= widest]))
            gaps = {id: min(gap, steps[id][starts[-1]]) for id, gap in gaps.items()}
        return starts

    def unfairness(starts: list[int]) -> tuple[int, float]:
        everyone = [*rivals, *starts]
        shares = dict.fromkeys(everyone, 0.0)
        for away in steps.values():
            least = min(away[start] for start in everyone)
            nearest = [start for start in everyone if away[start] == least]
            for start in nearest:
                shares[start] += 1 / len(nearest)
        exits = [len(links[start]) for start in everyone]
        gap = min((steps[a][b] for a, b in combinations(everyone, 2)), default=SAFE_GAP)
        spread = max(shares.values()) - min(shares.values()) + max(exits) - min(exits)
        return -min(gap, SAFE_GAP), spread

    tries = min(200, 120_000 // (len(links) * (len(rivals) + count)) + 1)
    return min((attempt() for _ in range(tries)), key=unfairness)
