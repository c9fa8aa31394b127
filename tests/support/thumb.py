"""A player who only taps: it turns any control on any card into the command that it would give."""

import json

from bot.history import unpacked
from cogs.kit import Button, Menu, cards_of
from cogs.kit.controls import custom_id, read_control
from rules.warband import Purse
from rules.warband.treasury import GoldMoved


def controls_of(outcome):
    """Every button, menu and form on the cards of an outcome."""
    cards = [card for letter in outcome.letters for card in cards_of(letter.events)]
    controls = [each for card in cards for each in ([card.form] if card.form else card.controls)]
    return [
        each
        for each in controls
        if not isinstance(each.command, str) and getattr(each, "choices", True)
    ]


def tap(control, random):
    """Through the control's id, as Discord would send it. Bad answers raise a Refusal."""
    if isinstance(control, Button):
        data = {"custom_id": custom_id(1, control.command)}
    elif isinstance(control, Menu):
        values = _some(control.choices, control.least, control.most, random)
        data = {"custom_id": custom_id(1, control.command, control.field), "values": values}
    else:
        answers = [{"component": _answer(question, random)} for question in control.questions]
        data = {"custom_id": custom_id(1, control.command), "components": answers}
    return read_control(data)[1]


def _some(choices, least, most, random):
    count = min(random.randint(least, max(min(most, 3), least)), len(choices))
    return [str(choice.value) for choice in random.sample(list(choices), count)]


def _answer(question, random):
    if question.choices:
        values = _some(question.choices, int(question.required), question.most, random)
        return {"custom_id": question.field, "values": values}
    typed = str(random.randint(1, 6)) if question.required or random.random() < 0.3 else ""
    return {"custom_id": question.field, "value": question.default or typed}


def gold_by_the_log(game):
    """What each warband holds, going by nothing but the amounts in the stored log."""
    gold = {}
    sql = "SELECT entry FROM log WHERE campaign = ? ORDER BY position"
    for (entry,) in game.wait(game.store.database.rows(sql, game.id)):
        for event in (told["event"] for told in json.loads(unpacked(entry))["told"]):
            if issubclass(GoldMoved.tagged(event["tag"]), GoldMoved):
                moved = event["data"]
                gold[moved["warband"]] = gold.get(moved["warband"], 0) + moved["amount"]
                assert moved["reason"] and moved["balance"] == gold[moved["warband"]] >= 0
    return {warband: amount for warband, amount in gold.items() if amount}


def gold_in_the_purses(game):
    return {
        purse.id: purse.gold for purse in game.read(lambda draft: draft.all(Purse)) if purse.gold
    }
