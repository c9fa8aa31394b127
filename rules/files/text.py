"""From bytes to text."""

import re
from typing import NamedTuple

from rules.core import Refusal, limits

# Named, so that the library never guesses by statistics, which misreads short files.
_ENCODINGS = ["utf-8", "windows-1252", "iso-8859-1"]
_NOT_TEXT = re.compile("[\x00-\x08\x81\x8d\x8f\x90\x9d]")


class Text(NamedTuple):
    text: str  # with \n for every line ending
    notes: list[str]  # what the sender should check


def require_size(size: int, limit: int = limits.FILE) -> None:
    if size > limit:
        raise Refusal(f"That file is too large: the limit is {limit // limits.MIB} MiB.")


def decode(data: bytes, may_be_empty: bool = False) -> Text:
    """Return the text of a file in UTF-8, UTF-16 or Windows-1252, and refuse any other file."""
    from bs4.dammit import UnicodeDammit  # here, because it is 5 MB that only files need

    read = UnicodeDammit(data or b"\n", user_encodings=_ENCODINGS)  # it warns of no bytes
    text = (read.unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")
    if not (text.strip() or may_be_empty):
        raise Refusal("That file is empty.")
    if odd := _NOT_TEXT.search(text):
        raise Refusal(
            f"Line {line_at(text, odd.start())} is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save the file as UTF-8, or a spreadsheet as .xlsx or .ods."
        )
    if (read.original_encoding or "").startswith("utf"):
        return Text(text, [])
    doubt = (
        "The file is not UTF-8, so it was read as Windows-1252. "
        "If a letter looks wrong, save it as UTF-8 and send it again."
    )
    return Text(text, [doubt])


def line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1
