"""Whatever a release let people type, press or import keeps working. Never regenerate its file."""

import json
from pathlib import Path
from typing import Annotated, Literal

import pytest
from pydantic import Field, create_model

from tests.support.surface import _fields, breaks, surface

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("release", ["1.1", "2.0"])
async def test_nothing_released_is_gone_or_asks_for_more(bare_table, release):
    then = json.loads((FIXTURES / f"release-{release}-surface.json").read_bytes())
    # These records were made without the choice of a field that has only one.
    then["button ambush.grant"]["benefit"]["choices"] = ["informants"]
    python = [name.removeprefix("python ") for name in then if name.startswith("python ")]
    names = [name for name in python if "." not in name.partition(":")[2]]

    assert list(breaks(then, surface(bare_table.bot, names))) == []


COUNT = {"types": [4], "choices": [1, 2], "least": 1, "most": 9, "position": 0, "default": 1}


@pytest.mark.parametrize(
    "now",
    [
        {},
        {"hire": {}},
        {"hire": {"count": COUNT, "price": {"required": True}}},
        *(
            {"hire": {"count": COUNT | change}}
            for change in [
                {"required": True},
                {"types": [3]},
                {"choices": [1]},
                {"least": 2},
                {"most": 8},
                {"position": 1},
                {"default": 2},
            ]
        ),
    ],
)
def test_the_guard_sees_each_kind_of_break(now):
    assert len(list(breaks({"hire": {"count": COUNT}}, now))) == 1


@pytest.mark.parametrize(
    ("wide", "narrow"),
    [
        (Annotated[int, Field(ge=0)], Annotated[int, Field(gt=0)]),
        (Annotated[float, Field(le=9)], Annotated[float, Field(lt=9)]),
        (Literal["good", "evil"], Literal["good"]),
        (str, Literal["good"]),
    ],
)
def test_the_guard_sees_a_field_narrowed_however_that_is_written(wide, narrow):
    wide, narrow = ({"hire": _fields(create_model("Hire", value=each))} for each in (wide, narrow))
    assert len(list(breaks(wide, narrow))) == 1 and not list(breaks(narrow, wide))


def test_the_guard_lets_a_surface_grow():
    wider = COUNT | {"types": [3, 4], "choices": [1, 2, 3], "least": 0, "most": 10}
    now = {"hire": {"count": wider, "price": {}}, "shop": {}}

    assert list(breaks({"hire": {"count": COUNT}}, now)) == []
