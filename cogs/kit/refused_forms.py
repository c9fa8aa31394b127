"""Remembers the answers of a refused form for a while, so that it reopens with them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import blake2s
from typing import Any, NamedTuple

from cachetools import TTLCache
from discord import abc, ui

from cogs.kit.controls import form_answers
from rules.core import Query, Refusal

KEPT_SECONDS = 3600
KEPT_CHARACTERS = 2_000_000  # of everyone's forms together; the least lately used go first
_OVERHEAD = 1000  # what a form counts for before anything is typed
_CIRCUMSTANCES = ("step", "force")  # a form that differs only in these is the same form


class Opener(NamedTuple):
    """The query that opens a form, in the order of the arguments of `Desk.run`."""

    query: Query
    player: abc.Snowflake | None
    campaign: int


@dataclass(frozen=True, slots=True)
class _Kept:
    opener: Opener | None = None  # None if the form was opened before a restart
    answers: Mapping[str, list[str]] = field(default_factory=dict)

    def size(self) -> int:
        return _OVERHEAD + sum(len(each) for values in self.answers.values() for each in values)


class RefusedForms:
    """Each person's open and refused forms. They are held in memory alone."""

    def __init__(self) -> None:
        self._kept: TTLCache[tuple[int, str], _Kept]
        self._kept = TTLCache(KEPT_CHARACTERS, KEPT_SECONDS, getsizeof=_Kept.size)

    def open(self, user: int, modal: ui.Modal, opener: Opener | None) -> None:
        """Note how a form was opened, and fill it in with any answers that were refused."""
        key = user, _name_of(modal.custom_id)
        answers = self._kept.get(key, _Kept()).answers
        self._kept[key] = _Kept(opener, answers)
        for item in modal.walk_children():
            if isinstance(item, ui.TextInput) and item.custom_id in answers:
                item.default = next(iter(answers[item.custom_id]), None)
            elif isinstance(item, ui.Select) and item.custom_id in answers:
                for option in item.options:
                    option.default = option.value in answers[item.custom_id]

    def keep(self, user: int, sent: Mapping[str, Any]) -> str | None:
        """Keep a sent form's answers. Return the name by which `opener` knows it, if it does."""
        name = _name_of(sent["custom_id"])
        opener = self._kept.get((user, name), _Kept()).opener
        self._kept[user, name] = _Kept(opener, dict(form_answers(sent)))
        return name if opener else None

    def forget(self, user: int, sent: Mapping[str, Any]) -> None:
        self._kept.pop((user, _name_of(sent["custom_id"])), None)

    def opener(self, user: int, name: str) -> Opener:
        if opener := self._kept.get((user, name), _Kept()).opener:
            return opener
        raise Refusal("That form has since been sent, or has lapsed. Open it again from its card.")


def _name_of(custom_id: str) -> str:
    command, _, written = custom_id.partition("||")
    fields = [each for each in json.loads(written or "{}").items() if each[0] not in _CIRCUMSTANCES]
    return blake2s(f"{command}{fields}".encode(), digest_size=8).hexdigest()
