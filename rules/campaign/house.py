"""Reading and changing house rules."""

from rules.chapter import reveal_if_all_ready
from rules.core import Command, Draft, Event, Query, rule
from rules.core.house_rules import HouseRule


class SetRule(Command):
    tag = "campaign.rule"

    name: str
    value: str


class RuleChanged(Event):
    tag = "campaign.rule_changed"

    rule: HouseRule
    was: str


@rule
def set_rule(draft: Draft, command: SetRule) -> None:
    draft.require_gm("change a house rule")
    was = draft.house_rules.named(command.name).value
    draft.house_rules.change(command.name, command.value)
    draft.announce(RuleChanged(rule=draft.house_rules.named(command.name), was=was))
    reveal_if_all_ready(draft)


class ShowRules(Query):
    tag = "campaign.rules"


class RuleList(Event):
    tag = "campaign.rule_list"

    rules: list[HouseRule]


@rule
def show_rules(draft: Draft, command: ShowRules) -> None:
    draft.tell(RuleList(rules=draft.house_rules.listing()))


def rule_names(draft: Draft) -> list[str]:
    return [house_rule.name for house_rule in draft.house_rules.listing()]


def rule_values(draft: Draft, name: str) -> list[str]:
    house_rule = draft.house_rules.named(name)
    return list(house_rule.choices or dict.fromkeys([house_rule.value, house_rule.default]))
