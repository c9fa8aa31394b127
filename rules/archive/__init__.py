"""Undoing mistakes, moving a campaign in and out, and deleting it."""

from rules.archive.deleting import AskToDelete, Delete
from rules.archive.exporting import Export
from rules.archive.family import FAMILY
from rules.archive.handover import HandOver, player_replaced
from rules.archive.importing import Import
from rules.archive.reading import Archive, read_archive
from rules.archive.records import Download
from rules.archive.undoing import Undo

__all__ = [
    "FAMILY", "Archive", "AskToDelete", "Delete", "Download", "Export", "HandOver", "Import",
    "Undo", "player_replaced", "read_archive",
]  # fmt: skip
