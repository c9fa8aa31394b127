from rules.rosters import ConfirmImport, PreviewImport, read_roster
from rules.rosters.importing import ImportPreviewed
from tests.support.game import ANNA, one
from tests.support.samples import CSV


def preview(game, csv):
    return game.do(ANNA, PreviewImport(sheet=read_roster(csv.encode())))


def test_a_preview_sums_the_roster_up_and_a_second_shows_what_would_change(game):
    first = preview(game, CSV)
    said = game.words(first)
    facts = ["**106**", "8 models", "2 heroes", "5 henchmen in 2 groups", "73 gc"]
    assert [fact for fact in facts if fact not in said] == []
    confirm = ConfirmImport(pending=one(first, ImportPreviewed).pending)
    assert "Rating 106" in game.shown(ANNA, confirm)

    again = game.words(preview(game, CSV.replace("73", "80")))
    assert "73 gc → **80 gc**" in again and "None in the roster" in again
