import pytest

from rules.archive import Export, HandOver, Undo
from rules.archive.reverting import PurseCorrected
from rules.archive.undoing import Undone
from rules.battle import Report, StartBattle
from rules.campaign import Adjust, CreateCampaign, SetRule, SetUp
from rules.chapter import Reveal
from rules.chapter.offering import OfferScenarios
from rules.core.event import EVERYONE
from rules.core.needs import LogEntries
from rules.raid import EndRaid, Lose, Raid, Search, StartRaid
from rules.warband import (
    CreateWarband,
    Dismiss,
    EditWarrior,
    Recruit,
    RenameWarband,
    RetireWarband,
    warband_names,
)
from rules.warband.secrets import Peeked
from rules.warband.treasury import GoldMoved
from tests.support.game import ANNA, BORIS, CHANNEL, CLARA, GM, every, gm_for, one


@pytest.fixture(autouse=True)
def gang(game):
    game.found(ANNA, "Gang", gold=100)
    game.rule("raid.battles_required", 0)


def did(game, actor, command):
    return game.do(actor, command).entry.number


def adjust(game, field, amount):
    return did(game, GM, Adjust(warband="Gang", field=field, amount=amount))


def hire(game, name, actor=ANNA, **details):
    return did(game, actor, Recruit(name=name, **{"kind": "hero"} | details))


def undo(game, number=None):
    return one(game.do(GM, Undo(action=number)), Undone)


def stays(game, number=None):
    before = game.documents()
    refusal = game.refused(GM, Undo(action=number))
    assert game.documents() == before
    return refusal


def roster(game, name="Gang"):
    return [warrior.name for warrior in game.warband(name).warriors]


def ledger(game):
    entries = game.read(lambda draft: draft.fetch(LogEntries()))
    return sum(moved.amount for entry in entries for moved in every(entry, GoldMoved))


def test_only_a_gm_undoes_and_the_undo_is_a_new_public_action(game):
    number = adjust(game, "wyrdstone", 3)
    assert "Only a GM" in game.refused(ANNA, Undo())
    outcome = game.do(GM, Undo())
    assert one(outcome, Undone).number == number and outcome.entry.number == number + 1
    assert game.warband("Gang").wyrdstone == 0


def test_undoing_again_and_again_walks_back_to_the_founding(game):
    for _ in range(20):
        adjust(game, "wyrdstone", 1)
    game.do(GM, Export())
    assert [undo(game).number for _ in range(25)] == list(range(26, 1, -1))
    assert game.read(warband_names) == []
    assert "#1 is the founding of the campaign" in stays(game)


def test_nothing_is_undone_twice_and_an_undo_is_final(game):
    number = adjust(game, "gold", 5)
    undo(game)
    assert f"already been undone, by #{number + 1}" in stays(game, number)
    assert "is an undo" in stays(game, number + 1)
    assert "no action #99" in stays(game, 99)


def test_later_changes_to_other_fields_of_the_same_warband_stay(game):
    first = adjust(game, "wyrdstone", 3)
    hired = hire(game, "Hans")
    adjust(game, "slaves", 2)
    hire(game, "Otto")
    game.do(ANNA, EditWarrior(warrior="Captain", experience=9))

    undo(game, first)
    undo(game, hired)

    gang = game.warband("Gang")
    assert (gang.wyrdstone, gang.slaves, gang.warriors[0].experience) == (0, 2, 9)
    assert roster(game) == ["Captain", "Hero 2", "Lads", "Otto"]


def test_a_dismissed_warrior_returns_to_his_place_and_ids_are_not_reused(game):
    dismissed = did(game, ANNA, Dismiss(warrior="Hero 2"))
    hire(game, "Hans")
    undo(game)
    hire(game, "Otto")
    undo(game, dismissed)
    assert [warrior.id for warrior in game.warband("Gang").warriors] == [1, 2, 3, 5]


