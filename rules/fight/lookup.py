"""Finding the fight and the models that a command means."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rules.battle import Reference, Status, battles_of, own_battle
from rules.battle.model import battle_game
from rules.combat import MissingProfile
from rules.core import Command, Draft, Offer, Query, Refusal, folded, listed, take_step
from rules.core.names import not_found
from rules.fight.forces import Figure
from rules.fight.scene import Scene, after_action, find_games, open_fight, scene_of
from rules.warband import warband_of


class InFight(Command):
    """A button gives `game` and `step`. A slash command may name a `battle`."""

    battle: Reference = None
    game: str = ""
    step: int | None = None


class ShowFight(InFight, Query):
    tag = "fight.status"


class OpenProfile(InFight, Query):
    tag = "fight.profile_form"

    model: str


def offer_to_show(game: str) -> Offer:
    return Offer(label="Show the fight", command=ShowFight(game=game))


def find_scene(draft: Draft, command: InFight, closed_too: bool = False) -> Scene:
    """Find a command's fight. With `closed_too`, its game may have a result that is unconfirmed."""
    scene = scene_of(draft, command.game or _game_meant(draft, command.battle, closed_too))
    if (scene.fight.closed and not closed_too) or not scene.forces:
        raise Refusal("That game is not being played just now. See /battle status.")
    return scene


def _game_meant(draft: Draft, reference: Reference, closed_too: bool) -> str:
    others: list[str] = []
    if reference is None:
        find_games(draft, others)
    own = warband_of(draft, draft.player)
    battles = battles_of(draft, own.id) if own else []
    if others and not any(battle.status is Status.PLAYING for battle in battles):
        return others[0]
    battle = own_battle(draft, reference, fits=lambda each: each.status is Status.PLAYING)
    if battle.status is Status.ARRANGED:
        raise Refusal(f"Battle {battle.id} has not begun. Begin it with /battle start.")
    if battle.has_report and not closed_too:
        raise Refusal(
            f"Battle {battle.id} has a result, so its fight is over. "
            "Correct who fell with /battle casualties."
        )
    return battle_game(battle.id)


@contextmanager
def looking(draft: Draft, command: InFight) -> Iterator[Scene]:
    """Find a command's fight, and give a refusal for want of a profile its button."""
    scene = find_scene(draft, command)
    try:
        yield scene
    except MissingProfile as missing:
        name = missing.fighter.name
        model = next(each.id for each in scene.figures.values() if each.label == name)
        form = OpenProfile(game=scene.fight.game, model=model)
        raise Refusal(missing.message, Offer(label="Enter the profile", command=form)) from None


@contextmanager
def playing(draft: Draft, command: InFight) -> Iterator[Scene]:
    """Like `looking`, for an action: refuse onlookers and stale buttons, and note who acted."""
    with looking(draft, command) as scene:
        scene.require_part()
        fight = scene.fight = open_fight(draft, scene.fight.game)
        take_step(draft, fight, command.step, offer_to_show(fight.game))
        fight.asking = None
        yield scene
        fight.latest[draft.player] = draft.number
        after_action(scene)


def figure_named(
    scene: Scene,
    typed: str,
    among: Sequence[Figure] = (),
    fits: Callable[[Figure], bool] = lambda _: True,
    likely: Callable[[Figure], bool] = lambda _: False,
) -> Figure:
    """Find a model by id, name or group. Where sides share the name, those `among` count.

    A group means its only model who `fits`, else the only `likely` one, else the first of several
    who are alike.
    """
    if typed in scene.figures:
        return scene.figures[typed]
    wanted, everyone = folded(typed), list(scene.figures.values())
    for pool in (among, everyone):
        for names in (_own_names, _group_names):
            if found := [each for each in pool if wanted in map(folded, names(scene, each))]:
                return _obvious(scene, [each for each in found if fits(each)] or found, likely)
    raise Refusal(
        not_found(typed, [each.label for each in among or everyone], "model in this game")
    )


def _own_names(scene: Scene, figure: Figure) -> tuple[str, ...]:
    return figure.name, f"{figure.name} ({scene.force_of(figure).name})"


def _group_names(scene: Scene, figure: Figure) -> tuple[str, ...]:
    side = scene.force_of(figure).name
    groups = filter(None, (figure.group, figure.plural))
    return tuple(
        name
        for group in groups
        for name in (group, f"{group} ({side})", f"{group} {figure.number}")
    )


def _obvious(scene: Scene, found: list[Figure], likely: Callable[[Figure], bool]) -> Figure:
    if len({each.group_id for each in found}) == 1:
        found = list(filter(likely, found)) or found
        if len({scene.fight.condition(each.id) for each in found}) == 1:
            return found[0]
    choices = [f"{each.label} ({scene.state(each).words})" for each in found[:10]]
    raise Refusal(f"Which one? Name {listed(choices, 'or')}.")


def own_figures(scene: Scene) -> list[Figure]:
    return [each for force in scene.own_forces() for each in force.figures]


def enemies_of(scene: Scene, figure: Figure) -> list[Figure]:
    return [each for each in scene.figures.values() if each.side != figure.side]


def targets_of(scene: Scene, figure: Figure) -> list[Figure]:
    """Return the enemies who can be hit, those whom he is fighting first."""
    if not (targets := list(filter(scene.can_be_hit, enemies_of(scene, figure)))):
        raise Refusal("No enemy is left on the table.")
    foes = scene.foes(figure)
    return sorted(targets, key=lambda each: each not in foes)


def own_figure(scene: Scene, typed: str, fits: Callable[[Figure], bool] | None = None) -> Figure:
    """Find a model that the acting player moves. A GM may name any."""
    figure = figure_named(scene, typed, own_figures(scene), fits or scene.can_be_hit)
    scene.control(scene.force_of(figure))
    return figure


# For autocomplete


def scene_named(draft: Draft, battle: str) -> Scene:
    return find_scene(draft, ShowFight(battle=battle or None))


def attacker_names(draft: Draft, battle: str = "") -> list[str]:
    scene = scene_named(draft, battle)
    return [each.label for each in own_figures(scene) if scene.can_act(each)]


def model_names(draft: Draft, battle: str = "") -> list[str]:
    """List every model of the game, the sender's own first."""
    scene = scene_named(draft, battle)
    return [each.label for each in (*own_figures(scene), *scene.figures.values())]


def target_names(draft: Draft, battle: str = "", attacker: str = "") -> list[str]:
    scene = scene_named(draft, battle)
    own = own_figures(scene)
    others = [each for each in scene.figures.values() if each not in own]
    if attacker:
        others = enemies_of(scene, figure_named(scene, attacker, own, likely=lambda _: True))
    return [each.label for each in others or own if scene.can_be_hit(each)]


def side_names(draft: Draft, battle: str = "") -> list[str]:
    return [force.name for force in scene_named(draft, battle).forces]
