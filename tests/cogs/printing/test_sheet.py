from io import BytesIO

import pytest
from pypdf import PdfReader

from cogs.kit import cards_of
from rules.archive import Undo
from rules.battle import GiveAccount
from rules.postbattle.changes import alter
from rules.postbattle.commands import RollInjuries
from rules.printing import Paper, PrintRoster, RosterSheet
from rules.warband import EditWarrior
from rules.warband.founding import CreateWarband
from rules.warband.hire import Hire
from rules.warband.model import Absence
from rules.warband.traits import Trait
from tests.support.battles import agree, edit, start
from tests.support.game import ANNA, BORIS, GM, gm_for, one


@pytest.fixture(autouse=True)
def gang(game):
    game.do(ANNA, CreateWarband(name="Gang", faction="Reikland Mercenaries", gold=7896))
    game.do(ANNA, Hire(type="Mercenary Captain", name="Ярослав Ωμέγα 龍", equipment="Sword"))
    game.do(ANNA, Hire(type="Marksman", name="[b]Shots", count=2))


def sheet(game, actor=ANNA, **options):
    return one(game.do(actor, PrintRoster(**options)), RosterSheet)


def files(event):
    pdf, models = (each.make() for each in cards_of([event])[0].attachments)
    return PdfReader(BytesIO(pdf)).pages, models.decode()


def test_the_sheet_has_all_that_is_needed_at_the_table(game):
    def scar(warband):
        captain = warband.warriors[0]
        captain.skills, captain.changes = ["Step Aside"], {"T": -1}
        captain.absences = [Absence(games=2, reason="Deep Wound")]
        captain.gain(Trait.OLD_BATTLE_WOUND)

    edit(game, "Gang", scar)
    event = sheet(game)
    assert event.warriors[0].advances[:5] == [2, 4, 6, 8, 11]
    assert event.warriors[1].advances == [2, 5, 9, 14]
    [page], models = files(event)
    assert (round(page.mediabox.width), round(page.mediabox.height)) == (595, 842)
    gold = str(game.purse("Gang").gold)
    for words in "Ярослав Ωμέγα □", "Sword", "Step Aside", "Old Battle Wound, T −1", "20 XP", gold:
        assert words in page.extract_text()
    assert "\n(b)Shots 2\n" in models and "M[b]4[/b] WS[b]4[/b]" in models and gold not in models


def test_only_the_owners_copy_has_the_gold(game):
    gold = str(game.purse("Gang").gold)
    copies = [sheet(game, each, warband="gang") for each in (BORIS, GM, gm_for(ANNA))]
    for copy in [*copies, sheet(game, gold=False)]:
        assert gold not in copy.model_dump_json()


def test_a_long_roster_runs_on_without_losing_or_splitting_a_warrior(game):
    event = sheet(game, paper=Paper.LETTER)
    names = [f"{'W' * 57}{number:03}" for number in range(20)]
    event.warriors = [event.warriors[0].model_copy(update={"name": name}) for name in names]
    pages = files(event)[0]
    assert (pages[0].mediabox.width, pages[0].mediabox.height) == (612, 792)
    texts = [page.extract_text() for page in pages]
    assert len(texts) > 1 and all(name in "".join(texts) for name in names)
    assert all(each.count("W" * 57) == each.count("Injuries") for each in texts)


def test_an_injury_is_named_even_when_an_advance_has_made_up_for_it_until_it_is_cured(game):
    game.found(BORIS, "Rats")
    game.do(BORIS, EditWarrior(warrior="Captain", profile="4 4 4 3 3 1 3 1 8"))
    start(game, BORIS, "Gang")
    game.do(BORIS, GiveAccount(out="Captain"))
    agree(game, ANNA, BORIS)
    game.do(BORIS, RollInjuries(dice="2 6"))
    assert sheet(game, BORIS).warriors[0].details["Injuries"] == "Chest Wound (−1 T)"
    edit(game, "Rats", lambda warband: alter(warband.warriors[0], "T", 1))
    assert sheet(game, BORIS).warriors[0].details["Injuries"] == "Chest Wound (−1 T)"
    game.do(BORIS, EditWarrior(warrior="Captain", profile="4 4 4 3 3 1 4 1 8"))
    assert sheet(game, BORIS).warriors[0].details["Injuries"] == "Chest Wound (−1 T)"
    game.do(BORIS, EditWarrior(warrior="Captain", profile="4 4 4 3 4 1 4 1 8"))  # a cure
    assert sheet(game, BORIS).warriors[0].details["Injuries"] == ""
    game.do(GM, Undo())
    assert sheet(game, BORIS).warriors[0].details["Injuries"] == "Chest Wound (−1 T)"
