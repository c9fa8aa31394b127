"""Players agree on a result, and a GM rules where they do not."""

from functools import partial

from rules.battle.correcting import can_swap, confirmed_battle, swap_winners, take_result_back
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
from rules.battle.views import SheetEvent, offer_to_show, sheet_of
from rules.core import Command, Draft, Refusal, Rolling, listed, rule, take_step
from rules.core.event import Group, Summons
from rules.core.names import checked_text, folded, named
from rules.core.seats import is_seat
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


class BattleDisputed(SheetEvent):
    tag = "battle.disputed"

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
        remark = by_gm(draft, battle, "Confirmed") if is_seat(draft.player) else None
        finish(draft, battle, winners, remark=remark or "Both sides reported it.")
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
    # A GM's warband agrees in the GM's name, or he could confirm his own win unnoticed.
    if side and side.warband in battle.confirmers and not is_seat(draft.player):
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
            gm=draft.charter.creator,
            reason=checked_text(command.reason, "reason"),
        )
    )


@rule
def settle(draft: Draft, command: Settle) -> None:
    draft.require_gm("settle a battle")
    fits = partial(_has_winners, draft, command)
    # A button with a step was made to settle a game under way, and must not overturn a result.
    if command.step is None and (battle := confirmed_battle(draft, command.battle, fits)):
        _correct(draft, battle, _winners(draft, command, battle))
        return
    battle, winners = _result(draft, command)
    _move_on(draft, battle, command)
    rule_on(draft, battle, winners, "Settled")


def rule_on(
    draft: Draft, battle: Battle, winners: list[int], done: str, *, forfeit: bool = False
) -> None:
    """Let a GM's result stand. `done` opens the remark on its card."""
    if not forfeit:
        _begin_if_arranged(draft, battle)
    finish(draft, battle, winners, forfeit=forfeit, remark=by_gm(draft, battle, done))


def _correct(draft: Draft, battle: Battle, winners: list[int]) -> None:
    if winners == battle.winners:
        raise Refusal(f"Battle {battle.id} has that result already: {battle.result}.")
    if battle.forfeited and not winners:
        raise Refusal("A forfeit needs a winner. Take it back with /gm undo instead.")
    if can_swap(draft, battle, winners):
        swap_winners(draft, battle, winners, by_gm(draft, battle, "Corrected"))
    else:
        take_result_back(draft, battle, winners)


@rule
def award_forfeit(draft: Draft, command: Forfeit) -> None:
    draft.require_gm("award a forfeit")
    battle, winners = _result(draft, command)
    if not winners:
        raise Refusal("A forfeit needs a winner. To end a game without one, use /battle cancel.")
    rule_on(draft, battle, winners, "Awarded", forfeit=True)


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
    otherwise = (
        "You have no battle under way. Begin one with /battle start. "
        "If the wrong winner was confirmed, a GM corrects that with /battle settle."
    )
    fits = partial(_has_winners, draft, command)
    battle = own_battle(draft, command.battle, fits=fits, otherwise=otherwise)
    return battle, _winners(draft, command, battle)


def _warbands_of(draft: Draft, battle: Battle) -> list[Warband]:
    return [draft.get(Warband, side.warband) for side in battle.sides]


def _has_winners(draft: Draft, command: Result, battle: Battle) -> bool:
    typed = {folded(name) for name in command.names} - {folded(DRAW)}
    return typed <= {folded(warband.name) for warband in _warbands_of(draft, battle)}


def _winners(draft: Draft, command: Result, battle: Battle) -> list[int]:
    options: dict[str, int | None] = {each.name: each.id for each in _warbands_of(draft, battle)}
    options.setdefault(DRAW, None)
    chosen = {options[named(name, options, "side in that battle", str)] for name in command.names}
    if None in chosen and len(chosen) > 1:
        raise Refusal("A draw has no winners. Leave the ally out.")
    chosen.update(command.winners)
    winners = [side.warband for side in battle.sides if side.warband in chosen]
    if len(winners) > 1 and all(side.warband in winners for side in battle.contenders):
        raise Refusal("Not every side can win. If nobody lost, report a draw.")
    return winners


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
