"""Making the small copy of a picture that is kept, since Discord's links expire."""

from base64 import b64encode
from io import BytesIO

from rules.core import Refusal, limits
from rules.story.model import PICTURE_BYTES, PICTURE_SIDE

PICTURE_FILE = 10 * limits.MIB
MEGAPIXELS = 9  # a 4K screen
WEBP_MEGAPIXELS = 4  # which takes four times the memory to decode
CAMERA_MEGAPIXELS = 52  # of a plain JPEG, which is decoded at a fraction of its size
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def small_copy(data: bytes) -> str:
    """Return a picture as WebP in base64: upright, within the limits, and without its metadata."""
    from PIL import Image, ImageOps

    try:
        with Image.open(BytesIO(data), formats=_FORMATS) as image:
            is_photo = image.format in ("JPEG", "MPO") and "progressive" not in image.info
            most = WEBP_MEGAPIXELS if image.format == "WEBP" else MEGAPIXELS
            if image.width * image.height > (CAMERA_MEGAPIXELS if is_photo else most) * 10**6:
                raise Image.DecompressionBombError
            small = image.convert("RGBA") if image.mode == "P" else image  # a palette shrinks badly
            small.thumbnail((PICTURE_SIDE, PICTURE_SIDE), reducing_gap=1)
            small = ImageOps.exif_transpose(small).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(
            f"That picture is too large: the limit is {MEGAPIXELS} megapixels, "
            f"{WEBP_MEGAPIXELS} for a WebP and {CAMERA_MEGAPIXELS} for a camera's JPEG. "
            "Send a smaller one."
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
