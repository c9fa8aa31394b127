"""Playing a step: is it this one's turn, and what comes after it."""

from collections.abc import Iterator

from rules.core import Draft, Event, Live, Offer, Refusal, counted
from rules.core.event import Summons
from rules.postbattle.clerk import Asked, Clerk, Pending, Report, asked, pending_for
from rules.postbattle.commands import (
    Explore,
    Finish,
    GainExperience,
    InSequence,
    OpenStepForm,
    Page,
    PayUpkeep,
    RollInjuries,
    Sell,
    Shop,
    ShowSequence,
)
from rules.postbattle.model import PostBattle, Step
from rules.postbattle.prices import BIGGEST_LOT, mouths, upkeep_of, wyrdstone_price
from rules.postbattle.sequence import (
    IN_TURN,
    has_work,
    holding,
    on_roster,
    sequences_of,
    step_due,
    strike_steps,
    tidy,
    title_of,
)
from rules.warband import Warband, own_warband, rating

NAMES = {
    Step.INJURIES: "injuries",
    Step.EXPERIENCE: "experience",
    Step.EXPLORE: "exploration",
    Step.SELL: "wyrdstone sale",
    Step.UPKEEP: "upkeep",
    Step.VETERANS: "veterans",
    Step.RARE: "rare items",
}

_WAITS_FOR = {
    Step.INJURIES: (),
    Step.EXPERIENCE: (Step.INJURIES,),
    Step.EXPLORE: (Step.INJURIES, Step.EXPERIENCE),
    Step.SELL: IN_TURN,
    Step.UPKEEP: (Step.INJURIES, Step.EXPERIENCE),
    Step.VETERANS: (*IN_TURN, Step.SELL),
    Step.RARE: (*IN_TURN, Step.SELL),
}

QUESTIONS_SHOWN = 3  # on one card, so that its controls fit one message


class Played(Event):
    tag = "postbattle.played"

    warband: int | None = None
    name: str
    player: int  # who played it
    game: str
    what: str
    report: Report
    offers: list[Offer]
    next_game: str = ""  # if the offers belong to another game
    final_rating: int | None  # once nothing is left to play
    other_choices: Offer | None = None  # shows the questions that wait besides the report's
    still_asked: list[Asked] = []  # earlier questions, which the live card must not lose
    sequence: int | None = None  # unless another warband's player has answered for it

    def summons(self) -> Summons:
        return self.report.deciders

    def live(self) -> Live | None:
        ends = self.final_rating is not None
        return Live(f"postbattle:{self.sequence}", ends) if self.sequence else None


def begin(draft: Draft, command: InSequence, step: Step) -> tuple[Clerk, PostBattle]:
    """Refuse a step that is another's, done or too early. Idle steps before it pass."""
    clerk, sequence = sequence_for(draft, command, step)
    require_played(draft, clerk.warband, sequence, _WAITS_FOR[step])
    return clerk, sequence


def sequence_for(draft: Draft, command: InSequence, step: Step) -> tuple[Clerk, PostBattle]:
    """The oldest that has work in this step, or else the oldest that has it left."""
    warband, sequences = candidates(draft, command)
    open_ = [each for each in sequences if step in each.left]
    if not open_:
        raise nothing_left(draft, warband, NAMES[step])
    sequence = next((each for each in open_ if has_work(warband, each, step)), open_[0])
    return Clerk(draft, warband, sequence.id), sequence


def candidates(draft: Draft, command: InSequence) -> tuple[Warband, list[PostBattle]]:
    """The warband that a command is for, and the sequences that it could mean."""
    if command.sequence is None:
        warband = own_warband(draft)
        return warband, sequences_of(draft, warband)
    if sequence := draft.find(PostBattle, command.sequence):
        return own_warband(draft, sequence.warband), [sequence]
    raise Refusal("That post-battle sequence is over. /postbattle status shows what is left.")


