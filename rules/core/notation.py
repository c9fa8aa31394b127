"""Reading the dice notation of `/roll`. What looks like notation is never taken for a label."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core import limits
from rules.core.command import Refusal
from rules.core.names import checked_text

MOST_SIDES = 1000
MOST_ROLLS = 20
MOST_BRACKETS = 20
LONGEST = 200  # characters
D66 = 66

_END = r"(?![a-wyz])"  # of a word, but for the x of 3d6khx2
_PREFIX = r"[/!.]?(?:roll|r)\s+"
_REPEAT = r"([0-9]+)\s*#\s*"
_POOL = r"([0-9]*)(?:d|(?:^|(?<=[0-9]))w)([0-9]+|%)"  # German has 2W6; a later W2 is Wounds
_NEXT_ROLL = rf"(?:\s*[,;]\s*|\s+(?:and\s+)?)(?={_REPEAT}|\(*{_POOL})"
_ADDING = r"\s*(?:(?P<plus>\+|plus(?=\s*[0-9(]|\s*d[0-9]))|[-−–]|minus(?=\s*[0-9(]|\s*d[0-9]))"
_MULTIPLYING = r"\s*(?:[x*×]|times)(?=\s*[0-9(]|\s*d[0-9])"
_CHOOSING = r"(?=\s*(?:the )?(?:[0-9]|(?:high|low)(?:est)?\b|best\b|worst\b))"
_WHICH = r"(?:\s*(?:the\s+)?(?:(?P<high>highest|high|best)|(?P<low>lowest|low|worst)))"
_HOW_MANY = r"(?:\s*(?P<many>[0-9]+)(?!(?<= [0-9])(?:d[0-9]|\+)))?"
_KEEP = (
    rf"\s*k(?:(?P<high>h)|(?P<low>l))?{_HOW_MANY}{_END}",
    rf"\s*keep{_CHOOSING}{_WHICH}?{_HOW_MANY}{_END}",
)
_DROP = (
    rf"(?:d(?=[0-9])|\s*[dp](?:(?P<high>h)|(?P<low>l)))(?P<many>[0-9]+)?{_END}",
    rf"\s*drop{_CHOOSING}{_WHICH}?{_HOW_MANY}{_END}",
)
_REROLL = r"\s*(?:r[or]?|re-?roll(?:ing)?\s*)(?:1'?s?|ones)(?![0-9a-jl-su-wyz])"
_TARGET = (
    r"\s*(?P<sign>>=|<=|=>|=<|==|[<>=≥≤])\s*(?P<number>[0-9]+)",
    r"\s*(?:t|target\s*)(?P<number>[0-9]+)",
    r"\s+(?:(?:on|vs\.?|needing)\s+)?(?P<number>[0-9]+)(?:\+\+?| or (?:more|better|higher))"
    r"(?=[\s,;#)]|$)",
)
_LEADERSHIP = r"\s*(?:(?:vs\.?|against|<=|≤)\s*)?(?:ld|leadership)\s*(?P<number>[0-9]+)"
_SIGNS = {None: ">=", "≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "="}

_LABEL = re.compile(r"(?:\s+(?=[^\W\d_])|(?=(?:gc|gold|xp|cm|in|inches)\b)).*|", re.I)
_TARGET_IN_LABEL = re.compile(  # to hit on 4+
    r"\s+[^\W\d_][^0-9#]*?(\s(?:[0-9]+\+|(?:vs )?ld ?[0-9]+))(?:\s[^0-9]*)?", re.IGNORECASE
)
_NOTATION = re.compile(
    r"""\b[0-9]*d[0-9]+ | [0-9]+(?:\+|\ or\ [mlbh])\w* | [<>=≥≤]+\s*[0-9]+
      | (?<!\w)[-−–+*×/]\s*[0-9]+
      | \b(?!(?:[wb]?s|[wiam]|ap)[0-9])[a-z]{1,2}[0-9]+\b  # but not a profile's S4 or WS3
      | \b(?:keep|drop|re-?roll(?:ing)?|plus|minus|times|vs\.?|x|ld|leadership|target|best|worst
            |highest|lowest|over|under|above|below|needs?|needing|on|divided\ by)\s+[0-9]+
      | ^\s*(?:[dxker]|[kd][hl]|adv|dis|(?:dis)?advantage|explod(?:e|es|ing)|keep|drop
            |highest|lowest|re-?roll(?:ing)?\ (?:fail|miss|six|ones).*)\s*$
      | ^\s*[dxk]\s""",
    re.VERBOSE | re.IGNORECASE,
)


class Target(NamedTuple):
    sign: str  # >=, >, <=, < or =
    number: int


@dataclass
class Pool:
    """Dice of one kind. They are rerolled, exploded, kept and then summed or counted."""

    count: int
    sides: int
    written: str = ""
    rerolls_ones: bool = False
    explodes: bool = False
    keep: int | None = None
    keeps_lowest: bool = False
    drops: bool = False  # so the dice that explosions add are kept as well
    target: Target | None = None  # each die that meets it is a success

    @property
    def kept(self) -> int:
        return self.keep or self.count


class Operation(NamedTuple):
    sign: str  # +, -, x or /
    left: "Sum"
    right: "Sum"


Sum = int | Pool | Operation


@dataclass
class Expression:
    written: str = ""
    sum: Sum = 0
    pools: list[Pool] = field(default_factory=list)
    target: Target | None = None  # that the total has to meet
    notes: list[str] = field(default_factory=list)  # which of two readings was taken


def parse(text: str) -> tuple[list[Expression], str]:
    """Return the separate rolls that the text asks for, and its label."""
    text = checked_text(text, "expression", LONGEST)
    reader = _Reader(text)
    rolls, rest = reader.rolls(), re.sub('^["”″]', " inches", reader.rest)
    if late := _TARGET_IN_LABEL.fullmatch(rest):
        label = _label(rest.replace(late[1], "", 1))
        reader = _Reader(text.removesuffix(reader.rest) + late[1])
        rolls = reader.rolls()
        _label(reader.rest)  # a second target is left over
        label = re.sub(r" on\b", "", label)
    else:
        label = _label(rest)
    pools = [pool for roll in rolls for pool in roll.pools]
    count = sum(pool.count * (2 if pool.sides == D66 else 1) for pool in pools)
    if count > limits.DICE:
        raise Refusal(f"That is {count} dice; the limit is {limits.DICE} a roll.")
    return rolls, label


def _label(rest: str) -> str:
    words, _, after_hash = rest.partition("#")
    if not _LABEL.fullmatch(words.rstrip()):
        raise _not_a_roll(words)
    if notation := _NOTATION.search(words):
        raise Refusal(
            f"“{notation[0].strip()}” is not a roll that the bot can read there. Right after the "
            "dice it takes +1, x5, 4+, <=3, vs ld 7, kh2 (keep), dl1 (drop), r1 (reroll ones) "
            "and ! (explode). If it is part of a label, put # before the label."
        )
    return (rest if words.strip() else after_hash).strip()


def _not_a_roll(text: str) -> Refusal:
    return Refusal(
        f"“{text.strip()}” is not a roll. Try 2d6+1, d3, d66, (d6+1)x10, 6d6 4+ (counts "
        "successes), 2d6 vs ld 7, 4d6kh3 (keeps the highest three) or 3#2d6 (three rolls)."
    )


class _Reader:
    """Reads from left to right, with a method for each part of the grammar."""

    def __init__(self, text: str) -> None:
        if text.count("(") > MOST_BRACKETS:
            raise Refusal(f"That has too many brackets: the limit is {MOST_BRACKETS} pairs.")
        self._text = re.sub(rf"^(?:{_PREFIX})?(?:([0-9]+) (?=d[0-9]))?", r"\1", text, flags=re.I)
        self._at = 0
        self._roll = Expression()

    @property
    def rest(self) -> str:
        return self._text[self._at :]

    def rolls(self) -> list[Expression]:
        rolls: list[Expression] = []
        while not rolls or self._take(_NEXT_ROLL):
            times = int(repeat[1]) if (repeat := self._take(_REPEAT)) else 1
            if not 1 <= times <= MOST_ROLLS - len(rolls):
                raise Refusal(f"One command makes from 1 to {MOST_ROLLS} separate rolls.")
            rolls += [self._expression()] * times
        return rolls

    def _take(self, *patterns: str) -> re.Match[str] | None:
        for pattern in patterns:
            if found := re.compile(pattern, re.IGNORECASE).match(self._text, self._at):
                self._at = found.end()
                return found
        return None

    def _since(self, start: int) -> str:
        return re.sub(
            r"(?<![\w!+]) |(?<=\+) (?=[0-9(]|d[0-9])| (?![\w(])",
            "",
            self._text[start : self._at].strip(),
        )

    def _expression(self) -> Expression:
        start, self._roll = self._at, Expression()
        roll = self._roll
        roll.sum = self._sum()
        if not roll.pools:
            raise _not_a_roll(self._text)
        if not any(pool.target for pool in roll.pools):
            roll.target = self._target_of_total()
        roll.written = self._since(start)
        return roll

    def _target_of_total(self) -> Target | None:
        if found := self._take(_LEADERSHIP):
            return Target("<=", int(found["number"]))
        if (target := self._target()) is None:
            return None
        pool, total = self._roll.pools[0], self._roll.sum
        if isinstance(total, Operation) and pool.kept > 2 and target.number <= pool.sides:
            raise Refusal(
                f"That could change each die of {pool.written} or their total. To count "
                "successes, change the target instead: 6d6 3+ for 4+ with +1 to hit."
            )
        if _is_leadership(target, pool):
            self._roll.notes.append(
                "Read as a Leadership test: the total was compared, not each die."
            )
        elif pool.kept > 1:
            self._roll.notes.append(f"The total was compared with {target.number}, not each die.")
        return target

    def _target(self) -> Target | None:
        if found := self._take(*_TARGET):
            sign = found.groupdict().get("sign")
            return Target(_SIGNS.get(sign, str(sign)), int(found["number"]))
        return None

    def _sum(self) -> Sum:
        total = 0 if re.match(_ADDING, self.rest, re.I) else self._product()
        while found := self._take(_ADDING):
            total = Operation("+" if found["plus"] else "-", total, self._product())
        return total

    def _product(self) -> Sum:
        product = self._operand()
        while True:
            if self._take(_MULTIPLYING):
                factor = self._operand()
                if isinstance(product, int) and isinstance(factor, Pool):
                    self._roll.notes.append(
                        f"One roll was multiplied. For separate rolls: {product}#{factor.written}"
                    )
                product = Operation("x", product, factor)
            elif divisor := self._take(r"\s*[/÷]\s*([1-9][0-9]*)(?![0-9d])"):
                product = Operation("/", product, int(divisor[1]))
                self._roll.notes.append("Fractions are rounded up.")
            else:
                return product

    def _operand(self) -> Sum:
        if self._take(r"\s*\("):
            inner = self._sum()
            if not self._take(r"\s*\)"):
                raise Refusal(f"A bracket is not closed before “{self.rest.strip() or 'the end'}”.")
            return inner
        if found := self._take(rf"\s*{_POOL}"):
            return self._pool(found)
        if found := self._take(r"\s*([0-9]+)"):
            return int(found[1])
        raise _not_a_roll(self._text)

    def _pool(self, dice: re.Match[str]) -> Pool:
        pool = Pool(int(dice[1] or 1), 100 if dice[2] == "%" else int(dice[2]))
        if not (pool.count and 2 <= pool.sides <= MOST_SIDES):
            raise Refusal(
                f"{dice[0].strip()} cannot be rolled: it takes a die or more, "
                f"of 2 to {MOST_SIDES} sides."
            )
        while self._modifier(pool):
            pass
        pool.written = self._since(dice.start())
        if pool.keep is not None and not 1 <= pool.keep <= pool.count:
            raise Refusal(
                f"{pool.written} keeps {max(pool.keep, 0)} of {pool.count} dice. "
                f"Keep from 1 to {pool.count}."
            )
        if pool.sides == D66 and (pool.explodes or pool.rerolls_ones):
            raise Refusal("A D66 is read as tens and units, so it cannot explode or reroll ones.")
        if pool.target and pool.kept == 2 and pool.target.sign == ">=" and pool.target.number > 4:
            self._roll.notes.append(  # it may be a spell's difficulty
                f"Each die was counted. For their total: ({dice[0].strip()})>={pool.target.number}"
            )
        self._roll.pools.append(pool)
        return pool

    def _modifier(self, pool: Pool) -> bool:
        """Read one thing more that is done to these dice, and say whether there was one."""
        if pool.keep is None and (found := self._take(*_KEEP)):
            pool.keep, pool.keeps_lowest = int(found["many"] or 1), bool(found["low"])
        elif pool.keep is None and (found := self._take(*_DROP)):
            pool.keep, pool.keeps_lowest = pool.count - int(found["many"] or 1), bool(found["high"])
            pool.drops = True
        elif not pool.rerolls_ones and self._take(_REROLL):
            pool.rerolls_ones = True
        elif not pool.explodes and self._take(r"!(?![!<>=0-9])", rf"\s*i?e{pool.sides}(?![0-9])"):
            pool.explodes = True
        elif pool.target is None:
            start, target = self._at, self._target()
            if target is None or target.number > pool.sides or _is_leadership(target, pool):
                self._at = start
                return False
            pool.target = target
        else:
            return False
        return True


def _is_leadership(target: Target, pool: Pool) -> bool:
    return (pool.kept, pool.sides) == (2, 6) and target.sign in ("<=", "<")
