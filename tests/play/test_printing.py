async def test_a_roster_is_printed_in_private(table):
    await table.found(table.anna, "Крысы")
    answer = await table.slash(table.anna, "warband print", paper="Letter")
    assert answer.response.ephemeral
    await table.press(table.anna, "Without gold")
    pdf, models = table.last(table.anna).attachments
    assert (pdf.filename, models.filename) == ("roster.pdf", "roster-models.txt")
    assert (await pdf.read()).startswith(b"%PDF") and "Крысы" in (await models.read()).decode()
    assert not any(message.attachments for message in table.public())
