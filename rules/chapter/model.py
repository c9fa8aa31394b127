"""The open chapter, what each warband has handed in for it, and whether it still takes orders."""

from datetime import datetime, time
from enum import StrEnum

from rules.core import Document, Draft, Model, Refusal, Secrecy
from rules.warband import Warband, player_warbands, warbands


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
    # What a GM sets after the reveal
    next_deadline: datetime | None = None
    next_offered: list[str] | None = None


class Weekly(Model):
    """An hour of the week on the campaign's clock."""

    weekday: int  # 0 is Monday
    at: time


class Rhythm(Document):
    tag = "rhythm"
    secrecy = Secrecy.PUBLIC

    deadline: Weekly


class Readiness(Document):
    """The last chapter for which a warband said that it was ready, under the warband's id."""

    tag = "readiness"
    under = "warband"
    secrecy = Secrecy.PUBLIC

    chapter: int
    lapsed: bool = False  # an import has left the orders behind that it stood for


class Wishes(Document):
    """What a warband asks of the pairing, under its id."""

    tag = "wishes"
    secrecy = Secrecy.SEALED
    undoable = False  # undoing a public "ready" must not lose a ranking

    chapter: int
    ranking: list[str] = []
    sits_out: bool = False


class Pairing(Model):
    battle: int
    warbands: list[int]


class Pairings(Document):
    """The games that the open chapter has been given."""

    tag = "pairings"
    secrecy = Secrecy.PUBLIC

    games: list[Pairing] = []


class ClosedChapter(Document):
    """What later chapters need to know of an earlier one, under its number."""

    tag = "closed_chapter"
    secrecy = Secrecy.PUBLIC
    archives = True

    ratings: dict[int, int]
    games: list[list[int]]  # the warbands that were paired

    def is_over(self) -> bool:
        return True


def phase(draft: Draft) -> Phase:
    return draft.get(Chapter).phase


def orders_open(draft: Draft) -> bool:
    chapter = draft.get(Chapter)
    is_late = chapter.deadline is not None and draft.now >= chapter.deadline
    return chapter.phase is Phase.ORDERS and not is_late and not draft.charter.ended


def require_chapter(draft: Draft, chapter: int | None) -> None:
    """`chapter` is what a button or menu carried; a slash command has none."""
    if chapter not in (None, draft.charter.chapter):
        raise Refusal(
            f"That card is from chapter {chapter}, and this is chapter {draft.charter.chapter}. "
            "/chapter status has a fresh one."
        )


def require_orders_open(draft: Draft, chapter: int | None = None) -> None:
    require_chapter(draft, chapter)
    if orders_open(draft):
        return
    number = draft.charter.chapter
    if phase(draft) is Phase.BATTLES:
        raise Refusal(
            f"It is too late: chapter {number}'s orders have been revealed. "
            "New ones can be given once a GM has closed it."
        )
    raise Refusal(
        f"It is too late: chapter {number}'s deadline has passed. "
        "Until the reveal, a GM can set a later one."
    )


def is_ready(draft: Draft, warband: Warband) -> bool:
    readiness = draft.find(Readiness, warband.id)
    return bool(readiness and readiness.chapter == draft.charter.chapter and not readiness.lapsed)


def unready(draft: Draft) -> list[Warband]:
    return [warband for warband in player_warbands(draft) if not is_ready(draft, warband)]


def taking_part(draft: Draft) -> list[Warband]:
    """Return those whom the reveal counts: the players', and a GM's that has said it is ready."""
    return [each for each in warbands(draft) if not each.is_npc or is_ready(draft, each)]


def wishes_of(draft: Draft, warband: Warband) -> Wishes:
    """This chapter's. `draft.add` them to keep a change."""
    wishes, chapter = draft.find(Wishes, warband.id), draft.charter.chapter
    if wishes is None or wishes.chapter != chapter:
        return Wishes(id=warband.id, chapter=chapter)
    return wishes


def ranking_of(draft: Draft, warband: Warband) -> list[str]:
    """Without what a GM has taken off the offer since."""
    offered = draft.get(Chapter).offered
    return [name for name in wishes_of(draft, warband).ranking if name in offered]


def sits_out(draft: Draft, warband: Warband) -> bool:
    return is_ready(draft, warband) and wishes_of(draft, warband).sits_out
