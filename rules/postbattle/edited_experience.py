"""The advances that come with experience that was entered by hand."""

from rules.core import Draft, counted
from rules.postbattle.advances import advance, advances_between
from rules.postbattle.clerk import Answer, Clerk, Question, pending_for
from rules.postbattle.peoples import earns_experience
from rules.postbattle.steps import Played
from rules.warband import Warband, Warrior


class AdvanceOffered(Question):
    """It can be declined, since the player may have entered its result by hand too."""

    tag = "advance_offered"
    topic = "advance"
    wording = "Roll an advance for {}, unless it is taken already."

    def answers(self, draft: Draft, warband: Warband) -> list[Answer]:
        name = self.about(warband).name
        return [
            Answer(key="roll", label=f"{name}: roll the advance"),
            Answer(key="taken", label=f"{name}: already taken"),
        ]

    def settle(self, clerk: Clerk, key: str, typed: str) -> None:
        warrior = self.about(clerk.warband)
        if key == "roll":
            advance(clerk, warrior)
        else:
            clerk.say(f"{warrior.name} has had that advance.")


def offer_advances(draft: Draft, warband: Warband, warrior: Warrior, before: int) -> None:
    """Offer an advance for each threshold passed, or withdraw those of experience taken back."""
    offered = [
        each
        for each in pending_for(draft, warband.id)
        if isinstance(each.question, AdvanceOffered) and each.question.warrior == warrior.id
    ]
    for pending in offered[: advances_between(warrior, warrior.experience, before)]:
        draft.remove(pending)
    earned = advances_between(warrior, before, warrior.experience)
    if not (earned and earns_experience(warrior)):
        return
    clerk = Clerk(draft, warband)
    clerk.say(f"{warrior.name}: {warrior.experience} XP brings {counted(earned, 'advance')}.")
    for _ in range(earned):
        clerk.ask(AdvanceOffered(warrior=warrior.id))
    draft.announce(
        Played(
            name=warband.name,
            player=draft.player,
            game="",
            what="advance",
            report=clerk.report(),
            offers=[],
            final_rating=None,
        )
    )
