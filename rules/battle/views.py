"""A battle as its card shows it."""

from rules.battle.hooks import Briefing, on_briefing
from rules.battle.lookup import Reference, as_named_now, battle_named, battles_of, players_of
from rules.battle.model import Battle, Status
from rules.battle.scenarios import Scenario, own_scenario, scenario_called
from rules.battle.tables import lone_underdog_bonus, table_for, underdog_bonus
from rules.core import Draft, Event, Live, Model, Offer, Query, Roll, families_of, rule
from rules.core.event import Summons
from rules.postbattle.house_rules import ExperienceRules
from rules.postbattle.sequence import traits_in_play
from rules.warband import Warband, warband_of


class Sheet(Model):
    battle: Battle
    players: dict[int, int]  # by warband
    underdog: dict[int, int]
    briefing: Briefing
    reminders: dict[int, list[str]] = {}  # by warband: finds that count in this game only
    scenarios: list[str] = []  # to pick from, while somebody must
    own_scenario: Scenario | None = None  # a GM's, during the game

    @property
    def scenario(self) -> Scenario | None:
        return self.own_scenario or scenario_called(self.battle.scenario)


class SheetEvent(Event):
    """An event whose card shows how a battle stands."""

    sheet: Sheet

    def live(self) -> Live:
        return self.sheet.battle.live()


class BattleBegun(SheetEvent):
    tag = "battle.begun"

    rolls: list[Roll]

    def summons(self) -> Summons:
        return self.sheet.players.values()


def underdogs(battle: Battle, draft: Draft | None = None) -> dict[int, int]:
    """Each warband's extra experience. A side that never reached the table is not compared."""
    sides = [side for side in battle.sides if side.took_part]
    if draft and not draft.rules_of(ExperienceRules).underdog:
        return {side.warband: 0 for side in sides}
    ratings = [side.rating for side in sides]
    bonus = lone_underdog_bonus if draft and _has_one_underdog(draft, battle) else underdog_bonus
    return {side.warband: bonus(side.rating, ratings) for side in sides}


def _has_one_underdog(draft: Draft, battle: Battle) -> bool:
    """The house rule leaves a family's own scenario to that family's text."""
    is_a_familys = any(battle.scenario in family.scenarios for family in families_of(draft))
    return draft.rules_of(ExperienceRules).lone_underdog and not is_a_familys


def sheet_of(draft: Draft, battle: Battle) -> Sheet:
    battle = as_named_now(draft, battle)
    briefing = Briefing()
    on_briefing(draft, battle, briefing)
    warbands = [side.warband for side in battle.sides]
    is_playing = battle.status is Status.PLAYING
    return Sheet(
        battle=battle,
        players=dict(zip(warbands, players_of(draft, battle.sides), strict=True)),
        underdog=underdogs(battle, draft),
        briefing=briefing,
        own_scenario=own_scenario(draft, battle.scenario) if is_playing else None,
        scenarios=table_for(len(warbands), draft) if battle.scenario_chooser else [],
        reminders={id: _reminders(draft, id, warbands) for id in warbands},
    )


def _reminders(draft: Draft, warband: int, sides: list[int]) -> list[str]:
    enemies = [id for id in sides if id != warband]
    return [trait.note for trait in traits_in_play(draft, draft.get(Warband, warband), enemies)]


class ShowBattle(Query):
    tag = "battle.status"

    battle: Reference = None


def offer_to_show(battle: Battle, label: str = "Show the battle") -> Offer:
    return Offer(label=label, command=ShowBattle(battle=battle.id))


class BattleShown(Event):
    tag = "battle.shown"

    sheet: Sheet


class BattlesListed(Event):
    tag = "battle.listed"

    battles: list[Battle]


@rule
def show_battle(draft: Draft, command: ShowBattle) -> None:
    """The one that is named; else the sender's own, and a list of the others."""
    if command.battle is not None:
        draft.tell(BattleShown(sheet=sheet_of(draft, battle_named(draft, command.battle))))
        return
    battles, warband = draft.all(Battle), warband_of(draft, draft.player)
    own = battles_of(draft, warband.id) if warband else []
    shown = own if len(own) == 1 else battles if len(battles) == 1 else []
    for battle in shown:
        draft.tell(BattleShown(sheet=sheet_of(draft, battle)))
    others = [battle for battle in battles if battle not in shown]
    if others or not shown:
        others.sort(key=lambda battle: battle not in own)
        draft.tell(BattlesListed(battles=[as_named_now(draft, battle) for battle in others]))
