"""Looking at a hunt, and the choices that its buttons lead to."""

from typing import Literal

from rules.battle import Battle, Briefing, ShowBattle, Status
from rules.battle.lookup import side_of_player
from rules.core import Draft, Offer, Query, perform, rule
from rules.treasure.deploying import Deploy
from rules.treasure.gathering import Gathering
from rules.treasure.lookup import (
    HuntEvent,
    ShowHunt,
    any_hunt,
    is_decided,
    offer_to_show,
    own_hunt,
    own_hunter,
    require_turn,
)
from rules.treasure.model import TREASURE, Hunt
from rules.treasure.rewards import heroes_on_table, left_to_turn


class HuntStatus(HuntEvent):
    tag = "treasure.overview"

    decided: bool


@rule
def show_hunt(draft: Draft, command: ShowHunt) -> None:
    battle, hunt = any_hunt(draft, command.battle)
    if hunt.turn:
        draft.tell(HuntStatus(hunt=hunt, decided=is_decided(battle, hunt)))
    elif not battle.has_report:
        draft.tell(Gathering(hunt=hunt, news="The warbands are gathering."))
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
        draft.tell(Asked(hunt=hunt, warband=hunter.warband))
        return
    hunter = require_turn(draft, hunt)
    counters = left_to_turn(hunt)
    heroes = [hero.name for hero in heroes_on_table(draft, hunter)]
    draft.tell(Asked(hunt=hunt, warband=hunter.warband, counters=counters, heroes=heroes))


def brief(draft: Draft, battle: Battle, briefing: Briefing) -> None:
    if battle.family != TREASURE or battle.status is Status.CANCELLED:
        return
    hunt = draft.get(Hunt, battle.id)
    if battle.has_report or battle.is_over():
        if hunt.with_counters:
            briefing.notes.append("The only reward is the counters that each warband turned over.")
    elif hunt.turn:
        briefing.offers.append(offer_to_show(hunt))
    else:
        briefing.notes.append("Each warband comes in small groups. Check yours, then deploy.")
        briefing.offers += [
            Offer(label="Groups and terms", command=ShowHunt(battle=battle.id)),
            Offer(label="Deploy", command=Deploy(battle=battle.id)),
        ]
