from tests.support.table import text


async def two_warbands(table):
    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Rats")


async def test_a_report_and_a_confirmation_are_enough_for_a_battle_to_count(table):
    await two_warbands(table)
    started = await table.slash(table.anna, "battle start", opponent="rats", dice="3 4")
    assert not started.response.ephemeral
    assert "They play **Skirmish**" in text(started) and "2D6 [3] [4] (typed)" in text(started)
    assert [thread.name for thread in table.channel.threads] == ["Skirmish: Gang v Rats"]

    await table.slash(table.anna, "battle report", winner="GANG")
    report = table.last()
    assert "Gang beat Rats" in text(report)
    own = await table.anna.click(report, label="Confirm")
    assert own.response.ephemeral and "own side's report" in text(own)
    assert (await table.warband("Gang")).battles_since_raid == 0

    await table.restart()
    assert "Confirmed by Rats" in text(await table.boris.click(report, label="Confirm"))
    assert "is over" in text(await table.boris.click(report, label="Confirm"))
    assert (await table.warband("Gang")).battles_since_raid == 1
    assert "No battle is under way" in text(await table.slash(table.anna, "battle status"))
