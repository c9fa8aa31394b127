"""The local table: the real bot in SimCord's browser preview, with a throw-away database."""

from simcord.preview._markdown import _FIELD_POLICIES

# Discord shows a mention in an embed's text as a name. The preview can, but has it switched off.
_FIELD_POLICIES["embed_description"]["mentions"] = True
