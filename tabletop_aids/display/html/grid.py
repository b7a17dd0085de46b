"""A map as SVG, with its legend. Patterns are drawn square by square, so that they need no ids."""

from collections.abc import Iterable, Iterator, Sequence

from tabletop_aids.display import layout, theme
from tabletop_aids.display.blocks import Grid, Line, Piece, Terrain
from tabletop_aids.display.columns import width_of
from tabletop_aids.display.html import parts
from tabletop_aids.display.html.parts import MUTED, caption, div, lettered, rect, span
from tabletop_aids.display.markup import Content, Markup, Value, number, svg, tag
from tabletop_aids.display.text import to_text
from tabletop_aids.display.theme import INK, PAPER

_SIDE = 40
_MARGIN = 16
_FALLBACK = "font-size:12px;line-height:1.25;visibility:visible"
_ROLES = {"acting": ("#e0a800", None), "target": (theme.WARNING, "7 3")}
_FEW_PIECES = 4  # with more, the full legend is folded away
_ONE_SQUARE = f"0 0 {_SIDE} {_SIDE}"
_TREE = "l5 8h-2.5l4 6h-5.5v3h-2v-3h-5.5l4-6h-2.5z"
# A pattern's ground, its fill, its ink, and its path from the square's top left corner.
_PATTERNS = {
    "plain": ("#f1ecd9", "none", "none", ""),
    "trees": ("#c5d6a8", "#5f8a52", "#446b3c", f"m12 5{_TREE}m16 12{_TREE}"),
    "contours": ("#e6cf9f", "none", "#9a7337", "m4 30q16-40 32 0m-26 0q10-24 20 0m-14 0q4-9 8 0"),
    "roof": ("#e6c3ad", "#bd7a60", "#6e4130", "m20 7l14 12h-4v13h-7v-8h-6v8h-7v-13h-4z"),
    "works": ("#c6c9cb", "#878d94", "#474c52", "m6 33v-13l7-5v5l7-5v5l7-5v-8h6v26z"),
    "cross": (
        "#dcd6c6",
        "none",
        "#524b40",
        "m4 26h32m-30-13l12 16m0-16l-12 16m16-16l12 16m0-16l-12 16",
    ),
}
# A mark's colour, the dashes of its outline, and the corner of each square that holds its sign.
_MARKS = (
    ("#1673c4", None, (6, 6)),
    ("#a5436f", "6 3", (34, 6)),
    ("#1c787c", "2 3", (6, 34)),
    ("#77539a", "8 3 2 3", (34, 34)),
)


def draw_grid(grid: Grid) -> Markup:
    """Draw a map, and under it what its signs mean."""
    columns, rows = layout.column_count(grid), len(grid.rows)
    across, down = columns * _SIDE, rows * _SIDE
    squares: dict[str, list[tuple[int, int]]] = {}
    for row, symbols in enumerate(grid.rows):
        for column, symbol in enumerate(symbols):
            squares.setdefault(symbol, []).append((column, row))
    terrain = layout.terrain_in_use(grid)
    rules = [f"M{column * _SIDE} 0v{down}" for column in range(columns + 1)]
    rules += [f"M0 {row * _SIDE}h{across}" for row in range(rows + 1)]
    width, height = across + _MARGIN + 2, down + _MARGIN + 2
    picture = svg(
        rect((None, None, across, down), _PATTERNS["plain"][0]),
        (_terrain(kind, squares[kind.symbol]) for kind in terrain if kind.pattern != "plain"),
        _path("".join(rules), INK, stroke_opacity=0.2),
        rect((None, None, across, down), "none", stroke=theme.FADED_INK, stroke_width=1.5),
        tag("g", _numbers(columns, rows), opacity=0.72),
        (_mark(index, mark.squares) for index, mark in enumerate(grid.marks)),
        map(_line, grid.lines),
        (
            tappable(square, data_part=part or None)
            for mark in grid.marks
            for square, part in zip(mark.squares, mark.parts, strict=False)
        ),
        (_piece(piece, piece.square, on_map=True) for piece in grid.pieces),
        tag("desc", tag("pre", to_text(grid), style=_FALLBACK)),  # for a viewer that strips SVG
        label=f"Map of {columns} columns and {rows} rows. Its pieces and lines are listed below.",
        viewBox=f"{-_MARGIN} {-_MARGIN} {width} {height}",
        width=width,
        height=height,
        style="display:block;max-width:100%;height:auto;visibility:visible",
    )
    # The legend stands beside the map where there is room, and else under it.
    return div(
        "display:flex;flex-wrap:wrap;align-items:flex-start;gap:4px 12px",
        lettered(picture, "min-width:0"),
        div("flex:1 1 170px;min-width:0", _legend(grid, terrain)),
    )


