"""Telling a roster's format from its content."""

import re

from rules.catalogue import Lists
from rules.core import Refusal, limits
from rules.files import NoHeader, decode, require_size
from rules.files.zips import is_zip, unzip
from rules.rosters.battlescribe import from_json, from_xml
from rules.rosters.sheet import Sheet
from rules.rosters.table import from_bare_lines, from_table
from rules.rosters.toolheim import from_toolheim, is_toolheim

_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_TEXT_SUMMARY = re.compile(r"^[ \t*#]*+\+\+.*\[[^\[\]\n]{1,60}\] *\+\+", re.MULTILINE)


def read_roster(data: bytes, typed: bool = False, lists: Lists | None = None) -> Sheet:
    """Raises NoHeader for what is no roster at all, and another Refusal for a faulty one."""
    require_size(len(data))
    if is_zip(data) and (packed := _packed_roster(data)) is not None:
        # As text, a large one could take four times the room, so it must be in its stated encoding.
        sheet = from_xml(decode(packed).text if len(packed) <= limits.FILE else packed, lists)
    else:
        try:
            sheet = from_table(data)
        except NoHeader:
            if is_zip(data) or (other := _from_text(data, typed, lists)) is None:
                raise
            sheet = other
    if not (sheet.entries or sheet.name):
        cause = sheet.remarks[0] if sheet.remarks else "Add at least one."
        raise Refusal(f"That roster has no warriors. {cause}")
    sheet.number_namesakes()
    return sheet


def _packed_roster(data: bytes) -> bytes | None:
    parts = {name: part for name, part in unzip(data).items() if not name.startswith("__MACOSX")}
    rosters = [part for name, part in parts.items() if name.lower().endswith(".ros")]
    if len(rosters) > 1:
        raise Refusal(f"That zip holds {len(rosters)} rosters. Send one at a time.")
    return rosters[0] if rosters else None


def _from_text(data: bytes, typed: bool, lists: Lists | None) -> Sheet | None:
    text, notes = decode(data)
    text = _FENCE.sub("", text).replace("\xa0", " ")  # as copied from a chat or a web page
    sheet: Sheet | None = None
    if text.lstrip().startswith("<"):
        sheet = from_xml(text, lists)
    elif text.lstrip().startswith(("{", "[")):
        sheet = from_json(text, lists)
    elif is_toolheim(text):
        sheet = from_toolheim(text)
    elif typed:
        sheet = from_bare_lines(text)
    if sheet is None and _TEXT_SUMMARY.search(text):
        raise Refusal(
            "That is BattleScribe's text summary, which leaves too much out. "
            "Send the roster's .ros or .rosz file to /warband import."
        )
    if sheet:
        sheet.remarks += notes
    return sheet
