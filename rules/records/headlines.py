"""A chapter's headlines and the campaign's honours, drawn from the records."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from rules.battle import Battle
from rules.battle.model import Status
from rules.core import Draft, Model, chapter_label, counted, listed
from rules.core.chronicle import ChronicleLine
from rules.postbattle.model import Artefacts
from rules.records.blows import claimed_in
from rules.records.careers import Names, all_members, names_of, record_of
from rules.records.model import Deed, Happening, Who
from rules.warband import Warband
from rules.warband.lookup import banner_of

MOST_HEADLINES = 4
UPSET = 1.2  # the losers' rating over the winners'
RAMPAGE = 3  # enemies that one warrior puts out of action in one battle
SHARED_BY = 3  # an honour that more would share is not given


class Kind(IntEnum):
    """The most newsworthy first."""

    LEADER = auto()
    UPSET = auto()
    ARTEFACT = auto()
    FAMILY = auto()
    RAMPAGE = auto()
    HERO = auto()
    RESULT = auto()  # only where there is no other news


class News(NamedTuple):
    chapter: int
    kind: Kind
    size: int
    text: str


def headlines(draft: Draft, chapter: int | None = None) -> dict[int, list[str]]:
    """Return the headlines of one chapter, or of all, by chapter."""
    by_chapter = defaultdict[int, list[News]](list)
    for news in _news(draft, chapter_label(chapter) if chapter else None):
        if chapter in (None, news.chapter):
            by_chapter[news.chapter].append(news)
    return {number: _front_page(news) for number, news in by_chapter.items()}


def _front_page(news: list[News]) -> list[str]:
    """The biggest of each kind comes before the second of any."""
    news.sort(key=lambda each: (each.kind, -each.size))
    if news[0].kind is Kind.RESULT:
        return [news[0].text]
    seen, ranked = Counter[Kind](), []
    for each in news:
        if each.kind is not Kind.RESULT:
            seen[each.kind] += 1
            ranked.append((seen[each.kind], each))
    ranked.sort(key=lambda pair: pair[0])
    return [each.text for _, each in ranked[:MOST_HEADLINES]]


def _news(draft: Draft, label: str | None) -> Iterator[News]:
    confirmed = (each for each in draft.history(Battle, label) if each.status is Status.CONFIRMED)
    battles = [each for each in confirmed if not each.forfeited]
    names = names_of(draft, (hero for battle in battles for hero in _rampages(battle)))
    for battle in battles:
        yield from _of_battle(battle, names)
    found = (draft.find(Artefacts) or Artefacts()).found
    finds = {}
    for deed in draft.history(Deed, label):
        if deed.what is Happening.HEADLINE:
            yield News(deed.chapter, Kind.FAMILY, 0, deed.text)
            continue
        chapter, who, name = deed.chapter, banner_of(draft, deed.warband).name, deed.text
        if deed.what is Happening.LOST_LEADER:
            yield News(chapter, Kind.LEADER, 0, f"{who} lose their leader, {name}.")
        elif deed.what is Happening.LOST_HERO:
            yield News(chapter, Kind.HERO, 0, f"{who} mourn {name}.")
        elif deed.what is Happening.FOUND and name in found:  # a corrected hunt takes it back
            finds[name] = News(chapter, Kind.ARTEFACT, 0, f"{who} unearth an artefact: {name}.")
    yield from finds.values()
    for line in draft.history(ChronicleLine, label):
        if line.is_headline:
            yield News(line.chapter, Kind.FAMILY, 0, line.text)


def _of_battle(battle: Battle, names: Names) -> Iterator[News]:
    chapter = battle.ended_in or battle.chapter
    yield News(chapter, Kind.RESULT, sum(s.rating for s in battle.sides), f"{battle.result}.")
    winners = sum(side.rating for side in battle.contenders if side.warband in battle.winners)
    losers = [side for side in battle.contenders if side.warband not in battle.winners]
    favourite = max(losers, key=lambda side: side.rating, default=None)
    if favourite and winners and favourite.rating >= winners * UPSET:
        text = (
            f"An upset: {listed(battle.winner_names)}, rated {winners}, "
            f"beat {favourite.name}, rated {favourite.rating}."
        )
        yield News(chapter, Kind.UPSET, favourite.rating - winners, text)
    for hero, felled in _rampages(battle).items():
        yield News(chapter, Kind.RAMPAGE, felled, f"{names[hero]} fells {felled} in one battle.")


def _rampages(battle: Battle) -> dict[Who, int]:
    strikers = Counter(blow.by for blow in claimed_in(battle))
    return {hero: felled for hero, felled in strikers.items() if felled >= RAMPAGE}


class Honour(Model):
    title: str
    holders: list[str]
    reason: str


def honours(draft: Draft) -> list[Honour]:
    """Return the honours as things stand. The retired and the dead can hold them, a GM's not."""
    records = [(each, record_of(draft, each.id)) for each in draft.all(Warband) if not each.is_npc]
    members = all_members(draft, [warband for warband, _ in records])
    services = [
        (f"{member.name} ({warband.name})", member.service)
        for warband, _ in records
        for member in members[warband.id]
    ]
    unbeaten = [(w.name, r.score.games) for w, r in records if not r.score.lost]
    survived = [(name, max(s.fell - len(s.graves), 0)) for name, s in services if not s.last_name]
    given = [
        _best("Most victories", [(w.name, r.score.won) for w, r in records], "win"),
        _best("Unbeaten", unbeaten, "game"),
        _best("Deadliest", [(name, s.felled) for name, s in services], "foe", " felled"),
        _best("Longest service", [(n, s.score.games + s.raids) for n, s in services], "game"),
        _best("Hardest to kill", survived, "fall", " survived"),
        _best("Heaviest losses", [(w.name, r.dead) for w, r in records], "grave"),
    ]
    return list(filter(None, given))


def _best(title: str, counts: Iterable[tuple[str, int]], of: str, tail: str = "") -> Honour | None:
    counts = list(counts)
    most = max((count for _, count in counts), default=0)
    holders = [name for name, count in counts if count == most]
    if not most or len(holders) > SHARED_BY:
        return None
    return Honour(title=title, holders=holders, reason=counted(most, of) + tail)
