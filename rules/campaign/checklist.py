"""The GM's checklist: how far the campaign is set up, and a form for each step that needs words."""

from enum import StrEnum
from typing import Literal

from rules.battle.scenarios import known_names
from rules.chapter import Chapter
from rules.chapter.model import Rhythm
from rules.chapter.offering import require_no_map
from rules.chapter.standings import streets_held
from rules.core import Draft, Event, Query, rule
from rules.warband import player_warbands


class Step(StrEnum):
    ZONE = "zone"
    WARBANDS = "warbands"
    GAMES = "games"
    DEADLINE = "deadline"
    RULES = "rules"


class ShowChecklist(Query):
    tag = "campaign.checklist"


class Checklist(Event):
    tag = "campaign.checklist_shown"

    done: list[Step]


@rule
def show_checklist(draft: Draft, command: ShowChecklist) -> None:
    campaign, chapter = draft.charter, draft.get(Chapter)
    is_done = {
        Step.ZONE: campaign.timezone != "UTC",
        Step.WARBANDS: len(player_warbands(draft)) >= 2,
        Step.GAMES: chapter.offered or streets_held(draft) is not None,
        Step.DEADLINE: chapter.deadline or draft.find(Rhythm),
        Step.RULES: any(each.value != each.default for each in campaign.house_rules.listing()),
    }
    draft.tell(Checklist(done=[step for step in Step if is_done[step]]))


class AskStep(Query):
    tag = "campaign.ask_step"
    after_end = False

    step: Literal[Step.ZONE, Step.GAMES, Step.DEADLINE]


class StepAsked(Event):
    tag = "campaign.step_asked"

    step: Step
    timezone: str
    scenarios: list[str]  # those on offer, or else a few to start from


@rule
def ask_step(draft: Draft, command: AskStep) -> None:
    draft.require_gm("set the campaign up")
    if command.step is Step.GAMES:
        require_no_map(draft)
    scenarios = draft.get(Chapter).offered or known_names(draft)[:3]
    draft.tell(StepAsked(step=command.step, timezone=draft.charter.timezone, scenarios=scenarios))
