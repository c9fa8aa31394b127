"""Forms and menus, as the desk handles them for every family."""

from rules.battle import Battle
from tests.support.table import labels, pick


def filled_in(opened):
    """What each question of a form holds as it opens."""
    inputs = [label["component"] for label in opened.modal["components"]]
    return {
        each["custom_id"]: each.get("value")
        or [option["value"] for option in each.get("options", ()) if option.get("default")]
        for each in inputs
    }


async def a_battle(table):
    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Rats")
    return await table.slash(table.anna, "battle start", opponent="Rats", dice="6 6 5 2")


async def test_a_refused_form_reopens_as_it_was_sent_and_only_for_its_sender(table):
    anna = table.anna
    await a_battle(table)
    table.fate.load(5, 2)
    await table.slash(anna, "battle scenario", name="Our own idea")
    typed = {"fallen.0": ["3.2"], "experience": "Captain 1, Gunther 2", "wyrdstone": "2 shards"}
    form = await table.slash(anna, "battle casualties")
    assert "gunther" in (await table.refused(anna.submit_modal(form, typed))).lower()

    assert typed.items() <= filled_in(await table.slash(anna, "battle casualties")).items()
    assert not filled_in(await table.slash(table.boris, "battle casualties"))["experience"]
    form = await table.press(anna, "Back to the form")
    assert typed.items() <= filled_in(form).items()

    form = await table.slash(anna, "battle casualties")
    sent = await anna.submit_modal(form, typed | {"experience": "None."})
    account = (await table.read(lambda draft: draft.get(Battle, 1))).side(1).account
    assert (account.out_of_action, account.experience, account.wyrdstone) == ({3: 1}, {}, 2)
    assert "Back to the form" not in labels(sent.response)
    assert "has since been sent" in await table.refused(table.press(anna, "Back to the form"))


async def test_a_picked_menu_is_sent_again_so_that_the_same_pick_counts_twice(table):
    public = (await a_battle(table)).response
    await table.found(table.gm, "Orcs")
    await table.slash(table.gm, "battle start", opponent="Rats", scenario="Skirmish")
    private = (await table.slash(table.clara, "battle status")).response
    for card, prompt, choice in (
        (public, "Pick the scenario", "Skirmish"),
        (private, "Show a battle", "2: Skirmish"),
    ):
        before = len(table.env.http_requests)
        await pick(table.clara, card, prompt, choice)
        [edit] = [each for each in table.env.http_requests[before:] if each.method == "PATCH"]
        assert edit.path.endswith(f"/{card.id}") and prompt in str(edit.json["components"])
