"""The roll-offs, and each warband's first group."""

from rules.battle import Reference, begin, require_part_in, sheet_of, underdogs
from rules.battle.model import Battle, Side, Status
from rules.core import Dice, Draft, Refusal, Roll, Rolling, highest_first, rule
from rules.core.event import Summons
from rules.treasure.gathering import groups_for, models_in
from rules.treasure.lookup import HuntEvent, own_hunt, require_gathering
from rules.treasure.model import Arrival, Hunter
from rules.treasure.turns import bring_on, start_turn


class Deploy(Rolling):
    tag = "treasure.deploy"

    battle: Reference = None


class Deployed(HuntEvent):
    tag = "treasure.deployed"

    begins: bool = False  # unless /battle start has begun the game, and opened its thread
    wound_rolls: list[Roll] = []
    set_up_rolls: list[Roll]
    first_groups: list[Arrival]
    order_rolls: list[Roll]
    opening: Arrival
    sides: list[Side]
    underdog: dict[int, int]
    split_again: list[str]  # warbands whose own split no longer fitted their roster

    def summons(self) -> Summons:
        return self.players.values()


@rule
def deploy(draft: Draft, command: Deploy) -> None:
    battle, hunt = own_hunt(draft, command.battle)
    require_part_in(draft, battle)
    require_gathering(battle, hunt)
    if begins := battle.status is Status.ARRANGED:
        begin(draft, battle, quietly=True)
    dice = draft.dice
    wound_rolls = list(dice.rolls)
    split_again = [
        hunter.name for hunter in hunt.hunters if not _form_groups(draft, battle, hunter)
    ]
    set_up, set_up_rolls = ranked(dice, hunt.hunters)
    first_groups: list[Arrival] = []
    for hunter in set_up:
        taken = [each.group.zone for each in first_groups if each.group]
        first_groups.append(bring_on(dice, hunter, taken))
    hunt.hunters, order_rolls = ranked(dice, hunt.hunters)
    hunt.turn, hunt.step = 1, draft.number
    opening = start_turn(dice, hunt)
    draft.announce(
        Deployed(
            hunt=hunt,
            begins=begins,
            wound_rolls=wound_rolls,
            set_up_rolls=set_up_rolls,
            first_groups=first_groups,
            order_rolls=order_rolls,
            opening=opening,
            sides=sheet_of(draft, battle).battle.sides,
            underdog=underdogs(battle, draft),
            split_again=split_again,
        )
    )


def _form_groups(draft: Draft, battle: Battle, hunter: Hunter) -> bool:
    """Whether a split of the player's own, if there was one, could be kept."""
    if not (models := models_in(draft, battle, hunter.warband)):
        raise Refusal(f"{hunter.name} have nobody to field. They can drop out: /treasure leave.")
    own, hunter.groups = hunter.groups, groups_for(hunter, models)
    return not own or own == hunter.groups


def ranked(dice: Dice, hunters: list[Hunter]) -> tuple[list[Hunter], list[Roll]]:
    """The order of a roll-off, and its dice."""
    before = len(dice.rolls)
    order = list(highest_first(dice, hunters, lambda hunter: hunter.name))
    return order, dice.rolls[before:]
