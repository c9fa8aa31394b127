"""The scenarios on offer, and lists of them as people type them."""

import re
from collections.abc import Callable, Sequence

from rules.battle.scenarios import known_names
from rules.chapter.model import Chapter, Phase
from rules.chapter.standings import streets_held
from rules.core import Command, Draft, Event, Refusal, Route, checked_name, folded, rule
from rules.core.event import Group, Summons
from rules.core.family import family_scenarios
from rules.core.names import near_misses

MOST_OFFERED = 20
NOTHING = "none"

_SEPARATOR = re.compile("[,;>]")


class OfferScenarios(Command):
    tag = "chapter.offer"

    scenarios: str


class ScenariosOffered(Event):
    tag = "chapter.offered"
    route = Route.POST

    chapter: int
    is_next: bool
    scenarios: list[str]
    unknown: dict[str, list[str]]  # a GM's own, with the known names that they resemble

    def summons(self) -> Summons:
        return [Group.PLAYERS] if self.scenarios and not self.is_next else []


@rule
def offer_scenarios(draft: Draft, command: OfferScenarios) -> None:
    draft.require_gm("offer scenarios")
    names = [] if folded(command.scenarios) == NOTHING else split_names(command.scenarios)
    if names:
        require_no_map(draft)
    if len(names) > MOST_OFFERED:
        raise Refusal(f"That is {len(names)} scenarios; the limit is {MOST_OFFERED}.")
    offered = [scenario_name(draft, name) for name in names]
    require_each_once(offered)
    chapter = draft.get(Chapter)
    if is_next := chapter.phase is Phase.BATTLES:
        chapter.next_offered = offered
    else:
        chapter.offered = offered
    known = known_scenarios(draft)
    draft.announce(
        ScenariosOffered(
            chapter=draft.charter.chapter + is_next,
            is_next=is_next,
            scenarios=offered,
            unknown={name: near_misses(name, known, 80) for name in offered if name not in known},
        )
    )


def require_no_map(draft: Draft) -> None:
    if streets_held(draft) is not None:
        raise Refusal(
            "With a map in use nobody is paired: the moves decide who fights. "
            "/battle start arranges a game beside them."
        )


def on_offer(draft: Draft) -> list[str]:
    return draft.get(Chapter).offered if streets_held(draft) is None else []


def known_scenarios(draft: Draft) -> list[str]:
    own = family_scenarios(draft)
    return list(dict.fromkeys([*own, *known_names(draft)]))


def playable(draft: Draft) -> list[str]:
    return list(dict.fromkeys([*draft.get(Chapter).offered, *known_scenarios(draft)]))


def scenario_name(draft: Draft, typed: str) -> str:
    """As the rulebook or the offer spells it. Any other name is a GM's own scenario."""
    spelt = (name for name in playable(draft) if folded(name) == folded(typed))
    return next(spelt, None) or checked_name(typed, "scenario")


def split_names(typed: str) -> list[str]:
    if names := [name.strip() for name in _SEPARATOR.split(typed) if folded(name)]:
        return names
    raise Refusal(f"Name the scenarios with commas between them, or type {NOTHING}.")


def require_each_once(names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        if folded(name) in seen:
            raise Refusal(f"{name} is there twice. Name each scenario once.")
        seen.add(folded(name))


def continuing(names: Callable[[Draft], list[str]]) -> Callable[[Draft, str], list[str]]:
    """Autocomplete for a list: what has been typed so far, with each name that could follow."""

    def suggest(draft: Draft, typed: str) -> list[str]:
        *done, current = _SEPARATOR.split(typed)
        start = typed.removesuffix(current.lstrip())
        used = {folded(name) for name in [*done, current]}
        left = [name for name in names(draft) if folded(name) not in used]
        if folded(current) in map(folded, names(draft)):
            return [typed, *(f"{typed.rstrip()}, {name}" for name in left)]
        return [start + name for name in left]

    return suggest
