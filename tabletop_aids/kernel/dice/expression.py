"""What dice notation means, as a tree of numbers, pools and operations."""

import operator
from collections.abc import Callable, Iterator
from typing import TypeAlias

import attrs

# How many extra dice one exploding die can add. Rolls and odds share it, so the odds are exact.
EXPLOSION_DEPTH = 9

COMPARISONS: dict[str, Callable[[int, int], int]] = {
    ">=": lambda left, right: int(left >= right),
    "<=": lambda left, right: int(left <= right),
    ">": lambda left, right: int(left > right),
    "<": lambda left, right: int(left < right),
    "=": lambda left, right: int(left == right),
}
OPERATORS = COMPARISONS | {"+": operator.add, "-": operator.sub, "*": operator.mul}


@attrs.frozen
class FaceTest:
    """A test of one die's face, such as `>=5`."""

    symbol: str
    number: int

    def passes(self, face: int) -> bool:
        return bool(COMPARISONS[self.symbol](face, self.number))

    def count_faces(self, sides: int) -> int:
        below = min(max(self.number - 1, 0), sides)
        above = max(sides - self.number, 0)
        counts = {"<": below, "=": sides - below - above, ">": above}
        return sum(counts[sign] for sign in self.symbol)


@attrs.frozen
class Reroll:
    """The faces to roll again: `once`, or until the die shows another face."""

    faces: FaceTest
    once: bool


@attrs.frozen
class Selection:
    """Keep, or else drop, the `count` highest or lowest dice."""

    keep: bool
    highest: bool
    count: int

    @property
    def keeps_highest(self) -> bool:
        return self.keep == self.highest

    def count_kept(self, dice: int) -> int:
        return min(self.count, dice) if self.keep else max(dice - self.count, 0)


@attrs.frozen
class Pool:
    """Dice of one kind. They are rerolled, explode, are selected, and are then summed or counted.

    `text` is the pool's own notation, and `start` is its index in the whole notation.
    """

    text: str
    start: int
    count: int
    sides: int
    reroll: Reroll | None = None
    explodes: bool = False
    selection: Selection | None = None
    target: FaceTest | None = None

    @property
    def longest_chain(self) -> int:
        """The most dice that one die can turn into, itself included."""
        return 1 + EXPLOSION_DEPTH if self.explodes else 1

    @property
    def max_dice(self) -> int:
        """The most dice that can lie on the table, before any is dropped."""
        return self.count * self.longest_chain

    @property
    def max_kept(self) -> int:
        """The most dice that can count towards the result."""
        return self.selection.count_kept(self.max_dice) if self.selection else self.max_dice

    @property
    def keeps_one_die(self) -> bool:
        """Whether one of a fixed number of dice stays, which has far quicker odds."""
        return self.max_kept == 1 and not self.explodes

    def worth(self, face: int) -> int:
        """Give what a kept die adds to the result."""
        return int(self.target.passes(face)) if self.target else face


@attrs.frozen
class Operation:
    """Arithmetic on two totals, or a comparison of them that gives 1 or 0."""

    symbol: str
    left: "Expression"
    right: "Expression"


Expression: TypeAlias = int | Pool | Operation


def pools_in(expression: Expression) -> Iterator[Pool]:
    """Give the pools from left to right."""
    if isinstance(expression, Pool):
        yield expression
    elif isinstance(expression, Operation):
        yield from pools_in(expression.left)
        yield from pools_in(expression.right)
