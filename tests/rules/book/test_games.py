"""The book in the games themselves: a fight, a raid and a brawl."""

from rules import raid
from rules.battle import StartBattle
from rules.book import Remove
from rules.chapter.offering import known_scenarios
from rules.combat import State
from rules.fight import MakeAttack, Mark, Rout, scene_of
from rules.postbattle import PostBattle
from tests.support.books import book, confirm, table
from tests.support.fights import choir, reavers
from tests.support.game import ANNA, BORIS, GM
from tests.support.war import War


def skirmish(game):
    for player, commands in ((ANNA, reavers()), (BORIS, choir())):
        for command in commands:
            game.do(player, command)
    game.do(ANNA, StartBattle(opponents=["Choir"], scenario="Skirmish"))


def states(game):
    return list(game.read(lambda draft: scene_of(draft, "battle:1").fight.states).values())


def test_without_criticals_a_6_to_wound_is_one_wound(game):
    skirmish(game)
    blow = MakeAttack(attacker="Warriors 1", target="Thralls 1", weapon="Axe", dice="4 6 1")
    assert "critical" in game.shown(ANNA, blow.model_copy(update={"target": "Brethren 1"})).lower()
    game.do(GM, Mark(model="Brethren 1", state=State.STANDING))
    game.rule("combat.criticals", "off")
    assert "critical" not in game.shown(ANNA, blow).lower()
    assert State.KNOCKED_DOWN in states(game)


def test_rout_tests_begin_at_the_campaigns_share(game):
    skirmish(game)
    game.rule("combat.rout_percent", 50)
    for model in ("Thralls 1", "Thralls 2", "Pike"):
        game.do(BORIS, Mark(model=model, state=State.OUT_OF_ACTION))
    assert "routing begins at 4" in game.refused(BORIS, Rout(dice="1 1"))
    game.do(BORIS, Mark(model="Ulf", state=State.OUT_OF_ACTION))
    assert game.do(BORIS, Rout(dice="1 1")).entry.rolls[0].faces == [1, 1]


def test_a_raids_captives_are_worth_what_kills_are(game):
    game.found(ANNA, "Gang")
    game.rule("raid.battles_required", 0)
    game.rule("experience.kill", 3)
    game.do(ANNA, raid.StartRaid(dice="1 2 2 2"))
    game.do(ANNA, raid.Capture(inhabitants=2, hero="Captain"))
    game.do(ANNA, raid.EndRaid())
    [sequence] = game.read(lambda draft: draft.all(PostBattle))
    assert sequence.aftermath.experience == {1: 6}


def test_a_brawl_is_rolled_on_the_gms_chart(game):
    war = War(game, Reavers="Bridge", Rats="Hill")
    confirm(game, book(b"scenario,winning\nThe Weir,gold +10"))
    rows = "2-8,Skirmish\n9-12,the weir,,wyrdstone +1"
    confirm(game, table("Brawls", rows, replaces="turf_uncontrolled"))
    war.reveal(4, 5, Reavers="Elm", Rats="Elm")
    gold = game.purse("Rats").gold
    war.win("Elm", "Rats")
    assert (game.purse("Rats").gold, game.warband("Reavers").wyrdstone) == (gold + 10, 1)


def test_a_scenario_is_removed_by_name(game):
    confirm(game, book(b"scenario\nThe Weir\nThe Mill"))
    assert "Did you mean The Weir" in game.refused(GM, Remove(scenario="the wier"))
    game.do(GM, Remove(scenario="the weir"))
    assert {"The Weir", "The Mill"} & set(game.read(known_scenarios)) == {"The Mill"}


def test_a_raid_tells_a_gms_row_that_brings_no_townsfolk(game):
    game.found(ANNA, "Gang")
    game.rule("raid.battles_required", 0)
    confirm(game, table("Villages", "1-6,Deserted", replaces="raid_townsfolk"))
    said = game.shown(ANNA, raid.StartRaid())
    assert "Deserted" in said and "**No townsfolk**." in said
