import re
from contextlib import nullcontext, suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.core import Refusal
from rules.files import NoHeader
from rules.files.zips import is_zip, unzip
from rules.rosters import Sheet, read_roster
from rules.rosters.table import TEMPLATE
from tests.support.samples import (
    CSV,
    HENCHMEN,
    HERO,
    HIRED_SWORD,
    ROWS,
    SAMPLES,
    TOOLHEIM,
    as_json,
    as_xml,
    model,
    pick,
    roster,
    separated,
    zipped,
)

WARRIORS = {
    "Jürgen": ("hero", "Captain", 1, 21, False, ["Hammer", "Helmet"]),
    "Ilse": ("hero", "Champion", 1, 8, False, ["Sword"]),
    "Mab": ("hired_sword", "Warlock", 1, 3, False, ["Staff"]),
    "Pack": ("henchmen", "Swordsman", 4, 2, False, ["Sword", "Shield"]),
    "Bär": ("henchmen", "Bear", 1, 0, True, []),
}


def read(data, typed=False):
    return read_roster(data.encode() if isinstance(data, str) else data, typed)


def warriors(sheet):
    return [entry.warrior for entry in sheet.entries]


def only(data):
    [warrior] = warriors(read(data))
    return warrior


def assert_is_the_sample(sheet):
    assert (sheet.name, sheet.faction) == ("Weiße Wölfe", "Middenheimers")
    assert (sheet.gold, sheet.wyrdstone) == (73, 3)
    assert warriors(sheet)[0].name == "Jürgen"
    assert {
        w.name: (w.kind, w.type, w.count, w.experience, w.large, w.equipment)
        for w in warriors(sheet)
    } == WARRIORS


@pytest.mark.parametrize("format", SAMPLES)
def test_every_format_gives_the_same_warband(format):
    assert_is_the_sample(read(SAMPLES[format]))


@pytest.mark.parametrize("format", ["csv", "yml", "ros", "json"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(format, encoding):
    assert_is_the_sample(read(SAMPLES[format].decode().replace("\n", "\r\n").encode(encoding)))


@pytest.mark.parametrize(
    "text",
    [
        "Warband: my notes\n\n" + CSV.replace("\n", "\n,,,,,,\n"),
        "sep=;\n" + separated([row[::-1] for row in ROWS], ";"),
        CSV.replace("count,experience", " Qty , XP ").replace("henchmen", "HENCHMAN"),
        CSV.replace("73", "７３ gc")
        .replace(",21,", ",21.0,")
        .replace("hired sword", "Hired_Sword"),
        "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 7, *ROWS[1:]]),
    ],
    ids=["title", "columns", "synonyms", "numbers", "markdown"],
)
def test_tables_as_people_type_them(text):
    assert_is_the_sample(sheet := read(text))
    assert sheet.remarks == []


@pytest.mark.parametrize("format", ["csv", "yml", "json"])
def test_text_copied_from_a_chat(format):
    text = SAMPLES[format].decode().replace(": ", ":\xa0")
    assert_is_the_sample(read(f"```\n{text}\n```"))


def test_pasted_lines_need_no_header_but_a_file_does():
    lines = CSV.split("\n", 1)[1]
    assert_is_the_sample(read(lines, typed=True))
    with pytest.raises(NoHeader):
        read(lines)


def test_the_template_reads_without_a_remark():
    sheet = read(TEMPLATE)
    assert len(sheet.entries) == 2 and not sheet.remarks


def test_a_profile_may_have_a_column_for_each_stat_or_one_for_all():
    assert only("name,kind,WS,ld\nA,hero,4,8").profile == {"WS": 4, "Ld": 8}
    assert only("name,kind,stats\nA,hero,4 5 3 3 3 1 3 1 7").profile["WS"] == 5


def test_what_is_not_understood_is_named():
    sheet = read("name,kind,colour\nA,hero,red\nB,heor,blue")
    assert "Line 3, “B”, is left out: “heor” is not a kind" in sheet.remarks[0]
    assert sheet.remarks[1] == "Columns left out: colour."
    gold, size = read("name,kind,count\nCrows,warband,35\nLads,henchmen,").remarks
    assert "Line 2: “35” is left out" in gold and "Line 3 gives no count" in size


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CSV.replace("73", "1.200"), "Line 3: “1.200” will not do as gold"),
        (CSV.replace("73", "-5"), "Line 3: “-5”"),
        (CSV.replace(",21,", ",2l,"), "Line 5: “2l” will not do as experience"),
        (CSV.replace('"', ""), "Line 5: “Helmet” stands under no column"),
        (CSV.replace("Champion,1", "Champion,2"), "Line 6: Only henchmen come in groups"),
        (CSV.replace("yes", "maybe"), "Line 9: “maybe”"),
        (CSV.replace("Swordsman,4", "Swordsman,58"), "Line 8: That makes too many models"),
        (CSV.replace("Ilse", "I" * 61), "Line 6: That name has 61 characters"),
        (CSV + ",gold,,5", "Line 10: There is a gold row on line 3"),
        ('name,kind,gear\nA,hero,"Axe\nB,hero,Bow"', "Line 2: A quotation mark takes in"),
        ("heros:\n- hero: A\n  henchmen:\n  - group: B", "Line 4: “henchmen” is part of"),
        ("name,kind\n", "no warriors"),
        (TOOLHEIM.replace("gc: 73", "gc: 73\nGC: 5"), "Line 3 gives “gc” a second time"),
        (TOOLHEIM.replace("[8XP]", "[8XP"), "Line 11: "),
        (TOOLHEIM.replace("    weapons: Staff", "\tweapons: Staff"), "Line 15 is not valid YAML"),
        (as_json(roster(gameSystemName="Necromunda")), "for “Necromunda”, not for Mordheim"),
        (as_json(roster(*[{}] * 10_001)), "10,000 entries"),
        (zipped({"a.ros": "", "b.ros": ""}), "2 rosters"),
        ('{"format": 1}', "not in a format"),
    ],
    ids=lambda _: "",
)
def test_a_fault_is_refused_with_its_place_and_cause(text, words):
    with pytest.raises(Refusal, match=re.escape(words)):
        read(text)


