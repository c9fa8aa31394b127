"""The register of everything that joins a chapter, in the order in which it is asked."""

from importlib import import_module

from rules.core import Family

REGISTERED = (
    # The shared parts
    "warband",
    "battle",
    "postbattle",
    "chapter",
    # The scenario families
    "raid",
    "ambush",
    "mission",
    "treasure",
    "turf",
)

FAMILIES: tuple[Family, ...] = tuple(import_module(f"rules.{name}").FAMILY for name in REGISTERED)
