from icalendar import Calendar

from rules.meeting.agreeing import GameAgreed
from tests.support.table import text


async def test_a_game_is_agreed_by_buttons_and_announced_after_a_restart(table):
    await table.found(table.anna, "Gang; of, old")
    await table.found(table.boris, "Rats")
    zone = await table.slash(table.boris, "orders timezone", zone="Asia/Tokyo")
    assert zone.response.ephemeral and "Asia/Tokyo" in text(zone)
    await table.slash(table.anna, "battle when", when="tomorrow 20:00", opponent="Rats")
    assert f"<@{table.boris.id}>" in table.last().content
    form = await table.press(table.boris, "Propose others")
    await table.boris.submit_modal(form, {"when": "in 3 days 19:00\nin 4 days 19:00"})
    await table.press(table.anna, "Accept ①")

    agreed = (await table.event(GameAgreed)).plan.agreed
    assert agreed.hour == 10
    card = table.card("Call it off")
    assert f"<@{table.boris.id}>" in card.content
    [entry] = Calendar.from_ical(await card.attachments[0].read()).walk("VEVENT")
    assert (entry["summary"], entry["dtstart"].dt) == ("Gang; of, old v Rats", agreed)
    assert f"<t:{agreed.timestamp():.0f}:" in text(
        await table.slash(table.clara, "campaign status")
    )

    await table.restart()
    await table.pass_time(days=5)
    reminders = [each for each in table.public() if "Coming up" in text(each)]
    assert [f"<@{table.anna.id}>" in each.content for each in reminders] == [True, True]
