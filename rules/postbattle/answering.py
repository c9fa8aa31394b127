"""Answering the questions that the steps leave."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core import Draft, Event, Refusal, ask_first, listed, named, rule
from rules.core.asking import HOW_TO_UNDO
from rules.postbattle.clerk import Answer, Clerk, Options, Pending, Question, asked, pending_for
from rules.postbattle.commands import Choose, OpenAnswerForm
from rules.postbattle.model import PostBattle
from rules.postbattle.steps import conclude
from rules.warband import Warband, own_warband, warband_of


class _Open(NamedTuple):
    pending: Pending
    answer: Answer


class AnswerForm(Event):
    tag = "postbattle.answer_form"

    question: int
    prompt: str
    answer: Answer
    options: list[Options] = []
    then: list[Options] = []  # for its sequel


@rule
def choose(draft: Draft, command: Choose) -> None:
    if command.question is None:
        pending, answer = _by_label(draft, command.label)
    else:
        pending, answer = _by_key(draft, command.question, command.key)
    typed = _detail(draft, pending, command)
    if answer.asks and not typed.strip():
        if draft.actor.from_card:
            raise Refusal(f"Nothing was picked or typed. It takes: {answer.asks}.")
        raise Refusal(f"“{answer.label}” needs the detail option as well: {answer.asks}.")
    if command.typed and not answer.asks:
        raise Refusal(f"“{answer.label}” takes no detail. Send it again without one.")
    warband = draft.get(Warband, pending.warband)
    if loss := pending.question.loss(warband, answer.key):
        ask_first(draft, command, f"{loss} Only a GM can undo it.", answer.label)
    draft.remove(pending)
    sequence = draft.find(PostBattle, pending.sequence or 0)
    clerk = Clerk(draft, warband, pending.sequence)
    pending.question.settle(clerk, answer.key, typed)
    if command.then:
        _settle_sequel(clerk, pending.question, command.then)
    if loss:
        clerk.say(HOW_TO_UNDO)
    conclude(clerk, sequence, pending.question.topic)


@rule
def open_answer_form(draft: Draft, command: OpenAnswerForm) -> None:
    pending, answer = _by_key(draft, command.question, command.key)
    prompt, options = asked(draft, pending).prompt, _options(draft, pending)
    sequel = pending.question.sequel()
    then = sequel.options(draft, draft.get(Warband, pending.warband)) if sequel else []
    draft.tell(
        AnswerForm(question=pending.id, prompt=prompt, answer=answer, options=options, then=then)
    )


def _settle_sequel(clerk: Clerk, first: Question, picked: list[str]) -> None:
    """Answer the question that `first` has just raised."""
    draft, kind = clerk.draft, type(first.sequel())
    raised = [each for each in pending_for(draft, clerk.warband.id) if type(each.question) is kind]
    if not raised:
        raise Refusal("That answer leaves nothing more to pick.")
    pending = raised[-1]
    typed = _detail(draft, pending, Choose(picked=picked))
    [answer] = asked(draft, pending).answers
    draft.remove(pending)
    pending.question.settle(clerk, answer.key, typed)


def _options(draft: Draft, pending: Pending) -> list[Options]:
    return pending.question.options(draft, draft.get(Warband, pending.warband))


def _detail(draft: Draft, pending: Pending, command: Choose) -> str:
    """Return what was typed or picked. Several of them are refused, since none is preferred."""
    if not command.picked:
        return command.typed
    given = [*command.picked, *filter(None, [command.typed])]
    wanted = max((menu.picks for menu in _options(draft, pending)), default=1)
    if len(given) != wanted:
        raise Refusal(f"It takes {wanted}, and you gave {len(given)}: {listed(given)}.")
    return listed(given)


def _by_key(draft: Draft, id: int, key: str) -> _Open:
    if (pending := draft.find(Pending, id)) is None:
        raise Refusal("That is already settled. /postbattle status shows what still waits.")
    if pending.decider is None:
        draft.require_gm("decide that")
    else:
        own_warband(draft, pending.decider)
    for answer in asked(draft, pending).answers:
        if answer.key == key:
            return _Open(pending, answer)
    raise Refusal("That answer is no longer possible. /postbattle status shows those that are.")


def _by_label(draft: Draft, label: str) -> _Open:
    if not (answers := list(_open_answers(draft))):
        raise Refusal(f"No choice is waiting for {own_warband(draft).name}.")
    return named(label, answers, "choice", lambda each: each.answer.label)


def _open_answers(draft: Draft) -> Iterator[_Open]:
    own = warband_of(draft, draft.player)
    theirs = [each for each in pending_for(draft, own.id) if each.decider == own.id] if own else []
    if draft.is_gm:
        theirs += [each for each in draft.all(Pending) if each.decider is None]
    for pending in theirs:
        yield from (_Open(pending, answer) for answer in asked(draft, pending).answers)


def answer_labels(draft: Draft) -> list[str]:
    return list(dict.fromkeys(each.answer.label for each in _open_answers(draft)))


def detail_names(draft: Draft, label: str) -> list[str]:
    menus = _options(draft, _by_label(draft, label).pending)
    return [name for menu in menus for name in menu.choices]
