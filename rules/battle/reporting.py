"""Players agree on a result, and a GM rules where they do not."""

from rules.battle.ending import cancel, finish, report
from rules.battle.lifecycle import begin
from rules.battle.lookup import (
    Reference,
    battles_in_reach,
    by_gm,
    own_battle,
    own_side,
    require_part_in,
    side_of_player,
)
from rules.battle.model import Battle, Status
from rules.battle.views import Sheet, offer_to_show, sheet_of
from rules.core import (
    Command,
    Draft,
    Event,
    Refusal,
    Rolling,
    checked_text,
    folded,
    listed,
    named,
    rule,
    take_step,
)
from rules.core.event import Group, Summons
from rules.warband import Warband, warband_names

DRAW = "Draw"


class InBattle(Command):
    battle: Reference = None
    step: int | None = None


class Result(InBattle):
    """A slash command names the winners. A button or menu gives their ids, and none for a draw."""

    names: list[str] = []
    winners: list[int] = []


class Report(Result, Rolling):
    tag = "battle.report"


class Settle(Result, Rolling):
    tag = "battle.settle"


class Forfeit(Result):
    tag = "battle.forfeit"


class Confirm(InBattle, Rolling):
    tag = "battle.confirm"


class Dispute(InBattle):
    tag = "battle.dispute"

    reason: str = ""


class Cancel(InBattle):
    tag = "battle.cancel"

    reason: str = ""


class BattleDisputed(Event):
    tag = "battle.disputed"

    sheet: Sheet
    by: str
    gm: int  # the campaign's creator, who is pinged
    reason: str

    def summons(self) -> Summons:
        return [Group.GMS]


def result_names(draft: Draft) -> list[str]:
    """For autocomplete: the sides of the sender's battles, and a draw."""
    sides = [side for battle in battles_in_reach(draft) for side in battle.sides]
    names = [draft.get(Warband, side.warband).name for side in sides]
    return [*(names or warband_names(draft)), DRAW]


@rule
def report_result(draft: Draft, command: Report) -> None:
    battle, winners = _result(draft, command)
    require_part_in(draft, battle)
    side = side_of_player(draft, battle)
    is_repeat = battle.status is Status.REPORTED and battle.winners == winners
    _move_on(draft, battle, command)
    if is_repeat and side and side.warband in battle.confirmers:
        finish(draft, battle, winners, remark="Both sides reported it.")
    elif is_repeat:
        raise Refusal(f"That is reported already. {_who_confirms(battle)}", offer_to_show(battle))
    else:
        _begin_if_arranged(draft, battle)
        report(draft, battle, winners, side.warband if side else None)


@rule
def confirm(draft: Draft, command: Confirm) -> None:
    battle = _reported(draft, command)
    require_part_in(draft, battle)
    _move_on(draft, battle, command)
    side = side_of_player(draft, battle)
    if side and side.warband in battle.confirmers:
        remark = f"Confirmed by {side.name}."
    elif draft.is_gm:
        remark = by_gm(draft, battle, "Confirmed")
    elif side and not side.took_part:
        raise Refusal(f"{side.name} never reached that battle. {_who_confirms(battle)}")
    else:
        raise Refusal(f"You cannot confirm your own side's report. {_who_confirms(battle)}")
    finish(draft, battle, battle.winners, remark=remark)


@rule
def dispute(draft: Draft, command: Dispute) -> None:
    battle = _reported(draft, command)
    require_part_in(draft, battle)
    _move_on(draft, battle, command)
    side = side_of_player(draft, battle)
    if battle.status is Status.DISPUTED:
        raise Refusal("That result is disputed already, and waits for a GM.", offer_to_show(battle))
    if side and side.warband == battle.reporter:
        raise Refusal("That is your own report. To correct it, send /battle report again.")
    battle.status = Status.DISPUTED
    draft.announce(
        BattleDisputed(
            sheet=sheet_of(draft, battle),
            by=side.name if side else "A GM",
            gm=draft.campaign.creator,
            reason=checked_text(command.reason, "reason"),
        )
    )


@rule
def settle(draft: Draft, command: Settle) -> None:
    draft.require_gm("settle a battle")
    battle, winners = _result(draft, command)
    _move_on(draft, battle, command)
    _begin_if_arranged(draft, battle)
    finish(draft, battle, winners, remark=by_gm(draft, battle, "Settled"))


@rule
def award_forfeit(draft: Draft, command: Forfeit) -> None:
    draft.require_gm("award a forfeit")
    battle, winners = _result(draft, command)
    if not winners:
        raise Refusal("A forfeit needs a winner. To end a game without one, use /battle cancel.")
    finish(draft, battle, winners, forfeit=True, remark=by_gm(draft, battle, "Awarded"))


@rule
def cancel_battle(draft: Draft, command: Cancel) -> None:
    battle = own_battle(draft, command.battle)
    if draft.is_gm:
        remark = by_gm(draft, battle, "Called off")
    elif battle.by_players and not battle.has_report:
        remark = f"Called off by {own_side(draft, battle).name}."
    else:
        raise Refusal(
            "Only a GM can cancel a battle that the campaign arranged or that has a report. "
            "Ask one of this campaign's GMs."
        )
    cancel(draft, battle, f"{remark} {checked_text(command.reason, 'reason')}".strip())


def _result(draft: Draft, command: Result) -> tuple[Battle, list[int]]:
    """The battle that is meant, and its winners in the order of its sides."""
    typed = {folded(name) for name in command.names} - {folded(DRAW)}

    def warbands_of(battle: Battle) -> list[Warband]:
        return [draft.get(Warband, side.warband) for side in battle.sides]

    def has_winners(battle: Battle) -> bool:
        return typed <= {folded(warband.name) for warband in warbands_of(battle)}

    battle = own_battle(draft, command.battle, fits=has_winners)
    options: dict[str, int | None] = {each.name: each.id for each in warbands_of(battle)}
    options.setdefault(DRAW, None)
    chosen = {options[named(name, options, "side in that battle", str)] for name in command.names}
    if None in chosen and len(chosen) > 1:
        raise Refusal("A draw has no winners. Leave the ally out.")
    chosen.update(command.winners)
    winners = [side.warband for side in battle.sides if side.warband in chosen]
    if len(winners) > 1 and all(side.warband in winners for side in battle.contenders):
        raise Refusal("Not every side can win. If nobody lost, report a draw.")
    return battle, winners


def _reported(draft: Draft, command: InBattle) -> Battle:
    battle = own_battle(draft, command.battle, prefer=lambda battle: battle.has_report)
    if not battle.has_report:
        raise Refusal(f"Battle {battle.id} has no result yet. Give one with /battle report.")
    return battle


def _begin_if_arranged(draft: Draft, battle: Battle) -> None:
    """People play first and tell the bot afterwards."""
    if battle.status is Status.ARRANGED:
        begin(draft, battle, quietly=True)


def _move_on(draft: Draft, battle: Battle, command: InBattle) -> None:
    take_step(draft, battle, command.step, offer_to_show(battle))


def _who_confirms(battle: Battle) -> str:
    others = [side.name for side in battle.sides if side.warband in battle.confirmers]
    return f"It waits for {listed([*others, 'a GM'], 'or')} to press Confirm."
