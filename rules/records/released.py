"""Reading the log of release 1.0 or 1.1, which has only sentences for some of its facts.

The wording matched here is that of those releases, and so can never change.
"""

import re
from collections.abc import Iterator

from rules.core import Section
from rules.core.log import Entry
from rules.postbattle.captives import WhoDidIt
from rules.records.model import Fact, Happening, Harm
from rules.records.reading import Reader, Versions
from rules.warband import STATS, Kind, Warband, Warrior

_LOSS = re.compile(r"−(\d) (\w+)")


class ReleasedReader(Reader):
    """Reads one action. Going back through a log, it adds the warbands' former `names`."""

    def __init__(self, entry: Entry, versions: Versions, names: set[str]) -> None:
        super().__init__(entry, versions)
        self.names = names

    def read(self) -> list[Fact]:
        for change in self.entry.changes:
            if change.tag == Warband.tag:
                self.names.update(each["name"] for each in self.versions(change.key) if each)
        conquest = tuple(f"{name} win " for name in self.names)
        for line in self.lines:
            is_conquest = line.section == Section.STREETS and line.text.startswith(conquest)
            if is_conquest and not line.is_headline:
                self.deed(Happening.HEADLINE, 0, text=line.text)
        return super().read()

    def fates(self, warband: Warband, warrior: Warrior) -> list[str]:
        start = f"{'One of ' * (warrior.kind is Kind.HENCHMEN)}{warrior.name} ({warband.name}) "
        return _after(start, (each.text for each in self.lines if each.section == Section.DEATHS))

    def harms(self, warband: int, warrior: Warrior) -> list[Harm]:
        """Read lines such as `Gunther: Deep Wound, misses 2 games.`"""
        if warrior.kind is Kind.HENCHMEN or not self.injured_in(warband, warrior.id):
            return []
        harms = []
        for line in self._reported(f"{warrior.name}: "):
            name, _, effect = line.partition(", ")
            loss = _LOSS.match(effect)
            lost = {stat: int(loss[1]) for stat in STATS if loss and stat == loss[2]}
            if name != "recovers":  # a hired sword's is no injury
                harms.append(Harm(name, lost, effect))
        return harms

    def culprits(self, question: WhoDidIt) -> list[str]:
        return self._reported(f"{question.name} fell to ")

    def _reported(self, start: str) -> list[str]:
        return _after(start, (line for report in self.reports for line in report.results))


def _after(start: str, lines: Iterator[str]) -> list[str]:
    """Return the rest of each sentence that starts so."""
    return [line[len(start) :].removesuffix(".") for line in lines if line.startswith(start)]
