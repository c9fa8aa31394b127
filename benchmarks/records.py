"""What showing the records costs as a campaign ages: `python -m benchmarks.records`."""

from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from rules.battle import Confirm, GiveAccount, Report, StartBattle
from rules.chapter import ShowStandings
from rules.chapter.results import ShowRecord
from rules.postbattle import PostBattle
from rules.postbattle.commands import RollInjuries
from rules.records import ShowCareer, ShowGraveyard
from rules.warband import EditWarrior
from tests.support.arrange import Arrange, founding
from tests.support.game import ANNA, BORIS, GM, Game

YOUNG, OLD = 12, 500  # battles; the young campaign has just filled a page of each
TARGET = 1.3
RUNS = 100
VIEWS = (ShowStandings(), ShowRecord(), ShowCareer(warrior="Captain"), ShowGraveyard())


def _do(game, actor, command):
    game.wait(game.engine.run(game.id, actor, command, game.next_action()))


def _age(game, battles):
    """In every battle the same captain fells a henchman, who dies and is replaced."""
    for actor, name in ((ANNA, "Gang"), (BORIS, "Rats")):
        for command in founding(name):
            _do(game, actor, command)
    for _ in range(battles):
        for actor, command in [
            (ANNA, StartBattle(opponents=["Rats"], scenario="Skirmish")),
            (ANNA, GiveAccount(took_out="Captain: Lads")),
            (ANNA, Report(names=["Gang"])),
            (BORIS, Confirm()),
            (BORIS, RollInjuries(dice="1")),
            (BORIS, EditWarrior(warrior="Lads", count=4)),
        ]:
            _do(game, actor, command)
        _do(game, GM, Arrange(change=_drop_sequences))


def _drop_sequences(draft):
    for sequence in draft.all(PostBattle):
        draft.remove(sequence)


def milliseconds(old=OLD):
    """Return the median time of all four views in a young campaign and an old one, in turns."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        games = []
        for age in (YOUNG, old):
            games.append(stack.enter_context(closing(Game(Path(folder) / f"{age}.db"))))
            _age(games[-1], age)
        times = [[], []]
        for _ in range(RUNS):
            for game, its in zip(games, times, strict=True):
                start = perf_counter()
                for view in VIEWS:
                    _do(game, ANNA, view)
                its.append((perf_counter() - start) * 1000)
    return [median(each) for each in times]


if __name__ == "__main__":
    young, old = milliseconds()
    print(f"{young:.2f} ms after {YOUNG} battles, {old:.2f} ms after {OLD}")
