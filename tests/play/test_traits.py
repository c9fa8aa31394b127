from tests.support.table import text


async def test_a_trait_is_suggested_added_and_shown_on_the_roster(table):
    await table.found(table.anna, "Gang", faction="Reiklanders")
    found = await table.anna.autocomplete(
        table.channel, "warband edit", "add_trait", "hard t", warrior="Captain"
    )
    assert [choice["value"] for choice in found] == ["Hard to Kill"]
    options = {"warrior": "Captain", "add_trait": "Hard to Kill", "notes": "Old Battle Wound"}
    await table.slash(table.anna, "warband edit", **options)
    await table.slash(table.anna, "warband edit", warrior="the warband", add_trait="straggler")

    roster = text(await table.slash(table.boris, "warband show", warband="Gang"))
    assert "Traits: Old Battle Wound, Hard to Kill" in roster and "Counts as: Human" in roster
    assert roster.count("Old Battle Wound") == roster.count("Straggler: one more die") == 1
