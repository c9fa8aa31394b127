from itertools import repeat

import pytest

from tests.loopback.gateway import Fault
from tests.loopback.payloads import EPHEMERAL, text
from tests.loopback.process import until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_429_500_and_503_lose_no_message_and_hold_up_no_other_campaign(live):
    faults = [Fault(429), Fault(500), Fault(503), Fault(503, posted=True)]
    troubled = {live.club(): fault for fault in faults}
    for club, fault in troubled.items():
        live.gateway.faults[club.channel] = repeat(fault)
        await live.recruit(club, name="First")
        await live.recruit(club, name="Second")
    await until(lambda: all(live.gateway.attempts[club.channel] for club in troubled))

    await live.serves_another_campaign()
    assert [len(live.unsaid(club)) for club in troubled] == [2, 2, 2, 2]

    live.gateway.faults.clear()
    await until(lambda: not any(map(live.unsaid, troubled)))
    for club in troubled:
        first, second = live.said(club.channel)
        assert "Recruited First" in first and "Recruited Second" in second


async def test_an_answer_that_an_outage_delays_beyond_its_time_is_posted_instead(live):
    troubled = {live.club(): Fault(status) for status in (429, 500, 503)}
    for club, fault in troubled.items():
        live.gateway.answer_faults[club.channel] = iter([fault, Fault(404, 10062)])
        live.shard(club)

    await until(lambda: all(live.said(club.channel) for club in troubled))
    for club in troubled:
        [card] = live.said(club.channel)
        assert "now 1" in card and live.shards(club) == 1


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        (Fault(404, 10003), "has been deleted"),
        (Fault(403, 50001), "cannot see the channel"),
        (Fault(403, 50013), "lacks a permission"),
    ],
)
async def test_a_refused_message_is_tried_once_listed_and_can_be_sent_again(live, fault, why):
    club, gateway = live.club(), live.gateway
    gateway.faults[club.channel] = repeat(fault)
    await live.recruit(club)
    await until(lambda: any(failure for (failure,) in live.unsaid(club)))
    await live.serves_another_campaign()

    listing = await gateway.slash(club.gm, "gm undelivered")
    assert "1 public message undelivered" in text(listing) and why in text(listing)
    assert listing["flags"] == EPHEMERAL and gateway.attempts[club.channel] == 1

    del gateway.faults[club.channel]
    presses = [gateway.press(club.gm, listing, "Send again") for _ in range(2)]
    assert {(await press)["content"].split()[2] for press in presses} == {"1", "0"}
    await until(lambda: not live.unsaid(club))
    [card] = live.said(club.channel)
    assert "Recruited Odo" in card and gateway.attempts[club.channel] == 2


@pytest.mark.parametrize("fault", [Fault(400, 50083), Fault(403, 160005), Fault(404, 10003)])
async def test_the_card_of_an_archived_locked_or_deleted_thread_goes_home(live, fault):
    club = live.club()
    thread = club.channel + 1
    live.gateway.expired.add(thread)
    live.gateway.faults[thread] = repeat(fault)

    live.shard(club, club.gm._replace(channel=thread, parent=club.channel))

    await until(lambda: live.said(club.channel))
    [card] = live.said(club.channel)
    assert "now 1" in card and live.gateway.attempts[thread] == 1


async def test_a_private_answer_that_comes_too_late_goes_by_dm(live):
    club = live.club()
    live.gateway.expired.add(club.channel)
    live.recruit(club)

    await until(lambda: live.said(club.player(1).user) and live.said(club.channel))
    [receipt], [card] = live.said(club.player(1).user), live.said(club.channel)
    assert "497 gc" in receipt and "497" not in card


async def test_with_closed_dms_it_is_in_its_readers_log_and_nowhere_else(live):
    club, gateway = live.club(), live.gateway
    owner = club.player(1)
    gateway.faults[owner.user] = repeat(Fault(403, 50007))
    gateway.expired.add(club.channel)
    live.recruit(club)
    await until(lambda: gateway.attempts[owner.user] and not live.unsaid(club))
    gateway.expired.clear()
    await live.serves_another_campaign()

    assert "Paid 3 gc" in text(await gateway.slash(owner, "campaign log"))
    assert "Paid" not in text(await gateway.slash(club.gm, "campaign log"))
    assert "Nothing is undelivered" in text(await gateway.slash(club.gm, "gm undelivered"))
    assert gateway.attempts[owner.user] == 1 and "Paid" not in str(live.said(club.channel))
