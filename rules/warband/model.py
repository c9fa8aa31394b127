"""A warband's public roster and its secret purse."""

import builtins
from collections.abc import Container, Iterable
from enum import StrEnum
from typing import Self, TypeVar

from pydantic import model_validator

from rules.catalogue import (
    HiredSword,
    Lists,
    Recruitable,
    WarbandList,
    WarriorType,
    published_lists,
)
from rules.catalogue.counting import pieces
from rules.catalogue.model import STATS as STATS
from rules.catalogue.model import Stat as Stat
from rules.core import Document, Model, Refusal, Secrecy, folded, limits, player_label
from rules.core.document import Key
from rules.core.seats import is_seat
from rules.warband import recognition
from rules.warband.traits import (
    ONE_OF_A_KIND,
    Hatred,
    ItemTrait,
    Labelled,
    OfWarband,
    OfWarrior,
    Race,
    Trait,
    WarbandTrait,
)

T = TypeVar("T", bound=Labelled)

MOST_ENTRIES = 60  # in one list of equipment, skills or notes


class Kind(StrEnum):
    HERO = "hero"
    HENCHMEN = "henchmen"
    HIRED_SWORD = "hired_sword"
    DRAMATIS_PERSONAE = "dramatis_personae"


class Alignment(StrEnum):
    GOOD = "good"
    EVIL = "evil"
    NEUTRAL = "neutral"


class Absence(Model):
    """One model that misses games."""

    games: int
    reason: str


class Terms(Model):
    """What the lists said of a hired sword when he joined."""

    rating: int
    upkeep: int | None = None  # None: he is not paid in gold


def _with(traits: list[T], gained: Iterable[T]) -> list[T]:
    """Add traits. A new race, say, takes the place of the old one."""
    for new in gained:
        if new not in traits:
            replaces = isinstance(new, ONE_OF_A_KIND)
            traits = [old for old in traits if not (replaces and type(old) is type(new))] + [new]
    return traits


def _one_by_one(lists: Lists, faction: WarbandList | None, items: list[str]) -> list[str]:
    """Count out the likes of `2x Dagger`, unless that makes more than a warrior may carry."""
    counted = [piece for item in items for piece in pieces(lists, faction, item)]
    return counted if len(counted) <= max(MOST_ENTRIES, len(items)) else items


