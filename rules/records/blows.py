"""Who put whom out of action in a game: what the forms say, and what the referee saw besides."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.battle import Battle
from rules.core import Draft
from rules.core.needs import Archived
from rules.fight.model import Fight
from rules.records.model import Deed, Happening, Who

UNNAMED = Who()


class Blow(NamedTuple):
    by: Who
    victim: Who


def fights_of(draft: Draft, games: set[str]) -> dict[str, Fight]:
    """Return the finished fights of games such as `battle:3`."""
    found = draft.fetch(Archived(Fight.tag, labelled=tuple(sorted(games)))) if games else {}
    fights = (Fight.model_validate_json(each.body) for each in found.values())
    return {fight.game: fight for fight in fights}


def fallen_in(battle: Battle) -> dict[Who, int]:
    return {
        Who(side.warband, warrior): models
        for side in battle.sides
        for warrior, models in battle.out_of_action(side).items()
    }


def claimed_in(battle: Battle) -> list[Blow]:
    return [
        Blow(Who(side.warband, each.hero), Who(each.warband or 0, each.victim or 0))
        for side in battle.sides
        for each in (side.account.takedowns if side.account else ())
    ]


def with_sightings(
    claimed: list[Blow], fallen: Mapping[Who, int], fight: Fight | None
) -> list[Blow]:
    """Add what the referee saw, unless a form tells of it already or has corrected it."""
    blows, unmatched = list(claimed), Counter(claimed)
    unexplained = Counter(fallen) - Counter(blow.victim for blow in claimed)
    for seen in _sightings(fight) if fight else ():
        vague = Blow(seen.by, UNNAMED)
        if unmatched[seen]:
            unmatched[seen] -= 1
        elif not seen.victim.warband or unexplained[seen.victim] > 0:
            unexplained[seen.victim] -= 1
            if unmatched[vague]:
                unmatched[vague] -= 1
                blows.remove(vague)
            blows.append(seen)
    return blows


def feats(
    ids: Iterator[int], chapter: int, title: str, fallen: Mapping[Who, int], blows: list[Blow]
) -> Iterator[Deed]:
    """Make a deed for each warrior who felled somebody in a game, or fell."""
    strikers = (blow.by for blow in blows if blow.by.warband)
    for he, id in zip(sorted({*fallen, *strikers}), ids, strict=False):
        yield Deed(
            id=id,
            warband=he.warband,
            warrior=he.warrior,
            chapter=chapter,
            what=Happening.FOUGHT,
            text=title,
            victims=[victim for by, victim in blows if by == he],
            fell=fallen.get(he, 0),
            fell_to=[by for by, victim in blows if victim == he],
        )


def _sightings(fight: Fight) -> Iterator[Blow]:
    for victim, felling in fight.felled.items():
        by = _who(felling.by, felling.victor or felling.cause)
        if by != UNNAMED:
            yield Blow(by, _who(victim, felling.victim))


def _who(model: str, name: str) -> Who:
    """A model's id is `side.warrior.number`, where only a warband's are all numbers."""
    side, warrior, *_ = *model.split("."), ""
    if side.isdecimal() and warrior.isdecimal():
        return Who(int(side), int(warrior))
    return Who(name=name)
