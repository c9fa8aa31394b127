"""The cards of `/help`: a page for each task, and under each the menu of all tasks."""

import re

from cogs.help.tasks import PLAYING, RUNNING, START
from cogs.kit import Button, Card, Choice, Menu, bold, code
from cogs.kit.help import Page
from rules.core.packages import load_packages
from rules.families import REGISTERED


def _declared() -> dict[str, Page]:
    """Return each cog package's `HELP_PAGE`: in the register's order, then any others."""
    packages = load_packages("cogs")
    pages = {
        name: getattr(packages.get(name), "HELP_PAGE", None) for name in [*REGISTERED, *packages]
    }
    return {name: page for name, page in pages.items() if page}


PAGES = {"start": START, **PLAYING, **_declared(), **RUNNING}
FIRST_TASKS = ("warband", "battle", "gm")  # those with a button on the first page
_BACK = Choice("Start from nothing", "start", START.summary)


def page(topic: str) -> Card:
    shown = PAGES.get(topic, START)
    words = re.sub("`(.+?)`", lambda match: code(match[1]), "\n\n".join(shown.paragraphs))
    words = re.sub(r"\*\*(.+?)\*\*", lambda match: bold(match[1]), words)
    tasks = [Choice(each.task, name, each.summary) for name, each in PAGES.items()]
    first = [Button(PAGES[name].task, f"help|{name}") for name in FIRST_TASKS if shown is START]
    return Card(
        shown.task,
        lines=words.splitlines(),
        controls=[*first, Menu("I want to…", "help|", "topic", [*tasks[1:], _BACK])],
        in_place=True,
    )
