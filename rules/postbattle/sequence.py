"""Opening a sequence, and keeping its steps in order."""

from rules.core import Draft, Hook, Offer, Refusal, warband_label
from rules.postbattle.commands import Explore, GainExperience, RollInjuries
from rules.postbattle.model import LOOT_AND_TRADE, Aftermath, PostBattle, Step
from rules.warband import Kind, Warband

injuries_settled: Hook[[Draft, Warband, Aftermath]] = Hook()
"""The last injury of a game is rolled. Not called if nobody went out of action."""

leader_lost: Hook[[Draft, Warband, Warband, Aftermath]] = Hook()
"""The first warband's leader was killed or captured by the second."""


def open_sequence(draft: Draft, warband: Warband, aftermath: Aftermath) -> PostBattle:
    """It announces nothing: put `first_step` on the game's own card."""
    hurt = {id: models for id, models in aftermath.out_of_action.items() if models}
    standing = [hero.id for hero in warband.of_kind(Kind.HERO) if hero.id not in hurt]
    return draft.add(
        PostBattle(
            id=draft.next_id(PostBattle),
            warband=warband.id,
            aftermath=aftermath,
            left=list(aftermath.steps),
            leader=warband.leader,
            unrolled=hurt,
            explorers=[id for id in standing if id in aftermath.fought],
            searchers=standing,
            unpaid=[],
        )
    )


def open_loot(draft: Draft, warband: Warband, title: str, dice: int) -> PostBattle:
    """Turf War's loot and trade. The player adds any slaves to these dice."""
    aftermath = Aftermath(title=title, steps=LOOT_AND_TRADE, loot_dice=dice)
    return open_sequence(draft, warband, aftermath)


def first_step(draft: Draft, sequence: PostBattle) -> Offer:
    """A button that names the warband, so that several can share a card."""
    name = draft.get(Warband, sequence.warband).name
    if sequence.unrolled:
        return Offer(label=f"Injuries: {name}", command=RollInjuries(sequence=sequence.id))
    if Step.EXPERIENCE in sequence.left:
        return Offer(label=f"Experience: {name}", command=GainExperience(sequence=sequence.id))
    return Offer(label=f"Loot: {name}", command=Explore(sequence=sequence.id))


def injuries_owed(draft: Draft, warband: Warband) -> bool:
    return any(each.unrolled for each in draft.all(PostBattle, warband_label(warband.id)))


def require_injuries_rolled(draft: Draft, warband: Warband) -> None:
    if injuries_owed(draft, warband):
        raise Refusal(f"{warband.name} have injuries to roll first: /postbattle injuries.")