@pytest.mark.parametrize(
    ("title", "name", "type", "experience"),
    [
        ("Odo (the Bold), Jr (Champion) [9XP]", "Odo (the Bold), Jr", "Champion", 9),
        ("Odo {475GC} (Champion) [ 9 xp ]", "Odo", "Champion", 9),
        ("Rat #2 (Skaven (Black)) [1XP]", "Rat #2", "Skaven (Black)", 1),
        ("Odo (Champion) [9XP] # was (8)", "Odo", "Champion", 9),
        ("Sir: Odo [II] (Champion) [XP]", "Sir: Odo [II]", "Champion", 0),
        ("{475GC} Odo (Champion) [9XP]", "Odo", "Champion", 9),
        ('"Mad" Odo (Champion) [9XP]', '"Mad" Odo', "Champion", 9),
        ("[Old] Odo (Champion) [9XP]", "[Old] Odo", "Champion", 9),
        ("'Odo''s Son (Champion) [9XP]'", "Odo's Son", "Champion", 9),
        ("(Champion)", "Champion", "Champion", 0),
        ("No", "No", "", 0),
    ],
)
def test_toolheim_titles(title, name, type, experience):
    warrior = only(f"heros:\n  - hero: {title}")
    assert (warrior.name, warrior.type, warrior.experience) == (name, type, experience)


