"""What the book adds to a campaign."""

from rules.battle import on_confirm
from rules.book.previewing import book_changed, book_faults
from rules.book.rolling import roll_after_battle, roll_at_opening
from rules.chapter import reveal_if_all_ready
from rules.chapter.closing import on_opening
from rules.core import Family

FAMILY = Family(
    faults=book_faults,
    listeners=[
        on_confirm.calls(roll_after_battle),
        on_opening.calls(roll_at_opening),
        book_changed.calls(reveal_if_all_ready),
    ],
)
