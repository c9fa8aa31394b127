"""Whom one hero put out of action, picked from menus instead of typed."""

from collections import Counter

from rules.battle.accounts import (
    Fighter,
    account_so_far,
    form_of,
    heroes_of,
    keep_account,
    require_possible,
    victims_by_name,
)
from rules.battle.model import Side, Takedown
from rules.core import Command, Draft, Event, Query, Refusal, rule
from rules.warband import Warrior

SPARE_LINES = 4  # for a group, beyond those picked: a horde must not bury the rest
MOST_LINES = 125  # five menus

Target = tuple[int | None, int | None]  # a warband and its warrior
UNLISTED: Target = (None, None)  # such as a monster


class OpenTakedowns(Query):
    tag = "battle.takedowns_form"

    battle: int
    warband: int
    hero: int = 0


class GiveTakedowns(Command):
    """It replaces what the account says of this hero."""

    tag = "battle.takedowns"

    battle: int
    warband: int
    hero: int
    victims: list[str] = []  # `enemy.model`


class TakedownsOpened(Event):
    tag = "battle.takedowns_opened"

    battle: int
    warband: int
    hero: int
    name: str
    enemies: list[Fighter]


def _key(target: Target) -> str:
    return f"{target[0] or 0}/{target[1] or 0}"


@rule
def open_takedowns(draft: Draft, command: OpenTakedowns) -> None:
    battle, side = form_of(draft, command.battle, command.warband)
    hero = _hero(draft, side, command.hero)
    victims = victims_by_name(draft, battle, side)
    names: dict[Target, str] = {(enemy.warband, id): name for name, (enemy, id) in victims.items()}
    models = {name: enemy.fielded[id] for name, (enemy, id) in victims.items()}
    picked = Counter(
        target if (target := (each.warband, each.victim)) in names else UNLISTED
        for each in account_so_far(side).takedowns
        if each.hero == hero.id
    )
    enemies = [
        Fighter(
            id=_key(target),
            name=name,
            models=min(models.get(name, picked[target] + 2), picked[target] + SPARE_LINES),
            out_of_action=picked[target],
        )
        for target, name in (names | {UNLISTED: "Somebody else"}).items()
    ]
    if sum(each.models for each in enemies) > MOST_LINES:
        raise Refusal(
            "So many enemies do not fit Discord's menus. Type them with /battle casualties "
            f"took_out, such as {hero.name}: 2."
        )
    draft.tell(
        TakedownsOpened(
            battle=battle.id, warband=side.warband, hero=hero.id, name=hero.name, enemies=enemies
        )
    )


@rule
def give_takedowns(draft: Draft, command: GiveTakedowns) -> None:
    battle, side = form_of(draft, command.battle, command.warband)
    hero = _hero(draft, side, command.hero)
    victims = victims_by_name(draft, battle, side)
    targets = {_key((enemy.warband, id)): (enemy.warband, id) for enemy, id in victims.values()}
    account = account_so_far(side)
    account.takedowns = [each for each in account.takedowns if each.hero != hero.id]
    for line in sorted(set(command.victims)):
        warband, victim = targets.get(line.partition(".")[0], UNLISTED)
        account.takedowns.append(Takedown(hero=hero.id, warband=warband, victim=victim))
    require_possible(battle, side, victims, account.takedowns)
    keep_account(draft, battle, side, account)


def _hero(draft: Draft, side: Side, id: int) -> Warrior:
    for hero in heroes_of(draft, side):
        if hero.id == id:
            return hero
    raise Refusal("That hero is no longer on the roster. Open the form with /battle casualties.")
