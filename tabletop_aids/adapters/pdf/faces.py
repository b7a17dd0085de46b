"""One card on paper: the notebook's design, with tints and outlines where that has solid colour."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from tabletop_aids.adapters.pdf.document import CENTRE, RIGHT, Document, Style, tint
from tabletop_aids.display import CardFace, layout, theme
from tabletop_aids.display.columns import as_drawn, word_parts
from tabletop_aids.display.theme import FADED_INK
from tabletop_aids.errors import OptionError

if TYPE_CHECKING:
    from reportlab.lib.utils import ImageReader

WIDTH, HEIGHT = 180.0, 252.0  # 2.5 by 3.5 inches
_BORDER = 9.0  # room for a cut that is a little off
_PADDING = 8.0
_FRAME_WIDTH, _FRAME_HEIGHT = WIDTH - 2 * _BORDER, HEIGHT - 2 * _BORDER
_TEXT_WIDTH = _FRAME_WIDTH - 2 * _PADDING
_GAP = 5.0
_SCALES = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.42)
# A size of type, and the height to leave for a picture. Small print is worse than a small picture.
_WITH_PICTURE = (*((each, 72) for each in _SCALES[:3]), *((each, 30) for each in _SCALES))


class _Part(NamedTuple):
    """A strip of a card: its height, and how to draw it once its top is known."""

    height: float
    draw: Callable[[float], None]


def draw_face(
    document: Document, face: CardFace, x: float, y: float, picture: "ImageReader | None"
) -> None:
    """Draw a card with its top left corner at (x, y), in the largest type in which it fits."""
    for scale, spare in _WITH_PICTURE if picture else ((each, 0) for each in _SCALES):
        card = _Layout(document, face, x + WIDTH / 2, scale, picture)
        if card.draw_if_it_fits(y + _BORDER, spare):
            frame = x + _BORDER, y + _BORDER, _FRAME_WIDTH, _FRAME_HEIGHT
            document.box(frame, card.suit.colour, 1.2, radius=7)
            return
    beside = " with a picture" if picture else ""
    raise OptionError(f"{document.place} has more text than fits on a card{beside}")


def draw_back(document: Document, deck: str, suit_number: int, x: float, y: float) -> None:
    """Draw a back, with a wide margin, because the two sides of a sheet seldom line up."""
    suit = theme.suit(suit_number)
    for inset, width in ((14, 1.2), (18, 0.4)):
        frame = x + inset, y + inset, WIDTH - 2 * inset, HEIGHT - 2 * inset
        document.box(frame, suit.colour, width, radius=21 - inset)
    for right in (30, WIDTH - 30):
        for down in (30, HEIGHT - 30):
            document.emblem(suit, x + right, y + down, 5, solid=True)
    document.emblem(suit, x + WIDTH / 2, y + (104 if deck else HEIGHT / 2), 38, solid=False)
    style = Style(14 if len(deck) <= 24 else 6, "title", suit.colour)
    document.write(document.wrap(deck, style, WIDTH - 50), style, x + WIDTH / 2, y + 154, CENTRE)


class _Layout:
    """The parts of one face, at one size of type."""

    def __init__(
        self,
        document: Document,
        face: CardFace,
        centre: float,
        scale: float,
        picture: "ImageReader | None",
    ) -> None:
        self.document, self.face, self.centre, self.scale = document, face, centre, scale
        self.suit, self.picture = theme.suit(face.suit), picture
        self.left = centre - _TEXT_WIDTH / 2
        self.label = Style(max(4.2, 7.5 * scale), colour=FADED_INK)

    def draw_if_it_fits(self, top: float, spare: float) -> bool:
        face = self.face
        heading = [self._corner(), self._name()]
        details = [*self._boxes(), *(self._line(*line) for line in face.lines)]
        if face.note:
            details.append(self._centred(face.note, Style(10.5 * self.scale, "italic")))
        deck = self._centred(face.deck, Style(self.label.size * 1.15, "bold", self.suit.colour))
        room = _FRAME_HEIGHT - sum(part.height for part in (*heading, *details, deck))
        room -= _GAP * (len(details) + 2)
        if room < spare:
            return False
        if self.picture or (not (face.boxes or face.lines) and room > 36):
            details.insert(0, self._art(room - _GAP if self.picture else min(room - 12, 76)))
            room -= details[0].height + _GAP
        y = top
        for part in heading:
            part.draw(y)
            y += part.height
        y += _GAP + room / 2
        for part in details:
            part.draw(y)
            y += part.height + _GAP
        deck.draw(top + _FRAME_HEIGHT - _GAP - deck.height)
        return True

    def _centred(self, text: str, style: Style) -> _Part:
        lines = self.document.wrap(text, style, _TEXT_WIDTH)
        return _Part(
            len(lines) * style.leading,
            lambda y: self.document.write(lines, style, self.centre, y, CENTRE),
        )

    def _corner(self) -> _Part:
        document, face = self.document, self.face
        style = Style(30 if len(face.value) <= 4 else 14 * self.scale, "title", self.suit.colour)
        value = document.wrap(face.value, style, 90)
        indent = max((document.measure(line, style) + 4 for line in value), default=0)
        room = _TEXT_WIDTH - 24 - indent
        label = document.wrap(face.value_label, self.label, room) if value else []
        value_height, label_height = len(value) * style.leading, len(label) * self.label.leading
        height = max(38, value_height, label_height + 6) + 4

        def draw(y: float) -> None:
            document.write(value, style, self.left, y + (height - value_height) / 2)
            drop = max(4, height / 2 + 13 - label_height)
            document.write(label, self.label, self.left + indent, y + drop)
            document.emblem(self.suit, self.left + _TEXT_WIDTH - 10, y + height / 2, 10, solid=True)

        return _Part(height, draw)

    def _name(self) -> _Part:
        document, name = self.document, self.face.name
        size = (15 if len(name) <= 36 else 11) * self.scale
        # Shrink a little, rather than break a word.
        sizes = (
            document.shrunk(as_drawn(part), Style(size, "title"), _TEXT_WIDTH - 1).size
            for word in name.split(" ")
            for part in word_parts(word)
        )
        text = self._centred(name, Style(max(min(sizes, default=size), 8.5 * self.scale), "title"))
        height = max((26 if self.picture else 46) * self.scale, text.height + 8)

        def draw(y: float) -> None:
            band = self.centre - _FRAME_WIDTH / 2, y, _FRAME_WIDTH, height
            document.box(band, self.suit.colour, 0.6, fill=tint(self.suit.colour, 0.13))
            text.draw(y + (height - text.height) / 2)

        return _Part(height, draw)

    def _art(self, size: float) -> _Part:
        def draw(y: float) -> None:
            if self.picture:
                self.document.picture(self.picture, self.left, y, _TEXT_WIDTH, size)
            else:
                self.document.emblem(self.suit, self.centre, y + size / 2, size / 2, solid=False)

        return _Part(size, draw)

    def _boxes(self) -> list[_Part]:
        document, texts = self.document, [box.text for box in self.face.boxes]
        if not texts:
            return []
        large = len(texts) <= 4 and max(map(len, texts)) <= 2
        style = Style((9 if not large else 14 if self.picture else 20) * self.scale, "bold")
        widest = max(document.measure(text, style) for text in texts)
        count = layout.per_row(len(texts), int((_TEXT_WIDTH + 3) / (widest + 7)))
        rows = -(-len(texts) // count)
        across = min((_TEXT_WIDTH + 3) / count - 3, max(widest + 8, style.size * 2))
        cells = [document.wrap(text, style, across - 3) for text in texts]
        down = (max(1, *map(len, cells)) + 0.6) * style.leading

        def draw(y: float) -> None:
            for index, lines in enumerate(cells):
                row, column = divmod(index, count)
                x = self.centre + (column - (count - 1) / 2) * (across + 3)
                top = y + row * (down + 3)
                document.box((x - across / 2, top, across, down), self.suit.colour, 0.8, radius=3)
                document.write(lines, style, x, top + 0.3 * style.leading, CENTRE)

        label = self._centred(self.face.boxes_label, self.label)
        return [label, _Part(rows * (down + 3) - 3, draw)]

    def _line(self, label: str, text: str) -> _Part:
        document, style = self.document, Style(9.5 * self.scale)
        labels = document.wrap(label, self.label, _TEXT_WIDTH)
        lines = document.wrap(text, style, _TEXT_WIDTH)
        together = document.measure(label, self.label) + document.measure(text, style) + 8
        beside = together < _TEXT_WIDTH
        drop = 0 if beside else len(labels) * self.label.leading

        def draw(y: float) -> None:
            document.rule(self.left, y, _TEXT_WIDTH, 0, tint(self.suit.colour, 0.4))
            lower = (style.size - self.label.size) * beside
            document.write(labels, self.label, self.left, y + 3 + lower)
            if beside:
                document.write(lines, style, self.left + _TEXT_WIDTH, y + 3, RIGHT)
            else:
                document.write(lines, style, self.left, y + 3 + drop)

        return _Part(2 + drop + max(1, len(lines)) * style.leading, draw)
