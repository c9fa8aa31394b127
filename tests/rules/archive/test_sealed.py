"""Undo, export and import beside sealed orders, deadlines, the reveal and the close."""

import pytest

from rules.ambush import BuyPoints, PlaceBid, WithdrawBid
from rules.archive import Undo
from rules.archive.importing import Imported
from rules.archive.undoing import Undone
from rules.battle import Battle
from rules.campaign import Adjust
from rules.chapter import Close, Phase, Reveal, phase
from rules.chapter.closing import ChapterClosed
from rules.chapter.deadlines import SetDeadline
from rules.chapter.offering import OfferScenarios
from rules.chapter.orders import Rank, Ready
from rules.chapter.reminders import GamesDue
from rules.core.alarm import Alarm
from rules.raid import EndRaid, StartRaid
from rules.turf import AddStreet, Move, Place, SetUp, read_map
from rules.turf.model import Turf
from rules.warband import CreateWarband, Dismiss, Recruit, RetireWarband
from tests.support.files import export, exported, import_
from tests.support.game import ANNA, BORIS, CLARA, GM, Game, every, gm_for, one
from tests.support.war import GRID


@pytest.fixture(autouse=True)
def warbands(game):
    game.found(ANNA, "Gang", gold=0)
    game.found(BORIS, "Rats")


def did(game, actor, command):
    return game.do(actor, command).entry.number


def undo(game, number=None):
    return one(game.do(GM, Undo(action=number)), Undone)


def ambushes(game):
    return [battle.versus for battle in game.read(lambda draft: draft.all(Battle))]


def test_a_secret_purchase_and_bid_neither_block_an_undo_nor_are_lost(game):
    game.do(GM, Adjust(warband="Gang", field="gold", amount=120))
    game.do(ANNA, BuyPoints(points=2))
    game.do(ANNA, PlaceBid(target="Rats"))

    undo(game)

    purse = game.purse("Gang")
    assert (purse.gold, purse.debt, purse.ambush_points) == (0, 100, 2)
    game.do(GM, Reveal())
    assert ambushes(game) == ["Gang v Rats"]


def test_a_bid_whose_points_are_taken_back_fails_at_the_reveal(game):
    game.do(GM, Adjust(warband="Gang", field="ambush_points", amount=2))
    game.do(ANNA, PlaceBid(target="Rats"))
    undo(game)
    game.do(GM, Reveal())
    assert ambushes(game) == []


def test_bids_by_and_on_a_warband_whose_founding_is_undone_lapse(game):
    game.do(CLARA, CreateWarband(name="Choir"))
    for actor, target in [(CLARA, "Gang"), (BORIS, "Choir")]:
        game.do(actor, BuyPoints())
        game.do(actor, PlaceBid(target=target))
    undo(game)
    game.do(GM, Reveal())
    assert ambushes(game) == []
    import_(game, export(game))


@pytest.mark.parametrize("undos", [1, 2, 3])
def test_a_move_lapses_when_its_street_its_party_or_the_map_is_undone(game, undos):
    game.do(GM, SetUp(file=read_map(GRID)))
    game.do(GM, Place(warband="Gang", street="Abbey"))
    game.do(GM, AddStreet(name="Well", adjacent="Abbey"))
    game.do(ANNA, Move(to="Well"))
    for _ in range(undos):
        undo(game)
    game.do(GM, Reveal())
    game.do(GM, Close())
    assert exported(game)["summary"]["warbands"][0]["streets"] == (["Abbey"] if undos == 1 else [])


def test_a_place_on_the_map_depends_on_the_hiring_of_those_who_stand_there(game):
    hired = did(game, ANNA, Recruit(name="Otto", kind="hero"))
    game.do(GM, SetUp(file=read_map(GRID)))
    placed = did(game, GM, Place(warband="Gang", street="Abbey"))
    assert f"#{placed} turf" in game.refused(GM, Undo(action=hired))


