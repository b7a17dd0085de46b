"""A map on a reference sheet, with its key beside it."""

import math

from tabletop_aids.adapters.pdf.document import CENTRE, Document, Style, tint
from tabletop_aids.display import Grid, Piece, Terrain, layout
from tabletop_aids.display.theme import FADED_INK, INK, suit

_MAX_SQUARE = 24.0
_RULER = 13.0  # room for the numbers of the rows and columns
_KEY_WIDTH, _KEY_STEP = 95.0, 17.0
_WHITE = "#ffffff"
_FILLS = {
    "trees": "#cfe3c3",
    "contours": "#ecdcb8",
    "roof": "#e8c9c0",
    "works": "#d3cfe0",
    "cross": "#c9c9c9",
}


def map_height(grid: Grid, width: float) -> float:
    """Give the height that a map and its key take in this width."""
    key = (len(_terrain_in_use(grid)) + len(grid.marks)) * _KEY_STEP
    return _RULER + max(len(grid.rows) * _square_size(grid, width), key)


def draw_map(document: Document, grid: Grid, x: float, y: float, width: float) -> None:
    """Draw a map's terrain, marks and pieces, from its top left corner."""
    size, left, top = _square_size(grid, width), x + _RULER, y + _RULER

    def place(column: float, row: float) -> tuple[float, float]:
        return left + column * size, top + row * size

    ruler = Style(7, colour=FADED_INK)
    terrain = {kind.symbol: kind for kind in grid.terrain}
    for column in range(layout.column_count(grid)):
        document.write([str(column)], ruler, left + (column + 0.5) * size, y + 2, CENTRE)
    for row, symbols in enumerate(grid.rows):
        document.write([str(row)], ruler, x + 5, top + (row + 0.5) * size - 4, CENTRE)
        for column, symbol in enumerate(symbols):
            _draw_square(document, terrain.get(symbol), *place(column, row), size)
    for square in (square for mark in grid.marks for square in mark.squares):
        _draw_mark(document, *place(*square), size)
    for piece in grid.pieces:
        column, row = piece.square
        _draw_piece(document, piece, *place(column + 0.5, row + 0.5), size)
    _draw_key(document, grid, left + layout.column_count(grid) * size + 14, top)


def _square_size(grid: Grid, width: float) -> float:
    # A tall map is held to the same length as a wide one, so that it fits on the page.
    longest = max(1, layout.column_count(grid), len(grid.rows))
    return min(_MAX_SQUARE, (width - _RULER - _KEY_WIDTH) / longest)


def _terrain_in_use(grid: Grid) -> list[Terrain]:
    return [kind for kind in layout.terrain_in_use(grid) if kind.pattern in _FILLS]


def _draw_square(document: Document, kind: Terrain | None, x: float, y: float, size: float) -> None:
    fill = _FILLS.get(kind.pattern) if kind else None
    document.box((x, y, size, size), tint(INK, 0.35), 0.4, fill)
    if kind and fill:  # the letter tells the terrain on a page without colour
        document.write([kind.symbol], Style(min(6.5, size / 2)), x + 1.2, y)


def _draw_mark(document: Document, x: float, y: float, size: float) -> None:
    document.box((x, y, size, size), INK, 1.8)


def _draw_piece(document: Document, piece: Piece, x: float, y: float, size: float) -> None:
    """Draw a piece round its centre. Odd suits are solid, so the sides differ without colour."""
    colour, solid, radius = suit(piece.suit).colour, piece.suit % 2, size * 0.28
    if (degrees := layout.heading(piece)) is not None:
        angle, length = math.radians(degrees), size * 0.5
        document.rule(x, y, length * math.cos(angle), length * math.sin(angle), colour, 2)
    fill = colour if solid else _WHITE
    across = 2 * radius
    document.box((x - radius, y - radius, across, across), colour, 0.8, fill, radius)
    style = Style(size * 0.35, "bold", _WHITE if solid else colour)
    style = document.shrunk(piece.label, style, across - 2)
    document.write([piece.label], style, x, y - style.size * 0.61, CENTRE)


def _draw_key(document: Document, grid: Grid, x: float, y: float) -> None:
    size, kinds = _KEY_STEP - 4, _terrain_in_use(grid)
    for index, kind in enumerate(kinds):
        _draw_square(document, kind, x, y + index * _KEY_STEP, size)
    for index in range(len(grid.marks)):
        _draw_mark(document, x, y + (len(kinds) + index) * _KEY_STEP, size)
    labels = [kind.name for kind in kinds] + [mark.label for mark in grid.marks]
    for index, label in enumerate(labels):
        document.write([label], Style(8.5), x + size + 5, y + index * _KEY_STEP + 1)
