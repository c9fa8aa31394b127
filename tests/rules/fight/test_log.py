"""What the largest actions of a fight cost the log."""

from bot.history import packed
from rules.fight import FightOn, Shoot
from tests.rules.fight.moves import attack, end_turn, give, strikers
from tests.support.game import ANNA

LIMIT = 1500  # bytes, for one model's attacks


def stored(outcome):
    return len(packed(outcome.entry.model_dump_json()))


def test_a_volley_and_a_round_of_eight_combats_stay_far_below_the_limit_for_each_model(game):
    volley = game.do(ANNA, Shoot(attacker="Marksmen", target="Ulf", group=True, dice="1 2 3"))
    assert len(strikers(volley)) == 3 and stored(volley) < LIMIT

    give(game, ANNA, "Warriors", profile="A3")
    pairs = [(f"Warriors {n}", f"Brethren {n}") for n in (1, 2, 3)]
    pairs += [(f"Marksmen {n}", f"Thralls {n}") for n in (1, 2)]
    for ours, theirs in [*pairs, ("Odo", "Ulf"), ("Hans", "Pike"), ("Gunther", "Magister")]:
        attack(game, ours, theirs, None, hit=-10)
    end_turn(game)
    outcome = game.do(ANNA, FightOn())
    assert len(strikers(outcome)) >= 8 and stored(outcome) < 2 * LIMIT
