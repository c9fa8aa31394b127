"""The private cards and forms of ambushes."""

from collections.abc import Iterator

from cogs.kit import Card, Form, Question, Tone, bold, card, code, money, plain_buttons, rolled
from rules.ambush import ListPlunder
from rules.ambush.ambuscade import CacheShown
from rules.ambush.bidding import points
from rules.ambush.contest import AttemptResolved
from rules.ambush.model import SCENARIO, Cache, Result, Verdict
from rules.ambush.plunder import PlunderFormOpened
from rules.ambush.settling import GoldFellShort
from rules.ambush.tables import LOSES_A_POINT
from rules.ambush.views import AmbushStatus
from rules.core.prose import lots

FAILURES = {
    Verdict.RIVALLED: "Someone else's spies got in the way.",
    Verdict.VIGILANT: "They were on their guard after the previous chapter's ambush.",
    Verdict.LAPSED: "The bid lapsed: by the reveal you had no points, or they had retired.",
}


def _headline(result: Result) -> str:
    went = "succeeded" if result.verdict is Verdict.SUCCESS else "failed"
    return f"Your ambush on {result.target} {went}"


def _cost(result: Result) -> str:
    return f"It cost {bold(points(result.cost))}, leaving {result.held - result.cost}."


def _working(result: Result) -> Iterator[str]:
    if result.verdict is Verdict.SUCCESS:
        # The die stays hidden: with it, the cost would tell exactly what a rival held.
        yield "The cost is a secret D3 plus any strongest rival's points, up to all you held."
        return
    yield FAILURES[result.verdict]
    if result.informants:
        yield "With Informants, a failure is free."
    elif result.roll:
        yield f"{rolled(result.roll)}: a point is lost on 1–{LOSES_A_POINT}."
    elif result.cost:
        yield f"Nobody outbid you, so you lose half of your {result.held}, rounded down."


@card
def resolved(event: AttemptResolved) -> Card:
    result = event.result
    return Card(
        _headline(result),
        _cost(result),
        [*_working(result)],
        heading=f"Ambush, chapter {result.chapter}",
        tone=Tone.SECRET,
    )


@card
def status(event: AmbushStatus) -> Card:
    lines = [*event.bid]
    if event.vigilant:
        lines.append("You are vigilant: no ambush on you can succeed this chapter.")
    if event.frozen:
        lines.append("Your treasury is frozen until the Ambuscade and its plunder are settled.")
    if event.reputation.informants:
        lines.append("You have Informants: a failed attempt is free.")
    if event.reputation.against_all_odds:
        lines.append(f"Against All Odds {event.reputation.against_all_odds}")
    if result := event.result:
        lines += ["", bold(f"Chapter {result.chapter}: {_headline(result)}"), _cost(result)]
        lines += _working(result)
    for cache in event.caches:
        lines += ["", bold(f"The cache of {cache.defender}"), *_goods(cache)]
    return Card(
        f"The spies of {event.warband}",
        f"You hold {bold(points(event.points))}.",
        lines,
        plain_buttons(event.offers),
        heading=f"Ambush, chapter {event.chapter}",
        tone=Tone.SECRET,
    )


def _goods(cache: Cache) -> list[str]:
    goods = cache.goods
    items = [f"Items: {', '.join(lots(goods.items))}"] if goods.items else []
    return [f"{money(goods.gold)} and {goods.wyrdstone} wyrdstone", *items]


@card
def cache_shown(event: CacheShown) -> Card:
    result, *items = _goods(event.cache)
    advice = f"After the game, list what you carried off with {code('/ambush plunder')}."
    title = f"The cache of {event.cache.defender}"
    return Card(title, bold(result), [*items, advice], heading=SCENARIO, tone=Tone.SECRET)


@card
def plunder_form(event: PlunderFormOpened) -> Form:
    ambuscade, shown = event.ambuscade, event.shown
    plunder, lost = ambuscade.plunder, ambuscade.lost

    def amount(field: str) -> Question:
        hint = f"In the cache: {getattr(shown, field) or 'none'}" if shown else None
        listed = str(getattr(plunder, field) or "")
        return Question(field, f"{field.capitalize()} taken", hint, default=listed or None)

    def items(field: str, label: str, hint: str, listed: list[str]) -> Question:
        return Question(field, label, hint, default=", ".join(lots(listed))[:4000] or None)

    in_cache = ", ".join(lots(shown.items)) or "none" if shown else "separated by commas"
    questions = [
        amount("gold"),
        amount("wyrdstone"),
        items("items", "Items taken", f"From the cache: {in_cache}", plunder.items),
    ]
    for role, warband in (("defender", ambuscade.defender), ("attacker", ambuscade.attacker)):
        label = f"The {role}'s items lost on the field"
        hint = "Those that nobody held at the end, separated by commas"
        questions.append(items(f"{role}_lost", label, hint, lost.get(warband, [])))
    return Form("The plunder", ListPlunder(battle=ambuscade.id), questions)


@card
def fell_short(event: GoldFellShort) -> Card:
    result = f"Of the {money(event.listed)} listed, {bold(money(event.taken))} were still there."
    return Card("The chest was lighter than it looked", result, heading=SCENARIO, tone=Tone.SECRET)
