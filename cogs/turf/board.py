"""What the cards of Turf War share: their heading, and the map under them."""

from collections.abc import Sequence

from cogs.kit import Attachment, Button, Card, Tone
from cogs.turf.picture import draw_map
from rules.turf import MapView

HEADING = "Turf War"


def map_card(
    view: MapView,
    title: str,
    result: str,
    lines: Sequence[str],
    controls: Sequence[Button],
    tone: Tone = Tone.GAME,
) -> Card:
    return Card(
        title,
        result,
        lines,
        controls,
        heading=f"{HEADING}, chapter {view.chapter}",
        tone=tone,
        attachments=[Attachment("map.png", lambda: draw_map(view))],
    )
