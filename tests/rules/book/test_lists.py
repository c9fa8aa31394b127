import pytest

from cogs.lookup.cards import answer
from rules.archive import Undo
from rules.book.lists import LISTS, PUBLISHED
from rules.catalogue import (
    HiredSword,
    Item,
    Skill,
    Spell,
    WarbandList,
    WarriorType,
    lists_of,
    published_lists,
)
from rules.catalogue.own import OwnEntry, OwnLists
from rules.combat import fighter_from, fighter_of, wielding
from rules.combat.rulebook import rules_named
from rules.rosters import read_roster
from rules.warband import CreateWarband
from rules.warband.hire import Hire
from rules.warband.legality import Inspection
from rules.warband.trading import Bought, Buy
from rules.warband.traits import ItemTrait
from tests.rules.combat.duels import HUMAN, man, needs, strikes
from tests.support.books import book, confirm, download, preview, workbook
from tests.support.game import ANNA, BORIS, GM, Game, one
from tests.support.samples import ROSTER, as_json

ITEMS = [
    ["Item", "Category", "Price", "Rarity", "Strength", "Hit", "Parry", "Banned"],
    ["Gaff", "Melee", "8 gc", None, 2, 1],
    ["swords", None, 15, None, None, None, "no"],
    ["Axe (rusty)", "melee", 1, None, -1],
    ["Elf Bow", None, None, "None"],
    ["Blunderbuss", *[None] * 6, "yes"],
]
PACK = workbook(
    Items=ITEMS,
    Skills=[["skill", "lists", "banned"], ["Eel", "combat"], ["Step Aside", None, "x"]],
    Spells=[["spell", "difficulty"], ["Fires of U'Zhul", 9]],
    Warbands=[["warband", "starting gold", "banned"], ["Reikland", 550], ["Undead", None, "yes"]],
    Warriors=[["warband", "warrior", "cost", "WS"], ["Reikland", "captain", 70, 5]],
    Equipment=[["warband", "item", "price"], ["Reikland", "gaff", 6]],
    **{"Hired swords": [["hired sword", "upkeep"], ["Ogre Bodyguard", 40]]},
)


def lists(game):
    return game.read(lists_of)


def reiklanders(game, equipment):
    game.do(ANNA, CreateWarband(name="Gang", faction="Reikland"))
    game.do(ANNA, Hire(type="Captain", equipment=equipment))
    return game.warband("Gang")


def test_a_row_changes_only_its_cells_and_can_be_undone(game):
    confirm(game, book(PACK))
    own = lists(game)
    assert (own.require(Item, "Elf Bow").rarity, own.require(Item, "Elf Bow").price) == (None, 35)
    ogre = own.require(HiredSword, "Ogre Bodyguard")
    assert (ogre.cost, ogre.upkeep) == (80, 40)
    assert own.require(Spell, "Fires of U'Zhul").difficulty == 9
    combat = [skill.name for skill in own.skills_on(["Combat"])]
    assert "Eel" in combat
    assert "Step Aside" not in combat
    assert own.is_banned(own.require(WarbandList, "Undead"))
    [gaff] = answer(own, None, "gaff")
    assert "8" in gaff.result
    assert any("strength 2, hit 1" in line for line in gaff.lines)
    assert published_lists().require(Item, "Sword").price == 10
    game.do(GM, Undo())
    assert lists(game) is published_lists()


def test_the_builder_hires_by_the_book_and_warns_of_bans(game):
    confirm(game, book(PACK))
    gang = reiklanders(game, "Gaff, Sword, Blunderbuss")
    assert game.purse("Gang").gold == 550 - 70 - 6 - 15 - 30
    assert (gang.warriors[0].profile["WS"], gang.warriors[0].profile["Ld"]) == (5, 8)
    gang.warriors[0].skills.append("Step Aside")
    warnings = game.read(lambda draft: list(Inspection(draft, gang).excesses()))
    banned = [each for each in warnings if "banned" in each]
    assert ["Step Aside" in banned[0], "Blunderbuss" in banned[1]] == [True, True]
    assert not any("Gaff" in each for each in warnings)
    assert "banned" in game.shown(BORIS, CreateWarband(name="Bones", faction="undead"))


