"""Creating a campaign and setting it up."""

from rules.chapter import Chapter, seal_dice
from rules.chapter.zones import timezones as timezones
from rules.chapter.zones import zone_named
from rules.core import Command, Draft, Event, Refusal, checked_name, folded, limits, rule
from rules.core.actor import Actor
from rules.core.campaign import Campaign
from rules.core.needs import Listing, ServerCampaigns


class CreateCampaign(Command):
    tag = "campaign.create"

    name: str
    channel: int
    lacking: list[str] = []  # permissions that the bot needs there


class CampaignCreated(Event):
    tag = "campaign.created"
    final = "the founding of the campaign"

    name: str
    gm: int
    fingerprint: str
    lacking: list[str]
    elsewhere: int | None = None  # its home, if that is not where it was created


@rule
def create_campaign(draft: Draft, command: CreateCampaign) -> None:
    name = checked_name(command.name)
    server = require_room_on_server(draft, command.channel)
    if any(folded(other.name) == folded(name) for other in neighbours(draft, server)):
        raise Refusal(f"This server already has a campaign called {name}. Choose another name.")
    draft.add(Campaign(name=name, server=server, channel=command.channel, creator=draft.sender))
    draft.add(Chapter())
    draft.announce(
        CampaignCreated(
            name=name,
            gm=draft.sender,
            fingerprint=seal_dice(draft),
            lacking=command.lacking,
            elsewhere=None if command.channel == draft.actor.channel else command.channel,
        )
    )


def require_manager(actor: Actor) -> int:
    if actor.server is None or not actor.manages_server:
        raise Refusal("Starting a campaign takes the Manage Server permission. Ask an admin.")
    return actor.server


def require_room_on_server(draft: Draft, channel: int) -> int:
    """The sender's server, if they may start one more campaign on it in that channel."""
    server = require_manager(draft.actor)
    if len(neighbours(draft, server)) >= limits.CAMPAIGNS:
        raise Refusal(
            f"This server is at the limit of {limits.CAMPAIGNS} campaigns. "
            "A GM can /gm export an old one and /gm delete it."
        )
    require_free(draft, server, channel)
    return server


def neighbours(draft: Draft, server: int) -> list[Listing]:
    listings = draft.fetch(ServerCampaigns(server))
    return [listing for listing in listings if listing.id != draft.occasion.shelf.campaign]


def require_free(draft: Draft, server: int, channel: int) -> None:
    for other in neighbours(draft, server):
        if other.channel == channel and not other.ended:
            raise Refusal(f"That channel is already the home of {other.name}. Use another one.")


class SetUp(Command):
    tag = "campaign.setup"
    after_end = True

    channel: int | None = None
    role: int | None = None
    timezone: str | None = None
    lacking: list[str] = []


class Settings(Event):
    tag = "campaign.settings"

    channel: int
    role: int | None
    timezone: str
    lacking: list[str]


@rule
def set_up(draft: Draft, command: SetUp) -> None:
    draft.require_gm("set the campaign up")
    campaign = draft.campaign
    if command.channel is not None:
        require_free(draft, campaign.server, command.channel)
        campaign.channel = command.channel
    if command.role is not None:
        campaign.gm_role = command.role
    if command.timezone is not None:
        campaign.timezone = zone_named(command.timezone)
    say = draft.announce if draft.changes() else draft.tell
    say(
        Settings(
            channel=campaign.channel,
            role=campaign.gm_role,
            timezone=campaign.timezone,
            lacking=command.lacking,
        )
    )
