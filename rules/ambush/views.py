"""A warband's own view of its ambushes, and what an Ambuscade adds to its battle's card."""

from collections.abc import Iterator

from rules.ambush.ambuscade import ChooseTerrain, freezes, is_frozen
from rules.ambush.bidding import bid_in_words, bid_offers
from rules.ambush.fighting import cache_offers
from rules.ambush.model import (
    AMBUSH,
    Ambuscade,
    Cache,
    Reputation,
    Result,
    Terrain,
    is_vigilant,
    reputation_of,
)
from rules.ambush.plunder import OpenPlunder
from rules.ambush.settling import list_in_words
from rules.battle import Battle, Briefing, Status, as_named_now, battles_of
from rules.battle.views import offer_to_show
from rules.chapter import orders_open
from rules.core import Draft, Event, Offer, Query, rule
from rules.warband import Warband, banner_of, own_secrets, purse_of


class ShowAmbush(Query):
    tag = "ambush.status"


class AmbushStatus(Event):
    tag = "ambush.status_shown"

    warband: str
    chapter: int
    points: int
    bid: list[str]
    result: Result | None
    reputation: Reputation
    vigilant: bool
    frozen: bool
    offers: list[Offer]
    caches: list[Cache]  # of the Ambuscades in which it attacks


@rule
def show_ambush(draft: Draft, command: ShowAmbush) -> None:
    warband = own_secrets(draft)
    battles = battles_of(draft, warband.id, AMBUSH)
    offers = [
        offer_to_show(each, f"{each.id}: {as_named_now(draft, each).versus}") for each in battles
    ]
    offers += bid_offers(draft, warband)
    draft.tell(
        AmbushStatus(
            warband=warband.name,
            chapter=draft.charter.chapter,
            points=purse_of(draft, warband).ambush_points,
            bid=bid_in_words(draft, warband) or [_without_a_bid(draft)],
            result=draft.find(Result, warband.id),
            reputation=reputation_of(draft, warband.id),
            vigilant=is_vigilant(draft, warband),
            frozen=is_frozen(draft, warband),
            offers=offers,
            # A GM's look is announced for this warband alone, so it opens no other's treasury.
            caches=[] if draft.peeks else list(_caches_shown_to(draft, warband, battles)),
        )
    )


def _without_a_bid(draft: Draft) -> str:
    return "No bid is sealed." if orders_open(draft) else "Bids open again with the next chapter."


def _caches_shown_to(draft: Draft, warband: Warband, battles: list[Battle]) -> Iterator[Cache]:
    for battle in battles:
        ambuscade = draft.get(Ambuscade, battle.id)
        if ambuscade.attacker == warband.id and (cache := draft.find(Cache, battle.id)):
            yield cache.model_copy(update={"defender": banner_of(draft, ambuscade.defender).name})


def brief(draft: Draft, battle: Battle, briefing: Briefing) -> None:
    if battle.is_over() or (ambuscade := draft.find(Ambuscade, battle.id)) is None:
        return
    defender, notes = draft.get(Warband, ambuscade.defender), briefing.notes
    if not battle.has_report:
        if ambuscade.terrain:
            notes.append(f"Terrain: {ambuscade.terrain}.")
        else:
            notes.append(f"{defender.name} choose the terrain.")
            for terrain in Terrain:
                choose = ChooseTerrain(battle=battle.id, terrain=terrain)
                briefing.offers.append(Offer(label=terrain.capitalize(), command=choose))
    if battle.status is Status.ARRANGED:
        if freezes(draft, battle):
            notes.append(
                f"The treasury of {defender.name} is frozen until the plunder is settled, or the "
                "chapter closes before the game begins."
            )
        return
    if battle.status is Status.PLAYING:
        notes += [
            'The camp, up to 12" square, is mid-table with the cache at its centre. '
            "Whoever secures more of its value wins.",
            "Half the cache is off the table, so the defender takes rout tests."
            if ambuscade.half_gone
            else "The defender takes no rout test until half the cache is off the table.",
        ]
        briefing.offers += cache_offers(ambuscade)
    if battle.has_report and ambuscade.half_gone and battle.winners == [ambuscade.defender]:
        notes.append(
            "If the attacker carried off most of the cache's value, they win, even routed."
        )
    if battle.has_report and not ambuscade.has_list:
        notes.append("No plunder is listed. If any was taken, list it before confirming.")
    notes += list_in_words(draft, ambuscade)
    briefing.offers.append(Offer(label="List the plunder", command=OpenPlunder(battle=battle.id)))
