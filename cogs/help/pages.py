"""The pages of `/help`: the first, the GM's, and between them those of the other packages."""

import re

from cogs.kit import Button, Card, bold, code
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


PAGES = {
    "start": Page(
        "Start",
        "From nothing to a first raid",
        (
            "① An admin founds the campaign in its channel: `/campaign create`",
            "② Each player brings a roster with `/warband import`, or builds one with "
            "`/warband create` and `/warband recruit`",
            "③ A raid takes five battles first. To try one now, the GM gives `/gm rule` "
            "with name `raid.battles_required` and value `0`",
            "④ `/raid start`. From there on it is all buttons.",
            "Lost? `/campaign status` says what is yours to do. "
            "Rolled real dice? Type their faces into `dice`.",
        ),
    ),
    **_declared(),
    "gm": Page(
        "For the GM",
        "Running the campaign",
        (
            "Once: `/gm setup` for the time zone and other GMs, `/chapter offer` for the "
            "scenarios, and `/chapter rhythm` for a weekly deadline.",
            "Each chapter: `/campaign status` shows who is holding things up. "
            "Orders are revealed at the `/chapter deadline`, or at once with `/chapter reveal`. "
            "After the games, `/chapter close` posts the chronicle.",
            "Mistakes: `/gm undo` and `/gm adjust`. The `player` option acts for anyone. "
            "A card never came? `/gm undelivered`.",
            "Your own rules: `/gm table`, `/gm counter`, or all in one workbook with `/gm book`.",
            "House rules: `/campaign rules` and `/gm rule`. Your data: `/gm export`, `/privacy`.",
        ),
    ),
}


def page(topic: str) -> Card:
    shown = PAGES.get(topic, PAGES["start"])
    words = re.sub("`(.+?)`", lambda match: code(match[1]), "\n\n".join(shown.paragraphs))
    words = re.sub(r"\*\*(.+?)\*\*", lambda match: bold(match[1]), words)
    return Card(
        shown.title,
        lines=words.splitlines(),
        controls=[
            Button(each.label, f"help|{name}", primary=each is shown)
            for name, each in PAGES.items()
        ],
        in_place=True,
    )
