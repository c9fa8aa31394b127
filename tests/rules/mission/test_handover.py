from rules.archive import HandOver, Undo
from rules.mission import EndTurn, PassSide, StartMission
from rules.raid import Raid, StartRaid
from tests.support.game import ANNA, BORIS, CLARA, GM
from tests.support.mission import Play


def users(play):
    people = play.game.read(lambda draft: draft.people)
    return [people[side.player] for side in play.mission.sides]


def test_a_player_passes_on_their_own_side_and_a_gm_either(game):
    play = Play(game).begin(actions=1)
    assert "That is for the player" in game.refused(
        BORIS, PassSide(user=GM.user, side="free riders")
    )
    assert "already" in game.refused(ANNA, PassSide(user=ANNA.user))
    game.do(ANNA, PassSide(user=CLARA.user))
    assert users(play) == [CLARA.user, BORIS.user]
    game.refused(ANNA, EndTurn())
    game.do(CLARA, EndTurn())
    assert "which side" in game.refused(GM, PassSide(user=ANNA.user))
    game.do(GM, PassSide(user=ANNA.user, side="Shadow Forces"))
    assert users(play) == [CLARA.user, ANNA.user]


def test_a_solo_player_says_which_side_the_newcomer_takes(game):
    game.do(ANNA, StartMission())
    assert "which side" in game.refused(ANNA, PassSide(user=BORIS.user))


def test_a_warband_is_handed_over_with_its_players_other_games(game):
    def townsfolk():
        return game.read(lambda draft: draft.people[draft.all(Raid)[0].townsfolk_player])

    game.found(ANNA, "Gang")
    game.found(BORIS, "Rats")
    game.rule("raid.battles_required", 0)
    game.do(BORIS, StartRaid(townsfolk=ANNA.user))
    play = Play(game).begin()
    game.do(GM, HandOver(warband="Gang", user=CLARA.user))
    assert (users(play), townsfolk()) == ([CLARA.user, BORIS.user], CLARA.user)
    game.do(GM, Undo())
    assert (users(play), townsfolk()) == ([ANNA.user, BORIS.user], ANNA.user)
