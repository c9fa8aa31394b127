"""The GM's warbands."""

from dataclasses import replace

import pytest

from rules.ambush import BuyPoints, PlaceBid
from rules.archive import HandOver, Undo
from rules.archive.importing import Imported
from rules.battle import Confirm, GiveAccount, OpenForm, Report
from rules.battle.accounts import FormOpened
from rules.battle.ending import BattleFinished
from rules.campaign import ShowStatus
from rules.campaign.views import Status
from rules.chapter import Reveal
from rules.chapter.closing import CampaignEnded, EndCampaign
from rules.chapter.offering import OfferScenarios
from rules.chapter.orders import Ready
from rules.chapter.revealing import Revealed
from rules.chapter.standings import streets_held
from rules.core import limits
from rules.fight import GiveProfile, MakeAttack, PassTurn
from rules.fight.model import Fight
from rules.postbattle import PostBattle
from rules.turf import Move
from rules.turf.board import Board
from rules.turf.founding import Place, unplaced
from rules.warband import RetireWarband
from rules.warband.builder import Build
from rules.warband.npcs import CreateNpc, Play
from rules.warband.secrets import Peeked
from rules.warband.trading import Buy
from rules.warband.views import Roster, ShowWarband
from tests.support.battles import battle, start
from tests.support.files import exported, import_
from tests.support.game import ANNA, BORIS, GM, every, one, person
from tests.support.npcs import found_npc
from tests.support.story import aftermath, play
from tests.support.war import War

CO_GM = replace(person(110), manages_server=True)


@pytest.fixture
def watch(game):
    game.found(ANNA, "Gang")
    return found_npc(game, "Watch")


def mentioned(outcome):
    return {outcome.people[player] for letter in outcome.letters for player in letter.mentions}


def test_any_gm_runs_it_without_a_peek_and_no_player_does(game, watch):
    assert "/gm play" in game.refused(CO_GM, Buy(item="Sword", price=10))
    game.do(CO_GM, Play(warband="watch"))
    outcomes = [game.do(CO_GM, each) for each in (Buy(item="Sword", price=10), Build(id=watch.id))]

    assert game.purse("Watch").gold == 490
    assert not any(every(outcome, Peeked) for outcome in outcomes)
    assert {outcomes[0].people.get(each.player) for each in outcomes[0].letters} == {None, 110}
    for actor, name, sees in [
        (CO_GM, "Watch", True),
        (CO_GM, "Gang", False),
        (ANNA, "Watch", False),
    ]:
        assert bool(one(game.do(actor, ShowWarband(warband=name)), Roster).purse) is sees
    for command in (CreateNpc(name="Cult"), Play(warband="Watch"), Build(id=watch.id)):
        assert "GM" in game.refused(ANNA, command)
    assert "player option" in game.refused(GM, Play(warband="Gang"))
    assert "no warband" in game.refused(person(110), Buy(item="Sword", price=10))  # a GM no more


def test_a_players_report_calls_the_gms_and_any_of_them_sees_the_game_through(game, watch):
    start(game, ANNA, "Watch")
    assert mentioned(game.do(ANNA, Report(names=["Gang"]))) == {GM.user}
    assert "cannot confirm" in game.refused(ANNA, Confirm())
    assert one(game.do(CO_GM, OpenForm(battle=1)), FormOpened).warband == watch.id
    game.do(CO_GM, GiveAccount(battle=1, out="Lads"))
    assert mentioned(game.do(CO_GM, Confirm())) == {ANNA.user}
    assert {each.warband for each in game.read(lambda draft: draft.all(PostBattle))} == {1, 2}

    play(game, aftermath)

    assert game.warband("Watch").warriors[0].experience == watch.warriors[0].experience + 1


def test_a_gm_moves_its_models_in_a_fight_and_is_called_for_its_turn(game, watch):
    start(game, ANNA, "Watch")
    for model in ("Captain (Gang)", "Captain (Watch)"):
        game.do(CO_GM, GiveProfile(model=model, profile="4 3 3 3 3 1 3 1 7"))
    called = mentioned(game.do(ANNA, PassTurn())) | mentioned(game.do(CO_GM, PassTurn()))
    assert GM.user in called | mentioned(game.do(ANNA, PassTurn()))

    blow = MakeAttack(attacker="Captain", target="Captain", weapon="Sword", dice="6 5 6")
    game.do(GM, blow)

    [fight] = game.read(lambda draft: draft.all(Fight))
    assert [key.split(".")[0] for key in fight.felled] == ["1"]  # of the Gang


