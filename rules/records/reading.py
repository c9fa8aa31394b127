"""Reading an action for deeds, from the typed values that it logs."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, TypeVar

from rules.battle import Battle
from rules.core import Document, Event, counted
from rules.core.chronicle import ChronicleLine
from rules.core.document import Key
from rules.core.log import Change, Entry
from rules.fight.model import Fight
from rules.postbattle import Aftermath, PostBattle, Step
from rules.postbattle.captives import WhoDidIt
from rules.postbattle.clerk import Pending, Report
from rules.postbattle.model import Artefacts
from rules.postbattle.rolling import Rolled, TableRolled
from rules.postbattle.steps import Played
from rules.records.blows import feats, with_sightings
from rules.records.model import FIRST_OF_BATTLE, SLOTS, Deed, Fact, Grave, Happening, Harm, Who
from rules.warband import Kind, Warband, Warrior

D = TypeVar("D", bound=Document)
Versions = Callable[[Key], tuple[Any, Any]]
"""Gives a changed document's fields before and after the action; None where there was none."""

_LEADS = frozenset(each.tag for each in (PostBattle, Pending, Artefacts))
READS = _LEADS | {Warband.tag, ChronicleLine.tag, Fight.tag}
_CORRECTIONS = ("warband.", "roster")  # commands that enter skills which were not earned


class Blamed(Event):
    tag = "records.blamed"

    warband: int
    warrior: int
    name: str
    by: str


def may_have_facts(entry: Entry) -> bool:
    """Return whether an action does anything that a fact can begin with."""
    for change in entry.changes:
        if change.tag in _LEADS or (change.tag == Warband.tag and _touches_warriors(change)):
            return True
    return any(isinstance(told.event, Blamed) for told in entry.told)


def facts_of(entry: Entry, versions: Versions) -> list[Fact]:
    """Return the deeds and graves of a public action, apart from those of a battle."""
    return Reader(entry, versions).read()


def _touches_warriors(change: Change) -> bool:
    return any(not delta.path or delta.path[0] == "warriors" for delta in change.diff)


