"""Reading and changing house rules."""

from rules.campaign.worded import WordedRule, keep_worded, worded_rule, worded_rules
from rules.chapter import reveal_if_all_ready
from rules.core import Command, Draft, Event, Query, Refusal, folded, named, rule
from rules.core.house_rules import HouseRule
from rules.core.typed import is_nothing


class SetRule(Command):
    tag = "campaign.rule"

    name: str
    value: str
    words: bool = False  # a new rule that is only words, so that a slip in a name makes none


class RuleChanged(Event):
    tag = "campaign.rule_changed"

    rule: HouseRule
    was: str


class RuleWorded(Event):
    tag = "campaign.rule_worded"

    change: str
    text: str


@rule
def set_rule(draft: Draft, command: SetRule) -> None:
    draft.require_gm("change a house rule")
    if command.words or folded(command.name) in (folded(e.title) for e in worded_rules(draft)):
        _word_rule(draft, command.name, command.value)
        return
    was = draft.house_rules.named(command.name).value
    draft.house_rules.change(command.name, command.value)
    draft.announce(RuleChanged(rule=draft.house_rules.named(command.name), was=was))
    reveal_if_all_ready(draft)


def _word_rule(draft: Draft, title: str, text: str) -> None:
    if folded(title) in (each.name for each in draft.house_rules.listing()):
        raise Refusal(f"The bot obeys {title} itself, so leave words out.")
    rules = {folded(each.title): each for each in worded_rules(draft)}
    if is_nothing(text):
        del rules[folded(named(title, rules.values(), "rule in words", lambda e: e.title).title)]
        text = ""
    else:
        old = rules.get(folded(title))
        rules[folded(title)] = new = worded_rule(old.title if old else title, text)
        text = new.text
    if not (changes := keep_worded(draft, list(rules.values()))):
        raise Refusal("The rule already says that, so nothing was changed.")
    draft.announce(RuleWorded(change=changes[0], text=text))


class ShowRules(Query):
    tag = "campaign.rules"


class RuleList(Event):
    tag = "campaign.rule_list"

    rules: list[HouseRule]
    worded: list[WordedRule] = []


@rule
def show_rules(draft: Draft, command: ShowRules) -> None:
    draft.tell(RuleList(rules=draft.house_rules.listing(), worded=list(worded_rules(draft))))


def rule_names(draft: Draft) -> list[str]:
    obeyed = [house_rule.name for house_rule in draft.house_rules.listing()]
    return [*obeyed, *(each.title for each in worded_rules(draft))]


def rule_values(draft: Draft, name: str) -> list[str]:
    house_rule = draft.house_rules.named(name)
    return list(house_rule.choices or dict.fromkeys([house_rule.value, house_rule.default]))
