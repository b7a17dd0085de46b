"""Cards, nine to a page, ready to cut."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from tabletop_aids.adapters.pdf.document import Document, collected
from tabletop_aids.adapters.pdf.faces import HEIGHT, WIDTH, draw_back, draw_face
from tabletop_aids.adapters.pdf.pictures import pictures_for
from tabletop_aids.display import CardFace
from tabletop_aids.display.theme import FADED_INK
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files import StrPath
from tabletop_aids.kernel.contract import AnyRules, Rules
from tabletop_aids.kernel.validators import check_type

MAX_CARDS = 10_000
_MAX_TEXT_LENGTH = 2000
_MAX_OFFSET = 10  # millimetres; more would push the backs off the paper
_POINTS_A_MILLIMETRE = 72 / 25.4
_ACROSS = 3
_PER_PAGE = _ACROSS * _ACROSS


class HasFace(Protocol):
    """A card that can say what is printed on it."""

    def face(self) -> CardFace:
        """Describe the card."""


def print_cards(
    cards: AnyRules | Iterable[CardFace | HasFace],
    path: StrPath,
    *,
    paper: str = "a4",
    backs: bool = False,
    back_offset: tuple[float, float] = (0, 0),
    pictures: StrPath | None = None,
    font: StrPath | None = None,
) -> int:
    """Write cards to a PDF at poker size, nine to a page, with marks to cut along.

    Args:
        cards: Rules that have cards, or a list of up to 10,000 cards or `CardFace` values.
        path: The file to write or replace. After an error, nothing is written.
        paper: `"a4"` or `"letter"`.
        backs: Whether to follow each page with a page of card backs. Print on both sides, and flip
            on the long edge.
        back_offset: How many millimetres to move the backs to the right and down, as you look at
            them, for a printer whose two sides do not line up. Each is from -10 to 10.
        pictures: A folder of PNG or JPEG files that are named after the cards, such as `Tiger.png`.
            A `FileWarning` lists the cards that have none.
        font: The path of a TrueType font, for scripts other than Latin, Greek and Cyrillic.

    Returns:
        The number of pages.

    Raises:
        OptionError: If an argument is wrong, a character cannot be printed, or a card has more text
            than fits on it.
        FileError: If the font or a picture cannot be used, or the PDF cannot be written.
        MissingExtra: If the `pdf` extra is not installed.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> ta.print_cards(berlin.Rules().card_faces()[:9], "cards.pdf", backs=True)
        2
    """
    check_type("backs", backs, bool)
    right, down = _in_points(back_offset)
    if (right or down) and not backs:
        raise OptionError("an offset moves the backs, so ask for them with backs=True or --backs")
    faces = _faces(cards)
    document = Document("Cards", paper, font)
    images = None if pictures is None else pictures_for(faces, pictures, path)
    left, top = (document.width - _ACROSS * WIDTH) / 2, (document.height - _ACROSS * HEIGHT) / 2
    # All backs of a deck take its first card's suit, or they would give the faces away.
    back_suits = {face.deck: face.suit for face in reversed(faces)}
    for first in range(0, len(faces), _PER_PAGE):
        on_page = faces[first : first + _PER_PAGE]
        sheet = [(*divmod(index, _ACROSS), face) for index, face in enumerate(on_page)]
        document.start_page()
        _draw_cut_marks(document, left, top)
        for number, (row, column, face) in enumerate(sheet, first):
            document.place = f"the card {quoted(face.name)}"
            picture = images[number] if images else None
            draw_face(document, face, left + column * WIDTH, top + row * HEIGHT, picture)
        if backs:
            document.start_page()
            for row, column, face in sheet:
                x, y = left + (_ACROSS - 1 - column) * WIDTH, top + row * HEIGHT
                draw_back(document, face.deck, back_suits[face.deck], x + right, y + down)
    return document.save(path)


def _in_points(offset: object) -> tuple[float, float]:
    match offset:
        case (int() | float() as x, int() | float() as y):
            if abs(x) <= _MAX_OFFSET and abs(y) <= _MAX_OFFSET:
                return x * _POINTS_A_MILLIMETRE, y * _POINTS_A_MILLIMETRE
    raise OptionError(
        f"the backs' offset must be two numbers of millimetres from -{_MAX_OFFSET} to "
        f"{_MAX_OFFSET}, not {quoted(offset)}"
    )


def _faces(cards: object) -> list[CardFace]:
    if isinstance(cards, Rules):
        cards = cards.card_faces() or cards
    if not isinstance(cards, Iterable) or isinstance(cards, str | bytes | Mapping):
        raise OptionError(
            f"expected rules that have cards, or a list of cards, not {quoted(cards)}"
        )
    faces = []
    for number, card in enumerate(collected("cards", cards, MAX_CARDS), 1):
        face = card.face() if hasattr(card, "face") else card
        if not isinstance(face, CardFace):
            raise OptionError(
                f"card {number} must be a CardFace or have a face(), not {quoted(card)}"
            )
        texts = [face.name, face.deck, face.value, face.value_label, face.boxes_label, face.note]
        texts += [box.text for box in face.boxes] + [text for line in face.lines for text in line]
        for text in texts:
            if not isinstance(text, str) or len(text) > _MAX_TEXT_LENGTH:
                raise OptionError(
                    f"card {number} must hold texts of up to {_MAX_TEXT_LENGTH:,} characters, "
                    f"not {quoted(text)}"
                )
        faces.append(face)
    return faces


def _draw_cut_marks(document: Document, left: float, top: float) -> None:
    """Mark each cut in the margins, and at the corners too: printers clip a narrow margin."""
    xs = [left + index * WIDTH for index in range(_ACROSS + 1)]
    ys = [top + index * HEIGHT for index in range(_ACROSS + 1)]
    for x in xs:
        document.rule(x, ys[0], 0, -14, FADED_INK)
        document.rule(x, ys[-1], 0, 14, FADED_INK)
    for y in ys:
        document.rule(xs[0], y, -14, 0, FADED_INK)
        document.rule(xs[-1], y, 14, 0, FADED_INK)
        for x in xs:
            document.rule(x - 4, y, 8, 0, FADED_INK, 0.3)
            document.rule(x, y - 4, 0, 8, FADED_INK, 0.3)
