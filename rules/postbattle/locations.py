"""The exploration chart: what matching dice find."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.postbattle import encounters
from rules.postbattle.advances import award
from rules.postbattle.changes import note, raise_zombies
from rules.postbattle.clerk import Clerk, Question
from rules.postbattle.peoples import Faction, faction_of
from rules.postbattle.prizes import (
    ARMOURER,
    D3,
    D6,
    HIDDEN_TREASURE,
    ONE,
    Amount,
    Prize,
    all_of,
    artefact,
    gold,
    item,
    on,
    one_of,
    shards,
)
from rules.postbattle.sequence import TUNNELS

# Notes on a warband that the exploration reads.
GUIDE = "Straggler: one more die at the next exploration, then drop any one"
CATACOMBS = "Entrance to the Catacombs: re-roll one die of every exploration"

BLESSING = "Shrine: one weapon is blessed, and wounds Undead and Possessed on 2+"
MAP = "Mordheim Map"


class Location(NamedTuple):
    name: str
    prize: Prize


def _by_faction(prizes: dict[Faction, Prize], others: Prize) -> Prize:
    return lambda clerk, place: prizes.get(faction_of(clerk.warband), others)(clerk, place)


def _asks(question: Callable[[], Question]) -> Prize:
    return lambda clerk, _: clerk.ask(question())


def _noted(text: str) -> Prize:
    def give(clerk: Clerk, place: str) -> None:
        note(clerk.warband, text)
        clerk.say(f"{text}.")

    return give


def _leader_takes(trial: type[encounters.Trial]) -> Prize:
    return lambda clerk, _: trial().take(clerk, clerk.warband.warrior(clerk.warband.leader))


def _zombies(amount: Amount) -> Prize:
    return lambda clerk, _: raise_zombies(clerk, amount.roll(clerk, "Zombies"))


def _shared_experience(amount: Amount) -> Prize:
    def give(clerk: Clerk, place: str) -> None:
        points = amount.roll(clerk, "Experience")
        clerk.say(f"{place}: {points} XP for the heroes.")
        clerk.ask(encounters.SharedExperience(points=points))

    return give


def _jewel(name: str, worth: Amount) -> Prize:
    def give(clerk: Clerk, place: str) -> None:
        jewel = encounters.Jewel(name=name, worth=worth.roll(clerk, name))
        clerk.say(f"{name}, worth {clerk.draft.money(jewel.worth)}.")
        clerk.ask(jewel)

    return give


def _shop(clerk: Clerk, place: str) -> None:
    found = clerk.roll("Gold")
    clerk.gold(found, place)
    if found == 1:
        clerk.stash("Lucky Charm")


def _sacrifice(clerk: Clerk, place: str) -> None:
    if leader := clerk.warband.warrior(clerk.warband.leader):
        award(clerk, leader, 1)


def _merchant(clerk: Clerk, place: str) -> None:
    first, second = clerk.draft.dice.roll("Gold (×5)", 2).faces
    if first == second:
        clerk.stash("Merchant's token (grants Haggle)")
    else:
        clerk.gold((first + second) * 5, place)


_STRAGGLER = _by_faction(
    {Faction.SKAVEN: gold(2), Faction.POSSESSED: _sacrifice, Faction.UNDEAD: _zombies(ONE)},
    others=_noted(GUIDE),
)
_JEWELLED = all_of(item("Jewelled sword (double value)"), item("Jewelled dagger (double value)"))
_PRISONERS = _by_faction(
    {
        Faction.POSSESSED: _shared_experience(D3),
        Faction.UNDEAD: _zombies(D3),
        Faction.SKAVEN: gold(3),
    },
    others=all_of(gold(2), _asks(encounters.FreedPrisoner)),
)
_TAVERN = _by_faction(
    {Faction.UNDEAD: gold(4), Faction.ZEALOTS: gold(4)},
    others=_leader_takes(encounters.TavernTrial),
)
_SHRINE = _by_faction({Faction.ZEALOTS: all_of(gold(3), _noted(BLESSING))}, others=gold(3))
_GRAVEYARD = _by_faction({Faction.ZEALOTS: _shared_experience(D6)}, others=_asks(encounters.Graves))

# fmt: off
_CORPSE = one_of({
    1: gold(1), 3: item("Dagger"), 4: item("Axe"), 5: item("Sword"), 6: item("Light armour"),
})
_SMITHY = one_of({
    1: item("Sword"), 2: item("Double-handed weapon"), 3: item("Flail"), 4: item("Halberd", D3),
    5: item("Lance"), 6: gold(2),
})
_FLETCHER = one_of({
    1: item("Short bow", D3), 3: item("Bow", D3), 4: item("Long bow", D3),
    5: item("Hunting arrows"), 6: item("Crossbow", D3),
})
_GUNSMITH = one_of({
    1: item("Blunderbuss"), 2: item("Brace of pistols"), 3: item("Brace of duelling pistols"),
    4: item("Handgun", D3), 5: item("Superior blackpowder", D3), 6: item("Hochland long rifle"),
})
_JEWELSMITH = one_of({
    1: _jewel("Quartz", Amount(1, times=5)), 3: _jewel("Amethyst", Amount(plus=20)),
    5: _jewel("Necklace", Amount(plus=50)), 6: _jewel("Ruby", Amount(1, times=15)),
})
_DWARF_SMITHY = one_of({
    1: item("Double-handed axe", D3), 2: item("Heavy armour", D3), 3: item("Gromril axe"),
    4: item("Gromril hammer"), 5: item("Double-handed gromril axe"), 6: item("Gromril armour"),
})
# fmt: on
_SLAUGHTERED = all_of(
    gold(3, times=5),
    item("Dagger", D6),
    on(4, "Light armour", item("Light armour", D3)),
    on(5, "Heavy armour"),
    on(4, MAP),
    on(5, "Halberds", item("Halberd", D3)),
    on(3, "Swords", item("Sword", D3)),
    on(2, "Shields", item("Shield", D3)),
    on(4, "Bows", item("Bow", D3)),
    on(2, "Helmets", item("Helmet", D3)),
)
_VILLA = one_of({1: gold(1, times=10), 3: item("Crimson Shade", D6), 5: artefact})

LOCATIONS = {
    11: Location("Well", _asks(encounters.Well)),
    22: Location("Shop", _shop),
    33: Location("Corpse", _CORPSE),
    44: Location("Straggler", _STRAGGLER),
    55: Location("Overturned Cart", one_of({1: item(MAP), 3: gold(2), 5: _JEWELLED})),
    66: Location("Ruined Hovels", gold(1)),
    111: Location("Tavern", _TAVERN),
    222: Location("Smithy", _SMITHY),
    333: Location("Prisoners", _PRISONERS),
    444: Location("Fletcher", _FLETCHER),
    555: Location("Market Hall", gold(2)),
    666: Location("Returning a Favour", _asks(encounters.Favour)),
    1111: Location("Gunsmith", _GUNSMITH),
    2222: Location("Shrine", _SHRINE),
    3333: Location("Townhouse", gold(3)),
    4444: Location("Armourer", ARMOURER),
    5555: Location("Graveyard", _GRAVEYARD),
    6666: Location("Catacombs", _noted(TUNNELS)),
    11111: Location("Moneylender's House", gold(1, times=10)),
    22222: Location("Alchemist's Laboratory", all_of(gold(3), _asks(encounters.Notebook))),
    33333: Location("Jewelsmith", _JEWELSMITH),
    44444: Location("Merchant's House", _merchant),
    55555: Location(
        "Shattered Building", all_of(shards(D3), _leader_takes(encounters.WardogTrial))
    ),
    66666: Location("Entrance to the Catacombs", _noted(CATACOMBS)),
    111111: Location("The Pit", _asks(encounters.ThePit)),
    222222: Location("Hidden Treasure", HIDDEN_TREASURE),
    333333: Location("Dwarf Smithy", _DWARF_SMITHY),
    444444: Location("Slaughtered Warband", _SLAUGHTERED),
    555555: Location("Fighting Arena", _asks(encounters.Manual)),
    666666: Location("Noble's Villa", _VILLA),
}


def location_of(faces: Iterable[int]) -> Location | None:
    """The largest set counts; of two as large, the higher."""
    size, face = max((size, face) for face, size in Counter(faces).items())
    return LOCATIONS.get(int(str(face) * size))
