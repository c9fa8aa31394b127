import json

import pytest

from rules import raid
from rules.archive import Undo
from rules.battle.views import BattleBegun
from rules.book import BookIncome, Remove, RollTable, ScheduleTable, SetCounter, ShowTables
from rules.campaign import ShowLog
from rules.chapter import Close, EndCampaign, Peek, Preview, Reveal, ShowStandings
from rules.chapter.closing import CampaignEnded, ChapterClosed
from rules.chapter.standings import StandingsShown
from rules.effects.own import table_id
from rules.postbattle.commands import RollInjuries
from rules.postbattle.rolling import TableRolled
from rules.warband import ShowWarband
from rules.warband.approval import Answer
from tests.support.aftermath import after_game
from tests.support.battles import agree, start
from tests.support.books import confirm, table
from tests.support.files import export
from tests.support.game import ANNA, BORIS, GM, gm_for, one
from tests.support.thumb import controls_of


@pytest.fixture(autouse=True)
def warbands(game):
    game.found(ANNA, "Gang", gold=100)
    game.found(BORIS, "Rats", gold=100)


def booked(what, amount):
    return BookIncome(what=what, amount=amount, reason="Luck")


def scores(standings):
    return {row.name: row.score for row in standings.rows}


def test_a_table_stands_alone_and_is_listed_shown_and_removed(game):
    confirm(game, table("Omens", "1-3,Comet,It falls.,T-1; gold +2D3x10\n4-6,Crow"))
    gold = game.purse("Gang").gold
    game.do(ANNA, RollTable(table="OMENS", warrior="captain", dice="2 1 3"))
    assert game.warband("Gang").warriors[0].changes == {"T": -1}
    assert game.purse("Gang").gold == gold + 40
    assert "Not applied" in game.shown(GM, RollTable(table="Omens", dice="1"))
    assert "Did you mean Omens" in game.refused(ANNA, RollTable(table="Omen"))
    assert "D6, 2 rows" in game.shown(ANNA, ShowTables())
    assert "Comet · It falls." in game.shown(ANNA, ShowTables(table="omens"))
    game.do(GM, Remove(table="omens"))
    assert "no table" in game.refused(ANNA, RollTable(table="Omens"))


def test_a_sequence_under_way_rolls_on_the_table_as_it_is_now(game):
    game.arrange(after_game(out_of_action={1: 1}))
    confirm(game, table("Old", "1-6,Dead,,dead", replaces="serious_injuries"))
    confirm(game, table("Wounds", "2-6,Dead,,dead\n7-12,Limp,,M-1", replaces="Serious Injuries"))
    game.do(ANNA, RollInjuries(dice="3 4"))
    assert game.warband("Gang").warriors[0].changes == {"M": -1}


def test_a_scenario_table_applies_its_effects_and_fills_the_menu(game):
    rows = "1,,Fog.,wyrdstone +1\n2-4,Bridge\n5-6,Ferry"
    confirm(game, table("Ours", rows, replaces="scenarios"))
    outcome = start(game, ANNA, "Rats", scenario=None, dice="1 6 1")
    assert one(outcome, BattleBegun).sheet.scenarios == ["Bridge", "Ferry"]
    assert [game.warband(name).wyrdstone for name in ("Gang", "Rats")] == [1, 1]


def test_a_raids_table_asks_its_questions(game):
    game.rule("raid.battles_required", 0)
    confirm(game, table("Loot", "1-6,Well,,Jewellery +2; well", replaces="raid_search"))
    game.do(ANNA, raid.StartRaid())
    outcome = game.do(ANNA, raid.Search(dice="4"))
    assert one(outcome, raid.plunder.Searched).pieces == 2
    assert one(outcome, TableRolled).rolled[0].report.questions
    assert "Choose" in repr(controls_of(outcome))


def test_a_table_is_rolled_after_each_battle_or_as_a_chapter_opens(game):
    confirm(game, table("Spoils", "1-6,Shard,,wyrdstone +1", when="after_battle"))
    start(game, ANNA, "Rats")
    agree(game, ANNA, BORIS, "Gang")
    assert [game.warband(name).wyrdstone for name in ("Gang", "Rats")] == [1, 1]
    game.do(GM, ScheduleTable(table=table_id("Spoils"), when="chapter_opens"))
    game.do(GM, Reveal())
    outcome = game.do(GM, Close(force=True))
    assert [game.warband(name).wyrdstone for name in ("Gang", "Rats")] == [2, 2]
    closed = one(outcome, ChapterClosed)
    assert len(closed.dice.actions[-1].rolls) == len(outcome.entry.rolls) == 2
    assert {row.stock for row in closed.chronicle.standings.rows} == {1}


