"""What there is to show, as plain values. The terminal, notebook and PDF all draw from these."""

from collections.abc import Callable
from typing import Literal, TypeAlias

import attrs

Tone: TypeAlias = Literal["plain", "muted", "strong", "warning"]
Role: TypeAlias = Literal["acting", "target"]


@attrs.frozen
class Box:
    """A boxed number on a card.

    Attributes:
        text: What the box holds.
        covered_by: The name of the card that lies on the box, if any.
    """

    text: str
    covered_by: str | None = None


@attrs.frozen
class CardFace:
    """What is printed on a card.

    Attributes:
        name: The card's title.
        deck: The name of its deck, in small print at the foot.
        suit: Which of eight looks it has. Cards of one suit share a colour and an emblem.
        value: The large figure in its corner.
        value_label: What that figure measures, such as "Force".
        boxes: Numbers that stand in a row of boxes.
        boxes_label: The heading over the boxes.
        lines: Further facts, each a label and a text.
        note: A remark in italics, such as a special rule.
        part: The part of an action that tapping the card chooses on the play screen.
        pays: How much the card adds to the running total when it is tapped.
        needs: For a target, the total that the cards paid must reach.
    """

    name: str
    deck: str = ""
    suit: int = 0
    value: str = ""
    value_label: str = ""
    boxes: tuple[Box, ...] = ()
    boxes_label: str = ""
    lines: tuple[tuple[str, str], ...] = ()
    note: str = ""
    part: str = attrs.field(default="", kw_only=True)
    pays: int | None = attrs.field(default=None, kw_only=True)
    needs: int | None = attrs.field(default=None, kw_only=True)

    def _repr_html_(self) -> str:
        return Panel("", (Cards("", (self,)),))._repr_html_()


@attrs.frozen
class Text:
    """A sentence or a short paragraph.

    Attributes:
        text: The words. They are never read as markup, and line breaks are kept.
        tone: How much it stands out: "plain", "muted", "strong" or "warning".
    """

    text: str
    tone: Tone = "plain"


@attrs.frozen
class Facts:
    """A few short facts, side by side.

    Attributes:
        pairs: A label and a value for each fact. An empty value leaves a line to write on.
    """

    pairs: tuple[tuple[str, str], ...]


@attrs.frozen
class Table:
    """Rows under headers. Columns of numbers align right.

    Attributes:
        headers: The heading of each column. With none, the table has no header row.
        rows: The cells of each row. A short row is filled with blank cells.
        title: The heading over the table.
        footer: The cells of a last row in bold, such as totals.
        form: Whether the cells are ruled, with room to write in them.
        parts: Row by row, the part of an action that tapping the row chooses, or `""`. It may be
            shorter than `rows`.
        tones: Row by row, how much the row stands out, as for `Text`. It may be shorter than
            `rows`.
    """

    headers: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    title: str = ""
    footer: tuple[str, ...] = ()
    form: bool = False
    parts: tuple[str, ...] = attrs.field(default=(), kw_only=True)
    tones: tuple[Tone, ...] = attrs.field(default=(), kw_only=True)


@attrs.frozen
class Cards:
    """A row of cards.

    Attributes:
        title: The heading over the row.
        faces: The cards that lie face up.
        face_down: How many card backs lie beside them.
        compact: Whether to leave out ornament and the labels of `lines`, so that a whole table fits
            on a phone.
        heading: What stands over the names where the cards are listed as text.
        in_hand: Whether the play screen keeps the row beside the controls. Set it on the
            viewer's own hand, and on no other row of a view.
    """

    title: str
    faces: tuple[CardFace, ...] = ()
    face_down: int = 0
    compact: bool = attrs.field(default=False, kw_only=True)
    heading: str = attrs.field(default="Card", kw_only=True)
    in_hand: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen
class Track:
    """A race, with a lane for each marker.

    Attributes:
        title: The heading over the track.
        stages: The label and the number of steps of each stage, from the start.
        markers: The name of each marker, and how many steps it has made.
        suits: Each marker's suit, as on a card. By default they are 0, 1 and so on.
    """

    title: str
    stages: tuple[tuple[str, int], ...]
    markers: tuple[tuple[str, int], ...]
    suits: tuple[int, ...] = ()


@attrs.frozen
class Bar:
    """One bar of a chart.

    Attributes:
        label: What the bar stands for.
        value: Its length, which may be negative.
        text: What is printed beside it, such as the value as a percentage.
        interval: The low and high ends of its error bar, if it has one.
    """

    label: str
    value: float
    text: str
    interval: tuple[float, float] | None = None


