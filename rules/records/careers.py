"""A warband's record, and the lives of its warriors."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, islice

from rules.core import Draft, Model, counted, listed, multiple
from rules.core.needs import Newest
from rules.records.model import (
    Deed,
    Happening,
    MusterRoll,
    Record,
    Score,
    Service,
    Who,
    career_label,
)
from rules.warband import Warband
from rules.warband.lookup import banner_of

PAGE = 12  # lines of a career, or graves


class Member(Model):
    """A warrior or group, serving or gone."""

    id: int
    name: str
    type: str = ""
    serves: bool
    service: Service


class Line(Model):
    chapter: int
    what: Happening
    text: str  # a sentence


class Career(Model):
    warband: int
    warband_name: str
    member: Member
    lines: list[Line]  # oldest first
    has_earlier: bool = False


def record_of(draft: Draft, warband: int) -> Record:
    return draft.find(Record, warband) or Record(id=warband)


def rivals_of(draft: Draft, warband: int) -> list[tuple[str, Score]]:
    """Return each opponent's name and the score against them, the most often met first."""
    against = record_of(draft, warband).against
    rivals = ((banner_of(draft, id).name, score) for id, score in against.items())
    return sorted(rivals, key=lambda rival: (-rival[1].games, rival[0]))


def roll_of(draft: Draft, warband: int) -> dict[int, Service]:
    return (draft.find(MusterRoll, warband) or MusterRoll()).warriors


def members_of(draft: Draft, warband: Warband, most: int | None = None) -> list[Member]:
    """Return the roster, then those who have left it, the last to be hired first."""
    roll = roll_of(draft, warband.id)
    serving = {
        w.id: Member(
            id=w.id, name=w.name, type=w.type, serves=True, service=roll.get(w.id) or Service()
        )
        for w in warband.warriors
    }
    gone = (
        Member(id=id, name=roll[id].last_name, serves=False, service=roll[id])
        for id in sorted(roll.keys() - serving.keys(), reverse=True)
        if roll[id].last_name
    )
    return list(islice(chain(serving.values(), gone), most))


def career_of(draft: Draft, warband: Warband, member: Member, page: int = 1) -> Career:
    """Return one page of a career. The first has its newest lines."""
    need = Newest(Deed.tag, career_label(warband.id, member.id), (page - 1) * PAGE, PAGE + 1)
    deeds = [Deed.model_validate_json(each.body) for each in draft.fetch(need)]
    career = _career(draft, warband, member, reversed(deeds[:PAGE]))
    career.has_earlier = len(deeds) > PAGE
    return career


def all_careers(draft: Draft) -> dict[int, list[Career]]:
    """Return every whole career, by warband. It reads all deeds: for a download."""
    deeds = defaultdict[tuple[int, int], list[Deed]](list)
    for deed in draft.history(Deed):
        deeds[deed.warband, deed.warrior].append(deed)
    return {
        warband.id: [
            _career(draft, warband, member, deeds[warband.id, member.id])
            for member in members_of(draft, warband)
        ]
        for warband in draft.all(Warband)
    }


def _career(draft: Draft, warband: Warband, member: Member, deeds: Iterable[Deed]) -> Career:
    lines = [Line(chapter=d.chapter, what=d.what, text=_sentence(draft, d)) for d in deeds]
    return Career(warband=warband.id, warband_name=warband.name, member=member, lines=lines)


def called(draft: Draft, foe: Who) -> str:
    """Name a warrior of any warband, serving or gone: `Gunther (Reavers)`."""
    if (warband := draft.find(Warband, foe.warband)) is None:
        return foe.name
    if warrior := warband.warrior(foe.warrior):
        return f"{warrior.name} ({warband.name})"
    service = roll_of(draft, warband.id).get(foe.warrior) or Service()
    return f"{service.last_name or 'a warrior'} ({warband.name})"


def _names(draft: Draft, foes: list[Who]) -> str:
    named = Counter(called(draft, foe) for foe in foes if any(foe))
    unnamed = len(foes) - named.total()
    names = [multiple(name, times) for name, times in named.items()]
    return listed(names + [counted(unnamed, "unnamed foe")] * bool(unnamed))


def _sentence(draft: Draft, deed: Deed) -> str:
    text = deed.text
    if deed.what is Happening.FOUGHT:
        fell = f"{deed.fell} went" if deed.fell > 1 else "went"
        fell += " out of action" + f" to {_names(draft, deed.fell_to)}" * bool(deed.fell_to)
        felled = f"put {_names(draft, deed.victims)} out of action"
        return f"{text}: {'; '.join([felled] * bool(deed.victims) + [fell] * bool(deed.fell))}."
    return {
        Happening.HIRED: f"Joined, {text}." if text else "Joined.",
        Happening.REINFORCED: f"Gained {text}.",
        Happening.INJURED: f"Injury: {text}.",
        Happening.ADVANCED: f"Advance: {text}.",
        Happening.DIED: f"{text[:1].upper()}{text[1:]}." if deed.last_name else f"One {text}.",
        Happening.BLAMED: f"Felled by {text}, says the warband.",
        Happening.LEFT: f"{text} left the group." if text else "Left the warband.",
    }.get(deed.what, text)


def totals(service: Service) -> str:
    """Sum a career up: `3 battles (2-0-1) · 1 raid · felled 4 · fell 1`."""
    games = service.score.games
    parts = [
        counted(games, "battle") + f" ({service.score})" * bool(games),
        counted(service.raids, "raid") * bool(service.raids),
        f"felled {service.felled}" * bool(service.felled),
        f"fell {service.fell}" * bool(service.fell),
    ]
    return " · ".join(filter(None, parts))
