"""Sorting an action's events into letters: one for each place or person that hears of it."""

from collections import defaultdict

from rules.core import Draft, Event, Model, Route
from rules.core.campaign import Preferences
from rules.core.event import EVERYONE, AnyEvent
from rules.warband import recipient_of, viewer_of


class Letter(Model):
    """Events on their way to a channel (public) or to a player (private), never both."""

    id: str
    campaign: int
    campaign_name: str
    currency: str
    number: int | None
    stand_in: tuple[int, int] | None  # a GM, and the player whom they acted for
    channel: int | None
    player: int | None
    is_reply: bool  # it can go as the answer to the interaction
    events: list[AnyEvent]

    @property
    def is_public(self) -> bool:
        return self.channel is not None


def letters_of(draft: Draft, number: int | None) -> list[Letter]:
    campaign, here = draft.campaign, draft.actor.channel
    bags: dict[tuple[int | None, int | None, bool], list[Event]] = defaultdict(list)
    for told in draft.told:
        event = told.event
        if event.route is Route.LOG:
            continue
        replies = event.route is Route.REPLY and draft.actor.user is not None
        if told.audience == EVERYONE:
            channel = here if replies and here else campaign.channel
            bags[channel, None, channel == here].append(event)
            continue
        replies = replies and viewer_of(draft).sees(told.audience)
        if replies:
            bags[None, draft.sender, True].append(event)
        recipient = recipient_of(draft, told.audience)
        if not (replies and recipient == draft.sender):
            bags[None, recipient, False].append(event)
    return [
        Letter(
            id=f"{draft.occasion.action}/{index}",
            campaign=draft.occasion.shelf.campaign,
            campaign_name=campaign.name,
            currency=campaign.house_rules.campaign.currency,
            number=number,
            stand_in=(draft.sender, draft.player) if 0 < draft.sender != draft.player else None,
            channel=channel,
            player=player,
            is_reply=is_reply,
            events=events,
        )
        for index, ((channel, player, is_reply), events) in enumerate(bags.items())
    ]


def dm_address(draft: Draft, player: int) -> int | None:
    """The Discord user to write to, unless they have turned DMs off or been erased."""
    preferences = draft.find(Preferences, player)
    return draft.people.get(player) if preferences is None or preferences.dms else None
