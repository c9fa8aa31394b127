"""Whatever release 1.0 let people type or press must keep working. Never regenerate its file."""

import json
from pathlib import Path

from discord import app_commands

from rules.core import Command
from rules.core.house_rules import HouseRules

RELEASED = Path(__file__).parents[1] / "fixtures" / "release-1.0-names.json"


def names(tree):
    """Each slash command, button command and house rule, with what it takes and what it needs."""
    found = {
        f"rule {rule.name}": {"takes": [*rule.choices], "needs": []}
        for rule in HouseRules().listing()
    }
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command):
            options = command.parameters
            choices = [f"{each.name}={choice.value}" for each in options for choice in each.choices]
            found[f"/{command.qualified_name}"] = {
                "takes": [each.name for each in options] + choices,
                "needs": [each.name for each in options if each.required],
            }
    for tag, command in Command.registry.items():
        if not tag.startswith("test."):
            needs = [name for name, field in command.model_fields.items() if field.is_required()]
            found[tag] = {"takes": [*command.model_fields], "needs": needs}
    return found


async def test_no_released_name_is_gone_or_needs_more(bare_table):
    now = names(bare_table.bot.tree)
    for name, then in json.loads(RELEASED.read_bytes()).items():
        assert set(then["takes"]) <= set(now[name]["takes"]), name
        assert set(now[name]["needs"]) <= set(then["needs"]), name
