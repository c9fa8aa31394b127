"""Proposing times for a game, accepting one, and calling it off."""

from datetime import datetime

from rules.battle import Battle, Reference, Status, battles_of, own_battle
from rules.chapter.deadlines import OFF
from rules.core import Command, Draft, Event, Offer, Query, Refusal, folded, listed, rule, take_step
from rules.core.event import Summons
from rules.core.seats import is_seat
from rules.meeting.model import Meeting, Plan, Slot, meeting_for, meetings_of, plan_of
from rules.meeting.reminding import drop, plan_reminders
from rules.meeting.times import read_times
from rules.meeting.zone import own_clock, own_zone
from rules.warband import banner_of, own_warband, warband_named, warband_of

MOST_MEETINGS = 20  # that a warband can be in and still propose another
TO_PLAY = (Status.ARRANGED, Status.PLAYING)


class ProposeTimes(Command):
    tag = "meeting.propose"

    when: str = ""
    opponents: list[str] = []
    battle: Reference = None
    meeting: int | None = None
    rivals: list[int] = []  # the opponents, as a button names them


class AskForTimes(Query):
    tag = "meeting.ask"

    battle: int | None = None
    meeting: int | None = None


class AcceptTime(Command):
    tag = "meeting.accept"

    meeting: int
    at: int  # in seconds since 1970


class CallOff(Command):
    tag = "meeting.call_off"

    meeting: int
    step: int | None = None


class TimesWanted(Event):
    tag = "meeting.times_wanted"

    propose: ProposeTimes
    zone: str


class TimesProposed(Event):
    tag = "meeting.proposed"

    plan: Plan
    by: str
    campaign_zone: str | None  # if they were read in it

    def summons(self) -> Summons:
        able = self.plan.proposed[0].able
        return [player for warband, player in self.plan.players.items() if warband not in able]


class TimeAccepted(Event):
    """One side can come, and the game still waits for another."""

    tag = "meeting.accepted"

    plan: Plan
    by: str


class Appointment(Event):
    """An agreed game, with all that its calendar file needs."""

    tag = "meeting.appointment"

    plan: Plan
    campaign: str
    uid: str
    step: int
    written: datetime


class GameAgreed(Appointment):
    tag = "meeting.agreed"

    moved_from: datetime | None

    def summons(self) -> Summons:
        return self.plan.players.values()


class CalledOff(Event):
    tag = "meeting.called_off"

    plan: Plan

    def summons(self) -> Summons:
        return self.plan.players.values()


def appointment(draft: Draft, meeting: Meeting) -> Appointment:
    return Appointment(
        plan=plan_of(draft, meeting),
        campaign=draft.charter.name,
        uid=f"cometfall-{draft.charter.server}-{draft.occasion.shelf.campaign}-{meeting.id}",
        step=meeting.step,
        written=draft.now,
    )


@rule
def ask_for_times(draft: Draft, command: AskForTimes) -> None:
    propose = ProposeTimes(battle=command.battle, meeting=command.meeting)
    _own_part(draft, _meant(draft, propose))
    draft.tell(TimesWanted(propose=propose, zone=str(own_clock(draft).tzinfo)))


@rule
def propose_times(draft: Draft, command: ProposeTimes) -> None:
    meeting = _meant(draft, command)
    own = _own_part(draft, meeting)
    if folded(command.when) in OFF:
        call_off(draft, CallOff(meeting=meeting.id))
        return
    times = read_times(command.when, own_clock(draft), lambda when: _again(meeting, own, when))
    _make_room(draft, meeting, own)
    if not meeting.id:
        meeting.id = draft.next_id(Meeting)
        draft.add(meeting)
    take_step(draft, meeting, None)
    # To propose a time that the others have proposed is to accept it.
    others = {slot.at: set(slot.able) for slot in meeting.proposed}
    able = {own} if own else set()
    meeting.proposed = [Slot(at=at, able=sorted(others.get(at, set()) | able)) for at in times]
    if not _agree_if_all_can(draft, meeting):
        draft.announce(
            TimesProposed(
                plan=plan_of(draft, meeting),
                by=banner_of(draft, own).name if own else "a GM",
                campaign_zone=None if own_zone(draft) else draft.charter.timezone,
            )
        )


def _again(meeting: Meeting, own: int | None, when: str) -> ProposeTimes:
    if meeting.id:
        return ProposeTimes(when=when, meeting=meeting.id)
    rivals = [] if meeting.battle else [each for each in meeting.warbands if each != own]
    return ProposeTimes(when=when, battle=meeting.battle, rivals=rivals)


def _make_room(draft: Draft, meeting: Meeting, own: int | None) -> None:
    for other in meetings_of(draft, meeting.warbands):
        if other is not meeting and other.has_lapsed(draft.now):
            drop(draft, other)
    if own and not meeting.id and len(meetings_of(draft, [own])) >= MOST_MEETINGS:
        raise Refusal(
            f"The limit is {MOST_MEETINGS} planned games a warband. "
            "Call one off with /battle when, giving off as the time."
        )


