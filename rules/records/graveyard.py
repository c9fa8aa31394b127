"""The dead, with the battle and who felled them."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from rules.battle import Battle
from rules.core import Draft, Model, limits, listed, warband_label
from rules.core.needs import Archived, Newest
from rules.fight.model import Fight
from rules.records.blows import claimed_in, fallen_in, fights_of, with_sightings
from rules.records.careers import PAGE, Names, names_of, services_of
from rules.records.model import Grave, Service, Who
from rules.warband.lookup import banner_of


class Epitaph(Model):
    grave: Grave
    warband_name: str
    felled_by: str = ""  # empty if nobody has said

    @property
    def who(self) -> str:
        return f"One of {self.grave.name}" if self.grave.is_henchman else self.grave.name

    @property
    def fate(self) -> str:
        """`Chapter 2, battle 5. Died: Skirmish against Rats. Felled by Skrit (Rats).`"""
        grave = self.grave
        when = f"Chapter {grave.chapter}" + f", battle {grave.battle}" * bool(grave.battle)
        by = f" Felled by {self.felled_by}." * bool(self.felled_by)
        return f"{when}. {grave.text[:1].upper()}{grave.text[1:]}.{by}"


def graves_on(draft: Draft, page: int, warband: int | None = None) -> list[Epitaph]:
    """Return a page of the graveyard, newest first."""
    label = warband_label(warband) if warband else None
    stored = draft.fetch(Newest(Grave.tag, label, (page - 1) * PAGE, PAGE))
    return epitaphs(draft, [Grave.model_validate_json(each.body) for each in stored])


def all_graves(draft: Draft) -> list[Epitaph]:
    """Return the whole graveyard, oldest first: for a download."""
    return epitaphs(draft, draft.history(Grave))


def epitaphs(draft: Draft, graves: Sequence[Grave]) -> list[Epitaph]:
    """The battle is read now, since the enemy may fill in their form after the injury roll."""
    ids = tuple(sorted({grave.battle for grave in graves if grave.battle}))
    stored = draft.fetch(Archived(Battle.tag, ids=ids)) if ids else {}
    battles = {id: Battle.model_validate_json(each.body) for id, each in stored.items()}
    fights = fights_of(draft, {grave.game for grave in graves if grave.game})
    services = services_of(draft, (grave.whose for grave in graves))
    falls = [_fall(g, battles.get(g.battle or 0), fights.get(g.game)) for g in graves]
    names = names_of(draft, (by for fall in falls for by in fall.to))
    return [
        Epitaph(
            grave=grave,
            warband_name=banner_of(draft, grave.warband).name,
            felled_by=_felled_by(grave, services[grave.whose], fall, names),
        )
        for grave, fall in zip(graves, falls, strict=True)
    ]


class _Fall(NamedTuple):
    to: list[Who]
    or_another: bool  # nobody knows which of a group's fallen it was that died


def _fall(grave: Grave, battle: Battle | None, fight: Fight | None) -> _Fall:
    fallen = fallen_in(battle) if battle else {grave.whose: limits.MODELS}
    blows = with_sightings(claimed_in(battle) if battle else [], fallen, fight)
    to = [by for by, victim in blows if victim == grave.whose]
    return _Fall(to, bool(battle) and 0 < len(to) < fallen.get(grave.whose, 0))


def _felled_by(grave: Grave, service: Service, fall: _Fall, called: Names) -> str:
    """His own side's word counts first. It is about the last death before it was given."""
    next_death = min((id for id in service.graves if id > grave.id), default=inf)
    if said := [id for id in service.blamed if grave.id < id < next_death]:
        return service.blamed[max(said)]
    names = [called[by] for by in fall.to] + ["another"] * fall.or_another
    return listed(list(dict.fromkeys(names)), "or")
