"""Who has won, judged at the end of a turn."""

from rules.mission import tables
from rules.mission.board import is_taken, vacant_areas
from rules.mission.model import Ending, Mission, Place, Verdict
from rules.mission.tables import Area, Force, Objective, Troop


def judge(mission: Mission) -> Verdict | None:
    aggressor, defender = mission.aggressor.force, mission.defender.force
    out_of_time = mission.turn >= mission.turn_limit
    if ending := accomplished(mission):
        return Verdict(ending=ending, winner=aggressor)
    if verdict := by_vacancy(mission):
        return verdict
    if not mission.units_of(aggressor):
        return Verdict(ending=Ending.WIPED_OUT, winner=defender)
    unopposed = not mission.units_of(defender)
    if (out_of_time or unopposed) and (ending := _held_to_the_end(mission)):
        return Verdict(ending=ending, winner=aggressor)
    if mission.quiet_turns >= tables.QUIET_TURNS_TO_DRAW:
        return quiet_ending(mission)
    return Verdict(ending=Ending.TIME_LIMIT, winner=defender) if out_of_time else None


def _marker_places(mission: Mission) -> list[Place | None]:
    """Where each marker's carrier is; None for a marker that nobody has picked up."""
    return [
        None if marker.carrier is None else mission.units[marker.carrier].place
        for marker in mission.markers
    ]


def is_decided(mission: Mission) -> bool:
    """Whether this turn will end the mission, with a result that no action left can change."""
    if not mission.turn or mission.combat or not (winner := _sure_winner(mission)):
        return False
    return winner is Force.RIDERS or not _monks_may_strike(mission)


def _sure_winner(mission: Mission) -> Force | None:
    aggressor, defender = mission.aggressor.force, mission.defender.force
    if accomplished(mission):
        return aggressor
    if not (attackers := mission.units_of(aggressor)):
        return defender
    if not (verdict := by_vacancy(mission)):
        return None
    if verdict.winner is aggressor:
        # While he has a unit, the defender may fill his gap or break the other line too.
        return None if mission.units_of(defender) else aggressor
    # The aggressor has a gap, which he can fill only while he acts and has a unit for each area.
    too_few = sum(unit.troop is not Troop.MONKS for unit in attackers) < len(Area)
    has_no_other_aim = mission.objective is Objective.DISRUPTION
    return defender if mission.acting is defender or (too_few and has_no_other_aim) else None


def _monks_may_strike(mission: Mission) -> bool:
    are_there = any(unit.troop is Troop.MONKS for unit in mission.units_of(Force.RIDERS))
    has_target = mission.commander(Force.SHADOW).on_board
    can_act = mission.side(Force.RIDERS).actions > 0
    return are_there and has_target and can_act and not mission.monks_tried


def accomplished(mission: Mission) -> Ending | None:
    """An objective that cannot be taken back, and so ends the game."""
    match mission.objective:
        case Objective.KILL_THE_LEADER if not mission.commander(mission.defender.force).on_board:
            return Ending.LEADER_KILLED
        case Objective.SCOUT if set(_marker_places(mission)) == {Place.AWAY}:
            return Ending.SCOUTED
        case Objective.TERROR if mission.turns_in_manor >= tables.TURNS_TO_BURN:
            return Ending.BURNT
    return None


def _held_to_the_end(mission: Mission) -> Ending | None:
    match mission.objective:
        case Objective.PLUNDER if all(is_taken(mission, each) for each in mission.terrain):
            return Ending.PLUNDERED
        case Objective.SCOUT if not {None, Place.ELIMINATED} & set(_marker_places(mission)):
            return Ending.SCOUTED
    return None


def quiet_ending(mission: Mission) -> Verdict:
    """The result of two turns with nobody in the middle: a draw, unless the objective is held."""
    ending = _held_to_the_end(mission)
    if ending is None:
        return Verdict(ending=Ending.DRAW)
    return Verdict(ending=ending, winner=mission.aggressor.force)


def by_vacancy(mission: Mission) -> Verdict | None:
    if mission.objective in tables.FOUGHT_PAST_A_VACANCY:
        return None
    broken = [side.force for side in mission.sides if vacant_areas(mission, side.force)]
    if len(broken) == 2:
        return Verdict(ending=Ending.BOTH_VACANT, winner=mission.defender.force)
    if broken:
        return Verdict(ending=Ending.VACANT_SLOT, winner=mission.enemy_of(broken[0]))
    return None
