"""Two campaigns that differ only in Anna's sealed orders and purchases look the same to the rest."""

import json
import random
import re

import pytest

from tests.support.table import controls, open_table, text

PLOTS = [
    ("ambush buy", {"points": 1}),
    ("ambush buy", {"points": 4}),
    ("ambush buy", {"points": 11}),  # more than she can pay for
    ("ambush bid", {"target": "Rats"}),
    ("ambush bid", {"target": "Orcs"}),
    ("ambush withdraw", {}),
    ("ambush status", {}),
    ("orders rank", {"scenarios": "Occupy, Skirmish"}),
    ("orders rank", {"scenarios": "Skirmish"}),
]

MOVES = [
    ("boris", "ambush buy", {"points": 2}),
    ("boris", "ambush bid", {"target": "Gang"}),
    ("clara", "ambush bid", {"target": "Rats"}),  # she has no points
    ("boris", "ambush status", {"player": "anna"}),
    ("clara", "ambush withdraw", {"player": "anna"}),
    ("anna", "orders ready", {}),
    ("anna", "warband recruit", {"name": "Otto", "kind": "hero"}),
    ("boris", "battle start", {"opponent": "Gang"}),
    ("boris", "roll", {"expression": "3d6"}),
    ("gm", "gm adjust", {"warband": "Gang", "field": "gold", "amount": -450}),
    ("gm", "gm adjust", {"warband": "Gang", "field": "ambush_points", "amount": -1}),
    ("gm", "gm grant", {"warband": "Gang", "benefit": "informants"}),
    ("gm", "gm undo", {}),
    ("gm", "chapter close", {}),
    ("gm", "gm undelivered", {}),
]

VIEWS = [
    ("campaign status", {}),
    ("campaign standings", {}),
    ("campaign log", {}),
    ("chapter status", {}),
    ("battle status", {}),
    ("warband show", {"warband": "Gang"}),
    ("orders show", {}),
    ("ambush status", {}),
]

SUGGESTIONS = [("ambush bid", "target"), ("orders rank", "scenarios"), ("warband show", "warband")]


async def what_the_others_see(path, seed, plots):
    """`plots` are given between the same public moves, by DM or in the channel."""
    chance, secret_chance = random.Random(seed), random.Random(seed)
    async with open_table(path, seed) as table:
        await table.create_campaign()
        for member, name in ((table.anna, "Gang"), (table.boris, "Rats"), (table.clara, "Orcs")):
            await table.found(member, name)
        await table.slash(table.gm, "chapter offer", scenarios="Skirmish, Occupy")
        moves = chance.sample(MOVES, len(MOVES))
        turns = sorted(secret_chance.randrange(len(moves)) for _ in plots)
        for turn, (who, command, options) in enumerate(moves):
            for plot, details in (
                each for at, each in zip(turns, plots, strict=True) if at == turn
            ):
                if secret_chance.random() < 0.5:
                    await table.anna.user.slash(plot, **details)
                else:
                    await table.slash(table.anna, plot, **details)
            acting_for = {"player": table.anna} if "player" in options else {}
            await table.slash(getattr(table, who), command, **(options | acting_for))

        seen = []
        for member in (table.boris, table.clara, table.gm):
            for command, options in VIEWS:
                await table.slash(member, command, **options)
            for command, option in SUGGESTIONS:
                seen.append(await member.autocomplete(table.channel, command, option, ""))
            messages = [*table.channel.history(viewer=member), *table.dms(member)]
            seen += [[text(each), controls(each), len(each.attachments)] for each in messages]
        # Discord's ids and the clock differ from one run to the next.
        return re.sub(r"\d{10,}", "#", json.dumps(seen, indent=0)).splitlines()


@pytest.mark.parametrize("seed", range(3))
async def test_sealed_orders_and_purchases_show_nowhere_before_the_reveal(tmp_path, seed):
    plots = [PLOTS[0], *random.Random(seed).sample(PLOTS, 6), PLOTS[1], PLOTS[3]]
    plotting = await what_the_others_see(tmp_path / "plotting.db", seed, plots)
    assert plotting == await what_the_others_see(tmp_path / "quiet.db", seed, [])
    assert any("ambush Gang is sealed" in line or "at least 1 Ambush" in line for line in plotting)


async def test_the_comparison_notices_what_is_public(tmp_path):
    ready = await what_the_others_see(
        tmp_path / "ready.db", 0, [("orders ready", {"sit_out": True})]
    )
    assert ready != await what_the_others_see(tmp_path / "quiet.db", 0, [])
