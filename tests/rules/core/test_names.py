import pytest

from rules.core import Refusal, checked_name
from rules.core.house_rules import HouseRules
from rules.rosters import read_roster
from tests.support.files import export, import_

BLANK = ["\u3164", "\u2800", "\u200d", "\u115f\u1160", "\ufe0f \u034f", "\uffa0\U000e0020"]


@pytest.mark.parametrize("name", BLANK)
def test_a_name_that_shows_nothing_is_refused(name):
    with pytest.raises(Refusal, match="visible character"):
        checked_name(name)
    with pytest.raises(Refusal, match="visible character"):
        HouseRules().change("campaign.currency", name)


@pytest.mark.parametrize("name", ["🏴\u200d☠\ufe0f", "می\u200cرود", "⠁\u2800⠃", "?", "한"])
def test_joiners_and_blanks_stay_inside_a_name(name):
    assert checked_name(name) == name


def test_a_warrior_with_a_blank_name_in_a_file_goes_by_his_type():
    [entry] = read_roster("name,kind,type\n\u3164,hero,Captain".encode()).entries
    assert entry.warrior.name == "Captain"


def test_blank_names_that_are_stored_still_load(game):
    assert HouseRules(campaign={"currency": "\u2800"}).campaign.currency == "\u2800"
    blank = "\u3164"
    game.arrange(lambda draft: setattr(draft.campaign, "name", blank))
    import_(game, export(game))
    assert game.read(lambda draft: draft.campaign.name) == f"{blank} (2)"
