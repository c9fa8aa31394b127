"""What showing the records costs as a campaign ages: `python -m benchmarks.records`."""

from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.campaigns import do_unseen
from rules.battle import Confirm, GiveAccount, Report, StartBattle
from rules.chapter import Close, Reveal, ShowStandings
from rules.chapter.results import ShowRecord
from rules.postbattle import PostBattle
from rules.postbattle.commands import RollInjuries
from rules.records import ShowCareer, ShowGraveyard
from rules.warband import Dismiss, EditWarrior, Recruit
from tests.support.arrange import Arrange, founding
from tests.support.game import ANNA, BORIS, GM, Game

YOUNG, OLD = 12, 500  # battles; the young campaign has just filled a page of each
GONE = 250  # warriors who have left one warband
TARGET = 1.3
RUNS = 100
VIEWS = (ShowStandings(), ShowRecord(), ShowCareer(warrior="Captain"), ShowGraveyard())


def _age(game, battles, gone):
    """In every battle the same captain fells a henchman, who dies and is replaced.

    A chapter closes after every fifth battle, and at the end `gone` heroes join and leave.
    """
    for actor, name in ((ANNA, "Gang"), (BORIS, "Rats")):
        for command in founding(name):
            do_unseen(game, actor, command)
    for number in range(1, battles + 1):
        for actor, command in [
            (ANNA, StartBattle(opponents=["Rats"], scenario="Skirmish")),
            (ANNA, GiveAccount(took_out="Captain: Lads")),
            (ANNA, Report(names=["Gang"])),
            (BORIS, Confirm()),
            (BORIS, RollInjuries(dice="1")),
            (BORIS, EditWarrior(warrior="Lads", count=4)),
        ]:
            do_unseen(game, actor, command)
        do_unseen(game, GM, Arrange(change=_drop_sequences))
        if number % 5 == 0:
            do_unseen(game, GM, Reveal())
            do_unseen(game, GM, Close(force=True))
    for number in range(gone):
        do_unseen(game, ANNA, Recruit(name=f"Passer-by {number}", kind="hero"))
        do_unseen(game, ANNA, Dismiss(warrior=f"Passer-by {number}"))


def _drop_sequences(draft):
    for sequence in draft.all(PostBattle):
        draft.remove(sequence)


def milliseconds(old=OLD, gone=0):
    """Return the median time of all four views in a young campaign and an old one, in turns."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        games = []
        for age, its_gone in ((YOUNG, 0), (old, gone)):
            games.append(stack.enter_context(closing(Game(Path(folder) / f"{len(games)}.db"))))
            _age(games[-1], age, its_gone)
        times = [[], []]
        for _ in range(RUNS):
            for game, its in zip(games, times, strict=True):
                start = perf_counter()
                for view in VIEWS:
                    do_unseen(game, ANNA, view)
                its.append((perf_counter() - start) * 1000)
    return [median(each) for each in times]


if __name__ == "__main__":
    young, old = milliseconds()
    print(f"{young:.2f} ms after {YOUNG} battles, {old:.2f} ms after {OLD}")
    young, old = milliseconds(YOUNG, GONE)
    print(f"{young:.2f} ms, and {old:.2f} ms once {GONE} warriors have left the warband")
