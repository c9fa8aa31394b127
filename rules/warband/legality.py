"""What about a roster breaks its list. These are warnings: nothing is refused for them."""

from collections import Counter
from collections.abc import Iterator

from rules.catalogue import Lists, lists_of
from rules.catalogue.model import Category, HiredSword, Skill, Spell, WarbandList, WarriorType
from rules.core import Draft, Event, Query, counted, folded, listed, rule
from rules.warband.listed import entry_of, list_of, most_heroes
from rules.warband.model import Kind, Warband, Warrior
from rules.warband.prices import Priced, PriceList, is_dagger
from rules.warband.views import warband_asked_for

MOST_WEAPONS = 2  # for close combat, besides a dagger; and as many kinds of missile weapon

_MORE_MODELS = {"Max models +1": 1, "Max models +2": 2}
_FREED_BY = {Category.MELEE: "weapons training", Category.MISSILE: "weapons expert"}
_ARMS = (Category.MELEE, Category.MISSILE, Category.ARMOUR)

# The labels of `may_be_hired_by` that stand for several lists.
_PEOPLES = {
    "Human": "Humans",
    "Dwarf": "Dwarfs",
    "Orc": "Orcs and Goblins",
    "Goblin": "Orcs and Goblins",
    "Skaven": "Skaven",
    "Undead": "Undead",
}
_GROUPS = {
    "Mercenaries": (
        *("Reikland Mercenaries", "Middenheim Mercenaries", "Marienburg Mercenaries"),
        *("Averlanders", "Ostlanders", "Tileans"),
    ),
    "Chaos": (
        *("Cult of the Possessed", "Carnival of Chaos", "Beastmen Raiders", "Marauders of Chaos"),
        *("Court of the Profane Pleasures", "Cursed Cavalcade"),
    ),
    "High Elves": ("Shadow Warriors",),
    "good Elves": ("Shadow Warriors",),
}


def may_hire(faction: WarbandList | None, sword: HiredSword) -> bool:
    """Whether the lists let a warband hire him. An unknown warband may hire anyone."""
    if faction is None or faction.name in sword.may_be_hired_by:
        return True
    they_are = {"any", faction.name, faction.alignment, _PEOPLES.get(faction.race)}
    they_are |= {label for label, names in _GROUPS.items() if faction.name in names}
    if "Hired Swords as Mercenaries" in faction.rules:
        they_are.add("Mercenaries")
    barred = {each[4:] for each in sword.may_be_hired_by if each.startswith("not ")}
    wanted = {each for each in sword.may_be_hired_by if not each.startswith("not ")}
    if "No Hired Swords" in faction.rules or barred & they_are:
        return False
    return not wanted or bool(wanted & they_are)