def test_when_the_first_heros_hiring_is_undone_the_next_one_leads(game):
    undo(game, 3)
    assert game.warband("Gang").leader == 2


def test_dependents_are_named_and_once_they_are_undone_it_works(game):
    started = did(game, ANNA, StartRaid())
    searched = did(game, ANNA, Search(dice="1"))
    unrelated = adjust(game, "wyrdstone", 1)

    refusal = stays(game, started)
    assert f"#{searched} raid: search (Gang)" in refusal and f"#{unrelated}" not in refusal

    undo(game, searched)
    undo(game, started)
    assert game.read(lambda draft: draft.history(Raid)) == []
    game.do(ANNA, StartRaid())


def test_a_game_depends_on_the_founding_and_hiring_of_those_in_it(game):
    founded = did(game, BORIS, CreateWarband(name="Rats"))
    hired = hire(game, "Snik", BORIS)
    others = hire(game, "Hans")
    started = did(game, BORIS, StartRaid())
    fell = did(game, BORIS, Lose(warrior="Snik"))
    assert f"#{fell}" in stays(game, hired) and f"#{started}" in stays(game, founded)
    undo(game, others)


def test_a_raid_depends_on_a_hiring_only_once_it_names_the_warrior(game):
    idle, lost = hire(game, "Hans"), hire(game, "Otto")
    game.do(ANNA, StartRaid())
    game.do(ANNA, Search())
    fell = did(game, ANNA, Lose(warrior="Otto"))
    undo(game, idle)
    assert f"#{fell}" in stays(game, lost)
    game.do(ANNA, EndRaid(dice="6"))


def test_a_battle_depends_on_a_hiring_only_if_the_warrior_is_in_it(game):
    game.found(BORIS, "Rats")
    early = hire(game, "Hans")
    started = did(game, ANNA, StartBattle(opponents=["Rats"], scenario="Skirmish"))
    late = hire(game, "Otto")
    game.do(ANNA, Report(names=["Gang"]))
    undo(game, late)
    assert f"#{started}" in stays(game, early)


def test_a_hiring_is_undone_though_a_reveal_has_paired_the_warband(game):
    game.found(BORIS, "Rats")
    hired = hire(game, "Hans", cost=40)
    game.do(GM, OfferScenarios(scenarios="Skirmish"))
    game.do(GM, Reveal())
    undo(game, hired)
    assert "Hans" not in roster(game) and game.purse("Gang").gold == 100


def test_a_founding_is_undone_though_others_have_joined_since(game):
    founded = did(game, BORIS, CreateWarband(name="Rats"))
    game.found(CLARA, "Choir")
    undo(game, founded)
    assert game.read(warband_names) == ["Gang", "Choir"]
    game.do(BORIS, CreateWarband(name="Rats", gold=7))
    assert game.purse("Rats").gold == 7


@pytest.mark.parametrize(
    ("freeing", "actor", "taking"),
    [
        (RetireWarband(), ANNA, CreateWarband(name="Second Try")),
        (RenameWarband(name="Mob"), BORIS, CreateWarband(name="gang")),
        (Dismiss(warrior="Hero 2"), ANNA, Recruit(name="hero 2", kind="hero")),
        (Dismiss(warrior="Hero 2"), ANNA, Recruit(name="Horde", kind="henchmen", count=55)),
    ],
)
def test_an_action_that_took_the_freed_place_depends_on_the_freeing(game, freeing, actor, taking):
    freed = did(game, ANNA, freeing)
    took = did(game, actor, taking)
    assert f"#{took}" in stays(game, freed)


def test_gold_that_was_spent_since_becomes_a_private_debt(game):
    granted = adjust(game, "gold", 77)
    hire(game, "Ogre", cost=160)

    outcome = game.do(GM, Undo(action=granted))

    assert (game.purse("Gang").gold, game.purse("Gang").debt) == (0, 60)
    assert "Ogre" in roster(game) and one(outcome, PurseCorrected).purse.debt == 60
    assert [type(told.event) for told in outcome.told if told.audience == EVERYONE] == [Undone]
    assert [each.player for each in outcome.letters if not each.is_public] == [2]
    adjust(game, "gold", 65)
    assert (game.purse("Gang").gold, game.purse("Gang").debt, ledger(game)) == (5, 0, 5)


