"""Who leads the campaign."""

from collections.abc import Mapping, Sequence

from rules.core import Draft


def streets_held(draft: Draft) -> Mapping[int, Sequence[str]] | None:
    """The names of each warband's streets, by its id; None where no map is in use."""
    maps = (family.streets(draft) for family in draft.families)
    return next((held for held in maps if held is not None), None)
