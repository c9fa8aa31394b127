"""House rules are declared by their families, and are used and stored as in release 1.1."""

import subprocess
import sys

import pytest
from pydantic import ValidationError

from rules.core.house_rules import HouseRules, RaidRules, TurfRules

STORED = (
    '{"campaign":{"currency":"gc","chapters":0,"victory":"auto"},"dice":{"typed":true},'
    '"warband":{"approval":false},"chapter":{"reveal_early":false},'
    '"raid":{"battles_required":0,"gold_per_jewellery":5},'
    '"ambush":{"point_cost":50,"freeze_treasury":true},'
    '"turf":{"declare_hours":24},"mission":{"turns":8}}'
)


def test_groups_are_arguments_and_attributes_and_are_stored_as_before():
    rules = HouseRules(raid=RaidRules(battles_required=0))
    assert rules == HouseRules.model_validate_json(STORED) != HouseRules()
    assert rules.raid is rules.of(RaidRules) and rules.turf == TurfRules(declare_hours=24)
    released = {"raid": {"battles_required", "gold_per_jewellery"}, "mission": {"turns"}}
    assert rules.model_dump(include=released) == {
        "raid": {"battles_required": 0, "gold_per_jewellery": 5},
        "mission": {"turns": 8},
    }


@pytest.mark.parametrize(
    "damaged",
    ['{"raids":{}}', '{"raid":{"battles":1}}', '{"raid":{"battles_required":-1}}', '{"raid":3}'],
)
def test_damaged_house_rules_are_not_read(damaged):
    with pytest.raises(ValidationError):
        HouseRules.model_validate_json(damaged)


def test_a_program_that_imports_nothing_else_finds_every_group():
    program = "from rules.core.house_rules import HouseRules; print(HouseRules().mission.turns)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "8"
