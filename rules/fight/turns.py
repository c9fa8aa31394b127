"""Passing the turn, the recovery phase, and routing."""

from collections.abc import Iterator

from rules.combat import Check, State, may_rout, recover, rout_test, rout_tester
from rules.combat.modifiers import Bonus
from rules.core import Costly, Draft, Offer, Refusal, Rolling, ask_first, named, perform, rule
from rules.core.event import Summons
from rules.fight.battles import report_last_side
from rules.fight.board import FightEvent, Standing, board_of
from rules.fight.combats import sit_out
from rules.fight.forces import Figure, Force
from rules.fight.lookup import InFight, playing
from rules.fight.model import Duty, pair_of
from rules.fight.scene import Scene, on_rout, on_turn, open_fight, scene_of


class PassTurn(InFight, Rolling):
    tag = "fight.turn"

    side: str = ""  # whose turn begins, if not the next one's


class Rout(InFight, Rolling, Costly):
    tag = "fight.rout"

    voluntary: bool = False
    modifier: Bonus = 0
    side: str = ""
    early: bool = False  # its player knows that the losses do not call for it


class TurnBegun(FightEvent):
    tag = "fight.turn_begun"

    player: int | None
    recovered: list[Standing]

    def summons(self) -> Summons:
        return [self.player] if self.player else []


class RoutTested(FightEvent):
    tag = "fight.rout_tested"

    side: str
    routed: bool
    tester: str = ""
    check: Check | None = None  # None: by choice, or with nobody left to test
    voluntary: bool = False
    typed: int = 0


@rule
def pass_turn(draft: Draft, command: PassTurn) -> None:
    with playing(draft, command) as scene:
        if own := scene.passes_turn:
            if command.side:
                raise Refusal("This game keeps the order of its turns, so leave side out.", own)
            perform(draft, own.command)
            return
        fight, order = scene.fight, [force for force in scene.forces if force.takes_turns]
        ending = scene.force(fight.active) or _own_force(scene)
        if command.side:
            force = named(command.side, list(filter(scene.is_in_game, order)), "side")
        else:
            at = order.index(ending) + 1 if ending in order else 0
            force = next(filter(scene.is_in_game, order[at:] + order[:at]), ending)
        if fight.opener is None:
            fight.opener = ending.id
        elif _passes_the_opener(scene, ending, force):
            fight.turn += 1
        on_turn(scene, force)
        draft.announce(begin_turn(scene, force))


def follow_turn(draft: Draft, game: str, side: int, turn: int) -> TurnBegun | None:
    """Begin a side's turn in a game that counts them itself. Return the card, to be told.

    There is none while the game is played with real dice alone.
    """
    fight = open_fight(draft, game)
    fight.turn = turn
    if not fight.is_used:
        return None
    fight.active, fight.step, fight.asking = side, draft.number, None
    scene = scene_of(draft, game)
    return begin_turn(scene, force) if (force := scene.force(side)) else None


def _passes_the_opener(scene: Scene, ending: Force, beginning: Force) -> bool:
    ids = [force.id for force in scene.forces]
    start = ids.index(scene.fight.opener) if scene.fight.opener in ids else 0
    ids = ids[start:] + ids[:start]
    return ids.index(beginning.id) <= ids.index(ending.id)


def begin_turn(scene: Scene, force: Force) -> TurnBegun:
    """Begin a side's turn with its recovery phase, and return the card, which is not yet told."""
    fight, recovered = scene.fight, []
    sides = [each.id for each in scene.forces if force.id in (each.id, each.recovers_with)]
    for figure in scene.figures.values():
        before = fight.condition(figure.id)
        after = recover(before) if figure.side in sides else before.next_round()
        fight.keep(figure.id, after)
        if after.state is not before.state:
            recovered.append(Standing(figure.name, after.state))
    postponed = [key for key in fight.earlier_bouts if _was_postponed(scene, key)]
    fight.earlier_bouts = list(dict.fromkeys([*postponed, *fight.bouts]))
    fight.bouts, fight.openings, fight.have_shot = {}, {}, []
    fight.active, fight.last = force.id, None
    fight.rout_due = force.id if scene.must_test_rout(force) else None
    there = filter(scene.can_be_hit, force.figures)
    fight.duties = {each.id: duties for each in there if (duties := list(_duties(scene, each)))}
    return TurnBegun(board=board_of(scene), player=force.player, recovered=recovered)


