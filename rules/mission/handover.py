"""Passing a side of a mission to another player."""

from rules.core import Draft, Refusal, named, player_label, rule
from rules.core.event import Summons
from rules.mission.lookup import InMission, MissionEvent, move_on, require_side
from rules.mission.model import Mission, Side
from rules.mission.starting import MISSIONS_AT_ONCE
from rules.mission.tables import Force


class PassSide(InMission):
    tag = "mission.handover"

    user: int
    side: str | None = None


class SidePassed(MissionEvent):
    tag = "mission.side_passed"

    force: Force
    old: int

    def summons(self) -> Summons:
        return [self.mission.side(self.force).player]


@rule
def pass_side(draft: Draft, command: PassSide) -> None:
    mission = move_on(draft, command)
    side = _side_meant(mission, draft.player, command.side)
    require_side(draft, mission, side.force)
    old, new = side.player, draft.player_of(command.user)
    if new == old:
        raise Refusal(f"That player has the {side.force} already.")
    is_busy = len(draft.ids(Mission, player_label(new))) >= MISSIONS_AT_ONCE
    if is_busy and new not in mission.players:
        raise Refusal(f"That player is in {MISSIONS_AT_ONCE} missions, which is the limit.")
    side.player = new
    draft.announce(SidePassed(mission=mission, force=side.force, old=old))


def _side_meant(mission: Mission, player: int, name: str | None) -> Side:
    if name:
        return mission.side(named(name, Force, "side", str))
    own = [side for side in mission.sides if side.player == player]
    if len(own) != 1:
        raise Refusal(f"Say which side with the side option: {' or '.join(Force)}.")
    return own[0]


def pass_on_missions(draft: Draft, old: int, new: int, passed: list[str]) -> None:
    """Give the new player of a warband the sides that its last player had."""
    for mission in draft.all(Mission, player_label(old)):
        mission.step = draft.number
        for side in mission.sides:
            if side.player == old:
                side.player = new
                passed.append(f"the {side.force} in {mission.name}")