class Inspection:
    """A roster held against its list."""

    def __init__(self, draft: Draft, warband: Warband) -> None:
        self._lists: Lists = lists_of(draft)
        self._faction = list_of(draft, warband)
        self._warband = warband
        self._most_heroes = most_heroes(draft, warband)
        self._entries = [(each, entry_of(draft, warband, each)) for each in warband.warriors]
        self._counts: Counter[str] = Counter()
        for warrior, entry in self._entries:
            self._counts[entry.full_name if entry else ""] += warrior.count

    def held(self, entry: WarriorType | HiredSword) -> int:
        return self._counts[entry.full_name]

    @property
    def models(self) -> int:
        """Those that count towards the list's limits, as hired swords do not."""
        return sum(each.count for each in self._warband.of_kind(Kind.HERO, Kind.HENCHMEN))

    @property
    def most_models(self) -> int | None:
        rules = [rule for _, entry in self._entries if entry for rule in entry.rules]
        more = sum(_MORE_MODELS.get(rule, 0) for rule in rules)
        return self._faction.max_models + more if self._faction else None

    def warnings(self) -> list[str]:
        return [*self.lacking(), *self.excesses()]

    def lacking(self) -> Iterator[str]:
        if faction := self._faction:
            for each in self._lists.own(WarriorType, faction):
                if self.held(each) < each.min:
                    yield f"{each.name}: {self.held(each)}, and the list wants {each.min}."
            if self.models < faction.min_models:
                yield f"{counted(self.models, 'model')}, and the list wants {faction.min_models}."

    def excesses(self) -> Iterator[str]:
        if self._faction and self._lists.is_banned(self._faction):
            yield f"{self._faction.name} are banned in this campaign."
        if (most := self.most_models) is not None and self.models > most:
            yield f"{self.models} models, and the list allows {most}."
        if (heroes := len(self._warband.of_kind(Kind.HERO))) > self._most_heroes:
            yield f"{heroes} heroes, and the list allows {self._most_heroes}."
        for hired in {each.full_name: each for _, each in self._entries if each}.values():
            if isinstance(hired, WarriorType | HiredSword):
                yield from self._of_entry(hired)
        for warrior, entry in self._entries:
            if banned := [each for each in warrior.skills if self._is_banned_skill(each)]:
                yield f"{warrior.name} has {listed(banned)}, banned in this campaign."
            if warrior.kind in (Kind.HERO, Kind.HENCHMEN):
                prices = PriceList(self._lists, self._faction, entry)
                yield from self._of_equipment(warrior, prices.bill(warrior.equipment), bool(entry))

    def _is_banned_skill(self, name: str) -> bool:
        skills, spells = self._lists.candidates(Skill, name), self._lists.candidates(Spell, name)
        meant = skills or spells
        return bool(meant) and all(map(self._lists.is_banned, meant))

    def _of_entry(self, entry: WarriorType | HiredSword) -> Iterator[str]:
        faction, most = self._faction, entry.max if isinstance(entry, WarriorType) else 1
        if most is not None and self.held(entry) > most:
            yield f"{entry.name}: {self.held(entry)}, and the list allows {most}."
        if self._lists.is_banned(entry):
            yield f"{entry.name} is banned in this campaign."
        elif faction and isinstance(entry, HiredSword) and not may_hire(faction, entry):
            yield f"{faction.name} may not hire the {entry.name}."
        elif faction and isinstance(entry, WarriorType) and entry.warband != faction.name:
            yield f"{entry.name} is not on the list of the {faction.name}."

    def _of_equipment(self, warrior: Warrior, kit: list[Priced], is_known: bool) -> Iterator[str]:
        if barred := [each.name for each in kit if is_known and not _may_use(warrior, each)]:
            yield f"{warrior.name} may not use {listed(dict.fromkeys(barred))}."
        if banned := [each.name for each in kit if each.item and self._lists.is_banned(each.item)]:
            yield f"{warrior.name} has {listed(dict.fromkeys(banned))}, banned in this campaign."
        melee = [each for each in kit if each.item and each.item.category is Category.MELEE]
        if (weapons := len(melee) - any(map(is_dagger, melee))) > MOST_WEAPONS:
            yield (
                f"{warrior.name}: {weapons} close combat weapons, "
                f"and the rules allow {MOST_WEAPONS} and a dagger."
            )
        missiles = {e.name for e in kit if e.item and e.item.category is Category.MISSILE}
        if len(missiles) > MOST_WEAPONS:
            yield (
                f"{warrior.name}: {len(missiles)} missile weapons, "
                f"and the rules allow {MOST_WEAPONS}."
            )

    def unchecked(self) -> Iterator[str]:
        """Yield what the lists cannot judge."""
        faction, warband = self._faction, self._warband
        if faction is None:
            yield f"The list of “{warband.faction}”" if warband.faction else "Its list: none is set"
        elif "Limited Hired Swords" in faction.rules and warband.of_kind(Kind.HIRED_SWORD):
            yield "Its hired swords, as this list limits them further"
        if unknown := [warrior.name for warrior, entry in self._entries if entry is None]:
            yield f"The type of {listed(unknown)}"
        prices = PriceList(self._lists, faction)
        carried = dict.fromkeys(item for each in warband.warriors for item in each.equipment)
        if unknown := [name for name in carried if prices.price(name).item is None]:
            yield f"Unknown equipment: {listed(unknown)}"


def new_warnings(draft: Draft, warband: Warband, before: set[str]) -> list[str]:
    return [f"⚠ {each}" for each in Inspection(draft, warband).excesses() if each not in before]


def _may_use(warrior: Warrior, priced: Priced) -> bool:
    """Arms must be on his list, in any material. Only heroes carry other equipment."""
    if priced.item is None or priced.usable:
        return True
    category = priced.item.category
    if category in _ARMS:
        return any(folded(skill) == _FREED_BY.get(category) for skill in warrior.skills)
    return warrior.kind is Kind.HERO and category is not Category.MUTATION


class CheckWarband(Query):
    tag = "warband.check"

    warband: str | None = None
    id: int | None = None


class Checked(Event):
    tag = "warband.checked"

    name: str
    faction: str  # its list, if that is known
    warnings: list[str]
    unchecked: list[str]


@rule
def check_warband(draft: Draft, command: CheckWarband) -> None:
    warband = warband_asked_for(draft, command.warband, command.id)
    inspection, faction = Inspection(draft, warband), list_of(draft, warband)
    draft.tell(
        Checked(
            name=warband.name,
            faction=faction.name if faction else "",
            warnings=inspection.warnings(),
            unchecked=list(inspection.unchecked()),
        )
    )
