import asyncio
import json
import random
import re
import signal
from collections import Counter
from itertools import repeat

from bot.history import unpacked
from tests.loopback.gateway import Fault
from tests.loopback.payloads import text
from tests.loopback.process import until

STARTING_MODELS = 6
MOST_RECRUITS = 50  # each warband's, to stay within the limit of 60 models


async def under_load(stage, recruited, answers):
    """Keep a command in flight for each of 30 campaigns, until so many have been answered."""
    enough, answered = asyncio.Event(), []

    async def play(club):
        while True:
            number = min(range(1, 5), key=lambda number: recruited[club, number])
            recruited[club, number] += 1
            assert recruited[club, number] <= MOST_RECRUITS
            answered.append(await asyncio.shield(stage.recruit(club, number).answer))
            answered.append(await asyncio.shield(stage.shard(club).answer))
            if len(answered) >= answers:
                enough.set()

    players = [asyncio.create_task(play(club)) for club in stage.clubs]
    await until(enough.is_set)
    return players


def answered(stage):
    return {id for id, exchange in stage.gateway.exchanges.items() if exchange.messages}


def log_of(stage, club):
    rows = stage.rows("SELECT entry FROM log WHERE campaign = ? ORDER BY position", club.id)
    return [json.loads(unpacked(entry)) for (entry,) in rows[1:]]  # the first came with the seed


def assert_whole(stage, club):
    """Roster, purse and log are written separately, and must tell the same story."""
    done = Counter(entry["command"] for entry in log_of(stage, club))
    documents = stage.rows("SELECT tag, body FROM documents WHERE campaign = ?", club.id)
    warbands = [json.loads(body) for tag, body in documents if tag == "warband"]
    gold = sum(json.loads(body)["gold"] for tag, body in documents if tag == "purse")
    models = sum(warrior["count"] for warband in warbands for warrior in warband["warriors"])
    assert models == 4 * STARTING_MODELS + done["warband.recruit"]
    assert gold == 4 * 500 - 3 * done["warband.recruit"]
    assert stage.shards(club) == done["campaign.adjust"]


def is_receipt(message):
    return "gc** left" in text(message)


def announced(stage, club):
    """The action numbers on the public cards in its channel."""
    messages = stage.gateway.public(club.channel)
    assert not any(map(is_receipt, messages)), "a receipt was made public"
    return sorted(int(re.search(r"#(\d+)$", text(each))[1]) for each in messages)


async def test_kill_9_under_load_loses_nothing_answered_and_half_applies_nothing(stage):
    moments, recruited = random.Random(9), Counter()
    for _ in range(3):
        async with stage.bot() as bot:
            players = await under_load(stage, recruited, answers=moments.randint(60, 200))
            await asyncio.sleep(moments.random() / 20)
            assert await bot.stop(signal.SIGKILL) == -signal.SIGKILL
        for player in players:
            player.cancel()
        assert answered(stage) <= {action for (action,) in stage.rows("SELECT action FROM log")}
        for club in stage.clubs:
            assert_whole(stage, club)
    assert stage.rows("SELECT 1 FROM outbox"), "no kill came between a commit and its card"

    async with stage.bot():
        await until(lambda: not stage.rows("SELECT 1 FROM outbox WHERE public"))
    assert stage.rows("PRAGMA integrity_check") == [("ok",)]
    answers = [each for exchange in stage.gateway.exchanges.values() for each in exchange.messages]
    assert any(map(is_receipt, answers)), "a public receipt would not be recognised"
    for club in stage.clubs:
        assert announced(stage, club) == [entry["number"] for entry in log_of(stage, club)]


async def test_sigterm_under_load_answers_every_action_that_it_stored(stage):
    async with stage.bot() as bot:
        players = await under_load(stage, Counter(), answers=100)
        assert await bot.stop(signal.SIGTERM) == 0
    for player in players:
        player.cancel()

    stored = {entry["action"] for club in stage.clubs for entry in log_of(stage, club)}
    assert stored <= answered(stage)
    for id in answered(stage) - stored:
        assert "restarting" in text(stage.gateway.exchanges[id].messages[0])
    assert "ERROR" not in bot.output and bot.output.endswith("Stopped\n"), bot.output


async def test_a_crash_repeats_neither_an_interaction_nor_a_refused_message(stage):
    club, forbidden, gateway = stage.club(), stage.club(), stage.gateway
    gateway.faults[forbidden.channel] = repeat(Fault(403, 50013))
    async with stage.bot():
        first = stage.shard(club)
        await asyncio.gather(first, stage.recruit(forbidden))
        await until(lambda: any(failure for (failure,) in stage.unsaid(forbidden)))
    async with stage.bot():
        gateway.deliver(first)
        assert await stage.shards_after_one_more(club) == 2
        await stage.serves_another_campaign()
        listing = await gateway.slash(forbidden.gm, "gm undelivered")
    assert "lacks a permission" in text(listing) and gateway.attempts[forbidden.channel] == 1
