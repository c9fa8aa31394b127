"""A campaign with the largest book against one with none, and the memory for its workbook."""

import asyncio
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import campaigns, measures
from rules.book.tables import MOST_TABLES
from rules.campaign.worded import MOST_WORDED
from rules.catalogue.own import MOST_OWN
from rules.core.packages import load_packages
from rules.effects import Line, rulebook_tables
from rules.warband.counters import MOST_COUNTERS
from tests.loopback.clubs import seed
from tests.support.books import book, confirm, download, workbook


def _tables():
    yield ["table", "roll", "result", "text", "effects"]
    for key in (replaced := ("raid_townsfolk", "raid_search")):  # those that the load rolls on
        yield from ([key, *Line.of(row)] for row in rulebook_tables()[key].rows)
    for number in range(MOST_TABLES - len(replaced)):
        for roll in map("".join, product("123456", repeat=3)):
            text = f"What befalls a warband on a roll of {roll} on table {number}."
            yield [f"Table {number}", roll, f"Result {roll}", text, f"gold +{roll}; Tally 1 +D3"]


def _items():
    yield ["item", "category", "price", "strength", "parry"]
    yield ["Sword", None, 15]  # which reprices every warband's list
    yield from ([f"Blade {n}", "melee", n, 1, "yes"] for n in range(MOST_OWN - 1))


def full(game):
    campaigns.new(game)
    counters = [["counter", "points"], *([f"Tally {n}", 1] for n in range(MOST_COUNTERS))]
    rules = [["rule", "text"], *([f"Rule {n}", "Words. " * 100] for n in range(MOST_WORDED))]
    sheets = workbook(Counters=counters, Tables=_tables(), Items=_items(), Rules=rules)
    confirm(game, book(sheets))


async def answer_row(folder):
    """Also returns the full book's workbook."""
    files = []

    def and_download(game):
        full(game)
        files.append(download(game))

    clubs = await seed(folder / "none.db", campaigns.new, 1)
    await seed(folder / "full.db", and_download, 1)
    async with (
        measures.running(folder / "none.db", clubs) as none,
        measures.running(folder / "full.db", clubs) as large,
    ):
        ms = await measures.idle_ms({"none": none, "full": large}, 40)
    ratio = f"{ms['full'] / ms['none']:.2f} × ({ms['full']:.1f} ms against {ms['none']:.1f})"
    return f"Answer time with a full book, at most 1.2 × that without: {ratio}", files[0]


async def upload_row(folder, data):
    clubs = await seed(folder / "uploads.db", campaigns.new, 3)
    async with measures.running(folder / "uploads.db", clubs) as load:
        file = load.gateway.upload("book.xlsx", data)
        exchanges = [load.gateway.slash(club.gm, "gm book", file=file) for club in clubs]
        sizes = [load.megabytes()]
        while not all(each.answer.done() for each in exchanges):
            sizes.append(load.megabytes())
            await asyncio.sleep(0.02)
    return f"Memory while three such workbooks are previewed, at most 250 MB: {max(sizes):.0f} MB"


async def main():
    load_packages("cogs")  # the seeding lays out its cards
    with TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
        row, data = await answer_row(Path(folder))
        print(row, flush=True)
        print(await upload_row(Path(folder), data))


if __name__ == "__main__":
    asyncio.run(main())
