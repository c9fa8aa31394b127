import pytest

from rules.campaign import Adjust, Stock
from rules.core import Refusal
from rules.postbattle.commands import Explore, GainExperience, RollInjuries
from rules.raid import (
    Burn,
    Capture,
    EndRaid,
    EndTurn,
    Lose,
    PlayTownsfolk,
    Raid,
    RollInitiative,
    Search,
    ShowRaid,
    StartRaid,
    Throw,
)
from rules.raid.ending import RaidEnded
from rules.raid.plunder import Searched
from rules.raid.townsfolk import InitiativeRolled, TurnEnded
from rules.warband import Dismiss, Kind, Recruit, RetireWarband
from tests.support.dice import every_roll
from tests.support.game import ANNA, BORIS, CLARA, GM, gm_for, one

# Townsfolk 4: 12 Inhabitants, 12 Townsmen, no search modifier, 6 buildings, 3 turns.
USUAL = "4 6 6 6 6 3 1"
BY_TOWNSFOLK = {
    1: "1 1 1 1",
    2: "2 1 1 1",
    3: "3 1 1 1 1",
    4: "4 1 1 1 1",
    5: "5 1 1 1",
    6: "6 1 1 1",
}


@pytest.fixture(autouse=True)
def gang(game):
    game.found(ANNA, "Gang", gold=0)
    game.rule("raid.battles_required", 0)


def start(game, dice=USUAL, **details):
    game.do(ANNA, StartRaid(dice=dice, **details))
    return raid(game)


def raid(game):
    return game.read(lambda draft: draft.history(Raid))[-1]


def set_raid(game, **fields):
    game.arrange(lambda draft: draft.add(draft.history(Raid)[-1].model_copy(update=fields)))


def fight(game, battles):
    game.do(GM, Adjust(warband="Gang", field=Stock.BATTLES_SINCE_RAID, amount=battles))


def lads(game):
    return game.warband("Gang").warriors[-1]


def test_ruling_1_a_raid_takes_five_battles_and_starts_the_count_again(game):
    game.rule("raid.battles_required", 5)
    fight(game, 4)
    assert "fought 4 of the 5 battles" in game.refused(ANNA, StartRaid())
    fight(game, 1)
    start(game)
    game.do(ANNA, EndRaid(dice="6"))
    assert "fought 0 of the 5" in game.refused(ANNA, StartRaid())


def test_ruling_1_even_at_zero_two_raids_need_a_battle_between_them(game):
    start(game)
    assert "already on a raid" in game.refused(ANNA, StartRaid())
    game.do(ANNA, EndRaid(dice="6"))
    assert "twice in a row" in game.refused(ANNA, StartRaid())
    fight(game, 1)
    assert start(game).id == 2


@pytest.mark.parametrize(
    ("dice", "inhabitants", "townsmen", "buildings", "turns"),
    [
        ("1 2 3 4 1 1", 9, 0, 4, 3),
        ("2 2 3 4 2 2", 5, 4, 5, 4),
        ("3 2 3 4 5 3 3", 5, 9, 6, 5),
        ("4 2 3 4 5 1 4", 5, 9, 4, 6),
        ("5 2 3 4 2 5", 2, 7, 5, 7),
        ("6 2 3 4 3 6", 0, 9, 6, 8),
    ],
)
def test_ruling_2_the_townsfolk_table_and_the_order_of_dice(
    game, dice, inhabitants, townsmen, buildings, turns
):
    begun = start(game, dice)
    assert (begun.inhabitants, begun.townsmen) == (inhabitants, townsmen)
    assert (begun.buildings, begun.turn_limit) == (buildings, turns)


