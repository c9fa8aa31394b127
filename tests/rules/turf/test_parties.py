from functools import partial

from rules.archive.undoing import Undo
from rules.turf import EditStreet, Move, Regroup, ShowMap, ShowParties, Station
from rules.turf.orders import destinations, party_names
from rules.turf.recruits import station_streets
from rules.turf.revealing import OrdersAmended
from rules.turf.worksheet import PartiesShown
from rules.warband import Dismiss, Kind, Recruit
from rules.warband.secrets import Peeked
from tests.support.game import ANNA, BORIS, GM, every, gm_for, one
from tests.support.war import War

EVERYONE = ["Captain", "Hero 2", "Lads"]


def test_a_warband_splits_as_it_likes_and_each_party_moves_one_street(game):
    war = War(game, Reavers="Abbey")
    war.split("Reavers", "hero 2, lads")
    war.move("Reavers", "Bridge", "Captain's party")
    war.move("Reavers", "Docks", "Lads")
    war.reveal()
    assert war.parties("Reavers") == [("Bridge", ["Captain"]), ("Docks", ["Hero 2", "Lads"])]


def test_each_party_needs_a_hero(game):
    war = War(game, Reavers="Abbey")
    war.do("Reavers", Recruit(name="Ogre", kind=Kind.HIRED_SWORD))
    for leaving in (["Lads"], ["Ogre"], ["Captain", "Hero 2"]):
        refusal = war.refused("Reavers", Regroup(warriors=leaving))
        assert "Every party needs a Hero" in refusal and "Captain" in refusal


def test_an_illegal_move_is_refused_with_the_legal_ones(game):
    war = War(game, Reavers="Abbey")
    for to in ("Elm", "Nowhere"):
        assert "can go to Bridge or Docks" in war.refused("Reavers", Move(to=to))
    assert game.read(lambda draft: destinations(draft, ""), ANNA) == ["Bridge", "Docks"]
    war.split("Reavers", "Hero 2")
    assert "Say which with the party option" in war.refused("Reavers", Move(to="Docks"))


def test_parties_that_start_in_one_street_swap_henchmen_and_merge(game):
    war = War(game, Reavers="Abbey")
    war.split("Reavers", "Hero 2")
    war.reveal()
    war.close()
    war.do("Reavers", Regroup(warriors=["Lads"], join="Hero 2"))
    war.reveal()
    assert war.parties("Reavers") == [("Abbey", ["Captain"]), ("Abbey", ["Hero 2", "Lads"])]
    war.close()
    war.do("Reavers", Regroup(merge="Hero 2"))
    war.reveal()
    assert war.parties("Reavers") == [("Abbey", EVERYONE)]


def test_parties_in_different_streets_cannot_swap(game):
    war = War(game, Reavers="Abbey")
    war.split("Reavers", "Hero 2")
    war.move("Reavers", "Docks", "Hero 2")
    war.reveal()
    assert "have been revealed" in war.refused("Reavers", Move(to="Bridge"))
    war.close()
    assert "in one street" in war.refused("Reavers", Regroup(warriors=["Lads"], join="Hero 2"))


def test_ruling_1_parties_that_swap_streets_pass_each_other(game):
    war = War(game, Reavers="Abbey", Rats="Bridge")
    war.reveal(Reavers="Bridge", Rats="Abbey")
    assert war.brawls() == []
    war.close()
    assert (war.streets("Reavers"), war.streets("Rats")) == (["Bridge"], ["Abbey"])


def test_ruling_1_a_party_without_an_order_stays_and_an_order_can_be_taken_back(game):
    war = War(game, Reavers="Abbey", Rats="Inn")
    war.move("Reavers", "Bridge")
    war.reveal(Reavers="Abbey")
    assert war.places("Reavers") + war.places("Rats") == ["Abbey", "Inn"]


def test_ruling_1_splits_and_swaps_are_sealed_with_the_moves(game):
    war = War(game, Reavers="Abbey", Rats="Inn")

    def seen():
        shown = [game.do(actor, ShowMap()).told[0].event for actor in (ANNA, BORIS, GM)]
        return shown, game.read(party_names, gm_for(ANNA))

    before = seen()
    for outcome in (war.split("Reavers", "Hero 2"), war.move("Reavers", "Docks", "Hero 2")):
        assert outcome.entry.number is None
        assert not any(letter.is_public for letter in outcome.letters)
    assert seen() == before
    assert game.read(party_names, ANNA) == ["Captain", "Hero 2"]
    peek = game.do(gm_for(ANNA), ShowParties())
    assert every(peek, Peeked)
    assert "Hero 2's party: Abbey → Docks" in one(peek, PartiesShown).orders.lines


