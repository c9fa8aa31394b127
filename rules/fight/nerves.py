"""Tests, spells, falls, and hits that come from no weapon."""

from enum import StrEnum
from typing import cast as as_type

from pydantic import Field

from rules import combat
from rules.catalogue import Spell, lists_of
from rules.combat import MOST_ATTACKS, Check, Modifiers, Situation, State, Tested
from rules.combat.modifiers import Bonus
from rules.core import Draft, Refusal, Rolling, checked_text, folded, limits, listed, rule
from rules.core.amount import split_amount
from rules.fight.attacking import fought
from rules.fight.blows import carry_out, land, quickened
from rules.fight.board import FightEvent, board_of
from rules.fight.combats import opponents
from rules.fight.forces import Figure
from rules.fight.lookup import (
    InFight,
    enemies_of,
    figure_named,
    own_figure,
    own_figures,
    playing,
    scene_named,
)
from rules.fight.model import Order
from rules.fight.scene import Scene
from rules.warband import Stat

MOST_INCHES = 100


class Trial(StrEnum):
    FEAR = "fear"  # on being charged
    FEAR_TO_CHARGE = "fear_to_charge"
    ALL_ALONE = "all_alone"
    STUPIDITY = "stupidity"
    RALLY = "rally"
    CLIMB = "climb"
    EDGE = "edge"
    WINDOW = "window"
    JUMP = "jump"
    DIVE = "dive"
    M = "M"
    WS = "WS"
    BS = "BS"
    S = "S"
    T = "T"
    W = "W"
    I = "I"  # noqa: E741
    A = "A"
    Ld = "Ld"


class TakeTest(InFight, Rolling):
    tag = "fight.test"

    model: str
    test: Trial = Trial.Ld
    leader: bool = False  # is in range, and lends his Leadership
    modifier: Bonus = 0
    inches: float | None = Field(default=None, ge=0, le=MOST_INCHES)
    engaged: bool | None = None  # if not said, whether he fought in this turn or the last


class Cast(InFight, Rolling):
    tag = "fight.cast"

    model: str
    spell: int | str = ""  # a button gives its place among his spells
    difficulty: int | None = Field(default=None, ge=2, le=20)
    modifier: Bonus = 0


class Fall(InFight, Rolling):
    tag = "fight.fall"

    model: str
    inches: float = Field(default=0, ge=0, le=MOST_INCHES)


class Hit(InFight, Rolling):
    """Automatic hits, as from a spell."""

    tag = "fight.hit"

    target: str
    strength: int = Field(default=3, ge=1, le=10)
    hits: int | str = 1  # or dice, such as D3
    by: str = ""
    no_save: bool = False


class BreakAway(InFight, Rolling):
    """A model who has failed his all alone test takes his enemies' free hits, and flees."""

    tag = "fight.flee"

    model: str


class Checked(FightEvent):
    tag = "fight.tested"

    model: str
    checks: list[Check]
    spell: str = ""
    typed: int = 0
    id: str = ""  # the model's, with the test and its height, for what may follow
    test: Trial | None = None
    inches: int = 0


@rule
def take_test(draft: Draft, command: TakeTest) -> None:
    with playing(draft, command) as scene:
        rallies = command.test is Trial.RALLY
        fits = (lambda each: scene.state(each) is State.FLEEING) if rallies else None
        figure = own_figure(scene, command.model, fits)
        if scene.state(figure) is State.OUT_OF_ACTION:
            raise Refusal(f"{figure.label} is out of action.")
        if command.test in (Trial.JUMP, Trial.DIVE):
            checks = _jump(scene, figure, command)
        else:
            tested = _test(scene, figure, command)
            scene.keep(figure, tested.condition)
            checks = [tested.check]
        scene.fight.discharge(figure.id, command.test)
        event = _checked(scene, figure, checks)
        event.test, event.inches = command.test, int(command.inches or 0)
        draft.announce(event)


def _checked(scene: Scene, figure: Figure, checks: list[Check], spell: str = "") -> Checked:
    return Checked(
        board=board_of(scene),
        model=figure.label,
        id=figure.id,
        checks=checks,
        spell=spell,
        typed=scene.typed_dice,
    )


@rule
def break_away(draft: Draft, command: BreakAway) -> None:
    with playing(draft, command) as scene:
        figure = scene.figure(command.model)
        if scene.state(figure) is not State.FLEEING:
            raise Refusal(f"{figure.label} is {scene.state(figure).words}, and does not flee.")
        if not (enemies := list(filter(scene.can_act, opponents(scene, figure)))):
            raise Refusal(
                f"I have seen no standing enemy fight {figure.label}. "
                "Each takes its hit with /fight attack and its free_hit option."
            )
        blows = []
        for enemy in enemies:
            if scene.can_be_hit(figure):
                held = scene.fight.hands.get(enemy.id, [])
                order = Order(attacker=enemy.id, target=figure.id, free=True, weapons=held)
                blows += carry_out(scene, order)
        notes = []
        if scene.state(figure) is State.FLEEING:
            notes.append(f'{figure.label} flees {combat.flight(draft.dice)}" away.')
        draft.announce(fought(scene, blows, notes))