def _was_postponed(scene: Scene, key: str) -> bool:
    """Whether a combat has waited through the turn that is ending."""
    figures = [scene.figures[id] for id in pair_of(key) if id in scene.figures]
    return bool(figures) and sit_out(scene, *figures)


def _duties(scene: Scene, figure: Figure) -> Iterator[Duty]:
    own = figure.muster().always
    if own.stupid and not own.immune_to_psychology:
        yield "stupidity"
    if scene.state(figure) is State.FLEEING:
        yield "rally"
    if own.heals and figure.id in scene.fight.lost:
        yield "herbs"


def _own_force(scene: Scene) -> Force:
    """Return the sender's side; for a GM, the one that must test, or whose turn it is."""
    due, active = scene.fight.rout_due, scene.active
    return min(
        scene.own_forces(),
        key=lambda force: (not force.player, force.id != due, force.id != active),
    )


@rule
def rout(draft: Draft, command: Rout) -> None:
    with playing(draft, command) as scene:
        force = named(command.side, scene.forces, "side") if command.side else _own_force(scene)
        scene.control(force)
        _require_shaken(scene, force, command)
        tester, check = "", None
        if command.voluntary:
            ask_first(draft, command, f"{force.name} leave the game, and lose it.", "Rout")
        else:
            tester, check = _test(scene, force, command.modifier)
        routed = not (check and check.passed)
        if scene.fight.rout_due == force.id:
            scene.fight.rout_due = None
        if routed:
            scene.fight.routed.append(force.id)
        draft.announce(
            RoutTested(
                board=board_of(scene),
                side=force.name,
                routed=routed,
                tester=tester,
                check=check,
                voluntary=command.voluntary,
                typed=scene.typed_dice,
            )
        )
        if routed:
            on_rout(scene, force)
            report_last_side(scene, force)


def _require_shaken(scene: Scene, force: Force, command: Rout) -> None:
    voluntary = command.voluntary
    if not scene.is_in_game(force):
        raise Refusal(f"{force.name} have left the game already.")
    if not (force.may_rout if voluntary else force.tests_rout):
        what = "cannot rout by choice" if voluntary else "take no rout tests"
        raise Refusal(f"{force.name} {what} in this game.")
    if command.early or (voluntary and force.routs_at_will):
        return
    out, least = len(scene.out_of_action(force)), scene.rout_at(force)
    if not (may_rout(out, least, scene.switches) if voluntary else out >= least):
        anyway = Rout(game=scene.fight.game, voluntary=voluntary, early=True)
        raise Refusal(
            f"{force.name} have {out} out of action, and routing begins at {least}.",
            Offer(label=f"{'Rout' if voluntary else 'Test'} all the same", command=anyway),
        )


def _test(scene: Scene, force: Force, bonus: int) -> tuple[str, Check | None]:
    there = {each.label: each for each in force.figures if scene.can_be_hit(each)}
    leader = scene.leader(force)
    fighters = {label: scene.fighter(each) for label, each in there.items()}
    deputies = [fighters[each.label] for each in force.deputies if each.label in fighters]
    tester = rout_tester(None, deputies) or rout_tester(
        fighters.get(leader.label) if leader else None, list(fighters.values())
    )
    if tester is None:
        return "", None
    figure = there[tester.name]
    tested = rout_test(tester, scene.draft.dice, figure is leader, bonus)
    scene.keep(figure, tested.condition)
    return figure.name, tested.check
