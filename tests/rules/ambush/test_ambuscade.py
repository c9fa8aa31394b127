from dataclasses import replace

import pytest

from rules.ambush import BuyPoints, ChooseTerrain, ListPlunder, OpenPlunder, ShowAmbush
from rules.ambush.ambuscade import CacheShown
from rules.ambush.plunder import ListedLate, PlunderFormOpened
from rules.ambush.settling import GoldFellShort, Plundered, WaivePlunder
from rules.ambush.views import AmbushStatus
from rules.archive import Undo
from rules.archive.reverting import PurseCorrected
from rules.battle import BeginBattle, Cancel, Confirm, Report, Settle
from rules.campaign.adjusting import Adjust
from rules.chapter import Close
from rules.core import Refusal
from rules.core.chronicle import ChronicleLine
from rules.postbattle.commands import Choose, Explore, GainExperience, PayUpkeep, RollInjuries
from rules.warband import Kind, Recruit, RenameWarband, Warband, enlist, warband_named
from rules.warband.secrets import Peeked
from rules.warband.trading import Give
from rules.warband.treasury import Paid
from tests.support.aftermath import after_game
from tests.support.ambushes import PLAYERS, bid, close, reveal
from tests.support.battles import agree, battle, edit, start
from tests.support.game import GM, every, gm_for, one

A, B, T = PLAYERS["A"], PLAYERS["B"], PLAYERS["T"]
HIRE = Recruit(name="Guard", kind=Kind.HERO)


@pytest.fixture
def game(game):
    """A, with 450 gold left, has ambushed T."""

    def enrich(warband):
        warband.wyrdstone, warband.stash = 3, ["Sword", "Sword", "Lucky Charm"]

    edit(game, "T", enrich)
    bid(game, "A", 1, "T")
    reveal(game)
    return game


def begin(game):
    return start(game, A, "T", scenario=None)


def test_the_defender_picks_the_terrain(game):
    assert "Only the player of T" in game.refused(A, ChooseTerrain(terrain="rural"))
    game.do(T, ChooseTerrain(terrain="rural"))
    assert "Terrain: rural." in begin(game).told[0].event.sheet.briefing.notes
    assert "so that stands" in game.refused(T, ChooseTerrain(terrain="urban"))


def test_only_the_attacker_is_shown_the_treasury_and_only_as_the_game_starts(game):
    assert one(game.do(A, ShowAmbush()), AmbushStatus).caches == []
    [told] = [t for t in game.do(GM, BeginBattle(battle=1)).told if isinstance(t.event, CacheShown)]
    assert (told.audience, told.event.cache.goods.gold) == ("warband:1", 500)
    assert one(game.do(A, ShowAmbush()), AmbushStatus).caches == [told.event.cache]
    assert one(game.do(gm_for(A), ShowAmbush()), AmbushStatus).caches == []
    assert one(game.do(GM, OpenPlunder()), PlunderFormOpened).shown is None
    assert one(game.do(gm_for(A), ListPlunder(gold=1)), Peeked).warbands == ["T"]
    assert "is for the players" in game.refused(B, ListPlunder(battle=1, gold=501))


def test_the_plunder_moves_when_the_report_is_confirmed(game):
    edit(game, "A", lambda warband: warband.warrior(1).equipment.append("Lantern"))
    begin(game)
    game.do(
        A,
        ListPlunder(
            gold=120, wyrdstone=2, items="sword", defender_lost="Sword", attacker_lost="lantern"
        ),
    )
    game.do(A, Report(names=["A"]))
    assert game.purse("T").gold == 500
    game.do(T, Confirm())
    attacker, defender = game.warband("A"), game.warband("T")
    assert (game.purse("A").gold, attacker.wyrdstone, attacker.stash) == (570, 2, ["Sword"])
    assert (game.purse("T").gold, defender.wyrdstone, defender.stash) == (380, 1, ["Lucky Charm"])
    assert attacker.warriors[0].equipment == defender.notes == []


@pytest.mark.parametrize(
    ("plunder", "cause"),
    [
        ({"gold": 501}, "held 500 gc"),
        ({"wyrdstone": 4}, "held 3 wyrdstone"),
        ({"items": "Sword 3"}, "only ×2"),
        ({"items": "Crown"}, "no item in the cache"),
        ({"items": "Lucky Charm", "defender_lost": "Lucky Charm"}, "no item of T"),
    ],
)
def test_the_plunder_is_at_most_what_was_shown(game, plunder, cause):
    begin(game)
    game.do(GM, Adjust(warband="T", field="gold", amount=100))
    assert cause in game.refused(A, ListPlunder(**plunder))


