"""The GM's checklist, which is on a campaign's first card and comes again by `/gm checklist`."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from cogs.kit import Button, Card, Form, Question, bold, card, with_commands
from rules.campaign import SetUp, ShowRules
from rules.campaign.checklist import AskStep, Checklist, Step, StepAsked
from rules.chapter import OfferScenarios, SetRhythm
from rules.warband.builder import Build

_STEPS = {
    Step.ZONE: (Button("Time zone", AskStep(step=Step.ZONE)), "and other GMs: /gm setup"),
    Step.WARBANDS: (
        Button("Warbands", Build()),
        "built here by each player, or brought by /warband import",
    ),
    Step.GAMES: (
        Button("Scenarios", AskStep(step=Step.GAMES)),
        "if the bot is to pair you. Or a map: /turf setup",
    ),
    Step.DEADLINE: (Button("Deadline", AskStep(step=Step.DEADLINE)), "for weekly orders"),
    Step.RULES: (Button("House rules", ShowRules()), "and /gm book"),
}


def checklist_lines(done: Collection[Step] = ()) -> list[str]:
    steps = [
        f"{'✅' if step in done else '⬜'} {bold(button.label)}, {with_commands(why)}"
        for step, (button, why) in _STEPS.items()
    ]
    return [*steps, with_commands("Two warbands are enough to /battle start. Lost? /help")]


def checklist_buttons(done: Collection[Step] = ()) -> list[Button]:
    """Return a button for each step, those that are still to do first."""
    steps = sorted(Step, key=lambda step: step in done)
    return [replace(_STEPS[step][0], primary=step is steps[0]) for step in steps]


@card
def checklist(event: Checklist) -> Card:
    return Card(
        "The GM's checklist",
        f"{len(event.done)} of {len(Step)} done.",
        checklist_lines(event.done),
        checklist_buttons(event.done),
        in_place=True,
    )


@card
def step_asked(event: StepAsked) -> Form:
    ask = partial(Question, required=True)
    if event.step is Step.ZONE:
        hint = f"Such as Europe/Berlin or New York. It is {event.timezone} now"
        return Form("The campaign's time zone", SetUp(), [ask("timezone", "Zone or city", hint)])
    if event.step is Step.GAMES:
        hint, names = "With commas between them, your own too", ", ".join(event.scenarios)
        question = ask("scenarios", "For the players to rank", hint, default=names, long=True)
        return Form("Scenarios on offer", OfferScenarios(scenarios=""), [question])
    hint = f"Such as friday 20:00, in {event.timezone} time; off for none"
    return Form("A weekly deadline", SetRhythm(when=""), [ask("when", "Day and hour", hint)])
