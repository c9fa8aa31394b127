"""Finding the battle that a story is about."""

from rules.battle import Battle, Status
from rules.battle.lookup import Reference, battle_name, battle_named
from rules.core import Draft, Refusal, named, warband_label
from rules.warband import own_warband, warband_of

_FOUGHT = (Status.PLAYING, Status.REPORTED, Status.DISPUTED, Status.CONFIRMED)


def _latest_first(draft: Draft, label: str | None) -> list[Battle]:
    fought = [each for each in draft.history(Battle, label) if each.status in _FOUGHT]
    return sorted(fought, key=lambda battle: (battle.step, battle.id), reverse=True)


def fought_names(draft: Draft) -> list[str]:
    """For autocomplete: every battle that has begun, the latest first."""
    return [battle_name(battle) for battle in _latest_first(draft, None)]


def battle_meant(draft: Draft, reference: Reference) -> Battle:
    """Return the battle that is named, finished or not, or else the acting player's latest."""
    if reference is not None:
        if not str(reference).strip(" #")[:1].isdecimal():
            reference = named(str(reference), fought_names(draft), "battle", str)
        return battle_named(draft, reference)
    referees = draft.is_gm and not warband_of(draft, draft.player)
    if battles := _latest_first(draft, None if referees else warband_label(own_warband(draft).id)):
        return battles[0]
    raise Refusal("There is no battle to tell of yet. Begin one with /battle start.")
