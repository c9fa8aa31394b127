"""What a weapon, armour, skill or special rule does, as flat fields that a spreadsheet can hold."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from operator import add, or_
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.catalogue import Entry
from rules.core.frozen import Frozen

NEVER = 7  # what no D6 shows

Bonus = Annotated[int, Field(ge=-10, le=10)]
Needed = Annotated[int, Field(ge=1, le=NEVER)]
Count = Annotated[int, Field(ge=0, le=10)]


class When(StrEnum):
    """What must be so for a row to count."""

    ALWAYS = "always"
    FIRST_ROUND = "first_round"
    CHARGING = "charging"
    CHARGED = "charged"
    CHARGE_TURN = "charge_turn"  # he charges or is charged
    OUTNUMBERED = "outnumbered"  # he faces two or more
    INDOORS = "indoors"
    UNMOVED = "unmoved"
    STEADY = "steady"  # unmoved, and within half range
    BRACE = "brace"  # he has two of the weapon
    LONE = "lone"
    TWO_PARRIES = "two_parries"  # both hands hold something that parries
    FREE_ARM = "free_arm"  # no more than two hands are full


class Nature(StrEnum):
    """What a model is, as far as some row cares."""

    LIVING = "living"
    UNDEAD = "undead"
    POSSESSED = "possessed"
    DAEMON = "daemon"
    POISONABLE = "poisonable"
    POISON_PROOF = "poison_proof"


class Slot(StrEnum):
    """How a rule comes into play."""

    MELEE = "melee"  # while it is in hand
    MISSILE = "missile"  # when it is shot
    GUARD = "guard"  # in hand in melee, and whenever carried against missiles
    MATERIAL = "material"  # as part of a weapon
    COATING = "coating"  # on one weapon
    PERSONAL = "personal"  # always: armour, skills, special rules and items
    TABLE = "table"  # never: it is named as not applied


class Modifiers(Frozen):
    """One row. Every default means "no effect", and `combined` adds rows up."""

    # When it counts. `using`, `having` and `unless` name the `groups` of rules.
    phase: Literal["any", "melee", "missile"] = "any"
    when: When = When.ALWAYS
    using: tuple[str, ...] = ()  # the weapon is in one of these
    having: str = ""  # something else of his is
    unless: str = ""  # nothing of his is
    against: tuple[Nature, ...] = ()  # the other model is one of these
    not_for: tuple[Nature, ...] = ()  # he is none of these

    # His characteristics
    weapon_skill: Bonus = 0
    user_strength: Bonus = 0  # lost on a weapon with a Strength of its own
    toughness: Bonus = 0
    initiative: Bonus = 0
    initiative_die: Count = 0  # its sides; rolled once a battle
    arms: Bonus = 0

    # How many attacks, and when
    attacks: Bonus = 0
    attacks_first: bool = False  # those extra attacks strike first
    double_attacks: bool = False
    own_attack: Literal["", "extra", "opening", "backlash"] = ""  # the row is an attack by itself
    barehanded: bool = False  # unarmed without the fist's penalties
    timid: bool = False  # attacks only after passing an Initiative test
    strikes_first: bool = False
    strikes_last: bool = False
    never_last: bool = False

    # To hit
    hit: Bonus = 0
    hits_automatically: bool = False
    reroll_misses: bool = False
    unparryable: bool = False

    # To wound and injure
    strength: Bonus = 0
    fixed_strength: Count = 0  # in place of the user's
    wound: Bonus = 0
    wounds_on: Needed = NEVER  # he never needs more
    six_to_hit: Literal["", "wounds", "wounds_unrolled"] = ""  # the first may still be critical
    wounds_automatically: bool = False
    harmless: bool = False
    entangles: bool = False
    critical_on: Needed = 6
    critical: Bonus = 0
    no_criticals: bool = False
    save: Bonus = 0  # the enemy's, on top of the Strength penalty: -1 is worse for him
    no_save: bool = False
    fire: bool = False
    magical: bool = False
    wounds_die: Annotated[int, Field(ge=0, le=3)] = 0  # its sides: 3 is D3 wounds a hit
    injury: Bonus = 0
    concussion: bool = False
    stuns: bool = False  # knocked down becomes stunned

    # Shooting
    range: Annotated[int, Field(ge=-200, le=200)] = 0
    range_per_strength: Count = 0
    hits_on: Needed = NEVER  # in place of Ballistic Skill and every modifier but the players'
    shots: Count = 1
    hasty_shots: Count = 1  # by choice, at -1 to hit each
    barrels: Annotated[int, Field(ge=1, le=2)] = 1
    move_or_fire: bool = False
    fires_on_the_move: bool = False
    quick_reload: bool = False
    ignores_cover: bool = False
    ignores_range: bool = False
    ignores_moving: bool = False

    # Defence
    enemy_hit: Bonus = 0
    enemy_strength: Bonus = 0  # on the wound chart only
    enemy_attacks: Bonus = 0
    parry: bool = False
    parry_reroll: bool = False
    dodge: Needed = NEVER
    charm: Needed = NEVER
    armour: Needed = NEVER
    aura: Needed = NEVER  # armour, except against magic
    armour_bonus: Bonus = 0
    step_aside: Needed = NEVER
    ward: Needed = NEVER
    regeneration: Needed = NEVER
    stunned_from: Needed = 3
    out_from: Needed = 5
    hard_head: bool = False
    jump_up: bool = False
    no_pain: bool = False
    stun_save: Needed = NEVER
    immune_to_poison: bool = False
    heals: bool = False

    # Nerves, tests and spells
    causes_fear: bool = False
    immune_to_fear: bool = False
    immune_to_psychology: bool = False
    never_alone: bool = False
    frenzy: bool = False
    stupid: bool = False
    passes_leadership: bool = False  # but not the rout test
    passes_first_leadership: bool = False
    rerolls_first_rout: bool = False
    rerolls_tests: bool = False
    leader_range: Annotated[int, Field(ge=0, le=200)] = 6
    safe_drop: Annotated[int, Field(ge=0, le=200)] = 0  # inches, on one Initiative test
    rerolls_dives: bool = False
    climbing: Bonus = 0
    climbs_freely: bool = False
    spells: Bonus = 0
    prayers: Bonus = 0
    bars_spells: bool = False
    casts_in_armour: bool = False


class Rule(Entry, Modifiers):
    """A named thing with its row of modifiers, and `also` any that count at other times."""

    what = "weapon or rule"

    slot: Slot = Slot.PERSONAL
    called: str = ""  # in the roster's own words
    groups: tuple[str, ...] = ()
    also: tuple[Modifiers, ...] = ()
    includes: tuple[str, ...] = ()  # the rules that it stands for, as a brace does for two pistols
    nature: Nature | None = None  # what it makes him
    shared: bool = False  # one serves the whole warband
    consumed: bool = False  # it lasts one battle
    reminder: str = ""  # the part that is left to the players

    hands: Literal[1, 2] = 1
    other_hand: tuple[str, ...] = ()  # the only groups that go with it
    single: bool = False  # one attack in all
    by_choice: bool = False  # never the usual choice
    sidearm: bool = False  # a missile weapon that makes one attack in a fight's first round
    opening_hit: Bonus | None = None  # it may be shot as a fight opens, with this modifier
    reload: Literal["", "turn", "battle"] = ""
    takes_coating: bool = True

    # A drug's price after the battle, as effects in the grammar of tables
    after_dice: Count = 0
    harm_up_to: int = 0
    harm: str = ""
    boon_from: int | None = None
    boon: str = ""

    @property
    def label(self) -> str:
        return self.called or self.name

    @property
    def rows(self) -> tuple[Modifiers, ...]:
        return (self, *self.also)


NO_EFFECT = Modifiers()

_CONDITIONS = ("phase", "when", "using", "having", "unless", "against", "not_for")
_LOWEST = (
    "wounds_on", "critical_on", "dodge", "charm", "armour", "aura", "step_aside", "ward",
    "regeneration", "stun_save", "hits_on",
)  # fmt: skip
_HIGHEST = (
    "fixed_strength", "wounds_die", "initiative_die", "shots", "hasty_shots", "barrels",
    "stunned_from", "out_from", "leader_range", "safe_drop", "six_to_hit", "own_attack",
)  # fmt: skip
_JOIN: dict[str, Callable[[Any, Any], Any]] = {
    **{
        field: or_ if isinstance(default, bool) else add
        for field, default in NO_EFFECT
        if field not in _CONDITIONS
    },
    **dict.fromkeys(_LOWEST, min),
    **dict.fromkeys(_HIGHEST, max),
}


def combined(rows: Iterable[Modifiers]) -> Modifiers:
    """Add rows up: bonuses stack, and of several saves or limits the best counts."""
    sums: dict[str, Any] = {}
    for row in rows:
        for field in row.model_fields_set & _JOIN.keys():
            so_far = sums.get(field, getattr(NO_EFFECT, field))
            sums[field] = _JOIN[field](so_far, getattr(row, field))
    return NO_EFFECT.model_copy(update=sums)
