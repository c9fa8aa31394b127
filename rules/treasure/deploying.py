"""The roll-offs, and each warband's first group."""

from itertools import groupby

from rules.battle import Battle, Side, begin, on_begin, require_part_in, underdogs
from rules.core import Dice, Draft, Refusal, Roll, Rolling, rule
from rules.treasure.gathering import groups_for
from rules.treasure.model import TREASURE, Arrival, Hunt, Hunter, HuntEvent, own_hunt, scene
from rules.treasure.turns import bring_on, start_turn
from rules.warband import Warband


class Deploy(Rolling):
    tag = "treasure.deploy"

    battle: int | str | None = None


class Deployed(HuntEvent):
    tag = "treasure.deployed"

    set_up_rolls: list[Roll]
    first_groups: list[Arrival]
    order_rolls: list[Roll]
    opening: Arrival
    sides: list[Side]
    underdog: dict[int, int]
    split_again: list[str]  # warbands whose own split no longer fitted their roster


@rule
def deploy(draft: Draft, command: Deploy) -> None:
    battle, _ = own_hunt(draft, command.battle)
    require_part_in(draft, battle)
    begin(draft, battle, quietly=True)


@on_begin.listen
def _take_the_table(draft: Draft, battle: Battle) -> None:
    if battle.family != TREASURE:
        return
    hunt, dice = draft.get(Hunt, battle.id), draft.dice
    split_again = [side.name for side in battle.sides if not _form_groups(draft, hunt, side)]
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
            **scene(draft, hunt),
            set_up_rolls=set_up_rolls,
            first_groups=first_groups,
            order_rolls=order_rolls,
            opening=opening,
            sides=battle.sides,
            underdog=underdogs(battle),
            split_again=split_again,
        )
    )


def _form_groups(draft: Draft, hunt: Hunt, side: Side) -> bool:
    """Whether a split of the player's own, if there was one, could be kept."""
    warriors = draft.get(Warband, side.warband).warriors
    models = [each for each in warriors for _ in range(side.fielded.get(each.id, 0))]
    if not models:
        raise Refusal(f"{side.name} have nobody to field. They can recruit, or /treasure leave.")
    hunter = hunt.hunter(side.warband)
    own, hunter.groups = hunter.groups, groups_for(hunter, models)
    hunter.name = side.name
    return not own or own == hunter.groups


def ranked(dice: Dice, hunters: list[Hunter]) -> tuple[list[Hunter], list[Roll]]:
    """Highest D6 first. Those who tie roll again among themselves."""
    if len(hunters) == 1:
        return hunters, []
    rolls = [dice.roll(hunter.name) for hunter in hunters]
    by_face = sorted(zip(rolls, hunters, strict=True), key=lambda pair: -pair[0].total)
    order = []
    for _, tied in groupby(by_face, key=lambda pair: pair[0].total):
        places, again = ranked(dice, [hunter for _, hunter in tied])
        order += places
        rolls += again
    return order, rolls