def test_toolheim_units_as_they_are_typed():
    sheet = read(
        "heros:\n"
        "  - hero: Squig (Squig)\n"
        "    stats: M2D6, WS4, S3(4), Ld 5\n"
        "    rules: Hatred: Dwarfs, Magic (Fire, Ice)\n"
        "    injuries: Leg wound\n"
        "    notes: [one, two]\n"
        "    attackanimal: yes\n"
        "  - hero: Squig (Assassin)\n"
        "    dramatispersonae: true\n"
        "    warbandaddition: 25\n"
        "    notes:\n"
        "henchmen:\n"
    )
    squig, assassin = warriors(sheet)
    assert squig.profile == {"WS": 4, "S": 3, "Ld": 5} and "“M 2D6”" in sheet.remarks[0]
    assert squig.skills == ["Hatred: Dwarfs", "Magic (Fire, Ice)"]
    assert (squig.kind, squig.notes) == ("henchmen", ["Attack animal", "Leg wound", "one", "two"])
    assert (assassin.name, assassin.kind) == ("Squig 2", "dramatis_personae")
    assert assassin.base_rating == 5 + 25


@pytest.mark.parametrize(
    ("rules", "large"),
    [("Fear, Large Targets", True), ("Fear. Large Target.", True), ("Large Hands", False)],
)
def test_toolheim_large_under_rules(rules, large):
    assert only(f"heros:\n  - hero: Grub (Ogre)\n    rules: {rules}").large is large


def test_toolheim_keys_that_are_nearly_right():
    sheet = read("gold: 5\nwyrdstone: 3\nheros:\n  - group: Lads (2Warriors)")
    [lads] = warriors(sheet)
    assert (sheet.gold, sheet.wyrdstone, lads.kind, lads.count) == (5, 3, "henchmen", 2)


@pytest.mark.parametrize("write", [as_xml, as_json])
def test_models_of_one_unit_keep_their_differences(write):
    karl = model("Warrior", None, 7, customName="Karl")
    karl["selections"].append(pick("Promoted"))
    men = [model("Warrior", None, xp, number=n) for xp, n in [(2, 2), (5, 1), (2, 1)]]
    unit = pick("Warriors", *men, karl, type="unit", category=HENCHMEN, customName="Lads")
    assert [
        (w.name, w.kind, w.count, w.experience) for w in warriors(read(write(roster(unit))))
    ] == [
        ("Karl", "hero", 1, 7),
        ("Lads", "henchmen", 3, 2),
        ("Lads 2", "henchmen", 1, 5),
    ]


def test_a_rating_of_20_is_large_unless_four_models_share_it():
    men = pick(
        "Men", pick("Man", number=4, type="model"), type="unit", rating=20, category=HENCHMEN
    )
    ogres = pick("Ogre", pick("Large", number=4, rating=20), number=4, category=HENCHMEN)
    assert [w.large for w in warriors(read(as_json(roster(men, ogres))))] == [False, True]


def test_the_price_of_an_item_is_neither_the_treasury_nor_an_item():
    sword = pick("Sword", pick("Variable Gold Cost", number=12))
    hero = pick("Captain", pick("Trading Post", sword), pick("Pet"), category=HERO)
    sheet = read(as_json(roster(hero, pick("Stash", sword, pick("Gold", number=35)))))
    assert (sheet.gold, sheet.stash, warriors(sheet)[0].equipment) == (35, ["Sword"], ["Sword"])
    assert sheet.remarks == ["Left out of “Captain”: “Pet”."]


@pytest.mark.parametrize("write", [as_xml, as_json])
def test_the_catalogues_special_cases(write):
    promoted = model("Warrior", HENCHMEN, 20)
    promoted["selections"].append(pick("Promoted"))
    wolves = pick("Dire Wolves", pick("Dire Wolf", number=3), type="unit", category=HENCHMEN)
    stash = pick("Stash", pick("Variable Gold Cost", number=12), pick("Rope", number=2))
    famous = model("Aenur", "0aea-26b8-980b-28aa", 0)
    twins = [model("Champion", HERO, 0)] * 2
    sheet = read(write(roster(*twins, promoted, wolves, stash, pick("Cart"), hired=[famous])))
    assert [(w.name, w.kind, w.count, w.large) for w in warriors(sheet)] == [
        ("Champion", "hero", 1, False),
        ("Champion 2", "hero", 1, False),
        ("Warrior", "hero", 1, False),
        ("Dire Wolves", "henchmen", 3, False),
        ("Aenur", "dramatis_personae", 1, False),
    ]
    assert (sheet.gold, sheet.stash) == (12, ["Rope", "Rope"])
    assert any("“Cart” is left out" in remark for remark in sheet.remarks)


