"""A raid's fight: who is on the table, and keeping its models and the raid's counts in step."""

from collections.abc import Iterator

from rules.battle import Battle
from rules.combat import State
from rules.core import Draft, Offer, counted, player_label
from rules.fight import Felling, Figure, Force, Scene, force_of, open_fight, scene_of
from rules.raid import tables
from rules.raid.lookup import ShowRaid, raid_of
from rules.raid.model import TOWNSFOLK, Raid
from rules.raid.townsfolk import EndTurn
from rules.warband import Kind, Warband, Warrior

TOWNSMAN, INHABITANT = "Townsman", "Inhabitant"


def raid_in(scene: Scene) -> Raid | None:
    [(tag, id)] = scene.fight.references()
    raid = scene.draft.find(Raid, id) if tag == Raid.tag else None
    return raid if raid and not raid.over else None


def own_raids(draft: Draft, games: list[str]) -> None:
    """Add the acting player's raids or, if nothing else is being played, the only one."""
    player = player_label(draft.player)
    raids = [raid for id in draft.ids(Warband, player) if (raid := raid_of(draft, id))]
    raids += draft.all(Raid, player)
    if not raids and len(every := draft.all(Raid)) == 1 and not draft.all(Battle):
        raids = every
    games += [raid.game for raid in raids]


def line_up(scene: Scene) -> None:
    if (raid := raid_in(scene)) is None:
        return
    warband = scene.draft.get(Warband, raid.warband)
    fielded = {each.id: raid.models_of(each) for each in warband.warriors}
    raiders = force_of(scene.draft, warband, fielded)
    for id, count in raid.surrendered.items():
        for figure in _on_their_feet(scene, raiders.models_of(id))[::-1][:count]:
            figure.absent = "has surrendered"
    townsfolk = Force(TOWNSFOLK, "Townsfolk", raid.townsfolk_player)
    townsfolk.add(1, TOWNSMAN, raid.townsmen, tables.TOWNSMAN, tables.TOWNSMAN_HAS)
    townsfolk.add(2, INHABITANT, raid.inhabitants, tables.INHABITANT, tables.INHABITANT_HAS)
    for figure in townsfolk.figures:
        figure.plural = "Townsmen" if figure.group == TOWNSMAN else "Inhabitants"
    for force in (raiders, townsfolk):
        force.tests_rout = force.may_rout = False
    scene.title, scene.forces, scene.notes = "Raid", [raiders, townsfolk], _notes(raid)
    scene.offers.append(Offer(label="Search, burn or leave", command=ShowRaid(raid=raid.id)))
    # Until a turn has been passed in the fight, only the sender shows whose turn it is.
    defends = scene.draft.player == raid.townsfolk_player
    if (scene.fight.active or (TOWNSFOLK if defends else raid.warband)) == raid.warband:
        scene.passes_turn = _offer_to_end_turn(raid)


def _offer_to_end_turn(raid: Raid) -> Offer:
    return Offer(label="End raiders' turn", command=EndTurn(raid=raid.id, step=raid.step))


def _notes(raid: Raid) -> list[str]:
    overdue = "overdue" if raid.turn > raid.turn_limit else f"away by turn {raid.turn_limit}"
    return [f"Captives make {counted(raid.slaves, 'slave')} · {overdue}"]


def _on_their_feet(scene: Scene, figures: list[Figure]) -> list[Figure]:
    return [
        each for each in figures if scene.state(each) is not State.OUT_OF_ACTION and not each.absent
    ]


def keep_time(scene: Scene, force: Force) -> None:
    """Number a turn that was passed in the fight as the raid does."""
    if raid := raid_in(scene):
        is_raiders = force.id == raid.warband
        scene.fight.turn = raid.turn if is_raiders else max(raid.turn - 1, 1)
        scene.passes_turn = _offer_to_end_turn(raid) if is_raiders else None


def count_casualty(scene: Scene, victim: Figure, by: Figure | None, change: int) -> None:
    if (raid := raid_in(scene)) is None:
        return
    if warrior := victim.warrior:
        _add(raid.out_of_action, warrior.id, change, raid.at_large(warrior))
        return
    if victim.group == TOWNSMAN:
        raid.captive_townsmen = _within(raid.captive_townsmen + change, raid.townsmen)
    else:
        raid.captive_inhabitants = _within(raid.captive_inhabitants + change, raid.inhabitants)
    if by and by.warrior and by.warrior.kind is Kind.HERO:
        _add(raid.captures_by, by.warrior.id, change, raid.townsmen + raid.inhabitants)
    scene.notes = _notes(raid)


def _within(count: int, most: int) -> int:
    """A raid that release 1.1 began may have counted models whom its fight never saw fall."""
    return min(max(count, 0), most)


def _add(tally: dict[int, int], id: int, change: int, most: int) -> None:
    tally[id] = _within(tally.get(id, 0) + change, most)
    if not tally[id]:
        del tally[id]


def follow_counts(draft: Draft, raid: Raid, captor: Warrior | None = None) -> None:
    """Put models out of action, or bring them back, to match counts that were given by hand."""
    fight = open_fight(draft, raid.game)
    scene = scene_of(draft, raid.game)
    hero = next(
        (each for each in scene.figures.values() if captor and each.warrior is captor), None
    )
    by, victor = (hero.id, hero.name) if hero else ("", "")
    for figures, count in _counts(scene, raid):
        out = [each for each in figures if scene.state(each) is State.OUT_OF_ACTION]
        # Nobody has said which they are: the fallen are the likeliest, and then the last.
        left = sorted(_on_their_feet(scene, figures), key=lambda each: scene.state(each).is_down)
        for figure in left[::-1][: max(count - len(out), 0)]:
            fight.states[figure.id] = State.OUT_OF_ACTION
            if hero and not figure.warrior:
                felling = Felling(victim=figure.name, turn=fight.turn, by=by, victor=victor)
                fight.felled[figure.id] = felling
        credited = {id: felling.by for id, felling in fight.felled.items()}
        out.sort(key=lambda each: credited.get(each.id, "") != by)
        for figure in out[: max(len(out) - count, 0)]:
            del fight.states[figure.id]
            fight.felled.pop(figure.id, None)


def _counts(scene: Scene, raid: Raid) -> Iterator[tuple[list[Figure], int]]:
    """Yield the models of each group, and how many of them the raid has out of action."""
    raiders, townsfolk = scene.forces
    for id in dict.fromkeys(each.warrior.id for each in raiders.figures if each.warrior):
        yield raiders.models_of(id), raid.out_of_action.get(id, 0)
    for group, count in ((TOWNSMAN, raid.captive_townsmen), (INHABITANT, raid.captive_inhabitants)):
        yield [each for each in townsfolk.figures if each.group == group], count
