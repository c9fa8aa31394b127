"""Making a new campaign of a campaign file."""

from datetime import datetime
from itertools import count

from pydantic import InstanceOf

from rules.archive.censor import is_sealed
from rules.archive.integrity import roster_faults
from rules.archive.reading import Archive
from rules.archive.streaming import damaged
from rules.archive.summary import summary_of
from rules.campaign.founding import neighbours, require_room_on_server, timezones
from rules.chapter import Chapter, Phase, phase, seal_dice
from rules.chapter.orders import ask_for_orders_again
from rules.chapter.reminders import plan_games_reminder
from rules.core import Command, Draft, Event, Refusal, Route, families_of, limits, rule, waiting
from rules.core.alarm import Alarm
from rules.core.campaign import Campaign
from rules.core.document import Counters, Document
from rules.core.event import Summons
from rules.core.log import Entry, Past
from rules.core.names import checked_name, folded, stored_name
from rules.warband import player_warbands, warbands


class Import(Command):
    """What Discord says of this server comes with it, since the file's word counts for nothing."""

    tag = "archive.import"
    heavy = True

    archive: InstanceOf[Archive]
    channel: int
    name: str | None = None
    members: frozenset[int] = frozenset()  # those of the file's people who are on this server
    roles: frozenset[int] = frozenset()
    lacking: list[str] = []


class Imported(Event):
    tag = "archive.imported"
    route = Route.POST
    final = "the import"

    name: str
    chapter: int
    gm: int
    gm_role: int | None
    warbands: int
    unclaimed: list[str]  # warbands whose players are not on this server
    takes_orders: bool = True
    deadline: datetime | None = None
    ready: list[str] = []  # in the file, and no longer: their orders stayed behind
    players: list[int] = []  # of those
    missed_deadline: bool
    fingerprint: str
    lacking: list[str]

    def summons(self) -> Summons:
        return self.players


@rule
def import_campaign(draft: Draft, command: Import) -> None:
    archive = command.archive
    server = require_room_on_server(draft, command.channel)
    _seat(draft, command)
    role = archive.campaign.gm_role
    home = {
        "name": _free_name(draft, server, command),
        "server": server,
        "channel": command.channel,
        "creator": draft.sender,
        "gm_role": role if role in command.roles else None,
    }
    # A deadline that has passed would ring at once, and reveal a chapter that has no orders.
    missed = {
        key for key, each in archive.documents.items() if (due := each.due()) and due <= draft.now
    }
    for key, document in archive.documents.items():
        if key not in missed:
            draft.add(document.model_copy())  # the rule may be run again on the same archive
    campaign = draft.add(archive.campaign.model_copy(update=home))
    log = (_rehomed(Entry.model_validate_json(entry), home) for entry in archive.log)
    draft.past = Past(log, archive.finished)
    _count_on(draft, archive)
    _require_playable(draft)
    draft.number = archive.last_number + 1
    playing = warbands(draft)
    takes_orders = phase(draft) is Phase.ORDERS and not campaign.ended
    were_ready = ask_for_orders_again(draft) if takes_orders else []
    if missed and not campaign.ended:
        plan_games_reminder(draft)  # each of these sets the next
    draft.announce(
        Imported(
            name=campaign.name,
            chapter=campaign.chapter,
            gm=draft.sender,
            gm_role=campaign.gm_role,
            warbands=len(playing),
            unclaimed=[
                each.name for each in player_warbands(draft) if draft.people[each.player] is None
            ],
            takes_orders=takes_orders,
            deadline=draft.get(Chapter).deadline,
            ready=[each.name for each in were_ready],
            players=[each.player for each in were_ready],
            missed_deadline=any(_is_deadline(archive.documents[key]) for key in missed),
            fingerprint=seal_dice(draft),
            lacking=command.lacking,
        )
    )


def _seat(draft: Draft, command: Import) -> None:
    sender = draft.actor.user
    assert sender is not None
    draft.newcomers = {
        player: user if user in command.members or user == sender else None
        for player, user in command.archive.people.items()
    }
    draft.sender = draft.player = draft.player_of(sender)


def _free_name(draft: Draft, server: int, command: Import) -> str:
    """Beside its original, a copy becomes `Name (2)`."""
    own = command.archive.campaign.name
    name = checked_name(command.name) if command.name else stored_name(own)
    taken = {folded(other.name) for other in neighbours(draft, server)}
    if folded(name) not in taken:
        return name
    if command.name:
        raise Refusal(f"This server already has a campaign called {name}. Choose another name.")
    copies = (f"{name[: limits.NAME - 5].rstrip()} ({number})" for number in count(2))
    return next(copy for copy in copies if folded(copy) not in taken)


def _count_on(draft: Draft, archive: Archive) -> None:
    """No id in the file is given out again, whatever its counters say."""
    last = dict(draft.ensure(Counters).last)
    for tag, id in (*archive.documents, *archive.finished):
        if id > last.get(tag, 0) and not is_sealed(tag):
            last[tag] = id
    draft.add(Counters(last=last))


def _require_playable(draft: Draft) -> None:
    if draft.charter.timezone not in timezones():
        raise damaged("its time zone is unknown")
    if draft.charter.chapter < 1:
        raise damaged("its chapter is below 1")
    if fault := next(roster_faults(draft), None):
        raise damaged(f"it has {fault}")
    try:  # every family looks at all of its games
        draft.get(Chapter)
        if not (
            faults := [fault for family in families_of(draft) for fault in family.faults(draft)]
        ):
            summary_of(draft)
            waiting(draft)
    except Refusal as refusal:
        raise damaged(f"play could not go on ({refusal.message.rstrip('.')})") from None
    except (LookupError, ValueError, AttributeError, StopIteration, AssertionError) as error:
        raise damaged(f"a game in it contradicts itself ({error!r})") from None
    if faults:
        raise damaged(f"it has {faults[0]}")


def _is_deadline(document: Document) -> bool:
    return isinstance(document, Alarm) and not document.command.only_reminds


def _rehomed(entry: Entry, home: dict[str, object]) -> Entry:
    """Drop the changes to the campaign's home, so that no undo brings another server's back."""
    for change in entry.changes:
        if change.tag == Campaign.tag:
            change.diff = [each for each in change.diff if each.path and each.path[0] not in home]
    return entry
