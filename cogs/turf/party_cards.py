"""Parties: their orders, their retreats, and where newcomers appear."""

from cogs.kit import (
    Button,
    Card,
    Choice,
    Form,
    Question,
    Tone,
    bold,
    buttons,
    card,
    code,
    menu_of,
    plain_buttons,
)
from cogs.kit.controls import CHOICES
from cogs.turf.board import HEADING
from rules.turf import Regroup
from rules.turf.orders import RegroupForm
from rules.turf.recruits import OpenStations, Stationed
from rules.turf.retreats import FellBack
from rules.turf.revealing import OrdersAmended
from rules.turf.views import Asked
from rules.turf.worksheet import PartiesShown


@card
def parties(event: PartiesShown) -> Card:
    return Card(
        f"The parties of {event.warband}",
        lines=event.orders.lines,
        controls=[*map(menu_of, event.orders.picks), *plain_buttons(event.orders.offers)],
        heading=HEADING,
        tone=Tone.SECRET,
        in_place=True,
    )


@card
def regroup_form(event: RegroupForm) -> Form:
    warriors = [Choice(name, name, where) for name, where in event.warriors.items()]
    heads = [Choice(f"{name}'s party", name, street) for name, street in event.parties.items()]
    questions = [
        Question(
            f"warriors.{start}",
            "Who else?" if start else "Who changes party?",
            None if start else "All from one street. Every party needs a Hero.",
            warriors[start : start + CHOICES],
            most=CHOICES,
        )
        for start in range(0, len(warriors), CHOICES)
    ]
    if len(heads) > 1:
        questions += [
            Question("merge", "Or a whole party", choices=heads[:CHOICES]),
            Question("join", "To join", "Leave it empty for a new party.", heads[:CHOICES]),
        ]
    return Form("Split or merge", Regroup(warband=event.warband, chapter=event.chapter), questions)


@card
def amended(event: OrdersAmended) -> Card:
    title = f"Not every order of {event.warband} could be followed"
    return Card(title, "\n".join(event.faults), heading=HEADING, tone=Tone.SECRET)


@card
def asked(event: Asked) -> Card:
    controls = plain_buttons(event.offers)
    return Card(event.question, event.text, [], controls, HEADING, Tone.GAME, in_place=True)


@card
def fell_back(event: FellBack) -> Card:
    lines = [
        *event.done,
        *(f"{each.party} must leave {bold(each.street)}." for each in event.routed),
    ]
    first = f"If anyone went out of action, {code('/postbattle injuries')} comes first."
    return Card(
        f"{event.warband} {'must retreat' if event.routed else 'fall back'}",
        "\n".join(lines),
        [first] if event.routed and event.injuries_first else [],
        buttons([offer for each in event.routed for offer in each.offers]),
        heading=HEADING,
        tone=Tone.BAD,
    )


@card
def stationed(event: Stationed) -> Card:
    elsewhere = Button("Somewhere else", OpenStations(warband=event.warband))
    controls = [elsewhere] if event.may_choose else []
    return Card(f"{event.who}: in {event.street}", "", [], controls, HEADING, Tone.GAME)
