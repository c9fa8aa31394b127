from rules.archive.undoing import Undo
from rules.battle import (
    FAMILY,
    Cancel,
    Confirm,
    Dispute,
    Forfeit,
    Report,
    Settle,
    ShowBattle,
    StartBattle,
    Status,
    arrange,
    battle_names,
)
from rules.battle.reporting import BattleDisputed
from rules.battle.views import BattlesListed
from rules.core.chronicle import ChronicleLine
from rules.postbattle import PostBattle
from rules.warband import RenameWarband, warbands
from tests.support.battles import agree, battle, start
from tests.support.game import ANNA, BORIS, CLARA, GM, one


def waiting_for(game):
    """Discord ids, and None for a GM."""
    return game.read(lambda draft: [draft.people.get(w.player) for w in FAMILY.waiting(draft)])


def test_a_result_counts_only_once_the_other_side_confirms(game):
    start(game, ANNA, "Rats")
    assert waiting_for(game) == [ANNA.user, BORIS.user]
    assert "no result yet" in game.refused(BORIS, Confirm())
    game.do(ANNA, Report(names=["gang"]))
    assert waiting_for(game) == [BORIS.user]
    assert "own side's report" in game.refused(ANNA, Confirm())
    assert "is for the players" in game.refused(CLARA, Confirm(battle=1))
    [record] = game.read(lambda draft: list(FAMILY.games(draft)))
    assert (record.status, record.winner) == ("reported", None)
    assert game.read(lambda draft: draft.all(PostBattle)) == []

    game.do(BORIS, Confirm())
    [record] = game.read(lambda draft: list(FAMILY.games(draft)))
    assert (record.status, record.winner, record.warbands) == (
        "confirmed",
        "Gang",
        ["Gang", "Rats"],
    )
    assert [each.battles_since_raid for each in game.read(warbands)] == [1, 1, 0]
    assert [each.aftermath.won for each in game.read(lambda d: d.all(PostBattle))] == [True, False]
    [line] = game.read(lambda draft: draft.history(ChronicleLine))
    assert line.text == "Skirmish: Gang beat Rats."
    assert waiting_for(game) == [ANNA.user, BORIS.user]  # for their forms


def test_two_reports_that_agree_are_a_confirmation(game):
    start(game, ANNA, "Rats")
    game.do(ANNA, Report(names=["Draw"]))
    assert "reported already" in game.refused(ANNA, Report(names=["Draw"]))
    game.do(BORIS, Report(names=["draw"]))
    assert (battle(game).status, battle(game).winners) == (Status.CONFIRMED, [])


def test_an_old_confirm_button_does_not_confirm_a_changed_report(game):
    start(game, ANNA, "Rats")
    game.do(ANNA, Report(names=["Rats"]))
    button = Confirm(battle=1, step=battle(game).step)
    game.do(ANNA, Report(names=["Gang"]))
    assert "out of date" in game.refused(BORIS, button)


def test_a_gm_settles_a_dispute(game):
    start(game, ANNA, "Rats")
    game.do(ANNA, Report(names=["Gang"]))
    assert "your own report" in game.refused(ANNA, Dispute())
    game.do(BORIS, Dispute(reason="They routed first"))
    assert waiting_for(game) == [None]
    assert "Only a GM" in game.refused(BORIS, Settle(names=["Rats"]))
    game.do(GM, Settle(names=["Rats"]))
    assert battle(game).result == "Rats beat Gang"


def test_a_gm_who_confirms_their_own_game_is_marked(game):
    game.found(GM, "Dwarfs")
    start(game, GM, "Rats")
    assert (
        agree(game, GM, GM, "Dwarfs").told[0].event.remark
        == "Confirmed by a GM, in their own game."
    )


def test_a_gm_who_plays_can_rule_on_another_game_by_its_winner(game):
    game.found(GM, "Dwarfs")
    start(game, GM, "Orcs")
    start(game, ANNA, "Rats")
    assert game.do(GM, Settle(names=["Rats"])).told[0].event.remark == "Settled by a GM."
    assert [battle(game, id).status for id in (1, 2)] == [Status.PLAYING, Status.CONFIRMED]


