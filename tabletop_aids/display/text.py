"""Blocks as plain text. All that is drawn is ASCII, so that any terminal can show it."""

import operator
from itertools import cycle

from tabletop_aids.display import blocks, columns, layout
from tabletop_aids.display.blocks import Block
from tabletop_aids.display.columns import GAP, align, flow, one_line, pad, width_of, wrap
from tabletop_aids.errors import OptionError, quoted

NARROWEST, WIDEST = 20, 1000
_INDENT = "  "
_MAX_BAR_LENGTH = 40
_CARD_COLUMN = 11
_MAX_PIECES_BELOW = 12
_BRACKETS = (("[", "]"), ("(", ")"), ("{", "}"), ("<", ">"))
_ARROWS = ">\\v/<\\^/"
_MARKS = "*+~%&"


def to_text(block: Block, width: int = 80) -> str:
    """Draw a block as plain text.

    Args:
        block: What to draw, such as `view.panel()`.
        width: The column at which lines wrap, from 20 to 1,000. Only a map, or a table of very
            many columns, can come out wider.

    Returns:
        The lines, without a line break at the end.

    Raises:
        OptionError: If `block` is not a block, or the width is out of range.

    Examples:
        >>> from tabletop_aids.display import Facts, to_text
        >>> print(to_text(Facts((("Deck", "42"), ("Discards", "1")))))
        Deck: 42   Discards: 1
    """
    width = operator.index(width) if hasattr(width, "__index__") else width  # True is too narrow
    if not isinstance(width, int) or not NARROWEST <= width <= WIDEST:
        raise OptionError(
            f"width must be a whole number from {NARROWEST} to {WIDEST:,}, not {quoted(width)}"
        )
    return "\n".join(line.rstrip() for line in _lines(block, width, depth=0))


def _lines(block: Block, width: int, depth: int) -> list[str]:
    inner = width - len(_INDENT)
    match block:
        case blocks.Text(text, tone):
            return _paragraphs(f"! {text}" if tone == "warning" else text, width)
        case blocks.Facts(pairs):
            return flow([one_line(layout.labelled(*pair)) for pair in pairs], width)
        case blocks.Table(title=title):
            return _titled(title, _table(block, inner if title else width), width)
        case blocks.Cards():
            title = ": ".join(filter(None, (block.title, layout.cards_count(block))))
            return _titled(title, _cards(block, inner), width)
        case blocks.Track():
            return _titled(block.title, _track(block, inner), width)
        case blocks.Bars():
            return _titled(block.title, _bars(block, inner), width)
        case blocks.HeatMap():
            return _lines(layout.heat_table(block), width, depth)
        case blocks.Grid():
            return _grid(block, width)
        case blocks.Panel():
            return _panel(block, width, depth)
    raise layout.not_a_block(block)


def _paragraphs(text: str, width: int) -> list[str]:
    return [line for part in text.splitlines() for line in wrap(one_line(part), width)]


def _titled(title: str, lines: list[str], width: int) -> list[str]:
    if not title:
        return lines
    return wrap(one_line(title), width) + [_INDENT + line for line in lines]


def _panel(panel: blocks.Panel, width: int, depth: int) -> list[str]:
    lines = []
    if panel.title:
        rule = "-" if depth else "="
        lines = wrap(one_line(f"{rule * 2} {panel.title} {rule * 2}"), width)
    lines += _paragraphs(panel.subtitle, width)
    earlier = [""] if panel.subtitle else []
    for block in panel.blocks:
        drawn = _lines(block, width, depth + 1)
        if earlier and drawn and max(len(earlier), len(drawn)) > 1:
            lines.append("")
        lines += drawn
        earlier = drawn or earlier
    return lines


def _table(table: blocks.Table, width: int, *, rule: bool = True) -> list[str]:
    table = layout.squared(table)
    rows: list[tuple[str, ...] | None] = []
    if table.headers:
        rows += [table.headers, None] if rule else [table.headers]
    rows += [tuple(cell or "____" for cell in row) if table.form else row for row in table.rows]
    if table.footer:
        rows += [None, table.footer]
    return align(rows, width, layout.number_columns(table))


def _cards(cards: blocks.Cards, width: int) -> list[str]:
    table = layout.cards_table(cards)
    if len(table.headers) * _CARD_COLUMN <= width:
        return _table(table, width, rule=False)
    rows = []  # too many columns to read: a line for each card
    for name, *cells in table.rows:
        pairs = zip(table.headers[1:], cells, strict=True)
        rows.append((name, "; ".join(layout.labelled(*pair) for pair in pairs if pair[1])))
    return align(rows, width)


