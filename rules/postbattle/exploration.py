"""The third step: roll the dice, keep six, re-roll, and read off shards and a location."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

from rules.core import Draft, Refusal, counted, rule
from rules.core.dice import read_typed
from rules.effects import Table, table_called
from rules.postbattle.clerk import Answer, Clerk, Question
from rules.postbattle.commands import Explore
from rules.postbattle.experience import begin_exploring
from rules.postbattle.interpreter import Subject
from rules.postbattle.locations import location_of
from rules.postbattle.model import PostBattle, Step
from rules.postbattle.sequence import holding, on_roster, strike_steps
from rules.postbattle.steps import NAMES, conclude, require_answered
from rules.warband import Warband
from rules.warband.traits import ItemTrait, WarbandTrait

MOST_KEPT = 6
SHARDS = (1, 6, 12, 18, 25, 31, 36)  # the least total for one shard, two, and so on


def dice_earned(warband: Warband, sequence: PostBattle) -> dict[str, int]:
    """Where each die comes from, before any that the player adds."""
    aftermath = sequence.aftermath
    if aftermath.loot_dice is None:
        heroes = on_roster(warband, sequence.explorers)
        dice = {"heroes": len(heroes), "the win": int(aftermath.won)}
    else:
        heroes = on_roster(warband, sequence.searchers)
        dice = {"loot": aftermath.loot_dice}
    dice["Eye of Numas"] = int(
        any(warband.carried(each, ItemTrait.EYE_OF_NUMAS) for each in heroes)
    )
    return dice


def sources(dice: dict[str, int]) -> str:
    return ", ".join(f"{source} {count}" for source, count in dice.items() if count)


@rule
def explore(draft: Draft, command: Explore) -> None:
    clerk, sequence = begin_exploring(draft, command)
    warband = clerk.warband
    require_answered(draft, sequence, Step.EXPLORE)
    if command.slaves > warband.slaves:
        raise Refusal(
            f"{warband.name} have {counted(warband.slaves, 'slave')}, "
            f"so they cannot spend {command.slaves}."
        )
    warband.slaves -= command.slaves
    dice = dice_earned(warband, sequence) | {"slaves": command.slaves, "extra": command.extra}
    keep = min(sum(dice.values()), MOST_KEPT)
    if keep:
        if WarbandTrait.GUIDE in warband.traits:
            warband.lose(WarbandTrait.GUIDE)
            dice["straggler"] = 1
        faces = draft.dice.roll(f"Exploration ({sources(dice)})", sum(dice.values())).faces
        rerolls = command.rerolls + (WarbandTrait.CATACOMBS in warband.traits)
        KeepDice(faces=faces, keep=keep, rerolls=rerolls, modifiers=command.modifiers).offer(clerk)
    else:
        clerk.say("With no dice to roll, nothing is found.")
        strike_steps(sequence, Step.EXPLORE)
    conclude(clerk, sequence, NAMES[Step.EXPLORE])


def _shown(faces: Sequence[int]) -> str:
    return " ".join(map(str, sorted(faces, reverse=True)))


def _chart(draft: Draft) -> Table:
    return table_called(draft, "exploration")


def _worth(draft: Draft, faces: Sequence[int]) -> str:
    location = location_of(faces, _chart(draft))
    return counted(bisect(SHARDS, sum(faces)), "shard") + (f", {location.name}" if location else "")


class Hand(Question):
    """Exploration dice that are rolled but not yet read."""

    holds = Step.EXPLORE

    faces: list[int]
    rerolls: int
    modifiers: int

    def highest(self) -> list[int]:
        return self.faces


class KeepDice(Hand):
    tag = "keep_dice"

    keep: int

    def highest(self) -> list[int]:
        return sorted(self.faces)[-self.keep :]

    def offer(self, clerk: Clerk) -> None:
        best = self._best_hands(clerk.draft)
        can_change = self.rerolls or self.modifiers
        if len(self.faces) == self.keep or (len(best) == 1 and not can_change):
            self._go_on(clerk, best[0])
        else:
            clerk.say(f"Rolled {_shown(self.faces)}.")
            clerk.ask(self)

    def _best_hands(self, draft: Draft) -> list[tuple[int, ...]]:
        """The highest dice, and then the highest for each other location within reach."""
        rolled, chart = Counter(self.faces), _chart(draft)
        hands = combinations_with_replacement(range(6, 0, -1), self.keep)
        possible = (hand for hand in hands if Counter(hand) <= rolled)
        best: dict[object, tuple[int, ...]] = {}
        for hand in sorted(possible, key=sum, reverse=True):
            if (location := location_of(hand, chart)) or not best:
                best.setdefault(location, hand)
        return list(best.values())

    def prompt(self, draft: Draft, warband: Warband) -> str:
        return f"Keep {self.keep} of your exploration dice. If you sell first, the highest count."

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        answers = [
            Answer(key=_shown(hand), label=f"Keep {_shown(hand)}: {_worth(draft, hand)}")
            for hand in self._best_hands(draft)
        ]
        if self.rerolls or self.modifiers:
            asks = f"Which of {_shown(self.faces)}"
            answers.append(Answer(key="other", label="Keep other dice", asks=asks))
        return answers

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        hand = read_typed(typed or key)
        if len(hand) != self.keep or not Counter(hand) <= Counter(self.faces):
            raise Refusal(f"Type exactly {self.keep} of the dice {_shown(self.faces)}.")
        self._go_on(clerk, hand)

    def _go_on(self, clerk: Clerk, hand: Sequence[int]) -> None:
        ChangeDice(faces=list(hand), rerolls=self.rerolls, modifiers=self.modifiers).offer(clerk)


class ChangeDice(Hand):
    tag = "change_dice"

    rerolled: list[int] = []  # these faces stand: no die is re-rolled twice

    def offer(self, clerk: Clerk) -> None:
        if any(self._changes()):
            clerk.say(f"The dice show {_shown(self.faces)}.")
            clerk.ask(self)
        else:
            _find(clerk, self.faces)

    def _changes(self) -> Iterator[Answer]:
        if self.rerolls:
            for face in sorted(Counter(self.faces) - Counter(self.rerolled)):
                yield Answer(key=f"{face}>0", label=f"Re-roll a {face}")
        for face in sorted(set(self.faces)) if self.modifiers else ():
            for new in sorted({face - 1, face + 1} - {0, 7}):
                yield Answer(key=f"{face}>{new}", label=f"Turn a {face} into a {new}")

    def prompt(self, draft: Draft, warband: Warband) -> str:
        left = sources({"re-rolls": self.rerolls, "changes by 1": self.modifiers})
        return f"Change a die of {_shown(self.faces)} before you sell? Left: {left}."

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        return [Answer(key="stand", label=f"Stand: {_worth(draft, self.faces)}"), *self._changes()]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        if key == "stand":
            _find(clerk, self.faces)
            return
        old, new = map(int, key.split(">"))
        if new:
            self.modifiers -= 1
            if self.rerolled.count(old) == self.faces.count(old):
                self.rerolled[self.rerolled.index(old)] = new
        else:
            new = clerk.roll(f"Re-roll of a {old}")
            self.rerolls -= 1
            self.rerolled.append(new)
        self.faces[self.faces.index(old)] = new
        self.offer(clerk)


def stand_on_the_highest(clerk: Clerk, sequence: PostBattle) -> None:
    """For a player who goes on to the sale without choosing."""
    for pending in holding(clerk.draft, sequence, Step.EXPLORE):
        if isinstance(pending.question, Hand):
            clerk.draft.remove(pending)
            clerk.say("No exploration dice were chosen, so the highest count.")
            _find(clerk, pending.question.highest())


def _find(clerk: Clerk, faces: Sequence[int]) -> None:
    strike_steps(clerk.draft.get(PostBattle, clerk.sequence or 0), Step.EXPLORE)
    total = f"{_shown(faces)} make {sum(faces)}" if len(faces) > 1 else f"A roll of {sum(faces)}"
    clerk.shards(bisect(SHARDS, sum(faces)), total)
    if location := location_of(faces, chart := _chart(clerk.draft)):
        clerk.say(f"Location: {location.name}. {location.text}".strip())
        Subject(clerk).apply(chart, location, told=True)
