"""The vocabulary that every rule is written in."""

from rules.core import limits
from rules.core.alarm import cancel_alarm, set_alarm
from rules.core.asking import Costly, Unconfirmed, ask_first
from rules.core.chronicle import Section, chronicle
from rules.core.command import AnyCommand, Command, Offer, Query, Refusal, Rolling
from rules.core.dice import Dice, Roll
from rules.core.dispatch import perform, rule
from rules.core.document import Document, Secrecy
from rules.core.draft import Draft
from rules.core.event import Event, Live, Route, chapter_label, player_label, warband_label
from rules.core.family import Family, GameRecord, Orders, Pick, Urgency, Wait, families_of, waiting
from rules.core.hook import Hook
from rules.core.house_rules import GameRules, RuleGroup
from rules.core.model import Model
from rules.core.names import checked_name, checked_text, folded, named
from rules.core.prose import counted, listed, multiple
from rules.core.roll_off import highest_first
from rules.core.steps import Stepped, take_step

__all__ = [
    "AnyCommand", "Command", "Costly", "Dice", "Document", "Draft", "Event", "Family", "GameRecord",
    "GameRules", "Hook", "Live", "Model", "Offer", "Orders", "Pick", "Query", "Refusal", "Roll",
    "Rolling", "Route", "RuleGroup", "Secrecy", "Section", "Stepped", "Unconfirmed",
    "Urgency", "Wait",
    "ask_first", "cancel_alarm", "chapter_label", "checked_name", "checked_text", "chronicle",
    "counted", "families_of", "folded", "highest_first", "limits", "listed", "multiple", "named",
    "perform", "player_label", "rule", "set_alarm", "take_step", "waiting", "warband_label",
]  # fmt: skip
