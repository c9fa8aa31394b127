import pytest

from rules.battle import BeginBattle, Report, ShowBattle
from rules.battle.views import BattleShown
from rules.turf import EndDeclarations, Move, Reinforce, RollArrival
from rules.turf.city import Street, table_edge
from rules.turf.declaring import ArrivalsRolled
from rules.turf.tables import Ground, roll_scenario, rout_number
from rules.turf.views import Asked, ShowBrawlRules
from rules.warband import Absence, EditWarrior, warband_named
from tests.support.dice import typed
from tests.support.game import ANNA, GM, one
from tests.support.war import War

BIG = {"henchmen": 9}


TABLES = {
    (Ground.UNCONTROLLED, 2): {
        "12": "Skirmish", "3": "Street Fight", "4": "Chance Encounter", "5": "Occupy",
        "6": "Surprise Attack",
    },
    (Ground.UNCONTROLLED, 3): {"123": "Street Brawl", "45": "The Pool", "6": "Treasure Hunt"},
    (Ground.OCCUPIED, 2): {
        "12": "Skirmish", "3": "Defend the Find", "4": "Breakthrough", "5": "Occupy",
        "6": "Surprise Attack",
    },
    (Ground.OCCUPIED, 4): {"123": "Street Brawl", "456": "Ambush!"},
    (Ground.UNOCCUPIED, 2): {"12": "Skirmish", "34": "Chance Encounter", "56": "Surprise Attack"},
}  # fmt: skip


@pytest.mark.parametrize(("ground", "warbands"), TABLES)
def test_each_scenario_table_by_every_face(ground, warbands):
    rolled = [roll_scenario(typed(face), ground, warbands, "Elm")[0] for face in range(1, 7)]
    assert rolled == [name for faces, name in TABLES[ground, warbands].items() for _ in faces]


def test_ruling_7_the_rout_chart():
    chart = [1] * 4 + [2] * 4 + [3] * 4 + [4] * 4 + [5] * 4 + [6] * 40
    assert [rout_number(warriors) for warriors in range(1, 61)] == chart


def test_reinforcements_come_from_the_table_edge_that_the_map_gives():
    here = Street(id=1, name="Elm", x=5, y=5)
    ways = {(5, 4): "north edge", (7, 6): "east edge", (5, 6): "south edge", (4, 5): "west edge"}
    for (x, y), edge in (ways | {(4, 6): "south-west corner"}).items():
        assert table_edge(here, Street(id=2, name="Inn", x=x, y=y)) == edge


def notes(war, street):
    shown = war.game.do(GM, ShowBattle(battle=war.brawl(street).id))
    return "\n".join(one(shown, BattleShown).sheet.briefing.notes)


def test_uncontrolled_street_two_enemies_enter(game):
    war = War(game, Reavers="Bridge", Rats="Hill")
    war.reveal(3, Reavers="Elm", Rats="Elm")
    assert war.brawl("Elm").scenario == "Street Fight" and not war.brawl("Elm").on_hold


@pytest.mark.parametrize("face", [1, 6])
def test_ruling_5_of_two_warbands_the_lower_rating_chooses_its_role(game, face):
    war = War(game, {"Reavers": BIG}, Reavers="Bridge", Rats="Hill")
    war.reveal(face, Reavers="Elm", Rats="Elm")
    war.begin("Elm")
    assert war.brawl("Elm").role_chooser == game.warband("Rats").id


def test_uncontrolled_street_more_than_two_enter_and_by_ruling_5_the_highest_defends(game):
    war = War(game, {"Rats": BIG}, Reavers="Bridge", Rats="Hill", Orcs="Docks")
    war.reveal(4, Reavers="Elm", Rats="Elm", Orcs="Elm")
    assert war.brawl("Elm").scenario == "The Pool"
    assert war.roles("Elm") == {"Reavers": "attacker", "Rats": "defender", "Orcs": "attacker"}


def test_ruling_1_enemy_parties_are_counted_by_warband(game):
    war = War(game, Reavers="Bridge", Rats="Hill")
    war.split("Reavers", "Hero 2")
    war.move("Reavers", "Elm", "Hero 2")
    war.move("Reavers", "Elm", "Captain")
    war.reveal(5, Rats="Elm")
    assert war.brawl("Elm").scenario == "Occupy"


def test_occupied_street_one_enemy_enters_and_the_owner_defends(game):
    war = War(game, {"Reavers": BIG}, Reavers="Elm", Rats="Hill")
    war.reveal(3, Rats="Elm")
    war.begin("Elm")
    assert war.brawl("Elm").scenario == "Defend the Find"
    assert war.roles("Elm") == {"Reavers": "defender", "Rats": "attacker"}


