"""Finding the location that matching dice show, and the named effects of the locations."""

from collections import Counter
from collections.abc import Callable, Iterable

from rules.effects import Do, Row, Table, Verb, rulebook_tables
from rules.postbattle import encounters
from rules.postbattle.changes import raise_zombies
from rules.postbattle.clerk import Question
from rules.postbattle.interpreter import Subject, performs
from rules.warband.traits import WarbandTrait

GUIDE, CATACOMBS = WarbandTrait.GUIDE.note, WarbandTrait.CATACOMBS.note

_CHOICES: dict[Verb, Callable[[], Question]] = {
    Verb.FAVOUR: encounters.Favour,
    Verb.GRAVES: encounters.Graves,
    Verb.MANUAL: encounters.Manual,
    Verb.NOTEBOOK: encounters.Notebook,
    Verb.PRISONER: encounters.FreedPrisoner,
    Verb.THE_PIT: encounters.ThePit,
    Verb.WELL: encounters.Well,
}


def location_of(faces: Iterable[int], chart: Table | None = None) -> Row | None:
    """Return the row of the largest set of dice; of two as large, the higher."""
    size, face = max((size, face) for face, size in Counter(faces).items())
    chart = chart or rulebook_tables()["exploration"]
    return chart.row(int(str(face) * size)) if size > 1 else None


@performs(*_CHOICES)
def _choice(finder: Subject, effect: Do) -> None:
    finder.clerk.ask(_CHOICES[effect.verb]())


@performs(Verb.TAVERN, Verb.WARDOG)
def _leaders_test(finder: Subject, effect: Do) -> None:
    trial = encounters.TavernTrial() if effect.verb is Verb.TAVERN else encounters.WardogTrial()
    trial.take(finder.clerk, finder.clerk.warband.warrior(finder.clerk.warband.leader))


@performs(Verb.ZOMBIES)
def _zombies(finder: Subject, effect: Do) -> None:
    raise_zombies(finder.clerk, finder.roll(effect.amount, "Zombies"))


@performs(Verb.SHARED_XP)
def _shared_experience(finder: Subject, effect: Do) -> None:
    points = finder.roll(effect.amount, "Experience")
    finder.say(f"{finder.place}: {points} XP for the heroes")
    finder.clerk.ask(encounters.SharedExperience(points=points))


@performs(Verb.JEWEL)
def _jewel(finder: Subject, effect: Do) -> None:
    jewel = encounters.Jewel(name=effect.words, worth=finder.roll(effect.amount, effect.words))
    finder.say(f"{jewel.name}, worth {finder.clerk.draft.money(jewel.worth)}")
    finder.clerk.ask(jewel)


@performs(Verb.MERCHANT)
def _merchant(finder: Subject, effect: Do) -> None:
    first, second = finder.clerk.draft.dice.roll("Gold (×5)", 2).faces
    if first == second:
        finder.clerk.stash("Merchant's token (grants Haggle)")
    else:
        finder.clerk.gold((first + second) * 5, finder.place)
