"""`/battle`: starting a game, reporting it, and each player's form."""

from cogs.battle import cards as cards
