"""The local table: the real bot in SimCord's browser preview, with a throw-away database."""

from importlib.resources import files
from typing import Any

from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._server import PreviewServer

# Discord shows a mention in an embed's text as a name. The preview can, but has it switched off.
_FIELD_POLICIES["embed_description"]["mentions"] = True

_static = PreviewServer._static


async def _with_our_script(self: PreviewServer, request: Any) -> Any:
    """The preview has no hook for a script, so ours goes at the end of its own."""
    response = await _static(self, request)
    if request.path == "/app.js":
        response.text += files(__name__).joinpath("page.js").read_text(encoding="utf-8")
    return response


PreviewServer._static = _with_our_script  # type: ignore[method-assign]
