"""A page of `/help`. A family's cog package declares its own as `HELP_PAGE`."""

from typing import NamedTuple


class Page(NamedTuple):
    task: str  # what the reader wants to do: "Raid a settlement"
    summary: str  # stands under it in the menu
    paragraphs: tuple[str, ...]  # with `/commands` and **bold**
