"""Reach and sight on one map, worked out on demand and kept.

Squares are numbered row by row. Each row has a spare number at its end, so shifting a `SquareSet`
by 1 or by `stride` moves all its squares by one step, and none wraps round to the next row.

Sets of squares are integers, which are fast to combine and to cache. `a | b` is the union, `a & b`
the intersection and `a & ~b` the difference. An empty set is false.
"""

import bisect
import functools
from collections.abc import Iterable
from typing import TypeAlias

from tabletop_aids.combat_cards_scenario.map.squares import (
    STEPS,
    Facing,
    Square,
    gates,
    measure,
    within_arc,
)

SquareId: TypeAlias = int
"""The number of a square on one map, which `BoardGeometry` gives it."""
SquareSet: TypeAlias = int
"""A set of squares, with the bit of each member's `SquareId` set."""

NO_SQUARES: SquareSet = 0


def only(at: SquareId) -> SquareSet:
    """Give the set that holds one square."""
    return 1 << at


def contains(squares: SquareSet, at: SquareId) -> bool:
    return squares >> at & 1 == 1


def members(squares: SquareSet) -> list[SquareId]:
    """List the squares of a set, row by row."""
    found = []
    while squares:
        last = squares.bit_length() - 1
        found.append(last)
        squares ^= 1 << last
    found.reverse()
    return found


OPEN, WOODS, HILL, HOUSE, FACTORY, OBSTACLE = ".w^hfx"

_CLEAR = -1
_MAX_KEPT = 20_000


@functools.lru_cache(_MAX_KEPT)
def _span(down: int, limit: float, squares: bool, width: int) -> int:
    """Count the squares within `limit`, from one's own column outwards, in a row `down` away."""

    def too_far(across: int) -> bool:
        return measure((0, 0), (across, down), squares) > limit

    return bisect.bisect_left(range(width), True, key=too_far)


