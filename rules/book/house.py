"""The sheet of house rules."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from rules.book.sheet import BookSheet, Findings
from rules.campaign.worded import WordedRule, keep_worded, worded_rule, worded_rules
from rules.core import Draft, Model, Refusal, folded


class HouseRow(Model):
    rule: str = Field(description="one of the bot's, or the title of one of your own")
    value: str = Field(default="", description="for one of the bot's; empty is the usual value")
    text: str = Field(default="", description="the words of your own rule")


def _current(draft: Draft) -> Iterator[HouseRow]:
    for each in draft.house_rules.listing():
        text = f"{each.description}. Usually {each.default}."
        yield HouseRow(rule=each.name, value=each.value, text=text)
    yield from (HouseRow(rule=each.title, text=each.text) for each in worded_rules(draft))


def _store(draft: Draft, rows: Sequence[tuple[int, HouseRow]], findings: Findings) -> None:
    rules = draft.house_rules
    before = {each.name: each for each in rules.listing()}
    seen: set[str] = set()
    worded: list[WordedRule] = []
    for line, row in rows:
        with findings.at(line):
            if (key := folded(row.rule)) in seen:
                raise Refusal(f"{row.rule} is listed twice. Remove one of the rows.")
            seen.add(key)
            if key in before:
                rules.change(key, row.value or before[key].default)
            elif row.value:
                with findings.at(line, "rule"):
                    rules.named(row.rule)
            else:
                worded.append(worded_rule(row.rule, row.text))
    for each in rules.listing():
        if each.value != (was := before[each.name].value):
            findings.changes.append(f"House rule {each.name} is now {each.value} (it was {was}).")
    with findings.at(()):
        findings.changes += keep_worded(draft, worded)


HOUSE_RULES = BookSheet(
    "House rules",
    HouseRow,
    headed_by=("rule",),
    instructions=(
        "The bot obeys a rule that has a value; one of those stays as it is if you delete its row. "
        "For a rule that is only words, add a title and its text. /campaign rules shows both."
    ),
    current=_current,
    store=_store,
)
