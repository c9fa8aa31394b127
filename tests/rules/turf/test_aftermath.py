import pytest

from rules.battle import Cancel, Settle
from rules.chapter.standings import standings
from rules.postbattle import PostBattle
from rules.postbattle.commands import Choose, Explore, GainExperience, RollInjuries
from rules.turf import EditStreet, Move, Regroup, Reinforce, Retreat, RollArrival, Station
from rules.turf.retreats import FellBack
from rules.warband import Dismiss, EditWarrior, Kind, Recruit, RetireWarband, Warband, warband_named
from tests.support.game import GM, one
from tests.support.war import War, settled

DEAD, RECOVERS, CAPTURED = "1 1", "4 1", "6 1"


@pytest.fixture
def war(game):
    """The Rats attack the Reavers in Elm, from Hill."""
    war = War(game, Reavers="Elm", Rats="Hill")
    war.reveal(1, Rats="Elm")
    return war


def loot(closed, warband):
    return next(each for each in settled(closed).loot if each.warband == warband)


def test_streets_occupied_at_the_end_of_the_turn_become_turf_and_stay_so(game):
    war = War(game, Reavers="Abbey")
    for street in ("Bridge", "Cross"):
        war.reveal(Reavers=street)
        assert street not in war.streets("Reavers")
        war.close()
    assert war.streets("Reavers") == ["Abbey", "Bridge", "Cross"]


def test_the_winner_gains_the_street_and_by_ruling_6_at_the_close(war):
    war.win("Elm", "Rats")
    assert war.streets("Reavers") == ["Elm"]
    war.close()
    assert (war.streets("Reavers"), war.streets("Rats")) == ([], ["Elm", "Hill"])


def test_a_winning_owner_keeps_the_street_and_gains_no_die_for_it(war):
    war.win("Elm", "Reavers")
    looted = loot(war.close(), "Reavers")
    assert war.streets("Reavers") == ["Elm"] and looted.dice == 1


def test_a_routed_party_retreats_to_an_adjacent_friendly_or_uncontrolled_street(war):
    war.give("Rats", "Docks")
    [routed] = one(war.win("Elm", "Rats"), FellBack).routed
    assert [offer.label for offer in routed.offers] == ["To Bridge", "To Forge"]
    assert "Choose Bridge or Forge" in war.refused("Reavers", Retreat(to="Hill"))
    assert "Only the player" in war.refused("Rats", routed.offers[1].command)
    war.do("Reavers", routed.offers[1].command)
    assert war.places("Reavers") == ["Forge"]
    assert "not have to retreat" in war.refused("Reavers", routed.offers[0].command)


def test_a_street_retreated_into_is_claimed_only_in_the_next_turn(war):
    war.win("Elm", "Rats")
    war.do("Reavers", Retreat(to="Forge"))
    war.close()
    assert war.streets("Reavers") == []
    war.reveal()
    war.close()
    assert war.streets("Reavers") == ["Forge"]


def test_a_retreat_left_open_outlasts_the_close_and_is_made_at_the_next_reveal(war):
    war.win("Elm", "Reavers")
    war.close()
    assert "no party that can move" in war.refused("Rats", Move(to="Docks"))
    war.reveal()
    assert war.places("Rats") == ["Hill"] and war.brawls() == []


def test_ruling_6_after_a_draw_the_street_stays_and_all_but_its_owner_retreat(war):
    assert one(war.win("Elm"), FellBack).warband == "Rats"
    war.do("Rats", Retreat(to="Hill"))
    closed = war.close()
    assert war.streets("Reavers") == war.places("Reavers") == ["Elm"]
    assert loot(closed, "Reavers").dice == 0


def test_a_cancelled_brawl_counts_as_a_draw(war):
    assert one(war.game.do(GM, Cancel()), FellBack).warband == "Rats"


def test_ruling_12_of_two_making_for_one_empty_street_the_first_gets_it(game):
    war = War(game, Reavers="Bridge", Rats="Hill")
    war.reveal(Reavers="Elm", Rats="Elm")
    war.win("Elm")
    war.do("Rats", Retreat(to="Docks"))
    assert "Choose Bridge or Forge" in war.refused("Reavers", Retreat(to="Docks"))
    war.close()
    assert war.streets("Reavers") + war.streets("Rats") == ["Bridge", "Hill"]


