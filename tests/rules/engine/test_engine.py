import asyncio

import pytest

from rules.campaign import Adjust, Stock
from rules.core import Command, Draft, rule
from rules.core.alarm import Alarm
from rules.engine import Repeated
from rules.warband import Kind, Recruit, own_warband, purse_of
from tests.support.game import ANNA, BORIS, GM, gm_for

SHARD = Adjust(warband="Gang", field=Stock.WYRDSTONE, amount=1)


class Whisper(Command):
    tag = "test.whisper"

    careless: bool = False


@rule
def whisper(draft: Draft, command: Whisper):
    warband = own_warband(draft)
    purse_of(draft, warband).ambush_points += 1
    warband.slaves += command.careless


@pytest.mark.parametrize("command", [SHARD, Recruit(name="Odo", kind=Kind.HERO)])
def test_a_repeated_action_does_nothing_even_after_a_restart(game, command):
    game.found(GM, "Gang")
    game.wait(game.engine.run(game.id, GM, command, "same"))
    before = game.documents()
    game.restart()
    with pytest.raises(Repeated):
        game.wait(game.engine.run(game.id, GM, command, "same"))
    assert game.documents() == before and game.warband("Gang").wyrdstone <= 1


def test_actions_of_one_campaign_run_one_at_a_time(game):
    game.found(ANNA, "Gang")

    async def all_at_once():
        return await asyncio.gather(
            *(game.engine.run(game.id, GM, SHARD, f"a{n}") for n in range(20))
        )

    numbers = [outcome.entry.number for outcome in game.wait(all_at_once())]
    assert numbers == list(range(numbers[0], numbers[0] + 20))
    assert game.warband("Gang").wyrdstone == 20


def test_a_secret_action_takes_no_number(game):
    game.found(ANNA, "Gang")
    first = game.do(GM, SHARD).entry.number
    assert game.do(ANNA, Whisper()).entry.number is None
    game.restart()
    assert game.do(GM, SHARD).entry.number == first + 1


def test_a_secret_action_with_a_public_trace_is_not_stored(game):
    game.found(ANNA, "Gang")
    with pytest.raises(RuntimeError, match="public traces"):
        game.do(ANNA, Whisper(careless=True))
    assert game.purse("Gang").ambush_points == 0


def test_only_changed_documents_are_written(game):
    gang = game.found(ANNA, "Gang")
    game.found(BORIS, "Rats")
    assert list(game.do(GM, SHARD).documents) == [("warband", gang.id)]


def test_fields_that_a_stored_document_lacks_are_no_part_of_a_change(game):
    game.found(ANNA, "Gang")
    older = "UPDATE documents SET body = json_remove(body, '$.items') WHERE tag = 'warband'"
    game.wait(game.store.database.rows(older))
    game.restart()

    assert [key.tag for key in game.do(ANNA, Whisper()).documents] == ["purse"]
    [change] = game.do(GM, SHARD).entry.changes
    assert change.diff == [(("wyrdstone",), [0], [1])]


def test_a_receipt_goes_to_the_owner_as_well_as_to_the_gm_who_spent(game):
    owner = game.found(ANNA, "Gang").player
    outcome = game.do(gm_for(ANNA), Recruit(name="Odo", kind=Kind.HERO, cost=5))
    tags = {(each.player, each.is_reply): [e.tag for e in each.events] for each in outcome.letters}
    assert tags == {
        (1, True): ["warband.paid"],
        (owner, False): ["warband.paid"],
        (None, True): ["warband.changed", "warband.peeked"],
    }


def test_a_look_leaves_the_cache_as_it_is_for_a_thread_that_is_reading_it(game):
    def tags_around_a_look(draft):
        before = list(draft.occasion.shelf.documents)
        draft.all(Alarm)
        return before, list(draft.occasion.shelf.documents)

    before, after = game.read(tags_around_a_look)
    assert before == after and Alarm.tag not in after
