"""The second step: the game's experience, and a roll for each advance that is due."""

from rules.core import Draft, rule
from rules.postbattle.advances import AdvanceDue, add_experience, advance
from rules.postbattle.clerk import pending_for
from rules.postbattle.commands import GainExperience
from rules.postbattle.model import PostBattle, Step
from rules.postbattle.peoples import earns_experience
from rules.postbattle.sequence import on_roster, strike_steps
from rules.postbattle.steps import NAMES, begin, conclude
from rules.warband import Warrior


@rule
def gain_experience(draft: Draft, command: GainExperience) -> None:
    clerk, sequence = begin(draft, command, Step.EXPERIENCE)
    warband = clerk.warband
    due: list[int | None] = []
    for pending in pending_for(draft, warband.id):
        if isinstance(pending.question, AdvanceDue):
            due.append(pending.question.warrior)
            draft.remove(pending)
    learners = list(filter(earns_experience, on_roster(warband, sequence.aftermath.fought)))
    for warrior in learners:
        awards = {why: points for why, points in _awards(sequence, warrior).items() if points}
        total = sum(awards.values())
        due += [warrior.id] * add_experience(warrior, total)
        working = ", ".join(f"{why} {points}" for why, points in awards.items())
        because = f" ({working})" if len(awards) > 1 else ""
        clerk.say(f"{warrior.name}: +{total} XP, now {warrior.experience}{because}.")
    if not learners:
        clerk.say("Nobody gains experience.")
    for warrior in warband.warriors:
        for _ in range(due.count(warrior.id)):
            advance(clerk, warrior)
    strike_steps(sequence, Step.EXPERIENCE)
    conclude(clerk, sequence, NAMES[Step.EXPERIENCE])


def _awards(sequence: PostBattle, warrior: Warrior) -> dict[str, int]:
    aftermath = sequence.aftermath
    return {
        "survived": 1,
        "led the winners": int(aftermath.won and warrior.id == sequence.leader),
        "deeds": aftermath.experience.get(warrior.id, 0),
        "underdog": aftermath.underdog,
    }
