"""The private cards and forms of a hunt."""

from dataclasses import replace

from cogs.kit import Button, Card, Choice, Form, Question, Tone, bold, card, name_choices
from cogs.treasure.board import choice, heading, hunt_card, picture, to_come
from cogs.treasure.cards import counter_text
from cogs.treasure.picture import letter
from rules.core import counted, listed
from rules.treasure import Falter, ShowGroups, ShowHunt, Split, TurnCounter, tables
from rules.treasure.gathering import Groups
from rules.treasure.rewards import face_down
from rules.treasure.views import Asked, HuntStatus


@card
def groups(event: Groups) -> Card | Form:
    if event.edit:
        question = Question(
            "split",
            "One group a line",
            "Two or three models, a large one counting as two, and at most one Hero",
            default="\n".join(group.label for group in event.groups),
            required=True,
            long=True,
        )
        return Form("Your groups", Split(battle=event.battle), [question])
    lines = [
        f"• {group.label}" + (f" (zone {group.zone})" if group.zone else "")
        for group in event.groups
    ]
    controls = [Button("Show the hunt", ShowHunt(battle=event.battle))]
    if event.deployed:
        result = "Those with a zone have come on."
    else:
        result = "Your own split." if event.is_own else "The bot's split, unless you change it."
        controls.insert(0, Button("Change", ShowGroups(battle=event.battle, edit=True)))
    return Card(
        f"The groups of {event.name}",
        result,
        lines,
        controls,
        heading=f"{tables.SCENARIO}, battle {event.battle}",
        tone=Tone.GAME,
        in_place=True,
    )


@card
def status(event: HuntStatus) -> Card:
    hunt, lines = event.hunt, []
    for hunter in hunt.hunters:
        state = "out" if hunter.out else f"{counted(len(hunter.reserves), 'group')} to come"
        lines.append(f"{bold(f'{letter(hunt, hunter)}: {hunter.name}')} · {state}")
        lines += [f"Zone {group.zone}: {group.label}" for group in hunter.groups if group.zone]
        lines += [
            f"Counter {each.number}: {counter_text(each)}"
            for each in hunt.turned
            if each.warband == hunter.warband
        ]
    if hunt.with_counters:
        lines += ["", f"Face down: {listed(face_down(hunt)) or 'none'}."]
    title, result = "The table", "In turn order, with where each group came on."
    shown = hunt_card(event, title, result, lines, [picture(hunt)], goes_on=not event.decided)
    return replace(shown, is_long=True, in_place=True)


@card
def asked(event: Asked) -> Card | Form:
    return _counter(event) if event.counters else _losing(event)


def _counter(event: Asked) -> Form:
    hunt = event.hunt
    counters = [Choice(f"Counter {number}", number) for number in event.counters]
    questions = [Question("number", "Which counter?", choices=counters, required=True)]
    if heroes := name_choices(event.heroes):
        hint = "Treasure gives the hero 1 XP"
        questions.append(Question("hero", "Which hero is touching it, if any?", hint, heroes))
    return Form("Turn a counter", TurnCounter(battle=hunt.id, step=hunt.step), questions)


def _losing(event: Asked) -> Card:
    hunt = event.hunt
    hunter = hunt.hunter(event.warband)
    send, rout = choice(hunt, hunter)
    wiped = Falter(battle=hunt.id, step=hunt.step, warband=hunter.warband, how="wiped")
    controls = [send, rout]
    if not hunter.must_choose:
        controls = [] if hunter.sending else [Button("Nothing left on the table", wiped)]
        controls += [rout] if hunter is hunt.current else []
    return Card(
        f"Is it going badly for {hunter.name}?",
        to_come(hunter),
        ["There are no rout tests here, but you may rout in your own turn."],
        controls,
        heading=heading(hunt),
        tone=Tone.GAME,
        in_place=True,
    )
