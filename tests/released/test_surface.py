"""Whatever a release let people type, press or import keeps working. Never regenerate its file."""

import json
from pathlib import Path

import pytest

from tests.support.surface import breaks, surface

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("release", ["1.1", "2.0"])
async def test_nothing_released_is_gone_or_asks_for_more(bare_table, release):
    then = json.loads((FIXTURES / f"release-{release}-surface.json").read_bytes())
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


def test_the_guard_lets_a_surface_grow():
    wider = COUNT | {"types": [3, 4], "choices": [1, 2, 3], "least": 0, "most": 10}
    now = {"hire": {"count": wider, "price": {}}, "shop": {}}

    assert list(breaks({"hire": {"count": COUNT}}, now)) == []
