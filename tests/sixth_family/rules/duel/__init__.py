"""Duels: the smallest family there can be. A warband fights one, and wins glory."""

from collections.abc import Iterator

from pydantic import Field

from rules.core import (
    Command,
    Document,
    Draft,
    Event,
    Family,
    GameRecord,
    Refusal,
    RuleGroup,
    Secrecy,
    chronicle,
    rule,
    warband_label,
)
from rules.warband import Warband, before_retiring, own_warband

HEADING = "Duels"


class DuelRules(RuleGroup):
    prefix = "duel"

    glory: int = Field(default=1, ge=0, description="Glory for fighting a duel")


class Duel(Document):
    tag = "duel"
    secrecy = Secrecy.PUBLIC

    warband: int

    def labels(self) -> tuple[str, ...]:
        return (warband_label(self.warband),)


class Fight(Command):
    tag = "duel.fight"


class Fought(Event):
    tag = "duel.fought"

    warband: str
    glory: int


@rule
def fight(draft: Draft, command: Fight) -> None:
    warband = own_warband(draft)
    draft.add(Duel(id=draft.next_id(Duel), warband=warband.id))
    chronicle(draft, HEADING, f"{warband.name} fought a duel.")
    draft.announce(Fought(warband=warband.name, glory=draft.rules_of(DuelRules).glory))


def _games(draft: Draft) -> Iterator[GameRecord]:
    for duel in draft.all(Duel):
        name = draft.get(Warband, duel.warband).name
        yield GameRecord(family="duel", scenario=None, warbands=[name], status="finished")


def _keep_duellists(draft: Draft, warband: Warband) -> None:
    if draft.all(Duel, warband_label(warband.id)):
        raise Refusal("Duellists never retire.")


FAMILY = Family(
    games=_games,
    house_rules=[DuelRules],
    chronicle=[HEADING],
    listeners=[before_retiring.calls(_keep_duellists)],
)