def test_occupied_street_several_enemies_enter_and_the_owner_defends(game):
    war = War(game, {"Rats": BIG}, Reavers="Elm", Rats="Hill", Orcs="Docks")
    war.reveal(4, Rats="Elm", Orcs="Elm")
    assert war.brawl("Elm").scenario == "Ambush!"
    assert war.roles("Elm") == {"Reavers": "defender", "Rats": "attacker", "Orcs": "attacker"}


@pytest.fixture
def invaded(game):
    """The Rats have walked into Elm, which the Reavers hold from Bridge, north of it."""
    war = War(game, Reavers="Bridge", Rats="Hill")
    war.give("Reavers", "Elm")
    war.reveal(3, Rats="Elm")
    return war


def test_unoccupied_street_with_a_party_next_door_the_owner_attacks(invaded):
    invaded.do("Reavers", Reinforce())
    invaded.begin("Elm")
    battle = invaded.brawl("Elm")
    assert battle.scenario == "Chance Encounter"
    assert invaded.roles("Elm") == {"Reavers": "attacker", "Rats": "defender"}
    assert [side.models for side in battle.sides] == [0, 6]
    assert "cannot have won" in invaded.refused("Reavers", Report(names=["Reavers"]))


def test_ruling_3_the_owner_may_give_an_unoccupied_street_up(invaded):
    invaded.do("Reavers", Reinforce(stay_out=True))
    assert invaded.brawls() == [] and invaded.streets("Reavers") == ["Bridge"]
    invaded.close()
    assert invaded.streets("Rats") == ["Elm", "Hill"]


def test_unoccupied_street_with_no_party_near_is_lost_at_once(game):
    war = War(game, Reavers="Abbey", Rats="Hill")
    war.give("Reavers", "Elm")
    war.reveal(Rats="Elm")
    assert (war.brawls(), war.streets("Reavers"), war.streets("Rats")) == ([], ["Abbey"], ["Hill"])
    war.close()
    assert war.streets("Rats") == ["Elm", "Hill"]


def test_unoccupied_street_several_enemies_enter_and_play_street_brawl(game):
    war = War(game, {"Orcs": BIG}, Reavers="Bridge", Rats="Hill", Orcs="Docks")
    war.give("Reavers", "Elm")
    assert war.reveal(Rats="Elm", Orcs="Elm").entry.rolls == []
    assert war.brawl("Elm").title == "Street Brawl in Elm" and len(war.roles("Elm")) == 3
    war.do("Reavers", Reinforce(stay_out=True))
    assert war.brawl("Elm").versus == "Rats v Orcs" and war.streets("Reavers") == ["Bridge"]


def test_ruling_3_several_invaders_of_a_lost_street_play_street_brawl(game):
    war = War(game, Reavers="Abbey", Rats="Hill", Orcs="Docks")
    war.give("Reavers", "Elm")
    war.reveal(Rats="Elm", Orcs="Elm")
    assert (war.brawl("Elm").scenario, war.brawl("Elm").versus) == ("Street Brawl", "Rats v Orcs")


def test_ruling_2_an_engaged_party_cannot_reinforce(game):
    war = War(game, Reavers="Bridge", Rats="Hill", Orcs="Abbey")
    war.give("Reavers", "Elm")
    war.reveal(Rats="Elm", Orcs="Bridge")
    assert [battle.street for battle in war.brawls()] == ["Bridge"]
    assert war.streets("Reavers") == ["Bridge"]


def test_ruling_2_a_free_party_reinforces_one_brawl_only(game):
    war = War(game, Reavers="Elm", Rats="Abbey", Orcs="Inn")
    war.give("Reavers", "Bridge", "Hill")
    war.reveal(Rats="Bridge", Orcs="Hill")
    assert "Bridge or Hill" in war.refused("Reavers", Reinforce())
    war.do("Reavers", Reinforce(street="Hill"))
    assert [battle.street for battle in war.brawls()] == ["Hill"]
    assert war.streets("Reavers") == ["Elm", "Hill"]


def test_any_party_that_can_reach_may_join_and_by_ruling_4_the_scenario_is_rolled_again(game):
    war = War(game, {"Orcs": BIG}, Reavers="Bridge", Rats="Hill", Orcs="Docks")
    war.reveal(1, Reavers="Elm", Rats="Elm")
    war.do("Orcs", Reinforce(dice="6"))
    assert war.brawl("Elm").scenario == "Treasure Hunt" and len(war.roles("Elm")) == 3
    assert "coming to the west edge" in notes(war, "Elm")


