"""Looking at a hunt, and the choices that its buttons lead to."""

from typing import Literal

from rules.battle import Battle, Briefing, Status, on_briefing
from rules.core import Draft, Offer, Query, Refusal, rule
from rules.treasure.gathering import Gathering
from rules.treasure.model import (
    TREASURE,
    HuntEvent,
    ShowHunt,
    any_hunt,
    own_hunt,
    own_hunter,
    require_turn,
    scene,
)
from rules.treasure.rewards import face_down, heroes_on_table


class HuntStatus(HuntEvent):
    tag = "treasure.overview"


@rule
def show_hunt(draft: Draft, command: ShowHunt) -> None:
    _, hunt = any_hunt(draft, command.battle)
    if hunt.turn:
        draft.tell(HuntStatus(**scene(draft, hunt)))
    else:
        draft.tell(Gathering(**scene(draft, hunt), news="The warbands are gathering."))


class Ask(Query):
    tag = "treasure.ask"

    battle: int
    about: Literal["counter", "losing"]


class Asked(HuntEvent):
    tag = "treasure.asked"

    warband: int
    counters: list[int] = []  # face down; none if the question is about losing
    heroes: list[str] = []


@rule
def ask(draft: Draft, command: Ask) -> None:
    battle, hunt = own_hunt(draft, command.battle)
    if command.about == "losing":
        draft.tell(Asked(**scene(draft, hunt), warband=own_hunter(draft, battle, hunt).warband))
        return
    hunter = require_turn(draft, hunt)
    if not (counters := face_down(hunt)):
        raise Refusal("All ten counters have been turned.")
    heroes = [hero.name for hero in heroes_on_table(draft, hunter)]
    draft.tell(
        Asked(**scene(draft, hunt), warband=hunter.warband, counters=counters, heroes=heroes)
    )


@on_briefing.listen
def _point_to_the_hunt(draft: Draft, battle: Battle, briefing: Briefing) -> None:
    if battle.family == TREASURE and battle.status in (Status.ARRANGED, Status.PLAYING):
        briefing.offers.append(Offer(label="Show the hunt", command=ShowHunt(battle=battle.id)))
