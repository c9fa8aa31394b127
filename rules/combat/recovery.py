"""What happens to a model between attacks: the recovery phase, herbs and drugs."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.combat.fighter import Condition, Fighter, State, View
from rules.core import Dice, Refusal

_RECOVERS_TO = {State.KNOCKED_DOWN: State.STANDING, State.STUNNED: State.KNOCKED_DOWN}


def recover(condition: Condition) -> Condition:
    """Return a model's condition after his own side's recovery phase. Rallying is a test."""
    return condition.next_round().but(
        state=_RECOVERS_TO.get(condition.state, condition.state),
        stood_up=condition.state is State.KNOCKED_DOWN,
        came_round=condition.state is State.STUNNED,
        fired=(),
        reloading=condition.fired,
        netted=max(condition.netted - 1, 0),
    )


def heal(fighter: Fighter) -> Condition:
    """Use Healing Herbs, which a hero may do in his recovery phase if he is not engaged."""
    if not fighter.always.heals:
        raise Refusal(f"{fighter.name} has no Healing Herbs.")
    if fighter.state is State.OUT_OF_ACTION:
        raise Refusal(f"{fighter.name} is out of action.")
    return fighter.condition.but(lost=0)


def dose(fighter: Fighter, dice: Dice) -> Condition:
    """Roll what a drug adds to his Initiative, unless he has none or it has been rolled."""
    if (sides := fighter.always.initiative_die) and not fighter.condition.quickened:
        return fighter.condition.but(quickened=dice.roll("drug's Initiative", sides=sides).total)
    return fighter.condition


class Aftereffect(NamedTuple):
    drug: str
    total: int
    effects: str  # in the grammar of tables, such as `T-1`; empty if he is spared


def aftereffects(fighter: Fighter, dice: Dice) -> Iterator[Aftereffect]:
    """Roll for each drug that he took, after the battle."""
    for drug in fighter.personal:
        if drug.after_dice and any(View(fighter).rows([drug])):
            total = dice.roll(drug.name, drug.after_dice).total
            lucky = drug.boon_from is not None and total >= drug.boon_from
            effects = drug.harm if total <= drug.harm_up_to else drug.boon if lucky else ""
            yield Aftereffect(drug.label, total, effects)
