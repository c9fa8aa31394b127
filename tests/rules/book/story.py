"""A GM's book, for the tests that go through every family: see `tests.support.families`."""

from rules import book
from rules.campaign import SetRule
from rules.warband.hire import Hire
from tests.support.books import preview, table, workbook
from tests.support.game import ANNA, BORIS, GM

OMENS = "1-3,Comet,,Renown +D3; Favour +1; gold +5\n4-6,Crow,,Favour -2; leader: xp +2; miss 1"
LISTS = book.PreviewBook(
    file=workbook(
        Items=[["item", "category", "price", "strength"], ["Gaff", "melee", 8, 1]],
        Swords=[["hired sword", "cost", "equipment"], ["Halfling Scout", 1, "Gaff"]],
        Rules=[["rule", "value", "text"], ["experience.kill", 2], ["Fog", None, "It is thick."]],
    )
)


def story(game):
    yield GM, book.SetCounter(name="Renown", points=2)
    yield GM, book.SetCounter(name="Favour", secret=True)
    game.do(GM, book.ConfirmChange(pending=preview(game, table("Omens", OMENS)).pending))
    yield ANNA, book.RollTable(table="omens", dice="2 3")
    yield BORIS, book.BookIncome(what="favour", amount=3, reason="A bribe")
    yield BORIS, book.RollTable(table="Omens", dice="5")
    yield ANNA, book.BookIncome(what="gold", amount=-5, reason="A toll")
    game.do(GM, book.ConfirmChange(pending=preview(game, LISTS).pending))
    yield ANNA, Hire(type="Halfling Scout")
    yield GM, SetRule(name="Fog", value="It has lifted.")
    yield GM, book.Remove(table="Omens", counter="Favour")


def typed(pick):
    random = pick.random
    yield random.choice(
        [
            book.SetCounter(name="Renown", points=pick.number, secret=pick.number > 3),
            table("Omens", "1-3,Comet,,gold -D6\n4-6,Crow,,xp +2", when="after_battle"),
            book.Remove(**random.choice([{"table": "Omens"}, {"counter": "Renown"}])),
        ]
    )
    yield book.RollTable(
        table=random.choice(["Omens", "serious_injuries"]), warrior=pick.warrior, dice=pick.dice
    )
    what = random.choice(["gold", "wyrdstone", "Renown"])
    yield book.BookIncome(what=what, amount=pick.number - 3, reason="Luck")
