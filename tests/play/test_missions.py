"""One of each mission through the real bot. The deployment is drawn in tests/support/mission.py."""

from rules.mission import Ending, Mission, PlaceUnit
from rules.mission.combat import CombatSettled
from rules.mission.tables import Force, Harm
from rules.mission.turns import HourReported
from tests.support.mission import set_up, turn_dice
from tests.support.table import controls, labels, menu, text


class Phone:
    """Taps on the mission's cards, wherever they are, as whoever is named."""

    def __init__(self, table):
        self.table = table
        self.channel = table.channel

    async def start(self, mission, solo=False, **choices):
        options = set_up(mission, **choices) | ({} if solo else {"opponent": self.table.boris})
        return await self.slash(self.table.anna, "start", mission=mission, **options)

    async def slash(self, member, command, **options):
        return await self.table.slash(member, f"mission {command}", **options)

    async def press(self, member, label, dice=""):
        self.table.fate.load(*map(int, dice.split()))
        return await self.table.press(member, label, self.channel)

    async def pick(self, member, placeholder, label):
        return await self.table.choose(member, placeholder, label, channel=self.channel)

    async def fight(self, member, attack, outcome):
        await self.pick(member, "Attack", attack)
        await self.pick(member, "outcome", outcome)

    async def idle(self, member, next_turn=""):
        """Spend a single action on nothing, and end the turn."""
        await self.pick(member, "command", "Leave an action unused")
        await self.press(member, "End turn", next_turn)

    @property
    def board(self):
        return self.table.card("In words", channel=self.channel)

    def offered(self, placeholder, viewer=None):
        card = self.table.card(placeholder, viewer, self.channel)
        return [option["label"] for option in menu(card, placeholder)["options"]]

    async def mission(self):
        return await self.table.read(lambda draft: draft.get(Mission, 1))

    async def unit(self, name):
        return next(unit for unit in (await self.mission()).units if unit.name == name)

    async def riders_won_by(self):
        verdict = (await self.mission()).verdict
        assert verdict.winner is Force.RIDERS
        return verdict.ending


def dice(actions, holds="right"):
    return turn_dice(actions, holds, their_actions=1)


async def test_disruption_on_the_house_table_across_a_restart(table):
    phone, anna, boris = Phone(table), table.anna, table.boris
    await phone.start("Disruption", weather="Fog")
    assert [each.filename for each in phone.board.attachments] == ["board.png"]
    assert (await phone.press(boris, "In words")).response.ephemeral
    await phone.press(boris, "Begin the battle", dice(1, "left"))
    mission = await phone.mission()
    assert (mission.weather, mission.aggressor.holds) == ("Clear", "left")
    assert "End turn" in labels(phone.board)  # the commander can take a single action
    assert not [each for each in phone.offered("Attack") if each.startswith("Rider 1")]

    out_of_turn = phone.pick(boris, "Attack", "Rider 3 charges Orc 3")
    assert "player of the Free Riders" in await table.refused(out_of_turn)
    await phone.pick(anna, "Attack", "Village Resistance charges Orc 5")
    await table.restart()
    combat = table.card("Roll on the house table")
    await phone.press(anna, "Roll on the house table", "6 3")
    assert (await table.event(CombatSettled)).outcome == (Harm.ROUT, False)
    assert table.card("End turn").id == combat.id

    await phone.press(anna, "End turn")
    await phone.idle(boris)
    assert await phone.riders_won_by() is Ending.VACANT_SLOT
    assert "Orc 5" in text(await phone.press(table.clara, "In words"))


async def test_kill_the_leader(table):
    phone, anna, boris = Phone(table), table.anna, table.boris
    await phone.start("Kill the Leader")
    await phone.slash(anna, "turn", dice=dice(1, "left"))
    await phone.fight(anna, "Village Resistance charges Orc 5", "Orc 5 is eliminated")
    await phone.press(anna, "End turn")
    assert (await phone.unit("Orc Command")).place == "right front"  # his only move is not asked
    assert labels(phone.board) == ["End turn", "More", "In words", "Log"]
    await phone.press(boris, "End turn", dice(1, "left"))
    await phone.fight(anna, "Village Resistance attacks Orc Command", "Orc Command is eliminated")
    await phone.press(anna, "End turn")
    await phone.slash(boris, "move", unit="orc 3", to="right front")
    await phone.press(anna, "End the mission")
    assert await phone.riders_won_by() is Ending.LEADER_KILLED


async def test_plunder_by_one_player(table):
    await table.rule("mission.turns", 2)
    phone, anna = Phone(table), table.anna
    await phone.start("Plunder", solo=True)
    await phone.press(anna, "Begin the battle", dice(4))
    for number in range(1, 5):
        await phone.fight(anna, f"Rider {number} charges Orc {number}", f"Orc {number} is routed")
    await phone.press(anna, "End turn")
    await phone.idle(anna, dice(2))
    await phone.pick(anna, "Move", "Rider 1 → left enemy front")
    await phone.pick(anna, "Move", "Rider 3 → centre enemy front")
    await phone.press(anna, "End turn")
    await phone.idle(anna)
    assert await phone.riders_won_by() is Ending.PLUNDERED