def test_a_warrior_whose_dismissal_is_undone_joins_a_map_that_was_made_since(game):
    dismissed = did(game, ANNA, Dismiss(warrior="Hero 2"))
    game.do(GM, SetUp(file=read_map(GRID)))
    game.do(GM, Place(warband="Gang", street="Abbey"))
    undo(game, dismissed)
    [party] = game.read(lambda draft: draft.get(Turf, 1)).parties
    assert sorted(party.warriors) == [1, 2, 3]


def test_being_ready_depends_on_the_founding_but_not_on_a_hiring(game):
    founded = did(game, CLARA, CreateWarband(name="Choir"))
    hired = did(game, CLARA, Recruit(name="Alto", kind="hero"))
    ready = did(game, CLARA, Ready())
    undo(game, hired)
    assert f"#{ready}" in game.refused(GM, Undo(action=founded))


def test_an_order_that_a_gm_gave_is_a_peek_and_stays(game):
    game.do(BORIS, BuyPoints())
    game.do(gm_for(BORIS), PlaceBid(target="Gang"))
    assert "is a peek" in game.refused(GM, Undo())


def test_a_reveal_and_a_close_are_final_and_hold_what_they_built_on(game):
    game.rule("raid.battles_required", 0)
    adjusted = did(game, GM, Adjust(warband="Rats", field="gold", amount=5))
    game.do(ANNA, StartRaid())
    raided = did(game, ANNA, EndRaid(dice="6"))
    offered = did(game, GM, OfferScenarios(scenarios="Skirmish"))
    revealed = did(game, GM, Reveal())
    assert "is a reveal, which cannot be undone" in game.refused(GM, Undo())
    assert f"#{revealed} a reveal" in game.refused(GM, Undo(action=offered))
    closed = did(game, GM, Close(force=True))
    assert "close, which cannot be undone" in game.refused(GM, Undo())
    assert f"#{closed} a chapter's close" in game.refused(GM, Undo(action=raided))
    undo(game, adjusted)


def test_a_reveal_by_the_clock_is_final_too(game):
    game.do(GM, SetDeadline(when="2026-01-03 12:00"))
    game.pass_time(days=3)
    assert "is a reveal" in game.refused(GM, Undo())


def test_an_undone_deadline_does_not_ring_though_its_reminder_has(game):
    game.do(GM, SetDeadline(when="2026-01-09 12:00"))
    moved = did(game, GM, SetDeadline(when="2026-01-03 12:00"))
    assert game.pass_time(days=2)

    assert undo(game).number == moved

    game.pass_time(days=6)
    assert game.read(phase) is Phase.ORDERS
    game.pass_time(days=1)
    assert game.read(phase) is Phase.BATTLES


def test_an_undo_does_not_reveal_by_bringing_back_a_deadline_that_has_passed(game):
    game.do(GM, SetDeadline(when="2026-01-03 12:00"))
    game.do(GM, SetDeadline(when="2026-01-09 12:00"))
    game.pass_time(days=4)
    assert undo(game).missed_deadline
    assert game.read(lambda draft: draft.all(Alarm)) == []


@pytest.mark.parametrize(("days", "missed"), [(0, False), (5, True)])
def test_an_import_keeps_a_deadline_only_if_it_is_still_ahead(game, days, missed):
    game.do(GM, SetDeadline(when="2026-01-03 12:00"))
    data = export(game)
    game.pass_time(days=days)
    assert one(import_(game, data), Imported).missed_deadline is missed
    game.pass_time(days=5)
    assert game.read(phase) is (Phase.ORDERS if missed else Phase.BATTLES)


def test_after_an_import_nobody_is_ready_so_no_early_reveal_runs_without_orders(game):
    game.rule("chapter.reveal_early", "on")
    game.do(ANNA, Ready())
    assert one(import_(game, export(game)), Imported).ready == ["Gang"]

    game.do(BORIS, Ready())
    game.pass_time(minutes=1)
    assert game.read(phase) is Phase.ORDERS
    game.do(ANNA, Ready())
    game.pass_time(minutes=1)
    assert game.read(phase) is Phase.BATTLES


