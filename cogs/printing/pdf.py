"""Drawing a roster sheet, in black and grey so that any printer does. Lengths are millimetres."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple, cast

from cogs.kit.pictures import font_file
from cogs.warband.cards import HEADINGS
from rules.printing.sheet import Listing, RosterSheet
from rules.warband import Kind

MARGIN = 11
LINE = 3.7  # of running text
STAT = 9  # the width of a characteristic
LEFT = 9 * STAT  # the column of the profile and the experience
PROFILE = 10.5  # its height
LABEL = 17  # the width of a heading such as Equipment
HEADING = 7  # the height of one such as Heroes
GAP = 1.5
SPACING = 0.8  # between headings such as Equipment
BOXES_ACROSS = 30
FIGURES_ACROSS = 8
LONGEST_TEXT = 1000  # characters under one heading, which bounds the time and the pages
INK, FAINT, RULE, SHADE = 0, 95, 150, 228  # greys
ROOM_TO_WRITE = {Kind.HERO: ("Equipment", "Skills", "Injuries")}  # shown even when empty

Details = list[tuple[str, list[str]]]  # headings, each with its wrapped lines


def to_pdf(sheet: RosterSheet) -> bytes:
    pen = _Pen(sheet)
    pen.head()
    for kind, warriors in groupby(sheet.warriors, lambda each: each.kind):
        for index, warrior in enumerate(warriors):
            pen.warrior(warrior, heading="" if index else HEADINGS[kind])
    return bytes(pen.pdf.output())


class _Pen:
    """Draws from the top down. `y` is how far it has come on the page."""

    def __init__(self, sheet: RosterSheet) -> None:
        from fpdf import FPDF

        self.sheet = sheet
        self.pdf = pdf = FPDF(format=sheet.paper)
        pdf.set_title(sheet.name)
        pdf.set_margin(MARGIN)
        pdf.set_auto_page_break(False)
        pdf.add_font("sans", "", font_file())
        pdf.add_font("sans", "B", font_file(bold=True))
        pdf.set_fallback_fonts(["sans"], exact_match=False)  # the bold face has fewer letters
        self.width, self.bottom = pdf.epw, pdf.h - MARGIN - 3
        self.y: float = MARGIN
        self._new_page()

    def head(self) -> None:
        self._paragraph(self.sheet.name, 18, 8, bold=True)
        self._paragraph(self.sheet.about, 9, 5)
        self.y += GAP
        figures = self.sheet.figures
        width = self.width / min(len(figures), FIGURES_ACROSS)
        for start in range(0, len(figures), FIGURES_ACROSS):
            for index, (name, number) in enumerate(figures[start : start + FIGURES_ACROSS]):
                self._labelled_box(MARGIN + index * width, self.y, width, name, str(number))
            self.y += PROFILE
        self.y += GAP
        self._details(MARGIN, self._wrapped(self.sheet.details, self.width, ["Stash"]))

    def warrior(self, warrior: Listing, heading: str) -> None:
        """Draw one warrior, on a new page if he would otherwise be split or leave his heading."""
        right = LEFT + 2 * GAP
        spare = ROOM_TO_WRITE.get(warrior.kind, ["Equipment"])
        details = self._wrapped(warrior.details, self.width - right, spare)
        name = warrior.name + f" ×{warrior.count}" * (warrior.kind is Kind.HENCHMEN)
        tracks = _tracks(warrior)
        left = PROFILE + sum(each.height + GAP for each in tracks)
        height = max(left, sum(LINE * len(lines) + SPACING for _, lines in details))
        band = self._band_height(name, warrior.about)
        self._keep(HEADING * bool(heading) + band + GAP + min(height, self.bottom / 2))
        if heading:
            self._text(MARGIN, self.y + 1, self.width, HEADING - 1, heading.upper(), 9, bold=True)
            self.y += HEADING
        self._band(name, warrior.about, band)
        top, page = self.y, self.pdf.page
        for index, (stat, value) in enumerate(warrior.profile.items()):
            self._labelled_box(MARGIN + index * STAT, top, STAT, stat, value)
        y = top + PROFILE + GAP
        for track in tracks:
            self._track(track, y)
            y += track.height + GAP
        self._details(MARGIN + right, details)
        self.y = max(self.y, top + left if self.pdf.page == page else 0) + GAP

    def _band_height(self, name: str, about: str) -> float:
        """Return one line's height, or two if the name and the type do not fit side by side."""
        needed = self._measure(name, 11, bold=True) + self._measure(about, 8.5) + 8
        return 6 if needed < self.width else 10.5

    def _band(self, name: str, about: str, height: float) -> None:
        self._box(MARGIN, self.y, self.width, height, grey=SHADE, fill=SHADE)
        self._text(MARGIN, self.y, self.width, 6, name, 11, bold=True)
        self._text(MARGIN, self.y + height - 6, self.width, 6, about, 8.5, align="R")
        self.y += height + GAP

    def _track(self, track: "_Track", y: float) -> None:
        size, x = track.size, MARGIN + track.indent
        if track.label:
            self._text(MARGIN, y, track.indent, size, track.label, 6.5, grey=FAINT)
        # Heavy boxes come last, so that their neighbours do not draw over them.
        for number in sorted(range(1, track.boxes + 1), key=track.heavy.__contains__):
            row, column = divmod(number - 1, track.across)
            left, top, is_heavy = x + column * size, y + row * size, number in track.heavy
            fill = 185 if number <= track.filled else None
            self._box(left, top, size, size, INK if is_heavy else RULE, fill, heavy=is_heavy)
            if is_heavy or not track.heavy:
                self._text(left, top, size, size, str(number), size * 1.5, align="C", pad=0)

    def _wrapped(self, details: dict[str, str], width: float, spare: Sequence[str]) -> Details:
        return [
            (heading, self._lines(_bounded(text), width - LABEL, 8))
            for heading, text in details.items()
            if text or heading in spare
        ]

    def _details(self, x: float, details: Details) -> None:
        end = MARGIN + self.width
        for heading, lines in details:
            for index, line in enumerate(lines):
                self._keep(LINE)
                if index == 0:
                    self._text(x, self.y, LABEL, LINE, heading, 7, grey=FAINT)
                self._text(x + LABEL, self.y, end - x - LABEL, LINE, line, 8)
                self.y += LINE
                if not line:
                    self._box(x + LABEL + 1, self.y - 0.3, end - x - LABEL - 1, 0, grey=200)
            self.y += SPACING

    def _paragraph(self, text: str, size: float, height: float, bold: bool = False) -> None:
        for line in self._lines(text, self.width, size, bold):
            self._text(MARGIN, self.y, self.width, height, line, size, bold=bold)
            self.y += height

    def _labelled_box(self, x: float, y: float, width: float, label: str, value: str) -> None:
        self._box(x, y, width, PROFILE)
        self._text(x, y + 0.4, width, 3.4, label, 6.5, grey=FAINT, align="C")
        self._text(x, y + 3.6, width, PROFILE - 3.8, value, 12, bold=True, align="C")

    def _keep(self, height: float) -> None:
        if self.y + height > self.bottom:
            self._new_page()

    def _new_page(self) -> None:
        self.pdf.add_page()
        self.y = MARGIN
        private = "Private copy · " * self.sheet.is_private
        for text, align in (self.sheet.name, "L"), (f"{private}page {self.pdf.page}", "R"):
            self._text(MARGIN, self.bottom + 1, self.width, 4, text, 7, grey=FAINT, align=align)

    def _box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        grey: int = RULE,
        fill: int | None = None,
        heavy: bool = False,
    ) -> None:
        self.pdf.set_draw_color(grey)
        self.pdf.set_line_width(0.4 if heavy else 0.15)
        if fill is not None:
            self.pdf.set_fill_color(fill)
        self.pdf.rect(x, y, width, height, "D" if fill is None else "DF")

    def _text(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        text: str,
        size: float,
        *,
        bold: bool = False,
        grey: int = INK,
        align: str = "L",
        pad: float = 1,
    ) -> None:
        """Write one line, in smaller letters if it would not fit."""
        text = "".join(map(self._printable, text))
        needed, room = self._measure(text, size, bold), width - 2 * pad
        if needed > room:
            self.pdf.set_font_size(size * room / needed)
        self.pdf.set_text_color(grey)
        self.pdf.set_xy(x, y)
        self.pdf.cell(width, height, text, align=align)

    def _printable(self, letter: str) -> str:
        """Show a letter that the font lacks as a box, where it would leave no trace."""
        return letter if letter.isascii() or self.pdf.get_fallback_font(letter) else "□"

    def _measure(self, text: str, size: float, bold: bool = False) -> float:
        self._prepare(text, size, bold)
        return self.pdf.get_string_width(text)

    def _lines(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        self._prepare("", size, bold)  # unshaped, which is quick and keeps the order of typing
        lines = self.pdf.multi_cell(width, LINE, text, align="L", dry_run=True, output="LINES")
        return cast(list[str], lines)

    def _prepare(self, text: str, size: float, bold: bool) -> None:
        self.pdf.set_font("sans", "B" if bold else "", size)
        # Shaping joins Arabic letters and runs Hebrew from the right. It is slow, so only at need.
        self.pdf.set_text_shaping(not text.isascii())


class _Track(NamedTuple):
    """Boxes to tick with a pencil."""

    label: str
    boxes: int
    filled: int = 0
    heavy: Sequence[int] = ()

    @property
    def indent(self) -> float:
        return 2 * STAT if self.label else 0

    @property
    def across(self) -> int:
        return 14 if self.label else BOXES_ACROSS

    @property
    def size(self) -> float:
        return (LEFT - self.indent) / self.across

    @property
    def height(self) -> float:
        return ceil(self.boxes / self.across) * self.size


def _tracks(warrior: Listing) -> list[_Track]:
    """Return his experience, with a heavy box at each advance, and a box for each of a group."""
    tracks = []
    if advances := warrior.advances:
        label = "Experience" if advances[-1] < BOXES_ACROSS else ""
        tracks.append(_Track(label, advances[-1], warrior.experience, advances))
    if warrior.count > 1:
        tracks.append(_Track("Out of action", warrior.count))
    return tracks


def _bounded(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}… (see /warband show)"
