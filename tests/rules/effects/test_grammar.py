import pytest
from pydantic import ValidationError

from rules.core import Refusal
from rules.effects import (
    Amount,
    Change,
    Do,
    Gain,
    Line,
    Table,
    Verb,
    parse_effects,
    read_table,
    rulebook_tables,
    written,
)


def test_effects_are_read_as_people_type_them():
    text = " t − 1;LD+1; Miss 1 ;XP + d3;gold +2d3 × 10; item Lucky Charm;; DEAD; renown -1;"
    assert parse_effects(text, ["Renown"]) == (
        Change("T", -1),
        Change("Ld", 1),
        Do(Verb.MISS, Amount(plus=1)),
        Gain("xp", Amount(1, 3)),
        Gain("gold", Amount(2, 3, times=10)),
        Do(Verb.ITEM, words="Lucky Charm"),
        Do(Verb.DEAD),
        Gain("Renown", Amount(plus=1), -1),
    )


@pytest.mark.parametrize(
    "text",
    [
        "wyrdstone +D6+1; skill Fearsome; captured; roll again D3",
        "item 1 2 handed sword; item Sword +1; item 2 D6 shooter; item 1 D6 shooter",
        "if undead or skaven: on 4+: leader: xp -1; else: note 5 of us: all scarred",
    ],
)
def test_effects_print_as_they_are_written(text):
    assert written(parse_effects(text)) == text


def test_every_rulebook_table_survives_a_spreadsheet_and_storage():
    for name, table in rulebook_tables().items():
        lines = [Line(row.rolls, row.name, row.text, written(row.effects)) for row in table.rows]
        assert read_table(name, lines, table.dice, counters=None) == table
        assert Table.model_validate_json(table.model_dump_json()) == table


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("glod +5", "Did you mean gold"),
        ("captued", "Did you mean captured"),
        ("Renown +1", "not an effect"),
        ("if skavn: dead", "Did you mean skaven"),
        ("gold +5 crowns", "not an amount"),
        ("gold +999D6", "1 to 200 dice"),
        ("item 5000 Sword", "1 to 100"),
        ("item D3", "needs a name"),
        ("dead twice", "takes nothing"),
        ("miss all", "only an amount"),
    ],
)
def test_a_bad_effect_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_effects(text)


@pytest.mark.parametrize(
    ("rolls", "dice"),
    [("1-6", "D6"), ("1 2-3", "D3"), ("2-7 8-12", "2D6"), ("11-13 14-43 44-66", "D66"),
     ("1-5 6-10", "D10"), ("3-18", "3D6"), ("1-11 12-66 67-100", "D100")],
)  # fmt: skip
def test_the_rolls_tell_the_dice(rolls, dice):
    assert read_table("omens", map(Line, rolls.split())).dice == dice


def test_every_fault_of_a_table_is_reported_at_once():
    lines = [Line("11-15", effects="ded"), Line("15-17"), Line("May"), Line("23-66")]
    with pytest.raises(Refusal) as refused:
        read_table("omens", lines)
    effect, roll, *ranges = refused.value.message.splitlines()
    assert effect.startswith("Roll 11-15: “ded”") and roll.startswith("“May”")
    assert ranges == [
        "D66 cannot roll 15-17.",
        "No row has 21 and 22.",
        "More than one row has 15.",
    ]


def test_a_stored_table_with_a_gap_does_not_load():
    with pytest.raises(ValidationError, match="No row has 6"):
        Table.model_validate({"name": "omens", "dice": "D6", "rows": [{"low": 1, "high": 5}]})


def test_effects_are_read_as_people_write_them():
    typed = "-1 T; Weapon Skill +1; +D6x5 gc; gold +10 gc; miss D3 games; +1 experience"
    usual = "T-1; WS+1; gold +D6x5; gold +10; miss D3; xp +1"
    assert parse_effects(typed) == parse_effects(usual)
    for text, advice in {"T-1, miss 1": "Put ; between", "T-D3": "changes by 1 to 9"}.items():
        with pytest.raises(Refusal, match=advice):
            parse_effects(text)
