"""The private menus that lead to every action other than an attack."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from rules.combat import State
from rules.combat.modifiers import Bonus
from rules.core import Draft, Event, Offer, Pick, Query, Refusal, rule
from rules.fight.aiming import Prompted, with_state
from rules.fight.forces import Figure
from rules.fight.lookup import InFight, ShowFight, find_scene, own_figures, targets_of
from rules.fight.marking import AskTakeBack, Mark
from rules.fight.nerves import Cast, Fall, Hit, TakeTest, Trial, spells_of
from rules.fight.scene import Scene
from rules.fight.turns import Rout

Action = Literal["test", "cast", "hit", "fall", "mark"]

_NERVES = {
    Trial.FEAR: "Fear, on being charged",
    Trial.FEAR_TO_CHARGE: "Fear, to charge",
    Trial.ALL_ALONE: "All alone",
    Trial.STUPIDITY: "Stupidity",
    Trial.RALLY: "Rally",
    Trial.Ld: "Leadership",
}
_OTHERS = {
    Trial.I: "Initiative",
    Trial.CLIMB: "Climbing",
    Trial.EDGE: "Knocked down at an edge",
    Trial.WINDOW: "Knocked down at a window",
    Trial.S: "Strength",
    Trial.T: "Toughness",
    Trial.WS: "Weapon Skill",
    Trial.BS: "Ballistic Skill",
}
_MODIFIERS = {str(n): f"{n:+}" for n in (3, 2, 1, -1, -2, -3)}
_QUESTIONS = {
    "test": "Who takes a test?",
    "cast": "Who casts?",
    "hit": "Whose spell or item causes the hits?",
    "fall": "Who falls?",
    "mark": "Whom do you correct?",
}


class Choose(InFight, Query):
    tag = "fight.choose"

    what: Action | None = None
    model: str = ""
    target: str = ""  # of hits
    modifier: Bonus = 0  # of a test or a spell


class HitsAsked(Event):
    tag = "fight.hits_asked"

    target: str
    command: Hit


@rule
def choose(draft: Draft, command: Choose) -> None:
    scene = find_scene(draft, command)
    scene.require_part()
    if command.what is None:
        test = Rout(game=scene.fight.game, step=scene.fight.step)
        pick = Pick(prompt="Modified rout test", command=test, field="modifier", choices=_MODIFIERS)
        draft.tell(Prompted(title="More in this fight", offers=_more(scene), picks=[pick]))
        return
    models = {command.model: ""} if command.model else _who(scene, command.what)
    if len(models) > 1:
        further = Choose(game=scene.fight.game, what=command.what)
        pick = Pick(prompt="Pick a model", command=further, field="model", choices=models)
        draft.tell(Prompted(title=_QUESTIONS[command.what], picks=[pick]))
        return
    figure = scene.figure(*models)
    if command.target:
        target = scene.figure(command.target)
        hit = Hit(game=scene.fight.game, step=scene.fight.step, target=target.id, by=figure.id)
        draft.tell(HitsAsked(target=target.label, command=hit))
    else:
        what, bonus = command.what, command.modifier
        picks = _last_step(scene, figure, what, bonus)
        if what in ("test", "cast"):
            again = Choose(game=scene.fight.game, what=what, model=figure.id)
            choices = _MODIFIERS | ({"0": "None"} if bonus else {})
            picks.append(Pick(prompt="Modifier", command=again, field="modifier", choices=choices))
        lines = [f"Modifier: {bonus:+}."] * bool(bonus)
        draft.tell(Prompted(title=figure.label, lines=lines, picks=picks))


def _more(scene: Scene) -> list[Offer]:
    game, step = scene.fight.game, scene.fight.step
    commands = {
        "Status": ShowFight(game=game),
        "Cast": Choose(game=game, what="cast"),
        "Spell damage": Choose(game=game, what="hit"),
        "Fall": Choose(game=game, what="fall"),
        "Mark": Choose(game=game, what="mark"),
        "Take back": AskTakeBack(game=game),
        "Rout test": Rout(game=game, step=step),
        "Rout by choice": Rout(game=game, step=step, voluntary=True),
    }
    return [Offer(label=label, command=command) for label, command in commands.items()]


def _who(scene: Scene, what: Action) -> dict[str, str]:
    fits: dict[str, Callable[[Figure], bool]] = {
        "cast": lambda each: scene.can_act(each) and bool(spells_of(scene, each)),
        "mark": lambda each: each.is_awaited or not each.absent,
    }
    pool = scene.figures.values() if what == "mark" and scene.acts_as_gm else own_figures(scene)
    figures = filter(fits.get(what, scene.can_be_hit), pool)
    if not (choices := {each.id: with_state(scene, each) for each in figures}):
        advice = " For a spell that is on no roster, use /fight cast." * (what == "cast")
        raise Refusal(f"None of your models can {what} just now.{advice}")
    return choices


def _last_step(scene: Scene, figure: Figure, what: Action, bonus: int) -> list[Pick]:
    def pick(prompt: str, command: InFight, field: str, choices: dict[str, str]) -> Pick:
        here = command.model_copy(update={"game": scene.fight.game, "step": scene.fight.step})
        return Pick(prompt=prompt, command=here, field=field, choices=choices)

    id = figure.id
    if what == "cast":
        spells = enumerate(spells_of(scene, figure), 1)
        choices = {str(place): spell.name for place, spell in spells}
        return [pick("Which spell?", Cast(model=id, modifier=bonus), "spell", choices)]
    if what == "hit":
        choices = {each.id: with_state(scene, each) for each in targets_of(scene, figure)}
        further = Choose(game=scene.fight.game, what=what, model=id)
        return [Pick(prompt="Who is hit?", command=further, field="target", choices=choices)]
    if what == "fall":
        heights = {str(n): f'{n}"' + " or more" * (n == 10) for n in range(1, 11)}
        return [pick("How far?", Fall(model=id), "inches", heights)]
    if what == "mark":
        states = {each.value: each.words.capitalize() for each in State}
        full = min(scene.profile(figure).get("W", 0), 24)
        wounds = {str(n): str(n) for n in range(full + 1)}
        left = [pick("Wounds left", Mark(model=id), "wounds", wounds)] if full else []
        return [pick("State", Mark(model=id), "state", states), *left]
    is_fleeing = scene.state(figure) is State.FLEEING
    nerves = {t.value: words for t, words in _NERVES.items() if is_fleeing or t is not Trial.RALLY}
    others = {trial.value: words for trial, words in _OTHERS.items()}
    test = partial(TakeTest, model=id, modifier=bonus)
    picks = [pick("Which test?", test(), "test", nerves | others)]
    if leader := scene.lender(figure):
        prompt = f'Within {leader.muster().always.leader_range}" of {leader.name}'
        picks.append(pick(prompt, test(leader=True), "test", nerves))
    farthest = min(figure.muster().always.safe_drop, 24)
    for prompt, trial, most in (("Jump", Trial.JUMP, farthest), ("Diving charge", Trial.DIVE, 0)):
        heights = {str(n): f'{n}"' for n in range(2, max(most, 6) + 1)}
        picks.append(pick(f"{prompt}: how far?", test(test=trial), "inches", heights))
    return picks
