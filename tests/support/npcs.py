"""A shortcut for tests of the GM's warbands."""

from rules.warband.npcs import CreateNpc, Play
from tests.support.arrange import founding
from tests.support.game import GM


def found_npc(game, name, gm=GM):
    """Found one with the usual warriors, and leave the GM playing it."""
    _, *hires = founding(name)
    for command in (CreateNpc(name=name), Play(warband=name), *hires):
        game.do(gm, command)
    return game.warband(name)
