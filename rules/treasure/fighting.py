"""A hunt's fight: reserves, monsters, and warbands that are wiped out or rout in it."""

from collections.abc import Iterator

from rules.battle import Battle, Side
from rules.battle.model import battle_game
from rules.core import Offer
from rules.fight import Aim, Choose, Force, Scene, battle_of
from rules.fight.model import Plan, pair_of
from rules.treasure import tables
from rules.treasure.deploying import Deploy
from rules.treasure.lookup import ShowHunt
from rules.treasure.model import MONSTERS, TREASURE, Hunt, Hunter, Turned
from rules.treasure.rewards import face_down
from rules.treasure.turns import EndTurn, Falter, decide, follow_losses, pass_lost_turn
from rules.treasure.views import Ask
from rules.warband import STATS


def _hunt_in(scene: Scene) -> tuple[Battle, Hunt] | None:
    battle = battle_of(scene)
    if battle and battle.family == TREASURE and scene.forces:
        return battle, scene.draft.get(Hunt, battle.id)
    return None


def line_up(scene: Scene) -> None:
    if (found := _hunt_in(scene)) is None:
        return
    battle, hunt = found
    for force in scene.forces:
        force.tests_rout, force.routs_at_will = False, True
    if not hunt.turn:
        scene.notes.append("Nobody has deployed, so every model counts as on the table.")
        scene.offers = [Offer(label="Deploy", command=Deploy(battle=hunt.id))]
        return
    order = [hunter.warband for hunter in hunt.hunters]
    scene.forces.sort(key=lambda force: order.index(force.id))
    for force in scene.forces:
        if side := battle.side(force.id):
            _hold_back(scene, force, hunt.hunter(force.id), side)
    if (monsters := _monsters(scene, hunt)).figures:
        scene.forces.append(monsters)
    scene.passes_turn = Offer(label="End turn", command=EndTurn(battle=hunt.id, step=hunt.step))
    scene.offers = list(_offers(hunt))
    if waiting := [each for each in hunt.standing if each.reserves]:
        counts = (f"{each.name} {sum(len(g.members) for g in each.reserves)}" for each in waiting)
        scene.notes.append(f"Models still to come: {', '.join(counts)}")
    scene.notes += [
        f"{hunter.name} must send a group or rout."
        for hunter in hunt.standing
        if hunter.must_choose
    ]


def _hold_back(scene: Scene, force: Force, hunter: Hunter, side: Side) -> None:
    """A group's models come on in the order of their numbers."""
    force.gone = hunter.out
    arrived, fallen = hunter.arrived, set(scene.out_of_action(force))
    for figure in force.figures:
        id = figure.warrior.id if figure.warrior else 0
        if figure.number > arrived[id]:
            figure.absent = "has not arrived"
        elif figure.number <= side.fallen.get(id, 0) and figure not in fallen:
            figure.absent = "was wiped out"


def _monsters(scene: Scene, hunt: Hunt) -> Force:
    force = Force(MONSTERS, "Monsters", None, takes_turns=False, tests_rout=False, may_rout=False)
    force.recovers_with = next((hunter.warband for hunter in hunt.standing), None)
    have_struck = {pair_of(key)[0] for key in scene.fight.bouts}
    for key, (face, monster) in enumerate(tables.MONSTERS.items(), 1):
        counters = [each for each in hunt.turned if each.face is face]
        profile = dict(zip(STATS, monster.profile, strict=True))
        figures = force.add(key, monster.name, len(counters), profile, tables.MONSTERS_HAVE[face])
        for figure, counter in zip(figures, counters, strict=True):
            is_new = (counter.turn, counter.warband) == (hunt.turn, hunt.current.warband)
            figure.is_charging = is_new and figure.id not in have_struck
    return force


def monster_offers(hunt: Hunt, counter: Turned) -> list[Offer]:
    """Offer the charge of the monster that has just come out, and the test that it may cause."""
    game, key = battle_game(hunt.id), list(tables.MONSTERS).index(counter.face) + 1
    number = sum(each.face is counter.face for each in hunt.turned)
    plan = Plan(attacker=f"{MONSTERS}.{key}.{number}").write()
    charge = Offer(label="Whom does it charge?", command=Aim(game=game, plan=plan))
    fear = Offer(label="Fear test", command=Choose(game=game, what="test"))
    return [charge, fear] if counter.face is tables.Face.DIRE_WOLF else [charge]


def _offers(hunt: Hunt) -> Iterator[Offer]:
    if hunter := next((each for each in hunt.standing if each.must_choose), None):
        send = Falter(battle=hunt.id, step=hunt.step, warband=hunter.warband, how="send")
        yield Offer(label="Send a group", command=send)
        yield Offer(label="Rout", command=send.model_copy(update={"how": "rout"}))
    elif hunt.with_counters and face_down(hunt):
        yield Offer(label="Turn a counter", command=Ask(battle=hunt.id, about="counter"))
    yield Offer(label="Table", command=ShowHunt(battle=hunt.id))


def quit_the_field(scene: Scene, force: Force) -> None:
    """The fight itself reports the result, if one warband is left."""
    if (found := _hunt_in(scene)) and (hunt := found[1]).turn:
        decide(scene.draft, hunt, hunt.hunter(force.id), "rout")
        hunt.step = scene.draft.number
        if len(hunt.standing) > 1:
            pass_lost_turn(scene.draft, hunt)


def notice_wipeouts(scene: Scene) -> None:
    found = _hunt_in(scene)
    if found is None or not found[1].turn or scene.fight.closed:
        return
    (battle, hunt), wiped = found, []
    for hunter in hunt.standing:
        force = scene.force(hunter.warband)
        on_table = [each for each in force.figures if not each.absent] if force else []
        if any(map(scene.can_be_hit, on_table)):
            hunter.must_choose = hunter.sending = False  # a casualty was corrected
        elif on_table and not (hunter.must_choose or hunter.sending):
            decide(scene.draft, hunt, hunter, "wiped")
            wiped.append(hunter)
    if wiped:
        hunt.step = scene.draft.number
        follow_losses(scene.draft, battle, hunt, wiped, "wiped")
