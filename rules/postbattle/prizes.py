"""Things that can be found, and the finds that a scenario can award without exploring."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from rules.core import Draft, checked_name, counted
from rules.postbattle.clerk import Answer, Clerk, Question, Report
from rules.postbattle.model import Artefacts
from rules.warband import Warband

T = TypeVar("T")

Prize = Callable[[Clerk, str], None]
"""Gives something to the clerk's warband. The string says where it was found."""


class Amount(NamedTuple):
    dice: int = 0
    sides: int = 6
    times: int = 1
    plus: int = 0

    def roll(self, clerk: Clerk, what: str) -> int:
        if not self.dice:
            return self.plus
        purpose = f"{what} (×{self.times})" if self.times > 1 else what
        return clerk.roll(purpose, self.dice, self.sides) * self.times + self.plus


ONE, D3, D6 = Amount(plus=1), Amount(1, 3), Amount(1)


def row(table: Mapping[int, T], roll: int) -> T:
    """Read a table whose rows are keyed by the lowest roll that gives them."""
    return table[max(lowest for lowest in table if lowest <= roll)]


def gold(dice: int, times: int = 1) -> Prize:
    return lambda clerk, place: clerk.gold(Amount(dice, times=times).roll(clerk, "Gold"), place)


def shards(amount: Amount) -> Prize:
    return lambda clerk, place: clerk.shards(amount.roll(clerk, "Shards"), place)


def item(name: str, amount: Amount = ONE) -> Prize:
    return lambda clerk, _: clerk.stash(name, amount.roll(clerk, name))


def all_of(*prizes: Prize) -> Prize:
    def give(clerk: Clerk, place: str) -> None:
        for prize in prizes:
            prize(clerk, place)

    return give


def one_of(table: Mapping[int, Prize]) -> Prize:
    return lambda clerk, place: row(table, clerk.roll(place))(clerk, place)


def on(needs: int, what: str, prize: Prize | None = None) -> Prize:
    """A line with a D6 of its own. Without a prize, it is one item of that name."""

    def give(clerk: Clerk, place: str) -> None:
        if clerk.roll(f"{what} on {needs}+") >= needs:
            (prize or item(what))(clerk, place)

    return give


ARTEFACTS = {
    "The Boots and Rope of Pieter": "moves normally on any surface, even up walls",
    "The Count of Ventimiglia's Misericordia": "a sword; 1–3 stuns and 4–6 puts out of action",
    "Att'la's Plate Mail": "gromril armour, +1 W, immune to spells, walks through walls",
    "Bow of Seeking": "an elf bow that always hits on 2+, with +1 on the injury roll",
    "Executioner's Hood": "frenzy for good, and +1 S in melee",
    "All-seeing Eye of Numas": "two exploration dice, an extra 6+ save, sees the hidden",
}


def artefact(clerk: Clerk, place: str) -> None:
    found = clerk.draft.ensure(Artefacts).found
    if set(found) >= set(ARTEFACTS):
        clerk.say("All six artefacts have been found, so a GM chooses the prize.")
        clerk.refer(GmPrize(), None)
        return
    while (name := list(ARTEFACTS)[clerk.roll("Artefact") - 1]) in found:
        pass
    found.append(name)
    clerk.warband.stash.append(name)
    clerk.say(f"An artefact! {name}: {ARTEFACTS[name]}.")


class GmPrize(Question):
    tag = "gm_prize"
    topic = "a find"

    def prompt(self, draft: Draft, warband: Warband) -> str:
        return f"Name what {warband.name} find in place of an artefact."

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        return [Answer(key="name", label=f"Name the prize of {warband.name}", asks="Prize")]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        clerk.stash(checked_name(typed, "prize"))


class ShieldsOrBucklers(Question):
    tag = "shields_or_bucklers"
    topic = "a find"

    amount: int

    def prompt(self, draft: Draft, warband: Warband) -> str:
        return f"Take {counted(self.amount, 'shield')} or {counted(self.amount, 'buckler')}?"

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        return [
            Answer(key=name, label=f"Take {counted(self.amount, name.lower())}")
            for name in ("Shield", "Buckler")
        ]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        clerk.stash(key, self.amount)


def _shields_or_bucklers(clerk: Clerk, place: str) -> None:
    amount = D3.roll(clerk, "Shields or bucklers")
    clerk.say(f"{place}: {counted(amount, 'shield or buckler', 'shields or bucklers')}.")
    clerk.ask(ShieldsOrBucklers(amount=amount))


GEM = 10


def _gems(clerk: Clerk, place: str) -> None:
    gems = D3.roll(clerk, "Gems")
    clerk.gold(gems * GEM, f"{counted(gems, 'gem')}, sold")


ARMOURER = one_of(
    {
        1: _shields_or_bucklers,
        3: item("Helmet", D3),
        4: item("Light armour", D3),
        5: item("Heavy armour", D3),
        6: item("Ithilmar armour"),
    }
)

HIDDEN_TREASURE = all_of(
    gold(5, times=5),
    on(4, "Wyrdstone", shards(D3)),
    on(4, "Gems", _gems),
    on(5, "Holy relic"),
    on(5, "Heavy armour"),
    on(5, "Elven cloak"),
    on(5, "Holy tome"),
    on(5, "Artefact", artefact),
)


def roll_hidden_treasure(draft: Draft, warband: Warband) -> Report:
    return _award(draft, warband, HIDDEN_TREASURE, "Hidden Treasure")


def roll_armourer(draft: Draft, warband: Warband) -> Report:
    return _award(draft, warband, ARMOURER, "Armourer")


def roll_artefact(draft: Draft, warband: Warband) -> Report:
    return _award(draft, warband, artefact, "Artefact")


def _award(draft: Draft, warband: Warband, prize: Prize, place: str) -> Report:
    clerk = Clerk(draft, warband)
    prize(clerk, place)
    return clerk.report()
