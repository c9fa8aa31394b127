"""The rulebook's tables, and the one place where a rule asks for a table."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from rules.core import Draft, Refusal
from rules.core.names import not_found
from rules.effects.own import OwnTable, table_id, table_key
from rules.effects.table import Line, Table, read_table


def table_called(draft: Draft, name: str) -> Table:
    """Return the table that this campaign rolls on. `Arm Wound` finds `arm_wound`."""
    if own := own_table(draft, name):
        return own.table
    if table := rulebook_tables().get(table_key(name)):
        return table
    raise Refusal(not_found(name, table_names(draft), "table"))


def own_table(draft: Draft, name: str) -> OwnTable | None:
    """Return the campaign's table that has this name, or replaces the rulebook's of this name."""
    key = table_key(name)
    if key in rulebook_tables():
        return next(iter(draft.all(OwnTable, f"replaces:{key}")), None)
    return draft.find(OwnTable, table_id(name))


def own_tables(draft: Draft) -> list[OwnTable]:
    return sorted(draft.all(OwnTable), key=lambda own: table_key(own.name))


def table_names(draft: Draft) -> list[str]:
    return [*(own.name for own in own_tables(draft)), *rulebook_tables()]


def game_counters(key: str) -> list[str]:
    """Return the counters that the game which rolls a table of the rulebook keeps for itself."""
    return list(_written().get(key, {}).get("counters", ()))


@cache
def _written() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("rulebook.toml").read_text("utf-8"))


@cache
def rulebook_tables() -> Mapping[str, Table]:
    return {
        name: read_table(
            name,
            (Line(*line.split("|")) for line in table["rows"].splitlines()),
            table.get("dice", ""),
            game_counters(name),
        )
        for name, table in _written().items()
    }
