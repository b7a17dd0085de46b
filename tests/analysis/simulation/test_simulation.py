import csv
import json
import math
import random
import sys
import tracemalloc
from collections import Counter
from fractions import Fraction

import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.analysis.simulation import progress
from tests.analysis.card_games import duel
from tests.analysis.games import Dice, DiceState, Kuhn, roll, stay
from tests.support import SHIPPED
from tests.toys import Duel, Race


@pytest.mark.parametrize("name", SHIPPED)
def test_every_ruleset_simulates_as_it_plays(name):
    rules = ta.ruleset(name)()
    bots = ["random", "greedy" if "greedy" in rules.bots() else "random"]
    report = ta.simulate(rules, bots, games=2, seed=1)
    record = report.records[1]
    game = ta.Game(rules, seed=record["seed"], manual=False)
    over = ta.play_out(game, bots)
    replay = report.replay(1)
    assert (replay.dumps(), replay.events()) == (game.dumps(), game.events())
    assert (record["winner"], record["reason"]) == (over.winner, over.reason)
    assert record["decisions"] == sum(step.source is None for step in game.log)


@pytest.mark.parametrize("rules", [Duel(), Race(), Dice(players=3), Kuhn()], ids=lambda r: r.name)
def test_a_users_game_simulates_as_it_plays(rules):
    report = ta.simulate(rules, games=8, seed=2, measures={"log": lambda game: game.log})
    for record in report.records:
        game = ta.Game(rules, seed=record["seed"], manual=False)
        assert ta.play_out(game, "random").winner == record["winner"]
        assert game.log == record["log"]


def test_the_rates_are_the_true_odds():
    report = ta.simulate(Dice(), {"ann": stay, "bob": roll}, games=3000, seed=1)
    truths = [(report.rates["ann"], 2 / 6), (report.rates["bob"], 3 / 6), (report.draw_rate, 1 / 6)]
    for rate, truth in truths:
        error = math.sqrt(truth * (1 - truth) / 3000)
        assert rate.value == pytest.approx(truth, abs=3 * error)
        assert rate.high - rate.low == pytest.approx(2 * 1.96 * error, rel=0.05)
    assert report.first_mover == report.rates["ann"]
    winners = Counter(record["winner"] for record in report.records)
    assert winners == {**report.wins, None: report.draws}
    assert (report.reasons, report.bots) == ({"score": 3000}, {"ann": "stay", "bob": "roll"})
    assert list(report.records[0]) == ["seed", "first", "winner", "reason", "turns", "decisions"]


def test_a_seat_that_never_wins_is_counted_and_no_first_mover_is_made_up():
    assert ta.simulate(Dice(sure=7), [stay, roll], games=5).wins == {"ann": 5, "bob": 0}
    assert ta.simulate(Duel(), games=5).first_mover is None


def test_a_seed_repeats_a_run_and_more_games_extend_it():
    report = ta.simulate(Dice(), games=20)
    assert ta.simulate(Dice(), games=20, seed=report.seed) == report
    assert ta.simulate(Dice(), games=30, seed=report.seed).records[:20] == report.records
    assert len({record["seed"] for record in report.records}) == 20


def test_measures_of_every_kind():
    def die(game):
        return game.view().scores[1]

    measures = {
        "undone": lambda game: game.undo(),  # which the others do not notice
        "die": die,
        "six": lambda game: die(game) == 6,
        "half": lambda game: Fraction(die(game), 2),
        "high": lambda game: die(game) if die(game) > 3 else math.nan,
        "text": lambda game: str(die(game)),
    }
    report = ta.simulate(Dice(), [stay, roll], games=60, seed=1, measures=measures)
    dice = [int(report.replay(index).log[-1].text) for index in range(60)]
    high = [die for die in dice if die > 3]
    assert [record["die"] for record in report.records] == dice
    assert {name: mean.value for name, mean in report.measures.items()} == {
        "die": sum(dice) / 60,
        "six": dice.count(6) / 60,
        "half": sum(dice) / 120,
        "high": sum(high) / len(high),
    }
    assert "%" in str(report.measures["six"])


