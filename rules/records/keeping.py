"""Entering battles and deeds in the records, and striking them out again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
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
    Departed,
    Derived,
    Fact,
    Grave,
    Happening,
    MusterRoll,
    Record,
    Score,
    Service,
    Who,
    departed_id,
)

D = TypeVar("D", Record, MusterRoll)

ENTER, STRIKE = 1, -1
_BLANK = Service()


class Register:
    """The changes to the records that one action makes, or a whole log. Order does not matter."""

    def __init__(
        self,
        stored: Callable[[Key], Stored | None] = lambda _: None,
        departed: Callable[[tuple[int, ...]], dict[int, Stored]] = lambda _: {},
    ) -> None:
        self._stored, self._departed = stored, departed
        self._open: dict[Key, Derived | None] = {}

    def close(self) -> dict[Key, Stored | None]:
        """Move the departed off the muster rolls, and return the documents to store."""
        for roll in [each for each in self._open.values() if isinstance(each, MusterRoll)]:
            for warrior, service in list(roll.warriors.items()):
                if service.last_name:
                    id = departed_id(roll.id, warrior)
                    gone = Departed(id=id, warband=roll.id, warrior=warrior, service=service)
                    self._open[Key(Departed.tag, id)] = gone
                if service.last_name or service == _BLANK:
                    del roll.warriors[warrior]
        written = {key: each.stored() if each else None for key, each in self._open.items()}
        return {key: new for key, new in written.items() if not new or new != self._stored(key)}

    def battle(self, battle: Battle, fight: Fight | None, sign: int) -> None:
        """Enter or strike a battle, if its result stands."""
        if battle.status is not Status.CONFIRMED:
            return
        self._recall(Who(side.warband, id) for side in battle.contenders for id in side.fielded)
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
        if not battle.forfeited:
            self.facts(list(_feats(battle, fight)), sign)

    def facts(self, facts: Sequence[Fact], sign: int) -> None:
        named = {Who(fact.warband, fact.warrior) for fact in facts if fact.warrior}
        deeds = [each for each in facts if isinstance(each, Deed)]
        named |= {Who(deed.warband, id) for deed in deeds for id in (*deed.party, *deed.restored)}
        if sign == ENTER:  # a recruit has no past to fetch
            named -= {Who(d.warband, d.warrior) for d in deeds if d.what is Happening.HIRED}
        self._recall(named)
        for fact in facts:
            self._fact(fact, sign)

    def _recall(self, named: Iterable[Who]) -> None:
        """Put those who have left back on their rolls until the close, with one fetch."""
        absent = (he for he in named if he.warrior not in self._of(MusterRoll, he.warband).warriors)
        ids = tuple(sorted(departed_id(he.warband, he.warrior) for he in absent))
        for stored in self._departed(ids).values() if ids else ():
            gone = Departed.model_validate_json(stored.body)
            self._of(MusterRoll, gone.warband).warriors[gone.warrior] = gone.service
            self._open[Key(Departed.tag, gone.id)] = None

    def _fact(self, fact: Fact, sign: int) -> None:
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
        for warrior, stats in deed.restored.items():
            restored = self._service(deed.warband, warrior).restored
            if sign == ENTER:
                restored[deed.id] = stats
            else:
                restored.pop(deed.id, None)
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
