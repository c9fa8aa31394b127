"""The register: every package with a `FAMILY`, in the order in which they are asked and heard."""

from rules.core import Family
from rules.core.packages import load_packages

SHARED_PARTS = ("warband", "battle", "fight", "postbattle", "chapter", "meeting", "book", "archive")
GAMES = (
    "raid",
    "ambush",
    "treasure",
    "turf",
    "mission",
)
REGISTERED = (*SHARED_PARTS, *GAMES)

_PACKAGES = load_packages("rules")
FAMILIES: tuple[Family, ...] = tuple(_PACKAGES[name].FAMILY for name in REGISTERED)

# The one exception to the order: the post-battle sequence, which battles build on, hears first.
for _name in sorted(REGISTERED, key=lambda name: name != "postbattle"):
    for _hook, _function in _PACKAGES[_name].FAMILY.listeners:
        _hook.listen(_function)
