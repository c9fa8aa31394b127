"""Turf War on a small map, driven by the names of things."""

from rules.battle import Battle, BeginBattle, GiveAccount, Settle
from rules.chapter import Close, Reveal
from rules.chapter.closing import ChapterClosed
from rules.turf import Move, Place, Regroup, SetOwner, SetUp, read_map
from rules.turf.board import Board
from tests.support.game import ANNA, BORIS, CLARA, GM, one

#   Abbey --- Bridge --- Cross
#     |         |          |
#   Docks ---- Elm ---- Forge
#     |         |          |
#   Gate ----- Hill ---- Inn
GRID = b"""street,adjacent,x,y
Abbey,Bridge;Docks,0,0
Bridge,Cross;Elm,1,0
Cross,Forge,2,0
Docks,Elm;Gate,0,1
Elm,Forge;Hill,1,1
Forge,Inn,2,1
Gate,Hill,0,2
Hill,Inn,1,2
Inn,,2,2
"""
PLAYERS = {"Reavers": ANNA, "Rats": BORIS, "Orcs": CLARA}


def settled(closed):
    """Turf War's page of the chronicle."""
    [page] = one(closed, ChapterClosed).chronicle.pages
    return page


class War:
    """Each warband has Captain, Hero 2 and four Lads, unless `details` say otherwise."""

    def __init__(self, game, details=None, **starts):
        self.game = game
        game.do(GM, SetUp(file=read_map(GRID)))
        for name, street in starts.items():
            game.found(PLAYERS[name], name, **(details or {}).get(name, {}))
            game.do(GM, Place(warband=name, street=street))

    def do(self, warband, command):
        return self.game.do(PLAYERS[warband], command)

    def refused(self, warband, command):
        return self.game.refused(PLAYERS[warband], command)

    def give(self, warband, *streets):
        for street in streets:
            self.game.do(GM, SetOwner(street=street, warband=warband))

    def split(self, warband, *warriors):
        return self.do(warband, Regroup(warriors=list(warriors)))

    def move(self, warband, to, party=None):
        return self.do(warband, Move(to=to, party=party))

    def reveal(self, *dice, **moves):
        for warband, to in moves.items():
            self.move(warband, to)
        self.game.fate.load(*dice)
        outcome = self.game.do(GM, Reveal())
        assert not self.game.fate.loaded, "the reveal did not roll those dice"
        return outcome

    def close(self, force=False):
        return self.game.do(GM, Close(force=force))

    def begin(self, street):
        return self.game.do(GM, BeginBattle(battle=self.brawl(street).id))

    def win(self, street, *winners, hurt=None):
        """Play the brawl out. Every side hands in its form, with those who are `hurt`."""
        if self.brawl(street).status == "arranged":
            self.begin(street)
        battle = self.brawl(street)
        for side in battle.sides:
            if side.took_part:
                out = (hurt or {}).get(side.name, "")
                self.do(side.name, GiveAccount(battle=battle.id, out=out, wyrdstone=0))
        return self.game.do(GM, Settle(battle=battle.id, names=list(winners)))

    def brawls(self):
        return self.game.read(lambda draft: draft.all(Battle))

    def brawl(self, street):
        [battle] = [each for each in self.brawls() if each.street == street]
        return battle

    def roles(self, street):
        return {side.name: side.role for side in self.brawl(street).sides}

    def streets(self, warband):
        id = self.game.warband(warband).id
        board = self.game.read(Board)
        return board.city.names(board.turfs[id].streets)

    def parties(self, warband):
        """Sorted `(street, names)`; a scattered party's street is empty."""
        band, board = self.game.warband(warband), self.game.read(Board)
        return sorted(
            (
                board.city.name(party.street) if party.street else "",
                sorted(band.warrior(id).name for id in party.warriors),
            )
            for party in board.turfs[band.id].parties
        )

    def places(self, warband):
        return [street for street, _ in self.parties(warband)]
