"""What Turf War changes in a fight."""

from rules.core import Draft
from rules.turf.city import City


def customs(draft: Draft, customary: set[str]) -> None:
    """Switch the text's house rules on. Its fourth, on routing by choice, is on everywhere."""
    if draft.has(City):
        customary.update(("quarter_cover", "simultaneous", "sharp_edges"))
