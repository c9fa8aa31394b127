"""What a roster sheet says, whether it is printed or pasted into a simulator."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum

from rules.combat.house_rules import switches_of
from rules.combat.nerves import rout_threshold
from rules.core import Draft, Event, Model, Query, counted, rule
from rules.core.prose import lots
from rules.postbattle.advances import advance_points
from rules.postbattle.peoples import earns_experience
from rules.records.careers import roll_of
from rules.records.model import Harm, Service
from rules.warband import STATS, Kind, Stat, Warband, Warrior, rating
from rules.warband.listed import entry_of
from rules.warband.traits import Trait, WarbandTrait
from rules.warband.views import Roster, ShowWarband, roster_of

INJURIES = (
    Trait.OLD_BATTLE_WOUND, Trait.BLIND_LEFT, Trait.BLIND_RIGHT, Trait.ONE_ARM, Trait.CANNOT_RUN,
)  # fmt: skip


class Paper(StrEnum):
    A4 = "A4"
    LETTER = "Letter"


class PrintRoster(Query):
    tag = "warband.print"

    warband: str | None = None
    id: int | None = None
    paper: Paper = Paper.A4
    gold: bool = True  # False leaves the owner's secrets off, for a copy that others will see


class Listing(Model):
    """One warrior or group on the sheet."""

    name: str
    kind: Kind
    about: str  # such as "Captain · leader · 20 XP"
    count: int
    profile: dict[Stat, str]  # blank where it is not known
    details: dict[str, str]  # by heading, such as Equipment
    experience: int
    advances: list[int]  # the experience at which each is due; none if he gains none


class RosterSheet(Event):
    tag = "warband.sheet"

    warband: int
    name: str
    about: str
    paper: Paper
    is_private: bool
    figures: list[tuple[str, int]]
    details: dict[str, str]
    warriors: list[Listing]


@rule
def print_roster(draft: Draft, command: PrintRoster) -> None:
    roster = roster_of(draft, ShowWarband(warband=command.warband, id=command.id))
    if not command.gold:
        roster.purse, roster.secret_counters = None, {}
    warband, campaign = roster.warband, draft.charter
    notes = [each.note for each in warband.traits if isinstance(each, WarbandTrait)]
    details = {"Stash": _tallied(warband.stash), "Notes": _distinct([*notes, *warband.notes])}
    about = [warband.faction, campaign.name, f"chapter {campaign.chapter}"]
    draft.tell(
        RosterSheet(
            warband=warband.id,
            name=warband.name,
            about=" · ".join(filter(None, about)),
            paper=command.paper,
            is_private=roster.purse is not None,
            figures=list(_figures(draft, roster)),
            details=details,
            warriors=[
                listing_of(draft, warband, each) for kind in Kind for each in warband.of_kind(kind)
            ],
        )
    )


def _figures(draft: Draft, roster: Roster) -> Iterator[tuple[str, int]]:
    warband, purse = roster.warband, roster.purse
    yield "Rating", rating(warband)
    yield "Models", warband.models
    if present := sum(each.present for each in warband.warriors):
        yield "Losses for a rout test", rout_threshold(present, switches_of(draft))
    yield "Wyrdstone", warband.wyrdstone
    if purse:
        yield f"Treasury ({draft.charter.house_rules.campaign.currency})", purse.gold
    if_any = {
        "Owing": purse.debt if purse else 0,
        "Victory points": warband.victory_points,
        "Slaves": warband.slaves,
    }
    yield from ((name, number) for name, number in if_any.items() if number)
    yield from (roster.counters | roster.secret_counters).items()


def listing_of(draft: Draft, warband: Warband, warrior: Warrior) -> Listing:
    entry = entry_of(draft, warband, warrior)
    rolled = entry.rolled if entry else {}
    about = [warrior.type, "leader" * (warrior.id == warband.leader), "large" * warrior.large]
    traits = [each for each in warrior.traits if isinstance(each, Trait)]
    rules = [
        *(entry.rules if entry else ()),
        *(each.note for each in traits if each not in INJURIES),
        *(f"Hates {each.words}" for each in warrior.hatreds),
    ]
    service = roll_of(draft, warband.id).get(warrior.id) or Service()
    spelt_out = {each.note for each in traits}
    return Listing(
        name=warrior.name,
        kind=warrior.kind,
        about=" · ".join(filter(None, [*about, f"{warrior.experience} XP"])),
        count=warrior.count,
        profile={stat: rolled.get(stat) or _characteristic(warrior, stat) for stat in STATS},
        details={
            "Equipment": _tallied(warrior.equipment),
            "Skills": ", ".join(warrior.skills),
            "Rules": _distinct(rules),
            "Injuries": _tallied(_injuries(warrior, service)),
            "Notes": _distinct(note for note in warrior.notes if note not in spelt_out),
        },
        experience=warrior.experience,
        advances=advance_points(warrior) if earns_experience(warrior) else [],
    )


def _characteristic(warrior: Warrior, stat: Stat) -> str:
    """Return its value or, if none was entered, what the campaign has added to it."""
    if stat in warrior.profile:
        return str(warrior.profile[stat])
    return f"{change:+}" if (change := warrior.changes.get(stat)) else ""


def _injuries(warrior: Warrior, service: Service) -> Iterator[str]:
    """Name what the records know, even if an advance has made up for it."""
    harms = [each for each in _uncured(service) if each.name not in _lifted(warrior)]
    named = {harm.name for harm in harms}
    yield from (t.note for t in INJURIES if t in warrior.traits and t.label not in named)
    unexplained = Counter({stat: -change for stat, change in warrior.changes.items()})
    for restored in service.restored.values():
        unexplained.subtract(restored)
    for harm in harms:
        unexplained.subtract(harm.lost)
        yield f"{harm.name} ({', '.join(harm.losses)})"
    yield from (f"{stat} −{by}" for stat, by in unexplained.items() if by > 0)
    for absence in warrior.absences:
        yield f"Misses {counted(absence.games, 'game')} ({absence.reason})"
    if warrior.captor:
        yield f"Held captive by {warrior.captor}"


def _uncured(service: Service) -> list[Harm]:
    """An injury is cured once what it took has been given back by hand."""
    harms: list[Harm] = []
    for deed in sorted(service.maimed | service.restored):
        harms += service.maimed.get(deed, [])
        given = Counter(service.restored.get(deed))
        for harm in list(harms):
            if Counter(harm.lost) <= given:
                given.subtract(harm.lost)
                harms.remove(harm)
    return harms


def _lifted(warrior: Warrior) -> set[str]:
    """Return the injuries that come with a trait which he lacks."""
    return {trait.label for trait in INJURIES if trait not in warrior.traits}


def _tallied(things: Iterable[str]) -> str:
    return ", ".join(lots(things))


def _distinct(phrases: Iterable[str]) -> str:
    return "; ".join({each.casefold(): each for each in phrases}.values())
