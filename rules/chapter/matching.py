"""Who plays whom: the fewest rematches, then the best total ranking, then the newest opponents.

This is a maximum-weight perfect matching. For an odd number, three extra seats stand for the
three-sided game, and each scenario is tried for it in turn.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import combinations, product

Game = tuple[int, ...]
Scores = Mapping[int, Sequence[int]]  # by warband, one for each scenario
Edge = tuple[Hashable, Hashable, int]

# Each outweighs any total of the next, which is a count of earlier meetings.
_REMATCH = 10**10
_POINT = 10**5
_SEATS = ("seat 1", "seat 2", "seat 3")


def scores(ranking: Sequence[str], offered: Sequence[str]) -> list[int]:
    """Two points for each scenario ranked lower and one for each tie, so players weigh alike."""
    unranked = len(offered) - len(ranking)
    return [
        2 * (len(offered) - 1 - ranking.index(name)) if name in ranking else unranked - 1
        for name in offered
    ]


def totals(game: Game, points: Scores) -> list[int]:
    """What each scenario is worth to the players of one game."""
    return [sum(column) for column in zip(*(points[warband] for warband in game), strict=True)]


def best_games(points: Scores, history: Sequence[Sequence[Sequence[int]]]) -> list[Game]:
    """`history` has the games of each earlier chapter, oldest first."""
    if len(points) <= 3:
        return [tuple(points)] if len(points) > 1 else []
    last = history[-1] if history else ()
    camp = {warband: min(game) for game in last for warband in game}  # last chapter's game
    camp = {warband: camp.get(warband, warband) for warband in points}
    met = Counter(
        pair for games in history for game in games for pair in combinations(sorted(game), 2)
    )
    pairs: list[Edge] = [
        (a, b, max(totals((a, b), points)) * _POINT - (camp[a] == camp[b]) * _REMATCH - met[a, b])
        for a, b in combinations(sorted(points), 2)
    ]
    if len(points) % 2 == 0:
        return _games(_match(pairs)[1], points)
    # Scenarios that everyone values alike need only one try.
    columns = dict.fromkeys(zip(*points.values(), strict=True))
    tries = (_match(pairs + _seats(dict(zip(points, each, strict=True)), camp)) for each in columns)
    return _games(max(tries, key=lambda each: each[0])[1], points)


def _seats(worth: Mapping[int, int], camp: Mapping[int, int]) -> list[Edge]:
    """Ways into the three-sided game. Last chapter's opponents share a door that lets one through
    for nothing; whoever else of them takes a seat pays for the rematch."""
    edges: list[Edge] = []
    for number in sorted(set(camp.values())):
        members = [warband for warband in worth if camp[warband] == number]
        if len(members) == 1:
            edges += [(members[0], seat, worth[members[0]] * _POINT) for seat in _SEATS]
            continue
        outside, inside = ("outside", number), ("inside", number)
        edges.append((outside, inside, 0))
        edges += [(warband, outside, worth[warband] * _POINT) for warband in members]
        edges += [(inside, seat, 0) for seat in _SEATS]
        edges += [
            (warband, seat, worth[warband] * _POINT - _REMATCH)
            for warband, seat in product(members, _SEATS)
        ]
    return edges


def _match(edges: list[Edge]) -> tuple[int, set[tuple[Hashable, Hashable]]]:
    import networkx  # slow to load, and most starts of the bot never need it

    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return sum(graph.edges[edge]["weight"] for edge in matching), matching


def _games(matching: set[tuple[Hashable, Hashable]], points: Scores) -> list[Game]:
    games: list[Game] = [
        (min(a, b), max(a, b)) for a, b in matching if isinstance(a, int) and isinstance(b, int)
    ]
    seated = set(points).difference(*games)
    return sorted([*games, tuple(sorted(seated))] if seated else games)
