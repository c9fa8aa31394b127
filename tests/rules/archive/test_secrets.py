"""What a GM may learn without the channel being told, and files of campaigns that play has bent."""

from dataclasses import replace

import pytest

from rules.archive import HandOver, Undo
from rules.archive.handover import HandedOver
from rules.rosters import ConfirmImport, PreviewImport, read_roster
from rules.rosters.importing import ImportPreviewed
from rules.warband import Dismiss, Recruit, RenameWarband
from rules.warband.approval import Answer, Declined
from rules.warband.secrets import Peeked
from rules.warband.trading import Buy, Give
from rules.warband.treasury import Paid
from tests.support.files import export, exported, import_
from tests.support.game import ANNA, BORIS, CLARA, GM, every, one, person


@pytest.fixture(autouse=True)
def warbands(game):
    game.found(ANNA, "Gang", gold=731)
    game.found(BORIS, "Rats")


def seen_by_the_gm(outcome):
    return [each for letter in outcome.letters if letter.player != 2 for each in letter.events]


def test_a_gm_who_gets_a_warband_back_by_an_undo_has_peeked(game):
    game.found(GM, "Own")
    given = game.do(GM, HandOver(warband="Own", user=CLARA.user))
    undone = game.do(GM, Undo(action=given.entry.number))
    assert one(undone, Peeked) == Peeked(gm=1, warbands=["Own"], by_undo=True)


def test_it_is_a_peek_too_if_another_gm_does_it_for_the_creator(game):
    other = replace(GM, user=900)
    assert one(game.do(other, HandOver(warband="Gang", user=GM.user)), Peeked).gm == 1
    assert not every(game.do(other, HandOver(warband="Gang", user=ANNA.user)), Peeked)
    assert one(game.do(other, Undo()), Peeked).gm == 1


def test_an_undo_is_a_peek_whoever_it_gives_a_warband_to(game):
    game.do(GM, HandOver(warband="Gang", user=CLARA.user))
    undone = game.do(GM, Undo())
    assert one(undone, HandedOver).new == one(undone, Peeked).gm == 2
    assert "purse and orders of Gang are open to" in game.words(undone)


@pytest.mark.parametrize(
    "command",
    [
        Buy(item="Sword", price=400),
        Recruit(name="Otto", kind="hero", cost=400),
        Give(warband="Rats", gold=400),
    ],
    ids=lambda command: command.tag,
)
def test_approving_shows_no_balance_and_is_no_peek_whether_or_not_the_gold_is_there(game, command):
    game.rule("warband.approval", "on")
    game.do(ANNA, command)
    game.do(ANNA, Buy(item="Helmet", price=400))

    paid = game.do(GM, Answer(proposal=1, approve=True))
    lapsed = game.do(GM, Answer(proposal=2, approve=True))

    assert game.purse("Gang").gold == one(paid, Paid).balance == 331
    assert one(lapsed, Declined).too_dear and "Helmet" not in game.warband("Gang").stash
    for outcome in (paid, lapsed):
        assert not every(outcome, Peeked)
        assert "331" not in repr(seen_by_the_gm(outcome))


def test_waiting_changes_can_be_approved_after_an_import_and_a_mere_preview_stays_behind(game):
    game.rule("warband.approval", "on")
    preview = PreviewImport(sheet=read_roster(b"name,kind\nAlto,hero\n"), name="Choir")
    game.do(CLARA, ConfirmImport(pending=one(game.do(CLARA, preview), ImportPreviewed).pending))
    game.do(ANNA, Buy(item="Sword", price=31))
    game.do(person(104), preview.model_copy(update={"name": "Unconfirmed"}))
    file = export(game)
    assert b"Unconfirmed" not in file

    import_(game, file)
    for proposal in (1, 2):
        game.do(GM, Answer(proposal=proposal, approve=True))

    assert game.warband("Choir").warriors[0].name == "Alto" and game.purse("Gang").gold == 700


def test_names_that_an_erasure_made_alike_stop_neither_an_import_nor_an_undo(game):
    for actor, name in [(ANNA, f"<@{BORIS.user}>"), (BORIS, "former player 3")]:
        game.do(actor, RenameWarband(name=name))
        game.do(ANNA, Recruit(name=name, kind="hero"))
    game.wait(game.engine.erase(game.id, BORIS.user))

    import_(game, export(game))
    game.do(GM, Undo(action=game.do(ANNA, Dismiss(warrior="Lads")).entry.number))

    gang, rats = exported(game)["summary"]["warbands"]
    assert gang["name"] == rats["name"] == "former player 3"
    assert [each["name"] for each in gang["warriors"]][2:] == ["Lads", *["former player 3"] * 2]


def test_a_campaign_that_has_known_thousands_of_people_is_imported(game):
    game.arrange(lambda draft: draft.newcomers.update({n: 1000 + n for n in range(4, 10_100)}))
    assert len(import_(game, export(game)).people) == 10_099


def test_a_gm_who_gave_a_warband_away_has_peeked_when_another_gm_undoes_that(game):
    other = replace(CLARA, manages_server=True)
    owner = game.found(other, "Own").player
    game.do(other, HandOver(warband="Own", user=777))
    assert one(game.do(GM, Undo()), Peeked).gm == owner
