"""The one way through: a command in, one transaction, letters out."""

from rules.engine.engine import Engine
from rules.engine.letters import Letter
from rules.engine.outcome import Outcome
from rules.engine.store import Repeated, Store, StoreError

__all__ = ["Engine", "Letter", "Outcome", "Repeated", "Store", "StoreError"]