class Warrior(Model):
    """A single model, or a group of henchmen who share everything."""

    id: int
    name: str
    kind: Kind
    type: str = ""  # Captain, Ogre Bodyguard
    race: str = ""  # as the player wrote it; rules read the `Race` among the traits
    count: int = 1
    experience: int = 0  # per model
    large: bool = False
    profile: dict[Stat, int] = {}  # as it stands now; only what was entered
    changes: dict[Stat, int] = {}  # what advances and injuries have added in this campaign
    equipment: list[str] = []
    skills: list[str] = []
    notes: list[str] = []
    absences: list[Absence] = []
    captor: str = ""  # who holds him prisoner; he misses every game until that is settled
    base_rating: int | None = None  # instead of the usual 5, 20, or a known hired sword's
    upkeep: int | None = None  # instead of a known hired sword's
    traits: list[OfWarrior] = []
    removed: list[Trait] = []  # by hand, and so not applied even if his type or a skill has them
    hatreds: list[Hatred] = []
    entry: str = ""  # the full name of his type or hired sword in the lists, if he was recognised
    terms: Terms | None = None
    skill_lists: list[str] = []  # his type's, unless others were chosen

    @model_validator(mode="after")
    def _recognise_once(self) -> Self:
        """Give traits to a warrior who comes without the field: a new one, or one from 1.1."""
        if "traits" not in self.model_fields_set:
            self.gain(*recognition.of_words(*self._words()), *self.named_traits())
            self._hate_as_noted(self.notes)
            if self.kind is Kind.HIRED_SWORD:  # the others are looked up with their warband
                self.recognise(published_lists(), None)
        return self

    def _words(self) -> tuple[Kind, str, str, str]:
        return self.kind, self.name, self.type, self.race

    def traits_of_type(self, lists: Lists) -> list[OfWarrior]:
        return recognition.of_type(lists, self.entry_in(lists), *self._words())

    def named_traits(self) -> list[Trait]:
        return recognition.of_notes(self.kind, [*self.skills, *self.notes])

    def _hate_as_noted(self, notes: Iterable[str]) -> None:
        for hatred in filter(None, map(recognition.hatred_in, notes)):
            self.hate(hatred)

    def entry_in(self, lists: Lists) -> Recruitable | None:
        if self.kind is Kind.HIRED_SWORD:
            return lists.get(HiredSword, self.entry)
        return lists.get(WarriorType, self.entry)

    def rules_from(self, faction: WarbandList | None, entry: Recruitable | None) -> tuple[str, ...]:
        """Return his warband's special rules. Those of Dwarfs, say, are not for their beasts."""
        if faction is None or self.is_hired:
            return ()
        own = self.trait(Race)
        race = entry.race if entry else own.label if own else faction.race
        return faction.rules if faction.race in race.split() else ()

    def recognise(
        self, lists: Lists, faction: WarbandList | None, before: Self | None = None
    ) -> None:
        """Look him up in the lists, and gain what his words say, or those new since `before`.

        A trait goes with a new kind, type, race or entry, and with a skill or note that is struck
        out. It stays if another is written in its place, since that may be a rewording.
        """
        was: Self = before or self.model_copy()
        old = was.traits_of_type(lists) if before else recognition.of_words(*self._words())
        entry = recognition.entry_for(lists, faction, self.kind, self.name, self.type)
        retyped = (self.kind, self.type) != (was.kind, was.type)
        if before is None or (entry.full_name != was.entry if entry else retyped):
            self._become(entry, was.entry_in(lists), was)
        new = self.traits_of_type(lists)
        if before is None or retyped or (self.race, self.entry) != (was.race, was.entry):
            self.traits = [each for each in self.traits if each in new or each not in old]
        if {*self.skills, *self.notes} < {*was.skills, *was.notes}:
            struck = {*was.named_traits()} - {*new, *self.named_traits()}
            self.traits = [each for each in self.traits if each not in struck]
        known = [*old, *was.named_traits()] if before else []
        self.gain(*(each for each in [*new, *self.named_traits()] if each not in known))
        self._hate_as_noted(note for note in self.notes if note not in was.notes)

    def _become(self, entry: Recruitable | None, former: Recruitable | None, was: Self) -> None:
        """Take a new entry's values, except where the player has given his own."""
        self.entry = entry.full_name if entry else ""
        self.terms = None
        if isinstance(entry, HiredSword):
            self.terms = Terms(rating=entry.base_rating, upkeep=entry.upkeep)
        if self.large == was.large == bool(former and former.large):
            self.large = bool(entry and entry.large)
        if self.skill_lists == list(former.skill_lists if former else ()):
            self.skill_lists = list(entry.skill_lists if entry else ())

    def gain(self, *traits: OfWarrior) -> None:
        self.traits = _with(self.traits, traits)
        self.removed = [each for each in self.removed if each not in traits]

    def lose(self, trait: Labelled) -> None:
        """Remove a trait, and any note that only spells it out."""
        self.correct_traits([each for each in self.traits if each != trait], [trait])
        self.notes = [note for note in self.notes if note != trait.note]

    def correct_traits(self, traits: list[OfWarrior], former: Iterable[Labelled]) -> None:
        """Give him exactly these traits, and remember those of `former` that the player removed."""
        held = dict.fromkeys([*self.removed, *former])
        self.removed = [each for each in held if isinstance(each, Trait) and each not in traits]
        self.traits = list(traits)

    def hate(self, hatred: Hatred) -> None:
        if not any(each.is_same(hatred) for each in self.hatreds):
            self.hatreds.append(hatred)

    def drop_notes_on(self, hatred: Hatred) -> None:
        """Remove the notes that only spell a hatred out."""
        noted = ((note, recognition.hatred_in(note)) for note in self.notes)
        self.notes = [note for note, each in noted if not (each and each.is_same(hatred))]

    def trait_labels(self) -> list[str]:
        return [*(each.label for each in self.traits), *(f"Hates {h.words}" for h in self.hatreds)]

    def trait(self, kind: builtins.type[T]) -> T | None:
        """Return his one `Race`, if he has one."""
        return next((each for each in self.traits if isinstance(each, kind)), None)

    @property
    def is_hired(self) -> bool:
        """Whether he is a hired sword or one of the dramatis personae."""
        return self.kind in (Kind.HIRED_SWORD, Kind.DRAMATIS_PERSONAE)

    @property
    def present(self) -> int:
        """How many of its models can take the field."""
        return 0 if self.captor else max(self.count - len(self.absences), 0)


NPC = "npc"  # the label of the GM's warbands


def name_label(name: str) -> str:
    return f"name:{folded(name)}"


