"""The clerk writes down what a step did, and the questions that it leaves for somebody."""

from abc import abstractmethod
from functools import cached_property
from operator import not_
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from rules.core import Document, Draft, Model, Refusal, Roll, Secrecy, counted, limits, multiple
from rules.core.document import Key
from rules.core.event import Group, Summons, warband_label
from rules.core.model import WITH_TAG, Tagged, revived_as
from rules.core.typed import is_nothing, whole_number
from rules.postbattle.model import Step
from rules.warband import Stat, Warband, Warrior, earn, player_of

MOST_OPTIONS = 25  # in one menu


class Answer(Model):
    """One way to settle a question. Its label must make sense beside other questions' labels."""

    key: str
    label: str
    asks: str = ""  # what has to be typed with it, such as "Skill or spell"
    caption: str = ""  # for its button, if the label would mislead there


class Options(Model):
    """A menu that saves typing an answer's detail."""

    label: str
    choices: dict[str, str]  # each with its description
    hint: str = ""
    picks: int = 1
    is_free: bool = False  # any other is as good, so a form just fills in the first


def read_price(typed: str) -> int:
    price = 0 if is_nothing(typed) else whole_number(typed)
    if price is None or not 0 <= price <= limits.AMOUNT:
        raise Refusal(f"Give the price as a whole number from 0 to {limits.AMOUNT}, such as 40.")
    return price


class Question(Tagged):
    """A choice that a rule leaves to a person. Its answers follow the roster as it is now."""

    registry: ClassVar[dict[str, Any]] = {}
    wording: ClassVar[str]  # with {} for the name of its `warrior`
    topic: ClassVar[str] = "exploration"  # for the title of the answer's card
    holds: ClassVar[Step | None] = None  # the step that is not over until it is answered
    rolls: ClassVar[bool] = True  # if no answer can, a sole answer is taken without asking

    warrior: int | None = None  # it lapses if this warrior leaves the roster

    def about(self, warband: Warband) -> Warrior:
        if warrior := warband.warrior(self.warrior):
            return warrior
        raise Refusal("That warrior has left the roster.")

    def prompt(self, draft: Draft, warband: Warband) -> str:
        """Return the `wording`. A question whose words depend on more overrides this."""
        return self.wording.format(self.about(warband).name) if self.warrior else self.wording

    @abstractmethod
    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        """Never empty, or the question could not be got rid of."""

    def options(self, draft: Draft, warband: Warband) -> list[Options]:
        """Return what can be picked for the answer that asks for a detail."""
        return []

    def sequel(self) -> "Question | None":
        """Return the question that the typed answer will raise, so that one form asks both."""
        return None

    def loss(self, warband: Warband, key: str) -> str:
        """Say what an answer gives up for good, if anything. Its button then asks first."""
        return ""

    @abstractmethod
    def settle(self, clerk: "Clerk", key: str, typed: str) -> None: ...


class Pending(Document):
    """A question that waits. It outlives the sequence that raised it."""

    tag = "postbattle_question"
    secrecy = Secrecy.PUBLIC

    warband: int  # whom it is about
    decider: int | None  # a warband, or None for a GM
    sequence: int | None
    question: Annotated[Question, revived_as(Question), WITH_TAG]

    def labels(self) -> tuple[str, ...]:
        return tuple(warband_label(id) for id in sorted({self.warband, self.decider or 0}) if id)

    def may_name(self, holder: Key, part: int) -> bool:
        # Anyone else whom a question names fell in a game, and the game names him too.
        return holder.id == self.warband and part == self.question.warrior


class Asked(Model):
    """A question as a card shows it."""

    id: int
    player: int | None  # None: a GM
    prompt: str
    answers: list[Answer]


def pending_for(draft: Draft, warband: int) -> list[Pending]:
    """The questions about a warband, and those put to it."""
    return draft.all(Pending, warband_label(warband))


def asked(draft: Draft, pending: Pending) -> Asked:
    warband = draft.get(Warband, pending.warband)
    return Asked(
        id=pending.id,
        player=player_of(draft, pending.decider) if pending.decider else None,
        prompt=pending.question.prompt(draft, warband),
        answers=pending.question.answers(draft, warband),
    )


class Injury(NamedTuple):
    """A result that a warrior has rolled, with what it took from his characteristics."""

    warband: int
    warrior: int
    name: str
    lost: dict[Stat, int]
    effects: list[str]  # in words, to be shown


class Report(Model):
    """What happened, the dice behind it, and what it leaves to choose."""

    results: list[str] = []
    rolls: list[Roll] = []
    questions: list[Asked] = []
    # For the records
    injuries: list[Injury] = Field(default=[], exclude_if=not_)
    culprits: dict[int, str] = Field(default={}, exclude_if=not_)  # by the hero whom they felled

    @property
    def deciders(self) -> Summons:
        return [question.player or Group.GMS for question in self.questions]


class Clerk:
    def __init__(self, draft: Draft, warband: Warband | int, sequence: int | None = None) -> None:
        self.draft = draft
        self._warband = warband
        self.sequence = sequence
        self.results: list[str] = []
        self.injuries: list[Injury] = []
        self.culprits: dict[int, str] = {}
        self._asked: list[int] = []
        self._first_roll = len(draft.dice.rolls)

    @cached_property
    def warband(self) -> Warband:
        """A warband that was given by its id is opened only if it is needed."""
        given = self._warband
        return self.draft.get(Warband, given) if isinstance(given, int) else given

    def of(self, warband: Warband) -> "Clerk":
        """A clerk for another warband, who writes in the same report."""
        other = Clerk(self.draft, warband)
        other.results, other.injuries, other._asked = self.results, self.injuries, self._asked
        return other

    def roll(self, purpose: str, count: int = 1, sides: int = 6) -> int:
        return self.draft.dice.roll(purpose, count, sides).total

    def say(self, result: str) -> None:
        self.results.append(result)

    def ask(self, question: Question) -> None:
        answers = [] if question.rolls else question.answers(self.draft, self.warband)
        if len(answers) == 1 and not answers[0].asks:
            question.settle(self, answers[0].key, "")
        else:
            self.refer(question, self.warband.id)

    def refer(self, question: Question, decider: int | None) -> None:
        """Put a question about this warband to another, or to a GM."""
        pending = Pending(
            id=self.draft.next_id(Pending),
            warband=self.warband.id,
            decider=decider,
            sequence=self.sequence,
            question=question,
        )
        self._asked.append(self.draft.add(pending).id)

    def gold(self, amount: int, source: str) -> None:
        earn(self.draft, self.warband, amount, source)
        self.say(f"{source}: {self.draft.money(amount)}.")

    def shards(self, amount: int, source: str) -> None:
        self.warband.wyrdstone += amount
        self.say(f"{source}: {counted(amount, 'shard')} of wyrdstone.")

    def stash(self, item: str, amount: int = 1) -> None:
        self.warband.stash += [item] * amount
        self.say(f"To the stash: {multiple(item, amount)}.")

    def report(self) -> Report:
        waiting = filter(None, (self.draft.find(Pending, id) for id in self._asked))
        return Report(
            results=self.results,
            rolls=self.draft.dice.rolls[self._first_roll :],
            questions=[asked(self.draft, pending) for pending in waiting],
            injuries=self.injuries,
            culprits=self.culprits,
        )
