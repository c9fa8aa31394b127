"""The card of a download, with the standings as CSV and the chronicle as Markdown."""

import re
from collections.abc import Iterator
from functools import cache

from cogs.archive.keepsake import book_of
from cogs.kit import Attachment, Card, card
from cogs.kit.text import emphasised
from rules.archive.records import ChapterRecord, Records
from rules.chapter.standings import Standings
from rules.core import counted, listed
from rules.files import write_csv

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#]|^[-+=]|(?<=\d)[.)](?= )|:(?=//)|(?<=[wW]{3})\.")


@card
def records(event: Records) -> Card:
    table = _table(event.standings)
    book = cache(lambda: book_of(event))

    def omissions() -> str:
        left_out = book().left_out
        return f"To stay small enough, the book leaves out {listed(left_out)}." if left_out else ""

    return Card(
        f"The record of {event.name}",
        f"The book of its {counted(len(event.chapters), 'chapter')}, "
        "the standings as CSV, and the chronicle as Markdown.",
        [
            "Save the book and open it in a browser, to read or to print.",
            "They hold nothing secret, so share them as you like.",
        ],
        attachments=[
            Attachment(f"{event.file_stem}-standings.csv", lambda: write_csv(table)),
            Attachment(f"{event.file_stem}-chronicle.md", lambda: _markdown(event)),
            Attachment(
                f"{event.file_stem}-book.html", lambda: book().html, is_large=True, note=omissions
            ),
        ],
    )


def _table(standings: Standings) -> list[list[object]]:
    stock = [standings.measure.title()] if standings.measure in ("streets", "wyrdstone") else []
    rows: list[list[object]] = [
        [row.place, row.name, row.score, *[row.stock] * len(stock), row.victory_points, row.rating]
        for row in standings.rows
    ]
    return [["Place", "Warband", "Score", *stock, "Victory points", "Rating"], *rows]


def _markdown(event: Records) -> bytes:
    blocks = [f"# {_plain(event.name)}"]
    for chapter in event.chapters:
        is_open = chapter is event.chapters[-1] and not event.ended
        blocks.append(f"## Chapter {chapter.number}" + " (under way)" * is_open)
        blocks += _chapter(chapter, event.standings if is_open else chapter.standings)
    if event.honours:
        lines = (f"{each.title}: {listed(each.holders)}, {each.reason}." for each in event.honours)
        blocks += ["## Honours", "\n".join(f"- {_plain(line)}" for line in lines)]
    return ("\n\n".join(blocks) + "\n").encode()


def _chapter(chapter: ChapterRecord, standings: Standings | None) -> Iterator[str]:
    yield from (f"**{_plain(headline)}**" for headline in chapter.headlines)
    yield from (emphasised(paragraph, mark=str, plain=_plain) for paragraph in chapter.note)
    for section, lines in chapter.sections.items():
        yield f"### {_plain(section)}"
        yield "\n".join(f"- {_plain(line)}" for line in lines)
    for tale in chapter.stories:
        if tale.text:
            yield f"### {_plain(tale.title)}, as told by {_plain(tale.side or 'a GM')}"
            yield from (emphasised(line, mark=str, plain=_plain) for line in tale.text.splitlines())
    if standings and standings.rows:
        head, *rows = ([_plain(str(cell)) for cell in row] for row in _table(standings))
        yield "### Standings"
        yield "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def _plain(text: str) -> str:
    """Players' text stays text wherever the file is published."""
    return _MARKUP.sub(r"\\\g<0>", text)