def test_an_import_after_the_deadline_takes_orders_again(game):
    game.do(GM, SetDeadline(when="2026-01-03 12:00"))
    data = export(game)
    game.pass_time(days=5)
    assert one(import_(game, data), Imported).deadline is None
    game.do(BORIS, BuyPoints())
    game.do(BORIS, PlaceBid(target="Gang"))


def test_an_import_takes_the_weekly_rhythm_up_again(game):
    game.do(GM, OfferScenarios(scenarios="Skirmish"))
    game.do(GM, SetDeadline(when="every friday 20:00"))
    sealed = export(game)
    game.pass_time(days=2)
    revealed = export(game)
    game.pass_time(days=9)  # to Monday the 12th

    assert f"{one(import_(game, sealed), Imported).deadline:%d %H:%M}" == "16 20:00"
    assert game.pass_time(days=5) and game.read(phase) is Phase.BATTLES
    assert not one(import_(game, revealed, channel=12), Imported).takes_orders
    assert any(every(outcome, GamesDue) for outcome in game.pass_time(days=7))


def test_an_imported_chapter_publishes_only_the_dice_of_its_new_secret(game):
    game.rule("raid.battles_required", 0)
    game.do(ANNA, StartRaid())
    import_(game, export(game))
    started = did(game, BORIS, StartRaid())
    game.do(GM, Reveal())
    dice = one(game.do(GM, Close(force=True)), ChapterClosed).dice
    assert [action.number for action in dice.actions] == [started]


def export_after(path, *orders):
    game = Game(path)
    try:
        game.found(ANNA, "Gang")
        game.found(BORIS, "Rats")
        game.do(GM, OfferScenarios(scenarios="Skirmish, Breakthrough"))
        game.do(ANNA, BuyPoints())
        for actor, order in orders:
            game.do(actor, order)
        file = exported(game)
    finally:
        game.close()
    for entry in file["log"]:
        del entry["action"]  # Discord's ids do not count up, as the fixture's do
    return file


@pytest.mark.parametrize(
    "lapsing", [(ANNA, RetireWarband()), (GM, SetUp(file=read_map(GRID), replace=True))]
)
def test_an_export_does_not_show_that_an_undo_met_sealed_orders(tmp_path, lapsing):
    placed = [(GM, SetUp(file=read_map(GRID))), (GM, Place(warband="Gang", street="Abbey"))]
    orders = [(ANNA, Move(to="Bridge")), (ANNA, PlaceBid(target="Rats"))]
    quiet = export_after(tmp_path / "quiet.db", *placed, lapsing, (GM, Undo()))
    busy = export_after(tmp_path / "busy.db", *placed, *orders, lapsing, (GM, Undo()))
    assert busy == quiet


def test_an_export_is_the_same_whether_or_not_orders_were_given(tmp_path):
    quiet = export_after(
        tmp_path / "quiet.db",
        (ANNA, BuyPoints()),
        (gm_for(BORIS), Rank(scenarios="none")),
        (ANNA, Ready()),
    )
    busy = export_after(
        tmp_path / "busy.db",
        *[(ANNA, PlaceBid(target="Rats")), (ANNA, WithdrawBid())],
        *[(ANNA, PlaceBid(target="Rats"))] * 2,
        (ANNA, BuyPoints()),
        (ANNA, Rank(scenarios="Breakthrough")),
        (gm_for(BORIS), Rank(scenarios="Skirmish")),
        (ANNA, Ready(sit_out=True)),
        (ANNA, Ready()),
    )
    assert busy == quiet and Rank.tag not in str(busy)
    assert busy["summary"]["warbands"][0]["ambush_points"] == 2


def test_once_revealed_a_chapters_orders_are_in_the_exported_log(game):
    game.do(BORIS, BuyPoints())
    game.do(BORIS, PlaceBid(target="Gang"))
    game.do(GM, Reveal())
    assert "ambush.bid" in [entry["command"] for entry in exported(game)["log"]]
