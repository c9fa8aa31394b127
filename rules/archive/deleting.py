"""Deleting a campaign for good, after asking."""

from rules.core import Command, Draft, Event, Query, Refusal, rule
from rules.warband import warbands

MINUTES_TO_CONFIRM = 10


class AskToDelete(Query):
    tag = "archive.ask_to_delete"


class Delete(Command):
    tag = "archive.delete"
    after_end = True

    asked_at: int  # a Unix time


class DeletionAsked(Event):
    tag = "archive.deletion_asked"

    name: str
    chapter: int
    warbands: int
    confirm: Delete


class Deleted(Event):
    tag = "archive.deleted"

    name: str
    gm: int


@rule
def ask_to_delete(draft: Draft, command: AskToDelete) -> None:
    draft.require_gm("delete the campaign")
    draft.tell(
        DeletionAsked(
            name=draft.charter.name,
            chapter=draft.charter.chapter,
            warbands=len(warbands(draft)),
            confirm=Delete(asked_at=int(draft.now.timestamp())),
        )
    )


@rule
def delete(draft: Draft, command: Delete) -> None:
    draft.require_gm("delete the campaign")
    if draft.now.timestamp() - command.asked_at > MINUTES_TO_CONFIRM * 60:
        raise Refusal(
            f"That question is over {MINUTES_TO_CONFIRM} minutes old, so nothing was deleted. "
            "Ask again with /gm delete."
        )
    draft.announce(Deleted(name=draft.charter.name, gm=draft.sender))
    draft.deletes_campaign = True
