"""The guide's page, followed step by step, gives the pack that ships with the bot."""

import re
from pathlib import Path

from rules.book import DownloadBook
from rules.catalogue import Item, published_lists
from rules.warband import CreateWarband
from rules.warband.hire import Hire
from tests.support.battles import agree, start
from tests.support.books import book, confirm, preview, workbook
from tests.support.game import ANNA, BORIS, GM

GUIDE = Path(__file__).parents[3] / "docs" / "campaign-pack.md"


def steps():
    for name, text in re.findall(r"^## \d+\. (.+)\n([^#]*)", GUIDE.read_text("utf-8"), re.M):
        lines = re.findall(r"^\|( .*)\|$", text, re.M)
        yield name, [[cell.strip() or None for cell in line.split("|")] for line in lines]


def test_the_guide_builds_the_example_pack_and_it_plays(game):
    for name, rows in steps():
        confirm(game, book(workbook(**{name: rows})))
    shown = preview(game, book(game.do(GM, DownloadBook(example=True)).handouts[0].data))
    assert (shown.pending, shown.notes) == (None, [])

    game.do(ANNA, CreateWarband(name="Larks", faction="mudlarks"))
    game.do(ANNA, Hire(type="Bargemaster", equipment="Bargepole"))
    assert game.purse("Larks").gold == 450 - 60
    game.found(BORIS, "Rats")
    start(game, ANNA, "Rats", scenario="The Sunken Chapel")
    game.fate.load(4, 4, 4)  # on Salvage, however often the rule is run
    agree(game, ANNA, BORIS, "Larks")
    assert game.purse("Larks").counters_held == {"renown": 3}
    assert game.warband("Larks").stash == ["Bargepole"]
    assert published_lists().recognise(Item, "Bargepole") is None, "the page calls it new"
