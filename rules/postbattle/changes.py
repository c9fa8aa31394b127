"""Small changes to a roster that several tables make."""

from rules.core import counted, folded, limits
from rules.postbattle.clerk import Clerk
from rules.warband import Absence, Kind, Stat, Warband, Warrior, enlist, roster_changed
from rules.warband.roster import numbered_name
from rules.warband.traits import Trait


def alter(warrior: Warrior, stat: Stat, by: int) -> str:
    """Change a characteristic, and say how. One that was never entered stays unknown."""
    change = f"{'+' if by > 0 else '−'}{abs(by)} {stat}"
    warrior.changes[stat] = warrior.changes.get(stat, 0) + by
    if stat not in warrior.profile:
        return change
    warrior.profile[stat] = max(warrior.profile[stat] + by, 0)
    return f"{change} (now {warrior.profile[stat]})"


def miss_games(warrior: Warrior, games: int, reason: str) -> str:
    """Keep one model away, or for longer if all are away already, and say so."""
    if len(warrior.absences) >= warrior.count:
        warrior.absences[0].games += games
    else:
        warrior.absences.append(Absence(games=games, reason=reason))
    return f"misses {counted(games, 'game')}"


def note(about: Warrior | Warband, text: str) -> None:
    if text not in about.notes:
        about.notes.append(text)


def spare_name(warband: Warband, wanted: str) -> str:
    return numbered_name(wanted, {folded(warrior.name) for warrior in warband.warriors})


def room_in(warband: Warband) -> int:
    return limits.MODELS - warband.models


def raise_zombies(clerk: Clerk, wanted: int) -> None:
    warband = clerk.warband
    if not (risen := min(wanted, room_in(warband))):
        clerk.say(f"{warband.name} have no room for another Zombie.")
        return
    zombies = (each for each in warband.of_kind(Kind.HENCHMEN) if Trait.ZOMBIE in each.traits)
    if group := next(zombies, None):
        group.count += risen
        roster_changed(clerk.draft, warband)
    else:
        name = spare_name(warband, "Zombies")
        enlist(clerk.draft, warband, name, Kind.HENCHMEN, count=risen, type="Zombie")
    clerk.say(f"{warband.name} gain {counted(risen, 'Zombie')}.")
