"""The townsfolk's part: their player, the Inhabitants' nerve, and help from the neighbours."""

from pydantic import Field

from rules.core import Draft, Refusal, Roll, Rolling, counted, rule
from rules.fight import fight_of, follow_turn
from rules.raid import tables
from rules.raid.lookup import InRaid, RaidEvent, ShowRaid, find_raid, move_on, require_raider
from rules.raid.model import TOWNSFOLK, Raid
from rules.warband import banner_of, player_of


class PlayTownsfolk(InRaid):
    tag = "raid.townsfolk"

    warband: str | None = None


class TownsfolkTaken(RaidEvent):
    tag = "raid.townsfolk_taken"


@rule
def play_townsfolk(draft: Draft, command: PlayTownsfolk) -> None:
    # A button acts for whoever presses it, and not for a player whom a GM has named.
    offer = PlayTownsfolk if draft.player == draft.sender else ShowRaid
    raid = find_raid(draft, command.raid, command.warband, offer=offer)
    if draft.player == player_of(draft, raid.warband):
        raise Refusal("The raider rolls for the townsfolk already, until someone else takes them.")
    if raid.townsfolk_player == draft.player or (raid.townsfolk_player and not draft.is_gm):
        raise Refusal(
            "The townsfolk already have a player. A GM can name another: /raid townsfolk."
        )
    raid.townsfolk_player = draft.player
    move_on(draft, raid, command)
    draft.announce(TownsfolkTaken(raid=raid))


def pass_on_townsfolk(draft: Draft, old: int, new: int, passed: list[str]) -> None:
    """Give the new player of a warband the townsfolk that its last player had."""
    for raid in draft.all(Raid):
        raiders = banner_of(draft, raid.warband)
        if raid.townsfolk_player == old:
            raid.townsfolk_player = new
            passed.append(f"the townsfolk in the raid of {raiders.name}")
        elif raid.townsfolk_player == new == raiders.player:
            raid.townsfolk_player = None  # a raider cannot also be his own opponent


class RollInitiative(InRaid, Rolling):
    tag = "raid.initiative"

    count: int = Field(default=1, ge=1)
    warband: str | None = None


class InitiativeRolled(RaidEvent):
    tag = "raid.initiative_rolled"

    roll: Roll
    passed: int


@rule
def roll_initiative(draft: Draft, command: RollInitiative) -> None:
    raid = find_raid(draft, command.raid, command.warband, as_townsfolk=True)
    _require_townsfolk(draft, raid)
    move_on(draft, raid, command)
    if command.count > (free := raid.inhabitants - raid.captive_inhabitants):
        raise Refusal(f"The settlement has {counted(free, 'Inhabitant')} left to test.")
    roll = draft.dice.roll("Initiative", command.count)
    passed = sum(face <= tables.INHABITANT["I"] for face in roll.faces)
    draft.announce(InitiativeRolled(raid=raid, roll=roll, passed=passed))


def _require_townsfolk(draft: Draft, raid: Raid) -> None:
    if raid.townsfolk_player is None:
        require_raider(draft, raid)
    else:
        draft.act_as(raid.townsfolk_player, "That roll is for the townsfolk's player, or a GM.")


class EndTurn(InRaid, Rolling):
    tag = "raid.turn"


class TurnEnded(RaidEvent):
    """It summons nobody. A turn played through the bot's fight has a card that does."""

    tag = "raid.turn_ended"

    roll: Roll | None = None
    needed: int
    arrivals: Roll | None = None
    goes_on: bool = True  # False if the fight's card follows


@rule
def end_turn(draft: Draft, command: EndTurn) -> None:
    raid = find_raid(draft, command.raid)
    overdue = raid.turn > raid.turn_limit
    # Once overdue, the turn's end brings the townsfolk's roll, so their player may call it too.
    if not (overdue and draft.player == raid.townsfolk_player):
        require_raider(draft, raid)
    move_on(draft, raid, command)
    needed, arrivals = raid.reinforcements_need, None
    roll = draft.dice.roll("Reinforcements") if overdue else None
    if roll and roll.total >= needed:
        arrivals = draft.dice.roll("Townsmen", tables.REINFORCEMENT_DICE)
        raid.townsmen += arrivals.total
        raid.reinforcements_need = tables.FIRST_REINFORCEMENT
    elif roll:
        raid.reinforcements_need -= 1
    if (fight := fight_of(draft, raid.game)) and fight.active == TOWNSFOLK:
        follow_turn(draft, raid.game, raid.warband, raid.turn)  # nobody began the turn that ends
    raid.turn += 1
    begun = follow_turn(draft, raid.game, TOWNSFOLK, raid.turn - 1)
    draft.announce(
        TurnEnded(raid=raid, roll=roll, needed=needed, arrivals=arrivals, goes_on=not begun)
    )
    if begun:
        draft.announce(begun)
    else:
        follow_turn(draft, raid.game, raid.warband, raid.turn)
