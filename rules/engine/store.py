"""What the engine asks of whatever keeps the campaigns."""

from typing import Protocol, TypeVar

from rules.core.needs import Listing, Need
from rules.core.shelf import Shelf
from rules.engine.outcome import Outcome

T = TypeVar("T")


class StoreError(Exception):
    """The store could not be read or written, and nothing changed. The text says why."""


class Repeated(Exception):
    """An action with this id has been done before."""


class Store(Protocol):
    def new_campaign_id(self) -> int: ...

    async def load(self, campaign: int) -> Shelf | None: ...

    async def fetch(self, campaign: int, need: Need[T]) -> T: ...

    async def commit(self, outcome: Outcome) -> None:
        """Store all of an outcome durably, or none of it."""

    async def delete(self, campaign: int) -> None: ...

    async def erase(self, campaign: int, user: int) -> None: ...

    async def has_done(self, action: str) -> bool: ...

    async def campaigns_in(self, server: int) -> list[Listing]: ...

    async def campaigns_of(self, user: int) -> list[Listing]: ...
