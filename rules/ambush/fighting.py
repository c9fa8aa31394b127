"""What the Ambuscade changes in a fight: the defender holds on while the cache does."""

from rules.ambush.lookup import own_ambuscade
from rules.ambush.model import Ambuscade
from rules.battle import Reference, Status, require_part_in, sheet_of
from rules.battle.views import SheetEvent
from rules.core import Command, Draft, Offer, Refusal, rule
from rules.fight import Scene, battle_of, scene_of
from rules.fight.board import board_of
from rules.fight.marking import Remarked


class CarryOff(Command):
    tag = "ambush.cache"

    battle: Reference = None
    half_gone: bool = True


class CarriedOff(SheetEvent):
    tag = "ambush.carried_off"

    title: str


@rule
def carry_off(draft: Draft, command: CarryOff) -> None:
    battle, ambuscade = own_ambuscade(draft, command.battle)
    require_part_in(draft, battle)
    if battle.status is Status.ARRANGED:
        raise Refusal("The Ambuscade has not begun. Begin it with /battle start.")
    if battle.status is Status.REPORTED:
        raise Refusal("The fighting is over, and the result waits to be confirmed.")
    if ambuscade.half_gone == command.half_gone:
        much = "half" if ambuscade.half_gone else "less than half"
        raise Refusal(f"It is known that {much} of the cache is off the table.")
    ambuscade.half_gone = command.half_gone
    title = "Half the cache is gone" if command.half_gone else "Most of the cache is still there"
    scene = scene_of(draft, battle.live().game)
    if scene.fight.is_used and not scene.fight.closed:
        draft.announce(Remarked(board=board_of(scene), title=title))
    else:
        draft.announce(CarriedOff(sheet=sheet_of(draft, battle), title=title))


def cache_offers(ambuscade: Ambuscade) -> list[Offer]:
    gone = Offer(label="Half the cache is gone", command=CarryOff(battle=ambuscade.id))
    return [] if ambuscade.half_gone else [gone]


def line_up(scene: Scene) -> None:
    battle = battle_of(scene)
    ambuscade = scene.draft.find(Ambuscade, battle.id) if battle else None
    if ambuscade and (defender := scene.force(ambuscade.defender)):
        defender.tests_rout = ambuscade.half_gone
        scene.offers += cache_offers(ambuscade)
        if not ambuscade.half_gone:
            scene.notes.append(f"{defender.name} test for a rout only once half the cache is gone.")
