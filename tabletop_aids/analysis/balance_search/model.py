"""Predicting how the wins will be shared if a deck has other numbers of copies.

Each seat's log-odds of winning are taken to be linear in the copies. A first guess at the slopes
comes from the draws: a card that wins games when chance deals more of it will win games when the
deck holds more of it. So one run rates every card at once. That guess is noisy, and too low where
a game goes through its deck several times. The results of the decks that have been played then
correct it, by Bayesian linear regression.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

Counts: TypeAlias = tuple[int, ...]
"""A candidate: the number of copies in each slot."""

_Terms: TypeAlias = list[tuple[int, int]]
"""The coefficients that bear on a candidate, each with its factor."""

_CAUTION = 0.5  # how much the variance of a prediction counts against it
_LEAST_TYPICAL_SLOPE = 2.0  # divided by the number of cards in all
_CURVATURE = 0.3  # how far from linear the log-odds may be, in typical slopes for each copy moved
_VAGUE = 100.0  # the variance of a number about which nothing is known


class Sample(NamedTuple):
    """Some games of one candidate, and what their draws say of each slot, if they were watched.

    Both `gains` and `spreads` are of a card's surplus divided by its copies. `gains` has a row for
    each slot: for each seat, the sum over games of that number times the seat's wins above its
    share. `spreads` has the sum of that number's variances.
    """

    wins: dict[str, int]
    gains: Sequence[Sequence[float]] = ()
    spreads: Sequence[float] = ()


class _Fit(NamedTuple):
    """One seat's model. Its first coefficient is the log-odds above even, and the rest slopes."""

    mean: list[float]
    covariance: list[list[float]]
    typical_slope: float

    def bend(self, terms: _Terms) -> float:
        """Give the variance that comes of the log-odds not being quite linear."""
        return (_CURVATURE * self.typical_slope) ** 2 * sum(step**2 for at, step in terms if at)

    def value(self, terms: _Terms) -> float:
        return sum(self.mean[at] * step for at, step in terms)

    def variance(self, terms: _Terms) -> float:
        rows = self.covariance
        return sum(rows[at][to] * step * other for at, step in terms for to, other in terms)

    def given(self, terms: _Terms, value: float, noise: float) -> "_Fit":
        """Take in one measurement, as a Kalman filter does."""
        shared = [sum(row[at] * step for at, step in terms) for row in self.covariance]
        variance = noise + self.bend(terms) + self.variance(terms)
        surprise = (value - self.value(terms)) / variance
        mean = [old + own * surprise for old, own in zip(self.mean, shared, strict=True)]
        covariance = [
            [old - own * other / variance for old, other in zip(row, shared, strict=True)]
            for row, own in zip(self.covariance, shared, strict=True)
        ]
        return _Fit(mean, covariance, self.typical_slope)


def _terms(counts: Counts, centre: Counts) -> _Terms:
    steps = (new - old for new, old in zip(counts, centre, strict=True))
    return [(at, step) for at, step in enumerate((1, *steps)) if step]


class Prediction(NamedTuple):
    """The seats' models, fitted so that they hold best near `centre`."""

    centre: Counts
    fits: list[_Fit]

    def gap(self, counts: Counts) -> float:
        """Predict the log-odds by which a candidate's most lopsided seat is off even."""
        terms = _terms(counts, self.centre)
        return max(abs(fit.value(terms)) for fit in self.fits)

    def miss(self, counts: Counts) -> float:
        """Give that gap with the doubt about it, which favours what is like the decks played."""
        terms = _terms(counts, self.centre)
        return math.sqrt(
            max(
                fit.value(terms) ** 2 + _CAUTION * (fit.variance(terms) + fit.bend(terms))
                for fit in self.fits
            )
        )


class Evidence:
    """All that has been measured: each candidate's `wins`, and the slopes that the draws show."""

    def __init__(self, seats: Sequence[str], slots: int) -> None:
        self.wins: dict[Counts, Counter[str]] = {}
        self._seats = seats
        # By seat and slot: the precision of the draws' slope, and that slope times its precision.
        self._precisions = [[0.0] * slots for _ in seats]
        self._weighted = [[0.0] * slots for _ in seats]

    def add(self, counts: Counts, sample: Sample) -> None:
        """Take in some games of a candidate."""
        self.wins.setdefault(counts, Counter()).update(sample.wins)
        decided = sum(sample.wins.values())
        for slot, (gains, spread) in enumerate(zip(sample.gains, sample.spreads, strict=True)):
            for seat, wins in enumerate(sample.wins.values()):
                if spread:
                    self._precisions[seat][slot] += wins * (decided - wins) / spread
                    self._weighted[seat][slot] += gains[seat] * decided / spread

    def gap(self, counts: Counts) -> float:
        """Give the log-odds by which a candidate's most lopsided seat was off even in play."""
        return max(abs(self._observed(self.wins[counts], seat)[0]) for seat in self._seats)

    def predict(self, centre: Counts) -> Prediction:
        """Fit the model so that it holds best near `centre`."""
        seats = len(self._seats) if len(self._seats) > 2 else 1  # of two, one tells the other
        return Prediction(centre, [self._fit(centre, seat) for seat in range(seats)])

    def _observed(self, wins: Mapping[str, int], seat: str) -> tuple[float, float]:
        """Give a seat's log-odds above even, and their variance. Half a win keeps both finite."""
        rivals = len(self._seats) - 1
        won, lost = wins[seat] + 0.5, sum(wins.values()) - wins[seat] + 0.5 * rivals
        return math.log(won * rivals / lost), 1 / won + 1 / lost

    def _fit(self, centre: Counts, seat: int) -> _Fit:
        fit = self._prior(seat, sum(centre))
        for counts, wins in self.wins.items():
            fit = fit.given(_terms(counts, centre), *self._observed(wins, self._seats[seat]))
        return fit

    def _prior(self, seat: int, cards: int) -> _Fit:
        """Give the model that the draws alone suggest."""
        pairs = list(zip(self._weighted[seat], self._precisions[seat], strict=True))
        # What the slopes vary by, beyond their noise. The rest is shrunk towards zero.
        excess = sum(weighted**2 / precision - 1 for weighted, precision in pairs if precision)
        least = _LEAST_TYPICAL_SLOPE / max(1, cards)
        spread = max(least**2, excess / max(1.0, sum(self._precisions[seat])))
        mean, variances = [0.0], [_VAGUE]
        for weighted, precision in pairs:
            mean.append(weighted / (precision + 1 / spread))
            variances.append(1 / (precision + 1 / spread) + spread / 4)
        # The draws may understate all slopes by one factor, which ties their errors together.
        covariance = [[one * other for other in mean] for one in mean]
        for at, variance in enumerate(variances):
            covariance[at][at] += variance
        return _Fit(mean, covariance, math.sqrt(spread))
