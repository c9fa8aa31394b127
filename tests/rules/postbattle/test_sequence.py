import random

import pytest

from rules.core import Refusal, perform, waiting
from rules.postbattle import AFTER_BATTLE, AFTER_BRAWL, AFTER_SPECIAL, PostBattle, first_step
from rules.postbattle.clerk import Pending
from rules.postbattle.commands import (
    Choose,
    Explore,
    Finish,
    GainExperience,
    PayUpkeep,
    RollInjuries,
    Sell,
    ShowSequence,
)
from rules.postbattle.steps import Played
from rules.postbattle.views import Outstanding
from rules.warband import Dismiss, Kind, Recruit, RenameWarband, RetireWarband
from tests.support.aftermath import CAPTAIN, HERO_2, LADS, after_game, reach_trade, setting
from tests.support.game import ANNA, BORIS, GM, gm_for, one


def owed(game):
    return [wait.text for wait in game.read(waiting) if wait.text.startswith(("Gang:", "Rats:"))]


def test_steps_go_in_order_and_once(game):
    game.arrange(after_game(out_of_action={LADS: 1}))
    steps = [RollInjuries(dice="3"), GainExperience(), Explore(dice="1 2"), Sell(shards=1)]
    for at, name in enumerate(["injuries", "experience", "explore", "sell"]):
        before = game.documents()
        for done in steps[:at]:
            assert "already done" in game.refused(ANNA, done)
        for early in steps[at + 1 :]:
            assert f"/postbattle {name}" in game.refused(ANNA, early)
        assert game.documents() == before
        game.restart()
        game.do(ANNA, steps[at])
    assert game.do(ANNA, Finish()).told[0].event.final_rating == 36
    assert not game.read(lambda draft: draft.all(PostBattle))


def test_only_the_owner_or_a_gm_plays_a_step(game):
    game.arrange(after_game())
    assert "Only the player of Gang" in game.refused(BORIS, GainExperience(sequence=1))
    assert "Rats have no experience step" in game.refused(BORIS, GainExperience())
    game.do(GM, GainExperience(sequence=1))
    game.do(gm_for(ANNA), Explore(dice="1 2"))
    assert game.warband("Gang").wyrdstone == 1


def test_a_step_with_nothing_to_do_passes_whether_asked_for_or_not(game):
    game.arrange(after_game())
    game.do(ANNA, RollInjuries())
    assert "already done" in game.refused(ANNA, RollInjuries())
    game.arrange(setting("Rats", wyrdstone=1))
    game.arrange(after_game("Rats", fought=[LADS]))
    game.do(BORIS, GainExperience())
    game.do(BORIS, Sell(shards=1))
    assert game.purse("Rats").gold == 540


@pytest.mark.parametrize("steps", [AFTER_SPECIAL, AFTER_BRAWL])
def test_ruling_no_exploration_or_trade_follows_a_raid_an_ambuscade_or_a_brawl(game, steps):
    game.do(ANNA, Recruit(name="Warlock", kind=Kind.HIRED_SWORD))
    game.arrange(setting(wyrdstone=1))
    game.arrange(after_game(steps=steps))
    game.do(ANNA, GainExperience())
    assert "no exploration step" in game.refused(ANNA, Explore())
    assert "no wyrdstone sale step" in game.refused(ANNA, Sell(shards=1))
    assert owed(game) == ["Gang: upkeep after Skirmish"] * (steps == AFTER_BRAWL)


def test_a_new_game_loses_nothing_that_an_older_one_is_owed(game):
    game.do(ANNA, Recruit(name="Warlock", kind=Kind.HIRED_SWORD))
    game.arrange(after_game(title="First"))
    game.arrange(after_game(title="Second", out_of_action={LADS: 1}))
    assert owed(game) == [
        "Gang: experience, exploration and upkeep after First",
        "Gang: injuries, experience, exploration and upkeep after Second",
    ]
    game.do(ANNA, RollInjuries(dice="6"))
    for _ in range(2):
        reach_trade(game)
        game.do(ANNA, Sell(shards=1))
        game.do(ANNA, PayUpkeep())
    assert game.warband("Gang").warrior(CAPTAIN).experience == 2
    assert game.purse("Gang").gold == 500 + 2 * (40 - 15)


