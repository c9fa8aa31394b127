"""The cards of a chapter's close, and the standings."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from cogs.chapter.cards import asks_for
from cogs.chapter.chart import draw_chart
from cogs.kit import Attachment, Button, Card, Choice, Form, Menu, Question, Tone, card, cards_of
from cogs.kit.text import bold, code, emphasised, person, quoted, table
from cogs.records.cards import honour_lines, rating_line
from cogs.warband.cards import counter_line
from rules.chapter import Close, ShowStandings
from rules.chapter.closing import (
    AskForNote,
    CampaignEnded,
    ChapterClosed,
    Chronicle,
    NoteWanted,
    Previewed,
)
from rules.chapter.results import ShowRecord
from rules.chapter.standings import Measure, Standing, Standings, StandingsShown
from rules.core import counted, listed
from rules.records import ShowGraveyard

ORDERED_BY: dict[Measure, str] = {
    "streets": "streets plus victory points, then rating",
    "wyrdstone": "unsold wyrdstone plus victory points, then rating",
    "victory_points": "victory points, then rating",
    "rating": "rating",
}
_STOCKS: dict[Measure, str] = {"streets": "street", "wyrdstone": "shard"}


@card
def closed(event: ChapterClosed) -> list[Card]:
    dice = event.dice
    file = Attachment(
        f"chapter-{dice.chapter}-dice.json", lambda: dice.model_dump_json(indent=1).encode()
    )
    story, standings = _chronicle(event.chronicle)
    return [
        story,
        *cards_of(event.chronicle.pages),
        standings,
        Card(
            f"The dice of chapter {dice.chapter}",
            f"The bot rolled {counted(dice.drawn, 'die', 'dice')} in the open.",
            [f"{code('cometfall verify')} checks the file.", f"Secret {code(dice.secret)}"],
            attachments=[file],
        ),
    ]


@card
def previewed(event: Previewed) -> list[Card]:
    chronicle = event.chronicle
    story, standings = _chronicle(chronicle)
    if chronicle.next:
        lines = [bold(f"Chapter {chronicle.next.chapter}"), *asks_for(chronicle.next)]
    else:
        lines = [bold("This is the last chapter: closing it ends the campaign.")]
    lines.append("")
    if chronicle.standings.measure == "streets":
        lines.append("The close itself can still move streets, and with them the standings.")
    controls = []
    if not event.is_revealed:
        lines.append("The chapter must be revealed before it closes.")
    elif chronicle.note:
        lines.append(f"To post it, send {code('/chapter close')} with your note and no preview.")
    else:
        force = bool(chronicle.unfinished)
        label = "Close anyway…" if force else "Close the chapter…"
        controls = [Button(label, AskForNote(close=chronicle.chapter, force=force), primary=True)]
    ending = Card("Only a preview", "Nothing was rolled or changed.\n", lines, controls)
    return [replace(story, heading="Preview", tone=Tone.SECRET), standings, ending]


@card
def note_wanted(event: NoteWanted) -> Form:
    return Form(
        f"Close chapter {event.chapter}",
        Close(chapter=event.chapter, force=event.force),
        [Question("note", "Your own words", "They head the chronicle. Optional.", long=True)],
    )


def _line(text: str, players: dict[str, int]) -> str:
    return " ".join([f"• {text}", *(f"{side}: {person(id)}." for side, id in players.items())])


def _chronicle(chronicle: Chronicle) -> tuple[Card, Card]:
    lines = [f"📰 {bold(each)}" for each in chronicle.headlines] + [""] * bool(chronicle.headlines)
    lines += [line for each in chronicle.note for line in (quoted(emphasised(each)), "")]
    for section, texts in chronicle.sections.items():
        players = chronicle.players.get(section) or [{} for _ in texts]
        lines += [bold(section), *map(_line, texts, players), ""]
    if chronicle.unfinished:
        lines.append(bold("Carried over" if chronicle.next else "Left unfinished"))
        lines += [f"• {text}" for text in chronicle.unfinished]
    story = Card(
        f"The chronicle of chapter {chronicle.chapter}",
        lines=lines or ["It passed quietly."],
        tone=Tone.GAME,
        is_long=True,
    )
    return story, _standings(chronicle.standings, "Standings")


@card
def standings_shown(event: StandingsShown) -> Card:
    standings = event.standings
    shown = _standings(standings, "Final standings" if event.ended else "Standings", event.ended)
    if not standings.rows:
        return shown
    chart = Attachment("ratings.png", partial(draw_chart, standings))
    lines = [*shown.lines, *honour_lines(event.honours), "", bold("Rating by chapter")]
    lines += [f"{row.name}: {rating_line(row.ratings)}" for row in standings.rows]
    return replace(shown, lines=lines, heading=f"Chapter {standings.chapter}", attachments=[chart])


def _to_the_records(standings: Standings) -> list[Button | Menu]:
    choices = [Choice(row.name, row.warband) for row in standings.rows if row.warband]
    menus = [Menu("A warband's record", ShowRecord(), "of", choices)] if choices else []
    return [*menus, Button("Graveyard", ShowGraveyard())]


def _standings(standings: Standings, title: str, ended: bool = False) -> Card:
    if not standings.rows:
        return Card(title, f"There are no warbands. Found one with {code('/warband create')}.")
    leaders = [row.name for row in standings.leaders]
    who = listed(leaders) if len(leaders) <= 3 else counted(len(leaders), "warband")
    counters = [
        f"{row.name}: {counter_line(row.counters)}"
        for row in standings.rows
        if any(row.counters.values())
    ]
    verb = ("won", "lead") if len(leaders) == 1 else ("shared the victory", "share the lead")
    return Card(
        title,
        f"{bold(who)} {verb[not ended]}.",
        [*_table(standings), f"By {ORDERED_BY[standings.measure]}.", *counters],
        _to_the_records(standings),
        is_long=True,
    )


def _table(standings: Standings) -> list[str]:
    rows = standings.rows
    columns: dict[str, list[int] | list[str]] = {"#": [row.place for row in rows]}
    if standings.measure != "rating":
        columns["Pts"] = [row.score for row in rows]
    if standings.measure in _STOCKS and any(row.victory_points for row in rows):
        columns["VP"] = [row.victory_points for row in rows]
    has_games = any(row.record and row.record.games for row in rows)
    columns["Rtg" if has_games else "Rating"] = [row.rating for row in rows]  # a phone is narrow
    if has_games:
        columns["W-D-L"] = [str(row.record) for row in rows]
    columns["Warband"] = [row.name for row in rows]  # last, so that a long one shifts nothing
    return table(list(columns), *zip(*columns.values(), strict=True), wraps=True)


@card
def campaign_ended(event: CampaignEnded) -> Card:
    winners = event.standings.leaders
    names = listed(bold(row.name) for row in winners)
    verb = "win the campaign" if len(winners) == 1 else "share the victory"
    return Card(
        f"{event.name} has ended",
        f"🏆 {names} {verb}." if winners else "No warband was left to win it.",
        [
            *(f"{row.name}: {listed(_tally(event.standings.measure, row))}." for row in winners),
            *honour_lines(event.honours),
        ],
        [Button("Final standings", ShowStandings()), Button("Graveyard", ShowGraveyard())],
        tone=Tone.GOOD,
        is_long=True,
    )


def _tally(measure: Measure, row: Standing) -> Iterator[str]:
    if measure in _STOCKS:
        yield counted(row.stock, _STOCKS[measure])
    if measure != "rating":
        yield counted(row.victory_points, "victory point")
    yield f"a rating of {row.rating}"
