from itertools import groupby

from cogs.kit import Button, Card, Tone, bold, cards_of, channel, code
from cogs.kit.desk import Undelivered
from rules.core import counted

SEND_AGAIN = "undelivered.send"
DISCARD = "undelivered.discard"


def listing(undelivered: list[Undelivered], campaign: int) -> Card:
    if not undelivered:
        return Card("Nothing is undelivered", "No public message has failed.", tone=Tone.GOOD)
    lines = []
    for why, group in groupby(undelivered, _why):
        lines += ["", why, *map(_line, group)]
    controls = []
    if any(each.given_up for each in undelivered):
        lines += [
            "",
            f"Let the bot post there, or choose another home channel with {code('/gm setup')}. "
            "Then send them again.",
        ]
        controls = [
            Button("Send again", f"{SEND_AGAIN}|{campaign}", primary=True),
            Button("Discard", f"{DISCARD}|{campaign}"),
        ]
    title = f"{counted(len(undelivered), 'public message')} undelivered"
    return Card(
        title, "The actions stand; only their cards are missing.", lines, controls, tone=Tone.BAD
    )


def sent_again(count: int) -> Card:
    result = f"Any that fail again return to {code('/gm undelivered')}."
    return Card(f"Sending {counted(count, 'message')} again", result, in_place=True)


def discarded(count: int) -> Card:
    result = f"{code('/campaign log')} still has what happened."
    return Card(f"Discarded {counted(count, 'message')}", result, in_place=True)


def _why(each: Undelivered) -> str:
    still = "" if each.given_up else " The bot is still trying."
    return f"For {channel(each.letter.channel or 0)}: {each.reason}.{still}"


def _line(each: Undelivered) -> str:
    told = [
        f"{bold(card.title)}: {card.result}" if card.result else bold(card.title)
        for card in cards_of(each.letter.events)
    ]
    return " ".join([code(f"#{each.letter.number}"), *told])
