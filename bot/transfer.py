"""`cometfall export` and `cometfall import`: campaign files of any size, on the host."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.backup import back_up
from bot.database import Database
from bot.errors import CannotStart
from bot.fetch import listings
from bot.store import NOWHERE, SqliteStore
from rules.archive import Import, read_archive
from rules.archive.exporting import CampaignFile, campaign_file
from rules.archive.reading import FROM_THE_HOST, Archive
from rules.core import Refusal, folded
from rules.core.actor import CLOCK, Actor
from rules.core.needs import Listing
from rules.engine import Engine, Outcome, StoreError
from rules.families import FAMILIES


async def export_campaign(database: Path, campaign: str, to: Path) -> tuple[Path, CampaignFile]:
    """Write a campaign, named or by its id, to a new file or into a folder."""
    try:
        # From a copy, which is one moment's state however the running bot goes on.
        with TemporaryDirectory(prefix=".cometfall-", dir=database.parent) as folder:
            async with opened(back_up(database, Path(folder))) as (engine, copy):
                known = await copy.read(partial(listings, "server != ?", NOWHERE))
                whole = partial(campaign_file, whole=True)
                file = await engine.read(_chosen(known, campaign), CLOCK, whole)
        return _written(file, to), file
    except OSError as error:
        raise CannotStart(
            f"Cannot export to {to}: {error.strerror}.\n"
            "Check DATABASE_PATH, that the folder exists, and that the disk has room."
        ) from None


async def import_campaign(
    database: Path,
    file: Path,
    *,
    server: int | None = None,
    channel: int | None = None,
    gm: int | None = None,
    name: str | None = None,
) -> Outcome:
    """Make a new campaign of a file. Whatever is not given is as the file has it."""
    async with opened(database) as (engine, _):
        archive = _read(file)
        old = archive.campaign
        server, gm = server or old.server, gm or archive.people.get(old.creator)
        if gm is None:
            raise CannotStart("The campaign's creator was erased.\nGive a GM's id with --gm.")
        if server != old.server and channel is None:
            raise CannotStart("Another server has other channels.\nGive one's id with --channel.")
        command = Import(
            archive=archive,
            channel=channel or old.channel,
            name=name,
            members=frozenset(archive.users()),
            roles=frozenset([old.gm_role] if old.gm_role and server == old.server else []),
        )
        actor = Actor(gm, server=server, manages_server=True)
        return await engine.found(actor, command, f"import-{secrets.token_hex(8)}")


@asynccontextmanager
async def opened(path: Path) -> AsyncIterator[tuple[Engine, Database]]:
    """An engine without Discord. What it refuses becomes a message for the host."""
    store = SqliteStore(Database(path))
    try:
        await store.open()
        yield Engine(store, FAMILIES, partial(datetime.now, UTC)), store.database
    except (Refusal, StoreError) as error:
        raise CannotStart(str(error)) from None
    finally:
        await store.database.close()


def _chosen(known: list[Listing], wanted: str) -> int:
    by_id = [each for each in known if str(each.id) == wanted.strip()]
    found = by_id or [each for each in known if folded(each.name) == folded(wanted)]
    if len(found) == 1:
        return found[0].id
    problem = "Several campaigns are" if found else "No campaign is"
    lines = [f"  {each.id}  {each.name} (server {each.server})" for each in found or known]
    raise CannotStart("\n".join([f"{problem} called {wanted}. Give one of these ids:", *lines]))


def _read(file: Path) -> Archive:
    try:
        with file.expanduser().open("rb") as stream:
            return read_archive(stream, FROM_THE_HOST)
    except OSError as error:
        raise CannotStart(f"{file} cannot be read: {error.strerror}.") from None


def _written(file: CampaignFile, to: Path) -> Path:
    to = to.expanduser()
    target = to / file.name if to.is_dir() else to
    if target.exists():
        raise CannotStart(f"{target} already exists.\nName a new file, or a folder.")
    with TemporaryDirectory(prefix=".cometfall-", dir=target.parent) as folder:
        unfinished = Path(folder, file.name)  # so that a file which exists is a whole one
        unfinished.touch(mode=0o600)  # it shows every treasury
        unfinished.write_bytes(file.data)
        return unfinished.replace(target)
