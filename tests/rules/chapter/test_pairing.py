from dataclasses import replace

from rules.archive.undoing import Undo
from rules.battle import Battle, BeginBattle, Status
from rules.chapter import Close, OfferScenarios, Pair, Rank, Ready, Reveal, ShowChapter
from rules.chapter.offering import ScenariosOffered
from rules.chapter.pairing import PairingsChanged
from rules.chapter.revealing import Revealed
from rules.chapter.status import ChapterStatus
from rules.treasure import Hunt
from tests.support.game import ANNA, BORIS, CLARA, GM, one, person

DORA = person(104)


def offer(game, scenarios="Skirmish, Occupy", **rankings):
    game.do(GM, OfferScenarios(scenarios=scenarios))
    for name, ranking in rankings.items():
        game.do(person(101 + "ABCDE".index(name)), Rank(scenarios=ranking))


def games(game):
    fixtures = one(game.do(ANNA, ShowChapter()), ChapterStatus).fixtures
    return {"".join(each.warbands): each.scenario for each in fixtures}


def test_ruling_4_warbands_are_paired_for_the_best_total_ranking(four):
    offer(four, A="skirmish", B="2 1", C="1, 2", D="OCCUPY > Skirmish")
    four.do(GM, Reveal())
    assert games(four) == {"AC": "Skirmish", "BD": "Occupy"}
    assert [each.status for each in four.read(lambda d: d.all(Battle))] == [Status.ARRANGED] * 2


def test_ruling_4_last_chapters_opponents_are_avoided(four):
    for _ in range(2):
        offer(four, A="1", B="2", C="1", D="2")
        four.do(GM, Reveal())
        paired = games(four)
        four.do(GM, Close(force=True))
    assert set(paired) in ({"AB", "CD"}, {"AD", "BC"})


def test_ruling_4_an_odd_number_makes_one_three_sided_game(four):
    four.found(person(105), "E")
    offer(four, A="1", B="2", C="1", D="2", E="2")
    four.do(GM, Reveal())
    assert games(four) == {"AC": "Skirmish", "BDE": "Occupy"}


def test_ruling_4_those_who_sit_out_are_not_paired(four):
    offer(four, "Skirmish")
    four.do(BORIS, Ready(sit_out=True))
    assert one(four.do(GM, Reveal()), Revealed).sitting_out == ["B"]
    assert games(four) == {"ACD": "Skirmish"}


def test_a_warband_left_alone_is_told_so(four):
    offer(four)
    for player in (BORIS, CLARA, DORA):
        four.do(player, Ready(sit_out=True))
    revealed = one(four.do(GM, Reveal()), Revealed)
    assert (revealed.fixtures, revealed.left_over) == ([], ["A"])


def test_ruling_4_with_nothing_offered_nobody_is_paired(four):
    offer(four)
    offer(four, "none")
    assert "No scenarios are on offer" in four.refused(ANNA, Rank(scenarios="Skirmish"))
    four.do(GM, Reveal())
    assert games(four) == {}


def test_ruling_4_with_a_map_nobody_is_paired(four):
    offer(four)
    mapped = replace(four.engine._families[0], streets=lambda _: {})
    four.engine._families = [mapped, *four.engine._families[1:]]
    assert "With a map" in four.refused(GM, OfferScenarios(scenarios="Occupy"))
    assert "With a map" in four.refused(ANNA, Rank(scenarios="Occupy"))
    four.do(GM, Reveal())
    assert games(four) == {}


def test_ruling_4_a_pairing_on_discovered_treasure_starts_that_game(four):
    offer(four, "discovered treasure, Occupy", A="1", B="1", C="2", D="2")
    four.do(GM, Reveal())
    [hunt] = four.read(lambda draft: draft.all(Hunt))
    assert [hunter.name for hunter in hunt.hunters] == ["A", "B"]

    four.do(GM, Pair(warbands=["A", "B"], scenario="Skirmish"))
    assert four.read(lambda draft: draft.all(Hunt)) == []


def test_scenarios_liked_equally_are_rolled_for(four):
    offer(four, "Skirmish, Occupy, The Pool", A="1 3", B="3 1")
    for player in (CLARA, DORA):
        four.do(player, Ready(sit_out=True))
    four.fate.load(2, 2, 2, 2)  # a rule runs again for each thing that it has to fetch
    [roll] = one(four.do(GM, Reveal()), Revealed).rolls
    assert (roll.sides, roll.faces, games(four)) == (2, [2], {"AB": "The Pool"})


def test_a_ranking_survives_a_change_of_the_offer(four):
    offer(four, "Skirmish, Occupy, The Pool", A="1 3 2", B="1 2 3", C="1 3 2", D="1 2 3")
    offer(four, "The Pool, Occupy")
    four.do(GM, Reveal())
    assert games(four) == {"AC": "The Pool", "BD": "Occupy"}


def test_a_gm_changes_a_pairing_and_those_left_play_each_other(four):
    offer(four, A="1", B="2", C="1", D="2")
    assert "at the reveal" in four.refused(GM, Pair(warbands=["A", "B"]))
    four.do(GM, Reveal())
    assert "Only a GM" in four.refused(ANNA, Pair(warbands=["A", "B"]))
    assert "cannot play itself" in four.refused(GM, Pair(warbands=["A", "a"]))

    four.do(GM, Pair(warbands=["a", "b"], scenario="the pool"))
    assert set(games(four)) == {"AB", "CD"} and games(four)["AB"] == "The Pool"
    assert len(four.read(lambda draft: draft.all(Battle))) == 2

    changed = one(four.do(GM, Pair(warbands=["A", "B", "C"])), PairingsChanged)
    assert (changed.left_over, set(games(four))) == (["D"], {"ABC"})


def test_a_changed_pairing_can_be_undone(four):
    offer(four, A="1", B="2", C="1", D="2")
    for command in (Reveal(), Pair(warbands=["A", "B"]), Undo()):
        four.do(GM, command)
    assert games(four) == {"AC": "Skirmish", "BD": "Occupy"}


def test_a_game_under_way_is_not_broken_up(four):
    offer(four, A="1", B="2", C="1", D="2")
    four.do(GM, Reveal())
    four.do(BORIS, BeginBattle(battle=2))
    before = four.documents()
    assert "Battle 2 (B v D)" in four.refused(GM, Pair(warbands=["A", "B"]))
    assert four.documents() == before


def test_an_offer_is_checked(game):
    assert "Only a GM" in game.refused(ANNA, OfferScenarios(scenarios="Occupy"))
    assert "twice" in game.refused(GM, OfferScenarios(scenarios="Mine, mine"))
    assert "commas" in game.refused(GM, OfferScenarios(scenarios=" , "))
    many = ",".join(f"Game {number}" for number in range(21))
    assert "limit is 20" in game.refused(GM, OfferScenarios(scenarios=many))
    offered = one(game.do(GM, OfferScenarios(scenarios="skirmsh; Bell Tower")), ScenariosOffered)
    assert offered.unknown == {"skirmsh": ["Skirmish"], "Bell Tower": []}
