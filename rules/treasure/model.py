"""A hunt: what Discovered Treasure adds to its battle."""

from typing import Any

from rules.battle import Battle, ShowBattle, Status, battles_of, own_battle, own_side
from rules.battle.lookup import only
from rules.core import (
    Command,
    Draft,
    Event,
    Model,
    Offer,
    Query,
    Refusal,
    Roll,
    Secrecy,
    Stepped,
    take_step,
)
from rules.treasure.tables import Face
from rules.warband import Warband, player_of, warband_of

TREASURE = "treasure"


class Group(Model):
    members: list[int]  # a warrior's id for each model
    label: str
    zone: int | None = None  # where it came on; None while it waits


class Hunter(Model):
    warband: int
    name: str
    joined: bool = False  # of its own accord, after the game was arranged
    groups: list[Group] = []  # until deployment, only a split of the player's own
    must_choose: bool = False  # nothing left on the table: send a group, or rout
    sending: bool = False  # so a group comes without a roll
    out: bool = False

    @property
    def reserves(self) -> list[Group]:
        return [group for group in self.groups if group.zone is None]


class Turned(Model):
    number: int
    face: Face
    warband: int
    amount: int = 0  # of shards or gold


class Hunt(Stepped):
    """Stored under its battle's id."""

    tag = "treasure_hunt"
    under = "battle"
    secrecy = Secrecy.PUBLIC
    archives = True

    with_counters: bool = False
    fast: bool = False
    hunters: list[Hunter]  # in turn order, once deployed
    turn: int = 0  # 0 until deployment
    to_play: int = 0  # an index into the hunters
    turned: list[Turned] = []
    over: bool = False

    def is_over(self) -> bool:
        return self.over

    def hunter(self, warband: int) -> Hunter:
        return next(hunter for hunter in self.hunters if hunter.warband == warband)

    @property
    def current(self) -> Hunter:
        return self.hunters[self.to_play]

    @property
    def standing(self) -> list[Hunter]:
        return [hunter for hunter in self.hunters if not hunter.out]


class InHunt(Command):
    battle: int | str | None = None
    step: int | None = None


class ShowHunt(Query):
    tag = "treasure.status"

    battle: int | str | None = None


class Arrival(Model):
    """The start of a warband's turn, or its first group's set-up."""

    warband: int
    needs: int | None = None
    roll: Roll | None = None
    group: Group | None = None
    zone_rolls: list[Roll] = []


class HuntEvent(Event):
    hunt: Hunt
    players: dict[int, int]  # by warband


def scene(draft: Draft, hunt: Hunt) -> dict[str, Any]:
    """The fields of a `HuntEvent`."""
    players = {each.warband: player_of(draft, each.warband) for each in hunt.hunters}
    return {"hunt": hunt.model_copy(deep=True), "players": players}


def own_hunt(draft: Draft, reference: int | str | None) -> tuple[Battle, Hunt]:
    battle = own_battle(draft, reference, TREASURE)
    hunt = draft.get(Hunt, battle.id)
    for hunter in hunt.hunters:
        hunter.name = draft.get(Warband, hunter.warband).name
    return battle, hunt


def any_hunt(draft: Draft, reference: int | str | None) -> tuple[Battle, Hunt]:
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


def _result_waits(battle: Battle) -> Refusal:
    show = Offer(label="Show the result", command=ShowBattle(battle=battle.id))
    return Refusal("The fighting is over, and the result waits to be confirmed.", show)


def require_gathering(battle: Battle, hunt: Hunt) -> None:
    if hunt.turn:
        show = Offer(label="Show the hunt", command=ShowHunt(battle=hunt.id))
        raise Refusal("The warbands have deployed, so it is too late for that.", show)
    if battle.has_report:
        raise _result_waits(battle)


def hunt_in_play(draft: Draft, command: InHunt) -> tuple[Battle, Hunt]:
    """A deployed hunt, which this command moves on."""
    battle, hunt = own_hunt(draft, command.battle)
    if is_decided(battle, hunt):
        raise _result_waits(battle)
    if not hunt.turn:
        raise Refusal("Nobody is on the table yet. Begin with /treasure deploy.")
    take_step(
        draft, hunt, command.step, Offer(label="Show the hunt", command=ShowHunt(battle=hunt.id))
    )
    return battle, hunt


def own_hunter(draft: Draft, battle: Battle, hunt: Hunt) -> Hunter:
    hunter = hunt.hunter(own_side(draft, battle).warband)
    if hunter.out:
        raise Refusal(f"{hunter.name} are out of this fight.")
    return hunter


def require_turn(draft: Draft, hunt: Hunt) -> Hunter:
    hunter = hunt.current
    player = player_of(draft, hunter.warband)
    draft.act_as(player, f"It is the turn of {hunter.name}. Wait for yours.")
    return hunter
