"""What each warband has on the map, and the brawls between them."""

from datetime import datetime

from rules.battle import Battle
from rules.core import Document, Model, Refusal, Roll, Secrecy, folded
from rules.core.document import Key
from rules.turf.city import City
from rules.turf.tables import Ground
from rules.warband import Kind, Warband, Warrior, warrior_named

TURF = "turf"


class Party(Model):
    """It has no name or id of its own: it goes by the warrior at its head."""

    warriors: list[int]
    street: int | None  # None while it is scattered
    engaged: bool = False  # the reveal found it among enemies, or on their turf
    brawl: int | None = None  # the one that it is in, or on its way to
    edge: str | None = None  # where it will come onto the table; None once it is there
    routed_in: int | None = None  # the chapter, for as long as it has yet to retreat
    retreated: bool = False  # so it claims no street in this chapter
    hides_through: int = 0  # the last chapter that it spends scattered
    reappeared: bool = False  # its player may still choose another street for it

    @property
    def can_move(self) -> bool:
        return self.street is not None and self.brawl is None and self.routed_in is None

    @property
    def is_free(self) -> bool:
        return self.can_move and not self.engaged and not self.retreated


class Turf(Document):
    """One warband on the map, under the warband's id."""

    tag = "turf"
    secrecy = Secrecy.PUBLIC
    under = Warband.tag

    start: int
    streets: list[int] = []
    parties: list[Party] = []
    newcomers: list[int] = []  # warriors who have appeared since the last reveal
    # This chapter's record.
    moves: list[tuple[int, int]] = []
    won: int = 0
    lost: int = 0
    conquests: list[int] = []  # streets that become its own at the close
    has_conquered: bool = False  # one of those has changed hands

    def references(self) -> list[Key]:
        return [*super().references(), Key(City.tag, 0)]

    def may_name(self, holder: Key, part: int) -> bool:
        return holder.tag == City.tag or self.party_of(part) is not None

    def party_of(self, warrior: int) -> Party | None:
        return next((party for party in self.parties if warrior in party.warriors), None)

    def merge(self, party: Party, into: Party) -> None:
        into.warriors += party.warriors
        self.parties.remove(party)


class Brawl(Document):
    """The map's side of a battle, under the battle's id. It is removed when the battle ends."""

    tag = "turf.brawl"
    secrecy = Secrecy.PUBLIC
    under = Battle.tag

    street: int
    ground: Ground
    owner: int | None
    roll: Roll | None = None  # of the scenario
    declare_until: datetime | None = None  # None once declarations have ended
    declined: list[int] = []  # warbands that send no more parties
    turns: dict[int, int] = {}  # per warband, the last turn on which it rolled to arrive

    def references(self) -> list[Key]:
        return [*super().references(), *([Key(Turf.tag, self.owner)] if self.owner else [])]


def members(warband: Warband, warriors: list[int]) -> list[Warrior]:
    """Heroes first, the leader before them, and captives last."""
    found = [warrior for warrior in warband.warriors if warrior.id in warriors]
    return sorted(
        found, key=lambda w: (bool(w.captor), w.kind is not Kind.HERO, w.id != warband.leader)
    )


def heroes(warband: Warband, warriors: list[int]) -> list[Warrior]:
    """Those who can lead a party: a captive leads nobody."""
    return [w for w in members(warband, warriors) if w.kind is Kind.HERO and not w.captor]


def head(warband: Warband, warriors: list[int]) -> Warrior:
    return members(warband, warriors)[0]


def party_name(warband: Warband, warriors: list[int]) -> str:
    first = head(warband, warriors)
    return f"{first.name}'s party" if heroes(warband, warriors) else first.name


def strength(warband: Warband, warriors: list[int]) -> int:
    """How many models can take the field."""
    return sum(warrior.present for warrior in warband.warriors if warrior.id in warriors)


def warrior_meant(warband: Warband, reference: int | str) -> Warrior:
    """By id from a button, or by name, also as in `Captain's party`."""
    if isinstance(reference, int):
        if warrior := warband.warrior(reference):
            return warrior
        raise Refusal(f"That warrior has left {warband.name}. Use a newer card.")
    for warrior in warband.warriors:
        if folded(reference) == folded(f"{warrior.name}'s party"):
            return warrior
    return warrior_named(warband, reference)
