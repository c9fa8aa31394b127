"""Runs commands: each is stored in one transaction, and its events leave as letters."""

from rules.engine.engine import Engine
from rules.engine.letters import Letter
from rules.engine.outcome import Outcome
from rules.engine.store import Repeated, Store, StoreError

__all__ = ["Engine", "Letter", "Outcome", "Repeated", "Store", "StoreError"]
