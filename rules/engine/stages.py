"""Running the commands in flight stage by stage, which takes less processor time."""

import asyncio
from collections.abc import Awaitable


def next_stage() -> Awaitable[None]:
    """Let the other commands in flight finish this stage before any begins the next.

    A whole command's code does not fit the processor's caches, and one stage's does.
    """
    return asyncio.sleep(0)
