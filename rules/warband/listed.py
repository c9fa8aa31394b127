"""Finding a warband and its warriors in the campaign's lists."""

from rules.catalogue import Recruitable, WarbandList, lists_of
from rules.core import Draft
from rules.warband import recognition
from rules.warband.model import Warband, Warrior


def list_of(draft: Draft, warband: Warband) -> WarbandList | None:
    """Return the list that a warband's faction names, if it is known."""
    return lists_of(draft).recognise(WarbandList, warband.faction)


def entry_of(draft: Draft, warband: Warband, warrior: Warrior) -> Recruitable | None:
    """Return a warrior's type or hired sword in the lists. It may be another warband's type."""
    lists = lists_of(draft)
    return warrior.entry_in(lists) or recognition.entry_for(
        lists, list_of(draft, warband), warrior.kind, warrior.name, warrior.type
    )


def recognise(
    draft: Draft, warband: Warband, warrior: Warrior, before: Warrior | None = None
) -> None:
    """Give a warrior what the lists and his words say: a new one all, an edited one what is new."""
    warrior.recognise(lists_of(draft), list_of(draft, warband), before)
