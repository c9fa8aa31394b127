"""A raid as it stands."""

from rules.core import Secrecy, Stepped, player_label, warband_label
from rules.core.document import Key
from rules.effects import Gain, Row, rulebook_tables
from rules.raid import tables
from rules.warband import Warrior

TOWNSFOLK = -1  # their side in the fight


class Raid(Stepped):
    tag = "raid"
    secrecy = Secrecy.PUBLIC
    archives = True

    warband: int
    raiders: dict[int, int] | None = None  # models per warrior; release 1.1 did not store them
    townsfolk_player: int | None = None
    townsfolk: int  # the face rolled on the Townsfolk table
    settlement: Row | None = None  # its row, if the table is the GM's, who may change it
    inhabitants: int
    townsmen: int  # reinforcements included
    buildings: int
    turn_limit: int
    turn: int = 1
    reinforcements_need: int = tables.FIRST_REINFORCEMENT
    searched: list[int] = []
    burning: list[int] = []
    search_bonus: int = 0
    jewellery: int = 0
    captive_townsmen: int = 0
    captive_inhabitants: int = 0
    captures_by: dict[int, int] = {}  # per hero
    out_of_action: dict[int, int] = {}  # models, per warrior
    surrendered: dict[int, int] = {}
    over: bool = False

    def labels(self) -> tuple[str, ...]:
        townsfolk = [player_label(self.townsfolk_player)] if self.townsfolk_player else []
        return warband_label(self.warband), *townsfolk

    def may_name(self, holder: Key, part: int) -> bool:
        return part in (*self.captures_by, *self.out_of_action, *self.surrendered)

    def is_over(self) -> bool:
        return self.over

    def models_of(self, warrior: Warrior) -> int:
        """How many of his models are on the raid. Those hired since it began are not."""
        if self.raiders is None:
            return warrior.present
        return min(self.raiders.get(warrior.id, 0), warrior.present)

    def at_large(self, warrior: Warrior) -> int:
        """How many of those have not surrendered."""
        return max(self.models_of(warrior) - self.surrendered.get(warrior.id, 0), 0)

    @property
    def game(self) -> str:
        """The name of its live card and its fight."""
        return f"raid:{self.id}"

    @property
    def townsfolk_row(self) -> Row:
        return self.settlement or rulebook_tables()["raid_townsfolk"].row(self.townsfolk)

    @property
    def search_modifier(self) -> int:
        gains = (each for each in self.townsfolk_row.effects if isinstance(each, Gain))
        return sum(gain.sign * gain.amount.plus for gain in gains if gain.stock == tables.SEARCH)

    @property
    def standing(self) -> list[int]:
        return [each for each in range(1, self.buildings + 1) if each not in self.burning]

    @property
    def searchable(self) -> list[int]:
        return [each for each in self.standing if each not in self.searched]

    @property
    def slaves(self) -> int:
        return tables.slaves_of(self.captive_townsmen, self.captive_inhabitants)

    @property
    def traced_up_to(self) -> int:
        return tables.traced_up_to(self.slaves, len(self.burning))
