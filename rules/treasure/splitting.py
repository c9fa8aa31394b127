"""Dividing a warband into groups: the bot's proposal, and checking a player's own."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from rules.battle.tallies import groups_in
from rules.core import counted, listed
from rules.core.prose import lots
from rules.warband import Kind, Warrior

Models = list[Warrior]
"""One entry for each model, so a henchman group appears as often as it has members."""

HEAVIEST = 3


def weight(group: Models) -> int:
    return sum(2 if model.large else 1 for model in group)


def is_hero(model: Warrior) -> bool:
    return model.kind in (Kind.HERO, Kind.DRAMATIS_PERSONAE)


def propose(models: Models) -> list[Models]:
    """A legal split with as few groups of one as there can be."""
    heroes = [model for model in models if is_hero(model)]
    small = [model for model in models if not is_hero(model) and not model.large]
    large = [model for model in models if not is_hero(model) and model.large]
    groups = []
    for hero in heroes:
        # A large model is a group by itself, so it is the escort of last resort.
        escorts = [] if hero.large else small or large
        groups.append([hero, escorts.pop(0)] if escorts else [hero])
    groups += [[model] for model in large]
    places = sum(weight(group) < HEAVIEST for group in groups)
    for _ in range(ceil(max(len(small) - places, 0) / HEAVIEST)):
        groups.append(small[-2:])
        del small[-2:]
    for group in groups:
        if small and weight(group) < HEAVIEST:
            group.append(small.pop(0))
    return groups


def singles(groups: Sequence[Models]) -> list[Warrior]:
    return [group[0] for group in groups if weight(group) == 1]


def fault(groups: Sequence[Models], models: Models) -> str | None:
    """The first rule that a split breaks."""
    placed = Counter(model.id for group in groups for model in group)
    there = Counter(model.id for model in models)
    for model in [*models, *(model for group in groups for model in group)]:
        if placed[model.id] != there[model.id]:
            return (
                f"Every model goes in exactly one group: {model.name} has "
                f"{counted(there[model.id], 'model')} in this game, "
                f"and you placed {placed[model.id]}."
            )
    for number, group in enumerate(groups, 1):
        which = f"Group {number} ({written(group)})"
        if sum(map(is_hero, group)) > 1:
            return f"{which} has more than one Hero or Dramatis Persona."
        if weight(group) > HEAVIEST:
            return f"{which} weighs {weight(group)}. The most is 3, and a large model counts as 2."
    allowed = max(len(singles(propose(models))), 1)
    if len(alone := singles(groups)) > allowed:
        names = listed(model.name for model in alone)
        return (
            f"{names} are each alone, and this warband may have {counted(allowed, 'group')} of one."
        )
    return None


def written(group: Models) -> str:
    """In the words that `read_split` reads back."""
    return " + ".join(lots(model.name for model in group))


def read_split(text: str, warriors: Sequence[Warrior]) -> list[Models]:
    """Groups on lines of their own or between semicolons; in a group, names between + or commas."""
    return groups_in(text, {warrior.name: warrior for warrior in warriors}, "warrior")