def test_numpys_values_count_as_pythons():
    numpy = pytest.importorskip("numpy")
    measures = {"yes": lambda game: numpy.True_, "two": lambda game: numpy.int64(2)}
    report = ta.simulate(Dice(), games=3, measures=measures)
    assert (report.measures["yes"].value, report.measures["two"].value) == (1, 2)


def test_a_failing_measure_or_ruleset_names_its_game(monkeypatch):
    seed = ta.simulate(Dice(), games=1, seed=1).records[0]["seed"]
    with pytest.raises(ta.OptionError, match=f"seed {seed}, the measure 'x' raised KeyError"):
        ta.simulate(Dice(), seed=1, measures={"x": lambda game: {}["no"]})
    monkeypatch.setattr(DiceState, "apply", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError, match=f"seed {seed}"):
        ta.simulate(Dice(), seed=1)


@pytest.mark.parametrize("records", [True, False])
def test_a_replay_that_differs_says_so(records):
    own = random.Random(1)
    report = ta.simulate(
        berlin.Rules(), lambda view, actions, rng: own.choice(actions), games=1, records=records
    )
    with pytest.raises(ta.BotError, match="went differently"):
        report.replay(0)


def test_a_replay_that_differs_is_noticed_even_if_it_ends_alike():
    moves = iter(["roll", "stay"])
    report = ta.simulate(Dice(sure=0, dice=0), [stay, lambda *_: next(moves)], games=1)
    with pytest.raises(ta.BotError, match="went differently"):
        report.replay(0)


def test_without_records_the_figures_and_replays_remain():
    full, lean = (ta.simulate(Dice(), games=250, seed=1, records=kept) for kept in (True, False))
    assert ta.to_data(lean) == ta.to_data(full) | {"records": []}
    assert lean.replay(-1).log == full.replay(249).log
    with pytest.raises(ta.OptionError, match="records=False"):
        lean.save_csv("games.csv")
    with pytest.raises(ta.OptionError, match="from -250 to 249"):
        full.replay(250)


def test_without_records_nothing_is_kept_of_a_game():
    def kept(games):
        tracemalloc.start()
        report = ta.simulate(Dice(), games=games, records=False)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size, report

    kept(1)
    assert kept(1600)[0] < 1.5 * kept(400)[0]


def test_the_csv_holds_the_records_as_text(tmp_path):
    report = ta.simulate(Dice(), stay, games=2, measures={"note": lambda game: "=1+1"})
    report.save_csv(tmp_path / "games.csv")
    rows = list(csv.reader((tmp_path / "games.csv").read_text().splitlines()))
    assert rows[0] == ["seed", "first", "winner", "reason", "turns", "decisions", "note"]
    assert rows[2] == [str(report.records[1]["seed"]), "ann", "", "score", "2", "2", "'=1+1"]


def test_a_report_shows_itself():
    report = ta.simulate(
        Dice(sure=7), [stay, roll], games=20, seed=1, measures={"<b>": lambda g: 2}
    )
    assert repr(report) == "<Report of 20 games of dice: ann 100.0%, bob 0.0%>"
    assert "0.0% (0.0% to 16.1%)" in str(report)
    assert "&lt;b&gt;" in report._repr_html_()
    assert json.loads(json.dumps(ta.to_data(report)))["wins"] == {"ann": 20, "bob": 0}
    assert "payoff" not in str(report)
    assert "payoff of bob" in str(ta.simulate(Kuhn(), games=20, seed=1))
    assert "1 game, seed 1" in str(ta.simulate(Dice(), games=1, seed=1))


