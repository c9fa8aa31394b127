import json

import discord

from rules.archive.undoing import Undone
from rules.chapter.closing import EndCampaign
from rules.warband.secrets import Peeked
from tests.support.elsewhere import other_server
from tests.support.table import labels, menu, pick, text


async def download(answer, index=0):
    return await answer.response.attachments[index].read()


async def export(table):
    return "campaign.json", await download(await table.slash(table.gm, "gm export"))


async def test_an_export_is_private_and_the_channel_is_told(table):
    await table.found(table.anna, "Gang", gold=731)
    assert "Only a GM" in await table.refused(table.slash(table.anna, "gm export"))

    answer = await table.slash(table.gm, "gm export")

    assert answer.response.ephemeral and "sealed orders" in text(answer)
    assert answer.response.attachments[0].filename == "cometfall-chapter-1.json"
    assert json.loads(await download(answer))["summary"]["warbands"][0]["gold"] == 731
    assert "has exported" in text(table.last()) and not table.last().attachments


async def test_a_group_moves_to_another_server_and_a_latecomer_is_handed_his_warband(table):
    await table.found(table.anna, "Gang", gold=731)
    await table.found(table.boris, "Rats")
    file = await export(table)
    there = await other_server(table, table.anna)
    [anna] = there.members
    assert "Manage Server" in await table.refused(anna.slash(there.channel, "gm import", file=file))

    await there.admin.slash(there.channel, "gm import", file=file)

    assert "No player on this server: Rats" in text(there.channel.history()[-1])
    assert "731 gc" in text(await anna.slash(there.channel, "warband show"))
    assert len(await table.bot.store.campaigns_of(table.boris.id)) == 1
    boris = there.guild.add_member(table.boris.user)
    await there.admin.slash(there.channel, "gm handover", warband="rats", to=boris)
    assert "500 gc" in text(await boris.slash(there.channel, "warband show"))


async def test_an_import_in_the_originals_home_keeps_the_file_until_a_channel_is_picked(table):
    file, copies = await export(table), table.guild.create_text_channel("copies")
    asked = (await table.slash(table.gm, "gm import", file=file, name="A|B")).response
    assert asked.ephemeral and "Nothing is imported yet" in text(asked)
    assert [each["label"] for each in menu(asked, "Import into")["options"]] == ["#copies"]
    await table.restart()

    await pick(table.gm, asked, "Import into", "#copies")
    twice = await pick(table.gm, asked, "Import into", "#copies")

    assert "B is imported" in text(copies.history()[0]) and "Nothing is imported" in text(twice)
    more = table.guild.create_text_channel("more")
    await table.slash(table.gm, "gm import", file=file, channel=more)
    assert "Cometfall (2) is imported" in text(more.history()[-1])
    assert len(await table.bot.store.campaigns_in(table.guild.id)) == 3


async def test_a_copy_takes_the_place_of_an_original_that_is_ended(table):
    await table.found(table.anna, "Gang", gold=731)
    asked = (await table.slash(table.gm, "gm import", file=await export(table))).response
    assert "make a channel" in text(asked)
    await table.slash(table.gm, "gm import", file=await export(table), name="🔥" * 60)  # must fit
    await table.do(table.gm, EndCampaign())

    await table.gm.click(asked, label="Try again")

    assert "Cometfall (2) is imported" in text(table.last())
    await table.slash(table.anna, "warband recruit", name="Ogre", kind="hero")
    assert "Cometfall (2)" in text(table.last()) and "Ogre" in text(table.last())


async def test_an_undo_is_public_names_what_blocks_it_and_leaves_a_button_to_go_on(table):
    await table.found(table.anna, "Gang")
    await table.rule("raid.battles_required", 0)
    await table.slash(table.anna, "raid start")
    await table.slash(table.anna, "raid end", dice="6")

    blocked = await table.slash(table.gm, "gm undo", action=7)
    assert blocked.response.ephemeral and "#8 raid: end (Gang)" in text(blocked)
    asked = await table.gm.click(blocked.response, label="Undo #8")
    assert "An undo is final" in text(asked) and not await table.events(Undone)
    await table.gm.click(asked.response, label="Undo #8")

    undone = table.card("Show the raid")
    assert (await table.event(Undone)).number == 8 and table.anna.mention in undone.content
    raid = await table.anna.click(undone, label="Show the raid")
    assert any(label.startswith("Search") for label in labels(raid.response))
    assert "already been undone" in await table.refused(
        table.gm.click(blocked.response, label="Undo #8")
    )