def test_ruling_12_injuries_are_rolled_before_retreats(war):
    war.give("Rats", "Docks", "Bridge")
    war.win("Elm", "Rats", hurt={"Reavers": "Captain"})
    assert "roll injuries before" in war.refused("Reavers", Retreat(to="Forge"))
    war.do("Reavers", RollInjuries(dice=RECOVERS))
    assert war.places("Reavers") == ["Forge"]


def test_a_retreat_waits_while_no_form_says_whether_anyone_is_hurt(war):
    war.give("Rats", "Docks", "Bridge")
    war.game.do(GM, Settle(names=["Rats"]))
    assert war.places("Reavers") == ["Elm"]
    war.do("Reavers", Retreat())
    assert war.places("Reavers") == ["Forge"]


def test_the_close_makes_the_retreats_that_leave_no_choice(war):
    war.give("Rats", "Docks", "Bridge")
    war.game.do(GM, Settle(names=["Rats"]))
    war.close()
    assert (war.places("Reavers"), war.streets("Reavers")) == (["Forge"], [])


def test_a_move_before_the_retreat_is_refused_with_the_way_on(war):
    war.win("Elm", "Reavers")
    war.close()
    assert "must retreat. A routed party takes orders after" in war.refused("Rats", Move(to="Inn"))


def test_a_carried_brawl_won_before_the_next_reveal_is_not_fought_again(war):
    war.close(force=True)
    war.win("Elm", "Rats")
    war.do("Reavers", Retreat(to="Bridge"))
    war.reveal()
    assert war.brawls() == [] and war.streets("Rats") == ["Elm", "Hill"]
    assert loot(war.close(), "Rats").dice == 3
    war.reveal()
    assert loot(war.close(), "Rats").dice == 1


def test_a_party_scattered_before_the_reveal_misses_only_that_chapter(war):
    war.give("Rats", "Docks", "Bridge", "Forge")
    war.give("Reavers", "Abbey")
    war.close(force=True)
    war.win("Elm", "Rats")
    war.reveal()
    assert war.places("Reavers") == [""]
    war.close()
    assert war.places("Reavers") == ["Abbey"]


def test_with_nowhere_to_retreat_a_party_hides_a_turn_then_reappears_in_any_own_street(war):
    war.give("Rats", "Docks", "Bridge", "Forge")
    war.give("Reavers", "Abbey", "Inn")
    war.win("Elm", "Rats")
    war.close()
    assert war.places("Reavers") == [""]
    war.reveal()
    assert loot(war.close(), "Reavers").heroes == 2
    assert war.places("Reavers") == ["Abbey"]
    assert "appear in Inn" in war.refused("Reavers", Station(warrior="Captain", street="Gate"))
    war.do("Reavers", Station(warrior="Captain", street="Inn"))
    assert war.parties("Reavers") == [("Inn", ["Captain", "Hero 2", "Lads"])]


def test_ruling_13_scattered_heroes_count_and_return_to_the_free_street_nearest_their_start(war):
    war.give("Rats", "Docks", "Bridge", "Forge", "Abbey", "Cross", "Inn")
    war.win("Elm", "Rats")
    war.close()
    assert war.streets("Reavers") == [] and not war.game.warband("Reavers").retired
    war.reveal()
    war.close()
    assert war.places("Reavers") == ["Gate"]


def lone_hero_dies(game, winner, captain_goes_to, injury=DEAD):
    war = War(game, Reavers="Bridge", Rats="Hill")
    war.split("Reavers", "Hero 2", "Lads")
    war.move("Reavers", "Elm", "Hero 2")
    war.move("Reavers", captain_goes_to, "Captain")
    war.reveal(Rats="Elm")
    if captain_goes_to == "Bridge":
        war.do("Reavers", Reinforce(stay_out=True))
    war.win("Elm", winner, hurt={"Reavers": "Hero 2"})
    war.do("Reavers", RollInjuries(dice=injury))
    return war


def test_a_captive_leads_no_party(game):
    war = lone_hero_dies(game, "Rats", "Bridge", CAPTURED)
    assert war.parties("Reavers") == [("Bridge", ["Captain", "Hero 2", "Lads"])]
    war.close(force=True)
    assert "needs a Hero" in war.refused("Reavers", Regroup(warriors=["Hero 2", "Lads"]))