class Reader:
    def __init__(self, entry: Entry, versions: Versions) -> None:
        self.entry, self.versions = entry, versions
        self.facts: list[Fact] = []
        first = (entry.number or 0) * SLOTS
        self.ids = iter(range(first, first + FIRST_OF_BATTLE))

    def changed(
        self, kind: type[D], only: Callable[[Change], bool] = lambda _: True
    ) -> Iterator[tuple[D | None, D | None]]:
        for change in self.entry.changes:
            if change.tag == kind.tag and only(change):
                old, new = (
                    kind.model_validate(v) if v else None for v in self.versions(change.key)
                )
                yield old, new

    @cached_property
    def sequences(self) -> list[tuple[PostBattle | None, PostBattle | None]]:
        return list(self.changed(PostBattle))

    @cached_property
    def reports(self) -> list[Report]:
        events = [told.event for told in self.entry.told]
        rolled = [r for each in events if isinstance(each, TableRolled) for r in each.rolled]
        return [each.report for each in [*events, *rolled] if isinstance(each, Played | Rolled)]

    @cached_property
    def lines(self) -> list[ChronicleLine]:
        return [line for was, line in self.changed(ChronicleLine) if line and not was]

    def fates(self, warband: Warband, warrior: Warrior) -> list[str]:
        """Return how each of his models died."""
        deaths = filter(None, (line.death for line in self.lines))
        return [d.fate for d in deaths if (d.warband, d.warrior) == (warband.id, warrior.id)]

    def harms(self, warband: int, warrior: Warrior) -> list[Harm]:
        injuries = (each for report in self.reports for each in report.injuries)
        his = (each for each in injuries if (each.warband, each.warrior) == (warband, warrior.id))
        return [Harm(each.name, each.lost, ", ".join(each.effects)) for each in his]

    def culprits(self, question: WhoDidIt) -> list[str]:
        return [name for report in self.reports if (name := report.culprits.get(question.hero))]

    def deed(self, what: Happening, warband: int, warrior: int = 0, **rest: Any) -> int | None:
        if (id := next(self.ids, None)) is not None:
            rest |= {"warband": warband, "warrior": warrior, "chapter": self.entry.chapter}
            self.facts.append(Deed(id=id, what=what, **rest))
        return id

    def read(self) -> list[Fact]:
        for before, after in self.changed(Warband, _touches_warriors):
            if after:
                self.roster(before, after)
        for old, new in self.sequences:
            if (
                new
                and not old
                and new.aftermath.fought
                and not new.aftermath.origin.startswith(Battle.tag)
            ):
                self.raid(new.warband, new.aftermath)
        self.artefacts()
        self.blame()
        return self.facts

    def raid(self, warband: int, game: Aftermath) -> None:
        self.deed(Happening.RAIDED, warband, party=game.fought)
        fallen = {Who(warband, id): models for id, models in game.out_of_action.items()}
        fight = next((after for _, after in self.changed(Fight)), None)
        blows = with_sightings([], fallen, fight)
        self.facts += feats(self.ids, self.entry.chapter, game.title, fallen, blows)

    def artefacts(self) -> None:
        for old, new in self.changed(Artefacts):
            for name in (new.found if new else [])[len(old.found) if old else 0 :]:
                for before, after in self.changed(Warband):
                    if before and after and after.stash.count(name) > before.stash.count(name):
                        self.deed(Happening.FOUND, after.id, text=name)

    def blame(self) -> None:
        for asked, still in self.changed(Pending):
            if asked and not still and isinstance(question := asked.question, WhoDidIt):
                for culprit in self.culprits(question):
                    self.deed(Happening.BLAMED, asked.warband, question.hero, text=culprit)
        for told in self.entry.told:
            if isinstance(said := told.event, Blamed):
                self.deed(Happening.BLAMED, said.warband, said.warrior, text=said.by)

    def roster(self, before: Warband | None, after: Warband) -> None:
        for old in before.warriors if before else ():
            if before and (new := after.warrior(old.id)) != old:
                self.losses(before, old, new)
                if new:
                    self.marks(after.id, old, new)
        for new in after.warriors:
            if not (before and before.warrior(new.id)):
                text = counted(new.count, "model") if new.count > 1 else ""
                self.deed(Happening.HIRED, after.id, new.id, text=text)

    def losses(self, warband: Warband, old: Warrior, new: Warrior | None) -> None:
        """A model that is gone has died if the same action put it among the chronicle's deaths."""
        if not (lost := max(old.count - (new.count if new else 0), 0)):
            return
        is_henchman = old.kind is Kind.HENCHMEN
        fates = self.fates(warband, old)
        sequence = self.injured_in(warband.id, old.id)
        last_name = "" if new else old.name
        for fate in fates[:lost]:
            if id := self.deed(Happening.DIED, warband.id, old.id, text=fate, last_name=last_name):
                grave = Grave(
                    id=id,
                    warband=warband.id,
                    warrior=old.id,
                    chapter=self.entry.chapter,
                    text=fate,
                    name=old.name,
                    type=old.type,
                    is_henchman=is_henchman,
                    led=warband.leader == old.id,
                    game=sequence.aftermath.origin if sequence else "",
                )
                self.facts.append(grave)
                if not is_henchman:
                    loss = Happening.LOST_LEADER if grave.led else Happening.LOST_HERO
                    self.deed(loss, warband.id, text=old.name)
        if (others := lost - len(fates)) > 0:
            text = counted(others, "model") if new else ""
            self.deed(Happening.LEFT, warband.id, old.id, text=text, last_name=last_name)

    def injured_in(self, warband: int, warrior: int) -> PostBattle | None:
        """Return the sequence in which this action rolled his injury."""
        for old, new in self.sequences:
            was_due = old and old.warband == warband and warrior in old.unrolled
            if was_due and not (new and warrior in new.unrolled and Step.INJURIES in new.left):
                return old
        return None

    def marks(self, warband: int, old: Warrior, new: Warrior) -> None:
        """Note what he has suffered and what he has gained."""
        moved = {stat: by - old.changes.get(stat, 0) for stat, by in new.changes.items()}
        raised = {
            stat: new.profile[stat] - old.profile[stat] - moved.get(stat, 0)
            for stat in old.changes
            if stat in old.profile and stat in new.profile
        }
        restored = {stat: by for stat, by in raised.items() if by > 0}
        if restored and self.entry.command.startswith(_CORRECTIONS):
            self.deed(Happening.CORRECTED, warband, restored={old.id: restored})
        if harms := self.harms(warband, old):
            text = "; ".join(", ".join(filter(None, [each.name, each.effect])) for each in harms)
            maimed = [harm for harm in harms if harm.lost]
            self.deed(Happening.INJURED, warband, old.id, text=text, maimed=maimed)
            return
        if losses := [f"−{-by} {stat}" for stat, by in moved.items() if by < 0]:
            self.deed(Happening.INJURED, warband, old.id, text=", ".join(losses))
        gains = [f"+{by} {stat}" for stat, by in moved.items() if by > 0]
        if not self.entry.command.startswith(_CORRECTIONS):
            gains += [skill for skill in new.skills if skill not in old.skills]
            gains += ["became a hero"] * (old.kind is Kind.HENCHMEN and new.kind is Kind.HERO)
        if gains:
            self.deed(Happening.ADVANCED, warband, old.id, text=", ".join(gains))
        if (more := new.count - old.count) > 0:
            self.deed(Happening.REINFORCED, warband, old.id, text=counted(more, "model"))
