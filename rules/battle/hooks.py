"""The moments of a battle that a family can listen to. A listener checks `battle.family`."""

from rules.battle.model import Battle
from rules.core import Draft, GameRecord, Hook, Model, Offer
from rules.warband import Warband


class Briefing(Model):
    """What a family adds to a battle's card."""

    notes: list[str] = []
    offers: list[Offer] = []


before_begin: Hook[[Draft, Battle]] = Hook()
"""The game is about to begin, and nobody is fielded yet. A listener may refuse."""

before_fielding: Hook[[Draft, Warband]] = Hook()
"""A warband is about to take the field, at the start or later. A listener may refuse."""

on_begin: Hook[[Draft, Battle]] = Hook()
"""The game has begun and its card is told."""

before_result: Hook[[Draft, Battle]] = Hook()
"""A result is about to be reported, or to stand. It is heard again as a report is confirmed."""

on_report: Hook[[Draft, Battle]] = Hook()
"""A player has reported `battle.winners`, which now wait to be confirmed. A listener may refuse."""

on_confirm: Hook[[Draft, Battle]] = Hook()
"""The result stands, perhaps by forfeit. Pay rewards here; the post-battle steps open next."""

on_cancel: Hook[[Draft, Battle]] = Hook()

on_record: Hook[[Draft, Battle, GameRecord]] = Hook()
"""A battle is being listed in an export's summary. Add to the record and change nothing else."""

on_briefing: Hook[[Draft, Battle, Briefing]] = Hook()
"""A battle's card is being made, in any status. Add to the briefing and change nothing else."""