def nothing_left(draft: Draft, warband: Warband, what: str) -> Refusal:
    if ahead := playable(draft, warband):
        return Refusal(
            f"{warband.name} have no {what} step left: it is already done, or does not follow "
            "that kind of game. Go on with what is still open.",
            *offers_of(draft, warband, ahead[0]),
        )
    return Refusal(
        f"{warband.name} have no {what} step open. Each step is played once, after a game "
        "whose result is confirmed. /postbattle status shows any choices that still wait."
    )


def require_played(
    draft: Draft, warband: Warband, sequence: PostBattle, steps: tuple[Step, ...]
) -> None:
    for step in steps:
        if step is Step.EXPLORE:
            require_answered(draft, sequence, step)
        if has_work(warband, sequence, step):
            keep = ", with shards 0 to keep it all" if step is Step.SELL else ""
            raise Refusal(
                f"First comes the {NAMES[step]} step of {title_of(draft, sequence)}: "
                f"/postbattle {step}{keep}.",
                *offers_of(draft, warband, sequence),
            )
    # The injuries are left to `tidy`, as a pit fight may still be to come.
    strike_steps(sequence, *(step for step in steps if step is not Step.INJURIES))


def require_answered(draft: Draft, sequence: PostBattle, step: Step) -> None:
    for pending in holding(draft, sequence, step):
        prompt = pending.question.prompt(draft, draft.get(Warband, sequence.warband))
        raise Refusal(
            f"The {NAMES[step]} step is already rolled, and waits for an answer. {prompt}",
            Offer(label="Answer", command=ShowSequence(warband=sequence.warband)),
        )


def no_exploration(warband: Warband, sequence: PostBattle) -> str:
    """Why the step will pass without a roll, if it will."""
    if Step.EXPLORE not in sequence.left or has_work(warband, sequence, Step.EXPLORE):
        return ""
    if sequence.aftermath.loot_dice is None:
        return "No exploration: no hero was left standing, and there is no die for a win"
    return "No exploration: the streets bring no loot dice"


def mention_no_exploration(clerk: Clerk, sequence: PostBattle) -> None:
    """On the card that would have had the button for it."""
    why = no_exploration(clerk.warband, sequence)
    if why and step_due(clerk.warband, sequence) is None:
        clerk.say(f"\n{why}. With dice from skills or items, use /postbattle explore extra.")


def conclude(clerk: Clerk, sequence: PostBattle | None, what: str) -> None:
    """Announce what the clerk wrote down, with the buttons for what comes next."""
    draft, warband = clerk.draft, clerk.warband
    report = clerk.report()
    if sequence:
        tidy(draft, sequence)
    played = Played(
        warband=warband.id,
        name=warband.name,
        player=draft.player,
        game=title_of(draft, sequence) if sequence else "",
        what=what,
        report=report,
        offers=[],
        final_rating=None,
        sequence=clerk.sequence,
    )
    draft.announce(_with_what_is_next(draft, warband, played))
    # Whatever the listeners to our hooks have announced follows from this card.
    draft.told.insert(0, draft.told.pop())


def as_it_stands(draft: Draft, played: Played) -> Played:
    """Return an earlier step's card with today's choices and buttons, to show after an undo."""
    if played.warband is None:
        return played
    waiting = (draft.find(Pending, each.id) for each in played.report.questions)
    questions = [asked(draft, each) for each in waiting if each]
    report = played.report.model_copy(update={"questions": questions})
    warband = draft.get(Warband, played.warband)
    return _with_what_is_next(draft, warband, played.model_copy(update={"report": report}))


