from rules.duel import Fought

from cogs.kit import Card, card


@card
def fought(event: Fought) -> Card:
    return Card(f"{event.warband} win {event.glory} glory")
