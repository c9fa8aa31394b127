"""The fight in a battle. Dice and results follow the rulebook's charts."""

import pytest

from rules.archive import Undo
from rules.archive.summary import summary_of
from rules.battle import Battle, Confirm, GiveAccount, Report, Settle
from rules.battle.starting import AddSide
from rules.combat import State
from rules.core import Refusal
from rules.fight import (
    Aim,
    AnswerTakeBack,
    AskTakeBack,
    Cast,
    Choose,
    Fall,
    Fight,
    Force,
    GiveProfile,
    Hit,
    MakeAttack,
    Mark,
    PassTurn,
    Repeat,
    Rout,
    Shoot,
    ShowFight,
    ShowOdds,
    TakeTest,
    Trial,
    on_casualty,
    on_lineup,
)
from rules.fight.aiming import Prompted
from rules.fight.attacking import Fought
from rules.fight.marking import ProfileOpened
from rules.fight.nerves import Checked
from rules.fight.turns import TurnBegun
from rules.fight.weighing import OddsShown
from rules.postbattle import PostBattle
from rules.warband import CreateWarband, EditWarrior, Kind, Recruit
from tests.rules.fight.moves import DOWN, GAME, OUT, STUNNED, attack, hurt, lose
from tests.support.game import ANNA, BORIS, CLARA, GM, one
from tests.support.thumb import controls_of


def battle(game):
    return game.read(lambda draft: draft.get(Battle, 1))


def test_two_weapons_against_a_parry_show_each_die_against_its_number(game):
    outcome = attack(game, "gunther", "ULF", "3 5 4 6 4 2 2")

    assert hurt(game) == {"Ulf": STUNNED}
    words = game.words(outcome)
    assert "Gunther stuns Ulf" in words and "0 of 8 out · rout tests from 2" in words
    assert "**Mace** hit 3+ [3] · wound 4+ [4] · save 6 [2] · injury [2]" in words


def test_a_group_means_the_obvious_model_or_asks(game):
    game.do(ANNA, Shoot(attacker="Marksmen", target="Thralls", dice="4 3 1"))
    assert hurt(game) == {"Thralls 1": DOWN}
    refusal = game.refused(ANNA, MakeAttack(attacker="Odo", target="Thralls"))
    assert "Thralls 1 (knocked down) or Thralls 2 (standing)" in refusal
    assert "Did you mean Gunther" in game.refused(ANNA, Shoot(attacker="Guntar", target="Ulf"))


def test_only_his_player_moves_a_model_and_only_while_he_can_act(game):
    game.found(CLARA, "Orcs")
    order = MakeAttack(attacker="Odo", target="Ulf", battle=1)
    assert "player of Reavers" in game.refused(BORIS, order)
    assert "players of this game" in game.refused(CLARA, order)
    assert "player of Reavers" in game.refused(BORIS, Mark(model="Odo", state=OUT))
    game.do(GM, Mark(model="Odo", state=STUNNED))
    assert "is stunned" in game.refused(ANNA, order)


def test_both_fight_in_strike_order_and_a_fall_follows(game):
    # Both strike first at I3. The spear wins the roll-off and fails; the flail is S5.
    attack(game, "Hans", "Pike", "2 5 4 2 5 2 1", charging=True, both=True)
    assert hurt(game) == {"Pike": DOWN}
    assert (
        not one(game.do(BORIS, TakeTest(model="Pike", test=Trial.EDGE, dice="5")), Checked)
        .checks[0]
        .passed
    )
    game.do(BORIS, Fall(model="Pike", inches=4, dice="2 6 1 5"))
    assert hurt(game) == {"Pike": OUT}


def test_one_who_is_felled_first_does_not_strike(game):
    outcome = attack(game, "Thralls 1", "Gunther", "3 1 4 5", BORIS, both=True)
    assert [blow.by for blow in one(outcome, Fought).blows] == ["Gunther"]
    assert hurt(game) == {"Thralls 1": OUT}


def test_striking_back_at_a_charger_is_a_first_round_and_repeating_is_not(game):
    attack(game, "Thralls 1", "Hans", "1", BORIS, charging=True)
    back = game.do(ANNA, Repeat(back=True, dice="4 1"))
    again = game.do(ANNA, Repeat(dice="4 1"))

    needs = [one(each, Fought).blows[0].working.dice[1].need for each in (back, again)]
    assert needs == [2, 4]
    assert "out of date" in game.refused(ANNA, Repeat(step=back.entry.number))


