"""What a model has in his hands: the player's choice, or the usual one."""

from collections.abc import Iterator, Sequence

from rules.combat.fighter import Fighter, Situation, View
from rules.combat.modifiers import Rule, Slot, When
from rules.combat.rulebook import rule_called
from rules.core import Refusal, listed


def in_hand(fighter: Fighter, first_round: bool = False) -> tuple[Rule, ...]:
    """Return what he fights with in close combat, the main weapon first."""
    chosen = [
        each
        for each in fighter.hands
        if each.slot is not Slot.MISSILE or (each.sidearm and first_round)
    ]
    held = chosen or _usual(fighter, first_round)
    fist = rule_called("Fist")
    weapons = [each for each in held if each.slot is not Slot.GUARD and each.name != fist.name]
    bare = rule_called("Natural Weapons") if fighter.always.barehanded else fist
    return (*(weapons or [bare]), *(each for each in held if each.slot is Slot.GUARD))


def _usual(fighter: Fighter, first_round: bool) -> list[Rule]:
    """Choose his heaviest weapon, and beside it a shield or buckler, a pistol or another weapon."""
    arms = 2 + fighter.always.arms
    weapons = [w for w in fighter.carried(Slot.MELEE) if not w.by_choice and w.hands <= arms]
    weapons.sort(key=lambda each: (-each.hands, -each.strength, each.save > 0))
    guards = fighter.carried(Slot.GUARD)
    pistols = [each for each in fighter.carried(Slot.MISSILE) if each.sidearm and first_round]
    if not weapons:
        return (pistols or guards)[: min(arms, 2 if pistols else 1)]
    main, *rest = weapons
    third = guards[:1] if arms > 2 else []
    others = [each for each in (*([] if third else guards), *pistols, *rest) if _fit(main, each)]
    return [main, *(others[:1] if arms > main.hands else []), *third]


def _fit(one: Rule, other: Rule) -> bool:
    """Whether two things can be held together."""
    return all(
        this.hands == 1 and (not this.other_hand or set(this.other_hand) & set(that.groups))
        for this, that in ((one, other), (other, one))
    )


def misfits(fighter: Fighter, hands: Sequence[Rule]) -> Iterator[str]:
    """Yield a warning for each way in which the player's choice departs from the rules."""
    arms = 2 + fighter.always.arms
    clash = arms == 2 and len(hands) == 2 and not _fit(*hands)
    if clash or sum(each.hands for each in hands) > arms:
        yield f"By the rules {fighter.name} cannot hold {listed(each.label for each in hands)}."
    if unused := [each.label for each in fighter.hands if each.slot is Slot.MISSILE]:
        held = {each.label for each in hands}
        for label in dict.fromkeys(each for each in unused if each not in held):
            yield f"{label}: no use in this round of close combat."


def borrowed(fighter: Fighter) -> Iterator[str]:
    """Yield a warning for a chosen weapon that he does not carry."""
    spare = [*fighter.rules, rule_called("Fist"), rule_called("Natural Weapons")]
    for each in fighter.hands:
        if own := next((rule for rule in spare if rule.name == each.name), None):
            spare.remove(own)
        elif each.label not in fighter.not_applied:
            yield f"{each.label} is not on the roster."


def at_close_quarters(fighter: Fighter, situation: Situation, other: Fighter | None = None) -> View:
    hands = in_hand(fighter, When.FIRST_ROUND in situation.moments)
    holds = {
        When.TWO_PARRIES: sum(each.parry for each in hands) > 1,
        When.FREE_ARM: sum(each.hands for each in hands) <= 2,
    }
    moments = situation.moments | {moment for moment, so in holds.items() if so}
    return View(fighter, "melee", moments, hands, other)


def is_loaded(fighter: Fighter, weapon: Rule) -> bool:
    now = fighter.condition
    return weapon.name not in (*now.fired, *now.reloading, *now.spent)


def missile_weapon(fighter: Fighter, moved: bool = False) -> Rule:
    """Return what he shoots with: the player's choice, or the longest range that can fire."""
    if fighter.hands:
        if chosen := next((each for each in fighter.hands if each.slot is Slot.MISSILE), None):
            return chosen
        raise Refusal(
            f"I know no way to shoot with {fighter.hands[0].label}. "
            "Name the missile weapon that is most like it, and add modifiers."
        )
    if not (weapons := fighter.carried(Slot.MISSILE)):
        raise Refusal(f"{fighter.name} has no missile weapon that I know. Name one as the weapon.")
    pinned = moved and not fighter.always.fires_on_the_move
    return min(
        weapons,
        key=lambda w: (
            w.by_choice, not is_loaded(fighter, w), pinned and w.move_or_fire, -w.range
        ),
    )  # fmt: skip
