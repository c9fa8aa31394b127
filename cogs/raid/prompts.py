"""The private cards and forms that a raid's buttons open."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cogs.kit import (
    Button,
    Card,
    Choice,
    Form,
    Menu,
    Question,
    Tone,
    bold,
    card,
    money,
    name_choices,
    person,
    table,
)
from cogs.kit.controls import CHOICES
from cogs.raid.board import heading, next_steps, odds, raid_card, table_steps, townsfolk_steps
from rules.core import counted, listed
from rules.raid import Ask, Burn, Capture, EndRaid, Lose, Search, ShowRaid, Throw, tables
from rules.raid.views import Asked, RaidStatus, Topic


@card
def status(event: RaidStatus) -> Card:
    raid = event.raid
    player = raid.townsfolk_player
    lines = [
        f"Townsmen: {raid.captive_townsmen} of {raid.townsmen} taken",
        f"Inhabitants: {raid.captive_inhabitants} of {raid.inhabitants} taken",
        f"Townsfolk's player: {person(player) if player else 'none yet'}",
    ]
    for name, who in {
        "Burning": [str(number) for number in sorted(raid.burning)],
        "Out of action": event.out_of_action,
        "Surrendered": event.surrendered,
    }.items():
        lines += [f"{name}: {listed(who)}"] if who else []
    controls: list[Button | Menu] = [
        *next_steps(raid)[:-1],
        Button("Casualties", Ask(raid=raid.id, about="losses")),
        *townsfolk_steps(raid),
        *table_steps(raid),
    ]
    if raid.searchable:
        search = Search(raid=raid.id, step=raid.step)
        controls.append(Menu("Search a building", search, "building", _buildings(raid.searchable)))
    left = f"Still to search: {listed(raid.searchable) or 'nothing'}."
    shown = raid_card(event, f"{event.raiders} on a raid", left, lines, controls=controls)
    return replace(shown, in_place=True)


def _buildings(numbers: list[int]) -> list[Choice]:
    return [Choice(f"Building {number}", number) for number in numbers]


def _burn(event: Asked) -> Card:
    raid = event.raid
    torches = [
        Button(
            f"Burn {number}",
            Burn(raid=raid.id, step=raid.step, building=number),
            primary=number in raid.searched,
        )
        for number in sorted(raid.standing, key=lambda number: number not in raid.searched)
    ]
    throw = [Button("Throw a torch", Ask(raid=raid.id, about="throw"))] if torches else []
    return Card(
        "Which building?" if torches else "Everything is burning",
        f"Not yet searched: {listed(raid.searchable)}." if raid.searchable else "",
        [
            "At the start of the Movement phase a warrior can light a building on 4+, "
            "and gives up shooting and fighting to do it.",
            "Each fire covers your tracks by 1, but a burning building cannot be searched.",
        ],
        [*torches, *throw],
        heading=heading(raid),
        tone=Tone.GAME,
    )


def _throw(event: Asked) -> Card | Form:
    raid = event.raid
    if not raid.standing:
        return _burn(event)
    questions = [
        Question(
            "building", "At which building?", choices=_buildings(raid.standing), required=True
        ),
        Question(
            "distance", "How many inches away?", "It flies 2D6, and lights on a 6", required=True
        ),
    ]
    return Form("Throw a torch", Throw(raid=raid.id, step=raid.step), questions)


def _capture(event: Asked) -> Card | Form:
    raid = event.raid
    free = {
        "townsmen": raid.townsmen - raid.captive_townsmen,
        "inhabitants": raid.inhabitants - raid.captive_inhabitants,
    }
    questions = [
        Question(who, f"{who.capitalize()} just put out of action", f"Up to {count}")
        for who, count in free.items()
        if count
    ]
    if not questions:
        return Card("Nobody is left", "You have taken all the townsfolk.", heading=heading(raid))
    if heroes := name_choices(event.heroes):
        questions.append(
            Question("hero", "By which hero, if any?", "That hero gains experience", heroes)
        )
    return Form("Captives", Capture(raid=raid.id, step=raid.step), questions)


def _models(event: Asked, counts: dict[int, int]) -> list[Choice]:
    return [
        Choice(f"{each.name} {model}" if counts[each.id] > 1 else each.name, f"{each.id}.{model}")
        for each in event.warriors
        for model in range(1, counts.get(each.id, 0) + 1)
    ]


def _losses(event: Asked) -> Card:
    raid = event.raid
    standing = {each.id: each.on_their_feet for each in event.warriors}
    lose = partial(Lose, raid=raid.id, step=raid.step)
    menus = [
        Menu(name, command, "models", models, most=CHOICES)
        for name, command, counts in [
            ("Out of action", lose(), standing),
            ("Surrenders", lose(surrender=True), standing),
            ("Take back a casualty", lose(count=-1), raid.out_of_action),
            ("Take back a surrender", lose(count=-1, surrender=True), raid.surrendered),
        ]
        if (models := _models(event, counts))
    ]
    if not menus:
        return Card("Nobody is left to lose", "End the raid with Leave.", heading=heading(raid))
    return Card(
        "Who has been lost?",
        "Those out of action roll for injuries after the raid.",
        ["A warrior caught in combat may surrender instead, and misses the next two battles."],
        menus,
        heading=heading(raid),
        tone=Tone.GAME,
    )


def _leave(event: Asked) -> Card:
    raid = event.raid
    worth = money(raid.jewellery * event.jewellery_price)
    lines = [
        f"Risk of being traced: {bold(odds(raid))}.",
        f"The roll is D6 − {counted(raid.slaves, 'slave')} + {len(raid.burning)} burning. "
        "On 1 or less the townsfolk find your camp and hurt D6 henchmen.",
    ]
    controls = [Button("End the raid", EndRaid(raid=raid.id, step=raid.step), danger=True)]
    if raid.standing and raid.traced_up_to:
        controls.append(Button("Burn first", Ask(raid=raid.id, about="burn")))
    controls.append(Button("Casualties", Ask(raid=raid.id, about="losses")))
    return Card(
        "Is everyone off the table?",
        f"You would leave with {bold(worth)} and {bold(counted(raid.slaves, 'slave'))}.",
        lines,
        controls,
        heading=heading(raid),
        tone=Tone.GAME,
    )


def _rules(event: Asked) -> Card:
    raid = event.raid
    profiles = table(
        ["", *tables.INHABITANT],
        ["Inhab", *tables.INHABITANT.values()],
        ["Towns", *tables.TOWNSMAN.values()],
    )
    return Card(
        "Set-up and profiles",
        lines=[
            f"{bold('The settlement')} has {raid.buildings} buildings in the townsfolk's zone. "
            "If you agree, a big one counts as two or three.",
            "",
            f"{bold('The raiders')} choose an edge, set up first and take the first turn.",
            f"{bold('The townsfolk')} stay 10\" from every edge and from the raiders' zone. "
            "All Townsmen start on the table. Inhabitants go indoors or out, as their player "
            "likes, unless the Townsfolk roll said which.",
            *profiles,
            f"{bold('Inhabitants')} have no armour and strike at S−1. To attack, one must first "
            "pass an Initiative test; if it fails, that model does nothing this turn.",
            f"{bold('Townsmen')} have no armour and strike at their own Strength.",
            "",
            f"{bold('Searching')} takes one Hero or two Henchmen the turn after they enter, "
            "and the building must be empty.",
            f"{bold('Fire')} drives everyone out of a building, and nobody may go back in.",
            f"{bold('Getting away')} from a combat means knocking down every opponent first.",
        ],
        controls=[Button("Show the raid", ShowRaid(raid=raid.id))],
        heading=heading(raid),
        tone=Tone.GAME,
    )


_PROMPTS: dict[Topic, Callable[[Asked], Card | Form]] = {
    "burn": _burn,
    "throw": _throw,
    "capture": _capture,
    "losses": _losses,
    "leave": _leave,
    "rules": _rules,
}


@card
def asked(event: Asked) -> Card | Form:
    shown = _PROMPTS[event.about](event)
    return replace(shown, in_place=True) if isinstance(shown, Card) else shown
