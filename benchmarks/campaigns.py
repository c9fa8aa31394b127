"""The campaigns that the benchmark plays in."""

from itertools import cycle, islice

from rules.ambush import BuyPoints, PlaceBid
from rules.campaign import Adjust, Stock
from rules.core import limits
from rules.raid import Burn, EndRaid, EndTurn, Search, StartRaid
from rules.turf import Move, PlaceRest, SetUp
from rules.turf.city import City
from rules.turf.model import Turf
from rules.warband import CreateWarband, Kind, Recruit
from tests.support.game import GM, person

PROFILE = "4 4 4 3 3 1 4 1 8"


def new(game):
    _muster(game, 8)


def old(game, actions):
    _muster(game, limits.WARBANDS)
    raid = [StartRaid(), *[Search(), Search(), EndTurn()] * 2, Burn(building=1), EndRaid(dice="6")]
    for number in islice(cycle(range(1, limits.WARBANDS + 1)), actions // 10):
        allow = Adjust(warband=f"Band {number}", field=Stock.BATTLES_SINCE_RAID, amount=5)
        for actor, command in [(GM, allow), *((_player(number), step) for step in raid)]:
            do_unseen(game, actor, command)


def before_the_reveal(game):
    """The largest map there can be. Every warband moves, and every other one lays an ambush."""
    _muster(game, limits.WARBANDS)
    do_unseen(game, GM, SetUp(streets=limits.STREETS))
    do_unseen(game, GM, PlaceRest())
    city = game.read(lambda draft: draft.get(City))
    for turf in game.read(lambda draft: draft.all(Turf)):
        player = _player(turf.id)
        do_unseen(game, player, Move(to=city.name(city.streets[turf.start].adjacent[0])))
        if turf.id % 2:
            do_unseen(game, player, BuyPoints(points=5))
            do_unseen(game, player, PlaceBid(target=f"Band {turf.id + 1}"))


def do_unseen(game, actor, command):
    """Quicker than `game.do`, which also lays out the cards."""
    game.wait(game.engine.run(game.id, actor, command, game.next_action()))


def _player(number):
    return person(GM.user + number)


def _muster(game, warbands):
    """Warbands of a usual size: five heroes and three groups, with profiles and equipment."""
    for number in range(1, warbands + 1):
        player = _player(number)
        do_unseen(
            game, player, CreateWarband(name=f"Band {number}", faction="Reikland Mercenaries")
        )
        for index in range(8):
            kind, count = (Kind.HERO, 1) if index < 5 else (Kind.HENCHMEN, 3)
            details = {"profile": PROFILE, "equipment": "sword, dagger, bow, light armour"}
            details["experience"] = 20 if kind is Kind.HERO else 5
            do_unseen(
                game, player, Recruit(name=f"Warrior {index}", kind=kind, count=count, **details)
            )
