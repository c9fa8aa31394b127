"""Lines for the chronicle, written as things happen and read at the chapter's close."""

from enum import StrEnum

from rules.core.document import Document, Secrecy
from rules.core.draft import Draft
from rules.core.event import chapter_label


class Section(StrEnum):
    """In the order in which the chronicle tells them."""

    BATTLES = "Battles"
    RAIDS = "Raids"
    AMBUSHES = "Ambushes"
    STREETS = "Streets"
    MISSIONS = "Missions"
    DEATHS = "Deaths"


class ChronicleLine(Document):
    tag = "chronicle_line"
    secrecy = Secrecy.PUBLIC
    archives = True

    chapter: int
    section: Section
    text: str

    def labels(self) -> tuple[str, ...]:
        return (chapter_label(self.chapter),)

    def is_over(self) -> bool:
        return True


def chronicle(draft: Draft, section: Section, text: str) -> None:
    id = draft.next_id(ChronicleLine)
    draft.add(ChronicleLine(id=id, chapter=draft.charter.chapter, section=section, text=text))