@pytest.mark.parametrize(
    ("townsfolk", "pieces_by_face"),
    # Every jewellery die shows 3, so a bureau is 3 pieces and a chest 6; None is the junk.
    [
        (1, [0, 1, 3, 6, 6, 6]),
        (2, [0, None, 1, 3, 6, 6]),
        (3, [0, 0, None, 1, 3, 6]),
        (4, [0, 0, None, 1, 3, 6]),
        (5, [0, 0, 0, None, 1, 3]),
        (6, [0, 0, 0, 0, None, 1]),
    ],
)
def test_ruling_3_the_search_table_under_every_modifier(game, townsfolk, pieces_by_face):
    start(game, BY_TOWNSFOLK[townsfolk] + " 3")
    for face, pieces in enumerate(pieces_by_face, 1):
        set_raid(game, search_bonus=0)
        found = one(game.do(ANNA, Search(dice=str(face) + " 3" * ((pieces or 0) // 3))), Searched)
        assert (found.pieces, found.raid.search_bonus) == (pieces or 0, int(pieces is None))
    assert raid(game).jewellery == sum(filter(None, pieces_by_face))
    assert "Every building" in game.refused(ANNA, Search())


def test_ruling_4_the_bonus_is_for_the_next_search_only(game):
    start(game)
    found = [one(game.do(ANNA, Search(dice=face)), Searched) for face in "33313"]
    assert [each.find for each in found] == ["junk", "trinkets", "junk", "nothing", "junk"]


def test_ruling_5_a_building_is_searched_once_and_never_once_it_burns(game):
    start(game)
    game.do(ANNA, Search(building=2, dice="1"))
    game.do(ANNA, Burn(building=1, dice="4"))
    assert "has been searched" in game.refused(ANNA, Search(building=2))
    assert "is burning" in game.refused(ANNA, Search(building=1))
    assert "already burning" in game.refused(ANNA, Burn(building=1))
    for missing in (0, 7):
        assert "numbered 1 to 6" in game.refused(ANNA, Search(building=missing))
    assert one(game.do(ANNA, Search()), Searched).building == 3


def test_a_torch_lights_on_4_or_more(game):
    start(game)
    for face in range(1, 7):
        game.do(ANNA, Burn(building=face, dice=str(face)))
    assert raid(game).burning == [4, 5, 6]


def test_ruling_6_a_thrown_torch_must_reach_and_then_lights_on_a_6(game):
    start(game)
    reached = 0
    for first, second in every_roll(2):
        game.fate.load(1)
        reached += (
            len(game.do(ANNA, Throw(building=1, distance=7, dice=f"{first} {second}")).entry.rolls)
            - 1
        )
    assert reached == 21
    game.fate.loaded.clear()
    for face in range(1, 7):
        game.do(ANNA, Throw(building=face, distance=4, dice=f"5 5 {face}"))
    assert raid(game).burning == [6]
    assert '12" at most' in game.refused(ANNA, Throw(building=1, distance=12.5))


def test_ruling_7_reinforcements_grow_likelier_and_an_arrival_resets_them(game):
    start(game)
    turns = [
        one(game.do(ANNA, EndTurn(dice=dice)), TurnEnded)
        for dice in ["", "", "", "5", "4", "4 1 2 3", "5"]
    ]
    assert [turn.roll and turn.needed for turn in turns] == [None, None, None, 6, 5, 4, 6]
    assert [turn.raid.townsmen for turn in turns] == [12] * 5 + [18] * 2


def test_ruling_8_captives_are_limited_and_three_inhabitants_make_a_slave(game):
    start(game, "2 4 4 2 1 1")
    game.do(ANNA, Capture(townsmen=2, inhabitants=4))
    assert "at most 0 more" in game.refused(ANNA, Capture(townsmen=1))
    assert "only 4 taken" in game.refused(ANNA, Capture(inhabitants=-5))
    game.do(ANNA, Capture(inhabitants=4))
    game.do(ANNA, EndRaid(dice="6"))
    assert game.warband("Gang").slaves == 4


@pytest.mark.parametrize(
    ("slaves", "burnt", "traced_on"),
    [(0, 0, [1]), (2, 0, [1, 2, 3]), (2, 1, [1, 2]), (0, 1, []), (7, 1, [1, 2, 3, 4, 5, 6])],
)
def test_ruling_8_only_this_raids_slaves_and_its_fires_move_the_trace_roll(
    game, slaves, burnt, traced_on
):
    game.do(GM, Adjust(warband="Gang", field=Stock.SLAVES, amount=9))
    start(game)
    traced = []
    for face in range(1, 7):
        set_raid(game, over=False, captive_townsmen=slaves, burning=list(range(1, burnt + 1)))
        traced += [face] if one(game.do(ANNA, EndRaid(dice=str(face))), RaidEnded).hurt_roll else []
    assert traced == traced_on and raid(game).traced_up_to == len(traced_on)


def test_ruling_9_the_mob_hurts_real_henchmen_who_die_on_1_or_2(game):
    game.do(ANNA, Recruit(name="Lads", kind=Kind.HENCHMEN, count=2))
    start(game)
    ended = one(game.do(ANNA, EndRaid(dice="1 6 1 2 3 4 5 6")), RaidEnded)
    assert [hurt.dead for hurt in ended.hurt] == [True, True, False, False, False, False]
    assert lads(game).count == 4


def test_ruling_9_the_mob_hurts_only_henchmen_who_are_in_the_camp(game):
    start(game)
    game.do(ANNA, Lose(surrender=True, warrior="Lads", count=3))
    assert len(one(game.do(ANNA, EndRaid(dice="1 6 1")), RaidEnded).hurt) == 1
    assert (lads(game).count, lads(game).present, game.warband("Gang").models) == (3, 0, 5)


def test_ruling_9_the_bot_picks_among_models_not_groups(game):
    game.do(ANNA, Recruit(name="Bows", kind=Kind.HENCHMEN))
    start(game)
    game.fate.load(5)
    assert one(game.do(ANNA, EndRaid(dice="1 1 2")), RaidEnded).hurt[0].name == "Bows"
    assert lads(game).name == "Lads"


@pytest.mark.parametrize(("price", "gold"), [(None, 45), (2, 18)])
def test_ruling_10_jewellery_sells_at_the_house_price(game, price, gold):
    if price:
        game.rule("raid.gold_per_jewellery", price)
    start(game)
    game.do(ANNA, Search(dice="6 4 5"))
    game.do(ANNA, EndRaid(dice="6"))
    assert game.purse("Gang").gold == gold


def test_ruling_11_one_model_of_a_group_surrenders_and_misses_two_battles(game):
    start(game)
    game.do(ANNA, Lose(surrender=True, warrior="Lads"))
    assert "3 models still in the raid" in game.refused(ANNA, Lose(warrior="Lads", count=4))
    game.do(ANNA, EndRaid(dice="6"))
    assert ([absence.games for absence in lads(game).absences], lads(game).present) == ([2], 3)


def test_a_warrior_dismissed_during_the_raid_does_not_stop_its_end(game):
    start(game)
    game.do(ANNA, Lose(warrior="Hero 2"))
    game.do(ANNA, Lose(surrender=True, warrior="Lads", count=4))
    game.do(ANNA, Dismiss(warrior="Hero 2"))
    game.do(ANNA, Dismiss(warrior="Lads", count=3))
    assert "on a raid" in game.refused(ANNA, RetireWarband())
    game.do(ANNA, EndRaid(dice="6"))
    assert len(lads(game).absences) == 1


def test_an_inhabitant_dares_to_attack_on_1_or_2(game):
    start(game)
    passed = [
        one(game.do(ANNA, RollInitiative(dice=str(face))), InitiativeRolled).passed
        for face in range(1, 7)
    ]
    assert passed == [1, 1, 0, 0, 0, 0]
    assert "12 Inhabitants left" in game.refused(ANNA, RollInitiative(count=13))


def test_each_acts_only_in_their_own_part_and_a_gm_in_any(game):
    start(game)
    game.do(BORIS, PlayTownsfolk())
    assert "already have a player" in game.refused(CLARA, PlayTownsfolk())
    for command in (Search(), Burn(building=1), Capture(townsmen=1), EndTurn(), EndRaid()):
        assert "whose raid this is" in game.refused(BORIS, command)
        assert "whose raid this is" in game.refused(CLARA, command)
    for actor in (ANNA, CLARA):
        assert "townsfolk's player" in game.refused(actor, RollInitiative())
    assert game.do(BORIS, RollInitiative()).letters[0].stand_in is None
    assert game.do(GM, Search()).letters[0].stand_in == (1, game.warband("Gang").player)


def test_a_raider_who_names_himself_leaves_the_townsfolk_free(game):
    assert start(game, townsfolk=ANNA.user).townsfolk_player is None


def test_of_two_raids_a_bystander_is_asked_which(game):
    game.found(BORIS, "Rats")
    game.do(BORIS, StartRaid())
    start(game)
    with pytest.raises(Refusal, match="Which do you mean") as refusal:
        game.do(CLARA, ShowRaid())
    assert [offer.label for offer in refusal.value.offers] == ["Rats", "Gang"]


def test_picking_one_of_two_raids_takes_its_townsfolk(game):
    game.found(BORIS, "Rats")
    game.do(BORIS, StartRaid())
    raid = start(game)

    def offered(actor):
        with pytest.raises(Refusal, match="Which do you mean") as refusal:
            game.do(actor, PlayTownsfolk())
        return refusal.value.offers[1].command

    assert offered(gm_for(CLARA)) == ShowRaid(raid=raid.id)
    taken = game.do(CLARA, offered(CLARA))
    assert game.read(lambda draft: draft.get(Raid, raid.id)).townsfolk_player == taken.entry.sender


def test_a_surplus_or_forbidden_die_changes_nothing(game):
    start(game)
    before = game.documents()
    assert "needed 1 die and you typed 2" in game.refused(ANNA, Search(dice="4 4"))
    assert game.documents() == before
    game.rule("dice.typed", "off")
    assert "dice.typed" in game.refused(ANNA, Search(dice="4"))


def test_ruling_13_injuries_and_experience_follow_and_the_gold_does_not_wait(game):
    start(game)
    game.do(ANNA, Search(dice="4"))
    game.do(ANNA, Capture(townsmen=2, hero="captain"))
    game.do(ANNA, Lose(warrior="Lads", count=2))
    game.do(ANNA, EndRaid(dice="6"))
    assert game.purse("Gang").gold == 5
    fight(game, 1)
    assert "injuries" in game.refused(ANNA, StartRaid())
    game.do(ANNA, RollInjuries(dice="2 3"))
    game.do(ANNA, GainExperience())
    assert [each.experience for each in game.warband("Gang").warriors] == [3, 1, 1]
    assert lads(game).count == 3
    assert game.refused(ANNA, Explore())


def experience_after_the_raid(game):
    game.do(ANNA, EndRaid(dice="6"))
    game.do(ANNA, GainExperience())
    return {warrior.name: warrior.experience for warrior in game.warband("Gang").warriors}


def test_ruling_13_a_hero_who_surrendered_gains_no_experience(game):
    start(game)
    game.do(ANNA, Capture(townsmen=2, hero="Hero 2"))
    game.do(ANNA, Lose(warrior="Hero 2", surrender=True))
    game.do(ANNA, Lose(warrior="Lads", surrender=True))
    assert "has surrendered" in game.refused(ANNA, Capture(townsmen=1, hero="Hero 2"))
    game.do(ANNA, Capture(townsmen=-1, hero="Hero 2"))
    assert experience_after_the_raid(game) == {"Captain": 1, "Hero 2": 0, "Lads": 1}


def test_ruling_13_a_hero_hired_in_mid_raid_is_not_on_it(game):
    start(game)
    game.do(ANNA, Recruit(name="Otto", kind=Kind.HERO))
    assert "hero on this raid" in game.refused(ANNA, Capture(townsmen=1, hero="Otto"))
    assert "0 models" in game.refused(ANNA, Lose(warrior="Otto"))
    assert experience_after_the_raid(game) == {"Captain": 1, "Hero 2": 1, "Lads": 1, "Otto": 0}


@pytest.mark.parametrize(("surrender", "tally"), [(False, "out_of_action"), (True, "surrendered")])
def test_a_negative_count_takes_a_loss_back_even_after_a_roll(game, surrender, tally):
    start(game)
    game.do(ANNA, Lose(warrior="Lads", count=3, surrender=surrender))
    game.do(ANNA, Search(dice="1"))
    assert "cannot be taken back" in game.refused(
        ANNA, Lose(warrior="Lads", count=-1, surrender=not surrender)
    )
    assert "changes nothing" in game.refused(ANNA, Lose(warrior="Lads", count=0))
    game.do(ANNA, Lose(warrior="Lads", count=-1, surrender=surrender))
    [(lads, left)] = getattr(raid(game), tally).items()
    assert left == 2
    game.do(ANNA, Lose(models=[f"{lads}.1", f"{lads}.2"], count=-1, surrender=surrender))
    assert getattr(raid(game), tally) == {}
