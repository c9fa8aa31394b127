"""Fitting cards into Discord's messages. Long ones are paged or attached, never cut."""

import asyncio
import re
import textwrap
from collections.abc import Hashable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import chain, pairwise
from typing import Any

import discord
from cachetools import LRUCache

from cogs.kit import height
from cogs.kit.cards import PICTURES, Attachment, Card, cards_of
from cogs.kit.controls import ROWS, add_button, bind_to_seat, modal_of, rows_of, shortened
from cogs.kit.height import SCREEN
from cogs.kit.live_card import as_live, log_button, recent_rolls
from cogs.kit.names import Names
from cogs.kit.text import Voice, italic, person, size
from cogs.kit.views import Row, view_of
from rules.core.seats import is_seat
from rules.engine import Letter
from rules.engine.letters import LiveCard

TITLE = 256
PAGE = 3900  # of an embed's 4096, leaving room for a last line
MESSAGE = 5700  # of 6000, leaving room for the footer
EMBEDS = 10
GIST = 240  # of one card
SHORT_GIST = 80  # of one that would not fit a screen otherwise
GISTS = 1000  # of a message's 2000, leaving room to mention every player
BLANK = "\u200b"  # some clients close up a line that is truly empty
SCREENS = 4  # a long card with more is sent in as few messages as will hold it
CARDS = 8  # and so are more cards than this
PAGES = 4  # a longer card comes as its first page and a file

_HEADING = re.compile(r"\*\*[^*]+\*\*")
_SENT_WITH = height.FOOTER + height.LINE  # a footer, and a line of pings
_PICTURES: LRUCache[Hashable, bytes] = LRUCache(2_000_000, getsizeof=len)
_ONE_AT_A_TIME = ThreadPoolExecutor(1)


@dataclass(slots=True)
class Message:
    embeds: list[discord.Embed] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    files: list[tuple[str, bytes]] = field(default_factory=list)
    pings: list[int] = field(default_factory=list)
    role_pings: list[int] = field(default_factory=list)
    thread: str | None = None
    lead_in: list["Message"] = field(default_factory=list)  # copied to its thread before it
    in_place: bool = False
    modal: discord.ui.Modal | None = None
    gists: list[str] = field(default_factory=list)  # each card's result, outside its embed
    keeps_files: bool = False  # as an edit, it leaves the files that the message has

    @property
    def notifies(self) -> bool:
        return bool(self.pings or self.role_pings)

    @property
    def height(self) -> float:
        """On a phone, in pixels."""
        return (
            height.LINE * self.notifies
            + sum(map(height.gist_height, self.gists))
            + sum(map(height.embed_height, self.embeds))
            + sum(height.file_height(*file) for file in self.files)
            + sum(map(height.row_height, self.rows))
        )

    def without_pings(self) -> "Message":
        return replace(self, pings=[], role_pings=[])

    def with_files_kept(self) -> "Message":
        return replace(self, files=[], keeps_files=True)

    def add(self, embed: discord.Embed, gist: str) -> None:
        if self.embeds and self.embeds[-1].author.name == embed.author.name:
            embed.remove_author()  # the heading above serves both
        self.embeds.append(embed)
        self.gists.append(gist)

    def has_room_for(self, embed: discord.Embed, gist: str = "") -> bool:
        if self.rows or self.files or len(self.embeds) == EMBEDS:
            return False
        if sum(map(size, [*self.gists, gist])) > GISTS:
            return False
        return sum(map(_embed_size, [*self.embeds, embed])) <= MESSAGE

    def to_send(self) -> dict[str, Any]:
        arguments: dict[str, Any] = {"embeds": self.embeds}
        if self.rows:
            arguments["view"] = view_of(self.rows)
        if self.files:
            arguments["files"] = [discord.File(BytesIO(data), name) for name, data in self.files]
        mentions = [f"<@{id}>" for id in self.pings] + [f"<@&{id}>" for id in self.role_pings]
        lines = self.gists
        if remark := self._remark():
            arguments["embeds"], lines = [], [remark]
        if content := "\n".join(filter(None, [" ".join(mentions), *lines])):
            arguments["content"] = content
        if self.notifies:
            arguments["allowed_mentions"] = discord.AllowedMentions(
                users=[discord.Object(user) for user in self.pings],
                roles=[discord.Object(role) for role in self.role_pings],
            )
        return arguments

    def _remark(self) -> str:
        """Return the text of a bare card, such as a refusal, whose gist would only repeat it."""
        if len(self.embeds) != 1 or self.files:
            return ""
        [embed] = self.embeds
        text = embed.description or ""
        return "" if embed.title or embed.author or embed.footer or size(text) > GISTS else text

    def to_edit(self) -> dict[str, Any]:
        arguments = {"content": None, "view": None} | self.to_send()
        if not self.keeps_files:
            arguments["attachments"] = arguments.pop("files", [])
        return arguments


def _embed_size(embed: discord.Embed) -> int:
    return sum(size(text or "") for text in (embed.author.name, embed.title, embed.description))


