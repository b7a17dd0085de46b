"""The exact odds of an expression, by icepool. `cost.py` estimates each step taken here."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from tabletop_aids.kernel.dice import expression as tree
from tabletop_aids.kernel.dice.expression import Expression, Operation, Pool, Selection

T = TypeVar("T")
Distribution: TypeAlias = Any  # an `icepool.Die`, which is imported on first use


def weights_of(expression: Expression) -> dict[int, int]:
    """Give each result, in rising order, with a weight in proportion to its chance."""
    return dict(_distribution(expression).items())


def sum_copies(one: T, copies: int, add: Callable[[T, T], T]) -> T:
    """Add up one or more copies by doubling. icepool's `@` recurses once for every die."""
    if copies == 1:
        return one
    half = sum_copies(one, copies // 2, add)
    double = add(half, half)
    return add(double, one) if copies % 2 else double


def _distribution(expression: Expression) -> Distribution:
    if isinstance(expression, Operation):
        left, right = _distribution(expression.left), _distribution(expression.right)
        return left.binary_operator(right, tree.OPERATORS[expression.symbol])
    if isinstance(expression, int):
        return _die({expression: 1})
    pool = expression
    if pool.max_kept == 0:
        return _die({0: 1})
    if pool.selection and pool.max_kept < pool.max_dice:
        return _selected(pool, pool.selection)
    return sum_copies(_chain(pool), pool.count, lambda left, right: left + right)


def _die(weights: dict[int, int]) -> Distribution:
    import icepool

    return icepool.Die(weights)


def _face(pool: Pool) -> Distribution:
    """Give the face on which one die stays, after its rerolls."""
    die = _die(dict.fromkeys(range(1, pool.sides + 1), 1))
    if not pool.reroll:
        return die
    again = {face for face in die if pool.reroll.faces.passes(face)}
    if len(again) == pool.sides:  # throwing every face again changes nothing
        return die
    return die.reroll(again, depth=1 if pool.reroll.once else "inf")


def _chain(pool: Pool) -> Distribution:
    """Give what one die is worth, together with the dice that it adds by exploding."""
    # Faces of equal worth are merged first, which makes counting hits quick on any die.
    top = pool.worth(pool.sides)
    die = _face(pool).map(lambda face: (pool.worth(face), face == pool.sides), star=False)
    chain = die.marginals[0]
    for _ in range(pool.longest_chain - 1):
        chain = die.map(
            lambda worth, is_top, rest=chain + top: rest if is_top else worth, star=True
        )
    return chain.simplify()


def _selected(pool: Pool, selection: Selection) -> Distribution:
    """Give the result of a pool that leaves some of its dice out."""
    from icepool.evaluator import SumEvaluator

    die = _face(pool)
    if pool.target:
        # Only four kinds of face differ here: below the target, on it, above it, and the highest.
        below, above = pool.target.number - 1, min(pool.target.number + 1, pool.sides - 1)
        die = die.map(lambda face: face if face == pool.sides else min(max(face, below), above))
    if len(die) == 1:  # icepool cannot explode a die with one face
        (face,) = die
        dice = pool.max_dice if face == pool.sides else pool.count
        return _die({pool.worth(face) * selection.count_kept(dice): 1})
    if pool.keeps_one_die:
        best = die.highest if selection.keeps_highest else die.lowest
        return best(pool.count).map(pool.worth)
    if pool.explodes and pool.sides in die:
        rolled = die.explode_to_pool(pool.count, [pool.sides], depth=tree.EXPLOSION_DEPTH)
    else:
        rolled = die.pool(pool.count)
    select = rolled.highest if selection.highest else rolled.lowest
    kept = select(keep=selection.count) if selection.keep else select(drop=selection.count)
    # `kept.sum()` would use a shared evaluator, whose cache is never emptied.
    return SumEvaluator(pool.worth).evaluate(kept)
