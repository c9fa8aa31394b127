"""The card that every step of a battle shares: its sides, and what can be done next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cogs.battle.scenario import briefing, details
from cogs.kit import Button, Card, Choice, Menu, Tone, bold, code, person, plain_buttons
from cogs.kit.layout import fits_a_screen
from rules.battle import Confirm, Dispute, OpenForm, Report, Role, Settle, Sheet, Side, Status
from rules.battle.briefing import ShowScenario
from rules.battle.model import Battle, Missing
from rules.battle.scenarios import Scenario
from rules.battle.starting import BeginBattle, ChooseRole, ChooseScenario
from rules.battle.tables import table_for
from rules.core import counted, listed, multiple
from rules.core.seats import is_seat


def heading(battle: Battle) -> str:
    return f"Battle {battle.id} · {battle.title}" if battle.scenario else f"Battle {battle.id}"


def battle_card(sheet: Sheet, title: str, result: str = "", working: Sequence[str] = ()) -> Card:
    shown = _card(sheet, title, result, working, brief=False)
    if len(sheet.battle.sides) > 2 and not fits_a_screen(shown):
        return _card(sheet, title, result, working, brief=True)
    return shown


def _card(sheet: Sheet, title: str, result: str, working: Sequence[str], brief: bool) -> Card:
    battle = sheet.battle
    lines = list(working)
    if battle.status in (Status.ARRANGED, Status.PLAYING):
        lines += ["", *(line for side in battle.sides for line in _side(sheet, side, brief))]
    if notes := [*sheet.briefing.notes, *_notes(sheet)]:
        lines += ["", *notes]
    offers = plain_buttons(sheet.briefing.offers)
    controls = list(_controls(sheet))
    # During the game a family's own buttons are wanted before the result's.
    controls = [*offers, *controls] if battle.status is Status.PLAYING else [*controls, *offers]
    if battle.role_chooser:
        controls.sort(key=lambda control: not (isinstance(control, Button) and control.primary))
    shown = Card(title, result, lines, controls, heading(battle), Tone.GAME)
    if battle.status is Status.PLAYING and sheet.scenario:
        return _with_scenario(shown, sheet.scenario, battle)
    return shown


def _with_scenario(card: Card, scenario: Scenario, battle: Battle) -> Card:
    """Add as much of the scenario as the screen has room for, and a button for the rest."""
    brief = list(briefing(scenario, battle))
    whole = replace(card, lines=[*card.lines, *brief, *details(scenario, battle)])
    if fits_a_screen(whole):
        return whole
    rules = Button("Rules and awards", ShowScenario(battle=battle.id))
    card = replace(card, lines=list(filter(None, card.lines)), controls=[*card.controls, rules])
    shorter = (replace(card, lines=[*card.lines, *part]) for part in (brief, brief[-1:]))
    return next(filter(fits_a_screen, shorter), card)


def form_button(battle: int) -> Button:
    return Button("My casualties", OpenForm(battle=battle))


def _form_buttons(sheet: Sheet) -> Iterator[Button]:
    """A GM who plays both sides needs a button for each."""
    yield form_button(sheet.battle.id)
    for side in sheet.battle.sides:
        if is_seat(sheet.players[side.warband]):
            yield Button(f"GM: {side.name}", OpenForm(battle=sheet.battle.id, warband=side.warband))


def _side(sheet: Sheet, side: Side, brief: bool) -> Iterator[str]:
    """In brief it has neither the player nor why anyone is missing, which its roster tells."""
    who = list(filter(None, [bold(side.name), side.role]))
    facts = [f"Rating {side.rating}"]
    if sheet.battle.status is not Status.ARRANGED:
        facts.append(counted(side.models, "model") if side.took_part else "not here yet")
    if bonus := sheet.underdog.get(side.warband):
        facts.append(f"underdog +{bonus} XP")
    if brief:
        yield " · ".join([*who, *facts])
        if side.missing:
            yield f"Missing: {listed(map(absentees, side.missing))}"
    else:
        yield " · ".join([*who, person(sheet.players[side.warband])])
        yield " · ".join(facts)
        yield from map(_missing, side.missing)
    yield from sheet.reminders.get(side.warband, ())


def absentees(missing: Missing) -> str:
    """Name those who sit a game out, with their number if they are part of a group."""
    return f"{missing.models} of {missing.name}" if missing.models else missing.name


def _missing(missing: Missing) -> str:
    who = absentees(missing)
    until = "this game" if missing.games == 1 else counted(missing.games, "game")
    return f"Missing: {who} ({missing.reason})" + f", back after {until}" * bool(missing.games)


def _notes(sheet: Sheet) -> Iterator[str]:
    battle = sheet.battle
    if battle.status is Status.ARRANGED and battle.on_hold:
        yield battle.on_hold
    if battle.status is Status.PLAYING:
        if chooser := battle.side(battle.scenario_chooser):
            yield f"{bold(chooser.name)} pick the scenario."
        if chooser := battle.side(battle.role_chooser):
            yield f"{bold(chooser.name)} choose whether to attack or defend."
    if battle.has_report and (owing := without_form(battle)):
        yield f"No casualties entered yet for {owing}."
        yield from presumed_casualties(battle)
    if battle.status is Status.REPORTED:
        players = (sheet.players[warband] for warband in battle.confirmers)
        others = [person(player) for player in players if not is_seat(player)]
        yield f"Nothing counts until {listed([*others, 'a GM'], 'or')} confirms."
    if battle.status is Status.DISPUTED:
        yield f"A GM settles it, unless the players agree on a new {code('/battle report')}."


def without_form(battle: Battle) -> str:
    return listed(
        side.name for side in battle.sides if side.took_part and not side.has_said_who_fell
    )


def presumed_casualties(battle: Battle) -> Iterator[str]:
    for side in battle.sides:
        if not side.has_said_who_fell and (fallen := battle.out_of_action(side)):
            who = listed(multiple(side.names.get(id, "a warrior"), n) for id, n in fallen.items())
            yield f"Out of action unless {side.name} say otherwise: {who}."


def _controls(sheet: Sheet) -> Iterator[Button | Menu]:
    battle = sheet.battle
    id, step = battle.id, battle.step
    if battle.status is Status.ARRANGED and not battle.on_hold:
        yield Button("Start the game", BeginBattle(battle=id), primary=True)
    elif battle.status is Status.PLAYING:
        if battle.scenario_chooser:
            scenarios = [
                Choice(name, name) for name in sheet.scenarios or table_for(len(battle.sides))
            ]
            yield Menu("Pick the scenario", ChooseScenario(battle=id), "name", scenarios)
        if battle.role_chooser:
            yield Button("Attack", ChooseRole(battle=id, role=Role.ATTACKER), primary=True)
            yield Button("Defend", ChooseRole(battle=id, role=Role.DEFENDER), primary=True)
        yield from _form_buttons(sheet)
        yield from _results(battle, Report)
    elif battle.status is Status.REPORTED:
        yield Button("Confirm", Confirm(battle=id, step=step), primary=True)
        yield Button("Dispute", Dispute(battle=id, step=step), danger=True)
    elif battle.status is Status.DISPUTED:
        yield from _results(battle, Settle, "GM: ")
    if battle.has_report:
        yield from _form_buttons(sheet)


def _results(battle: Battle, kind: type[Report | Settle], who: str = "") -> Iterator[Button | Menu]:
    draw = kind(battle=battle.id, step=battle.step)
    if len(battle.sides) > 2:
        sides = [Choice(side.name, side.warband) for side in battle.sides]
        yield Menu(f"{who}Who won?", draw, "winners", sides, most=len(sides) - 1)
    else:
        for side in battle.sides:
            yield Button(
                f"{who}{side.name} won", draw.model_copy(update={"winners": [side.warband]})
            )
    yield Button(f"{who}Draw", draw)
