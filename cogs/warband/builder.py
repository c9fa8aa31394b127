"""The builder's pages: one private message, which each tap replaces."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cogs.kit import Button, Card, Choice, Form, Menu, Question, Tone, card
from cogs.kit.controls import BUTTONS_ACROSS_A_PHONE as ACROSS
from cogs.kit.controls import CHOICES, ROWS, shortened
from cogs.kit.layout import fits_a_screen
from cogs.kit.text import bold, code, money, table, with_commands
from cogs.warband.cards import roster_button
from rules.core import counted, multiple
from rules.postbattle.commands import Shop
from rules.warband import STATS, CreateWarband
from rules.warband.builder import (
    SWORDS,
    Build,
    CarryOut,
    NameAsked,
    RollFirstSpell,
    StartFromList,
    TakeList,
    WarbandNameAsked,
)
from rules.warband.builder_pages import ListsPage, Page, RosterPage, Step, SwordsPage, WarriorPage

# How much of the roster to list, since the page must stay one screen: the newest warriors, the
# letters about each, and the warnings.
_VERSIONS = ((20, 90, 5), (20, 0, 3), (8, 0, 2), (3, 0, 1))


def _page(
    title: str,
    result: str,
    lines: Sequence[str],
    controls: Sequence[Button | Menu],
    heading: str = "",
) -> Card:
    return Card(title, result, lines, controls, heading, Tone.SECRET, in_place=True)


def _button(page: Page, step: Step) -> Button:
    return Button(step.label, Build(id=page.warband, plan=step.plan), primary=step.is_due)


def _menu(page: Page, prompt: str, steps: Sequence[Step], menus: int = 1) -> list[Menu]:
    choices = [Choice(each.label, each.plan, each.about or None) for each in steps]
    build = Build(id=page.warband, plan=prompt[:9])  # the pick replaces it; ids must differ
    return [Menu(prompt, build, "plan", choices[: menus * CHOICES])] * bool(steps)


def _back(page: Page) -> Button:
    return Button("Back", Build(id=page.warband))


@card
def lists_page(page: ListsPage) -> Card:
    choices = [
        Choice(name, name, f"Starts with {money(gold)}")
        for name, gold in sorted(page.lists.items())
    ]
    command = StartFromList() if page.warband is None else TakeList(id=page.warband)
    lines = [
        with_commands("For a warband that is not here, use /warband create and /warband recruit.")
    ]
    parts = [choices[at : at + CHOICES] for at in range(0, len(choices), CHOICES)][:ROWS]
    menus = [
        Menu(f"{part[0].label} … {part[-1].label}", command, f"faction.{number}", part)
        for number, part in enumerate(parts)
    ]
    return _page("Build a warband", "Which list does it follow?", lines, menus)


@card
def warband_name_asked(event: WarbandNameAsked) -> Form:
    questions = [
        Question("name", "What is it called?", required=True),
        Question("faction", "Its list", default=event.faction, required=True),
    ]
    return Form("Found your warband", CreateWarband(name=""), questions)


@card
def roster_page(page: RosterPage) -> Card:
    controls: list[Button | Menu] = [
        Button(
            f"Roll a spell for {name}", RollFirstSpell(id=page.warband, warrior=id), primary=True
        )
        for id, name in list(page.wizards.items())[:1]
    ]
    if len(page.types) <= 3 * ACROSS:
        controls += [_button(page, each) for each in sorted(page.types, key=lambda t: not t.is_due)]
    else:
        controls += _menu(page, "Hire", page.types, menus=3)
    if page.refunds:
        controls += _menu(page, "Change a warrior, at full refund", page.warriors[-CHOICES:])
    controls += [Button("Hired swords", Build(id=page.warband, plan=SWORDS))]
    controls += [Button("Shop", Shop(id=page.warband)), roster_button(page.warband)]
    result = f"{bold(money(page.gold))} left · {page.models} of {page.most_models} models"
    bare = _page(page.name, result, [], controls, page.faction)
    for version in _VERSIONS:
        if fits_a_screen(shown := replace(bare, lines=list(_roster_lines(page, *version)))):
            break
    return shown


def _roster_lines(page: RosterPage, warriors: int, letters: int, warnings: int) -> Iterator[str]:
    yield from page.news
    yield ""
    if earlier := len(page.warriors[:-warriors]):
        yield f"{earlier} more on the roster, and:"
    for each in page.warriors[-warriors:]:
        about = f" · {shortened(each.about, letters)}" if letters and each.about else ""
        yield bold(each.label) + about
    if page.waiting:
        yield f"⏳ {counted(len(page.waiting), 'change')} for a GM to approve, not yet paid for"
        yield from (f"• {shortened(each, 70)}" for each in page.waiting if letters)
    if not page.warriors:
        yield "Tap a warrior to equip and hire him. The numbers are prices."
        return
    yield ""
    yield from (f"⚠ {shortened(each, 90)}" for each in page.warnings[:warnings])
    if more := len(page.warnings[warnings:]):
        yield f"⚠ And {more} more: see {code('/warband check')}."
    elif not page.warnings:
        yield "✓ Nothing breaks the list."


@card
def swords_page(page: SwordsPage) -> Card:
    controls: list[Button | Menu] = [
        *_menu(page, "Hired swords", page.swords, menus=4),
        _back(page),
    ]
    lines = ["Those whom your list may hire come first."]
    return _page("Hired swords", f"{bold(money(page.gold))} left", lines, controls, page.name)


@card
def warrior_page(page: WarriorPage) -> Card:
    others = " or rename" if page.is_new else ", rename or send away"
    usual = page.usual[: ACROSS * (2 if len(page.wares) <= CHOICES else 1)]
    controls: list[Button | Menu] = [
        Button(_verb(page), CarryOut(id=page.warband, plan=page.plan), primary=True),
        *([_button(page, page.shortcut)] if page.shortcut else []),
        _back(page),
        *_menu(page, "All equipment", page.wares, menus=2),
        *(_button(page, each) for each in usual),
        *_menu(page, f"Give back{others}", page.changes),
    ]
    left = page.gold - page.price
    result = f"{'Costs' if page.price >= 0 else 'Refunds'} {money(abs(page.price))} · "
    result += f"{bold(money(left))} left" if left >= 0 else f"{bold(money(-left))} too much"
    profile = table(STATS, [page.profile.get(stat, "-") for stat in STATS]) if page.profile else []
    carried = ", ".join(page.equipment) or "No equipment"
    lines = [*profile, f"Each: {carried}" if page.count > 1 else carried, *page.warnings]
    if not page.count:
        lines = ["Leaves the warband, and what was paid comes back."]
    return _page(multiple(page.warrior, page.count), result, lines, controls, page.type)


def _verb(page: WarriorPage) -> str:
    if page.is_new:
        return "Hire"
    return "Save" if page.count else "Send away"


@card
def name_asked(event: NameAsked) -> Form:
    question = Question("name", "Name", default=event.name, required=True)
    return Form("Name and confirm", CarryOut(id=event.warband, plan=event.plan), [question])
