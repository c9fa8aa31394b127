"""Where routed parties go when brawls lie side by side, and who has a say in a result."""

from dataclasses import replace

import pytest

from rules.battle import Battle, Confirm, Report, Settle
from rules.chapter import Close
from rules.core import Unconfirmed
from rules.core.chronicle import ChronicleLine
from rules.postbattle import PostBattle
from rules.turf import Reinforce, Retreat
from rules.turf.board import Board
from tests.support.game import GM
from tests.support.war import PLAYERS, War, settled

PLACES = {"Reavers": "Abbey", "Rats": "Docks", "Orcs": "Cross"}


def side_by_side(game, order=tuple(PLACES), owner="Reavers"):
    """The Reavers meet the Rats in Abbey and the Orcs in Bridge, whose only way out is Abbey."""
    war = War(game, **{name: PLACES[name] for name in order})
    war.give("Orcs", "Elm")
    war.give("Rats", "Gate")
    war.give(owner, "Abbey")
    war.split("Reavers", "Hero 2")
    war.move("Reavers", "Bridge", "Hero 2")
    war.reveal(Rats="Abbey", Orcs="Bridge")
    return war


def settle(war, street, *winners):
    """Without forms, so that every retreat waits."""
    war.game.do(GM, Settle(battle=war.brawl(street).id, names=list(winners)))


@pytest.mark.parametrize("order", [("Reavers", "Rats", "Orcs"), ("Orcs", "Rats", "Reavers")])
@pytest.mark.parametrize("owner", ["Reavers", "Rats"])
@pytest.mark.parametrize("moment", ["retreat", "close", "reveal"])
def test_ruling_12_a_beaten_enemy_who_is_due_to_leave_bars_no_retreat(game, order, owner, moment):
    war = side_by_side(game, order, owner)
    if moment == "reveal":
        war.close(force=True)
    settle(war, "Abbey", "Reavers")
    settle(war, "Bridge", "Orcs")
    assert war.places("Rats") == ["Abbey"]
    if moment == "retreat":
        war.do("Reavers", Retreat())
    else:
        getattr(war, moment)()
    assert war.places("Reavers") == ["Abbey", "Abbey"]


@pytest.mark.parametrize("carried_over", [False, True])
@pytest.mark.parametrize(("winner", "places"), [("Reavers", ["Abbey"] * 2), ("Rats", [""] * 2)])
def test_ruling_14_no_party_scatters_unasked_while_next_door_may_be_won(
    game, winner, places, carried_over
):
    war = side_by_side(game)
    war.win("Bridge", "Orcs")
    if carried_over:
        war.close(force=True)
    assert war.places("Reavers") == ["Abbey", "Bridge"]
    war.win("Abbey", winner)
    assert war.places("Reavers") == places


def test_ruling_14_at_the_reveal_a_party_with_a_choice_takes_nobodys_only_way(game):
    war = War(game, Reavers="Docks", Rats="Bridge", Orcs="Elm")
    war.give("Orcs", "Cross")
    war.split("Orcs", "Hero 2")
    war.move("Orcs", "Docks", "Captain")
    war.move("Orcs", "Bridge", "Hero 2")
    war.reveal()
    war.close(force=True)
    settle(war, "Docks", "Orcs")  # the Reavers can reach Abbey or Gate
    settle(war, "Bridge", "Orcs")  # and the Rats only Abbey
    war.reveal()
    assert (war.places("Reavers"), war.places("Rats")) == (["Gate"], ["Abbey"])


def last_line(game):
    return game.read(lambda draft: draft.history(ChronicleLine))[-1].text


def test_ruling_18_a_warband_that_never_arrived_has_no_part_in_the_result(game):
    war = War(game, Reavers="Elm", Rats="Hill", Orcs="Docks")
    war.reveal(Rats="Elm")
    war.do("Orcs", Reinforce())
    war.begin("Elm")
    assert "cannot report" in war.refused("Orcs", Report(names=["Rats"]))
    assert "cannot have won" in game.refused(GM, Settle(names=["Orcs"]))
    assert "Not every side" in war.refused("Rats", Report(names=["Rats", "Reavers"]))
    war.do("Rats", Report(names=["Rats"]))
    assert "never reached" in war.refused("Orcs", Confirm())
    war.refused("Orcs", Report(names=["Rats"]))
    war.do("Reavers", Confirm())
    assert [turf.lost for turf in game.read(Board).turfs.values()] == [1, 0, 0]
    assert last_line(game).endswith("Rats beat Reavers.")


def test_ruling_18_an_owner_who_never_arrived_loses_the_street_but_no_brawl(game):
    war = War(game, Reavers="Bridge", Rats="Hill")
    war.give("Reavers", "Elm")
    war.reveal(Rats="Elm")
    war.do("Reavers", Reinforce())
    war.do("Rats", Report(names=["Rats"]))
    assert game.read(lambda draft: draft.all(Battle))[0].confirmers == []
    assert "a GM" in war.refused("Reavers", Confirm())
    game.do(GM, Confirm())
    assert [turf.lost for turf in game.read(Board).turfs.values()] == [0, 0]
    assert last_line(game).endswith("Rats won unopposed.")
    war.close()
    assert war.streets("Rats") == ["Elm", "Hill"]


def agreed(game, warband, command, loss):
    """Press a button that must ask first, and then agree."""
    presser = replace(PLAYERS[warband], pressed=True)
    with pytest.raises(Unconfirmed, match=loss) as asked:
        game.do(presser, command)
    game.do(presser, asked.value.offers[0].command)


def test_the_button_that_scatters_asks_first(game):
    war = side_by_side(game)
    war.win("Bridge", "Orcs")
    agreed(game, "Reavers", Retreat(), "miss chapter 2. If you wait, a win in Abbey")
    assert war.places("Reavers") == ["", "Abbey"]


@pytest.mark.parametrize(("stay_out", "lost"), [(False, "Forge"), (True, "Docks")])
def test_a_button_that_gives_up_a_street_asks_first(game, stay_out, lost):
    war = War(game, Reavers="Elm", Rats="Gate", Orcs="Inn")
    war.give("Reavers", "Docks", "Forge")
    war.reveal(Rats="Docks", Orcs="Forge")
    answer = Reinforce(battle=war.brawl("Docks").id, stay_out=stay_out)
    agreed(game, "Reavers", answer, f"gives up {lost} ")
    assert war.streets("Reavers") == sorted({"Docks", "Elm", "Forge"} - {lost})


def test_chapters_3_the_last_close_waits_for_injuries_and_deals_no_loot(game):
    war = War(game, Reavers="Elm", Rats="Hill")
    game.rule("campaign.chapters", 1)
    war.reveal(Rats="Elm")
    war.win("Elm", "Reavers", hurt={"Rats": "Lads"})
    assert "Rats: injuries" in game.refused(GM, Close())
    assert settled(war.close(force=True)).loot == []
    assert len(game.read(lambda draft: draft.all(PostBattle))) == 2  # those of the brawl
