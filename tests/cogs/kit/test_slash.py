from functools import partial
from typing import Annotated, Literal

import pytest
from pydantic import Field

from cogs.kit import Cog, Option, Root, required
from rules.core import Command, Refusal, Rolling
from rules.warband import Kind

TRIAL = Root("trial", "A root", common={"battle": Option("Which battle", lambda _: [])})


class Muster(Rolling):
    battle: int | str | None = None
    step: int | None = None
    kind: Kind
    names: list[str] = Field(default_factory=list)
    count: Annotated[int, Field(ge=1)] | None = 3
    pace: Literal["walk", "run"] = "walk"
    friend: int | None = None
    gear: dict[str, int] = Field(default_factory=dict)


class OpenMuster(Command):
    battle: int | str | None = None


class Inspect(Command):
    battle: int | str | None = None
    count: int = 0


class TrialCog(Cog):
    muster = TRIAL.runs(
        partial(Muster, step=7),
        "Call them up",
        count="How many",
        kind="Which kind",
        first=required(Option("One", field="names")),
        second=Option("Another", lambda _, first: [f"{first}'s son"], ("first",), field="names"),
        pace="How fast",
        friend=Option("Who helps", person=True),
    )
    pass_ = TRIAL.runs(Inspect, "Look", count="How many", player=False, if_blank=OpenMuster)


@pytest.fixture
async def given(table):
    """The commands that `/trial` hands to the desk, each with the player that it is for."""
    given, cog = [], TrialCog(table.bot)

    async def record(interaction, command, player, campaign):
        given.append((command, player and player.id))
        raise Refusal("Noted.")

    cog.run = record
    await table.bot.add_cog(cog)
    await table.bot.tree.sync()
    return given


async def test_options_take_their_types_choices_and_optionality_from_the_model(table, given):
    muster, look = table.bot.tree.get_command("trial").commands

    assert [(each.name, each.type.name, each.required) for each in muster.parameters] == [
        ("kind", "string", True),
        ("first", "string", True),
        ("count", "integer", False),
        ("second", "string", False),
        ("pace", "string", False),
        ("friend", "user", False),
        ("dice", "string", False),
        ("battle", "string", False),
        ("player", "user", False),
    ]
    assert [choice.value for choice in muster.get_parameter("kind").choices] == list(Kind)
    assert [choice.value for choice in muster.get_parameter("pace").choices] == ["walk", "run"]
    assert look.name == "pass" and [each.name for each in look.parameters] == ["count", "battle"]


async def test_what_is_typed_fills_the_model_which_keeps_its_defaults_and_limits(table, given):
    muster = partial(table.slash, table.gm, "trial muster", kind="hero", first="Odo")
    await muster(second="Hans", friend=table.boris, player=table.anna)
    refused = await muster(count=0)

    expected = Muster(step=7, kind=Kind.HERO, names=["Odo", "Hans"], friend=table.boris.id, count=3)
    assert given == [(expected, table.anna.id)]
    assert "count" in refused.response.content


async def test_the_other_command_runs_only_when_nothing_is_filled_in(table, given):
    await table.slash(table.anna, "trial pass", battle="Ford")
    await table.slash(table.anna, "trial pass", count=0)

    assert given == [(OpenMuster(battle="Ford"), None), (Inspect(count=0), None)]


async def test_suggestions_can_depend_on_another_option(table, given):
    offered = await table.anna.autocomplete(
        table.channel, "trial muster", "second", "", first="Odo"
    )

    assert [each["value"] for each in offered] == ["Odo's son"]


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        (Inspect, {"cuont": "Misspelt"}, "Inspect has no field cuont"),
        (Inspect, {"count": Option("Renamed", field="many")}, "Inspect has no field many"),
        (Inspect, {"dice": True}, "Inspect has no field dice"),
        (Inspect, {"count": True}, "count is not a usual option"),
        (Inspect, {"count": Option("A number", lambda _: [])}, "count is not text"),
        (Inspect, {"battle": Option("Which", lambda *_: [], ("side",))}, "has no option side"),
        (partial(Inspect, many=2), {}, "Inspect has no field many"),
        (partial(Inspect, count=2), {"count": "Fixed"}, "Inspect has no field count to fill"),
        (Muster, {}, "Muster needs an option for kind"),
        (Muster, {"kind": "Which", "gear": "What"}, "No option can hold Muster.gear"),
        (Muster, {"kind": "Which", "if_blank": OpenMuster}, "OpenMuster has no field dice"),
    ],
)
def test_a_declaration_that_does_not_fit_its_model_fails_at_once(command, options, cause):
    with pytest.raises(TypeError, match=cause):
        TRIAL.runs(command, "Does not fit", **options)
