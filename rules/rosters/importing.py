"""Importing a roster: a private preview, then a public change that does just what it showed."""

from rules.catalogue import lists_of
from rules.core import Command, Draft, Event, Offer, Query, Refusal, limits, player_label, rule
from rules.core.document import Document, Secrecy, id_for
from rules.core.names import checked_name
from rules.core.seats import is_seat
from rules.files import NoHeader
from rules.rosters.comparing import differences, not_recognised, profiles_assumed
from rules.rosters.formats import read_roster
from rules.rosters.listing import read_through
from rules.rosters.sheet import Sheet
from rules.rosters.table import USUAL
from rules.rosters.updating import describe, update
from rules.warband import Warband, before_trading, earn, look_at, purse_of, take, warband_of
from rules.warband.approval import Proposal, RosterChanged, by_hand
from rules.warband.founding import CreateWarband, found_warband
from rules.warband.npcs import take_new_seat, welcome_npc


class PendingImport(Document):
    tag = "pending_import"
    secrecy = Secrecy.SEALED
    undoable = False

    sender: int
    player: int
    sheet: Sheet
    # What the preview showed. Gold moves by difference, so what is spent meanwhile stays spent.
    warband: int | None
    changes: list[str]
    gold_difference: int

    def labels(self) -> tuple[str, ...]:
        return (player_label(self.sender),)


class PreviewImport(Command):
    tag = "roster.preview"
    heavy = True

    sheet: Sheet
    name: str | None = None  # instead of the file's
    npc: bool = False  # it founds one of the GM's warbands


class PreviewAgain(Command):
    tag = "roster.again"
    heavy = True

    pending: int


class ConfirmImport(Command):
    tag = "roster.confirm"

    pending: int


class CancelImport(Command):
    tag = "roster.cancel"

    pending: int


class AskForLines(Query):
    tag = "roster.ask"


class PasteRoster(Command):
    tag = "roster.paste"
    heavy = True

    user: int | None = None  # for whom a GM opened the form, who may have no player id yet
    lines: str = ""
    name: str | None = None


class LinesWanted(Event):
    tag = "roster.lines_wanted"

    user: int | None


class ImportPreviewed(Event):
    tag = "roster.previewed"

    pending: int
    format: str
    warband: Warband  # as it would be
    changes: list[str] | None  # None when it founds the warband
    gold_before: int
    gold: int
    remarks: list[str]
    not_recognised: list[str] = []
    unlike_the_lists: list[str] = []


class ImportCancelled(Event):
    tag = "roster.cancelled"


class RosterImported(RosterChanged):
    tag = "roster.imported"

    player: int
    founded: bool


class ImportReceipt(Event):
    tag = "roster.receipt"

    name: str
    gold: int


@rule
def preview_import(draft: Draft, command: PreviewImport) -> None:
    if command.npc:
        take_new_seat(draft)
    _preview(draft, command.sheet, command.name)


@rule
def preview_again(draft: Draft, command: PreviewAgain) -> None:
    _preview(draft, _pending(draft, command.pending).sheet)


@rule
def ask_for_lines(draft: Draft, command: AskForLines) -> None:
    draft.tell(LinesWanted(user=draft.actor.for_user))


@rule
def paste_roster(draft: Draft, command: PasteRoster) -> None:
    if command.user is not None:
        draft.act_as(draft.player_of(command.user), "Only a GM can import for another player.")
    try:
        sheet = read_roster(
            command.lines.encode(errors="replace"), typed=True, lists=lists_of(draft)
        )
    except NoHeader as refusal:
        raise Refusal(
            f"{refusal.message} Or write each line in this order: {', '.join(USUAL)}."
        ) from None
    _preview(draft, sheet, command.name)


