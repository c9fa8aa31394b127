"""The public cards of ambushes."""

from cogs.battle import battle_card
from cogs.kit import Button, Card, Tone, bold, buttons, card, plain_buttons
from rules.ambush import OpenPlunder
from rules.ambush.ambuscade import AmbushSprung, OddsBeaten, TerrainChosen
from rules.ambush.fighting import CarriedOff
from rules.ambush.informants import Granted
from rules.ambush.model import SCENARIO
from rules.ambush.plunder import ListedLate, PlunderListed, offer_to_waive
from rules.ambush.settling import NothingListed, Plundered


def _heading(battle: int) -> str:
    return f"Battle {battle} · {SCENARIO}"


@card
def granted(event: Granted) -> Card:
    if event.revoked:
        return Card(f"{event.warband} lose their Informants", "Failed ambushes cost them again.")
    result = "A failed ambush costs them no points."
    return Card(f"{event.warband} gain Informants", result, tone=Tone.GOOD)


@card
def sprung(event: AmbushSprung) -> Card:
    title = f"{event.attacker} ambush {event.defender}!"
    return battle_card(event.sheet, title, "Play the Ambuscade when it suits you both.")


@card
def terrain_chosen(event: TerrainChosen) -> Card:
    return battle_card(event.sheet, f"{event.defender} choose {event.terrain} terrain")


@card
def carried_off(event: CarriedOff) -> Card:
    return battle_card(event.sheet, event.title)


@card
def plunder_listed(event: PlunderListed) -> Card:
    return battle_card(event.sheet, "The plunder is listed", "It moves once the result stands.")


@card
def plundered(event: Plundered) -> Card:
    lines = [event.remark] if event.remark else []
    return Card("After the Ambuscade", "\n".join(event.lines), lines, tone=Tone.GAME)


@card
def nothing_listed(event: NothingListed) -> Card:
    return Card(
        "No plunder was listed",
        "If anything was taken or lost, list it. If not, the attacker or a GM says so. "
        "A frozen treasury stays frozen until then, also in the next chapter.",
        controls=[
            Button("List the plunder", OpenPlunder(battle=event.battle)),
            *plain_buttons([offer_to_waive(event.battle)]),
        ],
        heading=_heading(event.battle),
        tone=Tone.GAME,
    )


@card
def listed_late(event: ListedLate) -> Card:
    return Card(
        f"The plunder of {event.versus}",
        "\n".join(event.lines) or "Nothing is listed any more.",
        ["Nothing moves until the other side or a GM confirms."] if event.lines else [],
        buttons(event.offers),
        heading=_heading(event.battle),
        tone=Tone.GAME,
    )


@card
def odds_beaten(event: OddsBeaten) -> Card:
    result = f"Their reputation is now {bold(f'Against All Odds {event.against_all_odds}')}."
    return Card(f"{event.defender} hold their camp", result, heading=SCENARIO, tone=Tone.GOOD)
