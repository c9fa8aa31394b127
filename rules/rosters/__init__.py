"""Rosters from files and back: tables, Toolheim, BattleScribe and New Recruit."""

from rules.rosters.exporting import ExportRoster
from rules.rosters.formats import read_roster
from rules.rosters.importing import AskForLines, ConfirmImport, PasteRoster, PreviewImport
from rules.rosters.sheet import Sheet

__all__ = [
    "AskForLines", "ConfirmImport", "ExportRoster", "PasteRoster", "PreviewImport", "Sheet",
    "read_roster",
]  # fmt: skip
