"""One of each mission through the real bot. The deployment is drawn in tests/support/mission.py."""

from io import BytesIO

from PIL import Image

from cogs.mission.picture import draw_board
from rules.mission import Mission, PlaceUnit
from tests.support.mission import set_up, turn_dice
from tests.support.table import controls, labels, menu, pick, text


class Phone:
    """Taps on the newest board, as whoever is named."""

    def __init__(self, table):
        self.table = table

    async def start(self, mission, solo=False, **choices):
        options = set_up(mission, **choices) | ({} if solo else {"opponent": self.table.boris})
        return await self.slash(self.table.anna, "start", mission=mission, **options)

    async def slash(self, member, command, **options):
        return self._keep(await self.table.slash(member, f"mission {command}", **options))

    async def press(self, member, label, dice=""):
        self.table.fate.load(*map(int, dice.split()))
        return self._keep(await member.click(self.card, label=label))

    async def pick(self, member, placeholder, label):
        return self._keep(await pick(member, self.card, placeholder, label))

    async def fight(self, member, attack, outcome):
        await self.pick(member, "Attack", attack)
        return await self.pick(member, "outcome", outcome)

    async def idle(self, member, next_turn=""):
        """Spend a single action on nothing, and end the turn."""
        await self.pick(member, "command", "Leave an action unused")
        return await self.press(member, "End turn", next_turn)

    def offered(self, placeholder):
        return [option["label"] for option in menu(self.card, placeholder)["options"]]

    def _keep(self, answer):
        shown = [answer.response, *answer.followups]
        self.card = next((each for each in shown if each.components), None)
        return text(answer)


def dice(actions, holds="right"):
    return turn_dice(actions, holds, their_actions=1)


async def test_disruption_on_the_house_table_across_a_restart(table):
    phone, anna, boris = Phone(table), table.anna, table.boris
    started = await phone.start("Disruption", weather="Fog")
    assert "Deployment [5] [5] [3] [3] [1] [5]" in started and boris.mention in started
    assert "Orc 1" not in started, "the board in words would not fit a phone's screen"
    words = text(await boris.click(phone.card, label="In words"))
    assert "Shadow front (terrain): Orc 1, Orc 2" in words
    assert [each.filename for each in phone.card.attachments] == ["board.png"]
    began = await phone.press(boris, "Begin the battle", dice(1, "left"))
    assert "The fog lifts" in began and "the left holds" in began and "Orc 1" not in began
    assert "**Left** · Riders hold" in text(await boris.click(phone.card, label="In words"))
    assert "End turn" not in labels(phone.card)
    assert not [each for each in phone.offered("Attack") if each.startswith("Rider 1")]

    refused = await pick(boris, phone.card, "Attack", "Rider 3 charges Orc 3")
    assert refused.response.ephemeral and "player of the Free Riders" in text(refused)
    await phone.pick(anna, "Attack", "Village Resistance charges Orc 5")
    await table.restart()
    combat = phone.card
    fought = await phone.press(anna, "Roll on the house table", "6 3")
    assert "Orc 5 is routed" in fought and "house table" in fought and "Vacant" in fought
    assert "out of date" in text(await anna.click(combat, label="Roll on the house table"))

    await phone.press(anna, "End turn")
    ended = await phone.idle(boris)
    assert "The Free Riders win Disruption in Zorgotch" in ended and "Free Riders **1**" in ended
    assert "Orc 5 (routed)" in await phone.press(table.clara, "In words")
    log = text(await table.slash(table.clara, "campaign log"))
    assert "Village Resistance charges Orc 5" in log and "(house table)" in log


async def test_kill_the_leader(table):
    phone, anna, boris = Phone(table), table.anna, table.boris
    await phone.start("Kill the Leader")
    await phone.slash(anna, "turn", dice=dice(1, "left"))
    await phone.fight(anna, "Village Resistance charges Orc 5", "Orc 5 is eliminated")
    await phone.press(anna, "End turn")
    assert phone.offered("Move") == ["Orc Command → right front"]
    assert labels(phone.card) == ["More", "In words"] and len(controls(phone.card)) == 3
    await phone.pick(boris, "Move", "Orc Command → right front")
    await phone.press(boris, "End turn", dice(1, "left"))
    await phone.fight(anna, "Village Resistance attacks Orc Command", "Orc Command is eliminated")
    await phone.press(anna, "End turn")
    await phone.slash(boris, "move", unit="orc 3", to="right front")
    assert "command unit was destroyed" in await phone.slash(boris, "turn")


async def test_plunder_by_one_player(table):
    await table.rule("mission.turns", 2)
    phone, anna = Phone(table), table.anna
    assert "You play both sides" in await phone.start("Plunder", solo=True)
    await phone.press(anna, "Begin the battle", dice(4))
    for number in range(1, 5):
        await phone.fight(anna, f"Rider {number} charges Orc {number}", f"Orc {number} is routed")
    await phone.press(anna, "End turn")
    await phone.idle(anna, dice(2))
    await phone.pick(anna, "Move", "Rider 1 → left enemy front")
    assert "holds 2 of the 2" in await phone.pick(anna, "Move", "Rider 3 → centre enemy front")
    await phone.press(anna, "End turn")
    assert "The Free Riders win Plunder" in await phone.idle(anna)


