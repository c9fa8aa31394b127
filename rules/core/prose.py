"""Small helpers for sentences."""

from collections import Counter
from collections.abc import Iterable


def counted(number: int, one: str, many: str | None = None) -> str:
    """Write a number with its noun: `1 shard`, `2 shards`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def multiple(name: str, count: int) -> str:
    """A name, with its count if there are several."""
    return f"{name} ×{count}" if count > 1 else name


def lots(things: Iterable[str]) -> list[str]:
    """Name each thing once, with its count if there are several."""
    return [multiple(*each) for each in Counter(things).items()]


def full_stop(last_words: str) -> str:
    """Return what ends a sentence after these words: nothing after the likes of `Ambush!`."""
    return "" if last_words.endswith((".", "!", "?")) else "."


def listed(words: Iterable[object], last: str = "and") -> str:
    """Join words as `a, b and c`."""
    *rest, final = [str(word) for word in words] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final
