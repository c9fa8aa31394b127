"""A roster as a file gives it, whatever the format."""

from collections.abc import Mapping
from typing import Unpack

from rules.core import Model, Refusal, checked_name, checked_text, folded, limits, listed
from rules.core.names import is_blank, tidy
from rules.rosters.values import checked_list, read_stats
from rules.warband import Alignment, Kind, Warrior
from rules.warband.roster import Details, numbered_name, require_single
from rules.warband.traits import ItemTrait, OfWarband

MOST_REMARKS = 100


class Entry(Model):
    warrior: Warrior  # its id means nothing
    given: list[str]  # the fields that the file speaks of; an update leaves the others alone
    leads: bool = False
    small: bool = False  # the file says outright that he is not large


class Sheet(Model):
    """None, or empty text, is what the file does not say."""

    format: str
    name: str = ""
    faction: str = ""
    alignment: Alignment | None = None
    gold: int | None = None
    wyrdstone: int | None = None
    stash: list[str] | None = None
    notes: list[str] = []
    traits: list[OfWarband] | None = None
    items: dict[str, list[ItemTrait]] = {}
    entries: list[Entry] = []
    unread: list[str] = []  # names on rows that were not understood; an update keeps those warriors
    remarks: list[str] = []  # what was not understood, or should be checked

    def add(
        self,
        name: str,
        kind: Kind,
        stats: Mapping[str, str],
        leads: bool,
        small: bool = False,
        **details: Unpack[Details],
    ) -> None:
        """A warrior without a name goes by his type."""
        name = checked_name(details.get("type", "") if is_blank(name) else name)
        for word in ("type", "race"):
            if word in details:
                details[word] = checked_text(details[word], word, limits.NAME)
        for field in ("equipment", "skills", "notes", "skill_lists"):
            if field in details:
                details[field] = checked_list(details[field], field)
        details["profile"], odd = read_stats(stats)
        if odd:
            self.remark(f"{name}: a profile holds plain numbers, so it is without {listed(odd)}.")
        warrior = Warrior(id=0, name=name, kind=kind, **details)
        if warrior.count == 0:
            self.remark(f"{name} has no models and is left out.")
            return
        require_single(warrior)
        if warrior.count + sum(entry.warrior.count for entry in self.entries) > limits.MODELS:
            raise Refusal(f"That makes too many models; the limit is {limits.MODELS} a warband.")
        leads = leads and kind is Kind.HERO
        small &= not warrior.large
        self.entries.append(
            Entry(warrior=warrior, given=["kind", *details], leads=leads, small=small)
        )

    def remark(self, text: str) -> None:
        if len(self.remarks) == MOST_REMARKS:
            raise Refusal(f"Too much of that file was not understood. {self.remarks[0]}")
        self.remarks.append(tidy(text[: limits.TEXT]))

    def number_namesakes(self) -> None:
        """Commands find a warrior by name, so the second Champion becomes Champion 2."""
        taken = {folded(entry.warrior.name) for entry in self.entries}
        seen = set()
        for warrior in (entry.warrior for entry in self.entries):
            if folded(warrior.name) in seen:
                name = numbered_name(warrior.name, taken)
                self.remark(f"There is more than one {warrior.name}, so one is called {name}.")
                warrior.name = name
                taken.add(folded(name))
            seen.add(folded(warrior.name))
