"""What is kept about ambushes. All but an Ambuscade's two are stored under a warband's id."""

from enum import StrEnum

from rules.core import Document, Draft, Model, Roll, Secrecy, Stepped
from rules.warband import Warband

AMBUSH = "ambush"
SCENARIO = "Ambuscade"


class Bid(Document):
    tag = "ambush_bid"
    secrecy = Secrecy.SEALED

    target: int


class Verdict(StrEnum):
    SUCCESS = "success"
    RIVALLED = "rivalled"
    VIGILANT = "vigilant"
    LAPSED = "lapsed"  # by the reveal the bidder had no points, or the target had retired


class Result(Document):
    """How a warband's latest attempt went. It says nothing of what any rival held."""

    tag = "ambush_result"
    under = "warband"

    chapter: int
    target: str
    verdict: Verdict
    held: int
    cost: int = 0
    roll: Roll | None = None  # a failure's D6
    informants: bool = False


class Reputation(Document):
    """What everyone knows of a warband's part in ambushes."""

    tag = "ambush_reputation"
    under = "warband"
    secrecy = Secrecy.PUBLIC

    informants: bool = False
    against_all_odds: int = 0
    ambushed_in: list[int] = []  # chapters


def reputation_of(draft: Draft, warband: int) -> Reputation:
    """For reading only: a sealed order must not leave a public document behind."""
    return draft.find(Reputation, warband) or Reputation(id=warband)


def is_vigilant(draft: Draft, warband: Warband) -> bool:
    return draft.charter.chapter - 1 in reputation_of(draft, warband.id).ambushed_in


class Terrain(StrEnum):
    URBAN = "urban"
    RURAL = "rural"


class Goods(Model):
    gold: int = 0
    wyrdstone: int = 0
    items: list[str] = []


class Ambuscade(Stepped):
    """Under its battle's id, until the plunder is settled."""

    tag = "ambuscade"
    under = "battle"
    secrecy = Secrecy.PUBLIC

    attacker: int
    defender: int
    terrain: Terrain | None = None
    half_gone: bool = False  # of the cache's markers, so the defender takes rout tests
    plunder: Goods = Goods()
    lost: dict[int, list[str]] = {}  # warband: carried items that stayed on the field
    played: bool = False  # the result stands with nothing listed, and a list can still follow
    lister: int | None = None  # the side that wrote such a late list

    @property
    def sides(self) -> tuple[int, int]:
        return self.attacker, self.defender

    @property
    def has_list(self) -> bool:
        return self.plunder != Goods() or bool(self.lost)


class Cache(Document):
    """The defender's treasury as the attacker was shown it, under the battle's id."""

    tag = "ambuscade_cache"
    under = "battle"

    defender: str
    goods: Goods
