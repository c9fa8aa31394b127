"""Files as people save them: bytes to text, rows and trees of a safe size, and CSV back out."""

from rules.files.formulas import write_csv
from rules.files.tables import NoHeader, Record, Table, read_table
from rules.files.text import decode, require_size

__all__ = [
    "NoHeader", "Record", "Table", "decode", "read_table", "require_size", "write_csv",
]  # fmt: skip
