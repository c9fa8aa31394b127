from collections.abc import Iterator

from cogs.chapter.cards import STATUS, seal_line
from cogs.kit import (
    Button,
    Card,
    Tone,
    bold,
    buttons,
    card,
    cards_of,
    channel,
    code,
    moment,
    person,
    role,
    signed,
)
from rules.campaign import ShowLog
from rules.campaign.adjusting import Adjusted
from rules.campaign.founding import CampaignCreated, Settings
from rules.campaign.house import RuleChanged, RuleList, RuleWorded
from rules.campaign.notifying import ShowNotifications
from rules.campaign.views import LogPage, Status
from rules.chapter import ShowOrders
from rules.core import Wait, listed


@card
def created(event: CampaignCreated) -> Card:
    result = [f"Chapter 1 is open, and {person(event.gm)} is its GM."]
    if event.elsewhere:
        result.append(f"Announcements go to {channel(event.elsewhere)}, not to this thread.")
    return Card(
        f"{event.name} begins",
        "\n".join([*result, *lacking_lines(event.lacking)]),  # read even where embeds are barred
        [
            f"Found a warband with {code('/warband create')}, "
            f"or bring yours with {code('/warband import')}. {code('/help')} shows the way.",
            seal_line(event.fingerprint),
        ],
        [Button("My orders", ShowOrders()), STATUS],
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
    return Card("House rules", lines=[*lines, f"A GM changes one with {code('/gm rule')}."])


@card
def adjusted(event: Adjusted) -> Card:
    total = "" if event.total is None else f", now {event.total}"
    return Card(
        f"A GM adjusts {event.warband}",
        f"{event.field.replace('_', ' ').capitalize()} {bold(signed(event.amount))}{total}.",
        [event.reason] if event.reason else [],
    )


@card
def status(event: Status) -> Card:
    lines = []
    if event.yours:
        lines += [bold("For you to do"), *(f"• {wait.text}" for wait in event.yours), ""]
    if event.others:
        lines += [bold("Waiting for"), *map(_waiting_for, event.others), ""]
    lines.append(bold("Warbands"))
    lines += [
        f"{each.name} · {person(each.player)} · rating {each.rating}" for each in event.warbands
    ]
    if not event.warbands:
        lines.append(f"None yet. Found one with {code('/warband create')}.")
    offers = {repr(wait.offer.command): wait.offer for wait in event.yours if wait.offer}
    return Card(
        event.name,
        "" if event.yours else "Nothing is waiting for you.\n",
        lines,
        [*buttons(list(offers.values())), Button("Notifications", ShowNotifications())],
        heading=f"Ended in chapter {event.chapter}" if event.ended else f"Chapter {event.chapter}",
    )


def _waiting_for(wait: Wait) -> str:
    return f"• {person(wait.player) if wait.player else 'A GM'} · {wait.text}"


@card
def log_page(event: LogPage) -> Card:
    lines = []
    for line in event.lines:
        lines.append(f"{code(f'#{line.number}') if line.number else '🔒'} {moment(line.at, 'f')}")
        lines += [f"{bold(each.title)} {each.result}".strip() for each in cards_of(line.events)]
        lines.append("")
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