def _legend(grid: Grid, terrain: Sequence[Terrain]) -> Content:
    def entry(size: int, shape: Content, *text: Content) -> Markup:
        style = "display:flex;align-items:center;gap:5px;font-size:12px;line-height:1.25"
        sample = lettered(parts.icon(size, shape, box=_ONE_SQUARE), "flex:none")
        return div(style, sample, span("", text))

    ground = _terrain(Terrain("", ""), [(0, 0)])
    signs = [entry(20, _terrain(kind, [(0, 0)]), kind.name) for kind in terrain]
    for index, mark in enumerate(grid.marks):
        signs.append(entry(20, (ground, _mark(index, [(0, 0)])), mark.label))
    for line in grid.lines:
        sign = _blocked(20, 20) if line.blocked_at else _stroke((0, 20), (_SIDE, 20))
        signs.append(entry(20, (ground, sign), layout.line_sentence(line)))
    pieces = [
        entry(
            32,
            (ground, _piece(piece, (0, 0))),
            piece.note,
            div(f"font-size:10.5px;{MUTED}", layout.piece_place(piece, grid)),
        )
        for piece in grid.pieces
    ]
    tiles = "display:grid;grid-template-columns:repeat(auto-fill,minmax(180px,1fr));gap:4px 8px"
    key = div("display:flex;flex-wrap:wrap;gap:4px 14px", signs)
    if len(pieces) <= _FEW_PIECES:
        return key, div(f"{tiles};margin-top:6px", pieces) if pieces else None
    return _roll_call(grid.pieces), parts.folded("Key to the map", key, div(tiles, pieces))


def _roll_call(pieces: Sequence[Piece]) -> Markup:
    """Say briefly what each piece is: those of one kind share an entry."""
    alike: dict[tuple[int, str], list[str]] = {}
    for piece in pieces:
        alike.setdefault((piece.suit, piece.kind or piece.note), []).append(piece.label)
    entries = []
    for (suit, note), labels in alike.items():
        chip = f"padding:0 4px;border-radius:3px;color:#fff;background:{theme.suit(suit).colour}"
        entries.append(div("", tag("b", " ".join(labels), style=chip), " ", note))
    return div("display:flex;flex-wrap:wrap;gap:2px 8px;font-size:11px", entries)


def tappable(square: tuple[int, int], **attributes: Value) -> Markup:
    """Cover a square with something invisible to tap."""
    return rect((square[0] * _SIDE, square[1] * _SIDE, _SIDE, _SIDE), "transparent", **attributes)


def _path(d: str, ink: str, width: float | None = None, **more: Value) -> Markup:
    return tag("path", d=d, stroke=ink, stroke_width=width, **more)


def _numbers(columns: int, rows: int) -> Iterator[Markup]:
    for column in range(columns):
        yield caption(str(column), _centre((column, 0))[0], -4, 12, "currentColor")
    for row in range(rows):
        yield caption(str(row), -_MARGIN / 2, _centre((0, row))[1] + 4, 12, "currentColor")


def _centre(square: tuple[int, int]) -> tuple[float, float]:
    return (square[0] + 0.5) * _SIDE, (square[1] + 0.5) * _SIDE


def _on_each(squares: Iterable[tuple[int, int]], path: str) -> str:
    return "".join(f"M{column * _SIDE} {row * _SIDE}{path}" for column, row in squares)


def _filled(squares: Iterable[tuple[int, int]], colour: str) -> Markup:
    return tag("path", d=_on_each(squares, f"h{_SIDE}v{_SIDE}h-{_SIDE}z"), fill=colour)


def _terrain(kind: Terrain, squares: Sequence[tuple[int, int]]) -> Content:
    ground, fill, ink, path = _PATTERNS.get(kind.pattern, _PATTERNS["plain"])
    drawing = _path(_on_each(squares, path), ink, 1.4, fill=fill, stroke_linejoin="round")
    return _filled(squares, ground), drawing


