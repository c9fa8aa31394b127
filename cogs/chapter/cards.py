from cogs.kit import Card, card
from rules.chapter.closing import Chronicle
from rules.chapter.revealing import Revealed


@card
def revealed(event: Revealed) -> Card:
    return Card(f"Chapter {event.chapter} is revealed")


@card
def chronicle(event: Chronicle) -> Card:
    return Card(f"Chapter {event.chapter} closes")
