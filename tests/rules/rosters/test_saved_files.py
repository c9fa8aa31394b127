"""The export of `WOLVES`, opened in LibreOffice Calc 7.4 and saved again, is in `libreoffice/`."""

from pathlib import Path

import pytest

from rules.catalogue import WarbandList, published_lists
from rules.core import Refusal
from rules.rosters import read_roster
from rules.rosters.table import to_table
from rules.warband import STATS, Warband, Warrior
from tests.support.samples import CSV, separated, xlsx

SAVED = Path(__file__).parent / "libreoffice"

# fmt: off
WOLVES = Warband(
    name="Weiße Wölfe", faction="Middenheimers", alignment="good", player=1, wyrdstone=3, leader=2,
    stash=["Rope", "Rope", "=Lucky Charm", "1/2 map"], notes=["-1 to rout; owes 3,50"],
    warriors=[
        Warrior(id=1, name="Ilse", kind="hero", type="Champion", experience=8, equipment=["Sword"],
                changes={"WS": 1, "T": -1}, notes=["+1 to hit"]),
        Warrior(id=2, name="Jürgen", kind="hero", type="Captain", race="Human", experience=21,
                equipment=["Hammer", "Helmet", 'Bow, 24"'], skills=["Step Aside"],
                profile=dict(zip(STATS, (4, 4, 4, 4, 3, 1, 4, 1, 8), strict=True))),
        Warrior(id=3, name="Mab", kind="hired_sword", type="Warlock", experience=3, upkeep=0,
                base_rating=17),
        Warrior(id=4, name="Pack", kind="henchmen", type="Swordsman", count=4, experience=2,
                equipment=["Sword", "Shield"]),
        Warrior(id=5, name="Łoś", kind="henchmen", type="Bear", large=True),
    ],
)
# fmt: on


@pytest.mark.parametrize("name", ["export.xlsx", "export.ods", "export.csv"])
def test_an_export_that_a_spreadsheet_has_saved_reads_the_same(name):
    sheet = read_roster((SAVED / name).read_bytes())
    fresh = read_roster(to_table(WOLVES, 1273))
    # The saved files have no columns for traits or skill lists, so theirs are recognised.
    fresh.traits = None
    for entry in fresh.entries:
        entry.given = [f for f in entry.given if f not in ("traits", "hatreds", "skill_lists")]
        entry.small = False
    faction = published_lists().recognise(WarbandList, WOLVES.faction)
    for entry in (*sheet.entries, *fresh.entries):
        entry.warrior.recognise(published_lists(), faction)
    assert sheet == fresh
    assert (sheet.gold, sheet.stash, sheet.remarks) == (1273, WOLVES.stash, [])


def test_an_export_that_was_opened_in_the_wrong_encoding_is_read_with_a_warning():
    sheet = read_roster((SAVED / "misopened.xlsx").read_bytes())
    [remark] = sheet.remarks
    assert (sheet.gold, len(sheet.entries)) == (1273, 5) and "again as UTF-8" in remark


def test_a_file_that_was_opened_with_the_wrong_separator_is_refused_with_the_cure():
    unsplit = [[line] for line in CSV.splitlines()]
    for data, line in [(xlsx(unsplit), 1), (separated(unsplit, ";").encode(), 5)]:
        with pytest.raises(Refusal, match=f"Line {line}: The whole row stands in one cell"):
            read_roster(data)
