"""The campaign's book: what a GM adds to the rules, and the workbook in which that is edited.

Each part is stored in `FrozenDocument`s beside the rules that read it, such as `OwnTable` in
`rules.effects`. This package only changes them. To add a part, declare a `BookSheet` and list it
in `rules.book.workbook.SHEETS`: download, upload, faults, preview, Confirm and undo then work.
"""

from rules.book.booking import BookIncome
from rules.book.editing import Remove, ScheduleTable, SetCounter
from rules.book.family import FAMILY
from rules.book.previewing import CancelChange, ConfirmChange, PreviewBook, PreviewTable
from rules.book.rolling import RollTable, ShowTables
from rules.book.workbook import DownloadBook, read_book

__all__ = [
    "FAMILY", "BookIncome", "CancelChange", "ConfirmChange", "DownloadBook", "PreviewBook",
    "PreviewTable", "Remove", "RollTable", "ScheduleTable", "SetCounter", "ShowTables", "read_book",
]  # fmt: skip
