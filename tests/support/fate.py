import random
from collections import deque

from rules.core.dice import Fate


class LoadedFate(Fate):
    """The bot's dice in tests: those that a test has loaded, then seeded ones."""

    def __init__(self, seed=0):
        self.loaded = deque()
        self._drawn = {}
        self._secrets = random.Random(seed)
        self._public = random.Random(seed + 1)
        self._private = random.Random(seed + 2)

    def load(self, *faces):
        self._drawn.clear()
        self.loaded.extend(faces)

    def secret(self):
        return self._secrets.randbytes(32).hex()

    def public(self, secret, action, n, sides):
        """A rule that is run again, once its need is fetched, draws the same dice, as in play."""
        die = secret, action, n, sides
        if die not in self._drawn:
            self._drawn[die] = self._next(self._public, sides)
        return self._drawn[die]

    def private(self, sides):
        return self._next(self._private, sides)

    def _next(self, generator, sides):
        face = self.loaded.popleft() if self.loaded else generator.randint(1, sides)
        assert 1 <= face <= sides, f"a D{sides} cannot show the loaded {face}"
        return face
