import io
from datetime import date

import openpyxl
import pytest

from rules.archive import Undo
from rules.book import CancelChange, ConfirmChange, DownloadBook, Remove, SetCounter
from rules.book.dates import readings
from rules.effects import table_called
from rules.effects.rulebook import own_tables
from rules.warband.counters import Counter, counters_of
from tests.support.books import book, confirm, download, preview, table, workbook
from tests.support.game import ANNA, GM, Game
from tests.support.samples import ods

HEAD = ["Table", "Roll", "Result", "Text", "Effects", "Replaces", "When"]
PACK = workbook(
    counters=[
        ["My pack"],
        [],
        ["COUNTER", "Points", "Secret"],
        ["Renown", 2],
        ["Favour", None, "Yes"],
    ],
    Tables=[
        HEAD,
        ["Omens", "1-3", "Comet", None, "renown+1", None, "After Battle"],
        [],
        [None, "4-6", "Crow", None, "roll on Wounds"],
        ["Wounds", "1-6", "Limp", None, "m-1", "Serious Injuries"],
    ],
)


def contents(game):
    return game.read(lambda draft: (counters_of(draft), own_tables(draft)))


def rolls(game, name):
    return [row.rolls for row in game.read(lambda draft: table_called(draft, name)).rows]


def test_a_workbook_waits_for_confirm_and_can_be_undone(game):
    pending = preview(game, book(PACK)).pending
    assert contents(game) == ((), [])
    assert "Only a GM" in game.refused(ANNA, ConfirmChange(pending=pending))
    assert game.do(GM, ConfirmChange(pending=pending)).entry.number
    counters, (omens, wounds) = contents(game)
    assert counters == (Counter(name="Renown", points=2), Counter(name="Favour", secret=True))
    assert (omens.when, wounds.replaces) == ("after_battle", "serious_injuries")
    assert "has been used" in game.refused(GM, ConfirmChange(pending=pending))
    game.do(GM, Undo())
    assert contents(game) == ((), [])


def test_unchanged_changes_nothing_and_starts_another_campaign(game, tmp_path):
    confirm(game, book(PACK))
    confirm(game, table("=Sums", "1-2,=1+1,''=quoted,\n3-4,@all,#N/A,\n5-6,007,1-2 _x0041_,"))
    data = download(game)
    cells = [c for sheet in openpyxl.load_workbook(io.BytesIO(data)) for row in sheet for c in row]
    assert "=1+1" in [cell.value for cell in cells]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    shown = preview(game, book(data))
    assert (shown.pending, shown.changes, shown.notes) == (None, [], [])
    other = Game(tmp_path / "other.db")
    confirm(other, book(data))
    assert contents(other) == contents(game)
    other.close()
    assert "Only a GM" in game.refused(ANNA, DownloadBook())


def test_the_rulebooks_sheet_can_be_copied_whole(game):
    rulebook = openpyxl.load_workbook(io.BytesIO(download(game)))["Rulebook"]
    before = game.read(lambda draft: table_called(draft, "exploration"))
    confirm(game, book(workbook(Tables=rulebook.values)))
    assert all(own.replaces == own.name for own in contents(game)[1])
    assert game.read(lambda draft: table_called(draft, "exploration")) == before


def test_every_fault_is_named_by_sheet_and_row(game):
    data = workbook(
        Counters=[["counter", "points"], ["Renown", "many"], ["gold"], ["T"]],
        Tables=[
            HEAD,
            ["A", "1-2", "", "", "Renwn +1; ded"],
            [None, "2-4", "", "", "roll on B; Renown +1"],
            [None, "6", "", "", "roll on Nowhere", None, "daily"],
            ["B", "1-6", "", "", "on 4+: roll on A", "injurys"],
            ["C", "1-6", "Again", "", "roll again"],
        ],
    )
    faults = game.refused(GM, book(data)).splitlines()[1:]
    expected = [
        ("Counters, row 2 (cell B2)", "whole number"),
        ("Counters, row 3", "already counts gold"),
        ("Counters, row 4", "another effect"),
        ("Tables, row 2", "Did you mean Renown"),
        ("Tables, row 2", "Did you mean dead"),
        ("Tables, rows 2 and 3", "More than one row has 2"),
        ("Tables, rows 3 and 4", "No row has 5"),
        ("Tables, row 3", "A loop"),
        ("Tables, row 4", "no table called “Nowhere”"),
        ("Tables, row 4 (cell G4)", "“daily”"),
        ("Tables, row 5", "A loop"),
        ("Tables, row 5 (cell F5)", "serious_injuries"),
        ("Tables, row 6", "A loop"),
    ]
    for place, cause in expected:
        assert any(place in fault and cause in fault for fault in faults), (place, cause, faults)
    assert len(faults) == len(expected)


