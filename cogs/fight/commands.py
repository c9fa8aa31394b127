from typing import Any

from cogs.battle import BATTLE_OPTION
from cogs.kit import Cog, Option, Root, required
from rules import fight
from rules.fight.aiming import weapon_names
from rules.fight.lookup import attacker_names, model_names, side_names, target_names
from rules.fight.nerves import spell_names

FIGHT = Root("fight", "Attacks, shots and tests from the rosters", common={"battle": BATTLE_OPTION})

MODEL = Option("Which model; a henchman as Marksmen 2", model_names, ("battle",))
AIMED: dict[str, Any] = {
    "attacker": Option("Who attacks; a henchman as Marksmen 2", attacker_names, ("battle",)),
    "target": Option("Who is attacked", target_names, ("battle", "attacker")),
    "weapon": Option(
        "Exactly what is in hand, the main weapon first; the usual choice unless given",
        weapon_names,
        ("battle", "attacker"),
    ),
}
MELEE: dict[str, Any] = {
    "charging": "The attacker charged this turn",
    "first_round": "It is the first round of the attacker's fight",
}
RANGE: dict[str, Any] = {
    "cover": "The target is in cover",
    "long_range": "Beyond half the weapon's range",
    "moved": "The shooter moved this turn",
}
RARE_MELEE: dict[str, Any] = {
    "charged": "The target charged the attacker this turn",
    "diving": "A diving charge whose tests were passed",
    "hated": "The attacker hates the target, though the roster does not say so",
    "outnumbered": "The attacker faces two or more",
    "indoors": "Inside a building or ruin",
}
RARE_RANGE: dict[str, Any] = {
    "large": "A big target that lacks the rule",
    "shots": "How many shots; all that cost no penalty unless given",
}
GENERAL: dict[str, Any] = {
    "hit": "Added to the dice to hit, for what the bot does not apply",
    "strength": "Added to the Strength",
    "save": "Added to the target's save: -1 is worse for the target",
    "injury": "Added to the injury dice",
    "attacks": "Only these attacks go at this target, such as 1, 2",
}


class FightCog(Cog):
    attack = FIGHT.runs(
        fight.MakeAttack,
        "Roll all of a model's close combat attacks on one target",
        **AIMED,
        **MELEE,
        dice=True,
        both="The target fights too, and they strike in order",
        **RARE_MELEE,
        **GENERAL,
        free_hit="The one automatic hit on a model who breaks away",
    )
    shoot = FIGHT.runs(
        fight.Shoot,
        "Roll all of a model's shots at one target",
        **AIMED,
        **RANGE,
        dice=True,
        **RARE_RANGE,
        **GENERAL,
        group="The rest of the group shoot too, one by one, until the target falls",
        one_barrel="Fire only one of two barrels",
        same_shot="A further target of a shot already fired, as with a blunderbuss",
    )
    round = FIGHT.runs(
        fight.FightOn,
        "Fight this turn's round of your combats that go on, in strike order",
        model=Option("Only the combat that this model is in", model_names, ("battle",)),
    )
    odds = FIGHT.runs(
        fight.ShowOdds,
        "The exact chances of an attack or a shot, for you alone",
        **AIMED,
        **MELEE,
        **RANGE,
        **RARE_MELEE,
        **RARE_RANGE,
        **GENERAL,
    )
    mark = FIGHT.runs(
        fight.Mark,
        "Correct a model of yours; a GM any",
        model=MODEL,
        state=required("The model's state"),
        wounds="Wounds left",
        by=Option("Who put the model out of action", target_names, ("battle", "model")),
        refresh="Also forget reloading, nets, stupidity and what is used up",
    )
    turn = FIGHT.runs(
        fight.PassTurn,
        "Pass the turn, and play the next side's recovery phase",
        side=Option("Whose turn begins, if not the next side's", side_names, ("battle",)),
    )
    test = FIGHT.runs(
        fight.TakeTest,
        "Test for fear, all alone, stupidity, rallying or a characteristic",
        model=MODEL,
        test=required("Which test"),
        leader="The leader is in range, and lends Leadership",
        modifier="Added to the characteristic",
        inches="The height of a jump or a dive",
        engaged="For stupidity: the model is in close combat",
    )
    rout = FIGHT.runs(
        fight.Rout,
        "Take a rout test, or rout by choice",
        voluntary="Rout without a test",
        modifier="Added to the Leadership",
        side=Option("Which side, if not your own", side_names, ("battle",)),
    )
    cast = FIGHT.runs(
        fight.Cast,
        "Roll against a spell's or a prayer's difficulty",
        model=MODEL,
        spell=Option("Which, if the model knows several", spell_names, ("battle", "model")),
        difficulty="Instead of the listed one",
        modifier="Added to the roll",
    )
    hit = FIGHT.runs(
        fight.Hit,
        "Roll automatic hits, such as a spell's",
        target=MODEL,
        strength=required("Their Strength"),
        hits="How many, or dice such as D3; one unless given",
        by=Option("Your model who causes them", attacker_names, ("battle",)),
        no_save="They allow no armour save",
    )
    fall = FIGHT.runs(fight.Fall, "Roll a fall", model=MODEL, inches=required("How far"))
    undo = FIGHT.runs(
        fight.AskTakeBack, "Take back your last fight action, if your opponent agrees"
    )
    status = FIGHT.runs(fight.ShowFight, "Every model of your game, and all that you can do")
