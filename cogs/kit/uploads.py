"""Files that people attach: refused by size before the download, and read off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import discord

from cogs.kit.reply import SEND_ERRORS
from rules.core import Refusal, limits
from rules.files import require_size

T = TypeVar("T")

# One thread of their own, so that many uploads neither hold up pictures nor add up in memory.
_READERS = ThreadPoolExecutor(max_workers=1, thread_name_prefix="upload")


async def read_upload(
    file: discord.Attachment, read: Callable[[bytes], T], limit: int = limits.FILE
) -> T:
    """Download an attachment and return `read(bytes)`, which runs in a thread and may refuse."""
    require_size(file.size, limit)
    try:
        data = await file.read()
    except SEND_ERRORS:
        raise Refusal("Discord did not hand that file over. Attach it again.") from None
    require_size(len(data), limit)
    return await asyncio.get_running_loop().run_in_executor(_READERS, read, data)
