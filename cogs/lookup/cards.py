"""A card for each kind of entry in the lists."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cogs.kit import Card, Choice, Menu, bold, italic, money, table
from cogs.kit.controls import CHOICES
from rules.book.entries import modifiers_in_words
from rules.catalogue import (
    Category,
    Entry,
    HiredSword,
    Item,
    Listing,
    Lists,
    Maximums,
    Recruitable,
    Skill,
    Spell,
    WarbandList,
    WarriorType,
)
from rules.catalogue.looking_up import KINDS, learners_of, lists_with, meant_by
from rules.catalogue.model import STATS
from rules.core import Refusal, counted, folded, listed
from rules.core.prose import lots

ROUTE = "lookup"
_SHOWN_TOGETHER = 3
_NAMED = 12  # more warbands than this are only counted


def answer(
    lists: Lists, faction: WarbandList | None, typed: str, campaign: int | None = None
) -> list[Card]:
    """Show what a name means. If that is many things, or it is a near miss, offer a menu."""
    meant, others = meant_by(lists, typed, faction)
    if len(meant) > _SHOWN_TOGETHER:
        meant = [each for each in meant if folded(each.full_name) == folded(typed)] or meant
    if 0 < len(meant) <= _SHOWN_TOGETHER:
        cards = [entry_card(lists, faction, each) for each in meant]
        if others:
            cards[-1] = replace(cards[-1], lines=[*cards[-1].lines, _also_meant(others)])
        related = [*others, *(each for entry in meant for each in _related(lists, entry))]
        return [*cards[:-1], replace(cards[-1], controls=_menu(related, campaign))]
    near = meant or lists.search(typed, *KINDS, warband=faction)
    if not near:
        raise Refusal(f"“{typed}” is not in the lists. Try a part of the name.")
    names = list(dict.fromkeys(each.full_name for each in near))
    start = "could be several things" if meant else "is not in the lists"
    result = f"“{typed}” {start}. Did you mean {listed(names[:3], 'or')}?"
    return [Card("Which one?", result, controls=_menu(near, campaign))]


def _also_meant(others: Sequence[Entry]) -> str:
    return f"The name can also mean {listed([each.full_name for each in others[:3]], 'or')}."


def _related(lists: Lists, entry: Entry) -> Sequence[Entry]:
    if isinstance(entry, WarbandList):
        return lists.own(WarriorType, entry)
    return lists.spells_of(entry.lore) if isinstance(entry, Spell) else ()


def _menu(entries: Sequence[Entry], campaign: int | None) -> list[Menu]:
    kinds = {each.full_name[:100]: each.what for each in entries}
    choices = [Choice(name, name, what) for name, what in kinds.items()][:CHOICES]
    return [Menu("Look up…", f"{ROUTE}|{campaign or ''}", "name", choices)] if choices else []


def entry_card(lists: Lists, faction: WarbandList | None, entry: Entry) -> Card:
    match entry:
        case WarbandList():
            result, *lines = _warband(lists, entry)
        case WarriorType():
            result, *lines = _warrior_type(lists, entry)
        case HiredSword():
            result, *lines = _hired_sword(lists, entry)
        case Item():
            result, *lines = _item(lists, faction, entry)
        case Skill():
            result = f"On the {listed(entry.lists)} list{'s' * (len(entry.lists) > 1)}"
            lines = list(_learners(lists, faction, entry))
        case Spell():
            result, *lines = _spell(lists, faction, entry)
    lines += _fact("In a fight here", modifiers_in_words(lists, entry))
    if lists.is_banned(entry):
        lines.insert(0, bold("⚠️ Banned in this campaign"))
    lines += [
        *_fact("Also called", (each for each in entry.aliases if "," not in each)),
        italic(_source(entry)),
    ]
    heading = " · ".join(filter(None, [entry.what.capitalize(), entry.owner]))
    return Card(entry.name, result, lines, heading=heading, is_long=True)


def _source(entry: Entry) -> str:
    if not entry.sources:
        return "Source: this campaign's own lists"
    return f"Source: fan transcriptions, not checked against print: {', '.join(entry.sources)}"


def _fact(label: str, values: Iterable[str]) -> list[str]:
    return [f"{bold(label)} {text}"] if (text := ", ".join(values)) else []


def _how_many(warrior: WarriorType) -> str:
    if warrior.max is None:
        return f"{warrior.min} or more" if warrior.min else "any number"
    return str(warrior.max) if warrior.min == warrior.max else f"{warrior.min} to {warrior.max}"


def _warband(lists: Lists, warband: WarbandList) -> Iterator[str]:
    yield (
        f"Starts with {bold(money(warband.starting_gold))} · "
        f"{warband.min_models} to {warband.max_models} models · up to {warband.max_heroes} heroes"
    )
    grade = f"grade {warband.grade}" if warband.grade else ""
    yield " · ".join(filter(None, [warband.race, warband.alignment, grade]))
    for kind, title in (("hero", "Heroes"), ("henchmen", "Henchmen")):
        if types := [each for each in lists.own(WarriorType, warband) if each.kind == kind]:
            yield bold(title)
            yield from (f"{each.name} · {money(each.cost)} · {_how_many(each)}" for each in types)
    yield from _fact("Rules", warband.rules)


def _profile(lists: Lists, warrior: Recruitable) -> Iterator[str]:
    rows = [["Own", *(warrior.profile.get(s, warrior.rolled.get(s, "-")) for s in STATS)]]
    if maximums := lists.get(Maximums, warrior.race):
        rows.append(["Max", *(maximums.profile[stat] for stat in STATS)])
    yield from table(["", *STATS], *rows)
    facts = [warrior.race, "large" * warrior.large]
    if any(facts := [*facts, "gains no experience" * (not warrior.gains_experience)]):
        yield " · ".join(filter(None, facts))
    yield from _fact("Skill lists", warrior.skill_lists)
    yield from _fact("Magic", warrior.magic)
    yield from _fact("Rules", warrior.rules)


def _warrior_type(lists: Lists, warrior: WarriorType) -> Iterator[str]:
    role = "leader" if warrior.leader else warrior.kind
    experience = f" · starts with {warrior.starting_experience} XP" * (warrior.kind == "hero")
    yield f"{bold(money(warrior.cost))} · {role}{experience}"
    yield f"{warrior.warband} may have {_how_many(warrior)}."
    yield from _profile(lists, warrior)
    yield from _fact("May buy", (_priced(lists, each) for each in lists.equipment_for(warrior)))


def _priced(lists: Lists, listing: Listing) -> str:
    item = lists.get(Item, listing.item)
    return f"{listing.item} ({_list_price(listing, item)})" if item else listing.item


def _hired_sword(lists: Lists, sword: HiredSword) -> Iterator[str]:
    hire, upkeep = (
        "not gold" if each is None else money(each) for each in (sword.cost, sword.upkeep)
    )
    yield f"Hire {bold(hire)} · upkeep {bold(upkeep)} · rating {bold(sword.base_rating)} + XP"
    yield from _profile(lists, sword)
    yield from _fact("Equipment", lots(sword.equipment))
    yield from _fact("Hired by", sword.may_be_hired_by or ["the lists do not say"])


def _price(item: Item) -> str:
    if item.multiplier:
        return f"{item.multiplier} × the plain weapon"
    if item.price is None:
        return item.price_dice or "no price"
    return money(item.price) + f" + {item.price_dice}" * bool(item.price_dice)


def _list_price(listing: Listing, item: Item) -> str:
    if listing.multiplier:
        return f"{listing.multiplier} × the plain weapon"
    return _price(item) if listing.price is None else money(listing.price)


def _item(lists: Lists, faction: WarbandList | None, item: Item) -> Iterator[str]:
    market = f"rare {item.rarity}" if item.rarity else "common"
    kind = "miscellaneous" if item.category is Category.MISC else item.category.value
    yield f"{bold(_price(item))} · {market if item.is_sold else 'not on the market'} · {kind}"
    yield from _fact("Only", (each for each in item.only if each != "not sold"))
    offered = lists_with(lists, item)
    yield bold("At recruitment") if offered else "On no warband's list at recruitment."
    for terms, names in offered.items():
        only = f", {listed(terms.only)} only" if terms.only else ""
        yield f"{_list_price(terms, item)}{only}: {_warbands(names, faction)}"


def _warbands(names: list[str], faction: WarbandList | None) -> str:
    if len(names) <= _NAMED:
        return ", ".join(names)
    among = f", {faction.name} among them" if faction and faction.name in names else ""
    return counted(len(names), "warband") + among


def _spell(lists: Lists, faction: WarbandList | None, spell: Spell) -> Iterator[str]:
    cast = f"Difficulty {bold(spell.difficulty)}" if spell.difficulty else "Needs no roll"
    yield cast + (f" · number {spell.number} of its lore" if spell.number else "")
    yield from _learners(lists, faction, spell)


def _learners(lists: Lists, faction: WarbandList | None, entry: Skill | Spell) -> Iterator[str]:
    by_warband: dict[str, list[str]] = defaultdict(list)
    for each in learners_of(lists, entry):
        by_warband[each.owner].append(each.name)
    swords = by_warband.pop("", [])
    yield bold("Who may learn it") if by_warband or swords else "The lists name nobody who has it."
    if len(by_warband) > _NAMED:
        yield f"Heroes with that list, in {counted(len(by_warband), 'warband')}"
        own = faction.name if faction else ""
        by_warband = {name: types for name, types in by_warband.items() if name == own}
    yield from (f"{warband}: {', '.join(types)}" for warband, types in by_warband.items())
    if swords:
        many = len(swords) > _NAMED
        yield counted(len(swords), "hired sword") if many else f"Hired swords: {', '.join(swords)}"
