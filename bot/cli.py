"""The `cometfall` command."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import discord
import typer

from bot import backup as backups
from bot import transfer
from bot.errors import CannotStart
from bot.serve import run_on_discord, until_stopped
from bot.settings import Settings
from bot.verify import check_dice
from rules.core import counted

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@contextmanager
def explaining() -> Iterator[None]:
    """What the host can put right is said in words, without a traceback."""
    try:
        yield
    except CannotStart as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None


def _start_logging(level: int) -> None:
    # The bot never speaks, so the host need not hear that the voice libraries are missing.
    logging.getLogger("discord.client").addFilter(lambda line: "voice will" not in str(line.msg))
    discord.utils.setup_logging(level=level, root=True)


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """A Discord bot that runs tabletop campaigns. Alone: `run` if there is a token, else `play`."""
    if context.invoked_subcommand is not None:
        return
    with explaining():
        has_token = Settings().discord_token is not None
    if has_token:
        typer.echo("DISCORD_TOKEN is set, so the bot starts on Discord.")
        run()
    else:
        typer.echo("There is no DISCORD_TOKEN, so the bot starts on the local table.")
        play()


@app.command()
def run() -> None:
    """Run the bot on Discord."""
    _start_logging(logging.INFO)
    with explaining():
        run_on_discord(Settings())


@app.command()
def play(
    port: Annotated[int | None, typer.Option(help="A free one unless given.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the table in a browser.")] = True,
) -> None:
    """Try the bot on the local table, in a browser and without Discord."""
    with explaining():
        if find_spec("simcord") is None:
            raise CannotStart(
                "The local table needs the play extra.\n"
                "In the project's folder: pip install '.[play]'"
            )
        from bot.table.host import host

        _start_logging(logging.WARNING)
        asyncio.run(until_stopped(host(port, browser)))


@app.command()
def backup(
    to: Annotated[
        Path | None, typer.Argument(help="A new file, or a folder. By default the database's.")
    ] = None,
) -> None:
    """Copy the database into one file. Safe while the bot runs."""
    with explaining():
        typer.echo(f"Backed up to {backups.back_up(Settings().database_path, to)}")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="Made by `backup`.")]) -> None:
    """Put a backup in the database's place, and keep what it replaces. Stop the bot first."""
    with explaining():
        kept = backups.restore(file, Settings().database_path)
    typer.echo(f"Restored {file}." + (f" The database it replaces is now {kept}" if kept else ""))


@app.command()
def export(
    campaign: Annotated[str, typer.Argument(help="Its name or its id.")],
    to: Annotated[Path, typer.Argument(help="A new file, or a folder.")] = Path(),
) -> None:
    """Write one campaign to a file, with its whole log however long. Safe while the bot runs."""
    with explaining():
        path, file = asyncio.run(transfer.export_campaign(Settings().database_path, campaign, to))
    typer.echo(f"Exported {file.campaign}, with {counted(file.actions, 'action')}, to {path}")


def _discord_id(whose: str) -> Any:
    return typer.Option(min=1, max=2**63 - 1, metavar="ID", help=f"{whose}, if not the file's.")


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="Made by `export` or /gm export.")],
    server: Annotated[int | None, _discord_id("Its server")] = None,
    channel: Annotated[int | None, _discord_id("Its home channel")] = None,
    gm: Annotated[int | None, _discord_id("Its creator")] = None,
    name: Annotated[str | None, typer.Option(help="A new name for it.")] = None,
) -> None:
    """Make a new campaign of a file of any size. Stop the bot first."""
    with explaining():
        database = Settings().database_path
        outcome = asyncio.run(
            transfer.import_campaign(
                database, file, server=server, channel=channel, gm=gm, name=name
            )
        )
    typer.echo(
        f"Imported {outcome.campaign.name} as campaign {outcome.campaign_id}. "
        "The bot announces it at its next start."
    )


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help="The dice file of a chapter's chronicle.")],
    sha256: Annotated[str | None, typer.Option(help="As the chapter's first card gave it.")] = None,
) -> None:
    """Recompute a chapter's public dice, and name any that differ."""
    with explaining():
        holds, report = check_dice(file, sha256)
    typer.echo("\n".join(report))
    raise typer.Exit(0 if holds else 1)