def _preview(draft: Draft, sheet: Sheet, name: str | None = None) -> None:
    sheet = sheet.model_copy(update={"name": checked_name(name)} if name else {}, deep=True)
    existing, gold = warband_of(draft, draft.player), 0
    if existing:
        look_at(draft, existing)
        gold = purse_of(draft, existing).gold
    else:
        _fill_in(sheet)
    lists = lists_of(draft)
    read_through(lists, sheet, existing)
    rehearsal = Draft(draft.occasion)
    rehearsal.player = draft.player
    warband, changes = _apply(rehearsal, sheet)
    for earlier in draft.all(PendingImport, player_label(draft.sender)):
        if earlier.id not in awaiting_approval(draft):
            draft.remove(earlier)
    pending = PendingImport(
        # The campaign's counters are public, so a private action may not draw on them.
        id=id_for(draft.occasion.action),
        sender=draft.sender,
        player=draft.player,
        sheet=sheet,
        warband=existing.id if existing else None,
        changes=changes,
        gold_difference=0 if sheet.gold is None else sheet.gold - gold,
    )
    draft.add(pending)
    draft.tell(
        ImportPreviewed(
            pending=pending.id,
            format=sheet.format,
            warband=warband,
            changes=changes if existing else None,
            gold_before=gold,
            gold=gold + pending.gold_difference,
            remarks=[*sheet.remarks, *profiles_assumed(sheet, warband, existing)],
            not_recognised=not_recognised(lists, warband),
            unlike_the_lists=differences(lists, warband),
        )
    )


def _fill_in(sheet: Sheet) -> None:
    """What a new warband cannot do without."""
    if not sheet.name:
        ending = "'s warband"
        sheet.name = sheet.entries[0].warrior.name[: limits.NAME - len(ending)] + ending
        sheet.remarks.append("The warband is not named. Change its name with /warband rename.")
    if sheet.gold is None:
        sheet.gold = 0
        sheet.remarks.append("No gold is given, so the treasury starts empty.")


def _apply(draft: Draft, sheet: Sheet) -> tuple[Warband, list[str]]:
    if warband := warband_of(draft, draft.player):
        before_trading(draft, warband)
    else:
        warband = found_warband(draft, CreateWarband(name=sheet.name, gold=0))
    return warband, update(draft, warband, sheet)


def _pending(draft: Draft, id: int) -> PendingImport:
    pending = draft.find(PendingImport, id)
    if pending is None:
        raise Refusal(
            "That preview has been used or replaced. To import again, use /warband import."
        )
    if id in awaiting_approval(draft):
        raise Refusal("That import is waiting for a GM's approval.")
    if pending.sender not in (draft.sender, draft.player):
        raise Refusal("That preview is somebody else's. Make your own with /warband import.")
    draft.act_as(pending.player, "Only a GM can import for another player.")
    if is_seat(pending.player) and pending.warband is None:
        take_new_seat(draft)  # another warband may have been founded since
    return pending


def awaiting_approval(draft: Draft) -> set[int]:
    """The pending imports that their players have confirmed, and so made public."""
    commands = (proposal.command for proposal in draft.all(Proposal))
    return {each.pending for each in commands if isinstance(each, ConfirmImport)}


@rule
@by_hand
def confirm_import(draft: Draft, command: ConfirmImport) -> None:
    pending = _pending(draft, command.pending)
    existing = warband_of(draft, draft.player)
    warband, changes = _apply(draft, pending.sheet)
    if (existing.id if existing else None, changes) != (pending.warband, pending.changes):
        stale = "The warband has changed since that preview, so nothing was imported."
        if pending.sender != draft.sender:
            raise Refusal(f"{stale} Decline it, and ask the player to import again.")
        raise Refusal(stale, Offer(label="Preview again", command=PreviewAgain(pending=pending.id)))
    draft.remove(pending)
    if pending.gold_difference > 0:
        earn(draft, warband, pending.gold_difference, "Roster imported")
    else:
        take(draft, warband, -pending.gold_difference, "Roster imported")
    if pending.sender != pending.player:
        look_at(draft, warband)
    if not existing:
        changes = [f"{describe(warrior)}." for warrior in warband.warriors]
    elif pending.sheet.gold is not None:
        # Said whether or not it differs, which is the owner's secret.
        changes = [*changes, "The treasury follows the file."]
    changes = changes or ["The roster is unchanged."]
    draft.announce(
        RosterImported(
            warband=warband.id, changes=changes, player=warband.player, founded=not existing
        )
    )
    draft.confide(warband.id, ImportReceipt(name=warband.name, gold=purse_of(draft, warband).gold))
    if warband.is_npc and not existing:
        welcome_npc(draft)


@rule
def cancel_import(draft: Draft, command: CancelImport) -> None:
    draft.remove(_pending(draft, command.pending))
    draft.tell(ImportCancelled())
