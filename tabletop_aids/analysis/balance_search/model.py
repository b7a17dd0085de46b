"""Predicting how the wins will be shared if a deck has other numbers of copies.

Each seat's log-odds of winning are taken to be linear in the copies. A first guess at the slopes
comes from the draws: a card that wins games when chance deals more of it will win games when the
deck holds more of it. So one run rates every card at once. That guess is noisy, and too low where
a game goes through its deck several times. The results of the decks that have been played then
correct it, by Bayesian linear regression. The log-odds that nobody wins are fitted likewise.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

Counts: TypeAlias = tuple[int, ...]
"""A candidate: the number of copies in each slot."""

_Terms: TypeAlias = list[tuple[int, int]]
"""The coefficients that bear on a candidate, each with its factor."""

_LOG_ODDS_A_SHARE = 4  # near even, so that a point of drawn games weighs as a point of the wins
_CAUTION = 0.5  # how much the variance of a prediction counts against it
_LEAST_TYPICAL_SLOPE = 2.0  # divided by the number of cards in all
_CURVATURE = 0.3  # how far from linear the log-odds may be, in typical slopes for each copy moved
_VAGUE = 100.0  # the variance of a number about which nothing is known


class Sample(NamedTuple):
    """Some games of one candidate, and what their draws say of each slot, if they were watched.

    `slopes` has a row for each seat, and a last one for games without a winner. A row gives each
    slot's slope times its precision, and that precision.
    """

    games: int
    wins: dict[str, int]
    no_winner: int
    slopes: Sequence[Sequence[tuple[float, float]]] = ()


class _Fit(NamedTuple):
    """One result's model. Its first coefficient is the log-odds, and the rest are slopes."""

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
    """The models of the seats and of `no_winner`, fitted so that they hold best near `centre`."""

    centre: Counts
    fits: list[_Fit]
    no_winner: _Fit | None
    usual_no_winner: float

    def gap(self, counts: Counts) -> float:
        """Predict the log-odds by which a candidate's most lopsided seat is off even.

        A rise in games without a winner counts as such a gap too.
        """
        terms = _terms(counts, self.centre)
        return max(self._rise(terms), *(abs(fit.value(terms)) for fit in self.fits))

    def miss(self, counts: Counts) -> float:
        """Give that gap with the doubt about it, which favours what is like the decks played."""
        terms = _terms(counts, self.centre)
        return math.sqrt(
            self._rise(terms) ** 2
            + max(
                fit.value(terms) ** 2 + _CAUTION * (fit.variance(terms) + fit.bend(terms))
                for fit in self.fits
            )
        )

    def _rise(self, terms: _Terms) -> float:
        if self.no_winner is None:
            return 0.0
        rate = (1 + math.tanh(self.no_winner.value(terms) / 2)) / 2
        return _LOG_ODDS_A_SHARE * max(0.0, rate - self.usual_no_winner)


class Evidence:
    """All that has been measured: each candidate's results, and the slopes that the draws show."""

    def __init__(self, original: Counts, first: Sample) -> None:
        self.wins: dict[Counts, Counter[str]] = {}
        self.games: Counter[Counts] = Counter()
        self.no_winner: Counter[Counts] = Counter()
        self._seats = tuple(first.wins)
        self._usual_no_winner = first.no_winner / first.games
        self._precisions = [[0.0] * len(original) for _ in first.slopes]
        self._weighted = [[0.0] * len(original) for _ in first.slopes]
        self.add(original, first)

    def add(self, counts: Counts, sample: Sample) -> None:
        self.wins.setdefault(counts, Counter()).update(sample.wins)
        self.games[counts] += sample.games
        self.no_winner[counts] += sample.no_winner
        for row, slopes in enumerate(sample.slopes):
            for slot, (weighted, precision) in enumerate(slopes):
                self._weighted[row][slot] += weighted
                self._precisions[row][slot] += precision

    def gap(self, counts: Counts) -> float:
        """Give the gap that `Prediction.gap` predicts, as it was in play."""
        rise = self.no_winner[counts] / self.games[counts] - self._usual_no_winner
        seats = (abs(self._observed(counts, row)[0]) for row in range(len(self._seats)))
        return max(_LOG_ODDS_A_SHARE * rise, *seats)

    def predict(self, centre: Counts) -> Prediction:
        """Fit the model so that it holds best near `centre`."""
        seats = len(self._seats) if len(self._seats) > 2 else 1  # of two, one tells the other
        fits = [self._fit(centre, row) for row in range(seats)]
        no_winner = self._fit(centre, len(self._seats)) if self.no_winner.total() else None
        return Prediction(centre, fits, no_winner, self._usual_no_winner)

    def _observed(self, counts: Counts, row: int) -> tuple[float, float]:
        """Give a result's log-odds above even, and their variance. Half a game keeps it finite."""
        if row == len(self._seats):
            hits, count, rivals = self.no_winner[counts], self.games[counts], 1
        else:
            wins = self.wins[counts]
            hits, count, rivals = wins[self._seats[row]], wins.total(), len(self._seats) - 1
        won, lost = hits + 0.5, count - hits + 0.5 * rivals
        return math.log(won * rivals / lost), 1 / won + 1 / lost

    def _fit(self, centre: Counts, row: int) -> _Fit:
        fit = self._prior(row, sum(centre))
        for counts in self.wins:
            fit = fit.given(_terms(counts, centre), *self._observed(counts, row))
        return fit

    def _prior(self, row: int, cards: int) -> _Fit:
        """Give the model that the draws alone suggest."""
        pairs = list(zip(self._weighted[row], self._precisions[row], strict=True))
        # What the slopes vary by, beyond their noise. The rest is shrunk towards zero.
        excess = sum(weighted**2 / precision - 1 for weighted, precision in pairs if precision)
        least = _LEAST_TYPICAL_SLOPE / max(1, cards)
        spread = max(least**2, excess / max(1.0, sum(self._precisions[row])))
        mean, variances = [0.0], [_VAGUE]
        for weighted, precision in pairs:
            mean.append(weighted / (precision + 1 / spread))
            variances.append(1 / (precision + 1 / spread) + spread / 4)
        # The draws may understate all slopes by one factor, which ties their errors together.
        covariance = [[one * other for other in mean] for one in mean]
        for at, variance in enumerate(variances):
            covariance[at][at] += variance
        return _Fit(mean, covariance, math.sqrt(spread))
