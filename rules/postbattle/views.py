"""What a warband still has to do, and the forms for steps that take more than a tap."""

from collections.abc import Iterator

from rules.core import Draft, Event, Model, Offer, Refusal, Wait, counted, listed, rule
from rules.postbattle.clerk import Asked, Pending, asked, pending_for
from rules.postbattle.commands import InSequence, OpenStepForm, ShowSequence
from rules.postbattle.exploration import dice_earned, sources
from rules.postbattle.injuries import ROLL_D66
from rules.postbattle.model import PostBattle, Step
from rules.postbattle.sequence import has_work, holding, on_roster, sequences_of
from rules.postbattle.steps import NAMES, begin, offers_for, offers_of
from rules.warband import Warband, own_warband

_OWED = (Step.INJURIES, Step.EXPERIENCE, Step.EXPLORE, Step.UPKEEP)


class StepsLeft(Model):
    game: str
    steps: list[str]


class Outstanding(Event):
    tag = "postbattle.outstanding"

    name: str
    games: list[StepsLeft]
    questions: list[Asked]
    offers: list[Offer]


@rule
def show_sequence(draft: Draft, command: ShowSequence) -> None:
    warband = draft.get(Warband, command.warband) if command.warband else own_warband(draft)
    games = [
        StepsLeft(game=sequence.aftermath.title, steps=steps)
        for sequence in sequences_of(draft, warband)
        if (steps := list(_steps_left(warband, sequence)))
    ]
    draft.tell(
        Outstanding(
            name=warband.name,
            games=games,
            questions=[asked(draft, each) for each in pending_for(draft, warband.id)],
            offers=offers_for(draft, warband),
        )
    )


def _steps_left(warband: Warband, sequence: PostBattle) -> Iterator[str]:
    details = {
        Step.INJURIES: ", ".join(
            f"{each.name} {'D66' if each.kind in ROLL_D66 else f'{sequence.unrolled[each.id]}D6'}"
            for each in on_roster(warband, list(sequence.unrolled))
        ),
        Step.EXPLORE: f"dice for {sources(dice_earned(warband, sequence)) or 'slaves only'}",
        Step.SELL: f"{counted(warband.wyrdstone, 'shard')} held",
        Step.UPKEEP: ", ".join(each.name for each in on_roster(warband, sequence.unpaid)),
        Step.RARE: ", ".join(each.name for each in on_roster(warband, sequence.searchers)),
    }
    for step in sequence.left:
        if has_work(warband, sequence, step):
            yield ": ".join(filter(None, [NAMES[step].capitalize(), details.get(step)]))
    if sequence.veterans:
        yield f"Veterans: {sequence.veterans} XP for hire"


class ExploreForm(Event):
    tag = "postbattle.explore_form"

    sequence: int
    slaves: int


class RareForm(Event):
    tag = "postbattle.rare_form"

    sequence: int
    heroes: list[str]


@rule
def open_step_form(draft: Draft, command: OpenStepForm) -> None:
    clerk, sequence = begin(draft, InSequence(sequence=command.sequence), command.of)
    if command.of is Step.EXPLORE:
        draft.tell(ExploreForm(sequence=sequence.id, slaves=clerk.warband.slaves))
    elif heroes := on_roster(clerk.warband, sequence.searchers):
        draft.tell(RareForm(sequence=sequence.id, heroes=[hero.name for hero in heroes]))
    else:
        raise Refusal("Every hero has had his roll for a rare item.")


def waiting(draft: Draft) -> Iterator[Wait]:
    for sequence in draft.all(PostBattle):
        warband = draft.get(Warband, sequence.warband)
        if holding(draft, sequence, Step.EXPLORE):
            continue  # its question speaks for it
        if owed := [NAMES[step] for step in _OWED if has_work(warband, sequence, step)]:
            text = f"{listed(owed)} after {sequence.aftermath.title}"
        elif has_work(warband, sequence, Step.SELL):
            text = f"sell or keep the wyrdstone after {sequence.aftermath.title}"
        else:
            continue
        offer, *others = offers_of(draft, warband, sequence)
        yield Wait(
            player=warband.player,
            text=f"{warband.name}: {text}",
            offer=_show(warband) if others else offer,
        )
    for pending in draft.all(Pending):
        warband, question = (
            draft.get(Warband, pending.decider or pending.warband),
            asked(draft, pending),
        )
        yield Wait(
            player=question.player, text=f"{warband.name}: {question.prompt}", offer=_show(warband)
        )


def _show(warband: Warband) -> Offer:
    return Offer(label=f"Post-battle: {warband.name}", command=ShowSequence(warband=warband.id))
