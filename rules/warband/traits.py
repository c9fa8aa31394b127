"""Traits: the typed values that rules ask a warrior, a warband or an item for.

The values are stored, so they never change. The labels and notes are only shown.
"""

from enum import StrEnum
from typing import Self

from rules.core import Model, folded


class Labelled(StrEnum):
    """A trait with its short label and, where that is not enough, a note on what it does."""

    label: str
    note: str

    def __new__(cls, value: str, label: str = "", note: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label or value.replace("_", " ").capitalize()
        member.note = note or member.label
        return member


class Trait(Labelled):
    """A special rule or a lasting injury of a warrior."""

    NO_EXPERIENCE = "no_experience", "Gains no experience"
    SLOW_WITTED = "slow_witted", "Slow Witted"
    ANIMAL = "animal"
    ZOMBIE = "zombie"
    NECROMANCER = "necromancer"
    HARD_TO_KILL = "hard_to_kill", "Hard to Kill"
    HARD_HEAD = "hard_head", "Hard Head"
    NO_PAIN = "no_pain", "No Pain"
    IMMUNE_TO_POISON = "immune_to_poison"
    IMMUNE_TO_PSYCHOLOGY = "immune_to_psychology"
    IMMUNE_TO_FEAR = "immune_to_fear"
    CAUSES_FEAR = "causes_fear"
    FRENZY = "frenzy"
    STUPIDITY = "stupidity"
    OLD_BATTLE_WOUND = "old_battle_wound", "Old Battle Wound"
    BLIND_LEFT = "blind_left", "Blind in the left eye"
    BLIND_RIGHT = "blind_right", "Blind in the right eye"
    ONE_ARM = "one_arm", "One arm", "Arm Wound: one one-handed weapon only"
    CANNOT_RUN = "cannot_run", "Cannot run"
    STREETWISE = "streetwise"
    HAGGLE = "haggle"
    ACADEMIC = "academic", "May take Academic skills"
    ARENA_TRAINED = (
        "arena_trained",
        "Arena manual",
        "Arena manual: Combat skills and +1 to maximum WS",
    )


class Race(Labelled):
    """Decides a warrior's maximum profile. On a warband it is that of the ordinary members.

    A label is the name of a row of the lists' maximums.
    """

    POSSESSED = "possessed"
    VAMPIRE = "vampire"
    GHOUL = "ghoul"
    OGRE = "ogre"
    HALFLING = "halfling"
    ELF = "elf"
    DWARF = "dwarf"
    GOBLIN = "goblin"
    ORC = "orc"
    SKAVEN = "skaven"
    HUMAN = "human"
    PESTILENS = "pestilens", "Skaven (Clan Pestilens)"
    SAURUS = "saurus"
    SKINK = "skink"
    BLACK_ORC = "black_orc", "Black Orc"
    WERECREATURE = "werecreature"
    TOMB_LORD = "tomb_lord", "Tomb Lord"
    LICHE_PRIEST = "liche_priest", "Liche Priest"
    LICHE = "liche"
    GRAVE_GUARD = "grave_guard", "Grave Guard"
    BULL_CENTAUR = "bull_centaur", "Bull Centaur (Black Dwarfs)"
    HASHUT_CENTAUR = "hashut_centaur", "Bull Centaur (Sons of Hashut)"
    HOBGOBLIN = "hobgoblin"
    MARAUDER_OF_CHAOS = "marauder_of_chaos", "Marauder of Chaos"
    WARRIOR_OF_CHAOS = "warrior_of_chaos", "Warrior of Chaos"
    UNGOR = "ungor"
    CENTIGOR = "centigor"
    MINOTAUR = "minotaur"
    BEASTMAN = "beastman"
    OSTLANDER_OGRE = "ostlander_ogre", "Ogre (Ostlander)"
    OTHER = "other_race", "No known maximums"


class Faction(Labelled):
    """The warbands that some result treats differently."""

    SKAVEN = "skaven_warband"
    UNDEAD = "undead_warband"
    POSSESSED = "possessed_warband"
    ZEALOTS = "zealot_warband", "Witch Hunters or Sisters"
    OTHER = "other_warband"


class WarbandTrait(Labelled):
    """What exploration has left a warband with."""

    CATACOMBS = (
        "catacombs",
        "Entrance to the Catacombs",
        "Entrance to the Catacombs: re-roll one die of every exploration",
    )
    GUIDE = (
        "guide",
        "Straggler",
        "Straggler: one more die at the next exploration, then drop any one",
    )
    TUNNELS = (
        "tunnels",
        "Catacombs next battle",
        'Catacombs: next battle up to 3 warriors come up after turn 1, 8" from any enemy',
    )
    GRAVE_ROBBERS = (
        "grave_robbers",
        "Grave robbers",
        "Grave robbers: hated by the next Sisters of Sigmar or Witch Hunters they fight",
    )


class ItemTrait(Labelled):
    ARMS = "arms", "Weapon or armour"
    RARITY_BONUS = "rarity_bonus", "+1 on rarity rolls"
    EYE_OF_NUMAS = "eye_of_numas", "Eye of Numas"


OfWarrior = Race | Trait
OfWarband = Faction | Race | WarbandTrait
ONE_OF_A_KIND = (Race, Faction)
WARRIOR_TRAITS: tuple[OfWarrior, ...] = (*Trait, *Race)
WARBAND_TRAITS: tuple[OfWarband, ...] = (*WarbandTrait, *Faction, *Race)


class Hated(StrEnum):
    WARRIOR = "warrior"
    CULPRIT = "culprit"  # whoever struck him down, where the report does not say who
    LEADER = "leader"
    WARBAND = "warband"
    FACTION = "faction"  # every warband like that one


class Hatred(Model):
    """Whom a warrior hates. It points at a warband by id, so it follows a change of name."""

    words: str  # as first written; shown where it points at nobody
    of: Hated = Hated.WARBAND
    warband: int | None = None
    warrior: int | None = None

    def is_same(self, other: Self) -> bool:
        if self.warband is None or other.warband is None:
            return folded(self.words) == folded(other.words)
        return (self.of, self.warband, self.warrior) == (other.of, other.warband, other.warrior)
