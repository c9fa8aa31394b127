"""What a new warband has paid, so that a mistake is refunded in full until its first game."""

from collections.abc import Iterable

from rules.core import Document, Draft
from rules.warband.model import Warband, Warrior

MODEL = ""  # on a receipt, the warrior himself


class Founding(Document):
    """It exists, under the warband's id, from its founding until its first game begins."""

    tag = "founding"
    under = "warband"

    default_gold: int | None = None  # what its list gave it, unless an amount was typed
    receipts: dict[str, dict[str, list[int]]] = {}  # by warrior's id and item: each one's price

    def note(self, warrior: Warrior, paid: Iterable[tuple[str, int]]) -> None:
        for item, gold in paid:
            self.receipts.setdefault(str(warrior.id), {}).setdefault(item, []).append(gold)

    def give_back(self, warrior: Warrior, item: str) -> int | None:
        """Strike off the dearest of that name and return its price, or None if none was paid."""
        if not (prices := self.receipts.get(str(warrior.id), {}).get(item)):
            return None
        return prices.pop(prices.index(max(prices)))


def founding_of(draft: Draft, warband: Warband) -> Founding | None:
    return draft.find(Founding, warband.id)


def note_paid(
    draft: Draft, warband: Warband, warrior: Warrior, paid: Iterable[tuple[str, int]]
) -> None:
    """Keep the price of each model and item that a warband buys before its first game."""
    if founding := founding_of(draft, warband):
        founding.note(warrior, paid)
        for gone in founding.receipts.keys() - {str(each.id) for each in warband.warriors}:
            del founding.receipts[gone]


def end_founding(draft: Draft, warband: Warband) -> None:
    if founding := founding_of(draft, warband):
        draft.remove(founding)