def test_a_model_parries_once_a_round_and_nobody_fells_and_finishes(game):
    attack(game, "Warriors 1", "Magister", "4 1 6")  # parried
    attack(game, "Odo", "Magister", "4 4 3", attacks="1")  # no parry: stunned
    attack(game, "Odo", "Magister", "1", attacks="2")  # he must still hit
    assert hurt(game) == {"Magister": STUNNED}
    attack(game, "Gunther", "Magister", None)
    assert hurt(game) == {"Magister": OUT}


def test_the_turn_brings_recovery_and_reloading_takes_one(game):
    shot = Shoot(attacker="Hans", target="Thralls 1", dice="1")
    game.do(ANNA, shot)
    for model, state in (("Ulf", STUNNED), ("Pike", DOWN), ("Thralls 2", State.FLEEING)):
        game.do(BORIS, Mark(model=model, state=state))
    turn = one(game.do(ANNA, PassTurn()), TurnBegun)
    assert hurt(game) == {"Ulf": DOWN, "Thralls 2": State.FLEEING}
    assert (turn.board.turn, turn.board.active, turn.board.rout_due) == (1, "Choir", "")

    game.fate.load(3, 4)
    game.do(BORIS, TakeTest(model=turn.board.due[0].model, test=Trial.RALLY))
    assert one(game.do(BORIS, PassTurn()), TurnBegun).board.turn == 2
    assert hurt(game) == {"Ulf": DOWN}
    assert "must reload" in game.refused(ANNA, shot)
    game.do(ANNA, PassTurn())
    game.do(BORIS, PassTurn())
    game.do(ANNA, shot)


def test_odds_are_exact_private_and_change_nothing(game):
    before = game.documents()
    outcome = game.do(BORIS, ShowOdds(attacker="Marksmen 1", target="Thralls", weapon="crossbow"))

    # Half hit. A 3, 4 or 5 wounds once. A 6 wounds twice, at +2 a third of the time.
    out = (1 / 2) * (3 / 6 * 1 / 3 + 1 / 6 * (2 / 3 * 5 / 9 + 1 / 3 * 8 / 9))
    chances = one(outcome, OddsShown).chances
    assert (chances["no harm"], chances["out of action"]) == ("66.7%", f"{out:.1%}")
    assert game.documents() == before and not any(each.is_public for each in outcome.letters)


def test_a_failed_rout_test_reports_the_result_with_the_forms_filled_in(game):
    assert "routing begins at 2" in game.refused(BORIS, Rout())
    attack(game, "Gunther", "Magister", "6 1 4 5")
    game.do(ANNA, Shoot(attacker="Marksmen 2", target="Thralls 2", dice="4 3 6"))
    assert one(game.do(ANNA, PassTurn()), TurnBegun).board.rout_due == "Choir"
    game.do(BORIS, Rout(dice="4 4"))  # the leader's 8 would have held

    ours, theirs = battle(game).sides
    assert (battle(game).status, battle(game).winners) == ("reported", [1])
    assert theirs.account.out_of_action == {1: 1, 5: 1}
    assert [(each.hero, each.victim) for each in ours.account.takedowns] == [(1, 1)]
    assert "fight is over" in game.refused(ANNA, PassTurn())

    game.do(BORIS, GiveAccount(out="Magister"))
    game.do(ANNA, Confirm())
    won, lost = (each.aftermath for each in game.read(lambda draft: draft.all(PostBattle)))
    assert (won.experience, lost.out_of_action) == ({1: 1}, {1: 1})
    felled = game.read(lambda draft: draft.history(Fight, GAME))[0].felled.values()
    assert [(each.victor, each.victim, each.cause) for each in felled] == [
        ("Gunther", "Magister", "Mace"),
        ("Marksmen 2", "Thralls 2", "Crossbow"),
    ]


def test_a_settled_game_is_filled_in_too_and_counts_no_kill_twice(game):
    game.do(BORIS, Mark(model="Ulf", state=OUT, by="Odo"))
    game.do(ANNA, GiveAccount(took_out="Odo: Ulf"))
    game.do(GM, Settle(names=["Reavers"]))
    ours, theirs = battle(game).sides
    assert (len(ours.account.takedowns), theirs.account.out_of_action) == (1, {2: 1})


def test_a_game_at_a_real_table_leaves_no_fight_and_no_form(game):
    game.do(ANNA, Report(names=["Reavers"]))
    game.do(BORIS, Confirm())
    assert game.read(lambda draft: draft.history(Fight)) == []
    assert [side.account for side in battle(game).sides] == [None, None]