async def test_scout_in_its_thread_reports_to_the_channel(table):
    await table.rule("mission.turns", 3)
    phone, anna, boris = Phone(table), table.anna, table.boris
    await phone.start("Scout")
    [thread] = table.channel.threads
    phone.card = thread.history()[-1]
    await phone.press(anna, "Begin the battle", dice(2))
    await phone.pick(anna, "Move", "Rider 1 → left middle")
    await phone.pick(anna, "Move", "Rider 3 → centre middle")
    await phone.press(anna, "End turn")
    assert "Rider 3 has picked up a marker" in await phone.idle(boris, dice(1))
    passed = await phone.pick(anna, "Pass a marker", "Rider 1 passes to Rider 2")
    assert "Left marker: carried by Rider 2" in passed
    await phone.idle(anna)
    await phone.idle(boris, dice(1))
    await phone.idle(anna)
    assert "both markers" in await phone.idle(boris)
    news = text(table.last())
    assert "Report for hour 1" in news and "The Free Riders win Scout" in news


async def test_terror(table):
    phone, anna, boris = Phone(table), table.anna, table.boris
    await phone.start("Terror")
    assert "**Orc 2** will defend" in await phone.pick(boris, "outpost", "Orc 2")
    assert "Orc 2 (inside)" in text(await table.slash(anna, "mission board"))
    await phone.press(boris, "Begin the battle", dice(2))
    assert "+1 flank support" in await phone.pick(anna, "Attack", "Rider 1 charges Orc 2")
    assert "Orc 2 is routed" not in phone.offered("outcome")
    assert "Orc 1 takes over" in await phone.pick(anna, "outcome", "Orc 2 is eliminated")
    await phone.fight(anna, "Rider 2 charges Orc 1", "Orc 1 is eliminated")
    await phone.press(anna, "End turn")
    await phone.idle(boris, dice(1))
    await phone.pick(anna, "Move", "Rider 1 → left enemy front")
    await phone.press(anna, "End turn")
    assert "1 of 2 turns" in await phone.idle(boris, dice(1))
    await phone.idle(anna)
    assert "outpost was burnt" in await phone.idle(boris)


async def test_the_command_unit_and_the_deployment_are_chosen_from_the_first_card(table):
    phone, anna, boris = Phone(table), table.anna, table.boris
    await phone.start("Disruption", district="Alvedar")
    assert "players" in text(await table.clara.click(phone.card, label="Change the set-up"))
    await phone.press(boris, "Change the set-up")
    assert len(controls(phone.card)) == 1
    await phone.pick(boris, "Shadow: choose", "1 left, 2 centre, 2 right · Killers left")
    await phone.press(anna, "Change the set-up")
    await phone.press(anna, "Put Village Resistance in command")
    await phone.slash(anna, "deploy", areas="r r c c l")
    board = await phone.slash(anna, "board")
    assert "Shadow front (terrain): Smiling Killers\nRiders front: Rider 5\n" in board
    assert "**Riders reserve**: Village Resistance Command" in board


async def test_placing_by_hand_is_in_the_log_and_a_gm_can_undo_it(table):
    phone, boris = Phone(table), table.boris
    await phone.start("Disruption")
    await phone.press(boris, "More")
    assert phone.card.ephemeral and "Rider 1" not in phone.offered("by hand")
    await pick(boris, phone.card, "by hand", "Orc 1")
    placed = await pick(boris, table.last(boris), "Choose a place", "Right middle")
    assert not placed.response.ephemeral and "**right middle**" in text(placed)
    assert "Orc 1 is placed by hand" in text(await table.slash(table.clara, "campaign log"))
    await table.slash(table.gm, "gm undo")
    assert "Orc 1, Orc 2" in await phone.slash(table.clara, "board")


async def test_typed_commands_suggest_what_is_legal(table):
    phone, anna = Phone(table), table.anna
    await phone.start("Disruption", district="Sharuun")
    await table.do(anna, PlaceUnit(unit="Rider 4", to="routed"))
    await phone.slash(anna, "turn", dice=dice(4, "left"))

    async def suggested(command, option, **filled):
        found = await anna.autocomplete(table.channel, f"mission {command}", option, "", **filled)
        return [choice["value"] for choice in found]

    assert await suggested("attack", "unit") == ["Rider 3", "Village Resistance"]
    assert await suggested("attack", "target", unit="rider 3") == ["Orc 3", "Orc 4"]
    assert await suggested("rally", "target") == ["Rider 4"]
    assert await suggested("start", "district") == ["Alvedar", "Cambrail", "Sharuun", "Zorgotch"]
    assert "It rallies" in await phone.slash(anna, "rally", target="Rider 4", dice="4")
    await phone.slash(anna, "support", unit="Rider 4", target="Rider 3")
    await phone.slash(anna, "shoot", unit="Rider 3", target="Orc 3")
    assert len(await suggested("combat", "outcome")) == 4
    assert "+1 reserve support = 3" in await phone.slash(anna, "combat", dice="2 2")
    assert "assassinated" in await phone.slash(anna, "assassinate", dice="6")


async def test_the_picture_changes_where_a_unit_has_moved(table):
    await Phone(table).start("Disruption")

    async def thirds():
        mission = await table.read(lambda draft: draft.get(Mission, 1))
        image = Image.open(BytesIO(draw_board(mission)))
        return [image.crop((x, 0, x + 300, image.height)).tobytes() for x in (0, 300, 600)]

    before = await thirds()
    await table.do(table.anna, PlaceUnit(unit="Rider 1", to="left middle"))
    assert [a != b for a, b in zip(before, await thirds(), strict=True)] == [True, False, False]


async def test_the_first_card_warns_that_an_empty_area_loses(table):
    started = await table.slash(table.anna, "mission start", mission="Kill the Leader")
    assert "nobody in one of the three areas loses" in text(started)
