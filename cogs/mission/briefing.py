"""What the players need to know of a mission and its weather."""

from cogs.kit import bold, person
from rules.mission import Mission
from rules.mission.tables import FOUGHT_PAST_A_VACANCY, Objective, Weather

_AIMS = {
    Objective.KILL_THE_LEADER: "must destroy the enemy's command unit.",
    Objective.PLUNDER: "must hold both terrain pieces when the game ends.",
    Objective.SCOUT: "must pick up both markers, and have them when the game ends.",
    Objective.DISRUPTION: "must break the enemy's line by clearing one area.",
    Objective.TERROR: (
        "must destroy the {house}'s defender, then hold it at the end of two turns running."
    ),
}
_SPECIAL_RULES = {
    Objective.KILL_THE_LEADER: "That unit has to step into any vacant front slot.",
    Objective.SCOUT: (
        "A unit in a marker's slot picks it up at the end of the turn. "
        "A marker carried off their own edge is safe."
    ),
}
WEATHER = {
    Weather.CLEAR: "The sky is clear.",
    Weather.FOG: "Fog: every attack is at −1, until a 1 for actions lifts it.",
    Weather.RAIN: "Rain and mud: shooting is at −1.",
    Weather.POSSIBLE_RAIN: "Rain threatens, and begins on a 1 for actions.",
}


def opponents(mission: Mission) -> str:
    first, second = (f"{bold(side.force)} ({person(side.player)})" for side in mission.sides)
    return f"The {first} attack the {second}."


def aim(mission: Mission) -> str:
    task = _AIMS[mission.objective].format(house=mission.house)
    return f"The {mission.aggressor.force} {task}"


def vacancy(mission: Mission) -> str:
    if mission.objective in FOUGHT_PAST_A_VACANCY:
        return "A vacant front slot does not end this game."
    return "A side that ends a turn with nobody in one of the three areas loses."


def stakes(mission: Mission) -> str:
    """The rest of the mission's rules, most of which its first card has no room for."""
    time = f"Time is up after turn {mission.turn_limit}, in the defender's favour."
    return " ".join(filter(None, [_SPECIAL_RULES.get(mission.objective), vacancy(mission), time]))