def _mark(index: int, squares: Sequence[tuple[int, int]]) -> Content:
    colour, dashes, (x, y) = _MARKS[index % len(_MARKS)]
    inside = dict.fromkeys(squares)
    sides = {
        (0, -1): f"h{_SIDE}",
        (-1, 0): f"v{_SIDE}",
        (0, 1): f"m0 {_SIDE}h{_SIDE}",
        (1, 0): f"m{_SIDE} 0v{_SIDE}",
    }
    outline = "".join(
        _on_each(((c, r) for c, r in inside if (c + right, r + down) not in inside), path)
        for (right, down), path in sides.items()
    )
    return (
        _filled(inside, f"{colour}2b"),
        _path(outline, colour, 2, fill="none", stroke_dasharray=dashes),
        _path(_on_each(inside, f"m{x} {y}h0"), colour, 6, stroke_linecap="round"),
    )


def _stroke(
    start: tuple[float, float], end: tuple[float, float], dashes: str | None = None
) -> Content:
    d = "M{} {}L{} {}".format(*map(number, (*start, *end)))
    return _path(d, PAPER, 5, stroke_opacity=0.75), _path(d, INK, 2, stroke_dasharray=dashes)


def _blocked(x: float, y: float) -> Content:
    disc = tag("circle", cx=x, cy=y, r=9, fill=PAPER, stroke=INK, stroke_width=1.5)
    return disc, _path(f"M{number(x - 4)} {number(y - 4)}l8 8m0-8l-8 8", theme.WARNING, 2.8)


def _line(line: Line) -> Content:
    start, end = _centre(line.start), _centre(line.end)
    tips = [tag("circle", cx=x, cy=y, r=4, fill=INK) for x, y in (start, end)]
    if line.blocked_at is None:
        return _stroke(start, end), tips
    # The line is solid as far as its nearest point to the square that blocks it.
    origin, run = complex(*start), complex(*end) - complex(*start)
    block = _centre(line.blocked_at)
    stop = origin + run * ((complex(*block) - origin) / run).real if run else origin
    middle = (stop.real, stop.imag)
    return _stroke(middle, end, "2 4"), _stroke(start, middle), tips, _blocked(*block)


def _piece(piece: Piece, square: tuple[int, int], *, on_map: bool = False) -> Markup:
    suit = theme.suit(piece.suit)
    # Opposing sides differ in shape and in shade too.
    fill, ink, corner = (PAPER, suit.colour, 14) if piece.suit % 2 else (suit.colour, "#fff", 4)
    shapes = []
    if (degrees := layout.heading(piece)) is not None:
        reach = 1.13 if corner < 14 and layout.eighth(degrees) % 2 else 1
        turn = f"rotate({number(degrees)}) scale({reach})"
        shapes.append(_path("M23 0L11-10V10z", PAPER, fill=INK, transform=turn))
    size = min(15, 34 / max(width_of(piece.label), 1))
    shapes += [
        rect((-13, -13, 26, 26), fill, rx=corner, stroke=suit.colour, stroke_width=2),
        parts.emblem_shape(suit, 0, -8, 3.4, ink),
        caption(piece.label, None, 9, size, ink, font_weight=700),
    ]
    x, y = _centre(square)
    return tag(
        "g",
        tag("title", piece.note) if on_map and piece.note else None,
        _backdrop(piece),
        tag("g", shapes, opacity=0.58) if piece.spent else shapes,
        _badge(piece.badge) if piece.badge else None,
        transform=f"translate({number(x)} {number(y)})",
        data_part=piece.part if on_map and piece.part else None,
    )


def _backdrop(piece: Piece) -> Markup:
    """Fill the piece's square, so that all of it can be tapped, and show the piece's role."""
    colour, dashes = _ROLES.get(piece.role or "", (None, None))
    box = (1 - _SIDE / 2, 1 - _SIDE / 2, _SIDE - 2, _SIDE - 2)
    fill = f"{colour}55" if colour else "transparent"
    return rect(box, fill, rx=5, stroke=colour, stroke_width=3, stroke_dasharray=dashes)


def _badge(sign: str) -> Content:
    disc = tag("circle", cx=12, cy=-12, r=7.5, fill="#ffd84d", stroke=INK)
    return disc, caption(sign, 12, -7.5, 12, INK, font_weight=700)
