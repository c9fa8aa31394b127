"""The builder, driven only by the controls on its own pages."""

import pytest

from cogs.kit.layout import fits_a_screen
from rules.archive import Undo
from rules.battle import before_fielding
from rules.catalogue import WarbandList, WarriorType, published_lists
from rules.core import Refusal
from rules.warband import CreateWarband, Kind, Recruit, RetireWarband, warband_named
from rules.warband.approval import Answer
from rules.warband.builder import Build
from rules.warband.legality import Checked, CheckWarband
from rules.warband.secrets import Peeked
from tests.support.builder import Builder
from tests.support.game import ANNA, BORIS, GM, every, one
from tests.support.thumb import gold_by_the_log, gold_in_the_purses


@pytest.fixture
def builder(game):
    game.do(ANNA, CreateWarband(name="Gang", faction="Reikland"))
    return Builder(game, ANNA)


def test_a_legal_warband_of_every_list(game):
    lists = published_lists()
    assert len(lists.all(WarbandList)) == 49
    for faction in lists.all(WarbandList):
        game.do(ANNA, CreateWarband(name="Gang", faction=faction.name))
        builder, types = Builder(game, ANNA), lists.own(WarriorType, faction)
        hires = [each for each in types for _ in range(each.min)]
        for each in sorted(types, key=lambda each: each.cost):
            room = min((each.max or 3) - each.min, faction.min_models - len(hires))
            hires += [each] * room
        spent = sum(each.cost for each in hires)
        for each in hires:
            builder.tap(f"{each.name} {each.cost}")
            if each is hires[0] and (wares := builder.page.wares[1:2]):
                spent += int(wares[0].about.split()[0])
                builder.tap(wares[0].label)
            builder.tap("Hire")

        checked = one(game.do(ANNA, CheckWarband()), Checked)
        assert (checked.warnings, checked.unchecked) == ([], []), faction.name
        assert builder.page.gold == faction.starting_gold - spent, faction.name
        entries = [each.entry for each in game.warband("Gang").warriors]
        assert entries == [each.full_name for each in hires]
        game.do(ANNA, RetireWarband())


def test_a_mistake_is_refunded_in_full_until_the_first_game(game, builder):
    builder.tap("Marksman 25", "Bow 10", "Dagger", "One more", "One more", "Hire")
    assert builder.page.gold == 500 - 3 * (25 + 10 + 2)

    builder.tap("Marksmen ×3", "Give back Bow", "Give back Dagger", "Crossbow", "One fewer")
    assert builder.page.price == 2 * (25 + 25) - 3 * 37
    builder.tap("Save", "Marksmen ×2", "One more", "Save")
    assert game.warband("Gang").warriors[0].equipment == ["Dagger", "Crossbow"]
    assert builder.page.gold == 500 - 3 * 50
    builder.tap("Marksmen ×3", "Send away", "Send away")
    assert (builder.page.gold, game.warband("Gang").stash) == (500, [])

    builder.tap("Warrior 25", "Hire", "Warriors", "Send away")
    game.arrange(lambda draft: before_fielding(draft, warband_named(draft, "Gang")))
    assert "first game" in game.refused(ANNA, builder.command("Send away"))
    assert gold_by_the_log(game) == gold_in_the_purses(game)


def test_only_what_was_paid_comes_back(game, builder):
    game.do(ANNA, Recruit(name="Free", kind=Kind.HERO, type="Champion", equipment="Sword"))
    game.do(ANNA, Recruit(name="Cheap", kind=Kind.HERO, cost=9, equipment="Axe"))
    builder.do(Build()).tap("Free", "Send away", "Send away", "Cheap", "Send away", "Send away")
    assert (builder.page.gold, game.warband("Gang").stash) == (500, ["Sword"])


def test_no_control_acts_twice(game, builder):
    for taps, last in [(["Warrior 25"], "Hire"), (["Warriors", "Sword 10"], "Save")]:
        command = builder.tap(*taps).command(last)
        builder.do(command)
        game.refused(ANNA, command)
    assert builder.page.gold == 465
    for plan in ("t99.1....", "w1.1..Z..", "nonsense"):
        assert "out of date" in game.refused(ANNA, Build(plan=plan))


def test_a_warning_shows_before_the_hire_and_does_not_stop_it(game, builder):
    builder.tap("Mercenary Captain 60", "Hire", "Mercenary Captain 60")
    assert builder.page.warnings == ["⚠ Mercenary Captain: 2, and the list allows 1."]
    builder.tap("Type a name")
    builder.do(builder.card.form.command.model_copy(update={"name": "Otto"}))
    assert game.warband("Gang").warriors[1].name == "Otto"


def test_a_hired_wizard_rolls_his_spells_in_the_builder(game, builder):
    builder.tap("Hired swords", "Warlock", "Hire")
    roll = f"Roll a spell for {game.warband('Gang').warriors[0].name}"
    builder.tap(roll, roll)
    assert len(game.warband("Gang").warriors[0].skills) == 2 and not builder.page.wizards


def test_an_equipped_warrior_is_one_change_to_approve(game, builder):
    game.rule("warband.approval", "on")
    builder.tap("Champion 35", "Sword 10", "Shield 5", "Hire")
    assert (builder.page.gold, len(builder.page.waiting)) == (500, 1)
    game.do(GM, Answer(proposal=1, approve=True))
    assert game.warband("Gang").warriors[0].equipment == ["Dagger", "Sword", "Shield"]
    assert game.purse("Gang").gold == 450


def test_a_gm_builds_another_warband_and_a_rival_cannot(game):
    game.do(ANNA, CreateWarband(name="Gang"))
    id = game.warband("Gang").id
    builder = Builder(game, GM, id=id).tap("Marienburg Mercenaries", "Champion 35", "Hire")
    assert game.purse("Gang").gold == 565 and every(builder.outcome, Peeked)
    with pytest.raises(Refusal, match="Only the player"):
        Builder(game, BORIS, id=id)


@pytest.mark.parametrize("has_played", [False, True])
def test_an_earlier_hire_can_be_undone(game, builder, has_played):
    first = builder.tap("Champion 35", "Sword 10", "Hire").outcome.entry.number
    builder.tap("Warrior 25", "Hire")
    if has_played:
        game.arrange(lambda draft: before_fielding(draft, warband_named(draft, "Gang")))
    game.do(GM, Undo(action=first))
    assert (game.purse("Gang").gold, builder.do(Build()).page.refunds) == (475, not has_played)
    if not has_played:
        assert builder.tap("Warriors", "Send away", "Send away").page.gold == 500


def test_a_hired_sword_is_not_taken_for_the_lists_type_of_that_name(game):
    game.do(ANNA, CreateWarband(name="Gang", faction="Pit Fighters"))
    Builder(game, ANNA).tap("Hired swords", "Pit Fighter", "Hire")
    assert game.warband("Gang").warriors[0].kind is Kind.HIRED_SWORD


def test_the_page_of_a_large_roster_stays_one_screen(game, builder):
    for number in range(30):
        kit = "Sword, Axe, Spear, Halberd, Crossbow, Heavy Armour, Helmet, Shield"
        game.do(ANNA, Recruit(name=f"Man {number}", kind=Kind.HERO, type="Champion", equipment=kit))
    assert fits_a_screen(builder.do(Build()).card)
