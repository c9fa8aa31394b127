"""House rules that are only words: the bot keeps and shows them, and the players apply them."""

from collections.abc import Sequence

from rules.core import Draft, Refusal, Secrecy, checked_name, checked_text
from rules.core.document import FrozenDocument
from rules.core.frozen import Frozen

MOST_WORDED = 100


class WordedRule(Frozen):
    title: str
    text: str


class WordedRules(FrozenDocument):
    tag = "worded_rules"
    secrecy = Secrecy.PUBLIC

    kept: tuple[WordedRule, ...] = ()


def worded_rules(draft: Draft) -> tuple[WordedRule, ...]:
    own = draft.find(WordedRules)
    return own.kept if own else ()


def worded_rule(title: str, text: str) -> WordedRule:
    title = checked_name(title, "rule's title")
    if not (text := checked_text(text, "rule")):
        raise Refusal(f"“{title}” has neither a value nor a text. Give it one.")
    return WordedRule(title=title, text=text)


def keep_worded(draft: Draft, rules: Sequence[WordedRule]) -> list[str]:
    """Make these the campaign's worded rules, and return what that changes."""
    if len(rules) > MOST_WORDED:
        raise Refusal(f"That makes {len(rules)} rules in words; the limit is {MOST_WORDED}.")
    old = {each.title: each for each in worded_rules(draft)}
    changes = [
        f"House rule “{each.title}” {'changed' if was else 'added'}."
        for each in rules
        if (was := old.pop(each.title, None)) != each
    ]
    changes += [f"House rule “{title}” removed." for title in old]
    if changes:
        draft.add(WordedRules(kept=tuple(rules)))
    return changes
