"""The open chapter, and whether it still takes orders."""

from datetime import datetime
from enum import StrEnum

from rules.core import Document, Draft, Refusal, Secrecy


class Phase(StrEnum):
    ORDERS = "orders"
    BATTLES = "battles"  # from the reveal to the close


class Chapter(Document):
    """The open one. Its number is the campaign's `chapter`."""

    tag = "chapter"
    secrecy = Secrecy.PUBLIC

    phase: Phase = Phase.ORDERS
    deadline: datetime | None = None
    offered: list[str] = []


def phase(draft: Draft) -> Phase:
    return draft.get(Chapter).phase


def orders_open(draft: Draft) -> bool:
    chapter = draft.get(Chapter)
    is_late = chapter.deadline is not None and draft.now >= chapter.deadline
    return chapter.phase is Phase.ORDERS and not is_late and not draft.campaign.ended


def require_chapter(draft: Draft, chapter: int | None) -> None:
    """`chapter` is what a button or menu carried; a slash command has none."""
    if chapter not in (None, draft.campaign.chapter):
        raise Refusal(
            f"That card is from chapter {chapter}, and this is chapter {draft.campaign.chapter}. "
            "/chapter status has a fresh one."
        )


def require_orders_open(draft: Draft, chapter: int | None = None) -> None:
    require_chapter(draft, chapter)
    if not orders_open(draft):
        cause = "have been revealed" if phase(draft) is Phase.BATTLES else "are past their deadline"
        raise Refusal(
            f"Chapter {draft.campaign.chapter}'s orders {cause}. "
            "New ones can be given once a GM has closed it."
        )
