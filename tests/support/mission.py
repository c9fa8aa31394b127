"""A mission with a known deployment, for the tests of Against the Shadow.

               left              centre            right
    Shadow     Orc 1, Orc 2      Orc 3, Orc 4      Orc 5
    Riders     Rider 1, Rider 2  Rider 3, Rider 4  Village Resistance

The Free Riders (Anna) attack. The terrain is in the left, where a manor is too, and the centre.
"""

from rules.mission import (
    EndTurn,
    GiveOrder,
    Mission,
    PlaceUnit,
    SettleCombat,
    StartMission,
    legal_orders,
)
from tests.support.game import ANNA, BORIS, GM

HOLD = {"centre": 1, "left": 3, "right": 5}
LINE = "5 5 3 3 1"


def set_up(objective, **choices):
    """The options of a start with that deployment."""
    return {
        "aggressor": "Free Riders",
        "district": "Zorgotch",
        "no_terrain": "right",
        "manor": "left",
        "weather": "clear",
        "dice": f"{LINE} {LINE[2:] if objective == 'Terror' else LINE}",
    } | choices


def turn_dice(actions=4, holds="right", their_actions=4, they_hold="right"):
    return f"{actions} {HOLD[holds]} {their_actions} {HOLD[they_hold]}"


class Play:
    def __init__(self, game, objective="Disruption", **choices):
        self.game = game
        start = StartMission(
            opponent=BORIS.user, objective=objective, **set_up(objective, **choices)
        )
        self.id = game.do(ANNA, start).told[0].event.mission.id

    @property
    def mission(self):
        return self.game.read(lambda draft: draft.get(Mission, self.id))

    @property
    def mover(self):
        mission = self.mission
        return ANNA if mission.active is mission.aggressor else BORIS

    @property
    def result(self):
        verdict = self.mission.verdict
        return verdict and (verdict.winner, verdict.ending)

    def unit(self, name):
        return next(unit for unit in self.mission.units if unit.name == name)

    def begin(self, **rolls):
        self.game.do(ANNA, EndTurn(mission=self.id, dice=turn_dice(**rolls)))
        return self

    def place(self, *pairs):
        for unit, to in zip(pairs[::2], pairs[1::2], strict=True):
            self.game.do(GM, PlaceUnit(mission=self.id, unit=unit, to=to))
        return self

    def _order(self, verb, unit=None, aim=None, dice=None):
        aimed = {"to" if verb == "move" else "target": aim}
        return GiveOrder(mission=self.id, verb=verb, unit=unit, dice=dice, **aimed)

    def order(self, *order, **dice):
        return self.game.do(self.mover, self._order(*order, **dice))

    def refused(self, *order):
        return self.game.refused(self.mover, self._order(*order))

    def settle(self, outcome=None, dice=None):
        return self.game.do(self.mover, SettleCombat(mission=self.id, outcome=outcome, dice=dice))

    def fight(self, unit, target, outcome):
        self.order("attack", unit, target)
        return self.settle(outcome)

    def modifiers(self):
        combat = self.mission.combat
        both = combat.attacker_modifiers, combat.target_modifiers
        return tuple({each.reason: each.amount for each in side} for side in both)

    def verbs(self):
        return {order.verb for order in legal_orders(self.mission)}

    def hand_over(self, dice=None):
        """End the acting side's turn, as if its actions had been spent."""
        self.game.arrange(lambda draft: setattr(draft.get(Mission, self.id).active, "actions", 0))
        return self.game.do(self.mover, EndTurn(mission=self.id, dice=dice))

    def finish_turn(self, **next_turn):
        if self.mover is ANNA:
            self.hand_over()
        return self.hand_over(turn_dice(**next_turn) if next_turn else None)
