"""Looking at a hunt, and the choices that its buttons lead to."""

from typing import Literal

from rules.battle import Battle, Briefing, ShowBattle, Status, on_briefing
from rules.battle.lookup import side_of_player
from rules.core import Draft, Offer, Query, Refusal, perform, rule
from rules.treasure.deploying import Deploy
from rules.treasure.gathering import Gathering
from rules.treasure.lookup import (
    HuntEvent,
    ShowHunt,
    any_hunt,
    is_decided,
    own_hunt,
    own_hunter,
    require_turn,
    scene,
)
from rules.treasure.model import TREASURE, Hunt
from rules.treasure.rewards import face_down, heroes_on_table


class HuntStatus(HuntEvent):
    tag = "treasure.overview"

    decided: bool


@rule
def show_hunt(draft: Draft, command: ShowHunt) -> None:
    battle, hunt = any_hunt(draft, command.battle)
    if hunt.turn:
        draft.tell(HuntStatus(**scene(draft, hunt), decided=is_decided(battle, hunt)))
    elif not battle.has_report:
        draft.tell(Gathering(**scene(draft, hunt), news="The warbands are gathering."))
    if battle.has_report:
        perform(draft, ShowBattle(battle=battle.id))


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
        # A button has no player option, so a GM outside the game means whoever is to play.
        referees = draft.is_gm and side_of_player(draft, battle) is None
        hunter = hunt.current if referees else own_hunter(draft, battle, hunt)
        draft.tell(Asked(**scene(draft, hunt), warband=hunter.warband))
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
    if battle.family != TREASURE or battle.status not in (Status.ARRANGED, Status.PLAYING):
        return
    show = ShowHunt(battle=battle.id)
    if draft.get(Hunt, battle.id).turn:
        briefing.offers.append(Offer(label="Show the hunt", command=show))
        return
    briefing.notes.append("Each warband comes in small groups. Check yours, then deploy.")
    briefing.offers += [
        Offer(label="Groups and terms", command=show),
        Offer(label="Deploy", command=Deploy(battle=battle.id)),
    ]
