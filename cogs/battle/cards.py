"""The cards of a battle, from its start to its result."""

from dataclasses import replace

from cogs.battle.scenario import opening_dice
from cogs.battle.sheet import battle_card, form_button, heading, presumed_casualties, without_form
from cogs.kit import Button, Card, Choice, Menu, Tone, bold, buttons, card, code, plain_buttons
from rules.battle import Battle, ShowBattle, Status
from rules.battle.awards import shards_won
from rules.battle.correcting import WinnerCorrected
from rules.battle.ending import BattleCancelled, BattleFinished, BattleReported, StepsOpened
from rules.battle.reporting import BattleDisputed
from rules.battle.starting import BattleChanged
from rules.battle.views import BattleBegun, BattleShown, BattlesListed
from rules.core import Offer, listed
from rules.core.prose import full_stop


@card
def begun(event: BattleBegun) -> Card:
    sheet, battle = event.sheet, event.sheet.battle
    result = "The game is on."
    if battle.scenario:
        result = f"They play {bold(battle.title)}{full_stop(battle.title)}"
    return replace(
        battle_card(sheet, battle.versus, result, opening_dice(event.rolls)),
        heading=f"Battle {battle.id}",
        thread=f"{battle.title}: {battle.versus}",
    )


@card
def changed(event: BattleChanged) -> Card:
    working = opening_dice(event.rolls)
    return battle_card(event.sheet, event.sheet.battle.versus, event.change, working)


@card
def reported(event: BattleReported) -> Card:
    sheet, battle = event.sheet, event.sheet.battle
    reporter = battle.side(battle.reporter)
    title = f"{reporter.name} report a result" if reporter else "A GM reports a result"
    return battle_card(sheet, title, f"{bold(battle.result)}.", opening_dice(event.rolls))


@card
def disputed(event: BattleDisputed) -> Card:
    result = f"{event.by} cannot agree that {event.sheet.battle.result}."
    reason = [f"“{event.reason}”"] if event.reason else []
    shown = battle_card(event.sheet, "The result is disputed", result, reason)
    return replace(shown, tone=Tone.BAD)


@card
def finished(event: BattleFinished) -> Card:
    sheet, battle = event.sheet, event.sheet.battle
    lines = [*sheet.briefing.notes]
    controls: list[Button] = []
    if battle.forfeited:
        lines.append("No injuries, experience or exploration follow a forfeit.")
    else:
        for side in battle.sides:
            if shards := shards_won(battle, side):
                lines.append(f"{side.name}: +{shards} wyrdstone.")
            if bonus := sheet.underdog.get(side.warband):
                lines.append(f"{side.name} were underdogs: +{bonus} XP each.")
        lines += event.upkeep
        if event.returning:
            lines.append(f"Back for the next game: {listed(event.returning)}.")
        if not event.steps_follow:
            advice, controls = _first_steps(battle, event.offers)
            lines += advice
    return Card(battle.result, event.remark or "", lines, controls, heading(battle), Tone.GOOD)


@card
def corrected(event: WinnerCorrected) -> Card:
    battle = event.battle
    lines = [f"It stood as {event.was}. Casualties and injuries stay as they are."]
    return Card(
        battle.result, event.remark, lines, buttons(event.offers), heading(battle), Tone.GOOD
    )


@card
def steps_opened(event: StepsOpened) -> Card:
    advice, controls = _first_steps(event.battle, event.offers)
    return Card("On to the post-battle steps", "", advice, controls, tone=Tone.GAME)


def _first_steps(battle: Battle, offers: list[Offer]) -> tuple[list[str], list[Button]]:
    """The first step closes a side's form, so a form that is missing is asked for ahead of it."""
    if not (owing := without_form(battle)):
        return [], buttons(offers)
    advice = (
        f"No casualties entered for {owing}. If there were any, or kills or objectives, "
        f"press {bold('My casualties')} before the first step."
    )
    controls = [replace(form_button(battle.id), primary=True), *plain_buttons(offers)]
    return [advice, *presumed_casualties(battle)], controls


@card
def cancelled(event: BattleCancelled) -> Card:
    battle = event.battle
    return Card(f"{battle.versus} is cancelled", event.remark or "", heading=heading(battle))


def _standing(battle: Battle) -> str:
    return {
        Status.ARRANGED: "Still to be played.",
        Status.PLAYING: "Under way.",
        Status.REPORTED: f"Reported: {battle.result}.",
        Status.DISPUTED: f"Disputed: {battle.result}.",
        Status.CONFIRMED: f"{battle.result}.",
        Status.CANCELLED: "Cancelled.",
    }[battle.status]


@card
def shown(event: BattleShown) -> Card:
    battle = event.sheet.battle
    return battle_card(event.sheet, battle.versus, _standing(battle))


@card
def battles(event: BattlesListed) -> Card:
    if not event.battles:
        return Card("No battle is under way", f"Begin one with {code('/battle start')}.")
    choices = [Choice(f"{each.id}: {each.title}", each.id, each.versus) for each in event.battles]
    return Card(
        "Unfinished battles",
        lines=[
            f"{bold(f'{each.id}: {each.title}')}, {each.versus}. {_standing(each)}"
            for each in event.battles
        ],
        controls=[Menu("Show a battle", ShowBattle(), "battle", choices)],
    )
