"""What a game leaves a warband with, and how far it has got with that."""

from enum import StrEnum

from rules.core import Document, Model, Secrecy, warband_label
from rules.core.document import Key


class Step(StrEnum):
    """In the order in which they are played."""

    INJURIES = "injuries"
    EXPERIENCE = "experience"
    EXPLORE = "explore"
    SELL = "sell"
    UPKEEP = "upkeep"
    VETERANS = "veterans"
    RARE = "rare"


TRADE = (Step.SELL, Step.VETERANS, Step.RARE)  # the only steps that can be left out

AFTER_BATTLE = tuple(Step)
AFTER_SPECIAL = (Step.INJURIES, Step.EXPERIENCE)  # a raid or an Ambuscade
AFTER_BRAWL = (Step.INJURIES, Step.EXPERIENCE, Step.UPKEEP)
LOOT_AND_TRADE = (Step.EXPLORE, *TRADE)


class Foe(Model):
    warband: int
    warrior: int | None = None


class Aftermath(Model):
    """One warband's game. Warriors and warbands are named by id."""

    title: str  # such as "Skirmish against The Rats"
    steps: tuple[Step, ...] = AFTER_BATTLE
    origin: str = ""  # lets a listener to the hooks know its own games, such as "battle:3"
    fought: list[int] = []
    out_of_action: dict[int, int] = {}  # models of each warrior
    taken_out_by: dict[int, Foe] = {}  # of heroes, where it is known
    # For enemies put out of action and the scenario's own awards. The sequence adds the points
    # for surviving, for leading the winners and for the underdog.
    experience: dict[int, int] = {}
    won: bool = False
    underdog: int = 0
    enemies: list[int] = []
    loot_dice: int | None = None  # instead of the dice for heroes and the win


class PostBattle(Document):
    """One warband's sequence after one game. It is removed when no step is left."""

    tag = "postbattle"
    secrecy = Secrecy.PUBLIC

    warband: int
    aftermath: Aftermath
    left: list[Step]
    leader: int | None  # during the game
    unrolled: dict[int, int]  # models whose injuries are still to roll
    explorers: list[int]  # heroes who fought and stayed standing
    searchers: list[int]  # heroes who still have their roll for a rare item
    unpaid: list[int]  # hired swords whose upkeep is due
    veterans: int | None = None  # experience left to hire, once rolled

    @property
    def can_finish(self) -> bool:
        """Whether there is more left than injuries and upkeep, which cannot be left out."""
        return bool(set(self.left) - {Step.INJURIES, Step.UPKEEP})

    def labels(self) -> tuple[str, ...]:
        return (warband_label(self.warband),)

    def may_name(self, holder: Key, part: int) -> bool:
        return part in (*self.aftermath.fought, *self.explorers, *self.searchers, *self.unpaid)


class Artefacts(Document):
    """Those found in this campaign, whatever has become of them since."""

    tag = "artefacts"
    secrecy = Secrecy.PUBLIC

    found: list[str] = []
