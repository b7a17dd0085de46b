"""Figures measured on a sample of games, with their 95% intervals."""

import functools
import math
from statistics import NormalDist

import attrs

from tabletop_aids.display.blocks import Bar

_MAX_PLACES = 9


@attrs.frozen
class Estimate:
    """A figure measured on a sample of games, with its 95% confidence interval.

    It prints with its interval. `float(estimate)` and `f"{estimate:.1%}"` use the value alone.

    Attributes:
        value: The figure that was measured.
        low: The low end of the interval.
        high: The high end of the interval.
        share: Whether it is a rate or a difference of rates, and so prints as a percentage.
    """

    value: float
    low: float
    high: float
    share: bool = attrs.field(default=False, repr=False, metadata={"data": False})

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def __str__(self) -> str:
        return described(self)

    def __repr__(self) -> str:
        return f"<{self}>"


def described(estimate: Estimate, *, signed: bool = False) -> str:
    """Write an estimate as "65.0% (64.1% to 65.9%)"; `signed` is for differences."""
    spec = "+" * signed + _spec(estimate)
    if math.isinf(estimate.low):
        return format(estimate.value, spec)
    return f"{estimate.value:{spec}} ({estimate.low:{spec}} to {estimate.high:{spec}})"


def figure(estimate: Estimate, *, like: Estimate) -> str:
    """Write an estimate without its interval, to as many places as another."""
    return format(estimate.value, _spec(like))


def _spec(estimate: Estimate) -> str:
    """Give the format with the places that the interval vouches for, or that its signs need."""
    width = estimate.high - estimate.low
    places = 1 - math.floor(math.log10(width)) if 0 < width < math.inf else 2
    places, scale = (1, 100) if estimate.share else (min(_MAX_PLACES, max(1, places)), 1)
    ends = [end * scale for end in (estimate.low, estimate.high) if round(end * scale, _MAX_PLACES)]
    while not all(round(end, places) for end in ends):
        places += 1
    return f"z.{places}%" if estimate.share else f"z,.{places}f"


def bar(label: str, estimate: Estimate, *, signed: bool = False) -> Bar:
    text = described(estimate, signed=signed)
    return Bar(label, estimate.value, text, (estimate.low, estimate.high))


def wilson(hits: float, count: int, *, among: int = 1) -> Estimate:
    """Estimate a rate, with Wilson's score interval. `among` is as for `Series.mean`."""
    z = _normal(among)
    weight = count + z**2
    middle = (hits + z**2 / 2) / weight
    half = z * math.sqrt(hits * (count - hits) / count + z**2 / 4) / weight
    low, high = 0.0 if hits == 0 else middle - half, 1.0 if hits == count else middle + half
    return Estimate(hits / count, low, high, share=True)


class Series:
    """Numbers seen one at a time, of which only a few sums are kept."""

    __slots__ = ("_center", "_spread", "count", "total")

    def __init__(self) -> None:
        self.count = 0
        self.total: float = 0
        self._center = 0.0
        self._spread = 0.0  # the sum of squared deviations, by Welford's method

    def copy(self) -> "Series":
        twin = Series()
        twin.count, twin.total = self.count, self.total
        twin._center, twin._spread = self._center, self._spread
        return twin

    def add(self, number: float) -> None:
        self.count += 1
        self.total += number
        deviation = number - self._center
        self._center += deviation / self.count
        self._spread += deviation * (number - self._center)

    def mean(self, *, among: int = 1) -> Estimate:
        """Estimate the mean, with Student's interval.

        It is wide enough that `among` such intervals all hold together 19 times in 20.
        """
        value = self.total / self.count
        if self.count < 2:
            return Estimate(value, -math.inf, math.inf)
        error = math.sqrt(self._spread / (self.count - 1) / self.count)
        half = _student(self.count - 1, among) * error
        return Estimate(value, value - half, value + half)

    def rate(self) -> Estimate:
        """Estimate how often the number is 1, not 0."""
        return wilson(self.total, self.count)

    def bounded_mean(self, least: float, most: float, *, among: int = 1) -> Estimate:
        """Estimate a share that each number gives, from `least` to `most`.

        The interval is Agresti and Min's for paired rates. It counts in two made-up games, half of
        them at the extremes, and so stays honest where few games differ, or none. `among` is as for
        `mean`.
        """
        value, middle, weight = self.total / self.count, (least + most) / 2, self.count + 2
        spread = self._spread + (most - middle) ** 2
        spread += (value - middle) ** 2 * 2 * self.count / weight
        center = (self.total + 2 * middle) / weight
        half = _normal(among) * math.sqrt(spread) / weight
        return Estimate(value, max(least, center - half), min(most, center + half), share=True)


@functools.lru_cache(maxsize=256)
def _normal(among: int) -> float:
    """Give the normal point that leaves each of `among` intervals its share of 5% (Bonferroni)."""
    return -NormalDist().inv_cdf(0.025 / among)


@functools.lru_cache(maxsize=256)
def _student(freedom: int, among: int) -> float:
    """Give the same point of Student's t: by Fisher's series, or by bisection for few numbers."""
    if freedom > 100:
        z = _normal(among)
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    low, high = 0.0, math.pi / 2  # t is sqrt(freedom) * tan(angle)
    for _ in range(50):
        angle = (low + high) / 2
        sin, cos = math.sin(angle), math.cos(angle)
        inside, term = (angle * 2 / math.pi, sin * cos * 2 / math.pi) if freedom % 2 else (0, sin)
        for power in range(freedom % 2 + 2, freedom + 1, 2):
            inside, term = inside + term, term * cos**2 * (power - 1) / power
        low, high = (angle, high) if inside < 1 - 0.05 / among else (low, angle)
    return math.sqrt(freedom) * math.tan(low)
