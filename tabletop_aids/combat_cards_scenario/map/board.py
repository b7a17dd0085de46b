"""A map of squares: reading one, what a square sees and can reach, and drawing that."""

import functools
import unicodedata
from collections.abc import Iterable
from typing import Self

import attrs

from tabletop_aids import files
from tabletop_aids.combat_cards_scenario.map import geometry
from tabletop_aids.combat_cards_scenario.map.geometry import BoardGeometry, SquareId, SquareSet
from tabletop_aids.combat_cards_scenario.map.squares import Square, check_square
from tabletop_aids.display import Grid, Line, Mark, Panel, Printed, Terrain
from tabletop_aids.errors import FileError, OptionError, Problem, quoted
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.validators import as_tuple, check_type, check_whole, each, is_a

MAX_SIDE_LENGTH = 32
MAX_DISTANCE = 100

TERRAIN = (
    Terrain(geometry.OPEN, "open"),
    Terrain(geometry.WOODS, "woods", "trees"),
    Terrain(geometry.HILL, "hill", "contours"),
    Terrain(geometry.HOUSE, "house", "roof"),
    Terrain(geometry.FACTORY, "factory", "works"),
    Terrain(geometry.OBSTACLE, "obstacle", "cross"),
)
TERRAIN_NAMES = {kind.symbol: kind.name for kind in TERRAIN}


@attrs.frozen(repr=False)
class Picture(Printed):
    """A board with marks on it, as `Board.show` gives it. Print it, or let a notebook draw it.

    Attributes:
        title: The heading above the map.
        grid: The terrain, with the marked squares and any line of sight.
    """

    title: str
    grid: Grid

    def panel(self) -> Panel:
        """Describe the picture for the terminal and the notebook."""
        return Panel(self.title, (self.grid,))

    def __repr__(self) -> str:
        return f"<Picture: {self.title}>"


@attrs.frozen(repr=False)
class Board(Printed):
    """A map of squares, which answers questions about sight and movement.

    A square is written (column, row), counted from 0 at the top left. A method that is given a
    square off the board raises `OptionError`.

    Attributes:
        rows: A string for each row from the top, with a symbol for each square: `.` open, `w`
            woods, `^` hill, `h` house, `f` factory or `x` obstacle. A board is 32 by 32 at most.

    Examples:
        >>> board = Board(["..w...", ".x.^^.", "....h."])
        >>> board.sees((0, 0), (2, 0)), board.blocker((0, 0), (5, 0))
        (True, (2, 0))
        >>> board.reach((0, 0), 2, enemies=[(0, 1)])
        ((1, 0), (2, 0), (2, 1))
    """

    rows: tuple[str, ...] = attrs.field(
        converter=as_tuple, validator=each(is_a(str), least=1, most=MAX_SIDE_LENGTH)
    )

    def __attrs_post_init__(self) -> None:
        for number, row in enumerate(self.rows):
            if problem := _row_problem(number, row, len(self.rows[0])):
                raise OptionError(problem.message)

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a map from text.

        Args:
            text: A line for each row, in the symbols of `rows`. Blank lines, indentation and spaces
                between single symbols are ignored.

        Raises:
            FileError: A symbol is unknown, the rows differ in length, or the map is empty or too
                large.
        """
        return cls(_read_rows(text, None))

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read a map that is part of another file, such as a scenario.

        Args:
            text: The map, as for `parse`.

        Raises:
            FileError: As for `parse`, but without line numbers, which the outer file supplies.
        """
        try:
            return cls.parse(text)
        except FileError as error:
            raise FileError(attrs.evolve(each, line=None) for each in error.problems) from None

    def to_text(self) -> str:
        """Write the map as `parse` reads it."""
        return "".join(f"{row}\n" for row in self.rows)

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.rows[0])

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.rows)

    @functools.cached_property
    def _geometry(self) -> BoardGeometry:
        return geometry.geometry_of(self.rows)

    def _number(self, square: Square) -> SquareId:
        square = check_square("a square", square)
        if square not in self._geometry.number:
            raise OptionError(
                f"{square} is off the board, which runs from (0, 0) to "
                f"{self.width - 1, self.height - 1}"
            )
        return self._geometry.number[square]

    def _set_of(self, what: str, squares: Iterable[Square]) -> SquareSet:
        if not isinstance(squares, Iterable):
            raise OptionError(f"{what} must be a list of squares, not {quoted(squares)}")
        return sum({geometry.only(self._number(square)) for square in squares})

    def terrain(self, square: Square) -> str:
        """Name what fills a square: "open", "woods", "hill", "house", "factory" or "obstacle".

        Args:
            square: The column and the row.
        """
        return TERRAIN_NAMES[self._geometry.symbols[self._number(square)]]

    def sees(self, start: Square, end: Square) -> bool:
        """Say whether two squares see each other. The answer is the same in both directions.

        Sight goes into woods, buildings and hills, but not through them. By our ruling it is traced
        from centre to centre, and obstacles do not block it.

        Args:
            start: The square of the unit that looks.
            end: The square that it looks at.
        """
        return self.blocker(start, end) is None

    def blocker(self, start: Square, end: Square) -> Square | None:
        """Find the square nearest to `start` that blocks the line of sight, or `None`.

        Where two squares block it at a corner, this is the upper one.

        Args:
            start: The square of the unit that looks.
            end: The square that it looks at.
        """
        found = self._geometry.blocker(self._number(start), self._number(end))
        return None if found is None else self._geometry.square[found]

    def visible(self, square: Square) -> tuple[Square, ...]:
        """List all the other squares that can be seen from a square, row by row.

        Args:
            square: The square of the unit that looks.
        """
        return self._geometry.squares_in(self._geometry.sight(self._number(square)))

    def reach(
        self,
        square: Square,
        move: int,
        *,
        enemies: Iterable[Square] = (),
        friends: Iterable[Square] = (),
        squares: bool = True,
    ) -> tuple[Square, ...]:
        """List the other squares on which a move can end, row by row. Moves go round obstacles.

        Args:
            square: Where the move starts.
            move: The length of the move, in squares.
            enemies: Squares that hold enemies, which the move must go round.
            friends: Squares that hold friends, which the move may pass through but not end on.
            squares: With `False`, the move is one straight line, measured between centres.
        """
        ends = self._geometry.reach(
            self._number(square),
            check_whole("move", move, 0, MAX_DISTANCE),
            self._set_of("enemies", enemies),
            check_type("squares", squares, bool),
        )
        return self._geometry.squares_in(ends & ~self._set_of("friends", friends))

    def show(
        self,
        square: Square,
        *,
        move: int | None = None,
        sight: bool = True,
        target: Square | None = None,
    ) -> Picture:
        """Mark what one square can see and reach, on a picture to print or show in a notebook.

        Args:
            square: The square to look and move from.
            move: The length of a move, to mark where it can end.
            sight: Whether to mark the squares that are in sight.
            target: A square to draw the line of sight to, with whatever blocks it.
        """
        start = self._geometry.square[self._number(square)]
        marks = []
        if move is not None:
            marks.append(Mark(f"within a move of {move}", self.reach(start, move)))
        if check_type("sight", sight, bool):
            marks.append(Mark("in sight", self.visible(start)))
        marks.append(Mark("start", (start,)))
        ends = () if target is None else (check_square("target", target),)
        lines = tuple(Line(start, end, self.blocker(start, end)) for end in ends)
        return Picture(f"From {start}", Grid(self.rows, TERRAIN, (), tuple(marks), lines))

    def panel(self) -> Panel:
        """Describe the map for the terminal and the notebook."""
        return Panel("", (Grid(self.rows, TERRAIN),))

    def __repr__(self) -> str:
        return f"<Board of {pluralize(self.width, 'column')} and {pluralize(self.height, 'row')}>"


