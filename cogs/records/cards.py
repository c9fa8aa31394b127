"""The cards of a warband's record, a career and the graveyard."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cogs.kit import Button, Card, Choice, Menu, bold, card, code, table
from rules.chapter import ShowStandings
from rules.chapter.results import RecordShown, ShowRecord
from rules.core import counted, listed
from rules.records import Epitaph, Honour, ShowCareer, ShowGraveyard, totals
from rules.records.reading import Blamed
from rules.records.views import CareerShown, GraveyardShown


def rating_line(ratings: dict[int, int]) -> str:
    first, *later = ratings
    step = later[0] - first if later else 1
    notes = [f"every {step} chapters"] * (step > 1) + [f"from chapter {first}"] * (first > 1)
    return " → ".join(map(str, ratings.values())) + f" ({', '.join(notes)})" * bool(notes)


def honour_lines(honours: Sequence[Honour]) -> list[str]:
    lines = [f"🏅 {each.title}: {listed(each.holders)}, {each.reason}." for each in honours]
    return ["", bold("Honours"), *lines] if lines else []


@card
def record_shown(event: RecordShown) -> Card:
    score, lines = event.score, []
    if event.rivals:
        rows = ((each.won, each.drawn, each.lost, name) for name, each in event.rivals)
        lines += table(["W", "D", "L", "Against"], *rows, wraps=True)
    if event.ratings:
        lines += [bold("Rating by chapter"), rating_line(event.ratings)]
    careers = [
        Choice(each.name + " (gone)" * (not each.serves), each.id, totals(each.service))
        for each in event.members
    ]
    controls: list[Button | Menu] = [
        Button(f"Graveyard ({event.dead})", ShowGraveyard(of=event.warband)),
        Button("Standings", ShowStandings()),
    ]
    if careers:
        controls.insert(0, Menu("A warrior's career", ShowCareer(of=event.warband), "id", careers))
    result = f"Won {score.won}, drawn {score.drawn}, lost {score.lost}."
    return Card(
        f"The record of {event.name}",
        result if score.games else "No battles yet.",
        lines,
        controls,
        is_long=True,
    )


@card
def career_shown(event: CareerShown) -> Card:
    career, member = event.career, event.career.member
    hired = member.service.hired
    lines = [f"Joined in chapter {hired}."] if hired and career.has_earlier else []
    for chapter, its in groupby(career.lines, lambda line: line.chapter):
        lines += [bold(f"Chapter {chapter}"), *(f"• {line.text}" for line in its)]
    turns = {"Earlier": career.has_earlier and event.page + 1, "Later": event.page - 1}
    controls = [
        Button(label, ShowCareer(of=career.warband, id=member.id, page=page))
        for label, page in turns.items()
        if page
    ]
    return Card(
        member.name,
        totals(member.service),
        lines,
        [*controls, Button("The warband's record", ShowRecord(of=career.warband))],
        heading=f"{career.warband_name} · {member.type or 'career'}",
        is_long=True,
    )


@card
def graveyard_shown(event: GraveyardShown) -> Card:
    turns = {"Older": event.page < event.pages and event.page + 1, "Newer": event.page - 1}
    controls: list[Button | Menu] = [
        Button(label, ShowGraveyard(of=event.warband, page=page))
        for label, page in turns.items()
        if page
    ]
    if event.warband:
        controls.append(Button("All graves", ShowGraveyard()))
    graves = {(each.grave.warband, each.grave.warrior): each for each in event.graves}
    if lives := [Choice(e.grave.name, e.grave.id, e.warband_name) for e in graves.values()]:
        controls.insert(0, Menu("Read a career", ShowCareer(), "grave", lives))
    lines = [line for each in event.graves for line in _epitaph(each)]
    if any(each.grave.battle and not each.felled_by for each in event.graves):
        lines += ["", f"Know who felled one of yours? Say so with {code('/warband felled')}."]
    return Card(
        f"The dead of {event.name}" if event.name else "The graveyard",
        f"{counted(event.dead, 'grave')}." if event.dead else "Nobody has died yet.",
        lines,
        [*controls, Button("Standings", ShowStandings())],
        heading=f"Page {event.page} of {event.pages}" * (event.pages > 1),
        is_long=True,
    )


def _epitaph(each: Epitaph) -> Iterator[str]:
    yield f"🪦 {bold(each.who)}, {'leader of' if each.grave.led else 'of'} {each.warband_name}"
    yield each.fate


@card
def blamed(event: Blamed) -> Card:
    graveyard = Button("Graveyard", ShowGraveyard(of=event.warband))
    return Card(f"The grave of {event.name}", f"Felled by {event.by}.", controls=[graveyard])
