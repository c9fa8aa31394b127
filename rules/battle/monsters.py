"""The young monsters of Monster Hunt."""

from typing import NamedTuple

from rules.warband import STATS, Stat


class Monster(NamedTuple):
    name: str
    numbers: tuple[int, ...]
    save: int | None  # never modified
    rules: str
    breathes: bool = False
    bites: bool = False
    butts: bool = False
    not_applied: tuple[str, ...] = ()  # by the fight

    @property
    def profile(self) -> dict[Stat, int]:
        return dict(zip(STATS, self.numbers, strict=True))

    def __str__(self) -> str:
        profile = " ".join(f"{stat}{value}" for stat, value in self.profile.items())
        save = f"{self.save}+ save" if self.save else "no save"
        return f"{self.name}: {profile}, {save}."


_BREATH = "Its breath (small flame template) hits on 4+ at S3"
_BITE = "One attack is a bite, at -3 to saves."

# By the face of a D6.
MONSTERS = (
    Monster(
        "Hydra",
        (6, 3, 0, 4, 4, 5, 3, 5, 8),
        6,
        f"{_BREATH}, even in combat. Each Wound lost costs an attack, and every two cost the "
        "breath 1 S (least 1). Wounds lost in a round return on 4+, the last before its injury.",
        breathes=True,
        not_applied=("the Hydra's weakening as it loses Wounds", "its regrowth"),
    ),
    Monster("Dragon", (6, 4, 0, 5, 5, 5, 6, 4, 7), 5, f"{_BREATH}, even in combat.", breathes=True),
    Monster(
        "Wyvern",
        (6, 4, 0, 4, 5, 3, 4, 2, 5),
        6,
        "Before it attacks, roll a D6: each foe that it may fight with a lower I takes an S4 hit.",
        not_applied=("the Wyvern's S4 hits before it attacks",),
    ),
    Monster("Griffon", (6, 4, 0, 5, 4, 4, 4, 3, 8), None, _BITE, bites=True),
    Monster("Hippogriff", (8, 4, 0, 5, 4, 4, 4, 2, 8), None, _BITE, bites=True),
    Monster(
        "Chimera",
        (6, 3, 0, 5, 5, 4, 4, 4, 8),
        None,
        f"{_BREATH}. {_BITE} Another is a butt: a hit that does no harm still knocks down a foe "
        "who fails an I test.",
        breathes=True,
        bites=True,
        butts=True,
        not_applied=("the I test against a harmless butt",),
    ),
)
