"""The players' stories and the GM's warbands, through the real bot."""

from io import BytesIO

from PIL import Image

from rules.story import pictures, tales
from rules.warband.secrets import Peeked
from tests.support.table import text


def photograph():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Anna's camera"  # lying on its side
    Image.effect_noise((1600, 1200), 20).save(file := BytesIO(), "JPEG", exif=exif)
    return file.getvalue()


async def test_a_story_by_form_by_option_and_by_message(table):
    await table.found(table.anna, "Gang")
    await table.found(table.boris, "Rats")
    await table.slash(table.anna, "battle start", opponent="Rats", scenario="Skirmish")

    form = await table.slash(table.anna, "battle story")
    await table.anna.submit_modal(form, {"text": "We came.\n\nWe saw @everyone."})
    await table.slash(table.anna, "battle story", picture=("table.jpg", photograph()))
    assert table.last().embeds[0].image.url and "We came." in text(table.last())
    bad = table.slash(table.anna, "battle story", text="Hm", picture=("a.png", b"no picture"))
    assert "cannot be read" in await table.refused(bad)

    message = await table.boris.send(table.channel, "We ran.")
    theft = table.anna.context_menu(table.channel, "Add to the chronicle", message)
    assert "wrote yourself" in await table.refused(theft)
    await table.boris.context_menu(table.channel, "Add to the chronicle", message)
    await table.boris.submit_modal(await table.press(table.boris, "Change"), {"text": "We left."})

    assert [(each.side, each.text, each.picture) for each in await table.read(tales)] == [
        ("Gang", "We came.\nWe saw @everyone.", 1),
        ("Rats", "We left.", None),
    ]
    copy = (await table.read(pictures))[1].webp
    width, height = Image.open(BytesIO(copy)).size
    assert width < height <= 1024 and len(copy) <= 48 * 1024 and b"camera" not in copy
    assert not table.bot.intents.message_content


async def test_a_gm_founds_warbands_from_a_file_and_with_the_builder(table):
    roster = b"name,kind,count\nSergeant,hero,1\nGuards,henchmen,4\n"
    preview = await table.slash(table.gm, "gm npc", name="Watch", file=("watch.csv", roster))
    await table.found(table.anna, "Gang")  # takes the id that the preview had in mind
    await table.gm.click(preview.response, label="Confirm")
    await table.slash(table.gm, "gm npc", name="Cult", faction="Reikland", gold=900)
    await table.press(table.gm, "Build it")
    await table.slash(table.gm, "gm play", warband="Watch")
    await table.slash(table.gm, "battle start", opponent="Gang", scenario="Skirmish")

    assert (await table.press(table.gm, "GM: Watch")).modal
    watch = await table.warband("Watch")
    assert watch.is_npc and watch.models == 5 and (await table.purse("Cult")).gold == 900
    assert await table.events(Peeked) == []
