"""What the cards of a hunt share: the picture, and what can be done next."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cogs.kit import Attachment, Button, Card, Tone, bold, person, plain_buttons
from cogs.treasure.picture import draw_table
from rules.battle.model import battle_game
from rules.core import counted
from rules.fight import attack_offers
from rules.treasure import Ask, EndTurn, Falter, Hunt, HuntEvent, ShowHunt, tables
from rules.treasure.model import Hunter
from rules.treasure.rewards import face_down


def heading(hunt: Hunt) -> str:
    return f"{tables.SCENARIO}, battle {hunt.id}" + (f", turn {hunt.turn}" if hunt.turn else "")


def to_come(hunter: Hunter) -> str:
    if not hunter.reserves:
        return "No group is left to come."
    return f"{counted(len(hunter.reserves), 'group')} still to come."


def picture(hunt: Hunt, new_zone: int | None = None) -> Attachment:
    return Attachment("zones.png", partial(draw_table, hunt, new_zone))


def hunt_card(
    event: HuntEvent,
    title: str,
    result: str,
    lines: Sequence[str] = (),
    attachments: Sequence[Attachment] = (),
    tone: Tone = Tone.GAME,
    goes_on: bool = True,
) -> Card:
    hunt = event.hunt
    shown = Card(title, result, lines, heading=heading(hunt), tone=tone, attachments=attachments)
    if not goes_on:
        return shown
    undecided = [hunter for hunter in hunt.standing if hunter.must_choose]
    task = "to choose now" if undecided else "to play"
    waited_for = [
        f"{bold(hunter.name)} {task}: {person(event.players[hunter.warband])}"
        for hunter in undecided or [hunt.current]
    ]
    controls = [
        button for hunter in undecided for button in choice(hunt, hunter, len(undecided) > 1)
    ]
    return replace(shown, lines=[*lines, *waited_for], controls=controls or _next_steps(hunt))


def choice(hunt: Hunt, hunter: Hunter, by_name: bool = False) -> list[Button]:
    who = f": {hunter.name}" if by_name else ""
    falter = partial(Falter, battle=hunt.id, step=hunt.step, warband=hunter.warband)
    return [
        Button(f"Send a group{who}", falter(how="send"), primary=True),
        Button(f"Rout{who}", falter(how="rout"), danger=True),
    ]


def _next_steps(hunt: Hunt) -> list[Button]:
    steps = [Button("End turn", EndTurn(battle=hunt.id, step=hunt.step), primary=True)]
    steps += plain_buttons(attack_offers(battle_game(hunt.id)))
    if hunt.with_counters and face_down(hunt):
        steps.append(Button("Turn a counter", Ask(battle=hunt.id, about="counter")))
    return [
        *steps,
        Button("Table", ShowHunt(battle=hunt.id)),
        Button("Wiped out or routing", Ask(battle=hunt.id, about="losing")),
    ]