def test_the_shop_sells_by_the_book_and_warns_of_bans(game):
    confirm(game, book(PACK))
    game.found(ANNA, "Gang")
    game.do(ANNA, Buy(item="gaff"))
    bought = one(game.do(ANNA, Buy(item="Blunderbuss")), Bought)
    assert (game.purse("Gang").gold, game.warband("Gang").stash[0]) == (500 - 8 - 30, "Gaff")
    assert "banned" in bought.notes[-1]


def test_the_referee_applies_the_columns(game):
    confirm(game, book(PACK))
    gang, own = reiklanders(game, "Gaff"), lists(game)
    captain = wielding(fighter_of(gang.warriors[0], gang, own), ["Gaff"], own)
    # WS 5 against 3 hits on 3+, here 2+; S 5 against T 3 wounds on 2+.
    assert [need for _, need in needs(strikes(captain, man(), 2, 1))] == [2, 2]
    assert [rule.parry for rule in fighter_from("Hans", HUMAN, ["Sword"], own).rules] == [False]
    axes = fighter_from("Hans", HUMAN, ["Axe", "Axe (rusty)"], own).rules
    assert [(rule.strength, rule.save) for rule in axes] == [(0, -1), (-1, 0)]
    assert gang.item_traits("Gaff", own) == [ItemTrait.ARMS]


def test_a_warrior_keeps_an_item_whose_entry_is_removed(game):
    confirm(game, book(PACK))
    reiklanders(game, "Gaff")
    assert "needs the item Gaff" in game.refused(GM, book(b"item,price\n"))
    confirm(game, book(workbook(Items=[["item"]], Equipment=[["warband", "item"]])))
    gang = game.warband("Gang")
    assert lists(game).recognise(Item, "Gaff") is None
    assert gang.warriors[0].equipment == ["Gaff"]
    assert "Gaff" in fighter_of(gang.warriors[0], gang, lists(game)).not_applied


def test_battlescribe_files_a_loose_selection_by_the_book(game):
    confirm(game, book(PACK))
    category = {"entryId": "a0fce0bc-02e0-a064-7a39-5b97ff8a9c94"}
    loose = [{"name": name, "number": 1, "type": "upgrade"} for name in ("Gaff", "Eel")]
    hero = {"name": "Odo", "type": "model", "categories": [category], "selections": loose}
    data = as_json(ROSTER | {"forces": [{"selections": [hero]}]})
    [odo] = read_roster(data, lists=lists(game)).entries
    assert (odo.warrior.equipment, odo.warrior.skills) == (["Gaff"], ["Eel"])


def test_unchanged_changes_nothing_and_starts_another_campaign(game, tmp_path):
    confirm(game, book(PACK))
    game.restart()
    shown = preview(game, book(data := download(game)))
    assert (shown.pending, shown.notes) == (None, [])
    other = Game(tmp_path / "other.db")
    confirm(other, book(data))
    stored = [each.read(lambda draft: draft.get(OwnLists).model_dump()) for each in (game, other)]
    assert stored[0] == stored[1]
    other.close()


@pytest.mark.parametrize(
    ("sheet", "kind"),
    list(zip(LISTS, (Item, Skill, Spell, WarbandList, WarriorType, HiredSword), strict=False)),
    ids=lambda each: getattr(each, "__name__", ""),
)
def test_every_published_entry_survives_its_sheet(game, sheet, kind):
    bare = {"equipment": ()} if kind is WarbandList else {}
    entries = [each.model_copy(update=bare) for each in published_lists().all(kind)]
    own = OwnLists(entries=tuple(OwnEntry(entry=each, banned=True) for each in entries))
    game.arrange(lambda draft: draft.add(own))
    rows = game.read(lambda draft: [sheet.cells(row) for row in sheet.current(draft)])
    text = "\n".join("\t".join(map(str, row)) for row in [sheet.columns, *rows])
    assert preview(game, book(text.encode())).changes == []


