"""Looking at a career or the graveyard, and saying who felled one's own dead."""

from pydantic import Field

from rules.core import Command, Draft, Event, Query, Refusal, limits, perform, rule, warband_label
from rules.core.names import checked_text, folded, named
from rules.core.needs import Newest
from rules.records.careers import (
    PAGE,
    Career,
    Member,
    all_members,
    career_of,
    member_of,
    members_of,
    names_of,
    record_of,
    serving_in,
)
from rules.records.graveyard import Epitaph, graves_on
from rules.records.model import Deed, Grave, Happening, Record, Who, career_label
from rules.records.reading import Blamed
from rules.warband import Warband, own_warband, warband_named, warbands

LONGEST_CULPRIT = 2 * limits.NAME + len(" ()")
DEPARTED_OFFERED = 100  # by autocomplete; an earlier one is found by his typed name


def warband_meant(draft: Draft, name: str | None, id: int | None = None) -> Warband:
    """Return the warband of a button, the one that is named, retired or not, or one's own."""
    if id is not None:
        return draft.get(Warband, id)
    if not name:
        return own_warband(draft)
    alike = [each for each in draft.all(Warband) if folded(each.name) == folded(name)]
    return alike[-1] if alike and all(w.retired for w in alike) else warband_named(draft, name)


def _member_named(draft: Draft, warband: Warband, name: str, what: str) -> Member:
    """Of those who have had one name, it means the last. All are read only if no other will do."""
    for read in (serving_in, members_of):
        if alike := [each for each in read(draft, warband) if folded(each.name) == folded(name)]:
            return alike[0]
    members = all_members(draft, [warband])[warband.id]
    latest = {folded(member.name): member for member in reversed(members)}
    return named(name, list(latest.values()), what)


class ShowRecord(Query):
    """`rules.chapter.results` answers it, since that has the ratings."""

    tag = "records.warband"

    warband: str | None = None
    of: int | None = None  # a button's warband


class ShowCareer(Query):
    tag = "records.career"

    warrior: str | None = None
    warband: str | None = None
    of: int | None = None  # a button's warband
    id: int | None = None  # and its warrior
    grave: int | None = None  # instead of both
    page: int = Field(default=1, ge=1, le=limits.AMOUNT)


class CareerShown(Event):
    tag = "records.career_shown"

    career: Career
    page: int


@rule
def show_career(draft: Draft, command: ShowCareer) -> None:
    if command.grave:
        grave = draft.get(Grave, command.grave)
        command = ShowCareer(of=grave.warband, id=grave.warrior)
    elif not (command.warrior or command.id):
        perform(draft, ShowRecord(warband=command.warband, of=command.of))
        return
    warband = warband_meant(draft, command.warband, command.of)
    if command.warrior:
        member = _member_named(draft, warband, command.warrior, f"warrior of {warband.name}")
    elif found := member_of(draft, warband, command.id or 0):
        member = found
    else:
        raise Refusal(f"{warband.name} have no such warrior on record. See /warband career.")
    career = career_of(draft, warband, member, command.page)
    draft.tell(CareerShown(career=career, page=command.page))


def member_names(draft: Draft, warband: str | None = None) -> list[str]:
    members = members_of(draft, warband_meant(draft, warband), DEPARTED_OFFERED)
    return list(dict.fromkeys(each.name for each in members))


class ShowGraveyard(Query):
    tag = "records.graveyard"

    warband: str | None = None
    of: int | None = None  # a button's warband
    page: int = Field(default=1, ge=1, le=limits.AMOUNT)


class GraveyardShown(Event):
    tag = "records.graveyard_shown"

    graves: list[Epitaph]
    dead: int
    page: int
    pages: int
    warband: int | None
    name: str | None


@rule
def show_graveyard(draft: Draft, command: ShowGraveyard) -> None:
    warband = None
    if command.warband or command.of:
        warband = warband_meant(draft, command.warband, command.of)
    id, name = (warband.id, warband.name) if warband else (None, None)
    dead = sum(each.dead for each in ([record_of(draft, id)] if id else draft.all(Record)))
    pages = max(-(-dead // PAGE), 1)
    page = min(command.page, pages)
    graves = graves_on(draft, page, id)
    draft.tell(
        GraveyardShown(graves=graves, dead=dead, page=page, pages=pages, warband=id, name=name)
    )


class Blame(Command):
    tag = "records.blame"

    warrior: str
    by: str


@rule
def blame(draft: Draft, command: Blame) -> None:
    warband = own_warband(draft)
    member = _member_named(draft, warband, command.warrior, "warrior of yours")
    stored = draft.fetch(Newest(Deed.tag, career_label(warband.id, member.id), 0, PAGE))
    deeds = [Deed.model_validate_json(each.body) for each in stored]
    if not any(each.what is Happening.DIED for each in deeds):
        raise Refusal(f"{member.name} has no recent grave. See /campaign graveyard.")
    by = checked_text(command.by, "culprit", LONGEST_CULPRIT)
    if not by:
        raise Refusal("Say who it was: a warrior, a warband, or anything else.")
    by = next((name for name in culprit_names(draft) if folded(name) == folded(by)), by)
    draft.announce(Blamed(warband=warband.id, warrior=member.id, name=member.name, by=by))


def dead_names(draft: Draft) -> list[str]:
    stored = draft.fetch(Newest(Grave.tag, warband_label(own_warband(draft).id), 0, 2 * PAGE))
    return list(dict.fromkeys(Grave.model_validate_json(each.body).name for each in stored))


def culprit_names(draft: Draft) -> list[str]:
    foes = [
        Who(warband.id, warrior.id)
        for warband in warbands(draft)
        if warband.player != draft.player
        for warrior in warband.warriors
    ]
    return list(names_of(draft, foes).values())
