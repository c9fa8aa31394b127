import asyncio
import resource
import sqlite3
from contextlib import closing

import pytest

from cogs.kit.reply import PATIENCE
from rules.fight.model import Fight
from rules.raid import Raid
from tests.loopback.payloads import EPHEMERAL, text
from tests.loopback.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_the_same_interaction_delivered_twice_acts_once(live):
    club = live.club()
    twice = live.shard(club)
    live.gateway.deliver(twice)
    await twice
    live.gateway.deliver(twice)

    assert await live.shards_after_one_more(club) == 2
    assert not live.said(club.channel)


async def test_two_people_pressing_one_button_act_once(live):
    club, slash = live.club(), live.gateway.slash
    await slash(club.gm, "gm rule", name="raid.battles_required", value="0")
    card = await slash(club.player(1), "raid start")

    presses = [live.gateway.press(who, card, "Search next") for who in (club.player(1), club.gm)]
    acted, refused = sorted(await asyncio.gather(*presses), key=lambda answer: answer["flags"])

    assert not acted["flags"]
    assert "out of date" in text(refused) and refused["flags"] == EPHEMERAL
    sql = "SELECT json_extract(body, '$.searched') FROM documents WHERE (campaign, tag) = (?, ?)"
    assert live.rows(sql, club.id, Raid.tag) == [("[1]",)]


async def test_raids_at_once_each_keep_to_their_own_campaign(live):
    """Their actions share commits, and their cards reuse one another's views."""

    async def raid(club, searches):
        player, gateway = club.player(1), live.gateway
        await gateway.slash(club.gm, "gm rule", name="raid.battles_required", value="0")
        card = await gateway.slash(player, "raid start")
        for _ in range(searches):
            card = await gateway.press(player, card, "Search next")
            ids = [each["custom_id"] for row in card["components"] for each in row["components"]]
            assert {id.partition("|")[0] for id in ids} == {str(club.id)}
        if searches < 3:
            await gateway.slash(player, "raid end", dice="6")

    searches = {live.club(): number for number in (1, 1, 1, 2, 2, 3)}
    await asyncio.gather(*map(raid, searches, searches.values()))

    sql = "SELECT json_extract(body, '$.searched') FROM documents WHERE (campaign, tag) = (?, ?)"
    searched = [live.rows(sql, club.id, Raid.tag)[0][0] for club in searches]
    assert searched == ["[1]", "[1]", "[1]", "[1,2]", "[1,2]", "[1,2,3]"]
    # An unused fight is removed when its raid ends.
    assert [len(live.rows(sql, club.id, Fight.tag)) for club in searches] == [0, 0, 0, 0, 0, 1]


@pytest.mark.parametrize("delay", [0.2, PATIENCE + 0.2])
async def test_a_slow_edit_is_not_overtaken_by_the_next(live, delay):
    club, gateway = live.club(), live.gateway
    await gateway.slash(club.gm, "gm rule", name="raid.battles_required", value="0")
    card = await gateway.slash(club.player(1), "raid start")

    gateway.edit_delays.append(delay)
    slow = gateway.press(club.player(1), card, "Search next")
    await until(lambda: not gateway.edit_delays)
    await gateway.press(club.player(2), card, "Play the townsfolk")
    await slow

    searched, joined = map(text, gateway.edits[card["id"]])
    assert "search building 1" in searched and "have a player" in joined and "Search [" in joined


async def test_a_locked_database_gives_a_clear_answer_and_changes_nothing(live):
    club, before = live.club(), live.stored()
    with closing(sqlite3.connect(live.database)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        answer = await live.shard(club)

    assert "has locked the bot's database. Nothing was changed" in text(answer)
    assert answer["flags"] == EPHEMERAL and live.stored() == before
    assert await live.shards_after_one_more(club) == 1


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux to limit a process")
async def test_a_full_disk_gives_a_clear_answer_and_changes_nothing(live):
    club, pid, before = live.club(), live.process.pid, live.stored()
    usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))  # every write of the bot's fails
    try:
        answers = await asyncio.gather(live.shard(club), live.recruit(live.club()))
        look = await live.gateway.slash(club.player(1), "warband show")
    finally:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)

    for answer in answers:
        assert "is full" in text(answer) and "Nothing was changed" in text(answer)
    assert "Captain" in text(look) and live.stored() == before
    assert await live.shards_after_one_more(club) == 1


async def test_a_flood_is_slowed_and_the_next_person_is_not(live):
    club = live.club()
    flood = [live.shard(club) for _ in range(250)]
    neighbour, stranger = live.recruit(club), live.recruit(live.club())
    *flood, neighbour, stranger = await asyncio.gather(*flood, neighbour, stranger)

    refused = ["the limit is 100 commands in 10 seconds" in text(answer) for answer in flood]
    assert not any(refused[:100]) and any(refused)
    assert live.shards(club) == refused.count(False)
    assert "Paid 3 gc" in text(neighbour) and "Paid 3 gc" in text(stranger)
    assert int(stranger["id"]) < int(flood[99]["id"]), "another campaign waited for the burst"


async def test_a_dropped_gateway_is_resumed_and_loses_no_command(live):
    club = live.club()
    before = live.recruit(club)
    await live.gateway.drop()
    meanwhile = live.shard(club)

    assert "Paid 3 gc" in text(await before) and "now 1" in text(await meanwhile)
    await until(lambda: not live.unsaid(club))
    assert (live.gateway.resumes, len(live.gateway.logins)) == (1, 1)
    assert sum("Recruited Odo" in each for each in live.said(club.channel)) == 1


async def test_a_command_from_an_older_release_is_answered(live):
    assert "has changed" in text(await live.gateway.slash(live.club().gm, "gm vanished"))
