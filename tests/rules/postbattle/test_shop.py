"""Prices, rarities and skills from the lists, and the shop's menus."""

from dataclasses import replace

import pytest

from cogs.kit import cards_of
from cogs.kit.controls import ROWS, rows_of
from cogs.kit.height import SCREEN
from cogs.kit.layout import messages_of
from cogs.kit.text import Voice
from rules.catalogue import WarbandList, published_lists
from rules.core import limits
from rules.postbattle import Step
from rules.postbattle.answering import detail_names
from rules.postbattle.commands import (
    Choose,
    Explore,
    GainExperience,
    Page,
    RollInjuries,
    SeekListed,
    Shop,
)
from rules.postbattle.shop import Act, Deal, checksum, shop_page
from rules.warband import EditWarrior, Kind, warband_named
from rules.warband.approval import Answer
from rules.warband.hire import Hire
from rules.warband.receipts import end_founding
from rules.warband.roster import enlist
from rules.warband.trading import Buy, Sell
from tests.support.aftermath import HERO_2, LADS, after_game, rehearse, setting
from tests.support.game import ANNA, BORIS, GM

TRADING = after_game(steps=(Step.SELL, Step.VETERANS, Step.RARE))
PRESSING = replace(ANNA, pressed=True, from_card=True)


@pytest.fixture
def game(game):
    game.arrange(lambda draft: end_founding(draft, warband_named(draft, "Gang")))
    return game


def deal(game, act, **fields):
    seen = game.read(lambda draft: checksum(draft, warband_named(draft, "Gang")), ANNA)
    return Deal(id=1, act=act, seen=seen, **fields)


def test_buying_and_selling_know_the_price_and_a_typed_one_overrules_it(game):
    game.do(ANNA, Buy(item="shields", warrior="Lads"))
    game.do(ANNA, Buy(item="elf bow", dice="1 2 4"))
    game.do(ANNA, Buy(item="Gromril Sword"))
    game.do(ANNA, Buy(item="Helmet", price=1))
    assert game.warband("Gang").stash == ["Elf Bow", "Gromril Sword", "Helmet"]
    assert game.purse("Gang").gold == (left := 500 - 4 * 5 - (35 + 7) - 4 * 10 - 1)
    game.do(ANNA, Sell(item="Elf Bow"))
    game.do(ANNA, Sell(item="Helmet", price=9))
    assert game.purse("Gang").gold == left + 17 + 9
    assert "Did you mean Sword" in game.refused(ANNA, Buy(item="Swrod"))


def test_a_price_is_rolled_once(game):
    assert "may cost 530 gc" in game.refused(ANNA, Buy(item="Elf Bow", count=10))
    game.rule("warband.approval", "on")
    game.do(ANNA, Buy(item="Elf Bow", dice="1 1 1"))
    game.do(GM, Answer(proposal=1, approve=True))
    assert game.purse("Gang").gold == 500 - 38


def test_a_search_knows_the_rarity_and_rolls_the_price_of_a_find(game):
    game.arrange(TRADING)
    assert "is common" in game.refused(ANNA, SeekListed(item="sword"))
    assert "option rarity" in game.refused(ANNA, SeekListed(item="Moon cheese"))
    game.do(ANNA, SeekListed(item="elf bow", dice="5 6"))
    assert "No choice" in game.refused(ANNA, Choose(label="Leave Elf Bow"))
    game.do(ANNA, SeekListed(item="elf bow", dice="6 6 2 2 2"))
    game.do(ANNA, Choose(label="Buy Elf Bow for 41 gc"))
    assert (game.purse("Gang").gold, game.warband("Gang").stash) == (459, ["Elf Bow"])


def test_a_pick_acts_once_and_only_for_its_owner(game):
    helmet = deal(game, Act.BUY, item="Helmet")
    assert "Only the player" in game.refused(BORIS, helmet)
    game.do(PRESSING, helmet)
    assert "out of date" in game.refused(PRESSING, helmet)
    assert game.warband("Gang").stash == ["Helmet"]


def test_what_the_lists_cannot_price_takes_a_named_price(game):
    game.arrange(setting(stash=["Moon cheese"]))
    assert "no price" in game.refused(PRESSING, deal(game, Act.SELL, item="0"))
    game.do(ANNA, deal(game, Act.SELL, item="0", price=7))
    game.do(ANNA, deal(game, Act.JOIN, who=LADS, price=20))
    assert (game.purse("Gang").gold, game.warband("Gang").warrior(LADS).count) == (487, 5)


@pytest.mark.parametrize("faction", ["", "Reiklanders", "Pirates", "Dark Elves", "Maneaters"])
def test_every_page_fits_one_message(game, faction):
    assert not faction or published_lists().recognise(WarbandList, faction)
    draft = rehearse(game, setting(faction=faction, stash=["Sword"]), TRADING).draft
    aisles = [Shop(page=Page.RARE, aisle=each) for each in ("missile", "armour", "misc")]
    for command in [*(Shop(page=page) for page in Page), *aisles]:
        shown = shop_page(draft, command, [])
        [card] = cards_of([shown])
        assert len(rows_of(card.controls, 999_999, Voice({}, "gc"))) <= ROWS
        assert not any("The menu has the first" in line for line in shown.lines)


def advancing(game, type, name, **hired):
    """Hire one who is a point from an advance, and the only one in the game."""
    game.do(ANNA, Hire(type=type, name=name, **hired))
    id = game.warband("Gang").warriors[-1].id
    return rehearse(game, setting(warrior=name, experience=1), after_game(fought=[id]))