def test_of_three_sides_the_last_one_wins(game):
    game.found(CLARA, "Orcs")
    game.do(ANNA, AddSide(warband="Orcs"))
    lose(game, BORIS, "Thralls", "Thralls")
    game.do(BORIS, Rout(voluntary=True))
    assert battle(game).status == "playing"
    assert "has left the game" in game.refused(ANNA, MakeAttack(attacker="Odo", target="Ulf"))
    assert one(game.do(ANNA, PassTurn()), TurnBegun).board.active == "Orcs"
    lose(game, CLARA, "Lads 1", "Lads 2")
    game.do(CLARA, Rout(voluntary=True))
    assert (battle(game).status, battle(game).winners) == ("reported", [1])


def test_a_missing_profile_is_refused_with_a_form_that_supplies_it(game):
    game.do(CLARA, CreateWarband(name="Orcs"))
    game.do(CLARA, Recruit(name="Boss", kind=Kind.HERO, equipment="Axe"))
    game.do(ANNA, AddSide(warband="Orcs"))
    order = MakeAttack(attacker="Odo", target="Boss", dice="1 1")
    with pytest.raises(Refusal, match="Boss's profile") as refusal:
        game.do(ANNA, order)
    form = one(game.do(ANNA, refusal.value.offers[0].command), ProfileOpened)
    given = GiveProfile(game=GAME, model=form.model, profile="4 4 4 4 4 1 3 1 8")

    game.do(ANNA, given)
    game.do(ANNA, order)
    assert game.warband("Orcs").warriors[0].profile == {}
    game.do(CLARA, given)
    assert game.warband("Orcs").warriors[0].profile["T"] == 4


def test_a_spell_is_cast_against_its_difficulty_and_its_hits_are_credited(game):
    game.do(BORIS, EditWarrior(warrior="Magister", skills="Word of Pain"))
    casts = [game.do(BORIS, Cast(model="Magister", dice=dice)) for dice in ("3 3", "3 4")]
    assert [one(each, Checked).checks[0].passed for each in casts] == [False, True]
    game.do(BORIS, Hit(target="Odo", strength=3, by="Magister", dice="4 5"))
    game.do(BORIS, Report(names=["Choir"]))
    assert [each.victim for each in battle(game).sides[1].account.takedowns] == [3]


def test_a_test_may_borrow_the_leaders_leadership_and_fear_leaves_only_sixes(game):
    fear = TakeTest(model="Odo", test=Trial.FEAR, dice="4 4")
    assert one(game.do(ANNA, fear.model_copy(update={"leader": True})), Checked).checks[0].passed
    game.do(ANNA, fear)
    dice = one(attack(game, "Odo", "Thralls 1", "5 5"), Fought).blows[0].working.dice
    assert [die.need for die in dice] == [6, 6]


def test_menus_offer_only_those_who_can_act_or_be_hit(game):
    def offered(command):
        return list(one(game.do(ANNA, command), Prompted).picks[0].choices.values())

    game.do(ANNA, Mark(model="Marksmen 1", state=DOWN))
    game.do(ANNA, Shoot(attacker="Hans", target="Ulf", dice="1"))
    lose(game, BORIS, "Magister", "Ulf", "Pike", "Brethren", "Brethren", "Brethren")
    game.do(BORIS, Mark(model="Thralls 2", state=DOWN))
    assert offered(Aim(plan="s")) == ["All Marksmen (2)", "Marksmen 2", "Marksmen 3"]
    assert offered(Aim(plan="/1.1.1")) == ["Thralls 1", "Thralls 2 · knocked down"]
    assert "Marksmen 1" not in offered(Aim())
    for what in ("test", "fall", "mark"):
        assert offered(Choose(what=what)) and offered(Choose(what=what, model="1.3.1"))


def test_the_last_action_is_taken_back_only_when_the_opponent_agrees(game):
    attack(game, "Gunther", "Magister", "6 1 4 5")
    assert "Nobody is asking" in game.refused(BORIS, AnswerTakeBack())
    game.do(ANNA, AskTakeBack())
    assert "for your opponent" in game.refused(ANNA, AnswerTakeBack())
    game.do(BORIS, AnswerTakeBack(agree=False))
    assert hurt(game) == {"Magister": OUT}

    game.do(ANNA, AskTakeBack())
    game.do(BORIS, AnswerTakeBack())
    assert hurt(game) == {} and game.read(lambda draft: draft.get(Fight, 1)).felled == {}
    assert "no action" in game.refused(ANNA, AskTakeBack())