def test_allies_share_a_win_and_cannot_confirm_it_for_each_other(game):
    start(game, ANNA, "Rats", "Orcs", scenario="Street Brawl")
    assert "Not every side" in game.refused(ANNA, Report(winners=[1, 2, 3]))
    game.do(ANNA, Report(names=["Rats", "Gang"]))
    assert "waits for Orcs or a GM" in game.refused(BORIS, Confirm())
    game.do(CLARA, Confirm())
    assert battle(game).result == "Gang and Rats beat Orcs"


def test_a_forfeit_gives_the_win_and_counts_as_no_game(game):
    game.arrange(lambda draft: arrange(draft, warbands(draft)[:2]))
    assert "Only a GM" in game.refused(ANNA, Forfeit(names=["Gang"]))
    assert "needs a winner" in game.refused(GM, Forfeit(names=["Draw"]))
    game.do(GM, Forfeit(names=["Gang"]))
    assert battle(game).result == "Gang beat Rats by forfeit"
    assert game.warband("Gang").battles_since_raid == 0
    assert game.read(lambda draft: draft.all(PostBattle)) == []


def test_players_call_off_only_their_own_unreported_game(game):
    game.arrange(lambda draft: arrange(draft, warbands(draft)[:2]))
    start(game, ANNA, "Rats")
    assert "Only a GM" in game.refused(ANNA, Cancel())
    game.do(GM, Cancel())
    start(game, ANNA, "Rats")
    assert "is for the players" in game.refused(CLARA, Cancel(battle="2"))
    game.do(ANNA, Report(names=["Gang"]))
    assert "Only a GM" in game.refused(BORIS, Cancel())
    assert "it was cancelled" in game.refused(ANNA, Confirm(battle=1))


def test_an_arranged_game_can_be_reported_without_being_started(game):
    game.arrange(lambda draft: arrange(draft, warbands(draft)[:2], scenario="Occupy"))
    agree(game, ANNA, BORIS, "Gang")
    assert game.read(lambda draft: draft.get(PostBattle, 1)).aftermath.fought == [1, 2, 3]


def test_with_two_battles_a_command_never_guesses(game):
    start(game, ANNA, "Rats")
    start(game, ANNA, "Orcs")
    assert "could mean 2 battles" in game.refused(ANNA, Report(names=["Gang"]))
    assert "no battle 9" in game.refused(ANNA, Report(names=["Gang"], battle="9"))
    assert "called “Orcs”" in game.refused(ANNA, Report(names=["Orcs"], battle="1"))
    game.do(ANNA, Report(names=["Orcs"]))
    game.do(ANNA, Report(names=["Gang"], battle="1: Skirmish, Gang v Rats"))
    assert [battle(game, id).winners for id in (1, 2)] == [[1], [3]]


def test_an_undone_confirmation_can_be_given_again_from_the_same_card(game):
    start(game, ANNA, "Rats")
    game.do(ANNA, Report(names=["Gang"]))
    button = Confirm(battle=1, step=battle(game).step)
    game.do(BORIS, button)
    game.do(GM, Undo())
    assert game.read(lambda draft: draft.all(PostBattle)) == []
    game.do(BORIS, button)
    assert game.warband("Gang").battles_since_raid == 1


def test_a_battle_under_way_goes_by_a_warbands_new_name(game):
    start(game, ANNA, "Rats")
    start(game, CLARA, "Rats")
    game.do(ANNA, Report(names=["Gang"]))
    game.do(BORIS, RenameWarband(name="Mice"))

    waits = game.read(lambda draft: [wait.text for wait in FAMILY.waiting(draft)])
    assert waits[0] == "Skirmish, Gang v Mice: confirm the result"
    assert game.read(battle_names, ANNA) == ["1: Skirmish, Gang v Mice", "2: Skirmish, Orcs v Mice"]
    assert one(game.do(ANNA, ShowBattle()), BattlesListed).battles[0].versus == "Orcs v Mice"
    assert "Gang and Mice" in game.refused(CLARA, Confirm(battle=1))
    assert "Gang v Mice is under way" in game.refused(ANNA, StartBattle(opponents=["Mice"]))
    assert "is Orcs v Mice" in game.refused(ANNA, StartBattle(opponents=["Mice"], battle=2))
    assert one(game.do(BORIS, Dispute()), BattleDisputed).by == "Mice"
