"""Loading every module, so that no `@rule` or `@card` depends on somebody importing it."""

from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType


def load_packages(root: str) -> dict[str, ModuleType]:
    """Import every module under `root`, and return its packages by name, in alphabetical order."""
    found = walk_packages(import_module(root).__path__, f"{root}.")
    modules = {each.name.removeprefix(f"{root}."): import_module(each.name) for each in found}
    return {name: module for name, module in modules.items() if "." not in name}
