"""The example pack, which is kept as one CSV file for each of its sheets."""

import csv
from importlib.resources import files
from typing import Any

from rules.book.sheet import BookSheet

NAME = "The Drowned Quarter"


def cells_of(sheet: BookSheet[Any]) -> list[list[str]]:
    file = files(__package__) / "example_pack" / f"{sheet.name.lower().replace(' ', '_')}.csv"
    rows = csv.DictReader(file.read_text("utf-8").splitlines()) if file.is_file() else ()
    return [[row.get(column, "") for column in sheet.columns] for row in rows]
