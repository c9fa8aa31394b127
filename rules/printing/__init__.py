"""A roster as it is wanted at the table."""

from rules.printing.sheet import Paper, PrintRoster, RosterSheet

__all__ = ["Paper", "PrintRoster", "RosterSheet"]
