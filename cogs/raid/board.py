"""What every card of a raid ends with: how it stands, and what can be done next."""

from collections.abc import Sequence
from functools import lru_cache

from cogs.kit import Button, Card, Menu, Tone, money, plain_buttons
from rules.core import counted
from rules.fight import attack_offers
from rules.raid import (
    Ask,
    EndTurn,
    PlayTownsfolk,
    Raid,
    RaidEvent,
    RollInitiative,
    Search,
    ShowRaid,
)


def raid_card(
    event: RaidEvent,
    title: str,
    result: str,
    lines: Sequence[str] = (),
    tone: Tone = Tone.GAME,
    controls: Sequence[Button | Menu] | None = None,
) -> Card:
    return Card(
        title,
        result,
        [*lines, "", *_tally(event)],
        next_steps(event.raid) if controls is None else controls,
        heading=heading(event.raid),
        tone=tone,
    )


def heading(raid: Raid) -> str:
    overdue = " · overdue" if raid.turn > raid.turn_limit else ""
    return f"Raid, turn {raid.turn} of {raid.turn_limit}{overdue}"


def _tally(event: RaidEvent) -> list[str]:
    raid = event.raid
    worth = money(raid.jewellery * event.jewellery_price)
    return [
        f"Haul {raid.jewellery} ({worth}) · {counted(raid.slaves, 'slave')}",
        f"Searched {len(raid.searched)} of {raid.buildings} · burning {len(raid.burning)}",
        f"Risk of being traced: {odds(raid)}",
    ]


def odds(raid: Raid) -> str:
    return {0: "none", 6: "certain"}.get(raid.traced_up_to, f"{raid.traced_up_to} in 6")


def next_steps(raid: Raid) -> list[Button]:
    searchable = bool(raid.searchable)
    burn, capture, leave, more = _questions(raid.id, searchable)
    steps = []
    if searchable:
        steps.append(Button("Search next", Search(raid=raid.id, step=raid.step), primary=True))
    if raid.standing:
        steps.append(burn)
    steps += _attacks(raid.game)
    turn = Button("Next turn", EndTurn(raid=raid.id, step=raid.step))
    return (
        [*steps, capture, turn, leave, more] if searchable else [leave, *steps, capture, turn, more]
    )


@lru_cache(maxsize=256)  # they name no step, so every card of a raid has the same ones
def _questions(raid: int, searchable: bool) -> tuple[Button, Button, Button, Button]:
    return (
        Button("Burn", Ask(raid=raid, about="burn")),
        Button("Capture", Ask(raid=raid, about="capture")),
        Button("Leave", Ask(raid=raid, about="leave"), primary=not searchable),
        Button("More", ShowRaid(raid=raid)),
    )


@lru_cache(maxsize=256)
def _attacks(game: str) -> tuple[Button, ...]:
    return tuple(plain_buttons(attack_offers(game)))


def townsfolk_steps(raid: Raid) -> list[Button]:
    test = Button("Initiative test", RollInitiative(raid=raid.id, step=raid.step))
    return [test] if raid.inhabitants > raid.captive_inhabitants else []


def table_steps(raid: Raid) -> list[Button]:
    join = Button("Play the townsfolk", PlayTownsfolk(raid=raid.id))
    rules = Button("Set-up and profiles", Ask(raid=raid.id, about="rules"))
    return [rules] if raid.townsfolk_player else [join, rules]