def test_a_split_whose_hero_is_gone_by_the_reveal_stays_with_another_hero(game):
    war = War(game, Reavers="Abbey")
    war.split("Reavers", "Hero 2", "Lads")
    war.move("Reavers", "Docks", "Hero 2")
    war.do("Reavers", Dismiss(warrior="Hero 2"))
    revealed = war.reveal()
    assert war.parties("Reavers") == [("Abbey", ["Captain", "Lads"])]
    [told] = [each for each in revealed.told if isinstance(each.event, OrdersAmended)]
    assert told.audience == "warband:1" and "would have no Hero" in told.event.faults[0]


def test_a_move_along_a_link_that_is_gone_by_the_reveal_is_void(game):
    war = War(game, Reavers="Abbey")
    war.move("Reavers", "Docks")
    game.do(GM, EditStreet(street="Abbey", unlink="Docks"))
    assert "is gone" in one(war.reveal(), OrdersAmended).faults[0]
    assert war.places("Reavers") == ["Abbey"]


def test_a_move_is_void_if_an_undo_has_taken_its_party_away(game):
    war = War(game, Reavers="Abbey")
    war.do("Reavers", Recruit(name="Scout", kind=Kind.HERO))
    war.split("Reavers", "Scout")
    war.move("Reavers", "Docks", "Scout")
    game.do(GM, Undo())
    assert "A move is void" in one(war.reveal(), OrdersAmended).faults[0]
    assert war.parties("Reavers") == [("Abbey", EVERYONE)]


def test_a_recruit_hired_after_a_sealed_split_goes_with_the_leader(game):
    war = War(game, Reavers="Abbey")
    war.split("Reavers", "Hero 2")
    war.move("Reavers", "Docks", "Captain")
    war.do("Reavers", Recruit(name="Bows", kind=Kind.HENCHMEN))
    war.reveal()
    assert war.parties("Reavers") == [("Abbey", ["Hero 2"]), ("Docks", ["Bows", "Captain", "Lads"])]


def test_recruits_appear_in_any_street_with_one_of_their_heroes(game):
    war = War(game, Reavers="Abbey")
    war.split("Reavers", "Hero 2")
    war.move("Reavers", "Docks", "Hero 2")
    war.reveal()
    war.close()
    war.do("Reavers", Recruit(name="Bows", kind=Kind.HENCHMEN, count=2))
    assert "can appear in Docks" in war.refused("Reavers", Station(warrior="Bows", street="Elm"))
    assert "no other street" in war.refused("Reavers", Station(warrior="Lads", street="Docks"))
    suggested = [game.read(partial(station_streets, warrior=w), ANNA) for w in ("", "Bows", "Lads")]
    assert suggested == [["Docks"], ["Docks"], []]
    war.do("Reavers", Station(warrior="Bows", street="Docks"))
    assert war.parties("Reavers")[1] == ("Docks", ["Bows", "Hero 2"])
    war.reveal()
    assert "no other street" in war.refused("Reavers", Station(warrior="Bows", street="Abbey"))


def test_with_no_heroes_on_the_map_a_new_one_starts_closest_to_the_starting_street(game):
    war = War(game, Reavers="Abbey", Rats="Cross")
    war.give("Reavers", "Inn", "Gate")
    for hero in ("Captain", "Hero 2"):
        war.do("Reavers", Dismiss(warrior=hero))
    war.give("Rats", "Abbey")
    war.do("Reavers", Recruit(name="Heir", kind=Kind.HERO))
    assert war.parties("Reavers") == [("", ["Lads"]), ("Gate", ["Heir"])]


def test_a_warband_placed_before_it_has_a_hero_gathers_at_its_start(game):
    war = War(game, {"Reavers": {"heroes": 0}}, Reavers="Elm")
    war.do("Reavers", Recruit(name="Heir", kind=Kind.HERO))
    assert war.parties("Reavers") == [("Elm", ["Heir", "Lads"])]