def test_undoing_income_that_paid_a_debt_brings_the_debt_back(game):
    granted = adjust(game, "gold", 50)
    hired = hire(game, "Ogre", cost=150)
    undo(game, granted)
    undo(game, adjust(game, "gold", 30))
    assert (game.purse("Gang").gold, game.purse("Gang").debt) == (0, 50)
    undo(game, hired)
    assert (game.purse("Gang").gold, game.purse("Gang").debt, ledger(game)) == (100, 0, 100)


def test_an_undo_looks_the_same_whether_or_not_the_purse_was_empty(game):
    adjust(game, "gold", -500)
    adjust(game, "gold", -500)
    of_nothing, of_all = undo(game), undo(game)
    assert of_nothing.model_copy(update={"number": of_all.number}) == of_all
    assert game.purse("Gang").gold == 100


def test_a_gms_purchase_for_a_player_is_undone_and_its_peek_stands(game):
    assert every(game.do(gm_for(ANNA), Recruit(name="Ogre", kind="hero", cost=80)), Peeked)
    assert not any(isinstance(event, Peeked) for event in undo(game).events)
    assert game.purse("Gang").gold == 100


def test_a_peek_cannot_be_undone(game):
    game.refused(gm_for(ANNA), Recruit(name="Ogre", kind="hero", cost=999))
    assert "is a peek, which cannot be undone" in stays(game)


def test_a_finished_raid_comes_back_with_a_button_and_its_earlier_card_works(game):
    game.do(ANNA, StartRaid(dice="4 6 6 6 6 3 1"))
    searched = did(game, ANNA, Search(dice="5 4"))
    game.do(ANNA, EndRaid(dice="6"))
    assert game.purse("Gang").gold > 100
    game.restart()

    [wait] = undo(game).next

    assert wait.offer.label == "Show the raid" and game.purse("Gang").gold == 100
    game.do(ANNA, Search(raid=1, step=searched, dice="1"))
    undo(game)
    assert "out of date" in game.refused(ANNA, Search(raid=1, step=searched + 3))


def test_each_house_rule_is_undone_by_itself(game):
    first = did(game, GM, SetRule(name="campaign.currency", value="crops"))
    game.rule("ambush.point_cost", 10)
    undo(game, first)
    rules = game.read(lambda draft: draft.house_rules)
    assert (rules.campaign.currency, rules.ambush.point_cost) == ("gc", 10)


def test_a_move_is_not_undone_into_another_campaigns_home(game):
    game.do(GM, SetUp(channel=11))
    game.wait(game.engine.found(GM, CreateCampaign(name="Other", channel=CHANNEL), "other"))
    assert "already the home of Other" in stays(game)


def test_a_handover_moves_the_secrets_and_can_be_undone(game):
    game.found(BORIS, "Rats")
    assert "Only a GM" in game.refused(ANNA, HandOver(warband="Gang", user=CLARA.user))
    assert "has Rats" in game.refused(GM, HandOver(warband="Gang", user=BORIS.user))

    assert not every(game.do(GM, HandOver(warband="gang", user=CLARA.user)), Peeked)

    assert "no warband" in game.refused(ANNA, Recruit(name="Hans", kind="hero"))
    assert "have 100 gc" in game.refused(CLARA, Recruit(name="Hans", kind="hero", cost=101))
    undo(game)
    hire(game, "Hans")


def test_a_gm_who_takes_a_warband_over_has_peeked(game):
    assert one(game.do(GM, HandOver(warband="Gang", user=GM.user)), Peeked).warbands == ["Gang"]
