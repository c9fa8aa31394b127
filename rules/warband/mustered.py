"""The public side of building and shopping: one card, which each tap brings up to date."""

from rules.core import Draft, Live, Offer, Roll, multiple
from rules.warband.approval import RosterChanged
from rules.warband.model import Warband

MOST_NAMED = 15


class Mustered(RosterChanged):
    """A warband has hired or equipped someone."""

    tag = "warband.mustered"

    notes: list[str] = []  # what was unknown, assumed or against the list
    rolls: list[Roll] = []  # of prices
    offers: list[Offer] = []
    warriors: list[str] = []  # the newest, if there are many
    chapter: int = 0

    def set_scene(self, draft: Draft) -> None:
        super().set_scene(draft)
        newest = draft.get(Warband, self.warband).warriors[-MOST_NAMED:]
        self.warriors = [multiple(each.name, each.count) for each in newest]
        self.chapter = draft.charter.chapter

    def live(self) -> Live:
        return Live(f"muster:{self.warband}.{self.chapter}")