@attrs.frozen
class Bars:
    """A bar chart that starts from zero.

    Attributes:
        title: The heading over the chart.
        bars: The bars, from the top down.
        full: The value of a bar of full length. By default it is the largest value.
    """

    title: str
    bars: tuple[Bar, ...]
    full: float | None = None


@attrs.frozen
class HeatMap:
    """A table whose cells are shaded by their values, from palest at zero to darkest at `full`.

    Attributes:
        title: The heading.
        rows: A label for each row.
        columns: A label for each column.
        cells: For each row, a pair for each column: the value, and the text to print. A cell whose
            value is `None` is not shaded.
        row_label: What the rows stand for.
        column_label: What the columns stand for.
        full: The value with the darkest shade: by default, the largest.
    """

    title: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: tuple[tuple[tuple[float | None, str], ...], ...]
    row_label: str = ""
    column_label: str = ""
    full: float | None = None


@attrs.frozen
class Piece:
    """A unit on a map.

    `spent`, `badge` and `role` show only in a drawing, so say the same in the `note`.

    Attributes:
        label: A character or two, written on the piece.
        square: Where it stands, as (column, row).
        suit: Its side's look, as on a card. Odd suits are round, and even suits are square.
        facing: The step that it faces, in columns and rows. (1, 0) is east.
        note: Its description in the key to the map.
        part: The part of an action that tapping the piece chooses on the play screen.
        kind: A short name for what it is. On a crowded map, the pieces of one kind share an entry,
            and their notes are folded away.
        spent: Whether it is faded, as a unit that has acted is.
        badge: One character at its corner, such as "!" for a shaken unit.
        role: "acting" rings the piece that acts, and "target" rings one that it may attack.
    """

    label: str
    square: tuple[int, int]
    suit: int = 0
    facing: tuple[int, int] | None = None
    note: str = ""
    part: str = attrs.field(default="", kw_only=True)
    kind: str = attrs.field(default="", kw_only=True)
    spent: bool = attrs.field(default=False, kw_only=True)
    badge: str = attrs.field(default="", kw_only=True)
    role: Role | None = attrs.field(default=None, kw_only=True)


@attrs.frozen
class Terrain:
    """A kind of square.

    Attributes:
        symbol: The character that stands for it in `Grid.rows`.
        name: What the key to the map calls it.
        pattern: The drawing that fills such a square.
    """

    symbol: str
    name: str
    pattern: Literal["plain", "trees", "contours", "roof", "works", "cross"] = "plain"


@attrs.frozen
class Mark:
    """Squares that are singled out, such as those that a unit can reach.

    Attributes:
        label: What the key to the map calls them.
        squares: The squares, each as (column, row).
        parts: Square by square, the part of an action that tapping the square chooses.
    """

    label: str
    squares: tuple[tuple[int, int], ...]
    parts: tuple[str, ...] = attrs.field(default=(), kw_only=True)


@attrs.frozen
class Line:
    """A line between the centres of two squares, such as a line of sight.

    Attributes:
        start: The square where it begins, as (column, row).
        end: The square where it ends.
        blocked_at: The square that blocks it, if any. Beyond that square the line is dotted.
    """

    start: tuple[int, int]
    end: tuple[int, int]
    blocked_at: tuple[int, int] | None = None


@attrs.frozen
class Grid:
    """A map of squares. Columns and rows count from 0, at the top left.

    Attributes:
        rows: A string for each row, with one terrain symbol for each square.
        terrain: What each symbol means.
        pieces: The units on the map.
        marks: The groups of squares to single out.
        lines: The lines to draw across it.
    """

    rows: tuple[str, ...]
    terrain: tuple[Terrain, ...]
    pieces: tuple[Piece, ...] = ()
    marks: tuple[Mark, ...] = ()
    lines: tuple[Line, ...] = ()


@attrs.frozen
class Panel:
    """Blocks under a title. Panels nest.

    Attributes:
        title: The heading. A panel with neither title nor subtitle has no frame.
        blocks: What it holds, from the top down.
        subtitle: A remark beside the title, such as whose turn it is.
        folded: Whether HTML shows only the title until it is opened, after the other blocks. Text
            and PDF show the panel whole, in its place. A game in the terminal repeats it only when
            it has changed.
    """

    title: str
    blocks: "tuple[Block, ...]"
    subtitle: str = ""
    folded: bool = attrs.field(default=False, kw_only=True)

    def _repr_html_(self) -> str:
        return _to_html(self)


Block: TypeAlias = Text | Facts | Table | Cards | Track | Bars | HeatMap | Grid | Panel

_to_html: Callable[[Panel], str]


def draw_panels_with(to_html: Callable[[Panel], str]) -> None:
    """Say how a notebook shows a panel. The blocks cannot import a renderer, which imports them."""
    global _to_html
    _to_html = to_html
