"""Sorting an action's events into letters: one for each place or person that hears of it."""

from collections import defaultdict

from rules.core import Draft, Event, Model, Route
from rules.core.campaign import Preferences
from rules.core.event import EVERYONE, AnyEvent, Group
from rules.warband import recipient_of, viewer_of, warbands


class Summoned(Event):
    """Calls a player who chose DMs to the channel where something waits for them."""

    tag = "summoned"

    about: AnyEvent
    channel: int
    dm_failed: bool = False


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
    server: int = 0
    summons: bool = False  # someone other than the sender must act, however they are told
    mentions: dict[int, int] = {}  # by player: the index of the event that summons them
    role_mentions: dict[int, int] = {}  # the same, by role

    @property
    def is_public(self) -> bool:
        return self.channel is not None

    def as_mention(self) -> "Letter | None":
        """Return what to post in the channel if this is a summons that no DM could carry."""
        event = self.events[0]
        if not isinstance(event, Summoned):
            return None
        return self.model_copy(
            update={
                "id": f"{self.id}/mention",
                "channel": event.channel,
                "player": None,
                "events": [event.model_copy(update={"dm_failed": True})],
                "mentions": {self.player: 0},
            }
        )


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
    letters = [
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
            server=campaign.server,
        )
        for index, ((channel, player, is_reply), events) in enumerate(bags.items())
    ]
    return letters + _summon(draft, letters) if number else letters


def _summon(draft: Draft, letters: list[Letter]) -> list[Letter]:
    """Notify everyone whom the action summons, once: add the mentions, and return the DMs."""
    players: dict[int, tuple[Letter, int]] = {}
    gms: tuple[Letter, int] | None = None
    for letter in letters:
        for index, event in enumerate(letter.events if letter.is_public else ()):
            for who in event.summons():
                gms = (letter, index) if who is Group.GMS else gms
                for player in _players_in(draft, who):
                    if player != draft.sender and draft.people.get(player):
                        players[player] = letter, index  # the last card is the one to act on
                        letter.summons = True
    if gms and (role := draft.campaign.gm_role) and role not in draft.actor.roles:
        letter, index = gms
        letter.summons, letter.role_mentions[role] = True, index
    dms = []
    for player, (letter, index) in players.items():
        preferences = draft.find(Preferences, player)
        if preferences and preferences.is_summoned_by_dm:
            dms.append(_summons_by_dm(letter, letter.events[index], player))
        else:
            letter.mentions[player] = index
    return dms


def _players_in(draft: Draft, who: int | Group) -> list[int]:
    if who is Group.PLAYERS:
        return [warband.player for warband in warbands(draft)]
    return [draft.campaign.creator if who is Group.GMS else who]


def _summons_by_dm(letter: Letter, event: Event, player: int) -> Letter:
    return Letter(
        id=f"{letter.id}/{player}",
        campaign=letter.campaign,
        campaign_name=letter.campaign_name,
        currency=letter.currency,
        number=None,
        stand_in=None,
        channel=None,
        player=player,
        is_reply=False,
        events=[Summoned(about=event, channel=letter.channel or 0)],
        server=letter.server,
    )


def dm_address(draft: Draft, player: int) -> int | None:
    """The Discord user to write to, unless they have turned DMs off or been erased."""
    preferences = draft.find(Preferences, player)
    return draft.people.get(player) if preferences is None or preferences.dms else None
