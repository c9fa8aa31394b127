"""Reduces the ways in which people write a name to a few keys that can be compared."""

import re
import unicodedata
from functools import lru_cache

_FILLERS = frozenset({"the", "of", "and", "or"})
_SPELLINGS = {
    "2": "two",
    "armor": "armour",
    "barreled": "barrelled",
    "boyz": "boy",
    "dueling": "duelling",
    "duelist": "duellist",
    "hvy": "heavy",
    "jager": "jaeger",
    "bergjager": "bergjaeger",
    "jailer": "gaoler",
    "jewelry": "jewellery",
    "lt": "light",
    "mesmerizing": "mesmerising",
    "odor": "odour",
    "ork": "orc",
    "sabertusk": "sabretusk",
    "sorceror": "sorcerer",
    "tenderizer": "tenderiser",
    "valor": "valour",
    "vigor": "vigour",
}
# Singular and plural need only meet in one stem, so Zombie and Zombies may both be "zomby".
_STEMS = [
    (re.compile(ending), stem)
    for ending, stem in (
        ("men$", "man"),
        ("(?<=kni)(fe|ves)$", "f"),
        ("(?<=[lreo])ves$", "f"),
        ("ies?$", "y"),
        ("(ch|sh|ss|x)es?$", r"\1"),
        ("(?<=[^s])s$", ""),
    )
]
_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")


def _plain_words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", re.sub("['’`\u0300-\u036f]", "", letters))


def _stem(word: str) -> str:
    for ending, stem in _STEMS:
        word = ending.sub(stem, word)
    return _SPELLINGS.get(word, word)


def squashed(name: str) -> str:
    """Return a name's letters and digits alone, in lower case and without accents."""
    return "".join(_plain_words(name))


@lru_cache(maxsize=4096)
def words(name: str) -> tuple[str, ...]:
    """Return the words that count in a name, each singular and in one spelling."""
    return tuple(_stem(word) for word in _plain_words(name) if word not in _FILLERS)


@lru_cache(maxsize=1024)  # the shop asks for every ware's on each page
def keys(name: str) -> tuple[str, ...]:
    """Return a name's keys, the strictest first. Two spellings of a name share at least one."""
    stems = words(name)
    return squashed(name), _stem("".join(stems)), " ".join(sorted(stems))


def without_brackets(name: str) -> str:
    """Drop what is in brackets, such as the grade in `Elf Ranger (1a)`."""
    return _BRACKETS.sub("", name).strip()