def _with_what_is_next(draft: Draft, warband: Warband, played: Played) -> Played:
    sequence = draft.find(PostBattle, played.sequence or 0)
    is_own = warband.player == played.player
    ahead = playable(draft, warband, sequence) if is_own else []
    pending = pending_for(draft, warband.id)
    waiting = {each.id for each in pending if each.decider == warband.id}
    is_over = played.sequence is not None and not (waiting or sequences_of(draft, warband))
    new = {each.id for each in played.report.questions}
    earlier = [each for each in pending if each.id not in new] if is_own else []
    still_asked = [asked(draft, each) for each in earlier[: max(QUESTIONS_SHOWN - len(new), 0)]]
    others = len(waiting - new - {each.id for each in still_asked})
    show = Offer(
        label=f"{counted(others, 'choice')} to make", command=ShowSequence(warband=warband.id)
    )
    # A question from outside any game is answered on the card of the steps that are under way.
    live = played.sequence or (ahead[0].id if ahead else None)
    return played.model_copy(
        update={
            "offers": offers_of(draft, warband, ahead[0]) if ahead else [],
            "next_game": title_of(draft, ahead[0]) if ahead and ahead[0] is not sequence else "",
            "final_rating": rating(warband) if is_over else None,
            "other_choices": show if others else None,
            "still_asked": still_asked,
            "sequence": live if is_own else None,
        }
    )


def playable(draft: Draft, warband: Warband, first: PostBattle | None = None) -> list[PostBattle]:
    """The sequences with something to offer: `first`, then the oldest with a step due."""
    sequences = [each for each in sequences_of(draft, warband) if offers_of(draft, warband, each)]
    return sorted(sequences, key=lambda each: (each is not first, step_due(warband, each) is None))


def offers_of(draft: Draft, warband: Warband, sequence: PostBattle) -> list[Offer]:
    id = sequence.id
    if holding(draft, sequence, Step.EXPLORE):
        return []
    match step_due(warband, sequence):
        case Step.INJURIES:
            return [Offer(label="Roll injuries", command=RollInjuries(sequence=id))]
        case Step.EXPERIENCE:
            return [Offer(label="Experience", command=GainExperience(sequence=id))]
        case Step.EXPLORE:
            more = "With slaves or extra dice…" if warband.slaves else "With extra dice…"
            return [
                Offer(label="Explore", command=Explore(sequence=id)),
                Offer(label=more, command=OpenStepForm(sequence=id, of=Step.EXPLORE)),
            ]
    if has_work(warband, sequence, Step.SELL):
        return [*_sales(draft, warband, id)]
    return [*_upkeep(draft, warband, sequence), *_shopping(warband, sequence)]


def _sales(draft: Draft, warband: Warband, id: int) -> Iterator[Offer]:
    for shards in range(min(warband.wyrdstone, BIGGEST_LOT), 0, -1):
        price = draft.money(wyrdstone_price(shards, mouths(warband)))
        yield Offer(label=f"Sell {shards} for {price}", command=Sell(sequence=id, shards=shards))
    yield Offer(label="Keep the wyrdstone", command=Sell(sequence=id, shards=0))


def _upkeep(draft: Draft, warband: Warband, sequence: PostBattle) -> Iterator[Offer]:
    if hired := on_roster(warband, sequence.unpaid):
        fees = [upkeep_of(each) for each in hired]
        total = "" if None in fees else f", {draft.money(sum(filter(None, fees)))}"
        yield Offer(label=f"Pay upkeep{total}", command=PayUpkeep(sequence=sequence.id))
    for each in hired:
        leave = PayUpkeep(sequence=sequence.id, leaver=each.id)
        yield Offer(label=f"Let {each.name} go", command=leave)


def _shopping(warband: Warband, sequence: PostBattle) -> Iterator[Offer]:
    id = sequence.id
    if Step.RARE in sequence.left:
        yield Offer(label="Shop", command=Shop(id=warband.id))
    if has_work(warband, sequence, Step.RARE):
        yield Offer(label="Rare items", command=Shop(id=warband.id, page=Page.RARE))
    if sequence.can_finish:
        yield Offer(label="Finish", command=Finish(sequence=id))
