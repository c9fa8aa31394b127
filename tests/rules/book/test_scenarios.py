"""A GM's own scenarios."""

from rules.archive import Undo
from rules.battle import GiveAccount, Role
from rules.battle.scenarios import own_scenarios, rulebook_scenarios
from rules.book.editing import Remove, SetCounter
from rules.book.scenarios import RULEBOOK_SCENARIOS
from rules.chapter import OfferScenarios, Rank, Reveal
from rules.chapter.offering import ScenariosOffered
from rules.postbattle import PostBattle
from tests.support.battles import agree, battle, start
from tests.support.books import book, confirm, download, preview, table, workbook
from tests.support.game import ANNA, BORIS, GM, one

BELLS = b"""Our scenarios
Scenario,Briefing,Roles,First turn,Taking part,Winning,Objective,Award,By,Most
The Bells,Ring them.,Fewest defend,Defender,gold +10,Renown +2; xp +1,Bells rung,Renown +1,,2
,,,,,,Climbed the tower,xp +2; item Rope,Hero,
"""


def with_bells(game):
    game.found(ANNA, "Gang")
    game.found(BORIS, "Rats", henchmen=3)
    game.do(GM, SetCounter(name="Renown"))
    confirm(game, book(BELLS))


def test_it_is_rolled_for_fought_and_paid_even_if_removed_afterwards(game):
    with_bells(game)
    confirm(game, table("Ours", "1-6,the bells,,", replaces="scenarios"))
    gold = [game.purse(name).gold for name in ("Gang", "Rats")]
    assert "Ring them." in game.words(start(game, ANNA, "Rats", scenario=None))
    begun = battle(game)
    assert (begun.scenario, begun.side(2).role, begun.first) == ("The Bells", Role.DEFENDER, 2)
    game.do(ANNA, GiveAccount(objectives="bells rung: 3; Climbed the tower: Hero 2"))
    agree(game, ANNA, BORIS, "Gang")
    game.do(BORIS, GiveAccount(objectives="Bells rung"))
    confirm(game, book(BELLS.replace(b"Renown +1", b"Renown +9")))
    game.do(BORIS, GiveAccount(battle=1, warband=2, fallen=["3.1"], objectives="Bells rung: 1"))
    confirm(game, book(b"scenario,briefing\nAnother,\n"))
    game.do(ANNA, GiveAccount(battle=1, warband=1, fallen=["3.1"]))
    purses = [game.purse(name) for name in ("Gang", "Rats")]
    assert [purse.gold - had for purse, had in zip(purses, gold, strict=True)] == [10, 10]
    assert [purse.counters_held for purse in purses] == [{"renown": 4}, {"renown": 1}]
    assert game.warband("Gang").stash == ["Rope"]
    gang, rats = game.read(lambda draft: draft.all(PostBattle))
    assert (gang.aftermath.experience, rats.aftermath.experience) == ({1: 1, 2: 3, 3: 1}, {})


def test_it_is_offered_ranked_and_paired(game):
    with_bells(game)
    offered = one(game.do(GM, OfferScenarios(scenarios="skirmish, the bells")), ScenariosOffered)
    assert (offered.scenarios, offered.unknown) == (["Skirmish", "The Bells"], {})
    for player in (ANNA, BORIS):
        game.do(player, Rank(scenarios="The Bells"))
    game.do(GM, Reveal())
    assert battle(game).scenario == "The Bells"


def test_the_workbook_keeps_it_its_counter_stays_and_it_can_be_undone(game):
    with_bells(game)
    assert preview(game, book(download(game))).pending is None
    assert "The Bells" in game.refused(GM, Remove(counter="Renown"))
    game.do(GM, Undo())
    assert game.read(own_scenarios) == []


def test_the_rulebooks_rows_can_be_copied_whole(game):
    sheet = RULEBOOK_SCENARIOS
    rows = [list(sheet.columns), *map(sheet.cells, sheet.current(None))]
    confirm(game, book(workbook(Scenarios=rows)))
    assert set(game.read(own_scenarios)) == set(rulebook_scenarios().values())


def test_every_fault_is_named_at_once(game):
    file = b"""scenario;first turn;rolls;winning;objective;award
A, B;;;;;
Raid;attacker;count: Crates;glod +5;Loot;
Discovered Treasure;;;roll on Nowhere;;
"""
    faults = game.refused(GM, book(file))
    for fault in ("cannot be none", "no attacker", "not a roll", "Did you mean gold", "both its"):
        assert fault in faults
    assert "runs Discovered Treasure itself" in faults and "Nowhere" in faults
