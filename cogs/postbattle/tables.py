"""The card of a table that was rolled outside the post-battle steps."""

from cogs.kit import Card, Tone, bold, card, rolled
from cogs.postbattle.reports import report_card
from rules.postbattle.rolling import TableRolled


@card
def table_rolled(event: TableRolled) -> list[Card]:
    """Warbands share a card, except those with a question, whose buttons need one each."""
    alone = [each for each in event.rolled if each.report.questions or len(event.rolled) == 1]
    shared = [each for each in event.rolled if each not in alone]
    cards = [
        report_card(
            " · ".join(filter(None, (event.table, each.warband))), each.report, event.occasion
        )
        for each in alone
    ]
    if shared:
        results = (
            " ".join([bold(f"{each.warband}:")] * bool(each.warband) + each.report.results)
            for each in shared
        )
        dice = [f"{each.warband}: {rolled(roll)}" for each in shared for roll in each.report.rolls]
        lines = ["", *dice] if dice else []
        summary = "\n".join(results)
        cards.insert(0, Card(event.table, summary, lines, heading=event.occasion, tone=Tone.GAME))
    return cards
