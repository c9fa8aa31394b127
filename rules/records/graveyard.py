"""The dead, with the battle and who felled them."""

from collections.abc import Sequence
from math import inf

from rules.battle import Battle
from rules.core import Draft, Model, limits, listed, warband_label
from rules.core.needs import Archived, Newest
from rules.fight.model import Fight
from rules.records.blows import claimed_in, fallen_in, fights_of, with_sightings
from rules.records.careers import PAGE, called, roll_of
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
    return [
        Epitaph(
            grave=grave,
            warband_name=banner_of(draft, grave.warband).name,
            felled_by=_felled_by(
                draft, grave, battles.get(grave.battle or 0), fights.get(grave.game)
            ),
        )
        for grave in graves
    ]


def _felled_by(draft: Draft, grave: Grave, battle: Battle | None, fight: Fight | None) -> str:
    """His own side's word counts first. It is about the last death before it was given."""
    service = roll_of(draft, grave.warband).get(grave.warrior) or Service()
    next_death = min((id for id in service.graves if id > grave.id), default=inf)
    if said := [id for id in service.blamed if grave.id < id < next_death]:
        return service.blamed[max(said)]
    he = Who(grave.warband, grave.warrior)
    fallen = fallen_in(battle) if battle else {he: limits.MODELS}
    blows = with_sightings(claimed_in(battle) if battle else [], fallen, fight)
    names = [called(draft, by) for by, victim in blows if victim == he]
    # Nobody knows which of a group's fallen it was that died.
    if battle and 0 < len(names) < fallen.get(he, 0):
        names.append("another")
    return listed(list(dict.fromkeys(names)), "or")
