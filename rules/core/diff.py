"""The differences between two JSON values, and getting the earlier back from the later."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from orjson import dumps

Path = tuple[str | int, ...]


class Delta(NamedTuple):
    """What stood at one place, and what took its place.

    In a list, the path ends in an index, and these are the items from there on that were taken
    out and put in. Anywhere else each holds one value, or none where there was or is nothing.
    """

    path: Path
    old: list[Any]
    new: list[Any]


def diff(old: Any, new: Any, path: Path = ()) -> Iterator[Delta]:
    """The smallest parts in which two values differ, in order. Indexes are those of `new`."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in [key for key, value in new.items() if old.get(key, ...) != value]:
            if key in old:
                yield from diff(old[key], new[key], (*path, key))
            else:
                yield Delta((*path, key), [], [new[key]])
        if not old.keys() <= new.keys():
            yield from (Delta((*path, key), [old[key]], []) for key in old if key not in new)
    elif isinstance(old, list) and isinstance(new, list):
        yield from _diff_lists(old, new, path)
    elif old != new:
        yield Delta(path, [old], [new])


def _diff_lists(old: list[Any], new: list[Any], path: Path) -> Iterator[Delta]:
    start = _alike(old, new)
    old, new = old[start:], new[start:]
    if tail := _alike(old[::-1], new[::-1]):
        old, new = old[:-tail], new[:-tail]
    for old_from, old_to, new_from, new_to in _runs(old, new):
        out, in_, index = old[old_from:old_to], new[new_from:new_to], start + new_from
        if _ids(out) == _ids(in_):
            for place, (was, now) in enumerate(zip(out, in_, strict=True), index):
                if was != now:
                    yield from diff(was, now, (*path, place))
        else:
            yield Delta((*path, index), out, in_)


def _alike(old: list[Any], new: list[Any]) -> int:
    """How many items at the start are the same."""
    unlike = (place for place, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(unlike, min(len(old), len(new)))


def _runs(old: list[Any], new: list[Any]) -> list[Sequence[int]]:
    """The stretches of two lists that answer to one another, by their items' ids or values."""
    if len(old) <= 1 and len(new) <= 1:
        return [(0, len(old), 0, len(new))]
    a, b = ([dumps(_id(each) or each) for each in items] for items in (old, new))
    return [opcode[1:] for opcode in SequenceMatcher(None, a, b).get_opcodes()]


def _id(item: Any) -> Any:
    return item.get("id") if isinstance(item, dict) else None


def _ids(items: list[Any]) -> list[Any]:
    return [_id(item) for item in items]


def rewind(value: Any, deltas: Sequence[Delta]) -> tuple[Any, Any]:
    """The value before and after the deltas, given what it has been since. None is no value.

    Fields that the deltas do not know stay as they are. Nothing is changed in place.
    Raises ValueError if the value has no such places.
    """
    before = after = value
    for path, old, new in reversed(deltas):
        before = _replaced(before, path, new, old)
        after = _replaced(after, path, new, new)
    return before, after


def _replaced(value: Any, path: Path, out: list[Any], in_: list[Any]) -> Any:
    if not path:
        return in_[0] if in_ else None
    step, rest = path[0], path[1:]
    if isinstance(value, dict) and isinstance(step, str):
        if rest or in_:
            return value | {step: _replaced(value.get(step), rest, out, in_)}
        return {key: each for key, each in value.items() if key != step}
    if isinstance(value, list) and isinstance(step, int) and 0 <= step <= len(value):
        if rest and step < len(value):
            return [*value[:step], _replaced(value[step], rest, out, in_), *value[step + 1 :]]
        if not rest and _ids(value[step : step + len(out)]) == _ids(out):
            return [*value[:step], *in_, *value[step + len(out) :]]
    raise ValueError("a change does not fit its document")