@pytest.mark.parametrize("ending", ["answer", "clock", "gm"])
def test_ruling_4_a_brawl_waits_until_declarations_end_and_silence_declines(game, ending):
    war = War(game, Reavers="Bridge", Rats="Hill", Orcs="Docks")
    war.reveal(1, Reavers="Elm", Rats="Elm")
    game.pass_time(hours=23)
    assert "still being declared" in war.refused("Rats", BeginBattle(battle=war.brawl("Elm").id))
    assert "Only a GM" in game.refused(ANNA, EndDeclarations())
    if ending == "answer":
        war.do("Orcs", Reinforce(stay_out=True))
    elif ending == "clock":
        game.pass_time(hours=1)
    else:
        game.do(GM, EndDeclarations())
    assert "have ended" in war.refused("Orcs", Reinforce(street="Elm"))
    war.begin("Elm")
    assert war.brawl("Elm").versus == "Reavers v Rats" and game.pass_time(days=2) == []


def test_each_nearby_party_arrives_on_4_from_the_second_turn_and_raises_the_rout_number(game):
    war = War(game, {"Reavers": {"heroes": 3}}, Reavers="Bridge", Rats="Hill")
    war.split("Reavers", "Hero 2")
    war.split("Reavers", "Hero 3")
    war.move("Reavers", "Elm", "Hero 2")
    war.reveal(1, Rats="Elm")
    assert len(one(war.do("Reavers", Reinforce()), Asked).offers) == 3
    war.do("Reavers", Reinforce(everyone=True))
    assert "Begin the brawl first" in war.refused("Reavers", RollArrival())
    war.begin("Elm")
    assert "Reavers: 1 warrior\n• Rout tests at 1 out" in notes(war, "Elm")

    rolled = one(war.do("Reavers", RollArrival(turn=2, dice="4 3")), ArrivalsRolled)

    assert [each.edge for each in rolled.arrivals] == ["north edge", None]
    assert "Reavers: 6 warriors\n• Rout tests at 2 out" in notes(war, "Elm")
    assert war.places("Reavers") == ["Bridge", "Elm", "Elm"]
    assert "out of date" in war.refused("Reavers", RollArrival(turn=2))


def test_without_the_leader_the_hero_with_the_highest_leadership_takes_rout_tests(game):
    war = War(game, {"Reavers": {"heroes": 3}}, Reavers="Abbey", Rats="Cross")
    for hero, leadership in [("Captain", 9), ("Hero 2", 7), ("Hero 3", 8)]:
        war.do("Reavers", EditWarrior(warrior=hero, profile=f"Ld{leadership}"))
    war.split("Reavers", "Hero 2", "Hero 3")
    war.move("Reavers", "Bridge", "Hero 2")
    war.reveal(Rats="Bridge")
    said = notes(war, "Bridge")
    assert "Hero 3 (Ld 8), without the Leader skill" in said
    assert "Taken by Captain, the leader" in said
    said = game.shown(GM, ShowBrawlRules())
    assert all(rule in said for rule in ("Rout by choice", "Cover", "Initiative", "Knocked down"))


def lay_up(game, name):
    def change(draft):
        for warrior in warband_named(draft, name).warriors:
            warrior.absences = [Absence(games=1, reason="wounded")] * warrior.count

    game.arrange(change)


def test_ruling_12_a_party_that_can_field_nobody_forfeits(game):
    war = War(game, Reavers="Abbey", Rats="Bridge")
    lay_up(game, "Reavers")
    war.reveal(Rats="Abbey")
    assert war.brawls() == [] and war.places("Reavers") == ["Docks"]
    war.close()
    assert war.streets("Rats") == ["Abbey", "Bridge"]


def test_a_party_laid_up_after_the_reveal_forfeits_when_the_brawl_is_to_begin(game):
    war = War(game, {"Orcs": BIG}, Reavers="Bridge", Rats="Hill", Orcs="Docks")
    war.reveal(Reavers="Elm", Rats="Elm", Orcs="Elm")
    lay_up(game, "Rats")
    with pytest.raises(Exception, match="Rats can field nobody") as refusal:
        war.begin("Elm")
    war.do("Orcs", refusal.value.offers[0].command)
    war.begin("Elm")
    assert war.brawl("Elm").versus == "Reavers v Orcs"


def test_ruling_6_a_brawl_carried_over_holds_its_parties_and_newcomers_reinforce(game):
    war = War(game, Reavers="Elm", Rats="Hill", Orcs="Abbey")
    war.reveal(Rats="Elm")
    war.begin("Elm")
    war.close(force=True)
    assert "no party that can move" in war.refused("Rats", Move(to="Hill"))
    war.reveal(Orcs="Docks")
    war.close(force=True)
    war.reveal(Orcs="Elm")
    assert war.streets("Reavers") == ["Elm"] and len(war.brawls()) == 1
    rolled = one(war.do("Orcs", RollArrival(dice="5")), ArrivalsRolled)
    assert rolled.arrivals[0].edge == "west edge"
    war.win("Elm", "Orcs")
    war.close()
    assert "Elm" in war.streets("Orcs")
