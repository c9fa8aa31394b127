"""The whole map as one action sees it: who holds what, and who stands where."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.battle import Battle
from rules.core import Draft, Refusal
from rules.turf.city import city_of
from rules.turf.model import Brawl, Party, Turf, heroes, party_name, strength
from rules.warband import Warband


class Piece(NamedTuple):
    """A party, and whose it is."""

    warband: Warband
    party: Party

    @property
    def name(self) -> str:
        return party_name(self.warband, self.party.warriors)

    @property
    def strength(self) -> int:
        return strength(self.warband, self.party.warriors)

    @property
    def has_hero(self) -> bool:
        return bool(heroes(self.warband, self.party.warriors))


class Board:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.city = city_of(draft)
        self.turfs = {turf.id: turf for turf in draft.all(Turf)}
        self.warbands = {id: draft.get(Warband, id) for id in self.turfs}
        self.brawls = {brawl.street: brawl for brawl in draft.all(Brawl)}
        self.owners = {street: turf.id for turf in self.turfs.values() for street in turf.streets}

    def turf_of(self, warband: Warband) -> Turf:
        if warband.id not in self.turfs:
            raise Refusal(f"{warband.name} are not on the map yet. A GM can /turf place them.")
        return self.turfs[warband.id]

    def battle(self, brawl: Brawl) -> Battle:
        return self.draft.get(Battle, brawl.id)

    def pieces_of(self, warband: int) -> list[Piece]:
        return [Piece(self.warbands[warband], party) for party in self.turfs[warband].parties]

    def pieces_in(self, *streets: int) -> list[Piece]:
        return [piece for piece in self._all() if piece.party.street in streets]

    def staying_in(self, street: int) -> list[Piece]:
        """The parties in a street, without the beaten ones that have yet to retreat."""
        return [piece for piece in self.pieces_in(street) if piece.party.routed_in is None]

    def pieces_for(self, brawl: Brawl) -> list[Piece]:
        """Those in it, and those on their way."""
        return [piece for piece in self._all() if piece.party.brawl == brawl.id]

    def within_reach(self, street: int) -> list[Piece]:
        """The free parties next to a street that have somebody to field."""
        nearby = self.pieces_in(*self.city.streets[street].adjacent)
        return [piece for piece in nearby if piece.party.is_free and piece.strength]

    def is_safe(self, street: int, warband: int) -> bool:
        """Whether it holds no unplayed brawl, and no enemy but those due to leave."""
        alone = all(piece.warband.id == warband for piece in self.staying_in(street))
        return alone and street not in self.brawls

    def is_vacant(self, street: int) -> bool:
        return not (self.holder(street) or street in self.brawls or self.staying_in(street))

    def holder(self, street: int) -> int | None:
        """The warband that has won a street in this chapter, or else its owner."""
        winners = (turf.id for turf in self.turfs.values() if street in turf.conquests)
        return next(winners, self.owners.get(street))

    def hand_over(self, street: int, warband: int | None) -> None:
        if street in self.owners:
            self.turfs[self.owners.pop(street)].streets.remove(street)
        if warband is not None:
            self.owners[street] = warband
            self.turfs[warband].streets.append(street)

    def drop(self, brawl: Brawl) -> None:
        for _, party in self.pieces_for(brawl):
            party.brawl = party.edge = None
        del self.brawls[brawl.street]
        self.draft.remove(brawl)

    def _all(self) -> Iterator[Piece]:
        return (piece for warband in self.turfs for piece in self.pieces_of(warband))
