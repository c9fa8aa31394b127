"""Writing CSV in which no text can become a formula, and reading that guard off again."""

import csv
import io
import re
from collections.abc import Iterable

# A spreadsheet that expects another separator starts a new cell after it.
_START = r"(^|[;\t\r\n])"
_FORMULA = r"""(?=(?:['"]|[^\S\t\r\n])*+[=+\-@])"""


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """Numbers stay numbers, and None is an empty cell. The byte-order mark is for Excel."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return out.getvalue().encode("utf-8-sig")


def guarded(cell: str) -> str:
    return re.sub(_START + _FORMULA, r"\1'", cell)


def unguarded(cell: str) -> str:
    return re.sub(f"{_START}'{_FORMULA}", r"\1", cell)
