"""What every renderer reads from a block in the same way: scales, columns and wording."""

import math
import re

import attrs

from tabletop_aids.display import blocks
from tabletop_aids.display.blocks import Table
from tabletop_aids.errors import OptionError, quoted

_NUMBER = re.compile(r"[-+−±<>~x×]?\d[\d,./]*%?")
_NOTHING = ("", "-", "–", "—")
_WHOLE = re.compile(r"-?[0-9]{1,12}")
_COMPASS = (
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
    "north",
    "north-east",
)


def not_a_block(value: object) -> OptionError:
    """Make the error for a value that no renderer draws."""
    return OptionError(f"expected a block to draw, such as a Panel, not {quoted(value)}")


def squared(table: Table) -> Table:
    """Fill short rows with blank cells. Headers and a footer that are absent stay absent."""
    count = max(map(len, (table.headers, table.footer, *table.rows)))

    def filled(row: tuple[str, ...]) -> tuple[str, ...]:
        return (*row, *[""] * (count - len(row)))

    headers = filled(table.headers) if any(table.headers) else ()
    footer = filled(table.footer) if table.footer else ()
    return attrs.evolve(table, headers=headers, rows=tuple(map(filled, table.rows)), footer=footer)


def number_columns(table: Table) -> set[int]:
    """Find the columns that hold numbers and nothing else."""
    cells = [each for row in table.rows for each in enumerate(row) if each[1] not in _NOTHING]
    words = {index for index, cell in cells if not _NUMBER.fullmatch(cell)}
    return {index for index, _ in cells} - words


def labelled(label: str, text: str) -> str:
    """Put a label, if there is one, before a text."""
    return f"{label}: {text}" if label else text


def per_row(count: int, fitting: int) -> int:
    """Say how many of `count` boxes stand in a row, for as few and as even rows as can be."""
    rows = math.ceil(count / max(fitting, 1))
    return math.ceil(count / rows)


def cards_count(cards: blocks.Cards) -> str:
    """Say what a row of cards holds that its faces do not show."""
    if cards.face_down:
        return f"{cards.face_down} face down"
    return "" if cards.faces else "none"


def cards_table(cards: blocks.Cards) -> Table:
    """List cards, with a column for each thing that is printed on any of them."""
    mixed = len({face.deck for face in cards.faces}) > 1
    entries = [_entries(face, mixed) for face in cards.faces]
    keys = sorted(dict.fromkeys(key for entry in entries for key in entry), key=lambda key: key[0])
    rows = tuple(tuple(entry.get(key, "") for key in keys) for entry in entries)
    labels = (label if order else cards.heading for order, label in keys)
    return Table(tuple(label[:1].upper() + label[1:] for label in labels), rows, cards.title)


def _entries(face: blocks.CardFace, with_deck: bool) -> dict[tuple[int, str], str]:
    boxes = (f"[{box.text}{'' if box.covered_by is None else 'x'}]" for box in face.boxes)
    covers = (f"{box.text} by {box.covered_by}" for box in face.boxes if box.covered_by)
    entries = {
        (0, "Card"): face.name,
        (1, "Deck"): face.deck if with_deck else "",
        (2, face.value_label or "Value"): face.value,
        (3, face.boxes_label): " ".join(boxes),
        (4, "Covered (x)"): ", ".join(covers),
        (6, "Note"): face.note,
    }
    for label, text in face.lines:
        earlier = entries.get((5, label))
        entries[5, label] = f"{earlier}; {text}" if earlier else text
    return {key: text for key, text in entries.items() if text or key == (0, "Card")}


def stage_progress(track: blocks.Track, done: int) -> list[int]:
    """Share a marker's steps among the stages, first to last."""
    shares = []
    for _, steps in track.stages:
        shares.append(max(0, min(steps, done)))
        done -= steps
    return shares


def track_length(track: blocks.Track) -> int:
    return sum(steps for _, steps in track.stages)


@attrs.frozen
class Scale:
    """Turns a value into its place on an axis, from 0 to 1."""

    low: float
    high: float

    def __call__(self, value: float) -> float:
        if self.low == self.high:
            return 0.0
        value = 0.0 if math.isnan(value) else min(max(value, self.low), self.high)
        return (value - self.low) / (self.high - self.low)


def bar_scale(bars: blocks.Bars) -> Scale:
    """Find a chart's scale. It holds zero, a full bar, and every value and interval."""
    values = [0.0, bars.full or 0.0]
    for bar in bars.bars:
        values += [bar.value, *(bar.interval or ())]
    finite = [float(value) for value in values if math.isfinite(value)]
    return Scale(min(finite), max(finite))


def bar_numbers(bars: blocks.Bars) -> list[int] | None:
    """Read the labels as places on an axis, if they are whole numbers that rise."""
    if not all(_WHOLE.fullmatch(bar.label) for bar in bars.bars):
        return None
    numbers = [int(bar.label) for bar in bars.bars]
    return numbers if numbers and numbers == sorted(set(numbers)) else None


def heat_scale(heat: blocks.HeatMap) -> Scale:
    """Find the scale that turns a cell's value into the depth of its shade."""
    values = [value for row in heat.cells for value, _ in row if value and math.isfinite(value)]
    return Scale(0, heat.full or max([0, *values]))


def heat_table(heat: blocks.HeatMap) -> Table:
    """List a heat map's texts under its labels."""
    corner = " \\ ".join(filter(None, (heat.row_label, heat.column_label)))
    rows = zip(heat.rows, heat.cells, strict=False)
    texts = tuple((label, *(text for _, text in cells)) for label, cells in rows)
    return Table((corner, *heat.columns), texts, heat.title)


def column_count(grid: blocks.Grid) -> int:
    """Count the squares of a map's longest row."""
    return max(map(len, grid.rows), default=0)


def terrain_in_use(grid: blocks.Grid) -> list[blocks.Terrain]:
    """List the kinds of terrain that a map's key needs."""
    symbols = set("".join(grid.rows))
    return [kind for kind in grid.terrain if kind.symbol in symbols]


def heading(piece: blocks.Piece) -> float | None:
    """Give a piece's facing in degrees, clockwise from east, if it has one."""
    if piece.facing is None or not any(piece.facing):
        return None
    return math.degrees(math.atan2(piece.facing[1], piece.facing[0])) % 360


def eighth(degrees: float) -> int:
    """Give the nearest of the eight compass points, clockwise from east."""
    return round(degrees / 45) % 8


def square_name(square: tuple[int, int]) -> str:
    return f"({square[0]}, {square[1]})"


def piece_place(piece: blocks.Piece, grid: blocks.Grid) -> str:
    """Say where a piece stands, on what if that is not plain, and where it faces."""
    column, row = piece.square
    symbol = grid.rows[row][column : column + 1] if 0 <= row < len(grid.rows) else ""
    parts = [square_name(piece.square)]
    parts += [
        kind.name for kind in grid.terrain if kind.symbol == symbol and kind.pattern != "plain"
    ]
    if (degrees := heading(piece)) is not None:
        parts.append(f"facing {_COMPASS[eighth(degrees)]}")
    return ", ".join(parts)


def line_sentence(line: blocks.Line) -> str:
    """Say where a line runs, and whether it gets through."""
    state = "clear" if line.blocked_at is None else f"blocked at {square_name(line.blocked_at)}"
    return f"{square_name(line.start)} to {square_name(line.end)}: {state}"
