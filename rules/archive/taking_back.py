"""A buyer takes a purchase back: the one undo that needs no GM."""

from datetime import timedelta

from rules.archive.reverting import revert
from rules.archive.searching import action_numbered, edits_and_dependents
from rules.archive.undone import Undone, announced
from rules.core import Draft, Refusal, rule
from rules.core.needs import Scan
from rules.warband import before_trading, own_warband
from rules.warband.approval import Proposal
from rules.warband.trading import Bought, TakeBack

MINUTES = 15  # too few to fight a battle with the goods


@rule
def take_back(draft: Draft, command: TakeBack) -> None:
    number = command.action
    entry = draft.fetch(Scan(action_numbered, (number,)))
    bought = next((each for each in announced(entry) if isinstance(each, Bought)), None)
    if bought is None:
        raise Refusal(f"#{number} is no purchase. Only a GM can undo it.")
    warband = own_warband(draft, bought.warband)
    otherwise = f"Sell it with /treasury sell, or ask a GM to /gm undo action {number}."
    edits, blockers = draft.fetch(Scan(edits_and_dependents, (number,)))
    if draft.now - entry.at > timedelta(minutes=MINUTES):
        raise Refusal(f"A purchase can be taken back for {MINUTES} minutes. {otherwise}")
    if blockers.total:
        raise Refusal(f"#{blockers.newest} has built on that purchase since. {otherwise}")
    before_trading(draft, warband)
    revert(draft, number, edits)
    for edit in edits:
        if edit.kind is Proposal:  # an approved purchase must not wait for a GM again
            draft.remove(draft.get(Proposal, edit.key.id))
    draft.announce(
        Undone(
            number=number,
            gm=draft.sender,
            events=[bought],
            players=[warband.player],
            missed_deadline=False,
        )
    )
