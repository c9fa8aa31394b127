"""Undoing mistakes, moving a campaign in and out, and deleting it."""

from rules.archive.exporting import Export

__all__ = ["Export"]
