"""The warband builder, driven only by the controls on its own pages."""

from dataclasses import replace

from cogs.kit import Button, cards_of
from cogs.kit.controls import custom_id, read_control, rows_of
from cogs.kit.text import Voice
from rules.warband.builder import Build
from rules.warband.builder_pages import Page


class Builder:
    def __init__(self, game, actor, **which):
        self.game, self.actor = game, replace(actor, from_card=True)
        self.do(Build(**which))

    def do(self, command):
        self.outcome = self.game.do(self.actor, command)
        events = [*self.outcome.handouts, *(told.event for told in self.outcome.told)]
        self.page = next((each for each in events if isinstance(each, Page)), events[0])
        [self.card] = cards_of([self.page])
        assert len(rows_of(self.card.controls, 999_999, Voice({}))) <= 5
        return self

    def command(self, label):
        for control in self.card.controls:
            if isinstance(control, Button) and control.label == label:
                return read_control({"custom_id": custom_id(1, control.command)})[1]
            for choice in getattr(control, "choices", ()):
                if choice.label == label:
                    id = custom_id(1, control.command, control.field)
                    return read_control({"custom_id": id, "values": [choice.value]})[1]
        raise AssertionError(f"nothing offers {label}")

    def tap(self, *labels):
        for label in labels:
            self.do(self.command(label))
        return self