async def messages_of(
    letter: Letter, people: Mapping[int, int | None], names: Names | None = None
) -> list[Message]:
    cards = list(_cards_with_pings(letter))
    if letter.live:
        cards = as_live(cards, letter.live)
    if letter.stand_in and letter.is_public and cards:
        gm, player = map(person, letter.stand_in)
        for_whom = "one of the GMs' warbands" if is_seat(letter.stand_in[1]) else player
        byline = italic(f"GM {gm} acted for {for_whom}.")
        cards[0] = replace(cards[0], lines=[*cards[0].lines, byline])
    footer = letter.campaign_name
    if not letter.is_public:
        footer += " · only you see this"
    elif letter.number:
        footer += f" · #{letter.number}"
    voice = Voice(people, letter.currency)
    if names:
        voice = await names.added_to(voice, letter.server, cards)
    is_edit = bool(letter.live and letter.live.edits)
    messages = await lay_out(cards, voice, letter.campaign, footer, packed=is_edit)
    if letter.live:
        add_button(messages[-1].rows, log_button(letter.live), letter.campaign, voice)
    if letter.live and letter.live.recent:
        _add_recent_rolls(next(m for m in reversed(messages) if m.embeds), letter.live, voice)
    if letter.seat is not None:
        for message in messages:
            for control in chain(*message.rows, [message.modal] if message.modal else []):
                bind_to_seat(control, letter.seat)
    return messages


def _add_recent_rolls(message: Message, live: LiveCard, voice: Voice) -> None:
    """Add as many of the last rolls as the screen has room for, and always the newest."""
    embed, room, rolls = message.embeds[-1], SCREEN - message.height, ""
    for lines in recent_rolls(live):
        rolls = "\n".join(voice.markdown(line) or BLANK for line in lines)
        if height.text_height(rolls) <= room:
            break
    if rolls:
        embed.description = f"{embed.description or ''}\n{rolls}".strip(f"\n{BLANK}")


def _cards_with_pings(letter: Letter) -> Iterator[Card]:
    for index, event in enumerate(letter.events):
        cards = cards_of([event])
        players = [player for player, at in letter.mentions.items() if at == index]
        roles = [role for role, at in letter.role_mentions.items() if at == index]
        if cards and (players or roles):
            cards[0] = replace(cards[0], ping=players, ping_roles=roles)
        yield from cards


async def lay_out(
    cards: Sequence[Card], voice: Voice, campaign: int = 0, footer: str = "", packed: bool = False
) -> list[Message]:
    """Give each screenful of cards a message, unless they are many or must be `packed`."""
    messages: list[Message] = []
    has_long = any(card.is_long for card in cards)
    by_screen = has_long or not (packed or len(cards) > CARDS)
    for card in cards:
        rows = rows_of(card.controls, campaign, voice)
        files = [(each.name, await _made(each)) for each in card.attachments]
        embeds, attachments = _embeds(_with_notes(card) if files else card, voice)
        files += [(each.name, await _made(each)) for each in attachments[len(files) :]]
        for page, embed in enumerate(embeds):
            gist = "" if page else _gist(card, voice)
            fits = bool(messages) and messages[-1].has_room_for(embed, gist)
            if fits and by_screen:
                added = Message([embed], rows, files, gists=[gist])
                fits = not has_long if page else _share_a_screen(messages[-1], added)
            if not fits:
                messages.append(Message())
            messages[-1].add(embed, gist)
        last = messages[-1]
        last.files += files
        for name, _ in files:
            if name.endswith(PICTURES):
                embeds[-1].set_image(url=f"attachment://{name}")
        for user in map(voice.people.get, card.ping):
            if user and user not in last.pings:
                last.pings.append(user)
        last.role_pings += card.ping_roles
        last.thread = shortened(voice.plain(card.thread), 100) if card.thread else last.thread
        last.in_place = card.in_place
        last.modal = modal_of(card.form, campaign, voice) if card.form else None
        last.rows = rows[:ROWS]
        if len(last.gists[-1]) > SHORT_GIST and last.height + height.FOOTER > SCREEN:
            last.gists[-1] = _gist(card, voice, SHORT_GIST)
        for at in range(ROWS, len(rows), ROWS):
            messages.append(Message(rows=rows[at : at + ROWS]))
    for message in filter(lambda each: footer and each.embeds, messages):
        message.embeds[-1].set_footer(text=footer)
    _join_threads(messages)
    return messages


def _with_notes(card: Card) -> Card:
    """Add the lines that its attachments give, now that they are made."""
    notes = filter(None, (each.note() for each in card.attachments if each.note))
    return replace(card, lines=[*card.lines, *notes])


def _join_threads(messages: Sequence[Message]) -> None:
    """Of messages that name one thread, only the last opens it, and the others lead in."""
    for first, second in pairwise(messages):
        if first.thread and first.thread == second.thread:
            first.thread, second.lead_in = None, [*first.lead_in, first]


