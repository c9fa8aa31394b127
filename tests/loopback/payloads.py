"""Discord's JSON, with the fields that it really sends, so that parsing costs what it would."""

from typing import NamedTuple

APPLICATION = 900
TOKEN = "loopback-token"
EPHEMERAL = 64

_WHEN = "2026-01-01T00:00:00+00:00"
_MEMBER = 274877959168  # may see a channel and post in it
_MANAGE_SERVER = 1 << 5
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10}


class Seat(NamedTuple):
    """A person in a channel, or in a thread of `parent`."""

    user: int
    server: int
    channel: int
    admin: bool = False
    parent: int | None = None


class Upload(NamedTuple):
    """An attached file, as Discord describes it."""

    id: str
    filename: str
    size: int
    url: str
    proxy_url: str


def user(id):
    return {
        "id": str(id),
        "username": f"user{id}",
        "global_name": None,
        "discriminator": "0",
        "avatar": None,
        "bot": id == APPLICATION,
    }


def application():
    return {
        "id": str(APPLICATION),
        "name": "Cometfall",
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(1),
        "verify_key": "",
        "flags": 0,
    }


def ready(url, session, servers):
    return {
        "user": user(APPLICATION),
        "application": application(),
        "session_id": session,
        "resume_gateway_url": url,
        "shard": [0, 1],
        "guilds": [{"id": str(id), "unavailable": True} for id in servers],
    }


def server(id, channels):
    everyone = {"id": str(id), "name": "@everyone", "permissions": str(_MEMBER), "colors": {}}
    return {
        "id": str(id),
        "name": f"Server {id}",
        "owner_id": "1",
        "unavailable": False,
        "member_count": 10,
        "roles": [everyone],
        "members": [_member(APPLICATION)],
        "channels": [_channel(each) for each in channels],
    }


def _member(id):
    return {"user": user(id), "roles": [], "joined_at": _WHEN, "flags": 0, "nick": None}


def _channel(id, parent=None):
    channel = {"id": str(id), "type": 0, "name": f"channel-{id}", "position": 0}
    if parent is None:
        return channel
    return channel | {
        "type": 11,
        "parent_id": str(parent),
        "owner_id": "1",
        "message_count": 0,
        "member_count": 0,
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 60,
            "archive_timestamp": _WHEN,
        },
    }


def message(id, channel, sent):
    """What Discord makes of a message that the bot sent."""
    return {
        "id": str(id),
        "channel_id": str(channel),
        "type": 0,
        "author": user(APPLICATION),
        "content": sent.get("content") or "",
        "embeds": sent.get("embeds") or [],
        "components": sent.get("components") or [],
        "flags": sent.get("flags", 0),
        "timestamp": _WHEN,
        "edited_timestamp": None,
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }


def slash(id, seat, command, options):
    root, *subcommand = command.split()
    given = [_option(name, value) for name, value in options.items()]
    if subcommand:
        given = [{"name": subcommand[0], "type": 1, "options": given}]
    data = {"id": "1", "type": 1, "name": root, "options": given}
    if files := [each for each in options.values() if isinstance(each, Upload)]:
        data["resolved"] = {"attachments": {each.id: each._asdict() for each in files}}
    return _interaction(id, seat, 2, data)


def _option(name, value):
    if isinstance(value, Upload):
        return {"name": name, "type": 11, "value": value.id}
    return {"name": name, "type": _OPTION_TYPES[type(value)], "value": value}


def press(id, seat, message, label):
    buttons = {
        item.get("label"): item["custom_id"]
        for row in message["components"]
        for item in row["components"]
    }
    data = {"component_type": 2, "custom_id": buttons[label]}
    return _interaction(id, seat, 3, data) | {"message": message}


def _interaction(id, seat, type, data):
    allowed = _MEMBER | _MANAGE_SERVER if seat.admin else _MEMBER
    return {
        "id": str(id),
        "token": str(id),
        "type": type,
        "data": data,
        "version": 1,
        "application_id": str(APPLICATION),
        "guild_id": str(seat.server),
        "guild": {"id": str(seat.server), "locale": "en-US", "features": []},
        "channel_id": str(seat.channel),
        "channel": _channel(seat.channel, seat.parent),
        "member": _member(seat.user) | {"permissions": str(allowed)},
        "app_permissions": str(_MEMBER),
        "attachment_size_limit": 10 * 1024 * 1024,
        "authorizing_integration_owners": {"0": str(seat.server)},
        "context": 0,
        "entitlements": [],
        "locale": "en-US",
        "guild_locale": "en-US",
    }


def text(message):
    """All that a message says."""
    parts = [message["content"]]
    for embed in message["embeds"]:
        parts += [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
    return "\n".join(filter(None, parts))
