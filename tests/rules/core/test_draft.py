import json

import pytest

from rules.campaign import Adjust, Stock
from rules.core import Refusal, player_label
from rules.raid import EndRaid, Raid, StartRaid
from rules.warband import Warband, banner_of
from tests.support.game import ANNA, BORIS, GM


def rename(draft, id):
    draft.get(Warband, id).name = "Mob"


def test_a_glance_shows_the_drafts_own_change_and_a_stored_one_but_no_refused_one(game):
    id, seen = game.found(ANNA, "Gang").id, []

    def look(draft):
        seen.append(banner_of(draft, id).name)

    def think_better_of_it(draft):
        look(draft)
        rename(draft, id)
        look(draft)
        raise Refusal("No.")

    with pytest.raises(Refusal):
        game.arrange(think_better_of_it)
    game.read(look)
    game.arrange(lambda draft: rename(draft, id))
    game.read(look)
    assert seen == ["Gang", "Mob", "Gang", "Mob"]


def test_a_glance_at_a_removed_document_is_refused(game):
    id = game.found(ANNA, "Gang").id

    def remove_and_look(draft):
        banner_of(draft, id)
        draft.remove(draft.get(Warband, id))
        banner_of(draft, id)

    with pytest.raises(Refusal, match="no longer exists"):
        game.read(remove_and_look)


def test_the_charter_follows_the_campaign(game):
    assert game.read(lambda draft: draft.money(3)) == "3 gc"
    game.rule("campaign.currency", "crops")
    assert game.read(lambda draft: draft.money(3)) == "3 crops"

    def next_chapter(draft):
        draft.campaign.chapter += 1
        return draft.charter.chapter

    assert game.read(next_chapter) == 2
    assert game.read(lambda draft: draft.charter.chapter) == 1


def test_ids_follow_a_label_that_the_draft_has_changed(game):
    gang, rats = game.found(ANNA, "Gang"), game.found(BORIS, "Rats")

    def hand_over(draft):
        draft.get(Warband, gang.id).player = rats.player
        return [draft.ids(Warband, player_label(each.player)) for each in (gang, rats)]

    assert game.read(hand_over) == [[], [gang.id, rats.id]]


def test_json_without_a_newer_field_is_not_taken_for_a_change(game):
    gang = game.found(ANNA, "Gang")
    older = json.dumps(gang.model_dump(mode="json", exclude={"slaves"}))
    game.wait(
        game.store.database.rows("UPDATE documents SET body = ? WHERE tag = 'warband'", older)
    )
    game.restart()

    assert not game.arrange(lambda draft: draft.get(Warband, gang.id)).documents
    assert game.do(GM, Adjust(warband="Gang", field=Stock.SLAVES, amount=1)).documents
    assert not game.arrange(lambda draft: draft.get(Warband, gang.id)).documents


def test_each_yields_the_history_in_order_and_keeps_no_finished_document(game):
    game.found(ANNA, "Gang")
    game.rule("raid.battles_required", 0)
    for command in (StartRaid(), EndRaid(dice="6")):
        game.do(ANNA, command)
    game.found(BORIS, "Rats")
    game.do(BORIS, StartRaid())

    def look(draft):
        raids = list(draft.each(Raid))
        assert raids[0] is not draft.get(Raid, 1) and raids == draft.history(Raid)
        draft.remove(raids[0])
        return [raid.over for raid in raids], [raid.id for raid in draft.each(Raid)]

    assert game.read(look) == ([True, False], [2])
