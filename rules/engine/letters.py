"""Sorting an action's events into letters: one for each place or person that hears of it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pydantic import Field

from rules.core import Draft, Event, Model, Route
from rules.core.campaign import Preferences
from rules.core.event import EVERYONE, AnyEvent, Group
from rules.core.live import Rolled
from rules.core.seats import is_seat, seat_of
from rules.warband import recipient_of, viewer_of, warbands


class Summoned(Event):
    """Calls a player who chose DMs to the channel where something waits for them."""

    tag = "summoned"

    about: AnyEvent
    channel: int
    dm_failed: bool = False


class LiveCard(Model):
    """What a letter does to its game's live card."""

    game: str
    edits: bool = False  # otherwise it is posted, and is the live card from then on
    ends: bool = False
    restores: bool = False  # it brings an earlier card back after an undo
    recent: list[Rolled] = Field(default_factory=list)  # earlier rolls, which an edit would hide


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
    # By player, and by role: the index of the event that summons them
    mentions: dict[int, int] = Field(default_factory=dict)
    role_mentions: dict[int, int] = Field(default_factory=dict)
    live: LiveCard | None = None
    seat: int | None = None  # that its controls act for, as in `Actor`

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


class _Bag(NamedTuple):
    channel: int | None
    player: int | None
    is_reply: bool
    game: str | None = None
    restores: bool = False


def _seat_of_reply(draft: Draft) -> int | None:
    """A GM may have several warbands, so his private cards stay with the one that they are for."""
    if not draft.acts_as_gm:
        return None
    if draft.is_in_play(draft.player):
        return draft.player
    seats = map(seat_of, draft.occasion.shelf.documents["warband"])
    return 0 if any(map(draft.is_in_play, seats)) else None


def letters_of(draft: Draft, number: int | None) -> list[Letter]:
    campaign, here = draft.charter, draft.actor.channel
    bags: dict[_Bag, list[Event]] = defaultdict(list)
    under_way = _games_under_way(draft) if number else set()
    for told in draft.told:
        event = told.event
        if event.route is Route.LOG:
            continue
        replies = event.route is Route.REPLY and draft.actor.user is not None
        if told.audience == EVERYONE:
            channel = here if replies and here else campaign.channel
            # A live card has a letter to itself, or its next edit would wipe out other news.
            live = event.live() if event.route is Route.REPLY else None
            game = live.game if live and live.game in under_way else None
            bags[_Bag(channel, None, channel == here, game)].append(event)
            continue
        replies = replies and viewer_of(draft).sees(told.audience)
        if replies:
            bags[_Bag(None, draft.sender, True)].append(event)
        recipient = recipient_of(draft, told.audience)
        if not (replies and recipient == draft.sender):
            bags[_Bag(None, recipient, False)].append(event)
    if draft.restored and campaign.house_rules.campaign.live_cards:
        game = next(live.game for event in draft.restored if (live := event.live()))
        bags[_Bag(here or campaign.channel, None, False, game, restores=True)] = draft.restored
    letters = [
        Letter(
            id=f"{draft.occasion.action}/{index}",
            campaign=draft.occasion.shelf.campaign,
            campaign_name=campaign.name,
            currency=campaign.house_rules.campaign.currency,
            number=number,
            stand_in=(draft.sender, draft.player) if 0 < draft.sender != draft.player else None,
            channel=bag.channel,
            player=bag.player,
            is_reply=bag.is_reply,
            events=events,
            live=_live_card(bag, events) if number and bag.channel else None,
            server=campaign.server,
            seat=_seat_of_reply(draft) if bag.is_reply and not bag.channel else None,
        )
        for index, (bag, events) in enumerate(bags.items())
    ]
    if not number:
        return letters
    dms = _summon(draft, [each for each in letters if not (each.live and each.live.restores)])
    quietly = draft.actor.from_card and campaign.house_rules.campaign.live_cards
    for letter in letters:
        if card := letter.live:
            card.edits = card.restores or (quietly and not card.ends and not letter.summons)
    return letters + dms


def _games_under_way(draft: Draft) -> set[str]:
    """Return the games that the action moves on, without ending them or undoing anything."""
    lives = [live for told in draft.told if (live := told.event.live())]
    return {live.game for live in lives} - {live.game for live in lives if live.ends or live.undoes}


def _live_card(bag: _Bag, events: list[Event]) -> LiveCard | None:
    if bag.game:
        return LiveCard(game=bag.game, restores=bag.restores)
    lives = [event.live() for event in events]
    if (first := lives[0]) and any(
        live and live.ends and live.game == first.game for live in lives
    ):
        return LiveCard(game=first.game, ends=True)
    return None


def _summon(draft: Draft, letters: list[Letter]) -> list[Letter]:
    """Notify everyone whom the action summons, once: add the mentions, and return the DMs."""
    players: dict[int, tuple[Letter, int]] = {}
    gms: tuple[Letter, int] | None = None
    for letter in letters:
        for index, event in enumerate(letter.events if letter.is_public else ()):
            for who in _summoned(draft, event):
                gms = (letter, index) if who is Group.GMS else gms
                for player in _players_in(draft, who):
                    if player != draft.sender and draft.people.get(player):
                        players[player] = letter, index  # the last card is the one to act on
                        letter.summons = True
    if gms and (role := draft.charter.gm_role) and role not in draft.actor.roles:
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


def _summoned(draft: Draft, event: Event) -> Iterator[int | Group]:
    """A GM's warband calls the GMs, unless one of them is at hand."""
    for who in event.summons():
        if isinstance(who, Group) or not is_seat(who):
            yield who
        elif not (draft.sender and draft.is_gm):
            yield Group.GMS


def _players_in(draft: Draft, who: int | Group) -> list[int]:
    if who is Group.PLAYERS:
        return [warband.player for warband in warbands(draft)]
    return [draft.charter.creator if who is Group.GMS else who]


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
