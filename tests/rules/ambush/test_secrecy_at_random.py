"""Two campaigns that differ only in Anna's secrets look the same to everyone else.

tests/play/test_secrecy.py compares the messages of one such pair. This compares the events of many.
"""

import random
from contextlib import closing

import pytest

from rules.ambush import BuyPoints, Grant, PlaceBid, ShowAmbush, WithdrawBid
from rules.archive import Undo
from rules.archive.records import Download
from rules.battle import StartBattle
from rules.campaign import SetRule
from rules.campaign.adjusting import Adjust
from rules.campaign.views import ShowLog, ShowStatus
from rules.chapter import (
    Close,
    OfferScenarios,
    Preview,
    Rank,
    Ready,
    Reveal,
    SetDeadline,
    SetDms,
    ShowChapter,
    ShowOrders,
    ShowStandings,
    Unready,
)
from rules.core import Refusal
from rules.turf import (
    EditStreet,
    Move,
    Place,
    Regroup,
    RemoveStreet,
    SetOwner,
    SetUp,
    ShowMap,
    ShowParties,
    Station,
    read_map,
)
from rules.warband import CreateWarband, Dismiss, Recruit, ShowWarband
from tests.support.arrange import founding
from tests.support.game import ANNA, BORIS, CLARA, GM, Game, gm_for
from tests.support.war import GRID

BIDS = [
    *(BuyPoints(points=points) for points in (1, 2, 11)),
    *(PlaceBid(target=name) for name in ("Rats", "Orcs", "Gang")),
    WithdrawBid(),
    ShowAmbush(),
    SetDms(on=False),
]
RANKINGS = [Rank(scenarios=names) for names in ("Occupy", "1 2", "none")]
VIEWS = [
    ShowStatus(), ShowLog(), ShowLog(page=2), ShowChapter(), ShowStandings(), ShowOrders(),
    ShowAmbush(), ShowWarband(warband="Gang"), Preview(), Download(), ShowMap(),
]  # fmt: skip
MOVES = [
    (ANNA, Ready()),
    (ANNA, Unready()),
    (ANNA, Recruit(name="Otto", kind="hero")),
    (BORIS, BuyPoints(points=2)),
    (BORIS, PlaceBid(target="Gang")),
    (BORIS, StartBattle(opponents=["Gang"])),
    (CLARA, BuyPoints(warband=1, held=0)),
    (CLARA, WithdrawBid(warband=1)),
    (gm_for(ANNA), Recruit(name="Ulli", kind="hero")),
    (GM, Adjust(warband="Gang", field="gold", amount=-450)),
    (GM, Adjust(warband="Gang", field="gold", amount=100)),
    (GM, Adjust(warband="Gang", field="ambush_points", amount=-1)),
    (GM, Grant(warband="Gang", benefit="informants")),
    (GM, SetRule(name="ambush.point_cost", value="10")),
    (GM, SetDeadline(when="in 3 days")),
    (GM, OfferScenarios(scenarios="Occupy, Breakthrough")),
    (GM, Close()),
    *[(GM, Undo())] * 3,
    *((GM, Undo(action=number)) for number in (2, 6, 7)),
]
OPENING = [
    (ANNA, CreateWarband(name="Gang")),
    (BORIS, CreateWarband(name="Rats")),
    (CLARA, CreateWarband(name="Orcs")),
    (GM, OfferScenarios(scenarios="Skirmish, Occupy")),
]
MAP = [
    *((ANNA, recruit) for recruit in list(founding("Gang"))[1:]),
    (GM, SetUp(file=read_map(GRID))),
    (GM, Place(warband="Gang", street="Abbey")),
]
MARCHES = [
    Move(to="Docks"),
    Move(to="Bridge", party="Hero 2"),
    Regroup(warriors=["Hero 2"]),
    Regroup(warriors=["Hero 2", "Lads"]),
]
MAP_MOVES = [
    (ANNA, Dismiss(warrior="Hero 2")),
    (ANNA, Station(warrior="Otto", street="Docks")),
    (BORIS, ShowMap(share=True)),
    (CLARA, ShowParties()),
    (GM, Place(warband="Gang", street="Inn")),
    (GM, Place(warband="Rats", street="Docks")),
    (GM, RemoveStreet(street="Docks")),
    (GM, EditStreet(street="Bridge", name="Ford")),
    (GM, SetOwner(street="Bridge", warband="Orcs")),
    (GM, SetUp(file=read_map(GRID), replace=True)),
]
ANNAS, BORIS_S = 2, 3  # player ids


def play(path, steps, insiders):
    """All that reaches the others. A step with a third part is one of Anna's secrets."""
    seen, secrets_kept = [], 0
    with closing(Game(path)) as game:
        for place, (actor, command, *secret) in enumerate(steps):
            action = f"secret {place}" if secret else game.next_action()
            try:
                outcome = game.wait(game.engine.run(game.id, actor, command, action))
            except Refusal as refusal:
                seen += [(refusal.message, refusal.offers)] * (actor != ANNA)
            else:
                secrets_kept += bool(secret and outcome.entry)
                # The place of a letter among its action's is in its id, and is shown to nobody.
                letters = [each for each in outcome.letters if each.player not in insiders]
                seen += [each.model_dump(exclude={"id"}) for each in letters]
    return seen, secrets_kept


def assert_alike(tmp_path, steps, insiders=(ANNAS,)):
    quiet, _ = play(tmp_path / "quiet.db", [step for step in steps if len(step) == 2], insiders)
    plotting, secrets_kept = play(tmp_path / "plotting.db", steps, insiders)
    assert secrets_kept >= 2 and quiet, "there was nothing to hide, or nobody looked"
    assert plotting == quiet


def looks(*people):
    return [(actor, view) for actor in people for view in VIEWS]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("has_map", [False, True])
def test_nothing_sealed_shows_before_the_reveal(tmp_path, seed, has_map):
    chance = random.Random(seed)
    plots = [BIDS[0], BIDS[3], *chance.choices(BIDS + (MARCHES * 2 if has_map else RANKINGS), k=10)]
    steps = chance.sample(MOVES + MAP_MOVES * has_map, 15)
    places = sorted(chance.sample(range(len(steps) + len(plots)), len(plots)))
    for place, plot in zip(places, plots, strict=True):
        steps.insert(place, (ANNA, plot, "secret"))
    # Whatever becomes of the rest, she begins with a point and a bid.
    opening = [*OPENING, *MAP * has_map, (ANNA, BIDS[0], "secret"), (ANNA, BIDS[3], "secret")]
    assert_alike(tmp_path, opening + steps + looks(chance.choice([BORIS, CLARA]), GM))


def test_a_failed_bid_shows_neither_at_the_reveal_nor_in_the_chronicle_and_its_dice(tmp_path):
    steps = [
        (BORIS, BuyPoints(points=2)),
        (BORIS, PlaceBid(target="Orcs")),
        (ANNA, BuyPoints(points=1), "secret"),
        (ANNA, PlaceBid(target="Orcs"), "secret"),
        (GM, Reveal()),
        *looks(CLARA, GM),
        (GM, Close(force=True)),
        *looks(GM),
    ]
    assert_alike(tmp_path, OPENING + steps, (ANNAS, BORIS_S))  # a rival raises his cost
