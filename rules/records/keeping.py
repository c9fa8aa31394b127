"""Entering battles and deeds in the records, and striking them out again."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from rules.battle import Battle
from rules.battle.model import Side, Status
from rules.core.document import Key, Stored
from rules.fight.model import Fight
from rules.records.blows import claimed_in, fallen_in, feats, with_sightings
from rules.records.model import (
    FIRST_OF_BATTLE,
    SLOTS,
    Deed,
    Derived,
    Fact,
    Grave,
    Happening,
    MusterRoll,
    Record,
    Score,
    Service,
)

D = TypeVar("D", Record, MusterRoll)

ENTER, STRIKE = 1, -1


class Register:
    """The changes to the records that one action makes, or a whole log. Order does not matter."""

    def __init__(self, stored: Callable[[Key], Stored | None] = lambda _: None) -> None:
        self._stored = stored
        self._open: dict[Key, Derived | None] = {}

    def changes(self) -> dict[Key, Stored | None]:
        written = {key: each.stored() if each else None for key, each in self._open.items()}
        return {key: new for key, new in written.items() if not new or new != self._stored(key)}

    def battle(self, battle: Battle, fight: Fight | None, sign: int) -> None:
        """Enter or strike a battle, if its result stands."""
        if battle.status is not Status.CONFIRMED:
            return
        for side in battle.contenders:
            score, record = _score(battle, side), self._of(Record, side.warband)
            record.score.add(score, sign)
            for other in battle.contenders:
                if other is not side and (between := _between(battle, side, other)):
                    record.against.setdefault(other.warband, Score()).add(between, sign)
            record.against = {id: each for id, each in record.against.items() if each.games}
            for warrior, models in side.fielded.items():
                if models and not battle.forfeited:
                    self._service(side.warband, warrior).score.add(score, sign)
        for deed in () if battle.forfeited else _feats(battle, fight):
            self.fact(deed, sign)

    def fact(self, fact: Fact, sign: int) -> None:
        self._open[Key(fact.tag, fact.id)] = fact if sign == ENTER else None
        if isinstance(fact, Grave):
            self._of(Record, fact.warband).dead += sign
            service = self._service(fact.warband, fact.warrior)
            others = [id for id in service.graves if id != fact.id]
            service.graves = sorted(others + [fact.id] * (sign == ENTER))
        elif isinstance(fact, Deed):
            self._count(fact, sign)

    def _count(self, deed: Deed, sign: int) -> None:
        for raider in deed.party:
            self._service(deed.warband, raider).raids += sign
        if not deed.warrior:
            return
        service, entered = self._service(deed.warband, deed.warrior), sign == ENTER
        service.felled += sign * len(deed.victims)
        service.fell += sign * deed.fell
        if deed.last_name:
            service.last_name = deed.last_name if entered else ""
        if deed.what is Happening.HIRED:
            service.hired = deed.chapter if entered else None
        if not entered:
            service.blamed.pop(deed.id, None)
            service.maimed.pop(deed.id, None)
        elif deed.what is Happening.BLAMED:
            service.blamed[deed.id] = deed.text
        elif deed.maimed:
            service.maimed[deed.id] = deed.maimed

    def _service(self, warband: int, warrior: int) -> Service:
        return self._of(MusterRoll, warband).warriors.setdefault(warrior, Service())

    def _of(self, kind: type[D], warband: int) -> D:
        key = Key(kind.tag, warband)
        if not isinstance(document := self._open.get(key), kind):
            stored = self._stored(key)
            document = kind.model_validate_json(stored.body) if stored else kind(id=warband)
            self._open[key] = document
        return document


def _score(battle: Battle, side: Side) -> Score:
    if not battle.winners:
        return Score(drawn=1)
    return Score(won=1) if side.warband in battle.winners else Score(lost=1)


def _between(battle: Battle, side: Side, other: Side) -> Score | None:
    """Those who won together or lost together have settled nothing between them."""
    score = _score(battle, side)
    return score if score.drawn or score != _score(battle, other) else None


def _feats(battle: Battle, fight: Fight | None) -> Iterator[Deed]:
    fallen = fallen_in(battle)
    blows = with_sightings(claimed_in(battle), fallen, fight)
    ids = iter(range(battle.step * SLOTS + FIRST_OF_BATTLE, (battle.step + 1) * SLOTS))
    return feats(ids, battle.ended_in or battle.chapter, battle.title, fallen, blows)