def test_plunder_listed_after_the_report_needs_the_other_sides_word(game):
    begin(game)
    game.do(T, Report(names=["A"]))
    old = Confirm(battle=1, step=battle(game).step)
    game.do(A, ListPlunder(gold=500))
    assert "own side's report" in game.refused(A, Confirm())
    assert "out of date" in game.refused(T, old)
    game.do(GM, Adjust(warband="T", field="gold", amount=-100))
    assert one(game.do(T, Confirm()), GoldFellShort).taken == 400
    assert (game.purse("A").gold, game.purse("T").gold) == (850, 0)


def list_late(game, player, **plunder):
    """The command behind the card's Confirm button."""
    return one(game.do(player, ListPlunder(**plunder)), ListedLate).offers[0].command


def test_plunder_left_off_the_report_can_follow_with_the_other_sides_word(game):
    agree(game, T, A, "A")
    assert "held 500 gc" in game.refused(A, ListPlunder(gold=501))
    greedy = list_late(game, A, gold=500)
    assert "your own list" in game.refused(A, greedy)
    assert "your own list" in game.refused(A, ListPlunder(gold=500))
    assert "is for the players" in game.refused(B, greedy)
    assert "confirm the list. Plunder: 500 gc" in game.refused(GM, Close())
    modest = list_late(game, T, gold=200)
    assert "settled or replaced" in game.refused(T, greedy)
    assert game.purse("T").gold == 500
    game.do(A, ListPlunder(gold=200))
    assert "settled or replaced" in game.refused(A, modest)
    assert "is over" in game.refused(A, ListPlunder(battle=1, gold=1))
    assert (game.purse("A").gold, game.purse("T").gold) == (650, 300)


def test_a_gm_settles_a_late_list_and_an_undo_goes_back_in_order(game):
    confirmed = agree(game, T, A, "A").entry.number
    settled = game.do(GM, list_late(game, A, wyrdstone=3))
    assert one(settled, Plundered).remark == "Confirmed by a GM."
    assert game.warband("A").wyrdstone == 3
    assert "later actions depend" in game.refused(GM, Undo(action=confirmed))
    for _ in range(3):
        game.do(GM, Undo())
    assert game.warband("T").wyrdstone == 3 and "frozen" in game.refused(T, HIRE)


def test_ruling_8_unlisted_plunder_outlasts_a_close_and_so_does_the_freeze(game):
    agree(game, T, A, "A")
    game.do(GM, Close())
    assert "frozen" in game.refused(T, Give(warband="B", gold=500))
    game.do(T, list_late(game, A, gold=20))
    game.do(T, Give(warband="B", gold=480))
    assert (game.purse("A").gold, game.purse("T").gold) == (470, 0)


def test_a_winning_defender_gains_one_against_all_odds(game):
    agree(game, T, A, "T")
    assert game.warband("T").notes == ["Against All Odds 1"]
    id, motto = game.warband("T").id, "Against All Odds we stand"
    game.arrange(lambda draft: draft.get(Warband, id).notes.append(motto))
    close(game)
    reveal(game)
    close(game)
    bid(game, "A", 1, "T")
    reveal(game)
    agree(game, T, A, "T")
    assert game.warband("T").notes == [motto, "Against All Odds 2"]


def test_only_injuries_and_experience_follow_and_it_earns_no_raid(game):
    agree(game, A, T, "A")
    game.do(A, GainExperience())
    game.refused(A, Explore())
    attacker = game.warband("A")
    assert (attacker.warriors[0].experience, attacker.battles_since_raid) == (2, 0)


@pytest.mark.parametrize(
    "thaw",
    [
        lambda game: (agree(game, A, T, "Draw"), game.do(A, WaivePlunder(battle=1))),
        lambda game: game.do(GM, Cancel()),
        close,
        lambda game: game.rule("ambush.freeze_treasury", "off"),
    ],
    ids=["played", "cancelled", "chapter closed", "house rule"],
)
def test_the_defenders_treasury_is_frozen_until(game, thaw):
    assert "frozen" in game.refused(T, HIRE)
    assert "frozen" in game.refused(T, BuyPoints())
    game.do(A, HIRE)
    thaw(game)
    game.do(T, HIRE)
    assert game.warband("T").models == 2


