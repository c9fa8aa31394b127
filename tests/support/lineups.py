"""Looking at the fight of a family's game."""

from rules.fight import Aim, Mark, scene_of
from rules.fight.aiming import Prompted
from tests.support.game import GM, one


def muster(game, *players_and_warbands):
    for player, commands in players_and_warbands:
        for command in commands:
            game.do(player, command)


def scene(game, name="battle:1"):
    return game.read(lambda draft: scene_of(draft, name))


def states(game, name="battle:1"):
    """Everybody who is not standing, by name."""
    seen = scene(game, name)
    return {seen.figures[id].name: state.value for id, state in seen.fight.states.items()}


def attackers(game, player, name="battle:1"):
    """The menu behind the Attack button."""
    [pick] = one(game.do(player, Aim(game=name)), Prompted).picks
    return list(pick.choices.values())


def put_out(game, *models):
    """Return the outcome of the last."""
    return [game.do(GM, Mark(model=model, state="out_of_action")) for model in models][-1]
