"""The builder's pages. Every choice on one is the plan that the next page shows."""

from collections.abc import Iterator

from rules.catalogue import HiredSword, WarbandList, WarriorType, lists_of
from rules.core import Draft, Event, Model, limits, multiple
from rules.core.prose import lots
from rules.warband.approval import proposals_of
from rules.warband.hire import kind_of
from rules.warband.legality import Inspection, may_hire, new_warnings
from rules.warband.listed import list_of
from rules.warband.model import Stat, Warband, Warrior
from rules.warband.plans import PLACES, SWORD, TYPE, WARRIOR, Fitting, Plan
from rules.warband.prices import Priced, total
from rules.warband.receipts import founding_of
from rules.warband.refit import Refit, reckon, require_founding
from rules.warband.spells import owes_spell
from rules.warband.treasury import purse_of

ASK_NAME = "?"  # before a plan: open the form for typing his name
# The first of these that a warrior's list has get a button of their own.
_USUAL = (
    *("Sword", "Club", "Axe", "Bow", "Light Armour", "Shield"),
    *("Helmet", "Spear", "Sling", "Short Bow", "Crossbow", "Double-handed Weapon"),
)


class Step(Model):
    label: str
    plan: str
    about: str = ""
    is_due: bool = False  # the list wants him


class Page(Event):
    """What every page shows. It has the gold, so it is for the sender alone."""

    warband: int
    name: str
    gold: int


class ListsPage(Event):
    tag = "builder.lists"

    warband: int | None  # None: it is still to be founded
    lists: dict[str, int]  # their starting gold


class RosterPage(Page):
    tag = "builder.roster"

    faction: str
    news: list[str]  # what the last tap did
    models: int
    most_models: int | None
    warriors: list[Step]
    refunds: bool
    waiting: list[str]  # for a GM
    warnings: list[str]
    types: list[Step]
    wizards: dict[int, str]  # who have a spell to roll


class SwordsPage(Page):
    tag = "builder.swords"

    swords: list[Step]


class WarriorPage(Page):
    tag = "builder.warrior"

    plan: str
    is_new: bool
    warrior: str
    type: str
    count: int
    profile: dict[Stat, int]
    equipment: list[str]
    price: int  # below 0 it is a refund
    warnings: list[str]
    usual: list[Step]
    wares: list[Step]
    changes: list[Step]
    shortcut: Step | None  # the likeliest of the changes


def lists_page(draft: Draft, warband: Warband | None) -> ListsPage:
    lists = {each.name: each.starting_gold for each in lists_of(draft).all(WarbandList)}
    return ListsPage(warband=warband.id if warband else None, lists=lists)


def roster_page(
    draft: Draft, warband: Warband, faction: WarbandList, news: list[str]
) -> RosterPage:
    inspection, proposals = Inspection(draft, warband), proposals_of(draft, warband.player)
    types = [
        Step(
            label=f"{each.name} {each.cost}",
            plan=str(Plan(TYPE, number)),
            is_due=inspection.held(each) < each.min,
        )
        for number, each in enumerate(lists_of(draft).own(WarriorType, faction))
    ]
    warriors = [
        Step(
            label=multiple(each.name, each.count),
            plan=str(Plan(WARRIOR, each.id)),
            about=" · ".join(filter(None, [each.type, ", ".join(lots(each.equipment))])),
        )
        for each in warband.warriors
    ]
    return RosterPage(
        warband=warband.id,
        name=warband.name,
        gold=purse_of(draft, warband).gold,
        faction=faction.name,
        news=news,
        models=inspection.models,
        most_models=inspection.most_models,
        warriors=warriors,
        refunds=founding_of(draft, warband) is not None,
        waiting=[each.summary.removeprefix(f"{warband.name}: ") for each in proposals],
        warnings=inspection.warnings(),
        types=types,
        wizards={
            each.id: each.name for each in warband.warriors if owes_spell(draft, warband, each)
        },
    )


def swords_page(draft: Draft, warband: Warband) -> SwordsPage:
    """List every hired sword, those first whom the warband may hire."""
    faction, swords = list_of(draft, warband), list(enumerate(lists_of(draft).all(HiredSword)))
    swords.sort(key=lambda each: not may_hire(faction, each[1]))
    steps = [
        Step(
            label=each.name if may_hire(faction, each) else f"⚠ {each.name}",
            plan=str(Plan(SWORD, number)),
            about=_terms(draft, each) + " · not for your list" * (not may_hire(faction, each)),
        )
        for number, each in swords
    ]
    gold = purse_of(draft, warband).gold
    return SwordsPage(warband=warband.id, name=warband.name, gold=gold, swords=steps)


def _terms(draft: Draft, sword: HiredSword) -> str:
    if sword.cost is None:
        return "Not paid in gold"
    return draft.money(sword.cost) + (f", upkeep {sword.upkeep}" if sword.upkeep else "")


