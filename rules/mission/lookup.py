"""Finding the mission or unit that a command means, and who may act in it."""

from rules.core import Command, Draft, Offer, Query, Refusal, named, take_step
from rules.core.event import Event, Live, Route, player_label
from rules.mission.model import Mission, Unit
from rules.mission.tables import Force

COMBAT_WAITS = "A combat waits for its outcome. Settle it first with /mission combat."


class AboutMission(Command):
    """A button has the mission's id; a slash command may have its name."""

    mission: int | None = None
    battle: str | None = None


class InMission(AboutMission):
    step: int | None = None


class ShowBoard(AboutMission, Query):
    tag = "mission.board"

    words: bool | None = None  # only the words, only the picture, or both


class MissionEvent(Event):
    """Every card of a mission ends with the board and what can be done next."""

    mission: Mission

    def live(self) -> Live | None:
        if self.route is Route.POST:
            return None  # a report for the campaign's channel
        return Live(f"mission:{self.mission.id}", ends=self.mission.is_over())


def find_mission(draft: Draft, command: AboutMission) -> Mission:
    """The mission that is named, else the acting player's own, else the only one there is."""
    if command.mission is not None:
        mission = draft.get(Mission, command.mission)
        if mission.is_over():
            raise Refusal("That mission is over. Begin another with /mission start.")
        return mission
    if command.battle:
        missions = draft.all(Mission)
        numbered = [each for each in missions if str(each.id) == command.battle.strip()]
        return numbered[0] if numbered else named(command.battle, missions, "mission under way")
    missions = draft.all(Mission, player_label(draft.player)) or draft.all(Mission)
    if not missions:
        raise Refusal("No mission is under way. Begin one with /mission start.")
    if len(missions) > 1:
        raise Refusal(
            f"That could mean any of {len(missions)} missions. "
            "Name one with the battle option, or use the controls on its board.",
            *(Offer(label=each.name, command=ShowBoard(mission=each.id)) for each in missions[:5]),
        )
    return missions[0]


def mission_names(draft: Draft) -> list[str]:
    missions = sorted(draft.all(Mission), key=lambda each: draft.player not in each.players)
    return [mission.name for mission in missions]


def unit_named(mission: Mission, name: str) -> Unit:
    return named(name, mission.units, "unit")


def offer_to_show(mission: Mission) -> Offer:
    return Offer(label="Show the board", command=ShowBoard(mission=mission.id, words=False))


def move_on(draft: Draft, command: InMission) -> Mission:
    """The mission in which something now happens."""
    mission = find_mission(draft, command)
    take_step(draft, mission, command.step, offer_to_show(mission))
    return mission


def require_side(draft: Draft, mission: Mission, force: Force) -> None:
    turn = "" if force is not mission.acting or not mission.turn else ", whose turn it is"
    draft.act_as(
        mission.side(force).player, f"That is for the player of the {force}{turn}, or a GM."
    )


def require_either_side(draft: Draft, mission: Mission) -> None:
    if draft.player not in mission.players:
        draft.act_as(
            mission.active.player,
            "Only this mission's players, or a GM, can do that. "
            "Begin your own with /mission start.",
        )


def require_no_combat(mission: Mission) -> None:
    if mission.combat:
        raise Refusal(COMBAT_WAITS, offer_to_show(mission))
