"""A battle fought through the bot, for the tests that go through every family."""

from rules import battle, fight
from rules.combat import State
from tests.support.game import ANNA, BORIS
from tests.support.story import aftermath

PROFILE = "4 3 3 3 3 1 3 1 7"


def story(game):
    yield ANNA, battle.StartBattle(opponents=["Rats"], scenario="Skirmish")
    for model in ("Captain (Gang)", "Captain (Rats)", "Lads (Rats)"):
        yield ANNA, fight.GiveProfile(model=model, profile=PROFILE)
    yield BORIS, fight.Mark(model="Lads 1", state=State.STUNNED)
    yield ANNA, fight.MakeAttack(attacker="Captain", target="Lads 1")
    for model in ("Lads 2", "Lads 3"):
        yield BORIS, fight.Mark(model=model, state=State.OUT_OF_ACTION)
    yield ANNA, fight.PassTurn()
    yield BORIS, fight.Rout(dice="6 6")
    yield ANNA, battle.Confirm()
    yield from aftermath(game)


def typed(pick):
    choice = pick.random.choice
    yield choice(
        [
            fight.MakeAttack(attacker=pick.warrior, target="Lads", both=pick.number > 3),
            fight.Shoot(attacker=pick.warrior, target="Captain", weapon="Bow", dice=pick.dice),
            fight.FightOn(),
            fight.Mark(model=pick.warrior, state=choice(list(State))),
            fight.TakeTest(model=pick.warrior, test=choice(list(fight.Trial))),
            fight.Fall(model=pick.warrior, inches=pick.number),
            fight.PassTurn(),
            fight.Rout(voluntary=pick.number > 3),
            fight.AskTakeBack(),
            fight.AnswerTakeBack(),
        ]
    )