class BoardGeometry:
    """Distance, sight and movement on a map's `rows`.

    `square` turns a `SquareId` into (column, row), and `number` turns it back. An argument called
    `squares` that is a `bool` says whether distances are counted in squares or measured straight.
    """

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.stride = len(rows[0]) + 1
        self.symbols = "".join(f"{row} " for row in rows)
        self.square = [(column, row) for row in range(len(rows)) for column in range(self.stride)]
        self.number = {self.square[at]: at for at, sign in enumerate(self.symbols) if sign != " "}
        self.ground = self._where(OPEN + WOODS + HILL + HOUSE + FACTORY)
        self.buildings = self._where(HOUSE + FACTORY)
        self.cover = self.buildings | self._where(WOODS)
        self._pieces = self._find_pieces()

        self.sight = functools.cache(self._sight)
        self._sighted = [(NO_SQUARES, NO_SQUARES)] * len(self.symbols)
        self.arc = functools.cache(self._arc)
        self.within = functools.lru_cache(_MAX_KEPT)(self._within)
        self._gates = functools.cache(self._find_gates)
        self._reach = functools.lru_cache(_MAX_KEPT)(self._find_reach)

    def set_of(self, squares: Iterable[Square]) -> SquareSet:
        return sum({only(self.number[square]) for square in squares})

    def squares_in(self, squares: SquareSet) -> tuple[Square, ...]:
        """Give the squares of a set as (column, row)."""
        return tuple([self.square[at] for at in members(squares)])

    def _where(self, symbols: str) -> SquareSet:
        return sum(only(at) for at, symbol in enumerate(self.symbols) if symbol in symbols)

    def _beside(self, squares: SquareSet) -> SquareSet:
        return squares << 1 | squares >> 1 | squares << self.stride | squares >> self.stride

    # Sight

    def _find_pieces(self) -> list[int]:
        """Number what blocks sight. Hill squares that share an edge get one number."""
        pieces = [_CLEAR] * len(self.symbols)
        hills = self._where(HILL)
        for first in members(self.cover | hills):
            if pieces[first] == _CLEAR:
                piece = only(first)
                while piece & hills and (more := self._beside(piece) & hills & ~piece):
                    piece |= more
                for at in members(piece):
                    pieces[at] = first
        return pieces

    def _find_gates(self, across: int, down: int) -> tuple[tuple[int, int], ...]:
        return tuple(
            (one[0] + one[1] * self.stride, other[0] + other[1] * self.stride)
            for one, other in gates(across, down)
        )

    def _line(self, start: SquareId, end: SquareId) -> tuple[tuple[int, int], ...]:
        (column, row), (to_column, to_row) = self.square[start], self.square[end]
        return self._gates(to_column - column, to_row - row)

    def blocker(self, start: SquareId, end: SquareId) -> SquareId | None:
        """Give the first square that blocks the line of sight, if any."""
        pieces = self._pieces
        harmless = (_CLEAR, pieces[start], pieces[end])
        for one, other in self._line(start, end):
            if pieces[start + one] not in harmless and pieces[start + other] not in harmless:
                return start + min(one, other)
        return None

    def _sight(self, start: SquareId) -> SquareSet:
        return self._seen_among(start, self.number.values())

    def sees_any(self, start: SquareId, squares: SquareSet) -> bool:
        """Say whether any of some squares is in sight. Unlike `sight`, it traces only those."""
        traced, seen = self._sighted[start]
        if fresh := squares & ~traced:
            seen |= self._seen_among(start, members(fresh))
            self._sighted[start] = traced | fresh, seen
        return squares & seen != NO_SQUARES

    def _seen_among(self, start: SquareId, ends: Iterable[SquareId]) -> SquareSet:
        return sum(only(end) for end in ends if end != start and self.blocker(start, end) is None)

    def _arc(self, start: SquareId, facing: Facing) -> SquareSet:
        (column, row), ahead = self.square[start], STEPS[facing]
        return self.set_of(
            end for end in self.number if within_arc(ahead, end[0] - column, end[1] - row)
        )

    # Distance and movement

    def _within(self, start: SquareId, limit: float, squares: bool) -> SquareSet:
        (column, row), width, found = self.square[start], self.stride - 1, NO_SQUARES
        for first in range(0, len(self.symbols), self.stride):
            if span := _span(abs(first // self.stride - row), limit, squares, width):
                left, right = max(0, column - span + 1), min(width, column + span)
                found |= only(first + right) - only(first + left)  # from `left` up to `right`
        return found

    def reach(self, start: SquareId, move: int, enemies: SquareSet, squares: bool) -> SquareSet:
        """Give the squares on which a move can end, were no friend there."""
        free = self.within(start, move, squares) & self.ground & ~enemies
        return self._reach(start, move, free, squares)

    def _find_reach(self, start: SquareId, move: int, free: SquareSet, squares: bool) -> SquareSet:
        ends = self._walk(start, move, free) if squares else self._go_straight(start, free)
        return ends & ~only(start)

    def _walk(self, start: SquareId, move: int, free: SquareSet) -> SquareSet:
        stride = self.stride
        plain = either = only(start)  # reached without the diagonal, and with or without it
        for _ in range(move):
            # Shifts by 1 step across, and shifts by `stride` step up or down.
            # A diagonal stands for two steps at a right angle, so one way round must be free.
            across = (plain << 1 | plain >> 1) & free
            down = (plain << stride | plain >> stride) & free
            diagonal = across << stride | across >> stride | down << 1 | down >> 1
            either |= (self._beside(either) | diagonal) & free
            plain |= across | down
        return either

    def _go_straight(self, start: SquareId, free: SquareSet) -> SquareSet:
        passable = set(members(free))

        def is_clear(end: SquareId) -> bool:
            line = self._line(start, end)
            return all(start + one in passable or start + other in passable for one, other in line)

        return sum(map(only, filter(is_clear, passable)))


@functools.lru_cache(8)
def geometry_of(rows: tuple[str, ...]) -> BoardGeometry:
    """Give a map's geometry, which equal boards share."""
    return BoardGeometry(rows)
