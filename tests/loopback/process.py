"""A bot as a process of its own, which can reach nothing but the loopback gateway."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from tests.loopback.payloads import TOKEN

ROOT = Path(__file__).parents[2]
COMETFALL = (ROOT / "bot" / "__main__.py", "run")
PATIENCE = 60  # seconds; only a test that is failing waits this long


class Process:
    """`async with Process(gateway, database)` gives a connected bot, and kills what is left."""

    def __init__(self, gateway, database, command=COMETFALL, *, token=TOKEN, python=None):
        """With `python`, it runs what is installed there and cannot see this checkout."""
        self._gateway = gateway
        self._folder = database.parent
        self._command = [python or sys.executable, Path(__file__).with_name("launch.py")]
        self._command += [str(gateway.port), *command]
        self._environment = os.environ | {
            "DISCORD_TOKEN": token,
            "DATABASE_PATH": str(database),
            "PYTHONPATH": "" if python else str(ROOT),
            "PYTHONSAFEPATH": "1",
            "MALLOC_ARENA_MAX": "1",  # as in the systemd unit
        }
        self.output = ""

    async def __aenter__(self):
        self._gateway.connected.clear()
        await self.launch()
        try:
            await until(lambda: self._gateway.connected.is_set() or self._reader.done())
            assert self._gateway.connected.is_set(), self.output
        except BaseException:
            await self.stop(signal.SIGKILL)
            raise
        return self

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)

    async def launch(self):
        self._process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._folder,
            env=self._environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.pid = self._process.pid
        self._reader = asyncio.create_task(self._read())
        return self

    async def _read(self):
        while chunk := await self._process.stdout.read(65536):
            self.output += chunk.decode(errors="replace")

    async def stop(self, how=signal.SIGTERM):
        with suppress(ProcessLookupError):
            self._process.send_signal(how)
        return await self.ended()

    async def ended(self):
        """Its exit status."""
        try:
            async with asyncio.timeout(PATIENCE):
                await asyncio.shield(self._reader)
        except BaseException:
            self._process.kill()
            raise
        return await self._process.wait()


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 - most conditions are another process's doing
            await asyncio.sleep(0.01)
