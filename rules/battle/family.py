"""What battles add to a campaign."""

from collections.abc import Iterator

from rules.battle.accounts import OpenForm
from rules.battle.aftermath import battle_before
from rules.battle.hooks import before_fielding, on_record
from rules.battle.lookup import as_named_now, battles_of, players_of
from rules.battle.model import Battle, Role, Status
from rules.battle.views import offer_to_show
from rules.combat.house_rules import CombatRules
from rules.core import Draft, Family, GameRecord, Offer, Refusal, Section, Urgency, Wait, listed
from rules.postbattle import PostBattle, Step
from rules.warband import Warband, may_retire
from rules.warband.receipts import end_founding

TO_DO = {
    Status.ARRANGED: "play it",
    Status.PLAYING: "report the result",
    Status.REPORTED: "confirm the result",
    Status.DISPUTED: "settle the dispute",
}
URGENCY = {
    Status.ARRANGED: Urgency.WHENEVER,
    Status.PLAYING: Urgency.RESULT,
    Status.REPORTED: Urgency.ANSWER,
    Status.DISPUTED: Urgency.ANSWER,
}


def _waiting(draft: Draft) -> Iterator[Wait]:
    yield from _unfinished(draft)
    yield from _missing_forms(draft)


def _missing_forms(draft: Draft) -> Iterator[Wait]:
    """The first step closes the form, so it must not be all that is offered."""
    for sequence in draft.all(PostBattle):
        battle = battle_before(draft, sequence) if Step.EXPERIENCE in sequence.left else None
        if battle and (side := battle.side(sequence.warband)) and not side.has_said_who_fell:
            warband = draft.get(Warband, side.warband)
            yield Wait(
                player=warband.player,
                text=f"{warband.name}: enter any casualties and kills of battle {battle.id}",
                offer=Offer(
                    label=f"Casualties, battle {battle.id}", command=OpenForm(battle=battle.id)
                ),
            )


def _unfinished(draft: Draft) -> Iterator[Wait]:
    for battle in draft.all(Battle):
        sides, versus = battle.sides, as_named_now(draft, battle).versus
        if battle.status is Status.REPORTED:
            sides = [side for side in sides if side.warband in battle.confirmers]
        players: list[int | None] = [*players_of(draft, sides)]
        for player in [None] if battle.status is Status.DISPUTED else players:
            yield Wait(
                player=player,
                text=f"{battle.title}, {versus}: {TO_DO[battle.status]}",
                offer=offer_to_show(battle, f"Battle {battle.id}"),
                blocks_close=True,
                urgency=URGENCY[battle.status],
            )


def _games(draft: Draft) -> Iterator[GameRecord]:
    for battle in draft.each(Battle):
        names = {side.warband: draft.get(Warband, side.warband).name for side in battle.sides}
        attackers = [names[side.warband] for side in battle.in_role(Role.ATTACKER)]
        defenders = [names[side.warband] for side in battle.in_role(Role.DEFENDER)]
        winners = [names[id] for id in battle.winners if battle.status is Status.CONFIRMED]
        record = GameRecord(
            family=battle.family,
            scenario=battle.scenario,
            street=battle.street,
            warbands=list(names.values()),
            attacker=listed(attackers) or None,
            defender=listed(defenders) or None,
            winner=listed(winners) or None,
            status=battle.status,
        )
        on_record(draft, battle, record)
        yield record


def _require_no_battle(draft: Draft, warband: Warband) -> None:
    for battle in battles_of(draft, warband.id):
        versus = as_named_now(draft, battle).versus
        raise Refusal(
            f"{warband.name} have battle {battle.id} to finish first ({versus}). "
            "Report it, or ask a GM to /battle cancel it."
        )


FAMILY = Family(
    waiting=_waiting,
    games=_games,
    house_rules=[CombatRules],
    chronicle=[Section.BATTLES],
    listeners=[may_retire.calls(_require_no_battle), before_fielding.calls(end_founding)],
)
