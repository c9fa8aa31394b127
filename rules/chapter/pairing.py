"""Giving each warband a game from the rankings, and a GM's changes to that."""

from collections.abc import Sequence

from rules.battle import Battle, Status, arrange, cancel
from rules.battle.lookup import as_named_now
from rules.chapter.matching import Game, best_games, scores, totals
from rules.chapter.model import (
    ClosedChapter,
    Pairing,
    Pairings,
    Phase,
    phase,
    ranking_of,
    sits_out,
    taking_part,
)
from rules.chapter.offering import on_offer, require_no_map, scenario_name
from rules.core import Command, Draft, Model, Refusal, Roll, listed, rule
from rules.core.event import Event, Route, Summons, chapter_label
from rules.core.family import family_scenarios
from rules.warband import Warband, player_warbands, warband_named


class Fixture(Model):
    """A paired game as the cards show it."""

    battle: int
    scenario: str | None
    warbands: list[str]
    players: list[int]
    status: Status
    result: str | None


def pair_all(draft: Draft) -> list[Game]:
    """The games of those who play, before any is arranged."""
    if not on_offer(draft):
        return []
    return _best_for(draft, [each.id for each in taking_part(draft) if not sits_out(draft, each)])


def _points(draft: Draft, ids: Sequence[int]) -> dict[int, list[int]]:
    offered = on_offer(draft)
    return {id: scores(ranking_of(draft, draft.get(Warband, id)), offered) or [0] for id in ids}


def _best_for(draft: Draft, ids: Sequence[int]) -> list[Game]:
    history = [closed.games for closed in draft.history(ClosedChapter)]
    return best_games(_points(draft, ids), history)


def choose_scenario(draft: Draft, game: Game) -> str | None:
    """The one that its players rank best together. A tie is rolled for."""
    if not (offered := on_offer(draft)):
        return None
    worth = totals(game, _points(draft, game))
    best = [name for name, total in zip(offered, worth, strict=True) if total == max(worth)]
    return draft.dice.pick(listed(best, "or"), best)


def start_game(draft: Draft, game: Game, scenario: str | None) -> Fixture:
    starts = family_scenarios(draft)
    if scenario in starts:
        battle = draft.get(Battle, starts[scenario](draft, game))
    else:
        battle = arrange(draft, [draft.get(Warband, id) for id in game], scenario=scenario)
    draft.ensure(Pairings).games.append(Pairing(battle=battle.id, warbands=list(game)))
    return fixture(draft, battle)


def fixture(draft: Draft, battle: Battle) -> Fixture:
    sides = [draft.get(Warband, side.warband) for side in battle.sides]
    return Fixture(
        battle=battle.id,
        scenario=battle.scenario,
        warbands=[warband.name for warband in sides],
        players=[warband.player for warband in sides],
        status=battle.status,
        result=battle.result if battle.status is Status.CONFIRMED else None,
    )


def paired_games(draft: Draft) -> list[tuple[Pairing, Battle]]:
    """This chapter's, without those that were cancelled."""
    if (pairings := draft.find(Pairings)) is None:
        return []
    battles = {
        battle.id: battle
        for battle in draft.history(Battle, chapter_label(draft.charter.chapter))
        if battle.status is not Status.CANCELLED
    }
    return [(game, battles[game.battle]) for game in pairings.games if game.battle in battles]


class Pair(Command):
    tag = "chapter.pair"
    heavy = True

    warbands: list[str]
    scenario: str | None = None


class PairingsChanged(Event):
    tag = "chapter.pairings_changed"
    route = Route.POST

    fixtures: list[Fixture]
    cancelled: list[int]
    left_over: list[str]
    rolls: list[Roll]

    def summons(self) -> Summons:
        return [player for game in self.fixtures for player in game.players]


@rule
def pair(draft: Draft, command: Pair) -> None:
    draft.require_gm("change a pairing")
    require_no_map(draft)
    if phase(draft) is Phase.ORDERS:
        raise Refusal("Warbands are paired at the reveal. Change a pairing after /chapter reveal.")
    game = tuple(warband_named(draft, name).id for name in command.warbands)
    if len(set(game)) < max(len(game), 2):
        raise Refusal("A warband cannot play itself. Name two or three different ones.")
    scenario = scenario_name(draft, command.scenario) if command.scenario else None
    broken = [each for each in paired_games(draft) if set(each[0].warbands) & set(game)]
    for _, battle in broken:
        if battle.status is not Status.ARRANGED:
            versus = as_named_now(draft, battle).versus
            raise Refusal(
                f"Battle {battle.id} ({versus}) has been played or is under way. "
                "Cancel it or undo it first, or arrange a further game with /battle start."
            )
        cancel(draft, battle, quietly=True)
    playing = {warband.id for warband in player_warbands(draft)} - set(game)
    jilted = [id for pairing, _ in broken for id in pairing.warbands if id in playing]
    games = [(game, scenario or choose_scenario(draft, game))]
    games += [(other, choose_scenario(draft, other)) for other in _best_for(draft, jilted)]
    event = PairingsChanged(
        fixtures=[],
        cancelled=[battle.id for _, battle in broken],
        left_over=[draft.get(Warband, id).name for id in jilted] if len(jilted) == 1 else [],
        rolls=list(draft.dice.rolls),
    )
    draft.announce(event)  # ahead of the cards of games that start themselves
    event.fixtures = [start_game(draft, *each) for each in games]
