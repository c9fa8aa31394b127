"""Two campaigns that differ only in Anna's secrets look the same to everyone else."""

import json
import random
import re

from tests.support.table import controls, open_table, text

PLOTS = [
    ("ambush buy", {"points": 1}),
    ("ambush buy", {"points": 4}),
    ("ambush buy", {"points": 11}),  # more than she can pay for
    ("ambush bid", {"target": "Rats"}),
    ("ambush bid", {"target": "Watch"}),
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
    ("gm", "gm adjust", {"warband": "Gang", "field": "gold", "amount": -450}),
    ("gm", "gm adjust", {"warband": "Gang", "field": "ambush_points", "amount": -1}),
    ("gm", "gm grant", {"warband": "Gang", "benefit": "informants"}),
    ("gm", "treasury book", {"what": "gold", "amount": -450, "reason": "Toll", "player": "anna"}),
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
    ("battle dates", {}),
    ("orders show", {}),
    ("ambush status", {}),
]

SUGGESTIONS = [("ambush bid", "target"), ("orders rank", "scenarios"), ("warband show", "warband")]


async def play(path, seed, plots):
    """What the others see, and what Anna sees. Her `plots` come between the same other moves."""
    chance, secret_chance = random.Random(seed), random.Random(seed)
    async with open_table(path, seed) as table:
        await table.create_campaign()
        for member, name in ((table.anna, "Gang"), (table.boris, "Rats"), (table.clara, "Orcs")):
            await table.found(member, name)
        await table.slash(table.gm, "gm npc", name="Watch")  # he plays it in every view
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

        others = [await all_seen_by(table, each) for each in (table.boris, table.clara, table.gm)]
        return others, text(await table.slash(table.anna, "orders show"))


async def all_seen_by(table, member):
    for command, options in VIEWS:
        await table.slash(member, command, **options)
    seen = [await member.autocomplete(table.channel, *each, "") for each in SUGGESTIONS]
    messages = [*table.channel.history(viewer=member), *table.dms(member)]
    seen += [[text(each), controls(each), len(each.attachments)] for each in messages]
    # Discord's ids and the clock differ from one run to the next.
    return [re.sub(r"\d{10,}", "#", json.dumps(each)) for each in seen]


async def test_sealed_orders_and_purchases_show_nowhere_before_the_reveal(tmp_path):
    seed = 0  # tests/rules/ambush has many more pairs, without Discord
    plots = [PLOTS[0], PLOTS[3], *random.Random(seed).sample(PLOTS, len(PLOTS))]
    others, annas = await play(tmp_path / "plotting.db", seed, plots)
    others_without, annas_without = await play(tmp_path / "quiet.db", seed, [])
    assert annas != annas_without
    assert others == others_without
