from collections.abc import Iterator
from datetime import timedelta

from cogs.campaign.checklist import checklist_buttons, checklist_lines
from cogs.chapter.cards import STATUS, seal_line
from cogs.kit import Button, Card, Tone, card, cards_of
from cogs.kit.text import bold, channel, code, moment, person, role, signed
from rules.campaign import ShowLog
from rules.campaign.adjusting import Adjusted
from rules.campaign.checklist import ShowChecklist
from rules.campaign.founding import CampaignCreated, Settings
from rules.campaign.house import RuleChanged, RuleList, RuleWorded
from rules.campaign.views import LogPage
from rules.chapter import ShowOrders
from rules.core import listed

ONE_SITTING = timedelta(minutes=10)  # the log gives one time for actions as close as this


@card
def created(event: CampaignCreated) -> Card:
    result = [f"Chapter 1 is open, and {person(event.gm)} is its GM."]
    if event.elsewhere:
        result.append(f"Announcements go to {channel(event.elsewhere)}, not to this thread.")
    return Card(
        f"{event.name} begins",
        "\n".join([*result, *lacking_lines(event.lacking)]),  # read even where embeds are barred
        [
            f"To set it up, now or by {code('/gm checklist')}:",
            *checklist_lines(),
            seal_line(event.fingerprint),
        ],
        [*checklist_buttons(), Button("My orders", ShowOrders()), STATUS],
        tone=Tone.GOOD,
    )


@card
def settings(event: Settings) -> Card:
    gms = f"{role(event.role)}, " if event.role else ""
    return Card(
        "Campaign settings",
        f"Announcements go to {channel(event.channel)}.",
        [
            f"GMs: {gms}the campaign's creator and anyone with Manage Server.",
            f"Time zone: {event.timezone}.",
            *lacking_lines(event.lacking),
        ],
        [Button("The GM's checklist", ShowChecklist())],
    )


def lacking_lines(permissions: list[str]) -> Iterator[str]:
    if permissions:
        yield f"⚠️ The bot lacks {bold(listed(permissions))} in that channel. An admin can allow it."


@card
def rule_changed(event: RuleChanged) -> Card:
    rule = event.rule
    result = f"{rule.name} is now {bold(rule.value)} (it was {event.was})."
    return Card("House rule changed", result, [f"{rule.description}."])


@card
def rule_worded(event: RuleWorded) -> Card:
    return Card("House rule changed", event.change, [event.text] if event.text else [])


@card
def rule_list(event: RuleList) -> Card:
    lines = [line for each in event.worded for line in (bold(each.title), each.text, "")]
    for rule in sorted(event.rules, key=lambda rule: rule.value == rule.default):
        usually = "" if rule.value == rule.default else f" (usually {rule.default})"
        lines += [f"{code(rule.name)} {bold(rule.value)}{usually}", f"{rule.description}.", ""]
    return Card(
        "House rules", lines=[*lines, f"A GM changes one with {code('/gm rule')}."], is_long=True
    )


@card
def adjusted(event: Adjusted) -> Card:
    total = "" if event.total is None else f", now {event.total}"
    return Card(
        f"A GM adjusts {event.warband}",
        f"{event.field.replace('_', ' ').capitalize()} {bold(signed(event.amount))}{total}.",
        [event.reason] if event.reason else [],
    )


@card
def log_page(event: LogPage) -> Card:
    lines, shown = [], None
    for line in event.lines:
        if shown is None or shown - line.at >= ONE_SITTING:
            shown = line.at
            lines.append(moment(line.at, "f"))
        told = [f"{bold(each.title)} {each.result}".strip() for each in cards_of(line.events)]
        lines.append(f"{code(f'#{line.number}') if line.number else '🔒'} " + "\n".join(told))
    controls = [Button("Newer", ShowLog(page=event.page - 1))] if event.page > 1 else []
    controls += [Button("Older", ShowLog(page=event.page + 1))] if event.more else []
    return Card(
        "The log",
        "" if lines else "There is nothing this far back.",
        lines,
        controls,
        heading=f"Page {event.page}",
        in_place=True,
    )
