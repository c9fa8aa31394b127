"""The orders that belong to no family: the ranking, being ready, and whether to be written to."""

from pydantic import Field

from rules.chapter.deadlines import keep_deadline, next_deadline
from rules.chapter.house_rules import ChapterRules
from rules.chapter.model import (
    Chapter,
    Readiness,
    is_ready,
    orders_open,
    ranking_of,
    require_orders_open,
    taking_part,
    unready,
    wishes_of,
)
from rules.chapter.offering import NOTHING, on_offer, require_each_once, require_no_map, split_names
from rules.chapter.revealing import reveal_if_all_ready
from rules.chapter.worksheet import acknowledge
from rules.core import Command, Draft, Offer, Orders, Pick, Refusal, folded, named, rule
from rules.core.campaign import Preferences
from rules.core.event import Event, Group, Route, Summons
from rules.warband import Warband, own_secrets, warbands


class Rank(Command):
    tag = "orders.rank"

    scenarios: str
    chapter: int | None = None
    keep: int = Field(default=0, ge=0)  # the worksheet's menu adds to this many earlier choices


@rule
def rank(draft: Draft, command: Rank) -> None:
    warband = own_secrets(draft)
    require_orders_open(draft, command.chapter)
    require_no_map(draft)
    if not (offered := on_offer(draft)):
        raise Refusal("No scenarios are on offer. A GM offers some with /chapter offer.")
    ranking = ranking_of(draft, warband)[: command.keep] + _read(command.scenarios, offered)
    require_each_once(ranking)
    if ranking and len(ranking) == len(offered) - 1:
        ranking += [name for name in offered if name not in ranking]
    draft.add(wishes_of(draft, warband)).ranking = ranking
    receipt = f"Ranked: {', '.join(ranking)}." if ranking else "Your ranking is withdrawn."
    acknowledge(draft, warband, receipt)


def _read(typed: str, offered: list[str]) -> list[str]:
    """Names, or their numbers on the chapter's card."""
    if folded(typed) == NOTHING:
        return []
    numbered = {str(number): name for number, name in enumerate(offered, 1)}
    names = []
    for part in split_names(typed):
        if part not in offered and all(word in numbered for word in part.split()):
            names += [numbered[word] for word in part.split()]
        else:
            names.append(named(part, offered, "scenario on offer", str))
    return names


def ranking_sheet(draft: Draft, warband: int) -> Orders | None:
    if not (offered := on_offer(draft)):
        return None
    ranking, chapter = ranking_of(draft, draft.get(Warband, warband)), draft.charter.chapter
    left = [name for name in offered if name not in ranking]
    lines = [f"{place}. {name}" for place, name in enumerate(ranking, 1)]
    if left:
        lines.append("The rest count as equal." if ranking else "No ranking, so any will do.")
    keep = len(ranking) if left else 0
    pick = Pick(
        prompt=f"Scenario: your choice no. {keep + 1}" if left else "Scenario: rank them afresh",
        command=Rank(scenarios="", chapter=chapter, keep=keep),
        field="scenarios",
        choices={name: name for name in left or offered},
    )
    clear = Offer(label="Clear ranking", command=Rank(scenarios=NOTHING, chapter=chapter))
    return Orders(title="Scenarios", lines=lines, picks=[pick], offers=[clear] if ranking else [])


class Ready(Command):
    tag = "orders.ready"

    sit_out: bool = False
    chapter: int | None = None


class Unready(Command):
    tag = "orders.unready"

    chapter: int | None = None


class ReadinessChanged(Event):
    tag = "chapter.readiness"
    route = Route.POST

    warband: str
    is_ready: bool
    ready: int
    of: int
    awaits_gm: bool = False  # all are ready, and nothing else will bring the reveal

    def summons(self) -> Summons:
        return [Group.GMS] if self.awaits_gm else []


@rule
def ready(draft: Draft, command: Ready) -> None:
    warband = own_secrets(draft)
    require_orders_open(draft, command.chapter)
    draft.add(wishes_of(draft, warband)).sits_out = command.sit_out
    # Sitting out is sealed, so a change of mind about it is not announced.
    if not is_ready(draft, warband):
        draft.add(Readiness(id=warband.id, chapter=draft.charter.chapter))
        _announce_readiness(draft, warband)
        reveal_if_all_ready(draft)
    receipt = "You are ready, and sit this chapter out." if command.sit_out else "You are ready."
    acknowledge(draft, warband, receipt)


@rule
def take_back_ready(draft: Draft, command: Unready) -> None:
    warband = own_secrets(draft)
    require_orders_open(draft, command.chapter)
    if not is_ready(draft, warband):
        raise Refusal(f"{warband.name} have not said that they are ready. /orders ready does.")
    draft.remove(draft.get(Readiness, warband.id))
    _announce_readiness(draft, warband)
    acknowledge(draft, warband, "You are no longer ready.")


def _announce_readiness(draft: Draft, warband: Warband) -> None:
    everyone, late = len(taking_part(draft)), len(unready(draft))
    by_itself = draft.get(Chapter).deadline or draft.rules_of(ChapterRules).reveal_early
    draft.announce(
        ReadinessChanged(
            warband=warband.name,
            is_ready=is_ready(draft, warband),
            ready=everyone - late,
            of=everyone,
            awaits_gm=not (late or by_itself),
        )
    )


def ask_for_orders_again(draft: Draft) -> list[Warband]:
    """The sealed orders are lost, so no reveal may count on them. Returns who had been ready."""
    were_ready = [warband for warband in warbands(draft) if is_ready(draft, warband)]
    for warband in were_ready:
        draft.get(Readiness, warband.id).lapsed = True
    if not orders_open(draft):
        keep_deadline(draft, next_deadline(draft))
    return were_ready


class SetDms(Command):
    tag = "orders.dms"
    after_end = True

    on: bool


class DmsSet(Event):
    tag = "chapter.dms_set"

    on: bool


@rule
def set_dms(draft: Draft, command: SetDms) -> None:
    draft.ensure(Preferences, draft.sender).dms = command.on
    draft.tell(DmsSet(on=command.on))
