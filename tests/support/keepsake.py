"""The book that `/campaign download` gives."""

from bs4 import BeautifulSoup

from cogs.archive.keepsake import book_of
from rules.archive.records import Download, Records
from tests.support.game import CLARA, one


def records_of(game, actor=CLARA):
    return one(game.do(actor, Download()), Records)


def page_of(records, **limit):
    return BeautifulSoup(book_of(records, **limit).html, "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())
