"""The house rules of treasure hunts."""

from rules.core import GameRules


class TreasureRules(GameRules):
    prefix = "treasure"
    games = "Treasure hunts"
