"""Shortcuts for tests that need a battle to have happened."""

from rules.battle import Battle, Confirm, Report, StartBattle
from rules.warband import warband_named


def start(game, actor, *opponents, scenario="Skirmish", dice=None):
    return game.do(actor, StartBattle(opponents=list(opponents), scenario=scenario, dice=dice))


def agree(game, reporter, confirmer, *winners):
    game.do(reporter, Report(names=list(winners)))
    return game.do(confirmer, Confirm())


def battle(game, id=1):
    return game.read(lambda draft: draft.get(Battle, id))


def edit(game, name, change):
    """Change a warband directly."""
    game.arrange(lambda draft: change(warband_named(draft, name)))
