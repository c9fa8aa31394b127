"""Each player's choice of how they are told that they must act."""

from typing import Literal

from rules.core import Command, Draft, Event, Query, rule
from rules.core.campaign import Preferences


class SetNotifications(Command):
    tag = "orders.notify"
    after_end = True

    by: Literal["mention", "dm"] = "mention"


class ShowNotifications(Query):
    tag = "orders.notifications"


class Notifications(Event):
    tag = "campaign.notifications"

    by_dm: bool


@rule
def set_notifications(draft: Draft, command: SetNotifications) -> None:
    preferences = draft.ensure(Preferences, draft.sender)
    preferences.notify_by_dm = command.by == "dm"
    preferences.dms |= preferences.notify_by_dm
    draft.tell(Notifications(by_dm=preferences.notify_by_dm))


@rule
def show_notifications(draft: Draft, command: ShowNotifications) -> None:
    preferences = draft.find(Preferences, draft.sender) or Preferences()
    draft.tell(Notifications(by_dm=preferences.is_summoned_by_dm))
