"""A GM's files, and putting them in the book."""

import io

import openpyxl

from rules.book import ConfirmChange, DownloadBook, PreviewBook, PreviewTable
from rules.book.previewing import ChangePreviewed
from rules.book.workbook import read_table_file
from tests.support.game import GM, one

HEADER = "roll,result,text,effects\n"


def table(name, rows, **options):
    """The command for a table whose rows are lines of CSV, or a whole file."""
    data = rows if isinstance(rows, bytes) else (HEADER + rows).encode()
    return PreviewTable(file=read_table_file(data), name=name, **options)


def book(data):
    return PreviewBook(file=data)


def preview(game, command):
    return one(game.do(GM, command), ChangePreviewed)


def confirm(game, command):
    return game.do(GM, ConfirmChange(pending=preview(game, command).pending))


def download(game):
    return game.do(GM, DownloadBook()).handouts[0].data


def workbook(**sheets):
    file = openpyxl.Workbook()
    file.remove(file.active)
    for name, rows in sheets.items():
        sheet = file.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file.save(out := io.BytesIO())
    return out.getvalue()
