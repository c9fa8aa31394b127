"""A player's public `/roll` in the campaign's channel, which is logged and can be checked."""

from rules.core import Draft, Event, Roll, Rolling, checked_text, limits, rule
from rules.core.expression import roll_with


class RollDice(Rolling):
    tag = "campaign.roll_dice"

    expression: str
    label: str = ""


class DiceRolled(Event):
    tag = "campaign.dice_rolled"
    final = "a roll of the dice"

    expression: str
    label: str
    rolls: list[Roll]


def rolls_for_campaign(draft: Draft, channels: tuple[int | None, ...]) -> bool:
    """Whether the sender takes part in this campaign, and one of the channels is its own."""
    campaign = draft.charter
    return campaign.channel in channels and not (campaign.ended or draft.newcomers)


@rule
def roll_dice(draft: Draft, command: RollDice) -> None:
    roll_with(command.expression, draft.dice.roll)
    label = checked_text(command.label, "label", limits.NAME)
    draft.announce(DiceRolled(expression=command.expression, label=label, rolls=draft.dice.rolls))
