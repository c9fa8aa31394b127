"""Making the small copy of a picture that is kept, since Discord's links expire."""

from base64 import b64encode
from io import BytesIO

from rules.core import Refusal, limits
from rules.story.model import PICTURE_BYTES, PICTURE_SIDE

PICTURE_FILE = 10 * limits.MIB
MOST_PIXELS = 9_000_000  # as decoded, which a JPEG is at a fraction of its size
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def small_copy(data: bytes) -> str:
    """Return a picture as WebP in base64: upright, within the limits, and without its metadata."""
    from PIL import Image, ImageOps

    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            image.draft("RGB", (PICTURE_SIDE, PICTURE_SIDE))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
            small = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(
            f"That picture is too large: the limit is {MOST_PIXELS // 10**6} megapixels. "
            "Send a smaller one, or a JPEG."
        ) from None
    except (OSError, ValueError, SyntaxError):
        raise Refusal("That picture cannot be read. Send a JPEG, PNG, WebP or GIF.") from None
    small.info.clear()
    while True:
        small.save(copy := BytesIO(), "WEBP", quality=60)
        if copy.tell() <= PICTURE_BYTES:
            return b64encode(copy.getvalue()).decode()
        side = max(small.size) * 4 // 5
        small.thumbnail((side, side))
