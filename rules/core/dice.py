"""Dice: typed by a player, drawn checkably from the chapter's secret, or private."""

import hashlib
import hmac
import re
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

from rules.core import limits
from rules.core.command import Refusal
from rules.core.model import Model
from rules.core.prose import counted

T = TypeVar("T")

_DIGESTS = 2**256


class Roll(Model):
    purpose: str
    sides: int
    faces: list[int]
    typed: int = 0  # how many of the first faces were real dice
    private: bool = False

    @property
    def total(self) -> int:
        return sum(self.faces)


class Fate:
    """The source of secrets and die faces, which tests replace."""

    def secret(self) -> str:
        return secrets.token_hex(32)

    def private(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1

    def public(self, secret: str, action: str, n: int, sides: int) -> int:
        """Derive die `n` (from 1) of an action. Anyone who knows the secret can repeat this."""
        key, message = secret.encode(), f"{action}:{n}".encode()
        fair = _DIGESTS - _DIGESTS % sides  # values from here up would favour the low faces
        while True:
            message = hmac.digest(key, message, "sha256")
            if (value := int.from_bytes(message)) < fair:
                return value % sides + 1


def fingerprint(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def read_typed(text: str | None) -> list[int]:
    words = re.findall(r"[^\s,;]+", text) if text else []
    if len(words) > limits.DICE:
        raise Refusal(f"That is {len(words)} dice; the limit is {limits.DICE} a roll.")
    for word in words:
        if not re.fullmatch(r"[0-9]{1,4}", word):
            raise Refusal(f"“{word}” is not a die. Type the faces in order, such as 4 2 6.")
    return [int(word) for word in words]


class Dice:
    """The dice of one action. Typed faces are used first, and every die is recorded."""

    def __init__(
        self,
        public: Callable[[int, int], int],
        private: Callable[[int], int],
        typed: Sequence[int] = (),
    ) -> None:
        self._public = public
        self._private = private
        self._typed = deque(typed)
        self._drawn = 0
        self.rolls: list[Roll] = []

    def roll(self, purpose: str, count: int = 1, sides: int = 6) -> Roll:
        if count > limits.DICE:
            raise Refusal(f"That is {count} dice; the limit is {limits.DICE} a roll.")
        typed = [self._take(purpose, sides) for _ in range(min(count, len(self._typed)))]
        drawn = [self._draw(sides) for _ in range(count - len(typed))]
        return self._keep(Roll(purpose=purpose, sides=sides, faces=typed + drawn, typed=len(typed)))

    def pick(self, purpose: str, options: Sequence[T]) -> T:
        """Choose an option at random, in the open. No typed die is spent on it."""
        if len(options) == 1:
            return options[0]
        roll = self._keep(
            Roll(purpose=purpose, sides=len(options), faces=[self._draw(len(options))])
        )
        return options[roll.total - 1]

    def roll_private(self, purpose: str, sides: int = 6) -> Roll:
        """Roll a secret die, which leaves no gap in the numbering of the public ones."""
        face = self._private(sides)
        return self._keep(Roll(purpose=purpose, sides=sides, faces=[face], private=True))

    def load(self, typed: Sequence[int]) -> None:
        """Take these as the typed dice, for a command that is carried out later than given."""
        self._typed = deque(typed)

    def require_all_used(self) -> None:
        if self._typed:
            used = sum(roll.typed for roll in self.rolls)
            raise Refusal(
                f"This needed {counted(used, 'die', 'dice')} and you typed "
                f"{used + len(self._typed)}. Send it again without the surplus."
            )

    def _take(self, purpose: str, sides: int) -> int:
        face = self._typed.popleft()
        if not 1 <= face <= sides:
            raise Refusal(
                f"A D{sides} cannot show {face} ({purpose}). "
                f"Type each die by itself, from 1 to {sides}, in the order of rolling."
            )
        return face

    def _draw(self, sides: int) -> int:
        self._drawn += 1
        return self._public(self._drawn, sides)

    def _keep(self, roll: Roll) -> Roll:
        self.rolls.append(roll)
        return roll
