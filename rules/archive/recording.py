"""Keeping the records in step with the log: action by action, or all at once for an old one."""

from collections.abc import Iterable
from contextlib import suppress

from orjson import loads

from rules.archive.edits import Rewinder
from rules.archive.undone import undone_by
from rules.battle import Battle
from rules.core import Draft
from rules.core.deriving import Changes
from rules.core.document import Key, Stored
from rules.core.log import Entry
from rules.core.needs import Archived, Documents
from rules.fight.model import Fight
from rules.records.blows import fights_of
from rules.records.keeping import ENTER, STRIKE, Register
from rules.records.model import FIRST_OF_BATTLE, SLOTS, Deed, Departed, Grave
from rules.records.reading import READS, facts_of, may_have_facts
from rules.records.released import ReleasedReader
from rules.warband import Warband


def follow(
    draft: Draft, entry: Entry, changes: Changes, to_store: dict[Key, Stored | None]
) -> None:
    """Store with a public action the records that it changes."""
    if entry.number is None or draft.past:
        return
    undone = undone_by(entry)
    if not (undone or may_have_facts(entry) or any(key.tag == Battle.tag for key in changes)):
        return
    register = Register(
        lambda key: draft.occasion.shelf.documents[key.tag].get(key.id),
        lambda ids: draft.fetch(Archived(Departed.tag, ids=ids)),
    )
    # A battle counts as it now stands, which covers a late form, a correction and an undo.
    for side, sign in enumerate((STRIKE, ENTER)):
        finished = [(k, v.body) for k, both in changes.items() if (v := both[side]) and v.archived]
        battles, fights = _games_among(finished)
        fights |= fights_of(draft, {each.origin for each in battles} - fights.keys())
        for battle in battles:
            register.battle(battle, fights.get(battle.origin), sign)

    def fields(key: Key) -> tuple[object, object]:
        before, after = (loads(each.body) if each else None for each in changes[key])
        return before, after

    if undone:
        ids = tuple(range(undone * SLOTS, undone * SLOTS + FIRST_OF_BATTLE))
        for kind in (Deed, Grave):
            stored = draft.fetch(Archived(kind.tag, ids=ids)).values()
            register.facts([kind.model_validate_json(each.body) for each in stored], STRIKE)
    else:
        register.facts(facts_of(entry, fields), ENTER)
    to_store |= register.close()


def _games_among(documents: Iterable[tuple[Key, str]]) -> tuple[list[Battle], dict[str, Fight]]:
    battles, fights = [], {}
    for key, body in documents:
        if key.tag == Battle.tag:
            battles.append(Battle.model_validate_json(body))
        elif key.tag == Fight.tag:
            fight = Fight.model_validate_json(body)
            fights[fight.game] = fight
    return battles, fights


def records_from(present: Documents, newest_first: Iterable[Entry]) -> dict[Key, Stored]:
    """Work out the records of a campaign from a release that kept none."""
    register, rewinder, undone = Register(), Rewinder(present), set[int]()
    battles, fights = _games_among(present.documents())
    for battle in battles:
        register.battle(battle, fights.get(battle.origin), ENTER)
    names = {loads(body)["name"] for key, body in present.documents() if key.tag == Warband.tag}
    with suppress(ValueError):  # an edited file's log is read back as far as it fits
        for entry in newest_first:
            versions = {c.key: rewinder.back(c) for c in entry.changes if c.tag in READS}
            if other := undone_by(entry):
                undone.add(other)
            elif entry.number and entry.number not in undone:
                register.facts(ReleasedReader(entry, versions.__getitem__, names).read(), ENTER)
    return {key: stored for key, stored in register.close().items() if stored}
