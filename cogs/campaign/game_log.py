"""What a live card's Log button shows."""

from cogs.kit import Button, Card, bold, card, cards_of, code, rolled
from rules.campaign.game_log import GameLog, ShowGameLog


@card
def game_log(event: GameLog) -> Card:
    lines = []
    for action in event.actions:
        told = [f"{bold(each.title)} {each.result}".strip() for each in cards_of(action.events)]
        lines.append(f"{code(f'#{action.number}')} " + "\n".join(told))
        lines += [" · ".join(map(rolled, action.rolls))] if action.rolls else []
    pages = {"Newer": event.page - 1, "Older": event.page + 1 if event.more else 0}
    return Card(
        "The log of this game",
        "" if lines else "There is nothing this far back.",
        lines,
        [Button(way, ShowGameLog(game=event.game, page=to)) for way, to in pages.items() if to],
        heading=f"Page {event.page}, newest first",
        in_place=True,
    )
