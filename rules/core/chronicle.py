"""Lines for the chronicle, written as things happen and read at the chapter's close."""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from operator import not_
from typing import NamedTuple, TypeVar

from pydantic import Field

from rules.core.document import Document, Secrecy
from rules.core.draft import Draft
from rules.core.event import chapter_label
from rules.core.family import families_of

T = TypeVar("T")


class Section(StrEnum):
    """Names for the released headings. Any text that a family declares is a heading too."""

    BATTLES = "Battles"
    RAIDS = "Raids"
    AMBUSHES = "Ambushes"
    STREETS = "Streets"
    MISSIONS = "Missions"
    DEATHS = "Deaths"


class Death(NamedTuple):
    """One model's. `fate` ends a sentence about it: `died in the fighting pits`."""

    warband: int
    warrior: int
    fate: str


class ChronicleLine(Document):
    tag = "chronicle_line"
    secrecy = Secrecy.PUBLIC
    archives = True

    chapter: int
    section: str
    text: str
    players: dict[str, int] = {}  # per side, in a game that has no warbands to name
    death: Death | None = Field(default=None, exclude_if=not_)
    is_headline: bool = Field(default=False, exclude_if=not_)

    def labels(self) -> tuple[str, ...]:
        return (chapter_label(self.chapter),)

    def is_over(self) -> bool:
        return True


def chronicle(
    draft: Draft,
    section: str,
    text: str,
    players: Mapping[str, int] | None = None,
    *,
    death: Death | None = None,
    is_headline: bool = False,
) -> None:
    """Write a line in this chapter's chronicle, under a heading of `Family.chronicle`."""
    id = draft.next_id(ChronicleLine)
    draft.add(
        ChronicleLine(
            id=id,
            chapter=draft.charter.chapter,
            section=section,
            text=text,
            players=dict(players or {}),
            death=death,
            is_headline=is_headline,
        )
    )


def by_section(
    draft: Draft, lines: Iterable[ChronicleLine], part: Callable[[ChronicleLine], T]
) -> dict[str, list[T]]:
    """Group a part of each line under its heading: the families' in order, then any other."""
    sections: dict[str, list[T]] = {
        heading: [] for family in families_of(draft) for heading in family.chronicle
    }
    for line in lines:
        sections.setdefault(line.section, []).append(part(line))
    return {heading: texts for heading, texts in sections.items() if texts}
