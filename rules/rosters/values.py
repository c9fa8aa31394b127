"""Numbers, flags, lists and profiles as people write them in a roster."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from rules.core import Refusal, checked_text, folded, limits
from rules.core.names import tidy
from rules.warband import STATS, Stat
from rules.warband.roster import MOST_ENTRIES, NOTHING, entries_of

STAT_NAMED = {stat.lower(): stat for stat in STATS}

_YES = ("yes", "y", "true", "x", "1", "on", "ja", "oui", "wahr", "vrai", "✓", "✔")
_NO = ("no", "n", "false", "0", "off", "nein", "non", "falsch", "faux", *NOTHING)
_NUMBER = re.compile(
    r"[x×+]? ?([0-9]{1,3}(?:[ '][0-9]{3}){1,2}|[0-9]{1,9})(?:[.,]00?)?"
    r" ?(?:x|gc|gold|crowns|xp|exp|shards?)?"
)
_STAT = re.compile(r"(?i)(Sv|WS|BS|Ld|[MSTWIA](?=[^a-z]|d[0-9])|)[ :=]*([^ ;]+)[ ;]*")
_NEEDS_NO_QUOTES = re.compile(r'(?:\([^()]*\)|[^,;"()])+')


def quoted(text: str) -> str:
    """A value for a message, which may be anything."""
    text = tidy(text[:200])
    return f"“{text if len(text) <= limits.NAME else text[: limits.NAME] + '…'}”"


def keyword(text: str) -> str:
    """In lower case, and with full-width letters and digits as ordinary ones."""
    return folded(unicodedata.normalize("NFKC", text[: limits.TEXT]))


def is_blank(text: str) -> bool:
    return keyword(text) in NOTHING


def read_number(text: str, what: str, most: int = limits.AMOUNT) -> int | None:
    """None if there is none. 1.200 is refused: it is 1200 in one country and 1.2 in the next."""
    if is_blank(text):
        return None
    match = _NUMBER.fullmatch(keyword(text))
    if not match or (number := int(re.sub("[ ']", "", match[1]))) > most:
        raise Refusal(
            f"{quoted(text)} will not do as {what}. "
            f"Write a whole number from 0 to {most}, in digits only."
        )
    return number


def read_flag(text: str, what: str) -> bool:
    if folded(text) not in (*_YES, what, *_NO):
        raise Refusal(f"{quoted(text)} will not do for {what}. Write yes or no.")
    return folded(text) not in _NO


def split_list(text: str) -> list[str]:
    return entries_of(checked_length(text))


def join_list(entries: Iterable[str]) -> str:
    return ", ".join(
        entry
        if _NEEDS_NO_QUOTES.fullmatch(entry) and not is_blank(entry)
        else '"' + entry.replace('"', '""') + '"'
        for entry in entries
    )


def checked_length(text: str) -> str:
    if len(text) > (most := 20 * limits.TEXT):
        raise Refusal(f"{quoted(text)} is too long: the limit is {most} characters.")
    return text


def checked_list(entries: list[str], what: str, most: int = MOST_ENTRIES) -> list[str]:
    if len(entries) > most:
        raise Refusal(f"That is {len(entries)} entries of {what}; the limit is {most}.")
    return list(filter(None, (checked_text(entry, f"entry of {what}") for entry in entries)))


def named_stats(text: str) -> dict[str, str]:
    """`M4, WS3, S3(4), Sv-`, or nine values in the usual order."""
    words = re.sub(r"\s+\(", "(", checked_text(text, "profile")).replace(",", " ").split()
    if len(words) == len(STATS) and not any(word[0].isalpha() for word in words):
        return dict(zip(STATS, words, strict=True))
    stats: dict[str, str] = {}
    for stat, value in _STAT.findall(" ".join(words)):
        if stats.setdefault(stat or value, value) != value:
            raise Refusal(f"The profile gives {stat} twice. Keep one.")
    return stats


def read_stats(written: Mapping[str, str]) -> tuple[dict[Stat, int], list[str]]:
    """The plain numbers, and the rest as it was written. Of `3(4)` the warrior's own is the 3."""
    profile: dict[Stat, int] = {}
    odd = []
    for name, value in written.items():
        stat = STAT_NAMED.get(folded(name))
        number = re.fullmatch(r"""([0-9]{1,2})(?:\.0)?["”*]? ?(?:\(.*\))?""", value.strip())
        if stat and number:
            profile[stat] = int(number[1])
        elif not is_blank(value) and folded(name) != "sv":
            odd.append(quoted(value if name == value else f"{name} {value}"))
    return profile, odd