def test_a_hero_is_offered_the_skills_of_his_lists_that_he_lacks(game):
    play = advancing(game, "Youngblood", "Jan")  # Combat, Shooting and Speed
    play["Jan"].skills.append("step aside")
    play.do(GainExperience(), 1, 1)
    offered = set(detail_names(play.draft, "Jan: new skill"))
    assert {"Web of Steel", "Quick Shot", "Dodge"} <= offered
    assert not {"Step Aside", "Mighty Blow", "Haggle"} & offered
    assert "none of Jan's lists" in play.choose("Jan: new skill", detail="Haggle")
    assert play["Jan"].skills == ["step aside", "Haggle"]


def test_a_wizard_rolls_until_a_spell_comes_up_that_he_lacks(game):
    play = advancing(game, "Warlock", "Zed")
    play["Zed"].skills.append("Fires of U'Zhul")
    play.do(GainExperience(), 6, 6)
    play.choose("Zed: roll a spell", 1, 2)
    assert play["Zed"].skills == ["Fires of U'Zhul", "Flight of Zimmeran"]


def test_a_hired_hero_stops_at_the_maximum_of_his_race(game):
    play = advancing(game, "Youngblood", "Jan")
    play["Jan"].profile["S"] = 4
    play.do(GainExperience(), 3, 3, 1)
    assert (play["Jan"].profile["S"], play["Jan"].profile["A"]) == (4, 2)


def test_a_promoted_henchman_learns_from_the_two_lists_that_are_picked(game):
    play = advancing(game, "Warrior", "Men")
    play.do(GainExperience(), 6, 6)
    name = detail_names(play.draft, "Men: promote one")[0]
    play.do(Choose(label="Men: promote one", picked=[name]), 1, 1)
    play.do(Choose(label=f"{name}: skill lists", picked=["Strength", "Speed"]))
    offered = set(detail_names(play.draft, f"{name}: new skill"))
    assert {"Mighty Blow", "Dodge"} <= offered and "Step Aside" not in offered


def test_experience_without_an_advance_follows_pressed_injuries(game):
    game.arrange(after_game(out_of_action={HERO_2: 1}))
    game.do(PRESSING, RollInjuries(dice="4 4"))
    assert [each.experience for each in game.warband("Gang").warriors] == [1, 1, 1]


def test_a_choice_of_one_hero_is_not_asked(game):
    play = rehearse(
        game, setting(warrior="Hero 2", captor="Rats"), after_game(steps=(Step.EXPLORE,))
    )
    play.do(Explore(extra=3), 2, 2, 2, 2, 2, 1, 1, 1)  # the Alchemist's Laboratory
    assert not play.choices and "Academic" in play["Captain"].notes[0]


def test_a_whole_warbands_advances_fit_a_phone_and_are_chosen_one_by_one(game):
    for type in ("Champion", "Champion", "Youngblood", "Warlock", "Marksman", "Swordsman"):
        game.do(ANNA, Hire(type=type, cost=0))
    game.arrange(after_game(won=True, underdog=2, experience={1: 2, 2: 1, 4: 2}))
    command = GainExperience(dice="3 4 " * 10)  # a choice of WS or BS for each advance
    for _ in range(10):
        outcome = game.do(PRESSING, command)
        [message] = game.wait(messages_of(outcome.letters[0], {}))
        assert message.height <= SCREEN
        first = cards_of(outcome.letters[0].events)[0].controls[0]
        assert first.primary and first.label.endswith("+1 WS")
        command = first.command


def test_every_warrior_of_a_full_roster_is_reached_on_pages_of_one_message(game):
    draft = rehearse(game, setting(stash=["Sword"])).draft
    warband = warband_named(draft, "Gang")
    while warband.models < limits.MODELS:
        enlist(draft, warband, f"Lad {warband.models}", Kind.HENCHMEN, equipment=["Axe"])
    for page in (Page.FRONT, Page.BUY, Page.SELL, Page.HAND):
        [card] = cards_of([shop_page(draft, Shop(page=page), [])])
        assert len(rows_of(card.controls, 999_999, Voice({}, "gc"))) <= ROWS
    reached, who = set(), 0
    for _ in range(3):
        *warriors, more = shop_page(draft, Shop(page=Page.BUY, who=who), []).menus[0].wares
        reached, who = reached | {int(each.value) for each in warriors}, int(more.value)
    assert reached == {0, *(each.id for each in warband.warriors)}


@pytest.mark.parametrize(("modifier", "total"), [(0, 12), (2, 12), (1, 11)])
def test_streetwise_adds_two_unless_a_modifier_is_typed(game, modifier, total):
    game.do(ANNA, EditWarrior(warrior="Captain", skills="streetwise"))
    play = rehearse(game, TRADING)
    seek = SeekListed(item="Moon cheese", rarity=12, modifier=modifier)
    assert f"{total} against rarity 12" in play.do(seek, 5, 5)


def test_haggle_is_said_to_be_left_to_the_player(game):
    assert "Haggle" not in game.shown(ANNA, Shop(page=Page.BUY))
    game.do(ANNA, EditWarrior(warrior="Captain", skills="Haggle"))
    assert "Haggle of Captain is not applied" in game.shown(ANNA, Shop(page=Page.BUY))
    assert "not applied" in rehearse(game, TRADING).do(SeekListed(item="elf bow"), 6, 6, 1, 1, 1)


def test_the_rare_page_shows_who_searches_and_does_not_urge_going_back(game):
    page = shop_page(rehearse(game, TRADING).draft, Shop(page=Page.RARE, who=HERO_2), [])
    who, *_, back, _ = cards_of([page])[0].controls
    assert [each.label for each in who.choices if each.chosen] == ["Hero 2"]
    assert (back.label, back.primary) == ("Back", False)
