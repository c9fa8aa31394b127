from contextlib import closing, suppress
from itertools import permutations
from random import Random

import pytest

from cogs.kit.layout import messages_of
from rules.archive.undoing import Undo
from rules.battle import Cancel, Forfeit, Settle
from rules.chapter import Close, Reveal
from rules.core import Refusal, perform
from rules.postbattle.commands import RollInjuries
from rules.turf import (
    EndDeclarations,
    Move,
    Place,
    Regroup,
    Reinforce,
    Retreat,
    RollArrival,
    SetUp,
    Station,
)
from rules.turf.board import Board
from rules.turf.city import city_of
from rules.turf.integrity import faults
from rules.turf.model import heroes
from rules.warband import Dismiss, Kind, Recruit, own_warband
from tests.support.arrange import founding
from tests.support.game import GM, Game
from tests.support.war import PLAYERS, War, settled

STARTS = {"Reavers": "Bridge", "Rats": "Hill", "Orcs": "Docks"}


def test_the_outcome_does_not_depend_on_the_order_in_which_moves_came_in(tmp_path):
    moves = {"Reavers": ("Elm", "Abbey"), "Rats": ("Elm", "Gate"), "Orcs": ("Abbey", "Elm")}
    results = []
    for number, order in enumerate(permutations(moves)):
        with closing(Game(tmp_path / f"{number}.db")) as game:
            war = War(game, **STARTS)
            for warband in order:
                war.split(warband, "Hero 2")
                orders = list(zip(moves[warband], ("Captain", "Hero 2"), strict=True))
                for to, party in orders[:: 1 if number % 2 else -1]:
                    war.move(warband, to, party)
            war.reveal()
            results.append((war.brawls(), game.read(Board).turfs))
    assert len(results[0][0]) == 2
    assert all(result == results[0] for result in results)


def check(board):
    assert not list(faults(board.draft))
    for id, turf in board.turfs.items():
        warband = board.warbands[id]
        in_parties = sorted(warrior for party in turf.parties for warrior in party.warriors)
        assert in_parties == sorted(warrior.id for warrior in warband.warriors)
        for party in turf.parties:
            assert heroes(warband, party.warriors) or not party.can_move
    for street in set(board.city.streets) - set(board.brawls):
        staying = {each.warband.id for each in board.pieces_in(street) if not each.party.routed_in}
        assert len(staying) < 2, "enemies share a street in peace"


class Mayhem:
    """Three players and a GM who do anything at all. Most of it is refused."""

    def __init__(self, game, seed):
        self.game, self.random = game, Random(seed)
        self.carried_out = set()
        self.war = War(game, {name: {"heroes": 3} for name in STARTS}, **STARTS)

    def attempt(self, act, *args, **kwargs):
        with suppress(Refusal):
            self.carried_out.add(act(*args, **kwargs).entry.command)
        check(self.game.read(Board))

    def anything(self, times, *kinds):
        choice = self.random.choice
        for _ in range(times):
            board = self.game.read(Board)
            warband = choice(list(board.warbands.values()))
            who = choice([each.name for each in warband.warriors] or ["Nobody"])
            party = choice(board.turfs[warband.id].parties or [None])
            here = board.city.streets[party.street if party and party.street else 5]
            near, head = board.city.name(choice(here.adjacent)), party and party.warriors[0]
            commands = {
                "move": Move(to=near, party=head),
                "split": Regroup(warriors=[who]),
                "swap": Regroup(warriors=["Lads"], join=who),
                "hire": Recruit(name=f"New {self.random.random()}", kind=choice(list(Kind))),
                "dismiss": Dismiss(warrior=who),
                "station": Station(warrior=who, street=near),
                "reinforce": Reinforce(everyone=True, street=near),
                "arrive": RollArrival(),
                "injuries": RollInjuries(),
                "retreat": Retreat(to=near),
            }
            self.attempt(self.game.do, PLAYERS[warband.name], commands[choice(kinds)])

    def fall_back(self):
        """Each routed party tries a few ways out, which chance alone would hardly ever hit."""
        board = self.game.read(Board)
        for id, turf in board.turfs.items():
            player = PLAYERS[board.warbands[id].name]
            for party in (each for each in turf.parties if each.routed_in and each.street):
                self.attempt(self.game.do, player, RollInjuries())
                for to in self.random.sample(board.city.streets[party.street].adjacent, 2):
                    self.attempt(self.game.do, player, Retreat(party=party.warriors[0], to=to))

    def play(self, battle):
        war, choice = self.war, self.random.choice
        self.attempt(war.begin, battle.street)
        self.anything(2, "arrive")
        names = [side.name for side in battle.sides]
        ending = self.random.randrange(8)
        if ending == 0:
            self.attempt(self.game.do, GM, Cancel(battle=battle.id))
        elif ending == 1:
            self.attempt(self.game.do, GM, Forfeit(battle=battle.id, names=names[:1]))
        elif ending > 2:
            winners = self.random.sample(names, self.random.randrange(len(names)))
            hurt = {choice(names): choice(["Captain", "Hero 2"])}
            self.attempt(war.win, battle.street, *winners, hurt=hurt)


@pytest.mark.parametrize("seed", range(2))
def test_every_warrior_is_in_one_party_and_a_gm_can_always_move_the_campaign_on(game, seed):
    mayhem = Mayhem(game, seed)
    for chapter in range(1, 7):
        mayhem.anything(5, "split", "split", "swap", "hire", "dismiss", "station", "retreat")
        mayhem.anything(7, "move")
        mayhem.attempt(game.do, GM, Undo())
        mayhem.war.reveal()
        mayhem.anything(5, "reinforce")
        mayhem.attempt(game.do, GM, EndDeclarations())
        for battle in mayhem.war.brawls():
            mayhem.play(battle)
            mayhem.anything(3, "injuries", "injuries", "retreat", "dismiss")
        if chapter % 2:  # in the others, the close must force the retreats
            mayhem.fall_back()
        mayhem.attempt(game.do, GM, Undo())
        mayhem.war.close(force=True)
        check(game.read(Board))
        assert game.read(lambda draft: draft.campaign.chapter) == chapter + 1
    assert mayhem.carried_out >= {each.tag for each in (Move, Regroup, Settle, Retreat, Undo)}


def test_a_reveal_of_32_warbands_on_200_streets_is_a_few_messages(game):
    game.do(GM, SetUp(streets=200))
    city, random = game.read(city_of), Random(0)

    def crowd(draft):
        for number in range(1, 33):
            draft.player = draft.player_of(1000 + number)
            for command in founding(f"{number} {'Long name ' * 5}"):
                perform(draft, command)
            perform(draft, Place(warband=own_warband(draft).name, street=city.name(number)))
            to = random.choice(city.streets[number].adjacent)
            perform(draft, Move(to=city.name(to)))

    game.arrange(crowd)
    revealed = game.do(GM, Reveal())

    assert len(game.read(Board).brawls) > 4
    public = [letter for letter in revealed.letters if letter.is_public]
    assert sum(len(game.wait(messages_of(letter, revealed.people))) for letter in public) <= 5
    assert len(settled(game.do(GM, Close(force=True))).loot) == 32
