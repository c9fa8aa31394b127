"""`/chapter`, `/orders` and the standings."""

from cogs.chapter import cards as cards
from cogs.chapter import orders as orders
