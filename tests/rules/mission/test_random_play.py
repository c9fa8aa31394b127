"""Whole games of random taps on whatever the cards offer."""

import random
from collections import Counter

import pytest

from cogs.kit import Menu, cards_of
from rules.core import Query, perform
from rules.mission import MissionEvent, StartMission
from rules.mission.acting import Ordered
from rules.mission.turns import HandedOver, TurnBegan
from tests.support.game import ANNA, Game, every

OBJECTIVES = ["Kill the Leader", "Plunder", "Scout", "Disruption", "Terror"]
# For each side in each of 8 turns: 4 actions, 4 outcomes and an end. Free choices come on top.
MOST_TAPS = 1 + 8 * 2 * 9


def offers(outcome):
    """The commands behind each control of the newest board."""
    [card] = cards_of(every(outcome, MissionEvent)[-1:])
    for control in card.controls:
        if isinstance(control, Menu):
            fill = control.command.model_copy
            yield [fill(update={control.field: choice.value}) for choice in control.choices]
        elif not isinstance(control.command, Query):
            yield [control.command]


def check_board(mission):
    crowd = Counter()
    for unit in mission.units:
        if unit.in_line:
            attacks = unit.force == mission.aggressor.force
            row = unit.place.depth if attacks else 4 - unit.place.depth
            crowd[unit.place.area, row, attacks if row == 2 else None] += 1
        if unit.routed or unit.name == "Benaudi Monks":
            assert unit.place == "reserve"
    assert max(crowd.values(), default=0) <= 2
    assert mission.turn <= 8


class Umpire:
    """Keeps its own count of what the text limits, from the orders alone."""

    def __init__(self):
        self.assassinations = self.orders_watched = 0

    def watch(self, before, outcome):
        for began in every(outcome, TurnBegan):
            self.allowed = [roll.total for roll in began.rolls[::2]]
            self.held = [
                ("centre", "left", "right")[(roll.total - 1) // 2] for roll in began.rolls[1::2]
            ]
        if every(outcome, TurnBegan | HandedOver):
            self.side, self.orders, self.rode_in = len(every(outcome, HandedOver)), [], set()
        for event in every(outcome, Ordered):
            if event.order.verb != "pass":
                self._order(before, event.order)

    def _order(self, before, order):
        self.orders.append(order)
        self.orders_watched += 1
        unit, units = before.units[order.unit], before.units
        assert unit.force == before.sides[self.side].force
        assert len(self.orders) <= self.allowed[self.side]
        assert sum(units[each.unit].commands for each in self.orders) <= 2
        attacked = [each.target for each in self.orders if each.verb in ("attack", "shoot")]
        supports = [each for each in self.orders if each.verb == "support"]
        assert len(attacked) == len(set(attacked))
        assert len(supports) == len({s.unit for s in supports}) == len({s.target for s in supports})
        by_commander = {each.verb for each in self.orders if units[each.unit].commands}
        assert not {"support", "rally"} <= by_commander
        if unit.place.area == self.held[self.side] and order.verb not in ("rally", "wait"):
            assert order.verb in ("attack", "shoot") and unit.id in self.rode_in
        if unit.place == "reserve" and unit.troop == "Rider":
            self.rode_in.add(unit.id)
        self.assassinations += order.verb == "assassinate"
        assert self.assassinations <= 1


def play_out(game, chance, objective):
    outcome = game.do(ANNA, StartMission(objective=objective))
    umpire, taps = Umpire(), 0
    while not (mission := every(outcome, MissionEvent)[-1].mission).is_over():
        controls = list(offers(outcome))
        assert controls, "the game is stuck"
        for command in map(chance.choice, controls):  # a refusal would raise
            game.read(lambda draft, command=command: perform(draft, command), ANNA)
        command = chance.choice(chance.choice(controls))
        outcome = game.do(ANNA, command)
        umpire.watch(mission, outcome)
        after = every(outcome, MissionEvent)[-1].mission
        check_board(after)
        if mission.combat and mission.combat.shooting:
            assert not mission.combat.target_modifiers
        taps += after.turn > 0 and "pass" not in getattr(command, "order", "")
        assert taps <= MOST_TAPS
    assert umpire.orders_watched
    return mission.verdict


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_random_legal_play_ends_is_never_refused_and_keeps_the_limits(tmp_path, objective):
    game = Game(tmp_path / "game.db", seed=OBJECTIVES.index(objective))
    try:
        verdict = play_out(game, random.Random(objective), objective)
    finally:
        game.close()
    assert (verdict.winner is None) == (verdict.ending == "draw")
