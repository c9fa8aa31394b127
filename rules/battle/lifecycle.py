"""From a game agreed to a game on the table."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules.battle.hooks import before_begin, before_fielding, on_begin
from rules.battle.model import FRIENDLY, Battle, Missing, Role, Side, Status
from rules.battle.opening import open_scenario
from rules.battle.scenario import decide_roles, roll_scenario, set_scenario
from rules.battle.views import BattleBegun, sheet_of
from rules.core import Draft, Refusal
from rules.postbattle import AFTER_BATTLE, Step, require_injuries_rolled
from rules.warband import Warband, Warrior, rating
from rules.warband.traits import Trait


def arrange(
    draft: Draft,
    warbands: Sequence[Warband],
    *,
    family: str = FRIENDLY,
    scenario: str | None = None,
    street: str | None = None,
    attacker: int | None = None,
    defender: int | None = None,
    steps: tuple[Step, ...] = AFTER_BATTLE,
    counts_for_raid: bool = True,
) -> Battle:
    """A battle that is yet to be played. It tells nobody: the family announces it its own way."""
    battle = Battle(
        id=draft.next_id(Battle),
        step=draft.number,
        family=family,
        chapter=draft.charter.chapter,
        street=street,
        steps=steps,
        counts_for_raid=counts_for_raid,
        sides=[Side(warband=each.id, name=each.name, rating=rating(each)) for each in warbands],
    )
    set_scenario(battle, scenario, attacker=attacker, defender=defender)
    return draft.add(battle)


def join(
    draft: Draft, battle: Battle, warband: Warband, warriors: Iterable[int] | None = None
) -> Side:
    """Add a side, or more warriors to a side's party, before or during the game.

    Without `warriors` the whole warband comes. The first call that names some, or none at all,
    limits a side to its party.
    """
    side = battle.side(warband.id)
    if side is None:
        role = Role.ATTACKER if battle.in_role(Role.DEFENDER) else None
        side = Side(
            warband=warband.id, name=warband.name, role=role, rating=rating(warband), party=[]
        )
        battle.sides.append(side)
    there = set(side.party or ())
    side.party = None if warriors is None else sorted(there.union(warriors))
    if battle.status is not Status.ARRANGED:
        _require_able(draft, side, warband)
        _field(draft, side, warband)
    return side


def begin(draft: Draft, battle: Battle, *, quietly: bool = False) -> None:
    """Field the warriors, settle the scenario and roles, and roll its opening.

    `quietly` leaves out the opening and the card, for a game that is set up in another way.
    """
    if battle.status is not Status.ARRANGED:
        raise Refusal(f"Battle {battle.id} has already begun. See /battle status.")
    if battle.on_hold:
        raise Refusal(battle.on_hold)
    before_begin(draft, battle)
    already_rolled = len(draft.dice.rolls)
    warbands = [draft.get(Warband, side.warband) for side in battle.sides]
    for side, warband in zip(battle.sides, warbands, strict=True):
        require_injuries_rolled(draft, warband)
        _require_able(draft, side, warband)
        side.name, side.rating = warband.name, rating(warband)
    if battle.scenario is None:
        roll_scenario(draft, battle)
    for side, warband in zip(battle.sides, warbands, strict=True):
        _field(draft, side, warband)
    decide_roles(draft, battle)
    battle.status, battle.step = Status.PLAYING, draft.number
    if not quietly:
        open_scenario(draft, battle)
        rolls = draft.dice.rolls[already_rolled:]
        draft.announce(BattleBegun(sheet=sheet_of(draft, battle), rolls=rolls))
    on_begin(draft, battle)


def _require_able(draft: Draft, side: Side, warband: Warband) -> None:
    if side.took_part:
        before_fielding(draft, warband)
    if side.party is None and not any(warrior.present for warrior in warband.warriors):
        raise Refusal(
            f"{warband.name} have no model to field. Their player can hire with /warband recruit "
            "or end an absence with /warband edit returns, and a GM can award an arranged game "
            "with /battle forfeit."
        )


def _field(draft: Draft, side: Side, warband: Warband) -> None:
    for warrior in warband.warriors:
        if warrior.id in side.fielded or not (side.party is None or warrior.id in side.party):
            continue
        side.fielded[warrior.id], side.names[warrior.id] = warrior.present, warrior.name
        side.missing += _absent(warrior)
        tests_wound = warrior.present and Trait.OLD_BATTLE_WOUND in warrior.traits
        if tests_wound and draft.dice.roll(f"{warrior.name}'s old wound").total == 1:
            side.fielded[warrior.id] = 0
            side.missing.append(Missing(name=warrior.name, reason="old battle wound"))


def _absent(warrior: Warrior) -> list[Missing]:
    if warrior.captor:
        return [Missing(name=warrior.name, reason=f"held by {warrior.captor}", games=0)]
    alike = Counter((absence.reason, absence.games) for absence in warrior.absences)
    return [
        Missing(
            name=warrior.name, reason=reason, games=games, models=n if warrior.count > 1 else None
        )
        for (reason, games), n in alike.items()
    ]
