import pytest

import tabletop_aids as ta
from tabletop_aids.analysis import action_odds, positions
from tabletop_aids.analysis.bots import rollouts
from tabletop_aids.combat_cards_scenario.map.geometry import BoardGeometry
from tabletop_aids.combat_cards_scenario.map.squares import measure
from tests.analysis.games import Dice, after, roll
from tests.benchmarks.budget import many_strikes


def test_a_hint_says_when_it_weighed_only_some_moves():
    hint = ta.hint(many_strikes(5), playouts=60)
    # Draw, or strike one of 5 targets with 3 of 5 cards. One strike on each is shortlisted.
    assert (hint.legal, hint.weighed, len(hint)) == (1 + 5 * 10, 6, 5)
    assert (hint.partial, hint.cut_short) == (True, False)
    assert "6 of the 51 legal moves" in str(hint)
    assert ta.hint(many_strikes(5), playouts=2).cut_short


def test_the_default_budget_stops_a_long_playout(monkeypatch):
    monkeypatch.setattr(rollouts, "_DEFAULT_WORK", 300)
    hint = ta.hint(ta.Game(Dice(dice=200), seed=1))
    assert hint.cut_short
    assert "ran out of budget" in str(hint)


def test_a_playout_that_the_budget_stops_is_not_a_loss(monkeypatch):
    monkeypatch.setattr(rollouts, "_DEFAULT_WORK", 3000)
    game = after(Dice(dice=5000), "stay")  # a roll is sure to beat 3, and too long to finish
    chance = ta.win_chance(game, "bob", bots=roll)
    assert (chance.low, chance.high) == (0, 1)


def test_long_games_are_not_left_out_of_a_win_chance(monkeypatch):
    monkeypatch.setattr(rollouts, "_DEFAULT_WORK", 3000)
    game = after(Dice(dice=5000), "stay")  # bob draws at once or wins slowly, at random
    chances = [ta.win_chance(game, "bob", seed=seed) for seed in range(20)]
    assert all(chance.low < 0.5 < chance.high for chance in chances)


def test_default_odds_make_fewer_trials_in_a_larger_position(monkeypatch):
    game, seen = many_strikes(3), []
    monkeypatch.setattr(action_odds, "bulk", lambda view: 100)
    ta.odds(game, "draw", seen.append, budget=0)
    assert len(seen) == 50
    ta.odds(game, "draw", seen.append, budget=0, samples=70)
    assert len(seen) == 50 + 70


def test_bulk_counts_the_values_in_a_view():
    assert positions.bulk(()) == 1
    assert positions.bulk({"rows": [(0,) * 30] * 100}) == 3


@pytest.mark.parametrize("squares", [True, False])
@pytest.mark.parametrize("most", [0, 1, 2, 2.5, 5, 100])
def test_the_squares_within_a_distance_are_those_that_measure_so(most, squares):
    geometry = BoardGeometry(("." * 7,) * 5)
    for here, start in geometry.number.items():
        near = [end for end in geometry.number if measure(here, end, squares) <= most]
        assert geometry.within(start, most, squares) == geometry.set_of(near)