def test_ransom_is_exempt_from_the_freeze(game):
    game.arrange(after_game("T", out_of_action={1: 1}, enemies=[game.warband("B").id]))
    game.do(T, RollInjuries(dice="6 1"))
    game.do(B, Choose(label="Ransom Captain", typed="60"))
    game.do(T, Choose(label="Pay 60 gc for Captain"))
    assert game.purse("T").gold == 440
    assert "frozen" in game.refused(T, HIRE)


def test_upkeep_is_exempt_from_the_freeze(game):
    game.arrange(
        lambda draft: enlist(draft, warband_named(draft, "T"), "Warlock", Kind.HIRED_SWORD)
    )
    start(game, T, "B")
    agree(game, T, B, "Draw")
    game.do(T, GainExperience())
    game.do(T, Explore(dice="1"))
    game.do(T, PayUpkeep())
    assert game.purse("T").gold == 485
    assert "frozen" in game.refused(T, HIRE)


def test_the_cache_goes_by_its_warbands_new_name(game):
    begin(game)
    game.do(T, RenameWarband(name="Mice"))
    assert one(game.do(A, ShowAmbush()), AmbushStatus).caches[0].defender == "Mice"


@pytest.mark.parametrize("command", [OpenPlunder(), ChooseTerrain(terrain="rural")])
def test_a_warband_without_an_ambuscade_is_told_how_one_comes_about(game, command):
    assert "/ambush bid" in game.refused(B, command)


def test_ruling_8_what_was_shown_stays_frozen_until_it_is_listed(game):
    begin(game)
    close(game)
    assert "frozen" in game.refused(T, Give(warband="B", gold=500))
    agree(game, T, A, "A")
    assert "frozen" in game.refused(T, Give(warband="B", gold=500))
    assert "Only the player of A" in game.refused(T, WaivePlunder(battle=1))
    assert "No plunder can be" in game.refused(replace(A, pressed=True), WaivePlunder(battle=1))
    game.do(T, list_late(game, A, gold=20))
    game.do(T, Give(warband="B", gold=480))
    assert (game.purse("A").gold, game.purse("T").gold) == (470, 0)


def test_an_empty_list_from_the_attacker_waives_the_plunder(game):
    agree(game, T, A, "A")
    game.do(A, ListPlunder())
    game.do(T, HIRE)
    assert "is over" in game.refused(A, ListPlunder(battle=1, gold=1))


@pytest.mark.parametrize(("left", "told"), [(0, []), (5, ["A took 5 gc from T."])])
def test_ruling_8_the_record_claims_no_more_than_moved(game, left, told):
    game.rule("ambush.freeze_treasury", "off")
    agree(game, T, A, "A")
    game.do(T, Give(warband="B", gold=500 - left))
    card = one(game.do(T, list_late(game, A, gold=20)), Plundered)
    lines = game.read(lambda draft: draft.history(ChronicleLine))
    assert [line.text for line in lines if "took" in line.text] == told
    assert game.purse("A").gold == 450 + left and "20" not in card.lines[0]


def test_buying_points_is_reported_once(game):
    outcome = game.do(B, BuyPoints(points=2))
    assert not every(outcome, Paid)
    assert "Paid 100 gc, leaving 400 gc." in game.words(outcome)


def test_a_corrected_winner_moves_the_honour_and_the_plunder_is_taken_once(game):
    begin(game)
    game.do(A, ListPlunder(gold=20, items="Sword"))
    agree(game, A, T, "A")
    assert not every(game.do(GM, Settle(names=["T"])), PurseCorrected)
    assert (battle(game).winner_names, game.warband("T").notes) == (["T"], ["Against All Odds 1"])
    assert (game.purse("A").gold, game.purse("T").gold) == (470, 480)
    assert game.warband("A").stash == ["Sword"]
    with pytest.raises(Refusal, match="the last correction") as refusal:
        game.do(GM, Settle(names=["A"]))
    assert "go on correcting" not in game.shown(GM, refusal.value.offers[0].command)
    assert (battle(game).winner_names, game.warband("T").notes) == (["A"], [])
    assert (game.purse("A").gold, game.purse("T").gold) == (470, 480)


def test_the_last_close_lists_unlisted_plunder_and_a_gm_can_waive_it(game):
    agree(game, A, T, "A")
    game.rule("campaign.chapters", 1)
    assert "list the plunder" in game.refused(GM, Close())
    game.do(GM, WaivePlunder(battle=1))
    assert "list the plunder" not in game.refused(GM, Close())
    game.do(T, Give(warband="B", gold=500))
