"""The Ambuscade: the battle that a successful ambush leads to."""

from rules.ambush.house_rules import AmbushRules
from rules.ambush.lookup import own_ambuscade
from rules.ambush.model import AMBUSH, SCENARIO, Ambuscade, Cache, Goods, Reputation, Terrain
from rules.battle import Battle, Reference, Status, arrange, battles_of, sheet_of
from rules.battle.views import SheetEvent
from rules.core import Command, Draft, Event, Refusal, Route, Section, chronicle, rule
from rules.core.event import Summons
from rules.postbattle import AFTER_SPECIAL
from rules.warband import Warband, own_warband, purse_of

AGAINST_ALL_ODDS = "Against All Odds"


class AmbushSprung(SheetEvent):
    tag = "ambush.sprung"
    route = Route.POST

    attacker: str
    defender: str

    def summons(self) -> Summons:
        return self.sheet.players.values()


def spring(draft: Draft, attacker: Warband, defender: Warband) -> None:
    battle = arrange(
        draft,
        [attacker, defender],
        family=AMBUSH,
        scenario=SCENARIO,
        attacker=attacker.id,
        steps=AFTER_SPECIAL,
        counts_for_raid=False,
    )
    draft.add(Ambuscade(id=battle.id, attacker=attacker.id, defender=defender.id))
    draft.ensure(Reputation, defender.id).ambushed_in.append(battle.chapter)
    chronicle(draft, Section.AMBUSHES, f"{attacker.name} ambushed {defender.name}.")
    sheet = sheet_of(draft, battle)
    draft.announce(AmbushSprung(sheet=sheet, attacker=attacker.name, defender=defender.name))


class ChooseTerrain(Command):
    tag = "ambush.terrain"

    battle: Reference = None
    terrain: Terrain


class TerrainChosen(SheetEvent):
    tag = "ambush.terrain_chosen"

    defender: str
    terrain: Terrain


@rule
def choose_terrain(draft: Draft, command: ChooseTerrain) -> None:
    battle, ambuscade = own_ambuscade(draft, command.battle)
    defender = own_warband(draft, ambuscade.defender)
    if ambuscade.terrain is command.terrain:
        raise Refusal(f"The terrain is {command.terrain} already.")
    if ambuscade.terrain and battle.status is not Status.ARRANGED:
        raise Refusal(f"The game has begun on {ambuscade.terrain} terrain, so that stands.")
    ambuscade.terrain = command.terrain
    sheet = sheet_of(draft, battle)
    draft.announce(TerrainChosen(sheet=sheet, defender=defender.name, terrain=command.terrain))


def freezes(draft: Draft, battle: Battle) -> bool:
    """Whether this Ambuscade keeps its defender from trading."""
    is_current = battle.chapter == draft.charter.chapter and not battle.is_over()
    return is_current and draft.rules_of(AmbushRules).freeze_treasury


def is_frozen(draft: Draft, warband: Warband) -> bool:
    return _has_open_cache(draft, warband) or any(
        freezes(draft, battle) and draft.get(Ambuscade, battle.id).defender == warband.id
        for battle in battles_of(draft, warband.id, AMBUSH)
    )


def _has_open_cache(draft: Draft, warband: Warband) -> bool:
    """Whether an attacker has been shown this treasury, and may still take from it."""
    return draft.rules_of(AmbushRules).freeze_treasury and any(
        draft.get(Ambuscade, cache.id).defender == warband.id for cache in draft.all(Cache)
    )


def require_unfrozen(draft: Draft, warband: Warband) -> None:
    if _has_open_cache(draft, warband):
        raise Refusal(
            f"The treasury of {warband.name} is frozen until the plunder of their Ambuscade is "
            "settled. After the game the attacker or a GM lists it, or says that there was none, "
            "under /campaign status or with /ambush plunder."
        )
    if is_frozen(draft, warband):
        raise Refusal(
            f"{warband.name} have been ambushed, so their treasury is frozen until the Ambuscade "
            "is played or the chapter closes. A GM can lift that with "
            "/gm rule ambush.freeze_treasury."
        )


class CacheShown(Event):
    tag = "ambush.cache_shown"

    cache: Cache


def show_cache(draft: Draft, battle: Battle) -> None:
    if ambuscade := draft.find(Ambuscade, battle.id):
        defender = draft.get(Warband, ambuscade.defender)
        gold = purse_of(draft, defender).gold
        goods = Goods(gold=gold, wyrdstone=defender.wyrdstone, items=list(defender.stash))
        cache = draft.add(Cache(id=battle.id, defender=defender.name, goods=goods))
        draft.confide(ambuscade.attacker, CacheShown(cache=cache))


class OddsBeaten(Event):
    tag = "ambush.odds_beaten"

    defender: str
    against_all_odds: int


def honour_defender(draft: Draft, defender: Warband) -> None:
    reputation = draft.ensure(Reputation, defender.id)
    outdated = f"{AGAINST_ALL_ODDS} {reputation.against_all_odds}"
    reputation.against_all_odds += 1
    others = [note for note in defender.notes if note != outdated]
    defender.notes = [*others, f"{AGAINST_ALL_ODDS} {reputation.against_all_odds}"]
    draft.announce(OddsBeaten(defender=defender.name, against_all_odds=reputation.against_all_odds))


def call_off(draft: Draft, battle: Battle) -> None:
    if ambuscade := draft.find(Ambuscade, battle.id):
        draft.get(Reputation, ambuscade.defender).ambushed_in.remove(battle.chapter)
        clear_away(draft, ambuscade)


def clear_away(draft: Draft, ambuscade: Ambuscade) -> None:
    draft.remove(ambuscade)
    if cache := draft.find(Cache, ambuscade.id):
        draft.remove(cache)