class Warband(Document):
    tag = "warband"
    secrecy = Secrecy.PUBLIC
    counters = ("last_warrior",)

    name: str
    player: int
    faction: str = ""
    alignment: Alignment = Alignment.NEUTRAL
    warriors: list[Warrior] = []
    last_warrior: int = 0
    leader: int | None = None
    wyrdstone: int = 0
    slaves: int = 0
    victory_points: int = 0
    battles_since_raid: int = 0
    has_raided: bool = False
    stash: list[str] = []
    notes: list[str] = []
    retired: bool = False
    traits: list[OfWarband] = []
    items: dict[str, list[ItemTrait]] = {}  # by folded name, where the player has corrected them

    @model_validator(mode="after")
    def _recognise_once(self) -> Self:
        """Give traits to a warband that comes without the field: a new one, or one from 1.1."""
        if "traits" not in self.model_fields_set:
            lists = published_lists()
            self.gain(*recognition.of_faction(lists, self.faction))
            self.gain(*recognition.named_in(self.notes, WarbandTrait))
            faction = lists.recognise(WarbandList, self.faction)
            for warrior in self.warriors:
                warrior.recognise(lists, faction)
                warrior.equipment = _one_by_one(lists, faction, warrior.equipment)
            self.stash = _one_by_one(lists, faction, self.stash)
        return self

    def recognise_changes(self, lists: Lists, before: "Warband") -> None:
        """Gain what new words say. Only a new faction takes a trait away."""
        if self.faction != before.faction:
            faction = lists.recognise(WarbandList, self.faction)
            for warrior in self.warriors:
                warrior.recognise(lists, faction, warrior.model_copy())
        old, new = (recognition.of_faction(lists, each.faction) for each in (before, self))
        self.traits = [each for each in self.traits if each in new or each not in old]
        self.gain(*(each for each in new if each not in old))
        notes = (note for note in self.notes if note not in before.notes)
        self.gain(*recognition.named_in(notes, WarbandTrait))

    def gain(self, *traits: OfWarband) -> None:
        self.traits = _with(self.traits, traits)

    def lose(self, trait: Labelled) -> None:
        """Remove a trait, and any note that only spells it out."""
        self.traits = [each for each in self.traits if each != trait]
        self.notes = [note for note in self.notes if note != trait.note]

    def trait(self, kind: type[T]) -> T | None:
        """Return its one `Faction` or `Race`, if it has one."""
        return next((each for each in self.traits if isinstance(each, kind)), None)

    def item_traits(self, item: str, lists: Lists | None = None) -> list[ItemTrait]:
        """Return an item's traits: the player's correction, else those that go with its name."""
        return self.items.get(folded(item), recognition.of_item(lists or published_lists(), item))

    def correct_item(
        self, item: str, traits: Container[ItemTrait], lists: Lists | None = None
    ) -> None:
        self.items[folded(item)] = [each for each in ItemTrait if each in traits]
        if self.items[folded(item)] == recognition.of_item(lists or published_lists(), item):
            del self.items[folded(item)]
        if len(self.items) > limits.CORRECTED_ITEMS:
            raise Refusal(f"The limit is {limits.CORRECTED_ITEMS:,} items with corrected traits.")

    def carried(self, warrior: Warrior, trait: ItemTrait, lists: Lists | None = None) -> list[str]:
        return [item for item in warrior.equipment if trait in self.item_traits(item, lists)]

    def labels(self) -> tuple[str, ...]:
        labels = player_label(self.player), name_label(self.name), *[NPC] * self.is_npc
        return () if self.retired else labels

    @property
    def is_npc(self) -> bool:
        """Whether it is one of the GM's warbands."""
        return is_seat(self.player)

    def references(self) -> list[Key]:
        return [Key("player", self.player)]

    @property
    def models(self) -> int:
        return sum(warrior.count for warrior in self.warriors)

    def of_kind(self, *kinds: Kind) -> list[Warrior]:
        return [warrior for warrior in self.warriors if warrior.kind in kinds]

    def warrior(self, id: int | None) -> Warrior | None:
        return next((warrior for warrior in self.warriors if warrior.id == id), None)


class Purse(Document):
    """What only the owner may know, under the warband's id."""

    tag = "purse"
    under = "warband"

    gold: int = 0
    ambush_points: int = 0
    debt: int = 0  # gold that an undo took back after it was spent; income pays it first
    counters_held: dict[str, int] = {}  # of the book's counters, by folded name; below 0 is owed