def test_dozens_of_actions_bury_neither_an_early_one_nor_the_start(game):
    mistake = attack(game, "Gunther", "Magister", "6 1 4 5").entry.number
    for _ in range(15):
        attack(game, "Gunther", "Ulf", "1 1")
        game.do(ANNA, PassTurn())
    lose(game, BORIS, "Pike")

    outcome = game.do(GM, Undo(action=mistake))
    assert hurt(game) == {"Pike": OUT} and "1 of 8 out" in game.words(outcome)
    game.do(GM, Undo(action=game.begun))
    assert game.read(lambda draft: draft.all(Fight) + draft.all(Battle)) == []


def test_a_family_adds_monsters_holds_reserves_back_and_hears_who_falls(game, monkeypatch):
    heard = []

    def line_up(scene):
        scene.forces[1].figures[0].absent = "has not arrived"
        scene.forces.append(wild := Force(-1, "The wild", None, takes_turns=False))
        wild.add(1, "Wolf", 2, {"WS": 3, "S": 4, "T": 3, "W": 1, "I": 3, "A": 1}, ["Animal"])

    def hear(scene, victim, by, change):
        heard.append((victim.name, by.name, change))

    monkeypatch.setattr(on_lineup, "_listeners", [*on_lineup._listeners, line_up])
    monkeypatch.setattr(on_casualty, "_listeners", [hear])
    assert "not arrived" in game.refused(ANNA, MakeAttack(attacker="Odo", target="Magister"))
    attack(game, "Wolf 2", "Odo", "6 3 5", BORIS)
    game.do(ANNA, Mark(model="Odo", state=State.STANDING))
    assert heard == [("Odo", "Wolf 2", 1), ("Odo", "Wolf 2", -1)]
    assert "Has not arrived: Magister" in game.shown(ANNA, ShowFight())


def test_drugs_and_used_poison_leave_the_roster_and_take_their_price(game):
    game.do(ANNA, EditWarrior(warrior="Odo", equipment="Sword, Black Lotus, Mandrake Root"))
    game.do(ANNA, EditWarrior(warrior="Hans", equipment="Flail, Dark Venom"))
    attack(game, "Odo", "Thralls 1", "1")
    game.do(GM, Settle(names=["Reavers"], dice="1 2"))

    _, hans, odo, *_ = game.warband("Reavers").warriors
    assert (odo.equipment, odo.profile["T"]) == (["Sword"], 2)
    assert hans.equipment == ["Flail", "Dark Venom"]


def test_a_scenarios_monster_is_a_target_whose_save_is_never_modified(game):
    game.arrange(lambda draft: setattr(draft.get(Battle, 1), "monster", "Dragon"))
    outcome = attack(game, "Hans", "Dragon", "4 4 5", charging=True)
    [blow] = one(outcome, Fought).blows
    assert ([die.need for die in blow.working.dice], blow.wounds) == ([4, 4, 5], 5)


def test_the_summary_lists_the_models_of_a_battle_under_way(game):
    game.do(ANNA, Shoot(attacker="Marksmen 1", target="Thralls 2", dice="4 3 3"))
    models = game.read(summary_of).model_dump(mode="json")["battles"][0]["models"]
    assert len(models) == 17
    assert models[-2:] == [
        {"warband": "Choir", "name": "Thralls 1", "state": "standing", "wounds": 1},
        {"warband": "Choir", "name": "Thralls 2", "state": "stunned", "wounds": 0},
    ]


def test_a_rout_that_ended_the_game_is_taken_back_until_its_result_is_confirmed(game):
    attack(game, "Odo", "Ulf", "1 1")
    lose(game, BORIS, "Thralls", "Thralls")
    before = battle(game)
    assert "Take back" in [each.label for each in controls_of(game.do(BORIS, Rout(dice="6 6")))]
    assert "Only the rout" in game.refused(ANNA, AskTakeBack())
    asked = controls_of(game.do(BORIS, AskTakeBack()))
    assert [each.label for each in asked] == ["Agree", "Let it stand", "The result"]
    game.do(ANNA, asked[1].command)
    assert battle(game).status == "reported"

    game.do(BORIS, AskTakeBack())
    game.do(ANNA, asked[0].command)
    assert battle(game) == before and len(hurt(game)) == 2
    attack(game, "Ulf", "Odo", "1", BORIS)

    game.do(BORIS, Rout(voluntary=True))
    game.do(BORIS, AskTakeBack())
    game.do(ANNA, Confirm())
    assert "not being played" in game.refused(ANNA, AnswerTakeBack(game=GAME))
