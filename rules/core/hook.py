"""Hooks: how a shared part calls the families, which it cannot import."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, ParamSpec

P = ParamSpec("P")


class Listener(NamedTuple):
    hook: "Hook[Any]"
    function: Callable[..., None]


class Hook(Generic[P]):
    """A moment in a shared part that families can listen to. A listener may refuse."""

    def __init__(self) -> None:
        self._listeners: list[Callable[P, None]] = []

    def calls(self, function: Callable[P, None]) -> Listener:
        """Make an entry for `Family.listeners`."""
        return Listener(self, function)

    def listen(self, listener: Callable[P, None]) -> Callable[P, None]:
        """Call `listener` after those so far. `rules.families` does this for every family."""
        self._listeners.append(listener)
        return listener

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> None:
        for listener in self._listeners:
            listener(*args, **kwargs)
