import random
from itertools import combinations

import pytest

from rules.chapter.matching import best_games, scores


def every_way(warbands):
    """Each split into pairs, with one three-sided game if the number is odd."""
    if len(warbands) % 2:
        firsts = combinations(warbands, 3)
    else:
        firsts = ((warbands[0], other) for other in warbands[1:])
    for game in firsts:
        rest = [warband for warband in warbands if warband not in game]
        yield from ([game, *others] for others in (every_way(rest) if rest else [[]]))


def merit(games, points, last):
    rematches = sum(max(len(set(game) & set(old)) - 1, 0) for game in games for old in last)
    scenarios = range(len(points[1]))
    total = sum(max(sum(points[each][s] for each in game) for s in scenarios) for game in games)
    return -rematches, total


def random_points(chance, warbands, offered="abcd"):
    return {
        warband: scores(chance.sample(offered, chance.randint(0, len(offered))), offered)
        for warband in warbands
    }


@pytest.mark.parametrize("number", range(2, 10))
def test_no_other_split_is_better(number):
    chance, warbands = random.Random(number), list(range(1, number + 1))
    ways = list(every_way(warbands))
    for _ in range(8):
        points = random_points(chance, warbands)
        last = chance.choice(ways)[: chance.randint(0, 4)]

        games = best_games(points, [last])

        assert sorted(games) in map(sorted, ways)
        assert merit(games, points, last) == max(merit(way, points, last) for way in ways)


@pytest.mark.parametrize("number", [31, 32])
def test_a_full_campaign_all_get_their_first_choice_when_that_can_be_done(number):
    offered = "abcd"
    points = {id: scores([offered[id % 4]], offered) for id in range(1, number + 1)}
    last = [(id, id + 4) for id in range(1, 25) if id % 8 in (1, 2, 3, 4)]

    games = best_games(points, [last])

    assert sorted(id for game in games for id in game) == list(points)
    assert all(len({id % 4 for id in game}) == 1 for game in games)
    assert merit(games, points, last)[0] == 0


def test_without_preferences_everyone_meets_everyone_in_turn():
    history = []
    for _ in range(3):
        history.append(best_games({id: [0] for id in (1, 2, 3, 4)}, history))
    assert sorted(game for games in history for game in games) == [*combinations((1, 2, 3, 4), 2)]


def test_ranking_fewer_scenarios_gives_no_more_weight():
    assert scores("cab", "abc") == [2, 0, 4]
    assert scores("c", "abc") == [1, 1, 4]
    assert scores("", "abc") == [2, 2, 2]
