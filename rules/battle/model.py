"""A battle, its sides, and what each side says happened to it."""

from collections import Counter
from enum import StrEnum

from rules.core import Live, Model, Secrecy, Stepped, chapter_label, listed, warband_label
from rules.core.document import Key
from rules.core.frozen import Frozen
from rules.postbattle import AFTER_BATTLE, Step

FRIENDLY = "battle"
"""The family of a game that belongs to no scenario family."""


class Status(StrEnum):
    ARRANGED = "arranged"
    PLAYING = "playing"
    REPORTED = "reported"
    DISPUTED = "disputed"
    CONFIRMED = "confirmed"
    CANCELLED = "cancelled"


class Role(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"


class Missing(Model):
    """Models of one warrior or group who sit this game out."""

    name: str
    reason: str
    models: int | None = None  # of a group
    games: int = 1  # this one included; 0 for a captive, whose return is open


class Takedown(Model):
    """An enemy whom a hero put out of action."""

    hero: int
    warband: int | None = None  # the victim's, if he was named
    victim: int | None = None


class Claim(Frozen):
    """An objective that a side has met, with its award as it was then."""

    objective: str
    award: str
    warrior: int | None = None  # None for the warband
    times: int = 1


class Account(Model):
    """One player's form. Keys are warriors' ids."""

    out_of_action: dict[int, int] = {}  # models
    takedowns: list[Takedown] = []
    experience: dict[int, int] = {}
    wyrdstone: int = 0
    says_shards: bool = False  # typed wyrdstone overrules the scenario's, even when it is 0
    claims: list[Claim] = []
    says_who_fell: bool = True  # False while its player has given only the other parts


class Side(Model):
    warband: int
    name: str
    role: Role | None = None
    party: list[int] | None = None  # the warriors who are there; None for the whole warband
    rating: int = 0  # as the game began
    fielded: dict[int, int] = {}  # warrior: models on the table (0 if he is missing)
    names: dict[int, str] = {}  # of those fielded, who may have left the roster since
    missing: list[Missing] = []
    fallen: dict[int, int] = {}  # warrior: models that the family knows to be out of action
    account: Account | None = None  # None until its player fills in the form
    awards: dict[int, int] = {}  # warrior: extra experience that the family gave
    sequence: int | None = None  # its post-battle sequence, once the result stands
    carried: int = 0  # shards that it brought, which its `heroes` can lose
    heroes: list[int] = []
    finds: list[str] = []  # items that the opening gave it, for its stash

    @property
    def claims(self) -> list[Claim]:
        return self.account.claims if self.account else []

    @property
    def models(self) -> int:
        return sum(self.fielded.values())

    @property
    def has_said_who_fell(self) -> bool:
        return self.account is not None and self.account.says_who_fell

    @property
    def took_part(self) -> bool:
        """False for a warband whose reinforcements never arrived."""
        return self.party != []


def battle_game(battle: int) -> str:
    """Name a battle's live card, which a family that plays the battle its own way shares."""
    return f"battle:{battle}"


class Battle(Stepped):
    tag = "battle"
    secrecy = Secrecy.PUBLIC
    archives = True

    family: str = FRIENDLY
    chapter: int  # in which it was arranged
    sides: list[Side] = []
    scenario: str | None = None
    street: str | None = None
    status: Status = Status.ARRANGED
    by_players: bool = False  # they set it up themselves, so they may call it off
    on_hold: str | None = None  # a sentence: why it cannot begin yet
    steps: tuple[Step, ...] = AFTER_BATTLE  # of the post-battle sequence
    counts_for_raid: bool = True
    scenario_chooser: int | None = None  # the warband that has yet to pick
    role_chooser: int | None = None
    winners: list[int] = []  # warbands; none in a draw
    reporter: int | None = None  # the warband whose report waits
    forfeited: bool = False
    ended_in: int | None = None  # chapter
    opening: list[str] = []  # what the scenario's dice said
    first: int | None = None  # the warband that has the first turn
    pays_winner: bool = False  # its scenario did, as the result was confirmed
    monster: str | None = None
    awaited: list[int] = []  # a surprised defender's warriors who do not start on the table
    unfound: list[int] = []  # the mansion's things that are left for the winner, by their D6

    def labels(self) -> tuple[str, ...]:
        chapters = {self.chapter, self.ended_in or self.chapter}
        return (
            *map(chapter_label, sorted(chapters)),
            *(warband_label(side.warband) for side in self.sides),
        )

    def may_name(self, holder: Key, part: int) -> bool:
        side = self.side(holder.id)
        return side is not None and part in (*side.fielded, *(side.party or ()))

    def is_over(self) -> bool:
        return self.status in (Status.CONFIRMED, Status.CANCELLED)

    def live(self) -> Live:
        return Live(battle_game(self.id), ends=self.is_over())

    def side(self, warband: int | None) -> Side | None:
        return next((side for side in self.sides if side.warband == warband), None)

    def in_role(self, role: Role) -> list[Side]:
        return [side for side in self.sides if side.role is role]

    def enemies_of(self, side: Side) -> list[Side]:
        return [other for other in self.sides if other is not side and other.took_part]

    def out_of_action(self, side: Side) -> dict[int, int]:
        """Return a side's casualties: its player's word, else all that others have reported."""
        if side.account and side.has_said_who_fell:
            return side.account.out_of_action
        named = Counter(
            takedown.victim
            for enemy in self.enemies_of(side)
            for takedown in (enemy.account.takedowns if enemy.account else ())
            if takedown.warband == side.warband and takedown.victim
        )
        known = named | Counter(side.fallen)
        return dict(known & Counter(side.fielded))

    @property
    def is_friendly(self) -> bool:
        return self.family == FRIENDLY

    @property
    def win_is_only_experience(self) -> bool:
        """Whether neither a family nor the scenario has acted on who won."""
        return self.is_friendly and not self.pays_winner

    @property
    def has_report(self) -> bool:
        return self.status in (Status.REPORTED, Status.DISPUTED)

    @property
    def contenders(self) -> list[Side]:
        """The sides that can win or lose: those that fought, or all of them in a forfeit."""
        return [side for side in self.sides if side.took_part or self.forfeited]

    @property
    def confirmers(self) -> list[int]:
        """The warbands whose word makes the report stand: not its own, nor allies in the win."""
        own = self.winners if self.reporter in self.winners else [self.reporter]
        return [side.warband for side in self.contenders if side.warband not in own]

    @property
    def origin(self) -> str:
        return f"battle:{self.id}"

    @property
    def winner_names(self) -> list[str]:
        return [side.name for side in self.sides if side.warband in self.winners]

    @property
    def versus(self) -> str:
        return " v ".join(side.name for side in self.sides)

    @property
    def title(self) -> str:
        """`Skirmish in Cooper's Row`."""
        return (self.scenario or "Battle") + (f" in {self.street}" if self.street else "")

    @property
    def chronicled(self) -> str:
        return f"{self.title}: {self.result}."

    @property
    def result(self) -> str:
        """`Reavers beat Rats`, in words that serve for a card and for the chronicle."""
        others = [side.name for side in self.contenders if side.warband not in self.winners]
        if not self.winners:
            return f"{listed(others)} drew"
        if not others:
            return f"{listed(self.winner_names)} won unopposed"
        by_forfeit = " by forfeit" * self.forfeited
        return f"{listed(self.winner_names)} beat {listed(others)}{by_forfeit}"