def test_a_roster_without_a_stash_says_nothing_of_the_treasury():
    costs = [{"typeId": "points", "value": 480}]
    sheet = read(as_json(roster(model("Ogre", HIRED_SWORD, 0), costs=costs)))
    assert (sheet.gold, sheet.wyrdstone, sheet.stash) == (None, None, None)


def test_experience_is_divided_only_where_it_was_multiplied():
    own = [pick("Experience", number=4), pick("Equipment", pick("Bow"))]
    plain = roster(pick("Archer", *own, number=2, type="model", category=HENCHMEN))
    assert only(as_xml(plain)).experience == 4
    assert "4 experience each" in read(as_xml(plain)).remarks[0]
    assert only(as_xml(plain | {"generatedBy": "https://newrecruit.eu"})).experience == 2
    unit = pick(
        "Archers", pick("Archer", number=2, type="model"), *own, type="unit", category=HENCHMEN
    )
    assert only(as_json(roster(unit))).experience == 4


SPLINTERS = st.sampled_from(
    [*(bytes([byte]) for byte in b"\"',;:[](){}<>&*#!-\\\n\t\0\xff9"), b"", b"9" * 5000, b"\\ud800"]
)
DAMAGE = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), SPLINTERS), min_size=1, max_size=4)


def damaged(data, damage):
    for where, length, splinter in damage:
        at = int(where * len(data))
        data = data[:at] + splinter + data[at + length :]
    return data


@pytest.mark.parametrize("format", SAMPLES)
@settings(max_examples=25)
@example(damage=[], part=0)
@given(damage=DAMAGE, part=st.integers(0, 20))
def test_a_damaged_file_gives_a_roster_or_a_refusal(format, damage, part):
    files = [damaged(SAMPLES[format], damage)]
    if is_zip(SAMPLES[format]):
        parts = unzip(SAMPLES[format])
        name = list(parts)[part % len(parts)]
        files.append(zipped(parts | {name: damaged(parts[name], damage)}))
    for data in files:
        with suppress(Refusal) if damage else nullcontext():
            sheet = read_roster(data, typed=True)
            assert Sheet.model_validate_json(sheet.model_dump_json()) == sheet
            assert sum(warrior.count for warrior in warriors(sheet)) <= 60


REPEATS = """\
warband: Mud Larks (Reiklanders)
objective: -
heroes:
  - hero: Wendel (Captain) [20XP]
    weapons: Sword
    armour: -  # sold
    notes: |
      Debts: -
    Weapons: [Bow]
"""


def test_a_dash_means_none_and_a_repeated_list_is_joined():
    sheet = read(REPEATS)
    [wendel] = [entry.warrior for entry in sheet.entries]
    assert (wendel.equipment, wendel.notes) == (["Sword", "Bow"], ["Debts: -"])
    assert "Line 9 gives “weapons” a second time. Both are read." in sheet.remarks


@pytest.mark.parametrize("title", ["hero: Ute (Champion)", "group: Lads (2 Warriors)"])
def test_a_forgotten_dash_does_not_join_two_warriors(title):
    with pytest.raises(Refusal, match="add the dash"):
        read(REPEATS.replace("    Weapons", f"    {title}\n    Weapons"))


@pytest.mark.parametrize("data", ['{"band": "Mud Larks", "fighters": []}', '[{"name": "Ute"}]'])
def test_another_builders_json_is_answered_with_the_formats_and_the_template(data):
    with pytest.raises(NoHeader, match=r"not in a format.*CSV.*Toolheim.*BattleScribe"):
        read(data)


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("top", ["++ Larks (Marienburg) [60 gc] ++", "**++ Larks [60pts] ++**"])
def test_a_text_summary_is_named(top, typed):
    with pytest.raises(Refusal, match=r"BattleScribe's text summary.*\.ros or \.rosz"):
        read(f"{top}\n\n+ Heroes +\n\nCaptain [60pts]: Dagger, Bow\n", typed)
