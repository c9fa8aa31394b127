"""A warband's record, and the lives of its warriors."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from rules.core import Draft, Model, counted, listed, multiple, warband_label
from rules.core.needs import Archived, Newest
from rules.records.model import (
    Deed,
    Departed,
    Happening,
    MusterRoll,
    Record,
    Score,
    Service,
    Who,
    career_label,
    departed_id,
)
from rules.warband import Warband
from rules.warband.lookup import banner_of

PAGE = 12  # lines of a career, or graves

Names = Mapping[Who, str]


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


def services_of(draft: Draft, warriors: Iterable[Who]) -> dict[Who, Service]:
    """Return the totals of these warriors. Those who have left are fetched together."""
    found = {he: roll_of(draft, he.warband).get(he.warrior) for he in warriors}
    gone = {departed_id(he.warband, he.warrior): he for he, its in found.items() if not its}
    stored = draft.fetch(Archived(Departed.tag, ids=tuple(sorted(gone)))) if gone else {}
    for id, each in stored.items():
        found[gone[id]] = Departed.model_validate_json(each.body).service
    return {he: service or Service() for he, service in found.items()}


def serving_in(draft: Draft, warband: Warband) -> list[Member]:
    roll = roll_of(draft, warband.id)
    return [
        Member(id=w.id, name=w.name, type=w.type, serves=True, service=roll.get(w.id) or Service())
        for w in warband.warriors
    ]


def members_of(draft: Draft, warband: Warband, gone: int = PAGE) -> list[Member]:
    """Return the roster, then so many of those who have left it, the last to be hired first."""
    stored = draft.fetch(Newest(Departed.tag, warband_label(warband.id), 0, gone))
    departed = (Departed.model_validate_json(each.body) for each in stored)
    return serving_in(draft, warband) + [_former(each.warrior, each.service) for each in departed]


def all_members(draft: Draft, warbands: Sequence[Warband]) -> dict[int, list[Member]]:
    """Return everyone who has ever served, by warband, in the order of `members_of`."""
    members = {warband.id: serving_in(draft, warband) for warband in warbands}
    stored = draft.fetch(Archived(Departed.tag, labelled=tuple(map(warband_label, members))))
    for id in sorted(stored, reverse=True):
        gone = Departed.model_validate_json(stored[id].body)
        members[gone.warband].append(_former(gone.warrior, gone.service))
    return members


def member_of(draft: Draft, warband: Warband, id: int) -> Member | None:
    if warband.warrior(id):
        return next(each for each in serving_in(draft, warband) if each.id == id)
    [service] = services_of(draft, [Who(warband.id, id)]).values()
    return _former(id, service) if service.last_name else None


def _former(id: int, service: Service) -> Member:
    return Member(id=id, name=service.last_name, serves=False, service=service)


def career_of(draft: Draft, warband: Warband, member: Member, page: int = 1) -> Career:
    """Return one page of a career. The first has its newest lines."""
    need = Newest(Deed.tag, career_label(warband.id, member.id), (page - 1) * PAGE, PAGE + 1)
    deeds = [Deed.model_validate_json(each.body) for each in draft.fetch(need)]
    shown = deeds[:PAGE][::-1]
    career = _career(warband, member, shown, _foes_in(draft, shown))
    career.has_earlier = len(deeds) > PAGE
    return career


def all_careers(draft: Draft) -> dict[int, list[Career]]:
    """Return every whole career, by warband. It reads all deeds: for a download."""
    deeds = defaultdict[tuple[int, int], list[Deed]](list)
    for deed in (every := draft.history(Deed)):
        deeds[deed.warband, deed.warrior].append(deed)
    warbands, names = draft.all(Warband), _foes_in(draft, every)
    members = all_members(draft, warbands)
    return {
        warband.id: [
            _career(warband, member, deeds[warband.id, member.id], names)
            for member in members[warband.id]
        ]
        for warband in warbands
    }


def _career(warband: Warband, member: Member, deeds: list[Deed], names: Names) -> Career:
    lines = [Line(chapter=d.chapter, what=d.what, text=_sentence(d, names)) for d in deeds]
    return Career(warband=warband.id, warband_name=warband.name, member=member, lines=lines)


def _foes_in(draft: Draft, deeds: Iterable[Deed]) -> Names:
    return names_of(draft, (foe for deed in deeds for foe in (*deed.victims, *deed.fell_to)))


def names_of(draft: Draft, foes: Iterable[Who]) -> Names:
    """Name warriors of any warband, serving or gone: `Gunther (Reavers)`."""
    names, gone = {}, {}
    for foe in dict.fromkeys(foes):
        if (warband := draft.find(Warband, foe.warband)) is None:
            names[foe] = foe.name
        elif warrior := warband.warrior(foe.warrior):
            names[foe] = f"{warrior.name} ({warband.name})"
        else:
            gone[foe] = warband.name
    for foe, service in services_of(draft, gone).items():
        names[foe] = f"{service.last_name or 'a warrior'} ({gone[foe]})"
    return names


def _listed(foes: list[Who], called: Names) -> str:
    named = Counter(called[foe] for foe in foes if any(foe))
    unnamed = len(foes) - named.total()
    names = [multiple(name, times) for name, times in named.items()]
    return listed(names + [counted(unnamed, "unnamed foe")] * bool(unnamed))


def _sentence(deed: Deed, names: Names) -> str:
    text = deed.text
    if deed.what is Happening.FOUGHT:
        fell = f"{deed.fell} went" if deed.fell > 1 else "went"
        fell += " out of action" + f" to {_listed(deed.fell_to, names)}" * bool(deed.fell_to)
        felled = f"put {_listed(deed.victims, names)} out of action"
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