def test_a_counter_is_awarded_scores_and_stops_at_nothing(game):
    game.do(GM, SetCounter(name="Renown", points=2))
    confirm(game, table("Fame", "1-3,Up,,renown +D3\n4-6,Down,,Renown -5"))
    game.do(ANNA, RollTable(table="Fame", dice="1 3"))
    standings = one(game.do(BORIS, ShowStandings()), StandingsShown).standings
    assert scores(standings) == {"Gang": 6, "Rats": 0}
    assert "Renown 3" in game.shown(BORIS, ShowWarband(warband="Gang"))
    assert json.loads(export(game))["summary"]["warbands"][0]["counters"] == {"Renown": 3}
    assert "now 0" in game.shown(ANNA, RollTable(table="Fame", dice="4"))
    game.do(GM, Undo())
    assert game.purse("Gang").counters_held == {"renown": 3}


def test_a_secret_counter_is_as_secret_as_gold(game):
    game.do(GM, SetCounter(name="Favour", points=1, secret=True))
    confirm(game, table("Fall", "1-6,Down,,Favour -7"))
    game.do(ANNA, booked("favour", 4000))
    said = [game.shown(ANNA, RollTable(table="Fall"))]
    for actor in (BORIS, GM):
        looks = (ShowWarband(warband="Gang"), ShowStandings(), ShowLog())
        said += [game.shown(actor, look) for look in looks]
    game.rule("campaign.chapters", 1)
    said.append(game.shown(GM, Preview()))
    assert not any("3993" in words for words in said)
    assert "Favour 3993" in game.shown(ANNA, ShowWarband())
    assert "Favour 3993" in game.shown(GM, Peek(warband="Gang"))
    assert scores(one(game.do(GM, EndCampaign()), CampaignEnded).standings)["Gang"] == 3993


def test_booked_income_keeps_the_balance_secret(game):
    gold = game.purse("Gang").gold
    assert str(gold + 13) not in game.shown(ANNA, booked("Gold", 13))
    assert "cannot lose" in game.refused(ANNA, booked("gold", -gold - 14))
    assert "cannot lose" in game.refused(ANNA, booked("wyrdstone", -1))
    assert "Did you mean gold" in game.refused(ANNA, booked("gould", 1))
    game.do(gm_for(ANNA), booked("gold", -gold - 20))
    assert (game.purse("Gang").gold, game.purse("Gang").debt) == (0, 7)


def test_booked_income_waits_for_approval(game):
    game.rule("warband.approval", "on")
    game.do(ANNA, booked("wyrdstone", 2))
    assert game.warband("Gang").wyrdstone == 0
    game.do(GM, Answer(proposal=1, approve=True))
    assert game.warband("Gang").wyrdstone == 2


def test_a_roll_by_hand_waits_for_approval_with_its_typed_dice(game):
    game.rule("warband.approval", "on")
    confirm(game, table("Omens", "1-3,Shards,,wyrdstone +D3\n4-6,Crow"))
    confirm(game, table("Weather", "1-6,Rain"))
    assert "Rain" in game.shown(ANNA, RollTable(table="Weather"))
    assert "surplus" in game.refused(ANNA, RollTable(table="Omens", dice="5 1"))
    asked = game.do(ANNA, RollTable(table="Omens", dice="2 3"))
    assert (game.warband("Gang").wyrdstone, asked.entry.rolls) == (0, [])
    assert "with the dice 2 3" in game.words(asked)
    game.do(GM, Answer(proposal=1, approve=True))
    assert game.warband("Gang").wyrdstone == 3


def test_a_death_is_told_whatever_its_row_is_called(game):
    confirm(game, table("Ruins", "1-6,Falling masonry,,dead"))
    said = game.shown(ANNA, RollTable(table="Ruins", warrior="Hero 2"))
    assert "Hero 2: Falling masonry, dies." in said
    assert "Hero 2" not in [each.name for each in game.warband("Gang").warriors]
