"""A page of `/help`. A cog package declares its own as `HELP_PAGE`."""

from typing import NamedTuple


class Page(NamedTuple):
    label: str  # of its button
    title: str
    paragraphs: tuple[str, ...]  # commands are written between backticks
