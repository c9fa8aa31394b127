"""What every picture shares: the font, the colours, and the way out as a PNG.

Pillow is loaded by the first picture, and not at the start.
"""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont

PAPER = "#f4ecd8"
INK = "#2b2420"
FAINT = "#a89c86"
# Chosen to differ in lightness as well as hue. Never let colour alone carry a fact.
COLOURS = (
    "#c0392b", "#1f6fb2", "#2e8b57", "#d98e04", "#7d3c98", "#0e9aa7", "#8b5a2b", "#d4569b",
)  # fmt: skip


def canvas(width: int, height: int, colour: str = PAPER) -> tuple["Image", "ImageDraw"]:
    """Return a blank picture, and a pen to draw on it."""
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (width, height), colour)
    return image, ImageDraw.Draw(image)


def font_file(bold: bool = False) -> str:
    return str(files("cogs.kit") / "fonts" / f"DejaVuSans{'-Bold' if bold else ''}.ttf")


@lru_cache(maxsize=64)
def font(size: int, bold: bool = False) -> "FreeTypeFont":
    """DejaVu Sans, which has the Latin, Greek and Cyrillic letters that Pillow's own font lacks."""
    from PIL import ImageFont

    return ImageFont.truetype(font_file(bold), size, layout_engine=ImageFont.Layout.BASIC)


def clipped(text: str, face: "FreeTypeFont", width: float) -> str:
    """Cut text to what fits. The card beside the picture has the whole of it."""
    while face.getlength(text) > width:
        text = text[:-2] + "…"
    return text


def png(image: "Image") -> bytes:
    out = BytesIO()
    image.save(out, "PNG", compress_level=3)
    return out.getvalue()