def _jump(scene: Scene, figure: Figure, command: TakeTest) -> list[Check]:
    if (command.inches or 0) < 2:
        raise Refusal('Say how far down it is, with the inches option. Under 2" needs no test.')
    fighter, diving = quickened(scene, figure), command.test is Trial.DIVE
    return combat.jump_tests(
        fighter, command.inches or 0, scene.draft.dice, diving, command.modifier
    )


def _test(scene: Scene, figure: Figure, command: TakeTest) -> Tested:
    fighter, dice, bonus = scene.fighter(figure), scene.draft.dice, command.modifier
    chief = scene.lender(figure) if command.leader else None
    leader = scene.fighter(chief) if chief else None
    match command.test:
        case Trial.FEAR | Trial.FEAR_TO_CHARGE:
            charging = command.test is Trial.FEAR_TO_CHARGE
            return combat.fear_test(fighter, dice, charging, leader, bonus)
        case Trial.ALL_ALONE:
            return combat.all_alone_test(fighter, dice, leader, bonus)
        case Trial.STUPIDITY:
            engaged = bool(scene.foes(figure)) if command.engaged is None else command.engaged
            return combat.stupidity_test(fighter, dice, engaged, leader, bonus)
        case Trial.RALLY:
            return combat.rally_test(fighter, dice, leader, bonus)
        case Trial.Ld:
            return combat.leadership_test(fighter, dice, leader, bonus)
        case Trial.CLIMB:
            return combat.climbing_test(quickened(scene, figure), dice, bonus)
        case Trial.EDGE | Trial.WINDOW:
            window = command.test is Trial.WINDOW
            return combat.edge_test(quickened(scene, figure), dice, scene.switches, window, bonus)
        case Trial.I:
            fighter = quickened(scene, figure)
    return combat.characteristic_test(fighter, as_type("Stat", command.test.value), dice, bonus)


def spells_of(scene: Scene, figure: Figure) -> list[Spell]:
    lists, skills = lists_of(scene.draft), figure.warrior.skills if figure.warrior else []
    return [spell for skill in skills for spell in list(lists.candidates(Spell, skill))[:1]]


def spell_names(draft: Draft, battle: str = "", model: str = "") -> list[str]:
    scene = scene_named(draft, battle)
    return [each.name for each in spells_of(scene, figure_named(scene, model, own_figures(scene)))]


@rule
def cast(draft: Draft, command: Cast) -> None:
    with playing(draft, command) as scene:
        figure = own_figure(scene, command.model, scene.can_act)
        spell = _spell(scene, figure, command)
        difficulty = command.difficulty or spell.difficulty
        fighter = scene.fighter(figure)
        check = combat.cast(fighter, difficulty, draft.dice, spell.lore, command.modifier)
        draft.announce(_checked(scene, figure, [check], spell.name))


def _spell(scene: Scene, figure: Figure, command: Cast) -> Spell:
    known, lists = spells_of(scene, figure), lists_of(scene.draft)
    typed = checked_text(str(command.spell), "spell", limits.NAME)
    for place, spell in enumerate(known, 1):
        if folded(typed) in (str(place), folded(spell.name)) or (not typed and len(known) == 1):
            return spell
    if command.difficulty and not (typed and lists.recognise(Spell, typed)):
        return Spell(name=typed or "a spell", lore="")
    if not typed:
        choice = f": {listed((each.name for each in known), 'or')}" if known else ""
        raise Refusal(f"Name the spell that {figure.label} casts{choice}. Or give its difficulty.")
    return lists.require(Spell, typed)


@rule
def fall(draft: Draft, command: Fall) -> None:
    with playing(draft, command) as scene:
        figure, situation = own_figure(scene, command.model), Situation(switches=scene.switches)
        attack = combat.fall(scene.fighter(figure), command.inches, situation)
        draft.announce(fought(scene, [land(scene, attack, figure)]))


@rule
def hit(draft: Draft, command: Hit) -> None:
    with playing(draft, command) as scene:
        by = own_figure(scene, command.by) if command.by else None
        among = enemies_of(scene, by) if by else own_figures(scene)
        target = figure_named(scene, command.target, among, scene.can_be_hit)
        if by is None:
            scene.control(scene.force_of(target))
        hits, rest = split_amount(str(command.hits).strip(), MOST_ATTACKS)
        if rest or not hits:
            raise Refusal("Give the hits as a number, or as dice such as D3 or 2D6.")
        effects = Modifiers(fixed_strength=command.strength, no_save=command.no_save)
        attack = combat.spell_hits(
            scene.fighter(target),
            f"Strength {command.strength} hit",
            effects,
            hits.roll(draft.dice, "number of hits"),
            Situation(switches=scene.switches),
        )
        draft.announce(fought(scene, [land(scene, attack, target, by)]))