async def test_scout_in_its_thread_reports_to_the_channel(table):
    await table.rule("mission.turns", 3)
    phone, anna, boris = Phone(table), table.anna, table.boris
    await phone.start("Scout")
    opening = table.last()
    [phone.channel] = table.channel.threads
    await phone.press(anna, "Begin the battle", dice(2))
    await phone.pick(anna, "Move", "Rider 1 → left middle")
    await phone.pick(anna, "Move", "Rider 3 → centre middle")
    await phone.press(anna, "End turn")
    await phone.idle(boris, dice(1))
    await phone.pick(anna, "Pass a marker", "Rider 1 passes to Rider 2")
    carriers = [(await phone.unit(name)).id for name in ("Rider 2", "Rider 3")]
    assert [marker.carrier for marker in (await phone.mission()).markers] == carriers
    await phone.idle(anna)
    await phone.idle(boris, dice(1))
    await phone.idle(anna)
    await phone.idle(boris)
    assert await phone.riders_won_by() is Ending.SCOUTED and await table.events(HourReported)
    assert Force.RIDERS in text(table.last()) and table.last().id != opening.id


async def test_terror(table):
    phone, anna, boris = Phone(table), table.anna, table.boris
    await phone.start("Terror")
    await phone.pick(boris, "outpost", "Orc 2")
    assert (await phone.mission()).manor.holder == (await phone.unit("Orc 2")).id
    await phone.press(boris, "Begin the battle", dice(2))
    await phone.pick(anna, "Attack", "Rider 1 charges Orc 2")
    assert "Orc 2 is routed" not in phone.offered("outcome")
    await phone.pick(anna, "outcome", "Orc 2 is eliminated")
    assert (await phone.mission()).manor.holder == (await phone.unit("Orc 1")).id
    await phone.fight(anna, "Rider 2 charges Orc 1", "Orc 1 is eliminated")
    await phone.press(anna, "End turn")
    await phone.idle(boris, dice(1))
    await phone.pick(anna, "Move", "Rider 1 → left enemy front")
    await phone.press(anna, "End turn")
    await phone.idle(boris, dice(1))
    assert (await phone.mission()).turns_in_manor == 1
    await phone.idle(anna)
    await phone.idle(boris)
    assert await phone.riders_won_by() is Ending.BURNT


async def test_the_command_unit_and_the_deployment_are_chosen_from_the_first_card(table):
    phone, anna, boris = Phone(table), table.anna, table.boris
    await phone.start("Disruption", district="Alvedar")
    assert "players" in await table.refused(phone.press(table.clara, "Change the set-up"))
    assert len(controls((await phone.press(boris, "Change the set-up")).response)) == 1
    await phone.pick(boris, "Shadow: choose", "1 left, 2 centre, 2 right · Killers left")
    await phone.press(anna, "Change the set-up")
    await phone.press(anna, "Put Village Resistance in command")
    await phone.slash(anna, "deploy", areas="r r c c l")
    assert (await phone.slash(anna, "board")).response.embeds
    names = ("Smiling Killers", "Rider 5", "Village Resistance Command")
    places = [(await phone.unit(name)).place for name in names]
    assert places == ["left front", "left front", "reserve"]


async def test_placing_by_hand_is_public_and_a_gm_can_undo_it(table):
    phone, boris = Phone(table), table.boris
    await phone.start("Disruption")
    assert (await phone.press(boris, "More")).response.ephemeral
    assert "Rider 1" not in phone.offered("by hand", boris)
    await phone.pick(boris, "by hand", "Orc 1")
    before, was = table.everything_public(), (await phone.unit("Orc 1")).place
    await phone.pick(boris, "Choose a place", "Right middle")
    assert (await phone.unit("Orc 1")).place == "right middle"
    assert table.everything_public() != before
    await table.slash(table.gm, "gm undo")
    assert (await phone.unit("Orc 1")).place == was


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
    await phone.slash(anna, "rally", target="Rider 4", dice="4")
    assert not (await phone.unit("Rider 4")).routed
    await phone.slash(anna, "support", unit="Rider 4", target="Rider 3")
    await phone.slash(anna, "shoot", unit="Rider 3", target="Orc 3")
    assert len(await suggested("combat", "outcome")) == 4
    await phone.slash(anna, "combat", dice="2 2")
    assert [
        each.amount for each in (await table.event(CombatSettled)).combat.attacker_modifiers
    ] == [1]
    await phone.slash(anna, "assassinate", dice="6")
    assert await phone.riders_won_by() is Ending.ASSASSINATION
