"""The campaign as a book: one HTML file that needs nothing else, and that fits an upload."""

import html
from base64 import b64encode
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from io import BytesIO
from typing import TYPE_CHECKING, NamedTuple

from cogs.chapter.chart import draw_chart
from cogs.chapter.chronicle import ORDERED_BY
from cogs.kit.cards import PICTURES, cards_of
from cogs.kit.text import emphasised
from cogs.warband.cards import counter_line
from rules.archive.exporting import UPLOAD
from rules.archive.records import Records
from rules.core import counted, listed
from rules.records import totals
from rules.story import Picture

if TYPE_CHECKING:
    from jinja2 import Template

DRAWING_SIDE = 2000  # pixels, at which the names on the largest map can still be read
NOTICE = 2048  # bytes that are kept for saying what was left out

_TAGS = {"*": "i", "_": "i", "**": "b", "***": "strong", "__": "u", "~~": "s"}

Place = tuple[str, int]
"""Where a picture goes: a `map` by its chapter, a `story` by its picture's id, or the `chart`."""


@dataclass(frozen=True)
class Edition:
    """How much of the text is printed: the newest chapters and graves, and the first warbands."""

    chapters: int
    graves: int
    warbands: int
    has_deeds: bool = True


class Book(NamedTuple):
    html: bytes
    left_out: list[str]


def book_of(records: Records, limit: int = UPLOAD) -> Book:
    """Return the book in at most `limit` bytes. The text comes first, and pictures get the rest."""
    makers = dict(_pictures(records))
    # An empty picture takes as much markup as a real one.
    blanks = dict.fromkeys(makers, "")
    for edition in _editions(records):
        if size := len(_printed(records, edition, blanks, [], limit - NOTICE)):
            break
    room, pictures = limit - NOTICE - size, {}
    for place, make in _pictures(records, edition):
        if len(picture := make()) > room:
            break
        pictures[place], room = picture, room - len(picture)
    missing = [kind for kind, id in makers if (kind, id) not in pictures]
    missing += ["map"] * records.older_maps
    left_out = _left_out(records, edition, missing)
    return Book(_printed(records, edition, pictures, left_out, limit), left_out)


def _editions(records: Records) -> Iterator[Edition]:
    """Yield ever shorter editions. Chapters go early, since the Markdown file has them all."""
    yield (edition := Edition(len(records.chapters), len(records.graves), len(records.warbands)))
    yield (edition := replace(edition, has_deeds=False))
    while edition.chapters > 1:
        yield (edition := replace(edition, chapters=edition.chapters // 2))
    while edition.graves or edition.warbands:
        yield (
            edition := replace(edition, graves=edition.graves // 2, warbands=edition.warbands // 2)
        )
    yield replace(edition, chapters=0)


def _pictures(
    records: Records, edition: Edition | None = None
) -> Iterator[tuple[Place, Callable[[], str]]]:
    """Yield what makes each picture's data URI: the chart, then by chapter from the newest."""
    if records.standings.rows:
        yield ("chart", 0), partial(_drawn, partial(draw_chart, records.standings))
    for chapter in records.chapters[::-1][: edition.chapters if edition else None]:
        files = (each for card in cards_of(chapter.pages) for each in card.attachments)
        if drawing := next((each for each in files if each.name.endswith(PICTURES)), None):
            yield ("map", chapter.number), partial(_drawn, drawing.make)
        for tale in chapter.stories:
            if picture := records.pictures.get(tale.picture or 0):
                yield ("story", picture.id), partial(_kept, picture)


def _kept(picture: Picture) -> str:
    return picture.data_uri


def _drawn(draw: Callable[[], bytes]) -> str:
    from PIL import Image  # heavy, so loaded on first use

    with Image.open(BytesIO(draw())) as image:
        image.thumbnail((DRAWING_SIDE, DRAWING_SIDE))
        image.save(small := BytesIO(), "WEBP", quality=80, method=2)
    return f"data:image/webp;base64,{b64encode(small.getvalue()).decode()}"


def _left_out(records: Records, edition: Edition, pictures: list[str]) -> list[str]:
    counts = [
        (len(records.chapters) - edition.chapters, "early chapter"),
        (len(records.warbands) - edition.warbands, "warband"),
        (len(records.graves) - edition.graves, "early grave"),
        (pictures.count("map"), "map"),
        (len(pictures) - pictures.count("map"), "picture"),
    ]
    parts = [counted(number, noun) for number, noun in counts if number]
    return parts if edition.has_deeds else [*parts, "the deeds of each warrior"]


def _printed(
    records: Records, edition: Edition, pictures: dict[Place, str], left_out: list[str], limit: int
) -> bytes:
    """Return the page, or nothing as soon as it grows past the limit."""
    page = BytesIO()
    for part in _template().generate(
        book=records,
        chapters=records.chapters[len(records.chapters) - edition.chapters :],
        graves=records.graves[len(records.graves) - edition.graves :],
        warbands=records.warbands[: edition.warbands],
        has_deeds=edition.has_deeds,
        pictures=pictures,
        left_out=left_out,
    ):
        if page.write(part.encode()) and page.tell() > limit:
            return b""
    return page.getvalue()


@cache
def _template() -> "Template":
    from jinja2 import Environment, PackageLoader, StrictUndefined
    from markupsafe import Markup

    environment = Environment(
        loader=PackageLoader("cogs.archive"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        counted=counted,
        counter_line=counter_line,
        listed=listed,
        ordered_by=ORDERED_BY.get,
        totals=totals,
        typed=lambda line: Markup(_with_emphasis(line)),
    )
    return environment.get_template("book.html")


def _with_emphasis(line: str) -> str:
    """Return a typed line as HTML, in which nothing but its emphasis is markup."""
    return emphasised(
        line, lambda sign: f"<{_TAGS[sign]}>", html.escape, lambda sign: f"</{_TAGS[sign]}>"
    )