@rule
def accept_time(draft: Draft, command: AcceptTime) -> None:
    meeting = standing(draft, command.meeting)
    own = _own_part(draft, meeting)
    if own is None:
        raise Refusal("Only its players can accept a time. Use /battle when to do it for one.")
    slot = next(
        (s for s in meeting.open_slots(draft.now) if int(s.at.timestamp()) == command.at), None
    )
    if slot is None:
        other = Offer(label="Propose other times", command=AskForTimes(meeting=meeting.id))
        if meeting.date(draft.now) and not meeting.proposed:
            raise Refusal("That game has its date already. /battle dates shows it.", other)
        raise Refusal("That time is no longer on offer. /battle dates shows what stands.", other)
    if own in slot.able:
        others = [banner_of(draft, each).name for each in meeting.warbands if each not in slot.able]
        raise Refusal(f"You have said yes to that time already. It waits for {listed(others)}.")
    take_step(draft, meeting, None)
    slot.able.append(own)
    if not _agree_if_all_can(draft, meeting):
        draft.announce(TimeAccepted(plan=plan_of(draft, meeting), by=banner_of(draft, own).name))


def _agree_if_all_can(draft: Draft, meeting: Meeting) -> bool:
    for slot in meeting.open_slots(draft.now):
        if set(slot.able) >= set(meeting.warbands):
            before = meeting.date(draft.now)
            meeting.agreed, meeting.proposed = slot.at, []
            plan_reminders(draft, meeting)
            moved_from = None if before == slot.at else before
            draft.announce(GameAgreed(**dict(appointment(draft, meeting)), moved_from=moved_from))
            return True
    return False


@rule
def call_off(draft: Draft, command: CallOff) -> None:
    meeting = standing(draft, command.meeting)
    _own_part(draft, meeting)
    anyway = CallOff(meeting=meeting.id, step=meeting.step)
    take_step(draft, meeting, command.step, Offer(label="Call it off anyway", command=anyway))
    draft.announce(CalledOff(plan=plan_of(draft, meeting)))
    drop(draft, meeting)


def standing(draft: Draft, id: int) -> Meeting:
    if meeting := draft.find(Meeting, id):
        return meeting
    raise Refusal("That game has no time planned. /battle when proposes one.")


def _own_part(draft: Draft, meeting: Meeting) -> int | None:
    """Return the acting player's warband in a meeting; for a GM, else its one NPC, or None."""
    own = warband_of(draft, draft.player)
    if own and own.id in meeting.warbands:
        return own.id
    if draft.acts_as_gm:
        npcs = [each for each in meeting.warbands if is_seat(banner_of(draft, each).player)]
        return npcs[0] if len(npcs) == 1 else None
    names = listed(banner_of(draft, each).name for each in meeting.warbands)
    raise Refusal(f"That is for the players of {names}.")


def _meant(draft: Draft, command: ProposeTimes) -> Meeting:
    """Return the meeting that a command means. A new one has no id, and is not stored."""
    if command.meeting:
        return standing(draft, command.meeting)
    if command.battle is not None:
        return _of_battle(draft, own_battle(draft, command.battle))
    own = own_warband(draft).id
    rivals = [*command.rivals, *(warband_named(draft, name).id for name in command.opponents)]
    if own in rivals or len(set(rivals)) < len(rivals):
        raise Refusal("A warband cannot fight itself. Name each opponent once, and not your own.")
    battles = [
        battle
        for battle in battles_of(draft, own)
        if battle.status in TO_PLAY and len(battle.sides) > 1 and all(map(battle.side, rivals))
    ]
    battles = [each for each in battles if each.status is Status.ARRANGED] or battles
    if len(battles) == 1:
        return _of_battle(draft, battles[0])
    if battles:
        raise Refusal(
            "You have more than one game to play. Name one with the battle option, or press it.",
            *(
                Offer(label=f"{each.id}: {each.versus}", command=AskForTimes(battle=each.id))
                for each in battles[:10]
            ),
        )
    planned = [each for each in meetings_of(draft, [own]) if each.battle is None]
    if rivals:
        alike = (each for each in planned if set(each.warbands) == {own, *rivals})
        return next(alike, Meeting(warbands=[own, *rivals]))
    planned = [each for each in planned if not each.has_lapsed(draft.now)]
    if len(planned) != 1:
        raise Refusal("Say whom you want to play, with the opponent option.")
    return planned[0]


def _of_battle(draft: Draft, battle: Battle) -> Meeting:
    if battle.status not in TO_PLAY or len(battle.sides) < 2:
        raise Refusal(f"Battle {battle.id} is played, or has no opponent yet, so it needs no time.")
    meeting = meeting_for(draft, battle)
    meeting.battle, meeting.warbands = battle.id, [side.warband for side in battle.sides]
    return meeting