def test_a_loop_through_the_rulebook_is_found(game):
    command = table("Arms", "1-6,,,roll on serious injuries", replaces="arm_wound")
    assert "Row 2: A loop" in game.refused(GM, command)


@pytest.mark.parametrize(
    "first", [date(2026, 11, 15), date(2015, 11, 1), "15-Nov", "Nov-15", "15.11.2026"]
)
def test_a_range_that_became_a_date_is_read(game, first):
    data = workbook(One=[["Roll", "Result"], [first, "Dead"], ["16-66", "Fine"]])
    assert "was read as 11-15" in preview(game, table("Hurt", data)).notes[0]
    confirm(game, table("Hurt", data))
    assert rolls(game, "Hurt") == ["11-15", "16-66"]


def test_a_date_that_is_not_certain_names_its_cell(game):
    assert readings("2026-05-01") == [(1, 5), (5, 26)]
    refusal = game.refused(GM, table("Hurt", "1-2,A\n3. Okt,B\n"))
    assert "Row 3 (cell A3): The roll has become the date" in refusal


@pytest.mark.parametrize(
    "data",
    [
        "My omens\n\nRESULT;Roll\nKrähe;4–6\n;\nComet;1-3\n".encode("cp1252"),
        "roll\tresult\n1 - 3\tComet\n4-6\tKrähe".encode("utf-16"),
        ods([["Omens"], ["Roll", "Result"], ["1-3", "Comet"], [], ["4-6", "Krähe"]]),
    ],
)
def test_a_table_is_the_same_however_it_is_saved(game, data):
    confirm(game, table("Omens", "1-3,Comet\n4-6,Krähe"))
    assert preview(game, table("Omens", data)).pending is None


def test_one_sheet_leaves_the_others_alone_but_may_not_break_them(game):
    confirm(game, book(PACK))
    confirm(game, book(b"counter;points\nRenown;3\n"))
    counters, tables = contents(game)
    assert (counters, len(tables)) == ((Counter(name="Renown", points=3),), 2)
    assert "Table Omens, roll 1-3" in game.refused(GM, book(b"counter\nFame\n"))
    assert "needs the counter Renown" in game.refused(GM, Remove(counter="renown"))
    assert "no table called “Wounds”" in game.refused(GM, Remove(table="Wounds"))
    assert "no sheet with the header" in game.refused(GM, book(b"name,kind\nOdo,hero\n"))


def test_a_preview_that_no_longer_holds_is_refused(game):
    game.do(GM, SetCounter(name="Renown"))
    uses = preview(game, table("Omens", "1-6,Comet,,Renown +1")).pending
    edits = preview(game, book(b"counter,points\nRenown,3")).pending
    game.do(GM, Remove(counter="Renown"))
    assert "needs the counter" in game.refused(GM, ConfirmChange(pending=uses))
    assert "has changed since" in game.refused(GM, ConfirmChange(pending=edits))
    game.do(GM, CancelChange(pending=uses))
    assert "has been used" in game.refused(GM, ConfirmChange(pending=uses))


def test_undo_leaves_no_table_without_its_counter(game):
    number = game.do(GM, SetCounter(name="Renown")).entry.number
    confirm(game, table("Omens", "1-6,Comet,,Renown +1"))
    assert "needs the counter Renown" in game.refused(GM, Undo(action=number))


def test_a_small_change_to_a_large_table_logs_little(game):
    rows = "".join(f"{roll},Result {roll},{'words ' * 20},\n" for roll in range(1, 101))
    confirm(game, table("Long", rows))
    outcome = confirm(game, table("Long", rows.replace("Result 50,", "Another,")))
    assert len(outcome.entry.model_dump_json()) < 1500


def test_the_limits_are_named(game):
    many = [["table", "roll"], *([f"T{n}", "1-6"] for n in range(101))]
    assert "the limit is 100" in game.refused(GM, book(workbook(Tables=many)))
    counters = "counter\n" + "".join(f"C{n}\n" for n in range(21))
    assert "the limit is 20" in game.refused(GM, book(counters.encode()))
    assert "1 to 216" in game.refused(GM, table("Long", "1,x\n" * 217))


def test_a_preview_doubts_a_name_that_the_lists_lack(game):
    rows = "1-3,A,,item Luky Charm; skill Fearsome\n4-6,B,,item Gromril Axe"
    [note] = preview(game, table("Finds", rows)).notes
    assert "no item called “Luky Charm”. Did you mean Lucky Charm" in note


def test_a_table_that_cannot_replace_exploration_is_told_why(game):
    refusal = game.refused(GM, table("Finds", "1-3,A\n4-6,B", replaces="exploration"))
    assert "1 fault" in refusal and "doubles, triples" in refusal
