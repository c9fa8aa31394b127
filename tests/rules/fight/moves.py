"""Short ways to act in the Skirmish that the `game` fixture has begun."""

from rules.combat import State
from rules.fight import MakeAttack, Mark, PassTurn
from rules.fight.attacking import Fought
from rules.fight.turns import TurnBegun
from rules.warband import EditWarrior
from tests.support.game import ANNA, one
from tests.support.lineups import scene

GAME = "battle:1"
DOWN, STUNNED, OUT = State.KNOCKED_DOWN, State.STUNNED, State.OUT_OF_ACTION


def hurt(game):
    """Everybody who is not standing, by name."""
    seen = scene(game)
    return {seen.figures[id].label: state for id, state in seen.fight.states.items()}


def attack(game, attacker, target, dice, player=ANNA, **options):
    return game.do(player, MakeAttack(attacker=attacker, target=target, dice=dice, **options))


def lose(game, player, *models):
    for model in models:
        game.do(player, Mark(model=model, state=OUT))


def give(game, player, warrior, **what):
    game.do(player, EditWarrior(warrior=warrior, **what))


def end_turn(game, player=ANNA):
    return one(game.do(player, PassTurn()), TurnBegun).board


def strikers(outcome):
    return [blow.by for blow in one(outcome, Fought).blows]


def needs(outcome):
    """What each die of an action had to reach, as `hit 4`."""
    blows = one(outcome, Fought).blows
    return [f"{die.step} {die.need}" for blow in blows for die in blow.working.dice if die.need]