def warrior_page(draft: Draft, fitting: Fitting) -> WarriorPage:
    warband, warrior, entry, plan = fitting.warband, fitting.warrior, fitting.entry, fitting.plan
    if warrior and isinstance(refit := fitting.command(), Refit):
        receipts = require_founding(draft, warband).model_copy(deep=True)
        reckoning = reckon(draft, warband, warrior, refit, receipts)
        equipment, price, profile = reckoning.equipment, reckoning.price, warrior.profile
    else:
        assert entry
        equipment = [*(entry.equipment if isinstance(entry, HiredSword) else ()), *fitting.bought]
        price = plan.models * ((entry.cost or 0) + total(fitting.prices.bill(fitting.bought)))
        profile = dict(entry.profile)
    wares = list(_wares(draft, fitting, equipment)) if plan.models and plan.has_room else []
    by_name = {ware.name: (ware, step) for ware, step in wares}
    usual = [by_name[name] for name in _USUAL if name in by_name]
    changes = list(_changes(fitting)) if plan.models else []
    return WarriorPage(
        warband=warband.id,
        name=warband.name,
        gold=purse_of(draft, warband).gold,
        plan=str(plan),
        is_new=warrior is None,
        warrior=fitting.name,
        type=f"{entry.name} · {_terms(draft, entry)}"
        if isinstance(entry, HiredSword)
        else (entry.name if entry else ""),
        count=plan.models,
        profile=profile,
        equipment=lots(equipment),
        price=price,
        warnings=_warnings(draft, fitting, equipment),
        usual=[Step(label=f"{ware.name} {ware.gold}", plan=step.plan) for ware, step in usual],
        wares=[step for _, step in wares],
        changes=changes,
        shortcut=_shortcut(fitting) if plan.models else None,
    )


def _wares(draft: Draft, fitting: Fitting, carried: list[str]) -> Iterator[tuple[Priced, Step]]:
    plan, is_new = fitting.plan, founding_of(draft, fitting.warband) is not None
    for number, ware in enumerate(fitting.wares):
        [priced] = fitting.prices.bill([ware.name], carried)
        rare = f" · rare {ware.rarity}" if ware.rarity and not is_new else ""
        step = Step(
            label=ware.name,
            plan=str(plan._replace(buy=(*plan.buy, number))),
            about=(draft.money(priced.gold) if priced.gold else "Free") + rare,
        )
        yield ware, step


def _is_group(fitting: Fitting) -> bool:
    return isinstance(fitting.entry, WarriorType) and fitting.entry.kind == "henchmen"


def _shortcut(fitting: Fitting) -> Step | None:
    plan = fitting.plan
    if _is_group(fitting) and plan.models < limits.MODELS:
        return Step(label="One more", plan=str(plan._replace(models=plan.models + 1)))
    return _another_name(fitting)


def _another_name(fitting: Fitting) -> Step | None:
    plan, free = fitting.plan, fitting.free_names()
    later = [n for n in free if plan.name is not None and n > plan.name] or free
    return Step(label="Other name", plan=str(plan._replace(name=later[0]))) if later else None


def _changes(fitting: Fitting) -> Iterator[Step]:
    plan = fitting.plan
    if fitting.warrior:
        yield Step(label="Send away", plan=str(plan._replace(models=0, buy=(), give_back=())))
    yield Step(label="Type a name", plan=f"{ASK_NAME}{plan}")
    if _is_group(fitting) and (name := _another_name(fitting)):
        yield name
    if plan.models > 1:
        yield Step(label="One fewer", plan=str(plan._replace(models=plan.models - 1)))
    without: dict[str, Plan] = {}
    if plan.has_room and not isinstance(fitting.entry, HiredSword):
        for number, item in enumerate(fitting.held[: len(PLACES)]):
            if number not in plan.give_back:
                without[item] = plan._replace(give_back=(*plan.give_back, number))
    for place, item in enumerate(fitting.bought):
        without[item] = plan._replace(buy=plan.buy[:place] + plan.buy[place + 1 :])
    for item, next_plan in without.items():
        yield Step(label=f"Give back {item}", plan=str(next_plan))


def _warnings(draft: Draft, fitting: Fitting, equipment: list[str]) -> list[str]:
    """Return what the plan would add to the roster's warnings."""
    warband, entry, plan = fitting.warband, fitting.entry, fitting.plan
    if entry is None:
        return []
    planned = Warrior(
        id=0,
        name=fitting.name,
        kind=kind_of(entry),
        entry=entry.full_name,
        count=plan.models,
        equipment=equipment,
        skills=fitting.warrior.skills if fitting.warrior else [],
        traits=[],
    )
    others = [each for each in warband.warriors if each is not fitting.warrior]
    without, with_him = (
        warband.model_copy(update={"warriors": warriors})
        for warriors in (others, [*others, planned])
    )
    return new_warnings(draft, with_him, set(Inspection(draft, without).excesses()))
