"""Works out who sent an interaction, and for which campaign. It never guesses."""

import discord

from cogs.kit.controls import bound_seat
from rules.core import Refusal, listed, named
from rules.core.actor import Actor
from rules.core.needs import Listing
from rules.engine import Store

_PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "send_messages_in_threads": "Send Messages in Threads",
}
NEEDED = discord.Permissions(**dict.fromkeys(_PERMISSIONS, True))


def user_id(person: discord.abc.Snowflake | None) -> int | None:
    """The id of whoever an option names."""
    if getattr(person, "bot", False):
        raise Refusal("A bot cannot play. Name a person.")
    return person.id if person else None


def actor_of(
    interaction: discord.Interaction, player: discord.abc.Snowflake | None = None
) -> Actor:
    user, for_user = interaction.user, user_id(player)
    pressed = interaction.type is discord.InteractionType.component
    from_card = interaction.message is not None
    seat = bound_seat(interaction.data or {})
    if not isinstance(user, discord.Member):
        return Actor(user.id, for_user=for_user, seat=seat, pressed=pressed, from_card=from_card)
    return Actor(
        user.id,
        server=interaction.guild_id,
        channel=interaction.channel_id,
        roles=frozenset(role.id for role in user.roles),
        manages_server=interaction.permissions.manage_guild,
        for_user=for_user,
        seat=seat,
        pressed=pressed,
        from_card=from_card,
    )


def home_channel(interaction: discord.Interaction) -> int:
    """Return the channel or a thread's parent, but a post itself: a forum takes no messages."""
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and not isinstance(channel.parent, discord.ForumChannel):
        return channel.parent_id
    return interaction.channel_id or 0


def lacking_at_home(interaction: discord.Interaction) -> list[str]:
    """Return the permissions that the bot lacks to announce in `home_channel`."""
    channel, allowed = interaction.channel, interaction.app_permissions
    if not isinstance(channel, discord.Thread) or channel.parent is None:
        return lacking(allowed)
    if home_channel(interaction) != channel.id:
        return lacking(channel.parent.permissions_for(channel.guild.me))
    # In a forum, Send Messages is the right to start a post.
    missing = lacking(allowed | discord.Permissions(send_messages=True))
    return (
        [*missing, "Manage Threads"] if channel.locked and not allowed.manage_threads else missing
    )


def lacking(allowed: discord.Permissions) -> list[str]:
    """The permissions that the bot needs and has not got, as Discord's settings call them."""
    return [name for flag, name in _PERMISSIONS.items() if not getattr(allowed, flag)]


async def campaigns_for(store: Store, interaction: discord.Interaction) -> dict[str, Listing]:
    """The campaigns that the `campaign` option can name, by names that tell them apart."""
    if interaction.guild_id:
        listings = await store.campaigns_in(interaction.guild_id)
    else:
        listings = [
            each for each in await store.campaigns_of(interaction.user.id) if not each.ended
        ]
    names = [each.name.casefold() for each in listings]
    campaigns = {}
    for each in listings:
        name = each.name
        if names.count(name.casefold()) > 1:
            server = interaction.client.get_guild(each.server)
            name += f" ({server.name[:20] if server else 'server'} {each.id})"
        campaigns[name] = each
    return campaigns


async def find_campaign(store: Store, interaction: discord.Interaction, name: str | None) -> int:
    if name and (campaigns := await campaigns_for(store, interaction)):
        return campaigns[named(name, campaigns, "campaign", str)].id
    if interaction.guild_id:
        return _meant_in(interaction, await store.campaigns_in(interaction.guild_id))
    campaigns = await campaigns_for(store, interaction)
    if len(campaigns) == 1:
        return next(iter(campaigns.values())).id
    if not campaigns:
        raise Refusal("You are in no running campaign. Join one on its server: /warband create.")
    raise Refusal(f"You are in {listed(campaigns)}. Name one with the campaign option.")


def _meant_in(interaction: discord.Interaction, everywhere: list[Listing]) -> int:
    for channel in (interaction.channel_id, getattr(interaction.channel, "parent_id", None)):
        if here := [each for each in everywhere if each.channel == channel]:
            return max(here, key=lambda each: (not each.ended, each.id)).id
    running = [each for each in everywhere if not each.ended] or everywhere
    if len(running) == 1:
        return running[0].id
    if not running:
        raise Refusal("This server has no campaign yet. An admin starts one with /campaign create.")
    raise Refusal(
        f"This server has {listed(each.name for each in running)}, and this channel is the home "
        "of none. Give the command in the channel of the one you mean."
    )
