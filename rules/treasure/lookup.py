"""Finding the hunt that a command means, and who may act in it."""

from rules.battle import Battle, Reference, ShowBattle, Status, battles_of, own_battle, own_side
from rules.battle.lookup import only
from rules.battle.model import battle_game
from rules.core import Command, Draft, Live, Offer, Query, Refusal, take_step
from rules.core.draft import SceneEvent
from rules.treasure.model import TREASURE, Hunt, Hunter
from rules.warband import banner_of, player_of, warband_of


class InHunt(Command):
    battle: Reference = None
    step: int | None = None


class ShowHunt(Query):
    tag = "treasure.status"

    battle: Reference = None


class HuntEvent(SceneEvent):
    """An event of a hunt, with the hunt as it stood when the event was told."""

    hunt: Hunt
    players: dict[int, int] = {}  # by warband

    def set_scene(self, draft: Draft) -> None:
        self.hunt = self.hunt.model_copy(deep=True)
        self.players = {each.warband: player_of(draft, each.warband) for each in self.hunt.hunters}

    def live(self) -> Live:
        return Live(battle_game(self.hunt.id))


def own_hunt(draft: Draft, reference: Reference) -> tuple[Battle, Hunt]:
    none = "You are in no treasure hunt. Begin one with /treasure start, or /treasure join."
    battle = own_battle(draft, reference, TREASURE, otherwise=none)
    hunt = draft.get(Hunt, battle.id)
    for hunter in hunt.hunters:
        hunter.name = banner_of(draft, hunter.warband).name
    return battle, hunt


def any_hunt(draft: Draft, reference: Reference) -> tuple[Battle, Hunt]:
    """For those who may not be in it: their own hunt, or else the campaign's only one."""
    own = warband_of(draft, draft.player)
    if reference is not None or (own and battles_of(draft, own.id, TREASURE)):
        return own_hunt(draft, reference)
    if battles := [battle for battle in draft.all(Battle) if battle.family == TREASURE]:
        return own_hunt(draft, only(draft, battles).id)
    raise Refusal("No treasure hunt is under way. Begin one with /treasure start.")


def is_decided(battle: Battle, hunt: Hunt) -> bool:
    """A disputed report of a game that still has two sides does not stop it."""
    return battle.status is Status.REPORTED or len(hunt.standing) < 2


def offer_to_show(hunt: Hunt) -> Offer:
    return Offer(label="Show the hunt", command=ShowHunt(battle=hunt.id))


def _result_waits(battle: Battle) -> Refusal:
    show = Offer(label="Show the result", command=ShowBattle(battle=battle.id))
    return Refusal("The fighting is over, and the result waits to be confirmed.", show)


def require_gathering(battle: Battle, hunt: Hunt) -> None:
    if hunt.turn:
        raise Refusal(
            "The warbands have deployed, so it is too late for that.", offer_to_show(hunt)
        )
    if battle.has_report:
        raise _result_waits(battle)


def hunt_in_play(draft: Draft, command: InHunt) -> tuple[Battle, Hunt]:
    """A deployed hunt, which this command moves on."""
    battle, hunt = own_hunt(draft, command.battle)
    if is_decided(battle, hunt):
        raise _result_waits(battle)
    if not hunt.turn:
        raise Refusal("Nobody is on the table yet. Begin with /treasure deploy.")
    take_step(draft, hunt, command.step, offer_to_show(hunt))
    return battle, hunt


def own_hunter(draft: Draft, battle: Battle, hunt: Hunt) -> Hunter:
    hunter = hunt.hunter(own_side(draft, battle).warband)
    if hunter.out:
        raise Refusal(f"{hunter.name} are out of this fight. /treasure status shows the rest.")
    return hunter


def require_turn(draft: Draft, hunt: Hunt) -> Hunter:
    hunter = hunt.current
    player = player_of(draft, hunter.warband)
    draft.act_as(player, f"It is the turn of {hunter.name}. Wait for yours.")
    return hunter
