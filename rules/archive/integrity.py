"""What must hold of a campaign however it came about: by play, by an undo or from a file."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from rules.core import Document, Draft, folded, limits
from rules.core.campaign import Campaign
from rules.core.document import Key
from rules.core.names import tidy
from rules.core.seats import is_seat, seat_of, warband_at
from rules.warband import Purse, Warband, warbands

PLAYER = "player"
ERASED = "former player"  # and the player's number, in place of a mention
# Every Discord id is larger and no number of the game reaches it. So no stored command can
# name a channel or a user, and every number fits the database.
LARGEST = 2**48
DISCORD_IDS = {"server", "channel", "gm_role"}  # a campaign's, which an import replaces

_LONG_NUMBER = re.compile("[0-9]" * len(str(LARGEST)))


def references(document: Document) -> set[Key]:
    """The warbands and players that its labels name, and whatever else it says it needs."""
    labels = (label.partition(":") for label in document.labels())
    named = {Key(tag, int(id)) for tag, _, id in labels if tag in (Warband.tag, PLAYER)}
    keys = named.union(document.references())
    seats = {key for key in keys if key.tag == PLAYER and is_seat(key.id)}
    return keys - seats | {Key(Warband.tag, warband_at(seat.id)) for seat in seats}


def require_in_range(document: Document) -> None:
    """Raise ValueError if it holds a number or a time that play never stores."""
    if (due := document.due()) and due.tzinfo is None:
        raise ValueError("its time has no zone")
    if _LONG_NUMBER.search(document.model_dump_json()):
        exempt = DISCORD_IDS if isinstance(document, Campaign) else None
        require_small_numbers(document.model_dump(mode="json", exclude=exempt))


def require_small_numbers(value: object) -> None:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            require_small_numbers(each)
    elif isinstance(value, int) and abs(value) >= LARGEST:
        raise ValueError("a number is out of range")


def roster_faults(draft: Draft) -> Iterator[str]:
    playing = warbands(draft)
    npcs = [warband for warband in playing if warband.is_npc]
    if len(npcs) > limits.NPCS:
        yield f"more than {limits.NPCS} warbands of the GMs"
    if any(warband.player != seat_of(warband.id) for warband in npcs):
        yield "a warband of the GMs that is played as another"
    if len(playing) - len(npcs) > limits.WARBANDS:
        yield f"more than {limits.WARBANDS} warbands"
    for name in _repeated(warband.name for warband in playing):
        yield f"two warbands called {name}"
    if len({warband.player for warband in playing}) < len(playing):
        yield "a player with two warbands"
    for warband in draft.all(Warband):
        yield from _faults_of(warband, draft.find(Purse, warband.id))


def _faults_of(warband: Warband, purse: Purse | None) -> Iterator[str]:
    warriors, ids = warband.warriors, {warrior.id for warrior in warband.warriors}
    for name in (warband.name, *(warrior.name for warrior in warriors)):
        if not name or name != tidy(name) or len(name) > limits.NAME:
            yield f"a name that is empty, hides characters or is longer than {limits.NAME}"
    if warband.models > limits.MODELS:
        yield f"more than {limits.MODELS} models in {warband.name}"
    for name in _repeated(warrior.name for warrior in warriors):
        yield f"two warriors called {name} in {warband.name}"
    if len(ids) < len(warriors) or max(ids, default=0) > warband.last_warrior:
        yield f"warriors of {warband.name} whose ids clash"
    if warband.leader not in (None, *ids):
        yield f"a leader of {warband.name} who is not on the roster"
    if purse is None:
        yield f"no treasury for {warband.name}"
        return
    stocks = [
        *(purse.gold, purse.debt, purse.ambush_points),
        *(warband.wyrdstone, warband.slaves, warband.victory_points, warband.battles_since_raid),
        *(min(warrior.count - 1, warrior.experience) for warrior in warriors),
    ]
    if min(stocks) < 0:
        yield f"less than nothing of something in {warband.name}"


def _repeated(names: Iterable[str]) -> list[str]:
    """Leave out those in which an erasure replaced a mention, as that can make two alike."""
    names = [name for name in names if ERASED not in name]
    times = Counter(map(folded, names))
    return [name for name in names if times[folded(name)] > 1]