def test_henchmen_whose_only_hero_is_captive_hide_until_he_is_back(game):
    war = War(game, {"Rats": {"heroes": 1}}, Reavers="Elm", Rats="Hill")
    war.reveal(Rats="Elm")
    war.win("Elm", "Reavers", hurt={"Rats": "Captain"})
    war.do("Rats", RollInjuries(dice=CAPTURED))
    war.close(force=True)
    assert "Lads: hiding" in war.refused("Rats", Move(to="Gate"))
    war.reveal()
    war.close(force=True)
    assert war.places("Rats") == [""]
    game.arrange(lambda draft: setattr(warband_named(draft, "Rats").warriors[0], "captor", ""))
    war.reveal()
    assert war.parties("Rats") == [("Hill", ["Captain", "Lads"])]


def test_henchmen_whose_heroes_are_killed_rout_to_an_adjacent_hero(game):
    war = lone_hero_dies(game, "Rats", "Bridge")
    assert war.parties("Reavers") == [("Bridge", ["Captain", "Lads"])]


def test_henchmen_with_no_hero_nearby_hide_a_turn_then_reappear_with_any_hero(game):
    war = lone_hero_dies(game, "Rats", "Abbey")
    war.close()
    assert war.parties("Reavers") == [("", ["Lads"]), ("Abbey", ["Captain"])]
    war.reveal(Reavers="Docks")
    war.close()
    assert war.parties("Reavers") == [("Docks", ["Captain", "Lads"])]


def test_ruling_12_henchmen_without_a_hero_fall_back_even_after_a_win(game):
    war = lone_hero_dies(game, "Reavers", "Bridge")
    war.close()
    assert war.places("Reavers") == ["Bridge"] and "Elm" in war.streets("Reavers")


def test_experience_goes_only_to_the_parties_that_were_in_the_brawl(game):
    war = War(game, {"Reavers": {"heroes": 3}}, Reavers="Bridge", Rats="Hill")
    war.split("Reavers", "Hero 2")
    war.split("Reavers", "Hero 3")
    war.move("Reavers", "Elm", "Hero 2")
    war.reveal(Rats="Elm")
    war.do("Reavers", Reinforce(everyone=True))
    war.begin("Elm")
    war.do("Reavers", RollArrival(dice="1 6"))
    war.win("Elm", "Reavers")
    war.do("Reavers", GainExperience())
    earned = {warrior.name: warrior.experience for warrior in game.warband("Reavers").warriors}
    assert earned == {"Captain": 0, "Hero 2": 1, "Hero 3": 1, "Lads": 0}
    assert war.places("Reavers") == ["Bridge", "Elm", "Elm"]


@pytest.mark.parametrize(
    ("reavers", "rats", "hurt", "injury", "points"),
    [
        ("good", "evil", "Captain", DEAD, 1),
        ("evil", "good", "Captain", CAPTURED, 1),
        ("good", "evil", "Captain", RECOVERS, 0),
        ("good", "evil", "Hero 2", DEAD, 0),
        ("neutral", "evil", "Captain", DEAD, 0),
        ("evil", "evil", "Captain", DEAD, 0),
    ],
)
def test_ruling_10_only_good_against_evil_scores_for_a_leader(
    game, reavers, rats, hurt, injury, points
):
    details = {"Reavers": {"alignment": reavers}, "Rats": {"alignment": rats}}
    war = War(game, details, Reavers="Elm", Rats="Hill")
    war.reveal(Rats="Elm")
    war.win("Elm", "Reavers", hurt={"Rats": hurt})
    war.do("Rats", RollInjuries(dice=injury))
    assert game.warband("Reavers").victory_points == points


@pytest.mark.parametrize(("more", "heroes", "dice"), [(0, 2, 0), (2, 2, 1), (3, 2, 2), (7, 3, 3)])
def test_one_loot_die_for_every_two_streets_up_to_the_number_of_heroes(game, more, heroes, dice):
    war = War(game, {"Reavers": {"heroes": heroes}}, Reavers="Abbey")
    war.give("Reavers", *["Bridge", "Cross", "Docks", "Elm", "Forge", "Gate", "Hill"][:more])
    war.reveal()
    war.do("Reavers", Recruit(name="Hired too soon", kind=Kind.HERO))
    assert loot(war.close(), "Reavers").dice == dice


