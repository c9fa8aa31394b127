"""A battle's fight: who is fielded, the result of a rout, and filling in the casualty forms."""

from collections import Counter

from rules.battle import Battle, Briefing, Side, Status, report
from rules.battle.model import Account, Claim, Role, Takedown, battle_game
from rules.battle.monsters import MONSTERS
from rules.battle.opening import arriving, random_edge
from rules.battle.scenarios import Achiever, Objective, scenario_of
from rules.battle.views import offer_to_show
from rules.combat import State
from rules.core import Draft, GameRecord, Offer, listed
from rules.core.family import ModelRecord
from rules.fight.aiming import attack_offers
from rules.fight.forces import Force, force_of
from rules.fight.lair import LAIR, lair_of
from rules.fight.lookup import ShowFight
from rules.fight.scene import Scene, end_fight, fight_of, open_fight, scene_of
from rules.fight.supplies import use_up_supplies
from rules.warband import Kind, Warband

_WOUNDED, _SLEW = "Wounds dealt to the monster", "Slew the monster"  # Monster Hunt's objectives


def battle_of(scene: Scene) -> Battle | None:
    """Return the battle that a scene belongs to, if its game is one."""
    [(tag, id)] = scene.fight.references()
    return scene.draft.find(Battle, id) if tag == Battle.tag else None


def begin(draft: Draft, battle: Battle) -> None:
    open_fight(draft, battle_game(battle.id))


def line_up(scene: Scene) -> None:
    battle = battle_of(scene)
    if battle is None or battle.status is Status.ARRANGED or scene.fight.over:
        return
    if battle.status is not Status.PLAYING and not scene.fight.id:
        return
    scene.title, scene.first = battle.title, battle.first
    scenario = scenario_of(scene.draft, battle)
    scene.offers.append(offer_to_show(battle, "The result" if battle.has_report else "Who won?"))
    for side in battle.sides:
        if side.took_part:
            warband = scene.draft.get(Warband, side.warband)
            scene.forces.append(force := force_of(scene.draft, warband, side.fielded))
            force.tests_rout = scenario is None or scenario.rout_tests
            if side.role is Role.DEFENDER:
                _hold_back(force, set(battle.awaited) - set(scene.fight.arrived))
    if scenario and scenario.turns and scene.fight.turn >= scenario.turns:
        scene.notes.append(f"The game ends when each side has had {scenario.turns} turns.")
    if monster := next((each for each in MONSTERS if each.name == battle.monster), None):
        scene.forces.append(lair_of(monster))


def _hold_back(force: Force, warriors: set[int]) -> None:
    for figure in (each for id in warriors for each in force.models_of(id)):
        figure.absent, figure.is_awaited = "has not arrived", True


def roll_arrivals(scene: Scene, force: Force) -> None:
    """From a surprised defender's second turn on, roll for those who are not there yet."""
    if scene.fight.turn == 1:
        return
    awaited = [each for each in force.figures if each.is_awaited and each.number == 1]
    here = arriving(scene.draft, [each.warrior for each in awaited if each.warrior])
    for figure in awaited:
        if figure.warrior in here:
            scene.bring_on(figure)
    if here:
        who = listed(each.name for each in here)
        scene.notes.append(f"Arriving at edge {random_edge(scene.draft)}, free to charge: {who}.")
    if late := [each.group for each in awaited if each.is_awaited]:
        scene.notes.append(f"Still to come: {listed(late)}.")


def brief(draft: Draft, battle: Battle, briefing: Briefing) -> None:
    if battle.status is Status.PLAYING and not (battle.scenario_chooser or battle.role_chooser):
        game = battle_game(battle.id)
        briefing.offers += [
            *attack_offers(game),
            Offer(label="Fight", command=ShowFight(game=game)),
        ]


def list_models(draft: Draft, battle: Battle, record: GameRecord) -> None:
    if battle.is_over() or battle.status is Status.ARRANGED:
        return
    record.models = model_records(draft, battle_game(battle.id))


def model_records(draft: Draft, game: str) -> list[ModelRecord]:
    """List a game's models for an export's summary."""
    scene = scene_of(draft, game)
    return [
        ModelRecord(
            warband=force.name, name=each.name, state=scene.state(each), wounds=scene.wounds(each)
        )
        for force in scene.forces
        for each in force.figures
    ]


def report_last_side(scene: Scene, routed: Force) -> None:
    """Put the result forward once routs have left one warband, unless its family has."""
    battle = battle_of(scene)
    left = [force.id for force in scene.forces if force.warband and scene.is_in_game(force)]
    if battle and battle.status is Status.PLAYING and len(left) == 1:
        report(scene.draft, battle, left, routed.id if routed.warband else None)


def fill_in_forms(draft: Draft, battle: Battle) -> None:
    """Close the fight and add its casualties to the forms, once, so that corrections stand."""
    fight = fight_of(draft, battle_game(battle.id))
    if fight is None or fight.closed:
        return
    fight.closed, fight.asking = True, None
    if State.OUT_OF_ACTION not in fight.states.values() and not fight.dealt:
        return
    scene = scene_of(draft, fight.game)
    for side in battle.sides:
        if force := scene.force(side.warband):
            side.account = _account(scene, battle, side, force)


def _account(scene: Scene, battle: Battle, side: Side, force: Force) -> Account:
    account = side.account.model_copy(deep=True) if side.account else Account()
    fallen = Counter(each.warrior.id for each in scene.out_of_action(force) if each.warrior)
    account.out_of_action = dict(Counter(battle.out_of_action(side)) | fallen)
    account.says_who_fell = True
    typed = list(account.takedowns)
    for id, felling in scene.fight.felled.items():
        victim, victor = scene.figures.get(id), scene.figures.get(felling.by)
        if not (victim and victor and victor.warrior and victor.side == force.id != victim.side):
            continue
        if victor.warrior.kind is not Kind.HERO or scene.state(victim) is not State.OUT_OF_ACTION:
            continue
        takedown = unnamed = Takedown(hero=victor.warrior.id)
        if victim.warrior:
            takedown = Takedown(hero=unnamed.hero, warband=victim.side, victim=victim.warrior.id)
        if same := next((each for each in (takedown, unnamed) if each in typed), None):
            typed.remove(same)  # its player has entered this one during the game
        else:
            account.takedowns.append(takedown)
    scenario = scenario_of(scene.draft, battle)
    for objective in scenario.objectives if scenario else ():
        if all(claim.objective != objective.name for claim in account.claims):
            account.claims += [
                Claim(objective=objective.name, award=objective.award, warrior=id, times=times)
                for id, times in _achieved(scene, force, objective).items()
            ]
    return account


def _achieved(scene: Scene, force: Force, objective: Objective) -> Counter[int]:
    """Count by warrior how often the fight has seen a side meet an objective."""
    fight, met = scene.fight, Counter[int]()
    slayers = (each.by for id, each in fight.felled.items() if id.startswith(f"{LAIR}."))
    deeds = {_WOUNDED: fight.dealt, _SLEW: Counter(slayers)}.get(objective.name, {})
    for figure in force.figures:
        warrior = figure.warrior
        if warrior and (objective.by is not Achiever.HERO or warrior.kind is not Kind.HENCHMEN):
            met[warrior.id] += deeds.get(figure.id, 0)
    return +met


def end(draft: Draft, battle: Battle) -> None:
    fight = fight_of(draft, game := battle_game(battle.id))
    if fight and fight.is_used and battle.status is Status.CONFIRMED and not battle.forfeited:
        use_up_supplies(scene_of(draft, game))
    end_fight(draft, game)
