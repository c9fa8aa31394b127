"""`/postbattle`: the sequence after a game, a button per step."""

from cogs.postbattle.reports import report_card

__all__ = ["report_card"]
