"""Artefacts, gems and shields, and the finds that a scenario can award without exploring."""

from rules.core import Draft, checked_name, counted
from rules.effects import Do, Verb, table_called
from rules.postbattle.clerk import Answer, Clerk, Question, Report
from rules.postbattle.interpreter import Subject, performs
from rules.postbattle.model import Artefacts
from rules.warband import Warband

GEM = 10
ARMOURER, HIDDEN_TREASURE = 4444, 222222  # on the exploration chart


@performs(Verb.ARTEFACT)
def _artefact(finder: Subject, effect: Do) -> None:
    _find_artefact(finder)


def _find_artefact(finder: Subject) -> None:
    clerk, table = finder.clerk, table_called(finder.clerk.draft, "artefacts")
    found = clerk.draft.ensure(Artefacts).found
    if row := table.roll(clerk.draft.dice, "Artefact", lambda row: row.name not in found):
        found.append(row.name)
        clerk.warband.stash.append(row.name)
        clerk.say(f"An artefact! {row.name}: {row.text}.")
        finder.apply(table, row, told=True)
    else:
        every = "six" if len(table.rows) == 6 else len(table.rows)
        clerk.say(f"All {every} artefacts have been found, so a GM chooses the prize.")
        clerk.refer(GmPrize(), None)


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


@performs(Verb.SHIELDS)
def _shields_or_bucklers(finder: Subject, effect: Do) -> None:
    amount = finder.roll(effect.amount, "Shields or bucklers")
    finder.say(f"{finder.place}: {counted(amount, 'shield or buckler', 'shields or bucklers')}")
    finder.clerk.ask(ShieldsOrBucklers(amount=amount))


@performs(Verb.GEMS)
def _gems(finder: Subject, effect: Do) -> None:
    gems = finder.roll(effect.amount, "Gems")
    finder.clerk.gold(gems * GEM, f"{counted(gems, 'gem')}, sold")


def roll_hidden_treasure(draft: Draft, warband: Warband) -> Report:
    return _award(Clerk(draft, warband), HIDDEN_TREASURE)


def roll_armourer(draft: Draft, warband: Warband) -> Report:
    return _award(Clerk(draft, warband), ARMOURER)


def roll_artefact(draft: Draft, warband: Warband) -> Report:
    clerk = Clerk(draft, warband)
    _find_artefact(Subject(clerk))
    return clerk.report()


def _award(clerk: Clerk, location: int) -> Report:
    chart = table_called(clerk.draft, "exploration")
    Subject(clerk).apply(chart, chart.row(location), told=True)
    return clerk.report()
