import math
import random

import pytest

import tabletop_aids as ta
from tabletop_aids.analysis.estimates import Series, described, wilson


def series(numbers):
    made = Series()
    for number in numbers:
        made.add(number)
    return made


@pytest.mark.parametrize(
    ("hits", "count", "low", "high"),  # Newcombe (1998), table II
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_wilson_intervals_are_the_published_ones(hits, count, low, high):
    rate = wilson(hits, count)
    assert (rate.value, rate.low, rate.high) == pytest.approx((hits / count, low, high), abs=1e-4)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (5, 2.776), (6, 2.571), (31, 2.042)])
def test_a_mean_has_students_interval(count, t):
    mean = series(10**9 + number for number in range(count)).mean()
    assert mean.value == 10**9 + (count - 1) / 2
    assert mean.high - mean.value == pytest.approx(t * math.sqrt((count + 1) / 12), rel=1e-3)


def test_one_number_has_no_bounds():
    mean = series([4]).mean()
    assert str(mean) == "4.00"
    assert ta.to_data(mean) == {"value": 4, "low": None, "high": None}


def test_a_paired_difference_adds_half_a_game_to_each_cell():
    gained, lost, count = 16.5, 4.5, 102
    half = 1.96 * math.sqrt(gained + lost - (gained - lost) ** 2 / count) / count
    change = series([1] * 16 + [-1] * 4 + [0] * 80).bounded_mean(-1, 1)
    assert change.value == 0.12
    assert (change.low, change.high) == pytest.approx((12 / 102 - half, 12 / 102 + half), abs=1e-5)


def test_paired_intervals_cover_the_truth_where_few_games_differ():
    rng = random.Random(1)
    samples = (rng.choices([1, -1, 0], [5, 1, 94], k=60) for _ in range(500))
    intervals = [series(sample).bounded_mean(-1, 1) for sample in samples]
    assert sum(each.low <= 0.04 <= each.high for each in intervals) >= 0.93 * 500


def test_an_estimate_prints_and_converts():
    rate = wilson(81, 263)
    assert (f"{rate}", f"{rate:.2f}") == ("30.8% (25.5% to 36.6%)", "0.31")
    assert float(rate) == 81 / 263


@pytest.mark.parametrize(
    ("count", "among", "t"),  # the 99.5% and 99.95% points, from a table of Student's t
    [(2, 5, 63.657), (11, 5, 3.169), (6, 50, 6.869), (31, 50, 3.646), (121, 50, 3.373)],
)
def test_intervals_that_hold_together_share_the_five_percent(count, among, t):
    mean = series(range(count)).mean(among=among)
    assert mean.high - mean.value == pytest.approx(t * math.sqrt((count + 1) / 12), rel=1e-3)


@pytest.mark.parametrize(
    ("high", "text"),
    [
        (-0.0002, "-3.00% (-6.60% to -0.02%)"),
        (0.0002, "-3.00% (-6.60% to +0.02%)"),
        (0, "-3.0% (-6.6% to +0.0%)"),
    ],
)
def test_only_an_end_that_is_zero_prints_as_zero(high, text):
    assert described(ta.Estimate(-0.03, -0.066, high, share=True), signed=True) == text