async def test_handing_a_warband_to_another_gm_is_that_gms_peek(table):
    await table.found(table.anna, "Gang")
    judges = table.guild.create_role("Judges")
    admins = table.guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
    await table.slash(table.gm, "gm setup", role=judges)
    await table.slash(table.gm, "gm handover", warband="Gang", to=table.boris)
    assert not await table.events(Peeked)
    for name, role in (("judge", judges), ("admin", admins)):
        other = table.guild.add_member(table.env.create_user(name), roles=[role])
        await table.slash(table.gm, "gm handover", warband="Gang", to=other)
        assert (await table.event(Peeked)).gm == (await table.warband("Gang")).player


async def test_only_the_owner_hears_of_a_debt(table):
    await table.found(table.anna, "Gang", gold=0)
    await table.slash(table.gm, "gm adjust", warband="Gang", field="gold", amount=100)
    await table.slash(table.anna, "warband recruit", name="Ogre", kind="hero", cost=83)
    answer = await table.slash(table.gm, "gm undo", action=6)
    assert (await table.purse("Gang")).debt == 83 and "83 gc" in text(table.dms(table.anna)[-1])
    assert "83 gc" not in text(answer) and "owe" not in text(answer)


async def test_deleting_asks_first_and_then_leaves_nothing(table):
    await table.found(table.anna, "Gang")
    old_card = (await table.slash(table.anna, "warband rename", name="Mob")).response
    assert "Only a GM" in await table.refused(table.slash(table.anna, "gm delete"))
    forgotten = await table.slash(table.gm, "gm delete")
    await table.pass_time(minutes=11)
    late = await table.gm.click(forgotten.response, label="Delete for good")
    assert "nothing was deleted" in text(late)

    asked = await table.slash(table.gm, "gm delete")
    assert (await table.gm.click(asked.response, label="Export first")).response.attachments
    await table.gm.click(asked.response, label="Delete for good")

    assert "Cometfall is deleted" in text(table.last())
    assert "has been deleted" in await table.refused(table.anna.click(old_card, label="Roster"))
    assert "no campaign yet" in await table.refused(table.slash(table.anna, "campaign status"))
    for name in ("campaigns", "people", "documents", "log", "outbox"):
        assert not await table.bot.database.rows(f"SELECT 1 FROM {name}")


async def test_privacy_shows_what_is_stored_and_erases_it_from_every_campaign(table):
    assert "nothing about you" in text(await table.slash(table.anna, "privacy"))
    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Rats")
    there = await other_server(table, table.anna)
    await there.admin.slash(there.channel, "campaign create", name="Other")
    await there.members[0].slash(there.channel, "warband create", name="Choir")
    anna = table.anna.user
    await table.slash(table.boris, "warband recruit", name=f"Foe of {anna.mention}", kind="hero")
    assert (await table.slash(table.anna, "privacy")).response.ephemeral

    shown = await anna.slash("privacy")
    assert all(word in text(shown) for word in (str(anna.id), "Gang", "Choir", "Elsewhere"))
    assert "Rats" not in text(shown)
    asked = await anna.click(shown.response, label="Erase me…")
    assert await table.bot.store.campaigns_of(anna.id)
    await anna.click(asked.response, label="Erase me")

    assert "Gang · a former player" in text(await table.slash(table.boris, "campaign status"))
    assert str(anna.id).encode() not in (await export(table))[1]
    assert (await table.warband("Rats")).warriors[-1].name == "Foe of former player 2"
    on_disk = b"".join(path.read_bytes() for path in table.path.parent.glob("table.db*"))
    assert table.boris.id.to_bytes(8) in on_disk
    assert anna.id.to_bytes(8) not in on_disk and str(anna.id).encode() not in on_disk


async def test_anyone_downloads_the_standings_and_the_chronicle_and_names_stay_text(table):
    await table.found(table.anna, "=1+1 | [x](y)", gold=731)
    await table.found(table.boris, "Rats")
    await table.slash(table.gm, "gm adjust", warband="Rats", field="wyrdstone", amount=3)
    await table.slash(table.gm, "chapter reveal")
    await table.slash(table.gm, "chapter close", note="Ash fell <b>all</b> week")
    await table.rule("raid.battles_required", 0)
    await table.slash(table.boris, "raid start")
    await table.slash(table.boris, "raid end", dice="6")

    answer = await table.slash(table.clara, "campaign download")

    assert (await download(answer, 0)).decode("utf-8-sig").splitlines() == [
        "Place,Warband,Score,Wyrdstone,Victory points,Rating",
        "1,Rats,3,3,0,30",
        "2,'=1+1 | [x](y),0,0,0,30",
    ]
    first, second = (await download(answer, 1)).decode().split("## Chapter 2 (under way)")
    assert first.startswith("# Cometfall\n\n## Chapter 1\n\nAsh fell \\<b\\>all\\</b\\> week")
    assert r"| 2 | \=1+1 \| \[x\](y) | 0 | 0 | 0 | 30 |" in first
    assert "### Raids\n\n- Rats carried off 0 gc" in second and "Raids" not in first