def fits_a_screen(card: Card) -> bool:
    """Return whether a card fits, with what it gains as a live card: a roll and the Log button."""
    voice = Voice({})
    embeds, _ = _embeds(card, voice)
    message = Message(embeds, rows_of(card.controls, 0, voice), gists=[_gist(card, voice)])
    gained = height.LINE + height.BUTTON_ROW
    return message.height + _room_for_files(card) + _SENT_WITH + gained <= SCREEN


def _share_a_screen(first: Message, second: Message) -> bool:
    """Return whether both fit one screen once they have a footer, pings and a last roll."""
    return first.height + second.height + _SENT_WITH + height.LINE <= SCREEN


def _room_for_files(card: Card) -> float:
    picture = height.PICTURE_GAP + height.TALLEST_PICTURE
    return sum(
        picture if each.name.endswith(PICTURES) else height.FILE for each in card.attachments
    )


async def _made(attachment: Attachment) -> bytes:
    if attachment.is_large:
        return await asyncio.get_running_loop().run_in_executor(_ONE_AT_A_TIME, attachment.make)
    if attachment.shows is None:
        return await asyncio.to_thread(attachment.make)
    key = attachment.name, attachment.shows
    _PICTURES[key] = picture = _PICTURES.get(key) or await asyncio.to_thread(attachment.make)
    return picture


def _gist(card: Card, voice: Voice, limit: int = GIST) -> str:
    """Return a card's title and result as one small line, for notifications and hidden embeds."""
    parts = [part.strip() for part in (card.title, *card.result.split("\n"))]
    line = " · ".join(filter(None, parts))
    gist = voice.markdown(line).replace("**", "")  # bold would draw the eye from the card
    if size(gist) > limit or "\n" in gist:  # markup cannot be cut
        gist = voice.markdown(shortened(" ".join(voice.plain(line).split()), limit))
    return f"-# {gist}" if gist else ""


def _embeds(card: Card, voice: Voice) -> tuple[list[discord.Embed], Sequence[Attachment]]:
    title, attachments = voice.markdown(card.title), card.attachments
    lines = [card.result, *card.lines] if card.result else list(card.lines)
    if size(title) > TITLE:
        title, lines = "", [card.title, *lines]
    # Only a truly empty line ends a quotation in every client.
    written = [
        line or BLANK * (not before.startswith("> "))
        for before, line in pairwise(["", *map(voice.markdown, lines)])
    ]
    pages = _pages(written)
    is_too_long = len(pages) > PAGES
    if card.is_long:
        screens = [page for run in _screens(card, voice, written) for page in _pages(run) if page]
        pages = screens if 0 < len(screens) <= SCREENS else pages
    if is_too_long:
        whole = "\n".join(map(voice.plain, [card.title, *lines])).encode()
        attachments = [*attachments, Attachment("in-full.txt", lambda: whole)]
        pages = [pages[0] + "\n… the whole of it is in the attached file."]
    embeds = [discord.Embed(description=page or None, colour=card.tone) for page in pages]
    embeds[0].title = title or None
    if card.heading:
        embeds[0].set_author(name=shortened(voice.plain(card.heading), TITLE))
    return embeds, attachments


def _screens(card: Card, voice: Voice, lines: list[str]) -> list[list[str]]:
    """Divide a card's lines into screenfuls, the last with room for its files and controls."""
    frame = discord.Embed(title=voice.markdown(card.title)).set_author(name=card.heading)
    room = SCREEN - Message([frame], gists=[_gist(card, voice)]).height - _SENT_WITH
    *runs, last = height.screenfuls(_with_headings_tied(lines), room)
    below = Message(rows=rows_of(card.controls, 0, voice)).height + _room_for_files(card)
    end = next(height.screenfuls(reversed(last), room - below))[::-1]
    return [*runs, last[: len(last) - len(end)], end]


def _with_headings_tied(lines: list[str]) -> list[str]:
    """Join each line that is all bold to the next, so that no screen ends in a heading."""
    tied: list[str] = []
    for line in lines:
        if tied and _HEADING.fullmatch(tied[-1]):
            line = f"{tied.pop()}\n{line}"
        tied.append(line)
    return tied


def _pages(lines: Sequence[str]) -> list[str]:
    whole = "\n".join(lines)
    return [page.strip(f"\n{BLANK}") for page in ([whole] if size(whole) < PAGE else _cut(lines))]


def _cut(lines: Sequence[str]) -> Iterator[str]:
    page, filled = "", 0
    for line in lines:
        for piece in [line] if size(line) < PAGE else _pieces(line):
            length = size(piece)
            if page and filled + length >= PAGE:
                yield page
                page, filled = "", 0
            page, filled = f"{page}{piece}\n", filled + length + 1
    yield page


def _pieces(line: str) -> Iterator[str]:
    carried = ""
    width = PAGE if size(line) == len(line) else PAGE // 2
    for piece in textwrap.wrap(line, width - 2, replace_whitespace=False):
        piece = carried + piece
        # An escape must stay with the character that it guards.
        carried = "\\" * ((len(piece) - len(piece.rstrip("\\"))) % 2)
        yield piece.removesuffix(carried)
