"""A PDF in the making. Lengths are in points, and y runs down from the top of the page."""

import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

import attrs

from tabletop_aids.adapters.pdf.fonts import Fonts, Weight
from tabletop_aids.display.columns import SOFT_HYPHEN, one_line, wrap
from tabletop_aids.display.theme import INK, Suit
from tabletop_aids.errors import OptionError, quoted, require
from tabletop_aids.files import StrPath, write_bytes
from tabletop_aids.files.text import read_bytes

if TYPE_CHECKING:
    from reportlab.lib.utils import ImageReader
    from reportlab.pdfbase.ttfonts import TTFont
    from reportlab.pdfgen.canvas import Canvas

T = TypeVar("T")
Area = tuple[float, float, float, float]  # x, y, width and height

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_MAX_BYTES = 256 * 2**20
# A PDF of ours that names no creator is known by its fixed date and its title.
_OWN_INFO = re.compile(
    rb"/Creator \(tabletop-aids\)"
    rb"|/CreationDate \(D:20000101000000[^>]{,300}/Title \((Cards|Forms)\)"
)


@attrs.frozen
class Style:
    """How a text is set."""

    size: float
    weight: Weight = "plain"
    colour: str = INK

    @property
    def leading(self) -> float:
        return self.size * 1.25  # the height of a line


class Document:
    """Draws in memory, so that an error leaves no file behind.

    `place` names what is being drawn, for the error about a character that cannot be printed.
    """

    def __init__(self, title: str, paper: str, font: StrPath | None) -> None:
        if not isinstance(paper, str) or paper.lower() not in PAPERS:
            raise OptionError(f"paper must be 'a4' or 'letter', not {quoted(paper)}")
        self.width, self.height = self._size = PAPERS[paper.lower()]
        self._file = io.BytesIO()
        self._canvas: Canvas = require("reportlab.pdfgen.canvas", "pdf", "Printing").Canvas(
            self._file, pagesize=self._size, invariant=True, pageCompression=True
        )
        self._canvas.setTitle(title)
        self._canvas.setCreator("tabletop-aids")
        self._canvas.setViewerPreference("PrintScaling", "None")  # or cards come out too small
        self._fonts = Fonts(font)
        self.place = ""
        self.pages = 0

    def start_page(self, scale: float = 1) -> None:
        """End the page, if there is one, and begin the next, on which all is drawn at `scale`."""
        if self.pages:
            self._canvas.showPage()
        self.pages += 1
        self.width, self.height = (length / scale for length in self._size)
        if scale != 1:
            self._canvas.scale(scale, scale)

    def save(self, path: StrPath) -> int:
        """Write the file, all or nothing, and count its pages."""
        self._fonts.check()
        self._canvas.showPage()
        self._canvas.save()
        write_bytes(path, self._file.getvalue())
        return self.pages

    def measure(self, text: str, style: Style) -> float:
        """Give the width of one line."""
        return sum(font.stringWidth(run, style.size) for font, run in self._runs(text, style))

    def wrap(self, text: str, style: Style, width: float) -> list[str]:
        """Break text into lines no wider than `width`."""
        return [
            line
            for paragraph in text.splitlines()
            for line in wrap(_tidy(paragraph), width, lambda part: self.measure(part, style))
        ]

    def shrunk(self, text: str, style: Style, width: float) -> Style:
        """Make a style small enough for `text` to take no more than `width` on one line."""
        return attrs.evolve(style, size=style.size * width / max(width, self.measure(text, style)))

    def write(
        self, lines: Sequence[str], style: Style, x: float, y: float, align: float = LEFT
    ) -> None:
        """Set lines from `y` down, with their left end, centre or right end at `x`."""
        self._canvas.setFillColor(style.colour)
        for index, line in enumerate(lines):
            left = x - align * self.measure(line, style)
            baseline = self.height - y - index * style.leading - style.size * 0.97
            for font, run in self._runs(line, style):
                self._canvas.setFont(font.fontName, style.size)
                self._canvas.drawString(left, baseline, run)
                left += font.stringWidth(run, style.size)

    def rule(
        self, x: float, y: float, across: float, down: float, colour: str, width: float = 0.5
    ) -> None:
        self._pen(colour, None, width)
        self._canvas.line(x, self.height - y, x + across, self.height - y - down)

    def box(
        self, area: Area, line: str | None, width: float, fill: str | None = None, radius: float = 0
    ) -> None:
        """Draw a rectangle, with a `line` of this `width` around it."""
        x, y, across, down = area
        self._pen(line, fill, width)
        bottom = self.height - y - down
        self._canvas.roundRect(x, bottom, across, down, radius, bool(line), bool(fill))

    def emblem(self, suit: Suit, x: float, y: float, radius: float, *, solid: bool) -> None:
        """Draw a suit's emblem, solid or, to save ink, in outline."""
        path = self._canvas.beginPath()
        for index, (right, down) in enumerate(suit.emblem):
            step = path.lineTo if index else path.moveTo
            step(x + right * radius, self.height - y - down * radius)
        path.close()
        self._pen(tint(suit.colour, 0.45), suit.colour if solid else tint(suit.colour, 0.07), 1)
        self._canvas.drawPath(path, stroke=not solid, fill=True)

    def picture(self, image: "ImageReader", x: float, y: float, across: float, down: float) -> None:
        """Draw a whole picture as large as fits a rectangle. The file stores each picture once."""
        bottom = self.height - y - down
        self._canvas.drawImage(image, x, bottom, across, down, preserveAspectRatio=True)

    def _runs(self, line: str, style: Style) -> list[tuple["TTFont", str]]:
        return self._fonts.runs(_tidy(line).replace(SOFT_HYPHEN, ""), style.weight, self.place)

    def _pen(self, line: str | None, fill: str | None, width: float) -> None:
        self._canvas.setLineWidth(width)
        if line:
            self._canvas.setStrokeColor(line)
        if fill:
            self._canvas.setFillColor(fill)


def is_own_pdf(path: StrPath) -> bool:
    """Say whether a file is a PDF that we made, and that no other program has saved since."""
    data = read_bytes(path, _MAX_BYTES)
    # An editor either writes a new first comment, or adds its changes after the file's end.
    untouched = b"ReportLab" in data[:100] and len(re.findall(rb"\s%%EOF", data)) == 1
    return untouched and _OWN_INFO.search(data) is not None


def tint(colour: str, strength: float) -> str:
    """Thin a colour with white."""
    parts = (round(255 - (255 - part) * strength) for part in bytes.fromhex(colour[1:]))
    return f"#{bytes(parts).hex()}"


def collected(what: str, items: Iterable[T], most: int) -> list[T]:
    """List what there is to print, if that is from one to `most` things."""
    listed = list(islice(items, most + 1))
    if not listed:
        raise OptionError(f"there are no {what} to print")
    if len(listed) > most:
        raise OptionError(f"the {what} are past the limit of {most:,} in one file")
    return listed


def _tidy(text: str) -> str:
    # Nothing here places a loose accent on its letter, so they are joined first.
    return unicodedata.normalize("NFC", one_line(text.replace("\t", " ")))