def test_one_extra_die_for_more_wins_and_one_for_a_street_won_however_many(game):
    war = War(game, Reavers="Abbey", Rats="Elm")
    for warband in ("Reavers", "Rats"):
        war.split(warband, "Hero 2")
        war.move(warband, "Bridge", "Captain")
        war.move(warband, "Docks", "Hero 2")
    war.reveal()
    war.win("Bridge", "Rats")
    war.win("Docks", "Rats")
    assert loot(war.close(), "Rats").dice == 1 + 1 + 1


def test_as_many_losses_as_wins_earn_no_die_for_winning(game):
    war = War(game, Reavers="Abbey", Rats="Elm")
    for warband in ("Reavers", "Rats"):
        war.split(warband, "Hero 2")
        war.move(warband, "Bridge", "Captain")
        war.move(warband, "Docks", "Hero 2")
    war.reveal()
    war.win("Bridge", "Rats")
    war.win("Docks", "Reavers")
    assert loot(war.close(), "Rats").dice == 1 + 0 + 1


def test_ruling_8_loot_replaces_exploring_and_is_read_as_exploration_dice(war):
    war.win("Elm", "Rats")
    sequences = war.game.read(lambda draft: draft.all(PostBattle))
    assert sequences and not any("explore" in each.left for each in sequences)
    war.do("Rats", GainExperience())
    war.close()
    war.do("Rats", Explore(dice="3 4 5"))
    assert war.game.warband("Rats").wyrdstone == 3  # 12-17 on the shard table


def test_ruling_9_special_locations_pay_their_owner_each_chapter(game):
    war = War(game, Reavers="Abbey")
    game.do(GM, EditStreet(street="Bridge", gold=15, wyrdstone=2, dice=1, note="Tolls"))
    war.reveal(Reavers="Bridge")
    assert loot(war.close(), "Reavers").dice == 1 + 1
    war.reveal()
    war.close()
    assert (game.purse("Reavers").gold, game.warband("Reavers").wyrdstone) == (530, 4)


def test_no_heroes_and_no_streets_removes_a_warband_from_the_campaign(game):
    war = War(game, Reavers="Elm", Rats="Hill", Orcs="Abbey")
    for warband in ("Reavers", "Orcs"):
        war.do(warband, Dismiss(warrior="Captain"))
        war.do(warband, Dismiss(warrior="Hero 2"))
    war.reveal(Rats="Elm")
    war.close()
    retired = {each.name: each.retired for each in game.read(lambda draft: draft.all(Warband))}
    assert retired == {"Reavers": True, "Rats": False, "Orcs": False}


def test_a_warband_that_retires_leaves_its_streets_to_nobody(war):
    assert "to finish first" in war.refused("Reavers", RetireWarband())
    war.win("Elm", "Reavers")
    war.do("Reavers", RetireWarband())
    assert [each.name for each in settled(war.close()).map.holders] == ["Rats"]


def test_ruling_11_with_a_map_streets_decide_the_standings(game):
    war = War(game, {"Reavers": {"henchmen": 9}}, Reavers="Abbey", Rats="Inn")
    war.reveal(Rats="Hill")
    war.close()
    assert [row.name for row in game.read(standings).rows] == ["Rats", "Reavers"]


def test_ruling_16_a_promoted_henchman_stays_with_his_group(game):
    war = War(game, Reavers="Abbey", Rats="Cross")
    war.do("Reavers", EditWarrior(warrior="Lads", experience=1))
    war.split("Reavers", "Hero 2", "Lads")
    war.move("Reavers", "Bridge", "Hero 2")
    war.reveal(Rats="Bridge")
    war.do("Reavers", Reinforce(stay_out=True))
    war.win("Bridge", "Reavers")
    war.do("Reavers", GainExperience(dice="5 5"))
    war.do("Reavers", Choose(label="Lads: promote one", typed="Otto"))
    assert war.parties("Reavers")[1] == ("Bridge", ["Hero 2", "Lads", "Otto"])


def test_ruling_15_of_allies_who_share_a_win_the_strongest_keeps_the_street(game):
    war = War(game, {"Orcs": {"henchmen": 9}}, Reavers="Elm", Rats="Hill", Orcs="Docks")
    war.reveal(Rats="Elm", Orcs="Elm")
    war.win("Elm", "Rats", "Orcs")
    war.do("Rats", Retreat(to="Hill"))
    assert loot(war.close(), "Rats").dice == 1
    assert war.streets("Orcs") == ["Docks", "Elm"]
