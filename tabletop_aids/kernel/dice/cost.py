"""What an expression would cost, found from its shape alone so that a refusal comes at once.

The odds are measured in steps. One step is the time that icepool takes to combine two outcomes
with small weights. The other figures were fitted to timings of icepool 2.1, and
`python -m tests.benchmarks.dice` searches for the slowest expressions that they let through.
"""

import math
from typing import NamedTuple

from tabletop_aids.errors import OptionError
from tabletop_aids.kernel.dice import expression as tree
from tabletop_aids.kernel.dice.expression import Expression, Operation, Pool
from tabletop_aids.kernel.dice.odds import sum_copies

MAX_THROWS = 10_000
MAX_RESULT = 10**15  # every JSON reader holds this exactly
MAX_STEPS = 10_000_000
MAX_DICE_RANKED = 120  # icepool keeps a table for good, which grows with the cube of this
MAX_SIDES_RANKED = 100  # icepool recurses once for each face
MAX_DIGITS = 4000  # Python refuses to print a whole number of more than 4,300 digits

_STEPS_TO_STORE = 25  # for each outcome of each distribution on the way
_STEPS_TO_SHOW = 600  # for each final outcome, which becomes a fraction and a line of a table


class _Size(NamedTuple):
    """Bounds on a distribution: its range, its outcomes and the digits of its denominator."""

    low: int
    high: int
    outcomes: int
    digits: float


def check_roll(text: str, expression: Expression) -> None:
    """Refuse dice that need too many throws, or whose result could be too large."""
    throws = sum(map(_mean_throws, tree.pools_in(expression)))
    if throws > MAX_THROWS:
        raise OptionError(
            f"{text} is past the limit for a roll: it takes about {throws:,.0f} throws with its "
            f"rerolls and explosions, and the limit is {MAX_THROWS:,}"
        )
    size = _Estimate().size_of(expression)
    if max(-size.low, size.high) > MAX_RESULT:
        raise OptionError(
            f"{text} is past the limit for a result, which must be from -{MAX_RESULT:,} to "
            f"{MAX_RESULT:,}"
        )


def check_odds(text: str, expression: Expression) -> None:
    """Refuse dice whose exact odds would take more than a few seconds."""
    steps, digits = odds_cost(expression)
    ranked = list(filter(_is_ranked, tree.pools_in(expression)))
    if any(pool.count > MAX_DICE_RANKED for pool in ranked):
        reason = f"to keep or drop several dice, a pool may have {MAX_DICE_RANKED} at most"
    elif any(pool.sides > MAX_SIDES_RANKED and not pool.target for pool in ranked):
        reason = f"to keep or drop several dice, they may have {MAX_SIDES_RANKED} sides at most"
    elif steps > MAX_STEPS:
        reason = f"working them out takes about {steps:,.0f} steps, and the limit is {MAX_STEPS:,}"
    elif digits > MAX_DIGITS:
        reason = f"their fractions have up to {digits:,.0f} digits, and the limit is {MAX_DIGITS:,}"
    else:
        return
    raise OptionError(
        f"{text} is past the limit for exact odds: {reason}. Use fewer dice or fewer sides"
    )


def odds_cost(expression: Expression) -> tuple[float, float]:
    """Estimate the steps that the odds take, and the digits of their longest denominator."""
    estimate = _Estimate()
    size = estimate.size_of(expression)
    reducing = 2 * size.digits + size.digits**2 / 600
    return estimate.steps + size.outcomes * (_STEPS_TO_SHOW + reducing), size.digits


def _is_ranked(pool: Pool) -> bool:
    """Say whether the odds need icepool to put the pool's dice in order."""
    return 0 < pool.max_kept < pool.max_dice and not pool.keeps_one_die


def _mean_throws(pool: Pool) -> float:
    sides = pool.sides
    throws, top_chance = 1.0, 1 / sides
    if reroll := pool.reroll:
        again = reroll.faces.count_faces(sides)
        top_stays = not reroll.faces.passes(sides)
        if reroll.once:
            throws, top_chance = 1 + again / sides, (top_stays + again / sides) / sides
        else:
            throws, top_chance = sides / (sides - again), top_stays / (sides - again)
    return pool.count * throws * sum(top_chance**extra for extra in range(pool.longest_chain))


class _Estimate:
    """Follows the calculation of `odds.py` with sizes in place of distributions."""

    def __init__(self) -> None:
        self.steps = 0.0

    def size_of(self, expression: Expression) -> _Size:
        if isinstance(expression, Operation):
            left, right = self.size_of(expression.left), self.size_of(expression.right)
            return self._combine(left, right, expression.symbol)
        if isinstance(expression, int):
            return _Size(expression, expression, 1, 0)
        return self._pool(expression)

    def _combine(self, left: _Size, right: _Size, symbol: str = "+") -> _Size:
        ends = [0, 1]
        if symbol not in tree.COMPARISONS:
            ends = [tree.OPERATORS[symbol](one, other) for one in left[:2] for other in right[:2]]
        pairs = left.outcomes * right.outcomes
        outcomes = min(pairs, max(ends) - min(ends) + 1)
        digits = left.digits + right.digits
        self.steps += pairs * _steps_to_multiply(left.digits, right.digits)
        if symbol in tree.COMPARISONS:  # these call a Python function for each pair
            self.steps += pairs
        self.steps += outcomes * _STEPS_TO_STORE
        return _Size(min(ends), max(ends), outcomes, digits)

    def _pool(self, pool: Pool) -> _Size:
        if pool.max_kept == 0:
            return _Size(0, 0, 1, 0)
        throws = pool.longest_chain * (2 if pool.reroll and pool.reroll.once else 1)
        digits = throws * math.log10(pool.sides)
        low, high = (0, 1) if pool.target else (1, pool.sides)
        self.steps += pool.sides * 6 * _STEPS_TO_STORE
        if pool.max_kept < pool.max_dice:
            self.steps += _steps_to_select(pool, pool.count * digits)
            high *= pool.max_kept
            return _Size(0, high, high + 1, pool.count * digits)
        high *= pool.longest_chain
        self.steps += high * pool.longest_chain * 3 * _STEPS_TO_STORE
        return sum_copies(_Size(low, high, high - low + 1, digits), pool.count, self._combine)


def _steps_to_multiply(left_digits: float, right_digits: float) -> float:
    return 1 + (left_digits + right_digits) / 500 + left_digits * right_digits / 25_000


def _steps_to_select(pool: Pool, digits: float) -> float:
    dice, kept = pool.count, min(pool.max_kept, pool.count)
    sides = min(pool.sides, 4) if pool.target else pool.sides
    if pool.keeps_one_die:
        return sides * _STEPS_TO_STORE * _steps_to_multiply(digits, digits)
    # icepool goes through the faces. For each, it tries every number of dice that could show it,
    # on every total that the dice kept so far could have.
    totals = kept * (5 if pool.target else sides)
    steps = sides * kept * (totals * (dice + 6) / 5 + 20 * dice)
    if pool.explodes:  # every number of exploded dice makes a pool of its own
        pools = 5 * (dice + 1) ** 2
        steps += pools * (sides + 2 * dice) * (pool.max_kept + 2 * dice + sides * kept) * 6
    return steps * (1 + digits / 2000)
