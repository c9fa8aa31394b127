"""The local table: the real bot in SimCord's browser preview, with a throw-away database."""

from dataclasses import replace
from importlib.resources import files
from io import BytesIO
from typing import Any

from PIL import Image
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._server import PreviewServer

# Discord shows mentions in an embed's text. The preview can, but has it switched off.
_FIELD_POLICIES["embed_description"] |= {"mentions": True, "commands": True}

_static, _validate = PreviewServer._static, MediaWorker.validate
_PNG = b"\x89PNG"


async def _with_our_script(self: PreviewServer, request: Any) -> Any:
    """The preview has no hook for a script, so ours goes at the end of its own."""
    response = await _static(self, request)
    if request.path == "/app.js":
        response.text += files(__name__).joinpath("page.js").read_text(encoding="utf-8")
    return response


async def _trusting_png(self: MediaWorker, key: str, blob: bytes, **options: Any) -> MediaInfo:
    """Show the bot's pictures as they are. The preview would start a process to check each."""
    if not blob.startswith(_PNG):
        return await _validate(self, key, blob, **options)
    width, height = Image.open(BytesIO(blob)).size
    info = MediaInfo("PNG", width, height, 1, width * height * 4, blob, "image/png")
    return replace(info, capture=blob, poster=blob, memory_limited=True)  # or the page warns


PreviewServer._static = _with_our_script  # type: ignore[method-assign]
MediaWorker.validate = _trusting_png  # type: ignore[method-assign]
