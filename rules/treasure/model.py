"""A hunt: what Discovered Treasure adds to its battle."""

from collections import Counter

from rules.core import Model, Roll, Secrecy, Stepped
from rules.treasure.tables import Face

TREASURE = "treasure"
MONSTERS = -1  # their side in the fight


class Group(Model):
    members: list[int]  # a warrior's id for each model
    label: str
    zone: int | None = None  # where it came on; None while it waits


class Hunter(Model):
    warband: int
    name: str
    joined: bool = False  # of its own accord, after the game was arranged
    groups: list[Group] = []  # until deployment, only a split of the player's own
    must_choose: bool = False  # nothing left on the table: send a group, or rout
    sending: bool = False  # so a group comes without a roll
    out: bool = False

    @property
    def reserves(self) -> list[Group]:
        return [group for group in self.groups if group.zone is None]

    @property
    def arrived(self) -> Counter[int]:
        """How many models of each warrior have come on."""
        return Counter(id for group in self.groups if group.zone for id in group.members)


class Turned(Model):
    number: int
    face: Face
    warband: int
    amount: int = 0  # of shards or gold
    turn: int = 0  # in which it was turned; release 1.1 did not store it


class Hunt(Stepped):
    """Stored under its battle's id."""

    tag = "treasure_hunt"
    under = "battle"
    secrecy = Secrecy.PUBLIC
    archives = True

    with_counters: bool = False
    fast: bool = False
    hunters: list[Hunter]  # in turn order, once deployed
    turn: int = 0  # 0 until deployment
    to_play: int = 0  # an index into the hunters
    turned: list[Turned] = []
    over: bool = False

    def is_over(self) -> bool:
        return self.over

    def hunter(self, warband: int) -> Hunter:
        return next(hunter for hunter in self.hunters if hunter.warband == warband)

    @property
    def current(self) -> Hunter:
        return self.hunters[self.to_play]

    @property
    def standing(self) -> list[Hunter]:
        return [hunter for hunter in self.hunters if not hunter.out]


class Arrival(Model):
    """The start of a warband's turn, or its first group's set-up."""

    warband: int
    needs: int | None = None
    roll: Roll | None = None
    group: Group | None = None
    zone_rolls: list[Roll] = []
