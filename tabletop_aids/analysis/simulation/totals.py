"""Running totals of games, whose size does not grow with their number."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

import attrs

from tabletop_aids.analysis.estimates import Estimate, Series
from tabletop_aids.analysis.simulation.measures import parts_of
from tabletop_aids.analysis.simulation.setups import Result, Setup

_LARGEST_NUMBER = 1e100
_MAX_COLUMNS = 1000  # so that memory stays flat even if every game brings new keys

Key = tuple[str, str]
"""A field of `Figures`, and the seat or measure within it, if it has several."""


@attrs.frozen(kw_only=True)
class Figures:
    """The rates and means of a simulation, or their differences between two variants.

    Attributes:
        rates: The share of the games that each seat won.
        draw_rate: The share of the games that nobody won.
        first_mover: The win rate of whoever moved first, or `None` if the ruleset does not say who
            did.
        turns: The mean number of turns in a game.
        decisions: The mean number of moves in a game.
        payoffs: Each seat's mean payoff.
        measures: The mean of each measure that gave numbers, and the rate of each that gave True
            or False. Other measures have no entry.
    """

    rates: dict[str, Estimate]
    draw_rate: Estimate
    first_mover: Estimate | None
    turns: Estimate
    decisions: Estimate
    payoffs: dict[str, Estimate]
    measures: dict[str, Estimate]


def numbers_of(setup: Setup, result: Result) -> dict[Key, float]:
    """Give what one game adds to each figure. Those that are rates get True or False."""
    numbers: dict[Key, float] = {
        ("draw_rate", ""): not result.winners,
        ("turns", ""): result.turns,
        ("decisions", ""): result.decisions,
    }
    if result.first is not None:
        numbers["first_mover", ""] = result.first in result.winners
    for seat, payoff in zip(setup.rules.seats, result.payoffs, strict=True):
        numbers["rates", seat] = seat in result.winners
        numbers["payoffs", seat] = payoff
    for name, value in result.measured.items():
        if _is_number(value):
            numbers["measures", name] = value
    return numbers


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < _LARGEST_NUMBER  # which NaN is not


class Totals:
    """The totals of one setup's games, and of how they differ from the baseline's."""

    def __init__(self) -> None:
        self.reasons: Counter[str] = Counter()
        self.draws = self.shared_wins = 0
        self.starters: set[str | None] = set()
        self.first_won: Counter[bool] = Counter()  # of the wins in games with a first mover
        self.columns: dict[str, bool] = {}  # whether each has held a value without parts
        self.by_turn: defaultdict[tuple[str, int], Series] = defaultdict(Series)
        self._own: defaultdict[Key, Series] = defaultdict(Series)
        self._gains: defaultdict[Key, Series] = defaultdict(Series)
        self._means: set[Key] = {("turns", ""), ("decisions", "")}

    def copy(self) -> "Totals":
        twin = Totals()
        twin.reasons, twin._means = self.reasons.copy(), self._means.copy()
        twin.starters, twin.first_won = self.starters.copy(), self.first_won.copy()
        twin.draws, twin.shared_wins = self.draws, self.shared_wins
        twin.columns = self.columns.copy()
        twin.by_turn.update({key: series.copy() for key, series in self.by_turn.items()})
        twin._own.update({key: series.copy() for key, series in self._own.items()})
        twin._gains.update({key: series.copy() for key, series in self._gains.items()})
        return twin

    def add(
        self, result: Result, numbers: Mapping[Key, float], baseline: Mapping[Key, float]
    ) -> None:
        """Count a game, beside the baseline's game of the same seed."""
        self.reasons[result.reason] += 1
        self.draws += not result.winners
        self.shared_wins += len(result.winners) > 1
        self.starters.add(result.first)
        if result.first is not None:
            self.first_won.update(winner == result.first for winner in result.winners)
        for column, value in result.measured.items():
            if column in self.columns or len(self.columns) < _MAX_COLUMNS:
                self.columns[column] = self.columns.get(column) or parts_of(value) is None
            else:
                warnings.warn(
                    f"the measures give more than {_MAX_COLUMNS:,} columns, and the rest are "
                    "left out of the report's figures and of its CSV",
                    stacklevel=1,
                )
        for row in result.by_turn:
            for column, value in row.items():
                if column != "turn" and _is_number(value):
                    self.by_turn[column, row["turn"]].add(value)
        counted = [key for key in numbers if key[0] != "measures" or key[1] in self.columns]
        for key in counted:
            number = numbers[key]
            self._own[key].add(number)
            if type(number) is not bool:
                self._means.add(key)
        if baseline is not numbers:
            for key in filter(baseline.__contains__, counted):
                self._gains[key].add(numbers[key] - baseline[key])
                if type(baseline[key]) is not bool:
                    self._means.add(key)

    def turn_means(self) -> dict[str, dict[int, Estimate]]:
        means: dict[str, dict[int, Estimate]] = {}
        for (column, turn), series in sorted(self.by_turn.items(), key=lambda item: item[0][1]):
            means.setdefault(column, {})[turn] = series.mean()
        return means

    def wins(self, seat: str) -> int:
        return int(self._own["rates", seat].total)

    def figures(self, setup: Setup) -> dict[str, Any]:
        own, means = self._own.items(), self._means
        return _fields(setup, {key: s.mean() if key in means else s.rate() for key, s in own})

    def differences(self, setup: Setup, among: int) -> Figures:
        """Give this setup's figures less the baseline's, as one `among` so many variants."""
        estimates = {
            key: series.mean(among=among)
            if key in self._means
            else series.bounded_mean(-1, 1, among=among)
            for key, series in self._gains.items()
        }
        return Figures(**_fields(setup, estimates))


def _fields(setup: Setup, estimates: Mapping[Key, Estimate]) -> dict[str, Any]:
    seats = setup.rules.seats
    fields: dict[str, Any] = {"first_mover": estimates.get(("first_mover", ""))}
    for field in ("draw_rate", "turns", "decisions"):
        fields[field] = estimates[field, ""]
    columns = setup.in_order(name for field, name in estimates if field == "measures")
    for field, names in (("rates", seats), ("payoffs", seats), ("measures", columns)):
        fields[field] = {
            name: estimates[field, name] for name in names if (field, name) in estimates
        }
    return fields
