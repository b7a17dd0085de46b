import json
import re
import runpy
import sys

import pytest

import tabletop_aids as ta
from tests.analysis.games import Dice, roll, stay
from tests.support import ROOT
from tests.toys import Race

VARIANTS = {"three": Dice(), "four": Dice(sure=4), "same": Dice()}
MEASURES = {"total": lambda game: sum(game.view().scores)}


@pytest.fixture(scope="module")
def comparison():
    return ta.compare(VARIANTS, [stay, roll], games=400, seed=1, measures=MEASURES)


def test_each_variant_is_a_simulation_on_the_same_seeds(comparison):
    alone = ta.simulate(Dice(sure=4), [stay, roll], games=400, seed=1, measures=MEASURES)
    assert comparison.reports["four"] == alone
    assert (comparison.baseline, list(comparison.differences)) == ("three", ["four", "same"])


def test_differences_are_paired(comparison):
    change = comparison.differences["four"]
    gain, rate = change.rates["ann"], comparison.reports["four"].rates["ann"]
    assert gain.value == pytest.approx(rate.value - comparison.reports["three"].rates["ann"].value)
    assert gain.low < 1 / 6 < gain.high  # ann now beats a 3 as well
    assert gain.high - gain.low < rate.high - rate.low
    assert change.measures["total"] == ta.Estimate(1, 1, 1)


def test_no_difference_is_not_taken_for_a_certainty(comparison):
    gain = comparison.differences["same"].first_mover
    assert -0.01 < gain.low < gain.value == 0 < gain.high < 0.01


def test_there_is_a_flat_record_for_each_variant(comparison):
    three, four, _ = comparison.records
    assert (list(three), four["variant"], four["games"]) == (list(four), "four", 400)
    assert four["rates.ann_high"] == comparison.reports["four"].rates["ann"].high
    assert (three["difference.measures.total"], four["difference.measures.total"]) == (None, 1)


def test_variants_may_have_any_hashable_keys():
    keys = [None, 1, "1", (4, "a"), Dice(sure=5)]
    comparison = ta.compare(dict.fromkeys(keys, Dice()), games=2)
    assert [record["variant"] for record in comparison.records] == keys
    assert (comparison.baseline, list(comparison.differences)) == (None, keys[1:])
    assert "ann: '1'" in str(comparison)
    assert json.loads(json.dumps(ta.to_data(comparison)))["reports"][3][0] == [4, "a"]


def test_variants_may_differ_in_their_seats():
    comparison = ta.compare({"two": Dice(), "three": Dice(players=3)}, games=5)
    assert list(comparison.differences["three"].rates) == ["ann", "bob"]
    assert "cat: three" in str(comparison)


def test_a_search_plans_by_each_variants_rules():
    search = ta.bot(Dice(sure=0), "search", playouts=20)
    comparison = ta.compare({"poor": Dice(sure=0), "rich": Dice(sure=7)}, [roll, search], games=3)
    assert comparison.reports["rich"].wins["bob"] == 3


def test_a_match_swaps_seats_on_each_seed():
    match = ta.match(Dice(), roll, stay, games=1000, seed=1)
    as_ann, as_bob = (match.reports[seat] for seat in ("ann", "bob"))
    assert (as_ann.bots["ann"], as_bob.bots["bob"], as_bob.bots["ann"]) == ("roll", "roll", "stay")
    assert [each["seed"] for each in as_ann.records] == [each["seed"] for each in as_bob.records]
    assert match.wins == as_ann.wins["ann"] + as_bob.wins["bob"]
    assert match.losses == as_ann.wins["bob"] + as_bob.wins["ann"]
    assert match.score.value == pytest.approx((match.wins + match.draws / 2) / 1000)
    assert match.score.low < 3 / 6 + 1 / 12 < match.score.high


@pytest.mark.parametrize(("players", "games"), [(2, 50), (3, 51)])
def test_a_bot_against_itself_scores_its_even_share(players, games):
    match = ta.match(Dice(players=players), "random", "random", games=50, seed=1)
    assert (match.games, match.score.value) == (games, pytest.approx(1 / players))


def test_they_show_themselves(comparison):
    match = ta.match(Dice(sure=7), stay, roll, games=10, seed=1)
    assert repr(match).startswith("<Match of 10 games: stay scores 100.0% (")
    assert repr(comparison) == "<Comparison of 'three', 'four' and 'same', 400 games each>"
    assert "+1.00 (+1.00 to +1.00)" in str(comparison)
    assert "wins as bob" in match._repr_html_()
    data = json.loads(json.dumps(ta.to_data([comparison, match])))
    assert data[0]["differences"]["four"]["measures"]["total"]["value"] == 1
    assert data[1]["wins"] == 10


def test_they_plot(comparison):
    figure = pytest.importorskip("matplotlib.figure").Figure()
    report, match = comparison.reports["three"], ta.match(Dice(), stay, roll, games=10)
    for result, first, bars in [
        (report, report.rates["ann"], 3),
        (comparison, report.rates["ann"], 9),
        (match, match.score, 3),
    ]:
        patches = result.plot(figure.add_subplot()).patches
        assert (len(patches), patches[0].get_width()) == (bars, first.value)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ta.compare({"one": Dice()}), "2 to 100 names to rules, not 1"),
        (lambda: ta.compare([Dice(), Dice()]), "variants must map"),
        (lambda: ta.compare({"a": Dice(), "b": "dice"}), "must be a ruleset"),
        (lambda: ta.match(Race(), "random", "random"), "two seats or more"),
        (lambda: ta.match(Dice(), "random", "greedy"), "there is no bot 'greedy'"),
    ],
)
def test_wrong_arguments(call, message):
    with pytest.raises(ta.OptionError, match=message):
        call()


def test_the_example_answers_its_question(capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["example", "--games=20", "--workers=1"])
    runpy.run_path(str(ROOT / "examples" / "first_move_advantage.py"), run_name="__main__")
    output = capsys.readouterr().out
    rates = {
        name: float(rate)
        for name, rate in re.findall(r"^(\S.*?) +([\d.]+)% .* change", output, re.M)
    }
    rates["as written"] = float(re.match(r"As written, the first player wins ([\d.]+)%", output)[1])
    fairest = re.search(r"Closest to even: (.*)\. Its", output)[1]
    assert len(rates) == 8
    assert abs(rates[fairest] - 50) == min(abs(rate - 50) for rate in rates.values())


def test_the_first_mover_is_shown_only_where_it_is_not_always_one_seat():
    ainsworth, berlin = (ta.ruleset(name)(turn_limit=2) for name in ("ainsworth", "berlin"))
    for rules, shown in ((ainsworth, False), (berlin, True)):
        comparison = ta.compare({"one": rules, "two": rules}, games=10, seed=1)
        assert comparison.reports["one"].first_mover is not None
        assert ("first mover" in str(comparison)) is shown
        assert ("first mover" in str(comparison.reports["one"])) is shown


def test_the_differences_allow_for_the_number_of_variants():
    def width(count):
        variants = {0: Dice()} | dict.fromkeys(range(1, count + 1), Dice(sure=4))
        change = ta.compare(variants, [stay, roll], games=200, seed=1).differences[1].rates["ann"]
        return change.high - change.low

    assert width(5) / width(1) == pytest.approx(2.576 / 1.960, abs=0.001)  # 99% against 95%
