"""Reading a large JSON file a record at a time, and refusing it as soon as it is over a limit."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from typing import IO, Any, NamedTuple

import ijson

from rules.core import Refusal, limits
from rules.core.names import tidy

OBJECT = 5  # values that an object counts as, for the memory that it takes
HOST_CAN = "The bot's host can import it with `cometfall import`."

_OPENS, _CLOSES = ("start_map", "start_array"), ("end_map", "end_array")
# The parser would turn half of a surrogate pair into a question mark.
_HALF_A_CHARACTER = re.compile(r"\\u(?<=[^\\]\\u)[dD][89abAB]..[^\\]")


class Size(NamedTuple):
    bytes: int
    values: int

    def require(self, bytes: int, values: int, what: str) -> None:
        if bytes > self.bytes or values > self.values:
            raise Refusal(
                f"That file holds too much: the limit for {what} is {self.bytes // limits.MIB} MiB "
                f"and {self.values:,} values. {HOST_CAN}"
            )


RECORD = Size(8 * limits.MIB, 200_000)  # one action or document of an upload


def values_in(text: str) -> int:
    """At least as many values as a piece of JSON has, without parsing it."""
    return text.count(",") + text.count("[") + OBJECT * text.count("{")


def damaged(cause: str) -> Refusal:
    return Refusal(f"That file is damaged: {tidy(cause)[:300]}. Make a new one with /gm export.")


def not_ours() -> Refusal:
    return Refusal("That is not a Cometfall campaign file. Attach one made by /gm export.")


class JsonStream:
    """One JSON object. After each of its `keys`, call `value`, `items` or `skip`."""

    def __init__(self, file: IO[bytes], unpacked: int | None, record: Size) -> None:
        self._record = record
        self._unmarked = 0  # bytes read since the present record began
        with _reading_errors():
            self._text = _as_text(_unpacked(file, unpacked))
        self._events: Iterator[tuple[str, Any]] = ijson.basic_parse(self, use_float=True)

    def read(self, size: int) -> bytes:
        """Give the parser its next piece. It gathers a whole string before it tells of it."""
        self._record.require(self._unmarked, 0, "one action or document")
        text = self._text.read(size)
        if _HALF_A_CHARACTER.search(text):
            raise damaged("it holds text that is not Unicode")
        data = text.encode()
        self._unmarked += len(data)
        return data

    def keys(self) -> Iterator[str]:
        with _reading_errors():
            try:
                if next(self._events)[0] != "start_map":
                    raise not_ours()
            except (ijson.JSONError, UnicodeError):
                raise not_ours() from None
            for event, key in self._events:
                if event == "map_key":
                    yield key

    def value(self) -> Any:
        with _reading_errors():
            return self._built(*next(self._events))

    def items(self, part: str) -> Iterator[Any]:
        with _reading_errors():
            if next(self._events)[0] != "start_array":
                raise damaged(f"its part “{part}” is missing")
            for event, value in self._events:
                if event == "end_array":
                    return
                yield self._built(event, value)

    def skip(self) -> None:
        depth = 0
        with _reading_errors():
            for event, _ in self._events:
                self._unmarked = 0
                if event in _OPENS:
                    depth = _deeper(depth)
                elif event in _CLOSES:
                    depth -= 1
                if not depth:
                    return

    def _built(self, event: str, value: Any) -> Any:
        self._unmarked = 0
        builder, depth, values = ijson.ObjectBuilder(), 0, 0
        while True:
            builder.event(event, value)
            if event in _OPENS:
                depth = _deeper(depth)
                values += OBJECT if event == "start_map" else 1
            elif event in _CLOSES:
                depth -= 1
            elif event != "map_key":
                values += 1
            if values > self._record.values:
                self._record.require(0, values, "one action or document")
            if not depth:
                return builder.value
            event, value = next(self._events)


def _deeper(depth: int) -> int:
    if depth >= limits.NESTING:
        raise Refusal(f"That file is nested too deeply: the limit is {limits.NESTING} levels.")
    return depth + 1


def _unpacked(file: IO[bytes], most: int | None) -> Any:
    is_packed = file.read(2) == b"\x1f\x8b"
    file.seek(0)
    if not is_packed:
        return file
    plain = gzip.GzipFile(fileobj=file)
    if most is not None:  # measured first, which is far quicker than parsing up to the limit
        plain.seek(most)
        if plain.read(1):
            limit = f"{most // limits.MIB} MiB unpacked"
            raise Refusal(f"That file is too large: the limit is {limit}. {HOST_CAN}")
        plain.seek(0)
    return plain


def _as_text(file: IO[bytes]) -> TextIOWrapper:
    """Decode JSON as `json.loads` would, which needs all of it at once."""
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    return TextIOWrapper(file, encoding, newline="")


@contextmanager
def _reading_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error) as error:
        raise damaged(f"it cannot be unpacked ({error})") from None
    except (ijson.JSONError, UnicodeError) as error:
        cause = str(error).partition("\n")[0]
        raise damaged(f"it is cut short or is not valid JSON ({cause})") from None
