"""What a warband still has to do, and the forms for steps that take more than a tap."""

from collections.abc import Iterator

from rules.core import Draft, Event, Model, Offer, Refusal, Wait, counted, listed, rule
from rules.postbattle.clerk import Asked, Pending, asked, pending_for
from rules.postbattle.commands import InSequence, OpenStepForm, ShowSequence
from rules.postbattle.experience import is_foregone
from rules.postbattle.exploration import dice_earned, sources
from rules.postbattle.injuries import ROLL_D66
from rules.postbattle.model import PostBattle, Step
from rules.postbattle.sequence import has_work, holding, on_roster, sequences_of, title_of
from rules.postbattle.steps import NAMES, begin, no_exploration, offers_of, playable, sequence_for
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
    next_game: str = ""  # which of several games the offers belong to
    other_games: list[Offer] = []  # each shows the offers of another


@rule
def show_sequence(draft: Draft, command: ShowSequence) -> None:
    warband = draft.get(Warband, command.warband) if command.warband else own_warband(draft)
    games = [
        StepsLeft(game=title_of(draft, sequence), steps=steps)
        for sequence in sequences_of(draft, warband)
        if (steps := list(_steps_left(draft, warband, sequence)))
    ]
    loot = [each for each in sequences_of(draft, warband) if each.aftermath.loot_dice is not None]
    first = loot[-1] if command.loot and loot else draft.find(PostBattle, command.sequence or 0)
    ahead = playable(draft, warband, first)
    draft.tell(
        Outstanding(
            name=warband.name,
            games=games,
            questions=[asked(draft, each) for each in pending_for(draft, warband.id)],
            offers=offers_of(draft, warband, ahead[0]) if ahead else [],
            next_game=title_of(draft, ahead[0]) if ahead and len(games) > 1 else "",
            other_games=[_turn_to(draft, each) for each in ahead[1:]],
        )
    )


def _turn_to(draft: Draft, sequence: PostBattle) -> Offer:
    show = ShowSequence(warband=sequence.warband, sequence=sequence.id)
    return Offer(label=f"Go to {title_of(draft, sequence)}", command=show)


def _steps_left(draft: Draft, warband: Warband, sequence: PostBattle) -> Iterator[str]:
    details = {
        Step.INJURIES: ", ".join(
            f"{each.name} {'D66' if each.kind in ROLL_D66 else f'{sequence.unrolled[each.id]}D6'}"
            for each in on_roster(warband, list(sequence.unrolled))
        ),
        Step.EXPLORE: _dice_in_words(dice_earned(warband, sequence)),
        Step.SELL: f"{counted(warband.wyrdstone, 'shard')} held",
        Step.UPKEEP: ", ".join(each.name for each in on_roster(warband, sequence.unpaid)),
        Step.RARE: ", ".join(each.name for each in on_roster(warband, sequence.searchers)),
    }
    for step in sequence.left:
        if has_work(warband, sequence, step):
            yield ": ".join(filter(None, [NAMES[step].capitalize(), details.get(step)]))
        elif step is Step.EXPLORE and not holding(draft, sequence, step):
            yield no_exploration(warband, sequence)
    if sequence.veterans:
        yield f"Veterans: {sequence.veterans} XP for hire"


def _dice_in_words(dice: dict[str, int]) -> str:
    if total := sum(dice.values()):
        return f"{counted(total, 'die', 'dice')} ({sources(dice)})"
    return "dice for slaves only"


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
    clerk, sequence = sequence_for(draft, InSequence(sequence=command.sequence), command.of)
    if not (command.of is Step.EXPLORE and is_foregone(clerk, sequence)):
        begin(draft, InSequence(sequence=command.sequence), command.of)
    if command.of is Step.EXPLORE:
        draft.tell(ExploreForm(sequence=sequence.id, slaves=clerk.warband.slaves))
    elif heroes := on_roster(clerk.warband, sequence.searchers):
        draft.tell(RareForm(sequence=sequence.id, heroes=[hero.name for hero in heroes]))
    else:
        raise Refusal("Every hero has had a roll for a rare item.")


def waiting(draft: Draft) -> Iterator[Wait]:
    for sequence in draft.all(PostBattle):
        warband = draft.get(Warband, sequence.warband)
        if holding(draft, sequence, Step.EXPLORE):
            continue  # its question speaks for it
        if owed := [NAMES[step] for step in _OWED if has_work(warband, sequence, step)]:
            what = listed(owed)
        elif has_work(warband, sequence, Step.SELL):
            what = "sell or keep the wyrdstone"
        else:
            continue
        offer, *others = offers_of(draft, warband, sequence)
        if len(sequences_of(draft, warband)) > 1:
            offer = _turn_to(draft, sequence)
        elif others:
            offer = offer_to_show(warband)
        yield Wait(
            player=warband.player,
            text=f"{warband.name}: {what} after {title_of(draft, sequence)}",
            offer=offer,
            blocks_end=bool(owed),
        )
    for pending in draft.all(Pending):
        warband = draft.get(Warband, pending.decider or pending.warband)
        question = asked(draft, pending)
        yield Wait(
            player=question.player,
            text=f"{warband.name}: {question.prompt}",
            offer=offer_to_show(warband),
            blocks_end=True,
        )


def offer_to_show(warband: Warband) -> Offer:
    return Offer(label=f"Post-battle: {warband.name}", command=ShowSequence(warband=warband.id))
