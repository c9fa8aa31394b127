"""Which parts of a document an action changed, and taking back those parts alone."""

from collections.abc import Iterator
from typing import Any, NamedTuple

Path = tuple[str | int, ...]

ABSENT: Any = object()


class Difference(NamedTuple):
    path: Path
    before: Any
    after: Any

    def overlaps(self, other: "Difference") -> bool:
        shared = min(len(self.path), len(other.path))
        return self.path[:shared] == other.path[:shared]

    @property
    def adds_a_thing(self) -> bool:
        """Something with an id, such as a warrior, which other documents can then name."""
        return self.before is ABSENT and _has_id(self.after)


def differences(before: Any, after: Any, path: Path = ()) -> Iterator[Difference]:
    """The smallest parts in which two JSON values differ."""
    if before == after:
        return
    old, new = _parts(before), _parts(after)
    if old is None or new is None:
        yield Difference(path, before, after)
        return
    for key in old | new:
        yield from differences(old.get(key, ABSENT), new.get(key, ABSENT), (*path, key))


def reverted(before: Any, after: Any, now: Any) -> Any:
    """`now` without the change from `before` to `after`. What has changed again since stays."""
    if before == after:
        return now
    if now == after:
        return before
    old, new, current = _parts(before), _parts(after), _parts(now)
    if old is None or new is None or current is None:
        return now
    parts = {
        key: part
        for key in old | current
        if (part := reverted(*(each.get(key, ABSENT) for each in (old, new, current))))
        is not ABSENT
    }
    return list(parts.values()) if isinstance(now, list) else parts


def _parts(value: Any) -> dict[str | int, Any] | None:
    """An object's fields, or a list of things by their ids. Any other value is one piece."""
    if isinstance(value, dict):
        return value
    if isinstance(value, list) and all(map(_has_id, value)):
        return {each["id"]: each for each in value}
    return None


def _has_id(value: Any) -> bool:
    return isinstance(value, dict) and "id" in value
