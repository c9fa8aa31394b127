"""The sides of a fight and their models, as a game describes them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial

from rules.catalogue import lists_of
from rules.combat import Fighter, fighter_from, fighter_of
from rules.core import Draft
from rules.warband import Stat, Warband, Warrior


@dataclass(eq=False)
class Figure:
    """One model on the table."""

    id: str  # `side.group.number`
    side: int
    group: str  # a warrior's name, or that of a kind of non-roster model
    number: int  # within the group, from 1
    name: str
    profile: Mapping[Stat, int]
    muster: Callable[[], Fighter]  # shared by the group, and called only when needed
    warrior: Warrior | None = None
    absent: str = ""  # why he can neither act nor be hit: "has not arrived"
    is_awaited: bool = False  # absent until `Scene.bring_on`
    is_charging: bool = False  # by the game's own rule, so that nobody need say it
    is_quarry: bool = False  # who wounds him is kept
    plural: str = ""  # another name for his group
    label: str = ""  # his name, with his side's if another side has it too

    @property
    def group_id(self) -> str:
        return self.id.rpartition(".")[0]


@dataclass(eq=False)
class Force:
    """One side."""

    id: int  # its warband's, or below 0 for a side without one
    name: str
    player: int | None  # None: anybody in the game moves it
    figures: list[Figure] = field(default_factory=list)
    warband: Warband | None = None
    takes_turns: bool = True
    tests_rout: bool = True
    may_rout: bool = True  # by choice
    routs_at_will: bool = False  # whatever its losses
    rout_at: int | None = None  # models out of action, instead of the usual share
    gone: bool = False  # it has left the game in a way that its family keeps track of
    recovers_with: int | None = None  # the side in whose turn it recovers, having none of its own
    deputies: list[Figure] = field(default_factory=list)  # the best of them tests for a rout

    def models_of(self, warrior: int) -> list[Figure]:
        return [each for each in self.figures if each.warrior and each.warrior.id == warrior]

    def add(
        self, key: int, name: str, count: int, profile: Mapping[Stat, int], has: Iterable[str] = ()
    ) -> list[Figure]:
        """Add models who are on no roster. `key` must stay theirs for the whole game."""
        muster = partial(fighter_from, name, profile, tuple(has))
        return self.place(key, name, count, profile, muster, None)

    def place(
        self,
        key: int,
        group: str,
        count: int,
        profile: Mapping[Stat, int],
        muster: Callable[[], Fighter],
        warrior: Warrior | None,
    ) -> list[Figure]:
        once = cache(muster)
        figures = [
            Figure(
                id=f"{self.id}.{key}.{number}",
                side=self.id,
                group=group,
                number=number,
                name=f"{group} {number}" if count > 1 else group,
                profile=profile,
                muster=once,
                warrior=warrior,
            )
            for number in range(1, count + 1)
        ]
        self.figures += figures
        return figures


def force_of(draft: Draft, warband: Warband, fielded: Mapping[int, int]) -> Force:
    """Make a side of so many models of each of a warband's warriors."""

    def muster(warrior: Warrior) -> Fighter:
        return fighter_of(warrior, warband, lists_of(draft))

    force = Force(warband.id, warband.name, warband.player, warband=warband)
    for warrior in warband.warriors:
        count = min(fielded.get(warrior.id, 0), warrior.count)
        force.place(
            warrior.id, warrior.name, count, warrior.profile, partial(muster, warrior), warrior
        )
    return force