def _row_problem(number: int, row: str, width: int) -> Problem | None:
    if len(row) > MAX_SIDE_LENGTH or number >= MAX_SIDE_LENGTH:
        limit = f"{MAX_SIDE_LENGTH} by {MAX_SIDE_LENGTH} squares"
        return Problem("map-too-large", f"row {number} is past the limit of {limit}")
    for column, symbol in enumerate(row):
        if symbol.isspace():
            advice = "put each row on a line of its own (in YAML, under `board: |`)"
            return Problem("unknown-terrain", f"row {number} has a gap; {advice}")
        if symbol not in TERRAIN_NAMES:
            known = join_words((f"{kind.symbol} {kind.name}" for kind in TERRAIN), "or")
            message = f"{column, number} is {quoted(symbol)}; write {known}"
            return Problem("unknown-terrain", message)
    if len(row) != width or not row:
        expected = f", but row 0 has {width}" if number else ""
        return Problem("uneven-map", f"row {number} has {pluralize(len(row), 'square')}{expected}")
    return None


def _read_rows(text: str, path: files.StrPath | None) -> list[str]:
    rows: list[str] = []
    problems = []
    for line, written in enumerate(files.clean_text(text, path).split("\n"), 1):
        # NFKC undoes a word processor's ellipsis.
        words = unicodedata.normalize("NFKC", written).lower().split()
        if not words:
            continue
        rows.append(("" if max(map(len, words)) == 1 else " ").join(words))
        if problem := _row_problem(len(rows) - 1, rows[-1], len(rows[0])):
            problems.append(attrs.evolve(problem, line=line))
            if len(rows) > MAX_SIDE_LENGTH:
                break
    if problems or not rows:
        raise FileError(problems or Problem("empty", "the map has no rows"), path)
    return rows


def _read_board(text: str, path: files.StrPath | None) -> Board:
    files.refuse_workbook(text, path)
    return Board(_read_rows(text, path))


def _likeness(text: str) -> float:
    symbols = "".join(text.lower().split())
    return sum(symbol in TERRAIN_NAMES for symbol in symbols) / max(len(symbols), 1)


BOARD_FILE = files.FileKind(
    name="combat-cards-map",
    description="a map for Combat Cards",
    loads=_read_board,
    template=functools.partial(files.shipped_text, "combat_cards_scenario", "map.txt"),
    shape=str,
    likeness=_likeness,
)
load_board, loads_board = files.loaders(
    __name__, "board", Board, BOARD_FILE, use="the `board` of a `Scenario`"
)
