"""A warrior as he stands on the builder's page, before anything is paid.

The whole plan is written on the page's controls, so it is never stored and costs nothing to drop.
A control has 100 characters, so a plan names things by their place in a list. Its seal is a
checksum of those lists, which makes a plan stale once they or the warrior have changed.
"""

import re
import zlib
from string import ascii_letters, digits
from typing import NamedTuple, Self

from rules.catalogue import HiredSword, WarriorType, lists_of
from rules.core import Draft, Refusal, folded
from rules.warband.hire import Hire, Hireable, free_names, taken_names
from rules.warband.listed import entry_of, list_of
from rules.warband.model import Warband, Warrior
from rules.warband.naming import offered_names
from rules.warband.prices import PriceList, is_dagger
from rules.warband.refit import Refit

TYPE, SWORD, WARRIOR = "t", "s", "w"
MOST_ITEMS = 15  # bought or given back in one go
MOST_WARES = 50  # two menus

PLACES = digits + ascii_letters
_WRITTEN = re.compile(r"([tsw])(\d{1,6})\.(\d{1,2})\.(\d{0,2})\.(\w*)\.(\w*)\.(\w*)", re.ASCII)


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__("That page is out of date. Open the builder again with /warband build.")


class Plan(NamedTuple):
    source: str  # TYPE or SWORD: `number` is a place in the lists. WARRIOR: it is his id
    number: int
    models: int = 1
    name: int | None = None  # among those offered
    buy: tuple[int, ...] = ()  # among his wares
    give_back: tuple[int, ...] = ()  # among what he carries
    seal: str = ""

    @property
    def has_room(self) -> bool:
        return len(self.buy) + len(self.give_back) < MOST_ITEMS

    def __str__(self) -> str:
        buy, back = ("".join(PLACES[n] for n in each) for each in (self.buy, self.give_back))
        name = "" if self.name is None else self.name
        return f"{self.source}{self.number}.{self.models}.{name}.{buy}.{back}.{self.seal}"

    @classmethod
    def read(cls, written: str) -> Self:
        if not (parts := _WRITTEN.fullmatch(written)) or "_" in written:
            raise Stale
        source, number, count, name, buy, back, seal = parts.groups()
        places = (tuple(map(PLACES.index, each)) for each in (buy, back))
        named = int(name) if name else None
        return cls(source, int(number), int(count), named, next(places), next(places), seal)


class Fitting:
    """A plan, with what its numbers stand for."""

    def __init__(self, draft: Draft, warband: Warband, plan: Plan) -> None:
        lists, faction = lists_of(draft), list_of(draft, warband)
        self.warband = warband
        self.warrior, self.entry = _subject(draft, warband, plan)
        self.prices = PriceList(lists, faction, self.entry)
        self.wares = self.prices.wares()[:MOST_WARES]
        self.held = self.warrior.equipment if self.warrior else []
        self.names = offered_names(self.entry, warband.name) if self.entry else []
        self.taken = taken_names(draft, warband)
        he_is = self.warrior and (self.warrior.name, self.warrior.count, self.held)
        terms = self.entry and (self.entry.full_name, self.entry.cost)
        sealed = (he_is, terms, self.names, [(each.name, each.gold) for each in self.wares])
        seal = f"{zlib.crc32(repr(sealed).encode()) % 16**5:x}"
        self.plan = plan if plan.seal else self._first(draft, plan._replace(seal=seal))
        named = () if self.plan.name is None else (self.plan.name,)
        among = ((plan.buy, self.wares), (plan.give_back, self.held), (named, self.names))
        if self.plan.seal != seal or any(n >= len(of) for places, of in among for n in places):
            raise Stale
        self.name = self.names[named[0]] if named else self._unoffered_name(draft)

    def _first(self, draft: Draft, plan: Plan) -> Plan:
        """Start with a warrior as he is, or a recruit with a name and his free dagger."""
        if self.warrior:
            return plan._replace(models=self.warrior.count)
        daggers = [n for n, each in enumerate(self.wares) if is_dagger(each)]
        free = tuple(daggers[: self.prices.has_free_dagger])
        return plan._replace(name=next(iter(self.free_names()), None), buy=free)

    def _unoffered_name(self, draft: Draft) -> str:
        if self.warrior:
            return self.warrior.name
        assert self.entry
        return free_names(draft, self.warband, self.entry)[0]

    def free_names(self) -> list[int]:
        return [n for n, name in enumerate(self.names) if folded(name) not in self.taken]

    @property
    def bought(self) -> list[str]:
        return [self.wares[n].name for n in self.plan.buy]

    def command(self, name: str = "") -> Hire | Refit:
        """Return the command that carries the plan out, under a typed name if there is one."""
        name, count, id = name or self.name, self.plan.models, self.warband.id
        if self.warrior:
            back = [self.held[n] for n in self.plan.give_back]
            return Refit(
                warrior=self.warrior.id,
                count=count,
                buy=self.bought,
                give_back=back,
                name=name,
                id=id,
            )
        assert self.entry
        equipment = ", ".join('"{}"'.format(each.replace('"', '""')) for each in self.bought)
        type, is_sword = self.entry.full_name, isinstance(self.entry, HiredSword)
        return Hire(
            type=type, name=name, count=count, equipment=equipment, id=id, hired_sword=is_sword
        )


def _subject(draft: Draft, warband: Warband, plan: Plan) -> tuple[Warrior | None, Hireable | None]:
    if plan.source == WARRIOR:
        if (warrior := warband.warrior(plan.number)) is None:
            raise Stale
        entry = entry_of(draft, warband, warrior)
        return warrior, entry if isinstance(entry, WarriorType | HiredSword) else None
    lists = lists_of(draft)
    types = lists.own(WarriorType, list_of(draft, warband))
    offered = types if plan.source == TYPE else lists.all(HiredSword)
    if plan.number >= len(offered):
        raise Stale
    return None, offered[plan.number]