def test_a_game_goes_by_the_enemys_new_name(game):
    game.arrange(after_game(title="Skirmish against Rats"))
    game.do(BORIS, RenameWarband(name="Mice"))
    assert "step of Skirmish against Mice:" in game.refused(ANNA, Explore())
    assert owed(game) == ["Gang: experience and exploration after Skirmish against Mice"]
    assert one(game.do(ANNA, GainExperience()), Played).game == "Skirmish against Mice"


def test_unused_trade_survives_a_raid_and_lapses_with_the_next_battle(game):
    game.do(ANNA, Recruit(name="Warlock", kind=Kind.HIRED_SWORD))
    game.arrange(after_game())
    reach_trade(game)
    game.arrange(after_game(steps=AFTER_SPECIAL))
    assert "have 1 shard" in game.refused(ANNA, Sell(sequence=1, shards=2))
    game.arrange(after_game())
    assert "no wyrdstone sale step" in game.refused(ANNA, Sell(sequence=1, shards=1))
    game.do(ANNA, PayUpkeep(sequence=1))
    assert "sequence is over" in game.refused(ANNA, PayUpkeep(sequence=1))


def test_the_campaign_waits_for_the_player_who_has_to_act(game):
    game.arrange(after_game(out_of_action={HERO_2: 1}))
    [wait] = [each for each in game.read(waiting) if each.text.startswith("Gang:")]
    game.fate.load(6, 1)
    game.do(ANNA, wait.offer.command)
    game.do(ANNA, GainExperience())
    game.do(ANNA, Explore())
    assert owed(game) == [
        "Gang: sell or keep the wyrdstone after Skirmish",
        "Rats: What becomes of the captive Hero 2?",
    ]
    game.do(ANNA, RetireWarband())
    assert not owed(game)


def test_dismissing_a_casualty_leaves_nothing_stuck(game):
    game.arrange(after_game(out_of_action={HERO_2: 1, LADS: 4}))
    game.do(ANNA, Dismiss(warrior="Hero 2"))
    game.do(ANNA, Dismiss(warrior="Lads", count=3))
    game.do(ANNA, RollInjuries(dice="1"))
    assert game.warband("Gang").models == 1


def test_sixty_models_out_of_action_fit_discord(game, monkeypatch):
    monkeypatch.setattr("tests.support.phone.CHECKED", ())  # they fit no phone
    for number in range(54):
        game.do(ANNA, Recruit(name=f"{number} {'x' * 57}"[:60], kind=Kind.HERO, experience=1))
    warriors = game.warband("Gang").warriors
    game.arrange(after_game(out_of_action={each.id: each.count for each in warriors}))
    game.do(ANNA, game.read(lambda draft: first_step(draft, draft.get(PostBattle, 1))).command)
    game.do(ANNA, GainExperience())
    assert len(one(game.do(ANNA, ShowSequence()), Outstanding).questions) > 10


@pytest.mark.parametrize("faction", ["Reiklanders", "Undead", "Possessed", "Witch Hunters"])
def test_pressing_what_is_offered_always_reaches_the_end(game, faction):
    chance = random.Random(faction)
    game.arrange(setting(faction=faction))
    for round in range(5):
        for actor, name in [(ANNA, "Gang"), (BORIS, "Rats")]:
            game.do(actor, Recruit(name=f"New {round}", kind=Kind.HERO))
            warriors = game.warband(name).warriors
            down = {each.id: 1 for each in warriors if each.present and chance.random() < 0.4}
            game.arrange(after_game(name, steps=AFTER_BATTLE, out_of_action=down, underdog=1))
        for press in range(200):
            if not (commands := _on_offer(game, f"{round}{press}")):
                break
            try:
                game.do(GM, chance.choice(commands))
            except Refusal as refusal:
                assert "costs" in refusal.message or "no upkeep" in refusal.message
        assert not game.read(lambda draft: draft.all(PostBattle) + draft.all(Pending))


def _on_offer(game, typed):
    for warband in (1, 2):
        shown = game.read(lambda draft, id=warband: _outstanding(draft, id), GM)
        answers = [
            Choose(question=each.id, key=answer.key, typed=typed if answer.asks else "")
            for each in shown.questions
            for answer in each.answers
            if answer.key != "other"
        ]
        if commands := answers + [offer.command for offer in shown.offers]:
            return commands
    return []


def _outstanding(draft, warband):
    perform(draft, ShowSequence(warband=warband))
    return draft.told[0].event
