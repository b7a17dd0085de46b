"""Rolling an expression.

Seeded rolls are a promise, so the order of the throws is fixed: pools go from left to right, each
throw takes one `random()`, and a die's rerolls and explosions come before the next die.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import attrs

from tabletop_aids.display.blocks import Panel, Text
from tabletop_aids.display.protocols import Printed
from tabletop_aids.kernel.dice.expression import OPERATORS, Expression, Operation, Pool

_MARKS = ("rerolled", "exploded", "dropped", "hit")


@attrs.frozen
class RolledDie:
    """One throw of one die.

    Attributes:
        face: The number that came up.
        rerolled: The die was thrown again, so this face does not count. The next one replaces it.
        exploded: The die added another, which is the next in the pool.
        dropped: A keep or a drop left this die out.
        hit: The pool counts dice against a target, and this die was counted.
    """

    face: int
    rerolled: bool = False
    exploded: bool = False
    dropped: bool = False
    hit: bool = False

    def __str__(self) -> str:
        marks = " and ".join(mark for mark in _MARKS if getattr(self, mark))
        return f"{self.face} ({marks})" if marks else str(self.face)


@attrs.frozen
class RolledPool:
    """The dice of one pool, such as the `4d6kh3` in `4d6kh3+1`.

    Attributes:
        notation: The pool's part of the notation.
        result: The sum of the dice that count, or the number of hits.
        dice: Every throw, in the order in which it was made.
    """

    notation: str
    result: int
    dice: tuple[RolledDie, ...]

    def __str__(self) -> str:
        return f"{self.notation}: {', '.join(map(str, self.dice)) or 'no dice'} -> {self.result}"


@attrs.frozen
class DiceRoll(Printed):
    """A roll with every die in it. Print it to see them.

    Attributes:
        notation: The dice that were rolled.
        result: The number that `Dice.roll` would have given.
        pools: The pools, from left to right.
    """

    notation: str
    result: int
    pools: tuple[RolledPool, ...]

    def panel(self) -> Panel:
        """Lay out the roll for display, with a line for each pool and then the result."""
        lines = [Text(str(pool)) for pool in self.pools]
        return Panel(self.notation, (*lines, Text(f"Result: {self.result}", "strong")))


class _Throws(NamedTuple):
    """Every face that a pool threw, and the indexes of some among them."""

    faces: list[int]
    standing: list[int]  # not rerolled
    exploded: list[int]
    kept: list[int]
    result: int


def roll(expression: Expression, rng: Random) -> int:
    """Roll, and give the result alone."""
    return _evaluate(expression, lambda pool: _throw(pool, rng).result)


def roll_in_detail(text: str, expression: Expression, rng: Random) -> DiceRoll:
    """Make the same throws as `roll`, and keep a record of each."""
    pools: list[RolledPool] = []

    def record(pool: Pool) -> int:
        pools.append(_describe(pool, _throw(pool, rng)))
        return pools[-1].result

    result = _evaluate(expression, record)
    return DiceRoll(text, result, tuple(pools))


def _evaluate(expression: Expression, roll_pool: Callable[[Pool], int]) -> int:
    if isinstance(expression, Operation):
        left = _evaluate(expression.left, roll_pool)
        return OPERATORS[expression.symbol](left, _evaluate(expression.right, roll_pool))
    return roll_pool(expression) if isinstance(expression, Pool) else expression


def _throw(pool: Pool, rng: Random) -> _Throws:
    sides, reroll, longest_chain = pool.sides, pool.reroll, pool.longest_chain
    faces: list[int] = []
    standing, exploded = [], []
    for _ in range(pool.count):
        for length in range(1, longest_chain + 1):
            faces.append(int(rng.random() * sides) + 1)
            while reroll and reroll.faces.passes(faces[-1]):
                faces.append(int(rng.random() * sides) + 1)
                if reroll.once:
                    break
            standing.append(len(faces) - 1)
            if length == longest_chain or faces[-1] != sides:
                break
            exploded.append(len(faces) - 1)
    kept = standing
    if selection := pool.selection:
        ranked = sorted(standing, key=faces.__getitem__, reverse=selection.keeps_highest)
        kept = ranked[: selection.count_kept(len(ranked))]
    result = sum(pool.worth(faces[index]) for index in kept)
    return _Throws(faces, standing, exploded, kept, result)


def _describe(pool: Pool, throws: _Throws) -> RolledPool:
    standing, exploded, kept = set(throws.standing), set(throws.exploded), set(throws.kept)
    dice = (
        RolledDie(
            face,
            rerolled=index not in standing,
            exploded=index in exploded,
            dropped=index in standing and index not in kept,
            hit=index in kept and pool.target is not None and pool.target.passes(face),
        )
        for index, face in enumerate(throws.faces)
    )
    return RolledPool(pool.text, throws.result, tuple(dice))