def test_ctrl_c_keeps_the_finished_games():
    def impatient(view, actions, rng, left=iter(range(250))):  # noqa: B008
        if next(left, None) is None:
            raise KeyboardInterrupt
        return "roll"

    with pytest.raises(KeyboardInterrupt, match="stopped after 250 of 1,000 games") as caught:
        ta.simulate(Dice(), [stay, impatient], seed=1)
    whole = ta.simulate(Dice(), [stay, roll], games=250, seed=1)
    assert (caught.value.report.records, caught.value.report.rates) == (whole.records, whole.rates)
    with pytest.raises(ta.Interrupted, match="before any game") as caught:
        ta.simulate(Dice(), impatient)
    assert caught.value.report is None


@pytest.mark.parametrize(
    ("show", "terminal", "long", "shown"),
    [
        (True, False, False, True),
        (False, True, True, False),
        (None, True, True, True),
        (None, True, False, False),
        (None, False, True, False),
    ],
)
def test_when_the_progress_bar_shows(capsys, monkeypatch, show, terminal, long, shown):
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0 if long else 1000)
    ta.simulate(Dice(), games=7, progress=show)
    assert ("/7" in capsys.readouterr().err) == shown


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": Dice}, "rules must be a ruleset"),
        ({"bots": {"ann": "random"}}, "there is none for bob"),
        ({"bots": {"eve": "random"}}, "there is no seat 'eve'"),
        ({"bots": ["random"] * 3}, "one each for ann and bob"),
        ({"bots": 3}, "a bot is a name or a callable"),
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 1e4}, "games must be a whole number"),
        ({"games": 10**8}, "records=False"),
        ({"seed": "1"}, "seed must be"),
        ({"workers": -1}, "workers must be a whole number from 1 to 256"),
        ({"executor": "dask"}, "get_executor"),
        ({"records": "no"}, "True or False"),
        ({"progress": "yes"}, "True or False"),
        ({"measures": [len]}, "measures must map"),
        ({"measures": {"turns": len}}, "rename that measure"),
        ({"measures": {"x": 3}}, "must be a function"),
    ],
)
def test_wrong_arguments(options, message):
    with pytest.raises(ta.OptionError, match=message):
        ta.simulate(**{"rules": Dice()} | options)


def test_each_part_of_a_measure_gets_a_column(tmp_path):
    def parts(game):
        return {"sure": game.rules.sure, "row": [1, 2.5], "word": "x"}

    variants = {"three": Dice(sure=3), "five": Dice(sure=5)}
    comparison = ta.compare(variants, games=4, seed=1, measures={"m": parts})
    report = comparison.reports["three"]
    means = {name: mean.value for name, mean in report.measures.items()}
    assert means == {"m.sure": 3, "m.row.0": 1, "m.row.1": 2.5}
    assert comparison.differences["five"].measures["m.sure"].value == 2
    assert report.records[0]["m.sure"] == report.records[0]["m"]["sure"] == 3
    assert str(report).count("gave no numbers") == 1
    report.save_csv(tmp_path / "games.csv")
    header, row, *_ = (tmp_path / "games.csv").read_text().splitlines()
    assert header.endswith("m.sure,m.row.0,m.row.1,m.word")
    assert row.endswith(",3,1,2.5,x")


@pytest.mark.parametrize(
    "ask",
    [
        lambda rules: ta.simulate(rules, games=1),
        lambda rules: ta.compare({"a": rules, "b": rules}, games=1).reports["b"],
        lambda rules: ta.card_report(rules, games=1),
        lambda rules: ta.sweep(
            rules, {"turns" if rules.name == "duel" else "target": [2]}, games=1
        ),
        lambda rules: ta.balance(rules, games=1).after,
    ],
)
def test_the_default_bot_is_greedy_if_there_is_one(ask):
    assert set(ask(ta.ruleset("ainsworth")()).bots.values()) == {"greedy"}
    assert set(ask(duel((4, 4), (4, 4))).bots.values()) == {"random"}
