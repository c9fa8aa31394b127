"""Discord's size limits, which discord.py does not check."""


def _within(limit, text, what, least=0):
    length = len((text or "").encode("utf-16-le")) // 2
    assert least <= length <= limit, f"{what} has {length} characters: {text!r}"
    return length


def check_message(payload):
    """Any message, form or list of suggestions that the bot sends."""
    _within(2000, payload.get("content"), "content")
    _within(45, payload.get("title"), "form title")
    _within(100, payload.get("custom_id"), "form id")
    _within(25, str(payload.get("nonce", "")), "nonce")
    for name, limit in {"embeds": 10, "attachments": 10, "components": 5, "choices": 25}.items():
        assert len(payload.get(name) or ()) <= limit, f"too many {name}"
    assert sum(map(_embed_length, payload.get("embeds") or ())) <= 6000
    for choice in payload.get("choices") or ():
        _within(100, choice["name"], "suggestion", 1)
        _within(100, str(choice["value"]), "suggested value", 1)
    ids = [id for row in payload.get("components") or () for id in _component_ids(row)]
    assert len(ids) == len(set(ids)), f"repeated custom ids: {ids}"
    assert not (payload.get("allowed_mentions") or {}).get("parse"), "it may ping anyone"
    assert "\ufdd0" not in str(payload).replace("\\ufdd0", "\ufdd0"), "markup was left unresolved"


def _embed_length(embed):
    assert not embed.get("fields"), "cards have no fields"
    length = (
        _within(256, embed.get("title"), "title")
        + _within(4096, embed.get("description"), "description")
        + _within(2048, embed.get("footer", {}).get("text"), "footer")
        + _within(256, embed.get("author", {}).get("name"), "author")
    )
    assert length or embed.get("image"), "an empty embed"
    return length


def _component_ids(row):
    if "component" in row:
        _within(45, row["label"], "question", 1)
        _within(100, row.get("description"), "hint")
    items = row.get("components") or [row["component"]]
    assert len(items) <= (5 if all(item["type"] == 2 for item in items) else 1)
    for item in items:
        _within(100, item["custom_id"], "custom id", 1)
        _within(80, item.get("label"), "label")
        _within(150, item.get("placeholder"), "placeholder")
        _within(4000, item.get("value"), "typed default")
        if item["type"] == 3:
            values = [option["value"] for option in item["options"]]
            assert 1 <= len(values) == len(set(values)) <= 25
            for option in item["options"]:
                _within(100, option["label"], "choice", 1)
                _within(100, option["value"], "choice value", 1)
                _within(100, option.get("description"), "choice description")
        yield item["custom_id"]


def command_length(command):
    """Checks one command or option with all beneath it, and returns its size."""
    options, choices = command.get("options") or [], command.get("choices") or []
    assert len(options) <= 25 and len(choices) <= 25, command["name"]
    assert command["description"] != "…", f"{command['name']} is not described"
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True)
    return (
        _within(32, command["name"], "name", 1)
        + _within(100, command["description"], "description", 1)
        + sum(
            _within(100, c["name"], "choice") + _within(100, str(c["value"]), "value")
            for c in choices
        )
        + sum(map(command_length, options))
    )
