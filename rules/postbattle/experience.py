"""The second step: the game's experience, and a roll for each advance that is due."""

from rules.core import Draft, Offer, rule
from rules.postbattle.advances import AdvanceDue, add_experience, advance, advances_between
from rules.postbattle.clerk import Clerk, Pending, pending_for
from rules.postbattle.commands import Explore, GainExperience, InSequence, OpenStepForm
from rules.postbattle.house_rules import ExperienceRules
from rules.postbattle.model import PostBattle, Step
from rules.postbattle.peoples import earns_experience
from rules.postbattle.sequence import first_step, has_work, on_roster, step_due, strike_steps, tidy
from rules.postbattle.steps import (
    NAMES,
    begin,
    conclude,
    mention_no_exploration,
    require_played,
    sequence_for,
)
from rules.warband import Warband, Warrior


@rule
def gain_experience(draft: Draft, command: GainExperience) -> None:
    clerk, sequence = begin(draft, command, Step.EXPERIENCE)
    take_experience(clerk, sequence)
    mention_no_exploration(clerk, sequence)
    conclude(clerk, sequence, NAMES[Step.EXPERIENCE])


def take_experience(clerk: Clerk, sequence: PostBattle) -> None:
    draft, warband, aftermath = clerk.draft, clerk.warband, sequence.aftermath
    due: list[int | None] = []
    for pending in _advances_due(clerk):
        due.append(pending.question.warrior)
        draft.remove(pending)
    if learners := _learners(clerk, sequence):
        underdog = f" and {aftermath.underdog} as underdogs" if aftermath.underdog else ""
        survival = draft.rules_of(ExperienceRules).survival
        clerk.say(f"Each gains {survival} XP for surviving{underdog}.")
    else:
        clerk.say("Nobody gains experience.")
    plain = []
    for warrior in learners:
        total, why = _gain(clerk, sequence, warrior)
        due += [warrior.id] * add_experience(warrior, total)
        if why:
            clerk.say(f"{warrior.name}: +{total} ({why}), now {warrior.experience}.")
        else:
            plain.append(f"{warrior.name} {warrior.experience}")
    if plain:
        clerk.say(f"Now: {' · '.join(plain)}.")
    if due:
        clerk.say("\nAdvances:")
    for warrior in warband.warriors:
        for _ in range(due.count(warrior.id)):
            advance(clerk, warrior)
    strike_steps(sequence, Step.EXPERIENCE)


def is_foregone(clerk: Clerk, sequence: PostBattle) -> bool:
    """Whether experience comes next, with nothing to roll or to wait for, and so needs no tap."""
    is_next = step_due(clerk.warband, sequence) is Step.EXPERIENCE
    waits = any(each.sequence == sequence.id for each in pending_for(clerk.draft, clerk.warband.id))
    return is_next and not waits and not brings_advances(clerk, sequence)


def take_if_foregone(draft: Draft, sequence: PostBattle) -> list[str]:
    """Take experience that needs no tap, at a press that ends a game. Return what it says."""
    clerk = Clerk(draft, draft.get(Warband, sequence.warband), sequence.id)
    if draft.actor.pressed and is_foregone(clerk, sequence):
        take_experience(clerk, sequence)
        tidy(draft, sequence)
    return clerk.results


def opening_offers(draft: Draft, sequence: PostBattle) -> list[Offer]:
    """Like `first_step`, for a warband whose casualties are known: it skips foregone experience."""
    warband, id = draft.get(Warband, sequence.warband), sequence.id
    explores = has_work(warband, sequence, Step.EXPLORE)
    if not (explores and is_foregone(Clerk(draft, warband, id), sequence)):
        return [first_step(draft, sequence)]
    more = OpenStepForm(sequence=id, of=Step.EXPLORE)
    return [
        Offer(label=f"Explore: {warband.name}", command=Explore(sequence=id)),
        Offer(label=f"Extra dice: {warband.name}…", command=more),
    ]


def begin_exploring(draft: Draft, command: InSequence) -> tuple[Clerk, PostBattle]:
    """Begin that step. From a card, foregone experience is taken on the way."""
    clerk, sequence = sequence_for(draft, command, Step.EXPLORE)
    if draft.actor.from_card and is_foregone(clerk, sequence):
        tidy(draft, sequence)
        take_experience(clerk, sequence)
        clerk.say("")
    require_played(draft, clerk.warband, sequence, (Step.INJURIES, Step.EXPERIENCE))
    return clerk, sequence


def brings_advances(clerk: Clerk, sequence: PostBattle) -> bool:
    """Whether taking the experience would roll any dice."""
    return bool(_advances_due(clerk)) or any(
        advances_between(each, each.experience, each.experience + _gain(clerk, sequence, each)[0])
        for each in _learners(clerk, sequence)
    )


def _advances_due(clerk: Clerk) -> list[Pending]:
    waiting = pending_for(clerk.draft, clerk.warband.id)
    return [each for each in waiting if isinstance(each.question, AdvanceDue)]


def _learners(clerk: Clerk, sequence: PostBattle) -> list[Warrior]:
    return list(filter(earns_experience, on_roster(clerk.warband, sequence.aftermath.fought)))


def _gain(clerk: Clerk, sequence: PostBattle, warrior: Warrior) -> tuple[int, str]:
    """Return his experience from the game, and in words what he gains beyond the others."""
    aftermath, ruled = sequence.aftermath, clerk.draft.rules_of(ExperienceRules)
    extras = {
        "for the win": ruled.winning * (aftermath.won and warrior.id == sequence.leader),
        "for deeds": aftermath.experience.get(warrior.id, 0),
    }
    why = ", ".join(f"{points} {reason}" for reason, points in extras.items() if points)
    return ruled.survival + aftermath.underdog + sum(extras.values()), why
