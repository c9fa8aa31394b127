"""The second step: the game's experience, and a roll for each advance that is due."""

from rules.core import Draft, rule
from rules.postbattle.advances import AdvanceDue, add_experience, advance
from rules.postbattle.clerk import Clerk, pending_for
from rules.postbattle.commands import GainExperience
from rules.postbattle.model import PostBattle, Step
from rules.postbattle.peoples import earns_experience
from rules.postbattle.sequence import on_roster, strike_steps
from rules.postbattle.steps import NAMES, begin, conclude, mention_no_exploration
from rules.warband import Warrior

SURVIVAL = 1
LEADING_THE_WINNERS = 1


@rule
def gain_experience(draft: Draft, command: GainExperience) -> None:
    clerk, sequence = begin(draft, command, Step.EXPERIENCE)
    warband, aftermath = clerk.warband, sequence.aftermath
    due: list[int | None] = []
    for pending in pending_for(draft, warband.id):
        if isinstance(pending.question, AdvanceDue):
            due.append(pending.question.warrior)
            draft.remove(pending)
    if learners := list(filter(earns_experience, on_roster(warband, aftermath.fought))):
        underdog = f" and {aftermath.underdog} as underdogs" if aftermath.underdog else ""
        clerk.say(f"Each gains {SURVIVAL} XP for surviving{underdog}.")
    else:
        clerk.say("Nobody gains experience.")
    for warrior in learners:
        due += [warrior.id] * _award(clerk, sequence, warrior)
    if due:
        clerk.say("\nAdvances:")
    for warrior in warband.warriors:
        for _ in range(due.count(warrior.id)):
            advance(clerk, warrior)
    strike_steps(sequence, Step.EXPERIENCE)
    mention_no_exploration(clerk, sequence)
    conclude(clerk, sequence, NAMES[Step.EXPERIENCE])


def _award(clerk: Clerk, sequence: PostBattle, warrior: Warrior) -> int:
    """Returns how many advances he has earned."""
    aftermath = sequence.aftermath
    extras = {
        "for the win": LEADING_THE_WINNERS * (aftermath.won and warrior.id == sequence.leader),
        "for deeds": aftermath.experience.get(warrior.id, 0),
    }
    total = SURVIVAL + aftermath.underdog + sum(extras.values())
    advances = add_experience(warrior, total)
    why = ", ".join(f"{points} {reason}" for reason, points in extras.items() if points)
    clerk.say(f"{warrior.name}: +{total}{f' ({why})' if why else ''}, now {warrior.experience}.")
    return advances
