"""The cards that call a player to the channel, and their choice of how."""

from cogs.kit import Button, Card, Tone, card, cards_of, channel
from rules.campaign.notifying import Notifications, SetNotifications
from rules.engine.letters import Summoned

BY_MENTION = Button("Mention me instead", SetNotifications(by="mention"))
BY_DM = Button("DM me instead", SetNotifications(by="dm"))


@card
def notifications(event: Notifications) -> Card:
    if event.by_dm:
        how = "sends you a DM. If your DMs are closed, it mentions you."
    else:
        how = "mentions you in the channel."
    return Card(
        "Notifications",
        f"When you must act in this campaign, the bot {how}",
        controls=[BY_MENTION if event.by_dm else BY_DM],
        in_place=True,
    )


@card
def summoned(event: Summoned) -> Card:
    about = cards_of([event.about])[0]
    if event.dm_failed:
        where = "This is for you, and the bot could not send it by DM."
    else:
        where = f"This is for you. Go on in {channel(event.channel)}."
    return Card(about.title, about.result, [where], [BY_MENTION], about.heading, Tone.GAME)