@pytest.mark.parametrize("agreeing", [Confirm(), Report(names=["Own"])])
def test_a_gm_who_beats_one_with_his_own_warband_is_named_as_confirming(game, agreeing):
    game.found(GM, "Own")
    game.do(GM, CreateNpc(name="Cult"))
    assert one(game.do(GM, ShowWarband()), Roster).warband.name == "Own"
    watch = found_npc(game, "Watch")
    game.do(GM, Play(warband="Own"))
    start(game, GM, "Watch")
    assert one(game.do(GM, OpenForm(battle=1, warband=watch.id)), FormOpened).name == "Watch"
    game.do(GM, Report(names=["Own"]))
    game.do(GM, Play(warband="Watch"))

    assert "in their own game" in one(game.do(GM, agreeing), BattleFinished).remark


@pytest.mark.parametrize("asked", [False, True])
def test_it_is_not_waited_for_and_is_paired_only_when_asked(game, watch, asked):
    game.found(BORIS, "Rats")
    game.do(GM, OfferScenarios(scenarios="Skirmish"))
    for actor in [GM] * asked + [ANNA, BORIS]:
        game.do(actor, Ready())

    revealed = one(game.do(replace(GM, pressed=True), Reveal()), Revealed)

    paired = {name for each in revealed.fixtures for name in each.warbands}
    assert paired == {"Gang", "Rats", *["Watch"] * asked}


def test_it_is_ambushed_but_makes_no_bid(game, watch):
    for command in (BuyPoints(), PlaceBid(target="Gang")):
        assert "secret bids" in game.refused(GM, command)
    game.do(ANNA, BuyPoints())
    game.do(ANNA, PlaceBid(target="Watch"))
    game.do(GM, Reveal())

    assert (battle(game).family, battle(game).versus) == ("ambush", "Gang v Watch")
    waits = one(game.do(CO_GM, ShowStatus()), Status)
    assert watch.player in [wait.player for wait in waits.yours] and waits.others == []


def test_it_takes_and_holds_streets(game):
    war = War(game)
    watch = found_npc(game, "Watch")
    assert not game.read(lambda draft: unplaced(Board(draft)))
    streets = game.read(lambda draft: Board(draft).city.streets)
    home = next(iter(streets.values()))
    game.do(GM, Place(warband="Watch", street=home.name))
    assert not every(game.do(GM, Move(to=streets[home.adjacent[0]].name)), Peeked)
    war.reveal()
    war.close()

    assert len(game.read(streets_held)[watch.id]) == 2


def test_it_neither_wins_the_campaign_nor_takes_honours(game, watch):
    start(game, GM, "Gang")
    game.do(GM, GiveAccount(took_out="Captain: 3", wyrdstone=5))
    game.do(GM, Report(names=["Watch"]))
    game.do(ANNA, Confirm())

    ended = one(game.do(GM, EndCampaign()), CampaignEnded)

    assert [row.name for row in ended.standings.rows] == ["Gang"]
    assert "Watch" not in repr(ended.honours)


def test_it_outlives_its_founder_and_a_file_and_can_become_a_players(game, watch):
    start(game, GM, "Gang")
    game.wait(game.engine.erase(game.id, GM.user))
    file = exported(game)
    assert [each["npc"] for each in file["summary"]["warbands"]] == [False, True]
    assert one(import_(game, file, CO_GM), Imported).unclaimed == []
    game.do(CO_GM, Play(warband="Watch"))

    game.do(CO_GM, HandOver(warband="Watch", user=BORIS.user))
    assert one(game.do(CO_GM, ShowWarband(warband="Watch")), Roster).purse is None
    assert every(game.do(CO_GM, Undo()), Peeked) and game.warband("Watch").is_npc


def test_the_limit_is_16_and_takes_no_players_place(game, monkeypatch):
    monkeypatch.setattr(limits, "WARBANDS", 1)
    for number in range(16):
        game.do(GM, CreateNpc(name=f"Cult {number}"))
    game.found(ANNA, "Gang")
    assert "limit is 16" in game.refused(GM, CreateNpc(name="One more"))
    assert "is full" in game.refused(GM, HandOver(warband="Cult 1", user=BORIS.user))

    game.do(GM, RetireWarband())
    game.do(GM, CreateNpc(name="One more"))
    game.do(GM, Undo())

    assert "no warband" in game.refused(GM, ShowWarband())
