import pytest

from rules.ambush import BuyPoints
from rules.archive import Undo
from rules.battle import GiveAccount
from rules.campaign import SetRule, ShowRules
from rules.campaign.worded import worded_rules
from rules.chapter.offering import known_scenarios
from rules.combat.house_rules import switches_of
from rules.combat.nerves import rout_threshold
from rules.mission import StartMission
from rules.postbattle.commands import GainExperience
from rules.raid import StartRaid
from rules.treasure import StartHunt
from rules.turf.founding import SetUp
from rules.warband import Kind, Recruit
from rules.warband.legality import Inspection
from rules.warband.trading import Buy, Sell
from tests.support.battles import agree, edit, start
from tests.support.books import book, confirm, download, preview
from tests.support.game import ANNA, BORIS, GM

SHEET = b"""Our rules
RULE;Value;Text
Combat.Criticals;No;
combat.rout_percent;50;
No ladders;;Nobody climbs on Sundays.
"""


def test_the_sheet_sets_rules_and_keeps_words(game):
    game.rule("campaign.currency", "crops")
    confirm(game, book(SHEET))
    switches = game.read(switches_of)
    assert (switches.criticals, rout_threshold(9, switches)) == (False, 5)
    assert game.read(lambda draft: draft.money(1)) == "1 crops"
    assert "Nobody climbs on Sundays." in game.shown(ANNA, ShowRules())
    assert preview(game, book(download(game))).pending is None
    game.do(GM, Undo())
    assert (game.read(switches_of).criticals, game.read(worded_rules)) == (True, ())


def test_its_faults_are_named(game):
    refusal = game.refused(GM, book(b"rule,value\nexperience.kil,2\ncombat.criticals,some\nHm,"))
    for cause in ("Did you mean experience.kill", "It takes on, off", "neither a value nor"):
        assert cause in refusal
    many = "rule,text\n" + "".join(f"Rule {n},Words\n" for n in range(101))
    assert "the limit is 100" in game.refused(GM, book(many.encode()))


def test_a_rule_in_words_needs_no_file(game):
    assert "no house rule" in game.refused(GM, SetRule(name="Ladders", value="None at all"))
    game.do(GM, SetRule(name="Ladders", value="None at all", words=True))
    game.rule("ladders", "Two each")
    assert [tuple(dict(each).values()) for each in game.read(worded_rules)] == [
        ("Ladders", "Two each")
    ]
    game.rule("Ladders", "-")
    assert game.read(worded_rules) == ()


@pytest.mark.parametrize(("underdog", "extra"), [("on", 1), ("off", 0)])
def test_experience(game, underdog, extra):
    for name, value in {"survival": 2, "winning": 3, "kill": 4, "underdog": underdog}.items():
        game.rule(f"experience.{name}", value)
    game.found(ANNA, "Gang")
    game.found(BORIS, "Rats")
    edit(game, "Rats", lambda rats: setattr(rats.warriors[0], "experience", 60))
    start(game, ANNA, "Rats")
    game.do(ANNA, GiveAccount(took_out="Hero 2"))
    agree(game, ANNA, BORIS, "Gang")
    game.do(ANNA, GainExperience())
    gained = [each.experience - extra for each in game.warband("Gang").warriors[:2]]
    assert gained == [2 + 3, 2 + 4]


def test_gold_heroes_and_selling(game):
    for name, value in {"starting_gold": 600, "max_heroes": 2, "sell_percent": 80}.items():
        game.rule(f"warband.{name}", value)
    game.found(ANNA, "Gang", faction="Marienburg")
    game.found(BORIS, "Rats")
    assert game.purse("Rats").gold == 600
    start(game, ANNA, "Rats")  # or a sale would be a refund
    game.do(ANNA, Buy(item="Sword", price=10))
    game.do(ANNA, Sell(item="Sword"))
    assert game.purse("Gang").gold == 600 - 10 + 8
    game.do(BORIS, Recruit(name="Third", kind=Kind.HERO))
    rats = game.warband("Rats")
    assert "3 heroes" in game.read(lambda draft: Inspection(draft, rats).warnings())[0]


def test_a_family_that_is_not_in_play_starts_no_game(game):
    game.found(ANNA, "Gang")
    game.found(BORIS, "Rats")
    game.rule("raid.battles_required", 0)
    for family, actor, command in (
        ("raid", ANNA, StartRaid()),
        ("ambush", ANNA, BuyPoints(points=1)),
        ("treasure", ANNA, StartHunt(opponent="Rats")),
        ("mission", ANNA, StartMission()),
        ("turf", GM, SetUp(streets=4)),
    ):
        game.rule(f"{family}.in_play", "off")
        assert f"/gm rule {family}.in_play" in game.refused(actor, command)
    assert "Discovered Treasure" not in game.read(known_scenarios)
