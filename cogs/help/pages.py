"""The pages of `/help`. Commands are written between backticks."""

import re
from typing import NamedTuple

from cogs.kit import Button, Card, code


class Page(NamedTuple):
    label: str
    title: str
    lines: tuple[str, ...]


PAGES = {
    "start": Page(
        "Start",
        "From nothing to a first raid",
        (
            "① An admin founds the campaign in its channel: `/campaign create`",
            "② Each player founds a warband with `/warband create` "
            "and fills it with `/warband recruit`",
            "③ A raid takes five battles first. To try one now, the GM gives `/gm rule` "
            "with name `raid.battles_required` and value `0`",
            "④ `/raid start`. From there on it is all buttons.",
            "",
            "Lost? `/campaign status` says what is yours to do. "
            "Rolled real dice? Type their faces into `dice`.",
        ),
    ),
}


def page(topic: str) -> Card:
    shown = PAGES.get(topic, PAGES["start"])
    return Card(
        shown.title,
        lines=[re.sub("`(.+?)`", lambda match: code(match[1]), line) for line in shown.lines],
        controls=[
            Button(each.label, f"help|{name}", primary=each is shown)
            for name, each in PAGES.items()
        ],
        in_place=True,
    )