def _track(track: blocks.Track, width: int) -> list[str]:
    length = layout.track_length(track)
    scale = min(1.0, width / 2 / max(length, 1))
    sizes = [max(1, round(steps * scale)) for _, steps in track.stages]
    rows = [("", *(label for label, _ in track.stages), "")]
    for name, done in track.markers:
        cells = []
        shares = layout.stage_progress(track, done)
        for (_, steps), size, share in zip(track.stages, sizes, shares, strict=True):
            cells.append(("#" * (share * size // max(steps, 1))).ljust(size, "."))
        rows.append((name, *cells, f"{done}/{length}"))
    return align(rows, width, right={len(sizes) + 1})


def _bars(bars: blocks.Bars, width: int) -> list[str]:
    table = blocks.Table((), tuple((bar.label, bar.text) for bar in bars.bars))
    right = {1} | layout.number_columns(table)
    rows = columns.aligned_rows(table.rows, width * 3 // 4, right)
    used = max((width_of(line) for row in rows for line in row), default=0)
    size = max(2, min(_MAX_BAR_LENGTH, width - used - len(GAP)))
    scale = layout.bar_scale(bars)
    lines = []
    for bar, row in zip(bars.bars, rows, strict=True):
        lines += [pad(row[0], used) + GAP + _bar(bar, scale, size), *row[1:]]
    return lines


def _bar(bar: blocks.Bar, scale: layout.Scale, size: int) -> str:
    def place(value: float) -> int:
        return round(scale(value) * (size - 1))

    cells = [" "] * size
    low, high = sorted(map(place, bar.interval or (0, 0)))
    cells[low:high] = "-" * (high - low)
    start, end = sorted((place(0), place(bar.value)))
    cells[start : end + 1] = "#" * (end + 1 - start)
    cells[place(0)] = "|"
    if low < high:
        cells[low], cells[high] = "[", "]"
    return "".join(cells)


def _token(piece: blocks.Piece) -> str:
    opening, closing = _BRACKETS[piece.suit % len(_BRACKETS)]
    degrees = layout.heading(piece)
    arrow = "" if degrees is None else _ARROWS[layout.eighth(degrees)]
    return f"{opening}{one_line(piece.label)}{closing}{arrow}"


def _grid(grid: blocks.Grid, width: int) -> list[str]:
    cells = {
        (column, row): one_line(symbol)
        for row, symbols in enumerate(grid.rows)
        for column, symbol in enumerate(symbols)
    }
    cells |= {piece.square: _token(piece) for piece in grid.pieces}
    legend = [f"{kind.symbol} {kind.name}" for kind in layout.terrain_in_use(grid)]
    for sign, mark in zip(cycle(_MARKS), grid.marks):
        legend.append(f"{sign} {mark.label}")
        for square in set(mark.squares) & cells.keys():
            cells[square] += sign
    if blocked := {line.blocked_at for line in grid.lines if line.blocked_at} & cells.keys():
        legend.append("! blocks a line")
        cells |= {square: f"{cells[square]}!" for square in blocked}
    pieces = [(_token(each), layout.piece_place(each, grid), each.note) for each in grid.pieces]
    picture = [*_map(grid, cells, width), *flow([one_line(entry) for entry in legend], width)]
    listed = align(pieces, width)
    # A long list goes first, or it would push the map off the top of a terminal.
    lines = [*listed, "", *picture] if len(pieces) > _MAX_PIECES_BELOW else [*picture, *listed]
    return [*lines, *flow([layout.line_sentence(line) for line in grid.lines], width)]


def _map(grid: blocks.Grid, cells: dict[tuple[int, int], str], width: int) -> list[str]:
    across = range(layout.column_count(grid))
    rows = [list(map(str, across))]
    rows += [[cells.get((column, row), "") for column in across] for row in range(len(grid.rows))]
    widths = [max(2, *map(width_of, column)) for column in zip(*rows, strict=True)]
    margin = len(str(len(grid.rows)))
    if widths and margin + (max(widths) + 1) * len(widths) <= width:
        widths = [max(widths)] * len(widths)  # even columns, where there is room for them
    return [
        " ".join([str(number - 1 if number else "").rjust(margin), *map(_centred, row, widths)])
        for number, row in enumerate(rows)
    ]


def _centred(cell: str, width: int) -> str:
    # A mark's sign hangs to the right, so that the terrain stays in line.
    core = 1 if width_of(cell) <= 2 else width_of(cell)
    return pad(" " * min((width - core) // 2, width - width_of(cell)) + cell, width)
