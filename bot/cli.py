"""The `cometfall` command."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import discord
import typer

from bot.errors import CannotStart
from bot.serve import serve
from bot.settings import Settings

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@contextmanager
def explaining() -> Iterator[None]:
    """What the host can put right is said in words, without a traceback."""
    try:
        yield
    except CannotStart as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """A Discord bot that runs tabletop campaigns. Alone: `run` if there is a token, else `play`."""


@app.command()
def run() -> None:
    """Run the bot on Discord."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discord.utils.setup_logging(root=True)
    with explaining():
        asyncio.run(serve(Settings()))
