"""Two campaigns that differ only in Anna's purse and bid look the same to the others and a GM.

In one she has secretly spent nearly all, so the losses that follow meet an empty purse.
"""

from contextlib import closing, suppress

from rules import battle, book
from rules.ambush import BuyPoints, PlaceBid
from rules.archive import Undo
from rules.campaign import SetRule, ShowLog
from rules.core import Command, Query, Refusal
from rules.postbattle.commands import GainExperience, Shop
from rules.story import TellStory
from rules.warband import CreateWarband, Purse
from rules.warband.approval import Answer
from rules.warband.builder import CarryOut
from rules.warband.hire import Hire
from rules.warband.plans import TYPE, Fitting, Plan
from rules.warband.refit import Refit
from rules.warband.secrets import Peeked
from rules.warband.trading import Buy, TakeBack
from tests.support.books import confirm, table
from tests.support.game import ANNA, BORIS, GM, Game, every, gm_for
from tests.support.npcs import found_npc

ANNAS = 2  # her player id
ABOUT_HER = [{}, {"warband": "Gang"}, {"warband": 1}, {"id": 1}, {"game": "muster:1.1"}]


def every_view():
    """Every query that there is, plain and aimed at Anna's warband."""
    for kind in Command.registry.values():
        for fields in ABOUT_HER if issubclass(kind, Query) else ():
            if fields.keys() <= kind.model_fields.keys():
                with suppress(Refusal):  # it needs other fields
                    yield kind(**fields)


def set_up(game, favour):
    game.do(ANNA, CreateWarband(name="Gang", faction="Reiklanders", gold=700))
    game.found(BORIS, "Rats")
    found_npc(game, "Watch")
    game.do(GM, book.SetCounter(name="Favour", points=2, secret=True))
    confirm(game, table("Toll", "1-6,Toll,,gold -100; Favour -3", when="after_battle"))
    game.arrange(lambda draft: draft.get(Purse, 1).counters_held.update(favour=favour))


def steps(game):
    """What everyone does in both campaigns. With None, Anna has her chance to plot."""
    yield ANNA, Hire(type="Captain", equipment="Sword, Elf Bow")
    gang = game.warband("Gang")
    plan = game.read(lambda draft: Fitting(draft, gang, Plan(TYPE, 1)).plan)
    yield ANNA, CarryOut(id=1, plan=str(plan))
    yield ANNA, Buy(item="Helmet")
    purchase = game.read(lambda draft: draft.number) - 1
    yield ANNA, None
    yield ANNA, Shop()
    yield ANNA, TakeBack(action=purchase)
    yield ANNA, Refit(warrior=1, give_back=["Sword"])
    yield gm_for(ANNA), book.BookIncome(what="Favour", amount=-4, reason="A slight")
    yield gm_for(ANNA), book.BookIncome(what="gold", amount=-300, reason="A fine")
    yield GM, Undo()
    yield ANNA, book.RollTable(table="Toll")
    yield GM, SetRule(name="warband.approval", value="on")
    yield ANNA, book.BookIncome(what="gold", amount=20, reason="A find")
    yield GM, Answer(proposal=1, approve=True)
    yield BORIS, battle.StartBattle(opponents=["Gang"], scenario="Skirmish")
    yield BORIS, battle.Report(names=["Gang"])
    yield ANNA, battle.Confirm()
    yield ANNA, GainExperience()
    yield ANNA, TellStory(text="We won.")


def play(path, is_plotting):
    """Return all that reaches anyone but Anna, and her purse."""
    seen = []

    def note(actor, command):
        outcome = game.wait(game.engine.run(game.id, actor, command, game.next_action()))
        if not every(outcome, Peeked):
            letters = (each for each in outcome.letters if each.player != ANNAS)
            seen.extend(each.model_dump(exclude={"id"}) for each in letters)
            seen.extend(each for each in outcome.handouts if actor != ANNA)

    with closing(Game(path)) as game:
        set_up(game, favour=1 if is_plotting else 20)
        for actor, command in steps(game):
            if command:
                note(actor, command)
            elif is_plotting:
                points = game.purse("Gang").gold // 50
                for plot in (BuyPoints(points=points), PlaceBid(target="Rats")):
                    game.wait(game.engine.run(game.id, actor, plot, plot.tag))
        purse = game.purse("Gang")
        # A workbook holds the time at which it was written.
        views = [view for view in every_view() if not isinstance(view, book.DownloadBook)]
        # The log comes first, since it reminds a GM of what his peeks have shown him.
        for view in sorted(views, key=lambda view: not isinstance(view, ShowLog)):
            for actor in (BORIS, GM):
                try:
                    note(actor, view)
                except Refusal as refusal:
                    seen.append((refusal.message, refusal.offers))
    return seen, purse


def test_neither_a_balance_nor_a_bid_shows_in_any_card_view_or_refusal(tmp_path):
    plotting, poor = play(tmp_path / "plotting.db", True)
    quiet, rich = play(tmp_path / "quiet.db", False)
    assert poor.gold == 0 < rich.gold and poor.counters_held != rich.counters_held
    assert len(quiet) > 100 and plotting == quiet
