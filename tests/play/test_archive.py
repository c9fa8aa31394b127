import json

from tests.support.table import text


async def download(answer, index=0):
    return await answer.response.attachments[index].read()


async def test_an_export_is_private_and_the_channel_is_told(table):
    await table.found(table.anna, "Gang", gold=731)
    assert "Only a GM" in text(await table.slash(table.anna, "gm export"))

    answer = await table.slash(table.gm, "gm export")

    assert answer.response.ephemeral and "sealed orders" in text(answer)
    assert answer.response.attachments[0].filename == "cometfall-chapter-1.json"
    assert json.loads(await download(answer))["summary"]["warbands"][0]["gold"] == 731
    assert "has exported" in text(table.last()) and not table.last().attachments
