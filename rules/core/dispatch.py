"""Pairs each command with its rule: the plain function that carries it out."""

from collections.abc import Callable
from inspect import signature
from typing import Any, TypeVar

from rules.core.command import Command
from rules.core.draft import Draft

C = TypeVar("C", bound=Command)
Rule = Callable[[Draft, C], None]
_RULES: dict[type[Command], Rule[Any]] = {}


def rule(function: Rule[C]) -> Rule[C]:
    """Make `function(draft, command)` the rule for the command type that it is annotated with."""
    _, command = signature(function, eval_str=True).parameters.values()
    if _RULES.setdefault(command.annotation, function) is not function:
        raise TypeError(f"{command.annotation.__name__} already has a rule")
    return function


def has_rule(kind: type[Command]) -> bool:
    return kind in _RULES


def perform(draft: Draft, command: Command) -> None:
    """Run the command's rule on the draft."""
    _RULES[type(command)](draft, command)
