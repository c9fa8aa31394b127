"""A meeting: who is to play, the times that are proposed, and the one that is agreed."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from pydantic import AwareDatetime

from rules.battle import Battle
from rules.core import Draft, Model, Secrecy, Stepped, warband_label
from rules.core.document import Key
from rules.warband import banner_of

GAME_LENGTH = timedelta(hours=3)


class Slot(Model):
    at: AwareDatetime
    able: list[int]  # the warbands that have proposed or accepted it


class Meeting(Stepped):
    tag = "meeting"
    secrecy = Secrecy.PUBLIC

    warbands: list[int]
    battle: int | None = None  # None for whatever game these warbands play next
    proposed: list[Slot] = []
    agreed: AwareDatetime | None = None  # it stands until another is agreed

    def labels(self) -> tuple[str, ...]:
        return tuple(map(warband_label, self.warbands))

    def references(self) -> list[Key]:
        return [Key(Battle.tag, self.battle)] if self.battle else []

    def may_name(self, holder: Key, part: int) -> bool:
        return False

    def is_for(self, battle: Battle) -> bool:
        if self.battle:
            return self.battle == battle.id
        return all(battle.side(warband) for warband in self.warbands)

    def date(self, now: datetime) -> datetime | None:
        """Return the agreed time, until that evening is over."""
        return self.agreed if self.agreed and now < self.agreed + GAME_LENGTH else None

    def open_slots(self, now: datetime) -> list[Slot]:
        return [slot for slot in self.proposed if slot.at > now]

    def has_lapsed(self, now: datetime) -> bool:
        return not (self.date(now) or self.open_slots(now))

    def silent(self, now: datetime) -> list[int]:
        """Return the warbands that have yet to answer a proposal."""
        able = {warband for slot in self.open_slots(now) for warband in slot.able}
        return [each for each in self.warbands if each not in able] if self.open_slots(now) else []


class Plan(Model):
    """A game with its times, as the cards show it."""

    meeting: int | None
    battle: int | None
    title: str
    names: dict[int, str]  # by warband
    players: dict[int, int]  # likewise
    proposed: list[Slot]
    agreed: datetime | None

    @property
    def versus(self) -> str:
        return " v ".join(self.names.values())


def plan_of(draft: Draft, meeting: Meeting) -> Plan:
    banners = {id: banner_of(draft, id) for id in meeting.warbands}
    return Plan(
        meeting=meeting.id or None,
        battle=meeting.battle,
        title=draft.get(Battle, meeting.battle).title if meeting.battle else "",
        names={id: banner.name for id, banner in banners.items()},
        players={id: banner.player for id, banner in banners.items()},
        proposed=meeting.open_slots(draft.now),
        agreed=meeting.date(draft.now),
    )


def meetings_of(draft: Draft, warbands: Iterable[int]) -> list[Meeting]:
    """Return the meetings that any of the warbands is in, oldest first."""
    ids = {id for warband in warbands for id in draft.ids(Meeting, warband_label(warband))}
    return [draft.get(Meeting, id) for id in sorted(ids)]


def meeting_for(draft: Draft, battle: Battle) -> Meeting:
    """Return a battle's own meeting, else one of its warbands', else a blank that is not stored."""
    warbands = [side.warband for side in battle.sides]
    found = [each for each in meetings_of(draft, warbands) if each.is_for(battle)]
    blank = Meeting(warbands=warbands, battle=battle.id)
    return min(found, key=lambda each: each.battle is None, default=blank)
