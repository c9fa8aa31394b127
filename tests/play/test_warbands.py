from rules.warband import rating
from rules.warband.secrets import Peeked
from tests.support.table import labels, text


async def test_a_player_founds_a_warband_and_only_they_see_its_gold(table):
    founded = await table.slash(table.anna, "warband create", name="Gunther's Gang", gold=731)
    assert founded.response.ephemeral and "731 gc" in text(founded)
    await table.slash(table.anna, "warband recruit", name="Gunther", kind="hero", experience=20)
    await table.slash(table.anna, "warband recruit", name="Lads", kind="henchmen", count=5, cost=20)

    mine = await table.press(table.anna, "Roster")
    theirs = await table.slash(table.gm, "warband show", warband="gunther’s gang")

    assert "631 gc" in text(mine) and mine.response.ephemeral
    assert "Lads" in text(theirs) and rating(await table.warband("Gunther's Gang")) == 50
    for seen in [text(theirs), *map(text, table.public())]:
        assert "731" not in seen and "631" not in seen


async def test_a_change_waits_for_approval_across_a_restart(table):
    await table.found(table.anna, "Gang")
    await table.rule("warband.approval", "on")
    asked = await table.slash(table.anna, "warband edit", warrior="captain", experience=9)
    assert labels(asked.response) == ["Approve", "Decline"]
    await table.restart()

    assert "Only a GM" in await table.refused(table.anna.click(asked.response, label="Approve"))
    assert (await table.warband("Gang")).warriors[0].experience == 0
    approved = await table.gm.click(asked.response, label="Approve")

    assert "GM gm acted for anna" in text(approved)
    assert (await table.warband("Gang")).warriors[0].experience == 9
    assert "already been answered" in await table.refused(
        table.gm.click(asked.response, label="Approve")
    )


async def test_warriors_are_suggested_from_the_senders_own_roster(table):
    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Rats", heroes=3)
    found = await table.anna.autocomplete(table.channel, "warband dismiss", "warrior", "her")
    assert [choice["value"] for choice in found] == ["Hero 2"]


async def test_a_gm_spending_anothers_gold_is_announced_even_when_refused(table):
    await table.found(table.anna, "Gang", gold=17)
    refused = await table.slash(
        table.gm, "warband recruit", name="Ogre", kind="hero", cost=80, player=table.anna
    )
    assert refused.response.ephemeral and "have 17 gc" in text(refused)
    assert await table.events(Peeked)
    assert "gm has looked" in text(table.last()) and "17 gc" not in text(table.last())
    assert (await table.warband("Gang")).models == 6


async def test_status_rules_and_log_answer_privately(table):
    await table.found(table.anna, "Gang", gold=731)
    await table.slash(table.gm, "gm rule", name="raid.battles_required", value="0")
    for command, words in [("status", "Gang"), ("rules", "usually 5"), ("log", "731 gc")]:
        answer = await table.slash(table.anna, f"campaign {command}")
        assert answer.response.ephemeral and words in text(answer)
    assert "731 gc" not in text(await table.slash(table.gm, "campaign log"))
