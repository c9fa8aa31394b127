"""A warband is built and goes shopping: see `tests.support.families`."""

from rules.postbattle.commands import Page, Shop
from rules.postbattle.shop import Act, Deal, checksum
from rules.warband import CreateWarband, warband_named
from rules.warband.builder import Build, CarryOut, RollFirstSpell, TakeList
from rules.warband.hire import Hire
from rules.warband.plans import SWORD, TYPE, WARRIOR, Fitting, Plan
from rules.warband.refit import Refit
from tests.support.game import GM

NAME = "Lanterns"


def story(game):
    def read(look):
        return game.read(lambda draft: look(draft, warband_named(draft, NAME)), GM)

    def planned(source, number, **choices):
        first = read(lambda draft, warband: Fitting(draft, warband, Plan(source, number)).plan)
        return CarryOut(id=id, plan=str(first._replace(**choices)))

    game.do(GM, CreateWarband(name=NAME))
    id = game.warband(NAME).id
    yield GM, TakeList(id=id, faction="Marienburg")
    yield GM, planned(TYPE, 0, buy=(0, 3))
    yield GM, planned(TYPE, 3, models=3)
    yield GM, planned(SWORD, 4)
    yield GM, Hire(type="Warlock", name="Zed")
    captain, group, sword, zed = (each.id for each in game.warband(NAME).warriors)
    yield GM, RollFirstSpell(id=id, warrior=zed)
    yield GM, planned(WARRIOR, group, models=2, buy=(1,))
    yield GM, planned(WARRIOR, sword, models=0)
    yield GM, Hire(type="Champion", equipment="Elf Bow")
    yield GM, Deal(id=id, act=Act.BUY, who=captain, item="Helmet", seen=read(checksum))
    yield GM, Deal(id=id, act=Act.STASH, who=captain, item="0", seen=read(checksum))
    yield GM, Deal(id=id, act=Act.JOIN, who=group, seen=read(checksum))


def typed(pick):
    yield pick.random.choice(
        [
            Build(),
            Hire(type="Warlock"),
            Hire(type="Marksman", equipment="Elf Bow, 2x Dagger", dice=pick.dice),
            Refit(warrior=pick.number, count=pick.number % 3),
        ]
    )
    yield Shop(page=pick.random.choice([*Page]))
