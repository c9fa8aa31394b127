"""What is stored of a fight. Who takes part is not: the game says that each time."""

from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import PlainSerializer

from rules.combat import Condition, Situation, State
from rules.core import Model, Secrecy, Stepped
from rules.core.document import Key
from rules.warband import Stat

_BRIEFLY = PlainSerializer(
    lambda model: model.model_dump(mode="json", exclude_defaults=True), return_type=Any
)


Duty = Literal["stupidity", "rally", "herbs"]


class Order(Model):
    """An attack or a shot as a player asks for it. Models are named by their ids."""

    attacker: str
    target: str
    shot: bool = False
    both: bool = False  # the target fights too, and they strike in order
    group: bool = False  # those of his group who have not shot follow him
    free: bool = False  # the automatic hit on one who breaks away
    weapons: list[str] = []  # none for the usual choice
    situation: Annotated[Situation, _BRIEFLY] = Situation()


class Plan(NamedTuple):
    """An order so far, short enough for a button.

    `how` and `special` are letters, which `plans.py` reads, and `loadout` is an index.
    """

    how: str = ""
    attacker: str = ""
    target: str = ""
    loadout: str = ""
    special: str = ""

    @classmethod
    def read(cls, written: str) -> Self:
        return cls(*written.split("/")[:5])

    def write(self, **changes: str) -> str:
        return "/".join(self._replace(**changes)).rstrip("/")


class Bout(Model):
    """One model has attacked another in this round."""

    was: State  # the target, before that
    charging: bool = False


class Felling(Model):
    """How a model went out of action. It has names, since both may leave their rosters."""

    victim: str
    turn: int
    by: str = ""  # a model's id; empty for a fall
    victor: str = ""
    cause: str = ""  # a weapon, a spell or a fall


class Fight(Stepped):
    """The state of a game's models, by their ids. One who is in no dict is fresh.

    States and Wounds have dicts of their own, so that an undo can take back one without the other.
    """

    tag = "fight"
    secrecy = Secrecy.PUBLIC
    archives = True

    game: str  # the tag and id of its game's document, such as `battle:3`, as on the live card
    states: dict[str, State] = {}
    lost: dict[str, int] = {}  # Wounds
    conditions: dict[str, Annotated[Condition, _BRIEFLY]] = {}  # all the rest
    felled: dict[str, Felling] = {}
    dealt: dict[str, int] = {}  # Wounds, to a model whose Wounds earn experience
    hands: dict[str, list[str]] = {}  # in close combat, where a player chose
    profiles: dict[str, dict[Stat, int]] = {}  # by group, for what a roster lacks

    turn: int = 1
    opener: int | None = None  # the side that had the first turn, once one has been passed
    active: int | None = None
    rout_due: int | None = None
    routed: list[int] = []
    bouts: dict[str, Bout] = {}  # this turn's, by `attacker>target`
    earlier_bouts: list[str] = []  # the last turn's
    openings: dict[str, State] = {}  # as `bouts`: how Spines or a crossbow pistol found him
    have_shot: list[str] = []
    duties: dict[str, list[Duty]] = {}  # by model, as his turn began
    last: Order | None = None
    arrived: list[int] = []  # warriors whom a scenario kept off the table at first

    latest: dict[int, int] = {}  # by player: the number of their last action
    asking: int | None = None  # the player who wants that taken back
    closed: bool = False  # the game has a result, which may yet have to be confirmed
    over: bool = False

    def labels(self) -> tuple[str, ...]:
        return (self.game,)

    def references(self) -> list[Key]:
        tag, _, id = self.game.partition(":")
        return [Key(tag, int(id) if id.isdecimal() else 0)]

    def is_over(self) -> bool:
        return self.over

    @property
    def is_used(self) -> bool:
        """False for a game that is played with real dice alone."""
        return self.step > 0

    def state(self, model: str) -> State:
        return self.states.get(model, State.STANDING)

    def condition(self, model: str) -> Condition:
        rest = self.conditions.get(model, _FRESH)
        return rest.but(state=self.state(model), lost=self.lost.get(model, 0))

    def keep(self, model: str, condition: Condition) -> None:
        rest = condition.but(state=State.STANDING, lost=0)
        _put(self.states, model, condition.state, State.STANDING)
        _put(self.lost, model, condition.lost, 0)
        _put(self.conditions, model, rest, _FRESH)

    def discharge(self, model: str, duty: str) -> None:
        _put(self.duties, model, [each for each in self.duties.get(model, ()) if each != duty], [])


_FRESH = Condition()


def _put(values: dict[str, Any], key: str, value: object, usual: object) -> None:
    if value == usual:
        values.pop(key, None)
    else:
        values[key] = value


def bout_key(attacker: str, target: str) -> str:
    return f"{attacker}>{target}"


def pair_of(key: str) -> tuple[str, str]:
    attacker, _, target = key.partition(">")
    return attacker, target
