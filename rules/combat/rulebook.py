"""The rules that ship with the bot, and finding the rules that a typed name stands for."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from rules.catalogue import Category, Item, Lists, Skill, published_lists
from rules.catalogue.own import OwnModifiers
from rules.combat.modifiers import Rule, Slot


@cache
def rulebook() -> Lists:
    """Return the rows of `rulebook.toml`, which are read once for the process."""
    slots = tomllib.loads((files(__package__) / "rulebook.toml").read_text(encoding="utf-8"))
    return Lists(
        Rule(name=name, slot=Slot(slot), **row)
        for slot, rows in slots.items()
        for name, row in rows.items()
    )


@cache
def rule_called(name: str) -> Rule:
    return rulebook().require(Rule, name)


@lru_cache(maxsize=1024)
def rules_named(typed: str, lists: Lists) -> tuple[Rule, ...]:
    """Return what a name stands for: one rule, several for a brace, or none if it has no row.

    The campaign's own modifiers, in `lists`, come before the rulebook's.
    """
    if rule := _recognised(typed, lists):
        parts = tuple(each for name in rule.includes for each in rules_named(name, lists))
        return parts or (rule.model_copy(update={"called": typed}),)
    if made := lists.material_and_weapon(typed):
        material, weapon = (_recognised(item.name, lists) for item in made)
        if material and weapon:
            also = (*weapon.also, *material.rows)
            return (weapon.model_copy(update={"called": typed, "also": also}),)
    return ()


def _recognised(typed: str, lists: Lists) -> Rule | None:
    entry = lists.recognise(Item, typed) or lists.recognise(Skill, typed)
    if entry and (own := lists.get(OwnModifiers, entry.name)):
        return own_rule(own)
    names = (typed, entry.name) if entry else (typed,)
    return next(filter(None, (rulebook().recognise(Rule, name) for name in names)), None)


def published_rule(name: str) -> Rule | None:
    """Return the rulebook's row for an item or a skill, given its exact name in the lists."""
    is_published = any(published_lists().get(kind, name) for kind in (Item, Skill))
    return rulebook().recognise(Rule, name) if is_published else None


def own_rule(own: OwnModifiers) -> Rule:
    base = published_rule(own.name)
    also = {} if own.also is None else {"also": tuple(map(dict, own.also))}
    return Rule.model_validate({**dict(base or {"name": own.name}), **own.values, **also})


def is_melee_weapon(typed: str, lists: Lists) -> bool:
    """Whether the lists sell it as one, with or without a row of modifiers."""
    made = lists.material_and_weapon(typed)
    item = made[1] if made else lists.recognise(Item, typed)
    return item is not None and item.category is Category.MELEE and not item.multiplier


def plain_weapon(typed: str) -> Rule:
    """Return a stand-in without modifiers, for a weapon that has no row."""
    return Rule(name=typed, slot=Slot.MELEE)
