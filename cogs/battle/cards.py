from cogs.kit import Card, buttons, card, rolled
from rules.battle.ending import BattleCancelled, BattleFinished, BattleReported
from rules.battle.views import BattleBegun


@card
def begun(event: BattleBegun) -> Card:
    battle, briefing = event.sheet.battle, event.sheet.briefing
    lines = [*map(rolled, event.rolls), *briefing.notes]
    return Card(battle.versus, battle.title, lines, buttons(briefing.offers))


@card
def reported(event: BattleReported) -> Card:
    return Card("Result reported", f"{event.sheet.battle.result}.")


@card
def finished(event: BattleFinished) -> Card:
    return Card(event.sheet.battle.result, event.remark or "")


@card
def cancelled(event: BattleCancelled) -> Card:
    return Card(f"{event.battle.versus} is cancelled", event.remark or "")