@pytest.mark.parametrize("sheet", PUBLISHED, ids=lambda sheet: sheet.name)
def test_a_published_row_under_a_new_name_fights_as_the_original(game, sheet):
    rows = game.read(lambda draft: list(sheet.current(draft)))
    copies = [row.model_copy(update={"aliases": None}) for row in rows]
    cells = [[f"Copy {n}", *sheet.cells(row)[1:]] for n, row in enumerate(copies)]
    confirm(game, book(workbook(Copies=[list(sheet.columns), *cells])))
    drugs = ("after_dice", "harm_up_to", "harm", "boon_from", "boon")
    not_in_a_fight = {"name", "aliases", "called", *drugs}
    own = lists(game)
    assert len(rows) > 30
    for n, row in enumerate(rows):
        [copy], [original] = (rules_named(name, own) for name in (f"Copy {n}", sheet.cells(row)[0]))
        assert copy.model_dump(exclude=not_in_a_fight) == original.model_dump(
            exclude=not_in_a_fight
        )
    assert preview(game, book(download(game))).pending is None


def test_further_modifiers_are_changed_cleared_and_checked(game):
    rows = "item,more,also\nSteel Whip,Wounds_Die 3; hit +1,none\nShield,none,"
    confirm(game, book(rows.encode()))
    [whip], [shield] = (rules_named(name, lists(game)) for name in ("Steel Whip", "Shield"))
    assert (whip.wounds_die, whip.hit, whip.also, whip.unparryable) == (3, 1, (), True)
    assert (shield.bars_spells, shield.armour_bonus, shield.slot) == (False, 1, "guard")
    assert preview(game, book(download(game))).pending is None
    rows = "item,more,also\nAxe,wound die 3,\nBow,barrels 9,\nSword,,against cats; hit 1"
    refusal = game.refused(GM, book(rows.encode()))
    for cause in ("Did you mean wounds die", "barrels. The most is 2", "called “cats”"):
        assert cause in refusal


def test_every_fault_is_named(game):
    data = workbook(
        Items=[
            ["item", "banned", "strength", "price dice"],
            ["Swrod", "yes"],
            ["Axe", None, 11],
            ["axes"],
            ["Bow", None, None, "lots"],
        ],
        Warriors=[
            ["warrior", "warband", "kind", "skill lists"],
            ["Pirate", "Reikland", "hero"],
            ["Captain", "Reiklund"],
            ["Captain", "Reikland", None, "Combta"],
        ],
        Equipment=[["warband", "item", "list"], ["Reikland", "Gaf"], ["Reikland", "Axe", "Navy"]],
    )
    faults = game.refused(GM, book(data)).splitlines()[1:]
    expected = [
        ("Items, row 2", "Did you mean Sword"),
        ("Items, row 3 (cell C3)", "The most is 10"),
        ("Items, row 4", "listed twice"),
        ("Items, row 5", "such as 2D6"),
        ("Warriors, row 2", "fill in cost, M, WS"),
        ("Warriors, row 3", "Did you mean Reikland"),
        ("Warriors, row 4", "Did you mean Combat"),
        ("Equipment, row 2", "which item"),
        ("Equipment, row 3", "no equipment list"),
    ]
    for place, cause in expected:
        assert any(place in fault and cause in fault for fault in faults), (place, cause, faults)
    assert len(faults) == len(expected)


def test_the_limit_counts_all_the_sheets(game):
    rows = "".join(f"Trick {n}\n" for n in range(2000))
    assert "the limit is 2,000" in game.refused(GM, book(f"skill\n{rows}One more".encode()))
    confirm(game, book(f"skill\n{rows}".encode()))
    assert "the limit is 2,000" in game.refused(GM, book(b"item,price\nSword,1"))


def test_a_cell_that_is_not_clear_is_named_in_plain_words(game):
    refusal = game.refused(GM, book(b"item,strength,parry\nAxe,1-,maybe"))
    assert "“1-” will not do for strength" in refusal and "It takes yes or no" in refusal
