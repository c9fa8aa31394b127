"""Names to offer for a new warrior or group. They are our own."""

import re
import zlib

from rules.catalogue import Recruitable, WarriorType
from rules.core import limits

OFFERED = 12

_MEN = (
    "Aldous Brandt, Bertil Kruse, Corvin Asch, Detmar Fohl, Eckard Lenz, Falko Rehm, "
    "Gerolt Wick, Hanno Stroh, Jost Ammer, Lutz Kienast, Merten Drees, Osric Pohl"
)
_WOMEN = (
    "Adelinde, Berthild, Cordula, Dietlind, Erdmute, Friedrun, "
    "Gundel, Hiltrud, Isentraud, Kunigund, Mechthild, Ortrun"
)
_GREENSKINS = (
    "Bogrot, Drubnak, Gitchewa, Grolsh, Krudlug, Muzgrim, "
    "Nazgit, Rukkul, Skabnob, Snivvik, Urzog, Zogwort"
)
_CURSED = (
    "Ashmouth, Blackgall, Cinderhand, Dreadmarrow, Gravewick, Harrowgast, "
    "Mournveil, Nightgorse, Rotbriar, Sallowgrin, Thornmaw, Wormhallow"
)
# By a word of the warrior's race or, failing that, of his list's name.
_NAMES = {
    "Sisters|Amazons": _WOMEN,
    "Skaven": "Chitrik, Fleekit, Gnashik, Krivvit, Nikkrit, Rasktail, "
    "Skitch, Sneevil, Tchikkit, Vrisk, Weskit, Zikrit",
    "Orc|Goblin|Troll": _GREENSKINS,
    "Dwarf": "Bardrin, Dorgrum, Drunni, Grundal, Haldrek, Kardun, "
    "Morgrin, Norrik, Orgrund, Skorvi, Thrumli, Varrak",
    "Elf": "Aerethil, Caladris, Elthanis, Faelwyr, Ilvaris, Lathriel, "
    "Maerion, Nythiel, Saelith, Thalivar, Vaelis, Yrethan",
    "Halfling": "Barnaby Crumb, Dob Pickle, Fenn Tansy, Hob Dumpling, Jory Sprout, Ned Parsnip, "
    "Olly Chive, Perrin Scone, Rollo Suet, Tam Radish, Wat Barley, Wilf Treacle",
    "Ogre": "Bulgo, Durgg, Gnarsh, Gromble, Hulgut, Krunch, "
    "Lugmaw, Morgg, Rumbul, Slagg, Thudd, Urgut",
    "Lizard|Skink|Saurus": "Chaqa, Huanti, Itzal, Kroxal, Oxtli, Quetli, "
    "Tehuan, Tlaxi, Topeq, Xiloq, Yaxtun, Zotli",
    "Undead|Dead|Tomb Guardians|Possessed|Chaos|Beastm|Vampire": _CURSED,
}
_BANDS = "Grey, Red, Black, Ragged, Old, Lucky, Grim, Silent, Hungry, Lost, Last"
_PLURALS = (
    ("^Man-", "Men-"),
    ("(?<!Sha)man$", "men"),
    ("(?<=[lr]|e)f$", "ves"),
    ("(?<=[^aeiou])y$", "ies"),
    ("(?<=ch|sh|ss)$", "es"),
    ("(?<!s|z)(?<!kin|Kin|ren|ven|cum|men|rew|tsi)$", "s"),
)


def offered_names(entry: Recruitable, warband: str) -> list[str]:
    """Return the names for a recruit, always in the same order for a warband of that name."""
    if isinstance(entry, WarriorType) and entry.kind == "henchmen":
        group = entry.name if entry.max == 1 else _plural(entry.name)
        names = [group, *(f"{word} {group}" for word in _BANDS.split(", "))]
        return [name[: limits.NAME].strip() for name in names]
    pools = (
        names
        for said in (entry.race * (entry.race != "Human"), entry.owner)
        for pattern, names in _NAMES.items()
        if re.search(pattern, said)
    )
    names = next(pools, _MEN).split(", ")
    first = zlib.crc32(warband.encode()) % OFFERED
    return names[first:] + names[:first]


def _plural(name: str) -> str:
    head, of, rest = name.partition(" of ")
    ending = next((each for each in _PLURALS if re.search(each[0], head)), None)
    return (re.sub(*ending, head, count=1) if ending else head) + of + rest
