"""Reading and writing a row's effects: `T-1; miss D3; gold +2D6x5; item Lucky Charm`."""

import re
from collections.abc import Collection, Iterable

from rules.core import Refusal, checked_name, checked_text, folded, limits, listed, named
from rules.core.amount import ONE, split_amount
from rules.core.names import near_misses
from rules.effects.model import (
    COUNTED,
    FACTIONS,
    STOCKS,
    WORDED,
    XP,
    Chance,
    Change,
    Do,
    Effect,
    Either,
    Gain,
    If,
    Leader,
    Verb,
)
from rules.warband import STATS
from rules.warband.traits import Trait, WarbandTrait

MOST_XP = 100  # in one effect, as each advance that it earns is a question

_STATS = {stat.lower(): stat for stat in STATS}
_STAT = f"({'|'.join(STATS)})"
_IN_FULL = {
    "movement": "M", "weapon skill": "WS", "ballistic skill": "BS", "strength": "S",
    "toughness": "T", "wound": "W", "wounds": "W", "initiative": "I", "attack": "A",
    "attacks": "A", "leadership": "Ld", "experience": XP, "gc": "gold",
}  # fmt: skip
_SIGN = "([-+−–])"
Counters = Collection[str] | None


def written(effects: Iterable[Effect]) -> str:
    return "; ".join(map(str, effects))


def parse_effects(text: str, counters: Counters = ()) -> tuple[Effect, ...]:
    """Read effects in any letter case. `counters` are those that exist; None allows any."""
    parts = (part.strip() for part in checked_text(text, "list of effects").split(";"))
    return tuple(_effect(part, counters) for part in parts if part)


def _effect(text: str, counters: Counters) -> Effect:
    text = _in_the_usual_words(text)

    def like(pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, text, re.IGNORECASE | re.ASCII)

    if match := like(r"on ([2-6])\+? ?: ?(.+)"):
        return Chance(int(match[1]), _effect(match[2], counters))
    if match := like(r"(?:if ([^:]+)|else ?): ?(.+)"):
        names = folded(match[1]).split(" or ") if match[1] else []
        factions = tuple(named(name, FACTIONS, "faction", str) for name in names)
        return If(factions, _effect(match[2], counters))
    if match := like(r"leader ?: ?(.+)"):
        return Leader(_effect(match[1], counters))
    if match := like(rf"{_STAT} ?\+ ?1 or {_STAT} ?\+ ?1( by d6)?"):
        return Either((_STATS[match[1].lower()], _STATS[match[2].lower()]), bool(match[3]))
    if match := like(rf"{_STAT} ?{_SIGN} ?([1-9])"):
        return Change(_STATS[match[1].lower()], int(match[3]) * _sign(match[2]))
    gain = like(rf"(.+?) ?{_SIGN} ?(d?[0-9].*)")
    stocks = {folded(name): name for name in (*(counters or ()), *STOCKS)}
    if gain and folded(gain[1]) in stocks:
        return _gain(stocks[folded(gain[1])], gain)
    for verb in Verb:
        if match := like(rf"{verb}(?: (.+))?"):
            if gain and counters is None and verb not in (*WORDED, *COUNTED):
                break  # a counter such as Favour, since the named effect takes nothing
            return _named(verb, match[1] or "")
    if gain and counters is None:
        return _gain(gain[1], gain)
    near = near_misses(gain[1] if gain else text, [*stocks.values(), *Verb])
    raise Refusal(
        f"“{text}” is not an effect. {_advice(text, near)}"
        "Effects look like T-1; miss 1; xp +D3; gold +2D6x5; item Lucky Charm."
    )


def _advice(text: str, near: list[str]) -> str:
    if "," in text:
        return "Put ; between effects. "
    if re.match(rf"{_STAT} ?{_SIGN}", text, re.IGNORECASE):
        return "A characteristic changes by 1 to 9. "
    return f"Did you mean {listed(near, 'or')}? " if near else ""


def _in_the_usual_words(text: str) -> str:
    """Read `-1 Toughness` as `T -1`, `gold +10 gc` as `gold +10` and `miss 1 game` as `miss 1`."""
    if match := re.fullmatch(rf"({_SIGN} ?\S+) (.+)", text):
        text = f"{match[3]} {match[1]}"
    if match := re.fullmatch(rf"([A-Za-z ]+?) ?({_SIGN}.+)", text):
        short = _IN_FULL.get(match[1].lower())
        text = f"{short} {match[2]}" if short else text
    return re.sub(r"(?i)^((?:gold|wyrdstone|miss)\b.*\d) ?(?:gc|shards?|games?)$", r"\1", text)


def trait_called(name: str) -> Trait | WarbandTrait:
    traits: list[Trait | WarbandTrait] = [*Trait, *WarbandTrait]
    return named(name, traits, "trait", lambda trait: trait.label)


def _sign(written: str) -> int:
    return 1 if written == "+" else -1


def _gain(stock: str, match: re.Match[str]) -> Gain:
    amount, rest = split_amount(match[3], MOST_XP if stock == XP else limits.AMOUNT)
    if amount is None or rest:
        raise Refusal(f"“{match[3]}” is not an amount. Try 2, D3, D6+1 or 2D6x5.")
    return Gain(stock, amount, _sign(match[2]))


def _named(verb: Verb, rest: str) -> Do:
    amount, words = split_amount(rest, COUNTED[verb]) if verb in COUNTED else (None, rest)
    if verb in WORDED:
        if not words:
            raise Refusal(f"“{verb}” needs a name after it.")
        if verb is Verb.TRAIT:
            trait_called(words.partition(":")[0])
        elif verb is not Verb.NOTE:
            checked_name(words, verb)
    elif words and not (verb is Verb.ROLL_AGAIN and words.lower().startswith("except ")):
        takes = "only an amount, such as 2 or D3" if verb in COUNTED else "nothing"
        raise Refusal(f"“{verb}” takes {takes}, so “{words}” cannot follow it.")
    return Do(verb, amount or ONE, words)
