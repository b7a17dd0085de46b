"""Geometry on squares, which are (column, row) from 0 at the top left."""

import math
import numbers
from collections.abc import Iterator
from typing import Any, Literal, TypeAlias, cast, overload

from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.names import Names
from tabletop_aids.kernel.validators import check_type, plain_int

Square: TypeAlias = tuple[int, int]
Facing: TypeAlias = Literal[
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
]

MAX_LENGTH = 1_000_000
STEPS: dict[Facing, Square] = {
    "north": (0, -1),
    "north-east": (1, -1),
    "east": (1, 0),
    "south-east": (1, 1),
    "south": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (-1, -1),
}
COMPASS = tuple(STEPS)


def _spellings(facing: str) -> tuple[str, ...]:
    words = facing.split("-")
    return facing, " ".join(words), "".join(word[0] for word in words)


FACINGS = Names("facing", {text: facing for facing in COMPASS for text in _spellings(facing)})
"""The compass points, also as in "north east" and "NE"."""


def check_square(what: str, value: Any) -> Square:
    match value:
        case (column, row):
            square = plain_int(column), plain_int(row)
            if all(type(each) is int and abs(each) <= MAX_LENGTH for each in square):
                return square
    raise OptionError(
        f"{what} must be (column, row), two whole numbers up to {MAX_LENGTH:,}, not {quoted(value)}"
    )


def as_square(value: Square) -> Square:
    return check_square("square", value)


def written(square: Square) -> str:
    """Write a square as the notation does."""
    return f"{square[0]},{square[1]}"


def check_length(what: str, value: Any, least: int = 0) -> float:
    """Give `value` back if it is a measurement, in any unit."""
    number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not number or not least <= value <= MAX_LENGTH:
        raise OptionError(
            f"{what} must be a number from {least:,} to {MAX_LENGTH:,}, not {quoted(value)}"
        )
    return cast(float, value)


@overload
def distance(start: Square, end: Square) -> int: ...
@overload
def distance(start: Square, end: Square, *, squares: bool) -> float: ...
def distance(start: Square, end: Square, *, squares: bool = True) -> float:
    """Count the squares from one square to another, as the Squares amendment measures.

    Steps go along rows and columns, and at most one of them may be diagonal. Terrain is ignored.

    Args:
        start: A square as (column, row).
        end: The other square.
        squares: With `False`, measure straight between the centres, which can give a fraction.

    Raises:
        OptionError: A square is not two whole numbers.

    Examples:
        >>> distance((0, 0), (1, 1)), distance((0, 0), (2, 3))
        (1, 4)
    """
    start, end = check_square("start", start), check_square("end", end)
    return measure(start, end, check_type("squares", squares, bool))


def measure(start: Square, end: Square, squares: bool) -> float:
    """Give `distance`, unchecked."""
    across, down = abs(end[0] - start[0]), abs(end[1] - start[1])
    if not squares:
        return math.sqrt(across * across + down * down)
    return across + down - 1 if across and down else across + down


def gates(across: int, down: int) -> Iterator[tuple[Square, Square]]:
    """Follow the line from the centre of (0, 0) to that of (across, down), in whole numbers.

    Each pair stops the line if both its squares do: those beside a corner that the line meets, or
    twice a square that it passes through. The end squares are in none.
    """
    right, lower = (1 if across > 0 else -1), (1 if down > 0 else -1)
    column = row = 0
    while (column, row) != (across, down):
        if column or row:
            yield (column, row), (column, row)
        # Which comes first along the line: the next column's edge, or the next row's.
        lead = (2 * abs(column) + 1) * abs(down) - (2 * abs(row) + 1) * abs(across)
        if lead == 0:
            yield (column + right, row), (column, row + lower)
        if lead <= 0:
            column += right
        if lead >= 0:
            row += lower


def within_arc(ahead: tuple[float, float], across: float, down: float) -> bool:
    """Say whether an offset lies in the 90 degrees centred on the step `ahead`, edges included."""
    return ahead[0] * across + ahead[1] * down >= abs(ahead[0] * down - ahead[1] * across)


def heading(start: Square, end: Square) -> Facing:
    """Give the compass point nearest to the way from one square to another."""
    angle = math.atan2(end[0] - start[0], start[1] - end[1])
    return COMPASS[round(angle / math.tau * 8) % 8]
