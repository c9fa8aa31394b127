"""The first step: a roll for everyone who went out of action."""

from rules.core import Draft, named, rule
from rules.postbattle.clerk import Clerk
from rules.postbattle.commands import RollInjuries
from rules.postbattle.experience import is_foregone, take_experience
from rules.postbattle.harm import injure_model
from rules.postbattle.model import PostBattle, Step
from rules.postbattle.sequence import names_among, on_roster, tidy, title_of
from rules.postbattle.serious_injuries import roll_injury
from rules.postbattle.steps import NAMES, begin, conclude, mention_no_exploration, require_answered
from rules.warband import Kind, Warrior

ROLL_D66 = (Kind.HERO, Kind.DRAMATIS_PERSONAE)


@rule
def roll_injuries(draft: Draft, command: RollInjuries) -> None:
    clerk, sequence = begin(draft, command, Step.INJURIES)
    if not sequence.unrolled:
        require_answered(draft, sequence, Step.INJURIES)
    # Anyone who was dismissed in the meantime drops out here.
    hurt = on_roster(clerk.warband, list(sequence.unrolled))
    sequence.unrolled = {each.id: min(sequence.unrolled[each.id], each.count) for each in hurt}
    if command.warrior:
        hurt = [named(command.warrior, hurt, "warrior with an injury to roll")]
    for warrior in hurt:
        if warrior.kind in ROLL_D66:
            roll_injury(clerk, sequence, warrior)
        else:
            _injure_models(clerk, sequence, warrior)
        del sequence.unrolled[warrior.id]
    if not hurt:
        clerk.say("Nobody has an injury to roll.")
        if sequence.aftermath.origin.startswith("battle:") and not sequence.aftermath.out_of_action:
            clerk.say("If somebody should, enter them with /battle casualties before you go on.")
    what = NAMES[Step.INJURIES]
    if hurt and draft.actor.pressed and is_foregone(clerk, sequence):
        tidy(draft, sequence)
        clerk.say("")
        take_experience(clerk, sequence)
        what += f" and {NAMES[Step.EXPERIENCE]}"
    mention_no_exploration(clerk, sequence)
    conclude(clerk, sequence, what)


def _injure_models(clerk: Clerk, sequence: PostBattle, warrior: Warrior) -> None:
    models, game = sequence.unrolled[warrior.id], title_of(clerk.draft, sequence)
    dead = sum(injure_model(clerk, warrior, game).dead for _ in range(models))
    if warrior.kind is not Kind.HENCHMEN:
        clerk.say(f"{warrior.name}: {'Dead' if dead else 'recovers'}.")
        return
    fates = [f"{dead} dead" * bool(dead), f"{models - dead} recovered" * (models > dead)]
    left = f" {warrior.count or 'None'} left." if dead else ""
    clerk.say(f"{warrior.name}: {', '.join(filter(None, fates))}.{left}")


def casualty_names(draft: Draft) -> list[str]:
    return names_among(draft, lambda sequence: sequence.unrolled)
