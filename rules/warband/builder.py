"""Building a warband by menus. Looking and choosing store nothing; one tap hires or refits.

Every command names its warband by id, so a GM can build one that is not their own.
"""

from rules.core import Command, Draft, Event, Query, Refusal, folded, perform, rule
from rules.warband.approval import Proposal, RosterChanged
from rules.warband.builder_pages import ASK_NAME, lists_page, roster_page, swords_page, warrior_page
from rules.warband.founding import RenameWarband
from rules.warband.hire import Hire
from rules.warband.listed import list_of
from rules.warband.lookup import warband_of
from rules.warband.model import Warband
from rules.warband.plans import Fitting, Plan
from rules.warband.secrets import own_secrets
from rules.warband.spells import RollSpell

SWORDS = "swords"  # in place of a plan: the page of hired swords


class Build(Query):
    tag = "warband.build"
    after_end = False

    id: int | None = None  # the warband; the sender's unless given
    plan: str = ""


class NameAsked(Event):
    tag = "builder.name_asked"

    warband: int
    plan: str
    name: str


@rule
def build(draft: Draft, command: Build) -> None:
    if command.id is None and draft.player == draft.sender and not warband_of(draft, draft.player):
        draft.tell(lists_page(draft, None))
        return
    warband = own_secrets(draft, command.id)
    if not command.plan:
        draft.tell(_front_page(draft, warband))
    elif command.plan == SWORDS:
        draft.tell(swords_page(draft, warband))
    else:
        fitting = Fitting(draft, warband, Plan.read(command.plan.removeprefix(ASK_NAME)))
        if command.plan.startswith(ASK_NAME):
            draft.tell(NameAsked(warband=warband.id, plan=str(fitting.plan), name=fitting.name))
        else:
            draft.tell(warrior_page(draft, fitting))


def _front_page(draft: Draft, warband: Warband) -> Event:
    changed = (told.event for told in draft.told if isinstance(told.event, RosterChanged))
    news = [change for event in changed for change in event.changes]
    faction = list_of(draft, warband)
    return roster_page(draft, warband, faction, news) if faction else lists_page(draft, warband)


def _do_and_return(draft: Draft, warband: Warband, command: Command) -> None:
    """Carry a command out, and bring the builder back as a handout, which stays out of the log."""
    perform(draft, command)
    draft.handouts.append(_front_page(draft, warband))


class CarryOut(Command):
    tag = "builder.do"

    id: int
    plan: str
    name: str = ""  # if one was typed


@rule
def carry_out(draft: Draft, command: CarryOut) -> None:
    warband = own_secrets(draft, command.id)
    fitting = Fitting(draft, warband, Plan.read(command.plan))
    planned = fitting.command(command.name)
    if any(each.command == planned for each in draft.all(Proposal)):
        raise Refusal("That already waits for a GM.")
    # A name is hired once, so a second tap neither hires a twin nor doubles a group.
    if isinstance(planned, Hire) and folded(planned.name or "") in fitting.taken:
        raise Refusal(f"{warband.name} already have a {planned.name}. Choose another name.")
    _do_and_return(draft, warband, planned)


class RollFirstSpell(Command):
    tag = "builder.spell"

    id: int
    warrior: int


@rule
def roll_first_spell(draft: Draft, command: RollFirstSpell) -> None:
    roll = RollSpell(warrior=command.warrior, id=command.id)
    _do_and_return(draft, own_secrets(draft, command.id), roll)


class TakeList(Command):
    tag = "builder.take_list"

    id: int
    faction: str = ""


@rule
def take_list(draft: Draft, command: TakeList) -> None:
    rename = RenameWarband(faction=command.faction, id=command.id)
    _do_and_return(draft, own_secrets(draft, command.id), rename)


class StartFromList(Query):
    tag = "builder.start"

    faction: str = ""


class WarbandNameAsked(Event):
    tag = "builder.warband_name_asked"

    faction: str


@rule
def start_from_list(draft: Draft, command: StartFromList) -> None:
    draft.tell(WarbandNameAsked(faction=command.faction))
