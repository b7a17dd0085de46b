import csv
import json
import math
import statistics
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids.analysis.card_report import _CardSums
from tabletop_aids.analysis.simulation.draws import DrawSetup
from tabletop_aids.analysis.simulation.progress import Progress
from tabletop_aids.analysis.simulation.setups import Setup
from tests.analysis.card_games import Duel, LapState, VictoryLap, duel
from tests.analysis.games import Dice, Kuhn, roll, stay
from tests.support import SHIPPED


def by_card(report):
    return {(record["source"], record["card"]): record for record in report.records}


def holds(record, effect):
    return record["effect_low"] <= effect <= record["effect_high"]


@pytest.fixture(scope="module")
def report():
    return ta.card_report(duel((2, 6), (4, 4)), games=1500, seed=1)


def test_it_finds_planted_effects(report):
    # With one card each, an ace wins whenever the rival draws a blank, and a blank never wins.
    planted = {
        ("bob", "Ace"): 6 / 8,
        ("ann", "Ace"): 4 / 8,
        ("ann", "Blank"): -4 / 8,
        ("bob", "Blank"): -6 / 8,
    }
    cards = by_card(report)
    assert list(cards) == list(planted)
    for card, effect in planted.items():
        assert holds(cards[card], effect)
        assert cards[card]["significant"]
        assert cards[card]["effect_high"] - cards[card]["effect_low"] < 0.16
    assert [record["copies"] for record in report.records] == [4, 2, 6, 4]
    assert cards["ann", "Ace"]["drawn"] + cards["ann", "Blank"]["drawn"] == 1500
    assert cards["ann", "Ace"]["per_game"] == pytest.approx(2 / 8, abs=0.03)


@pytest.mark.parametrize(
    "rules",
    [
        VictoryLap(),
        VictoryLap(cards={"A": 60, "B": 1, "C": 1, "D": 1}, faces=12, lap=2),  # rare and lopsided
    ],
)
def test_idle_cards_raise_few_false_alarms_though_winners_draw_more(rules):
    reports = [ta.card_report(rules, games=50, seed=seed) for seed in range(40)]
    records = [record for report in reports for record in report.records]
    assert len(records) == 160
    assert sum(any(each["significant"] for each in report.records) for report in reports) <= 2
    assert abs(statistics.fmean(record["effect"] for record in records)) < 0.03


def test_a_whole_report_of_equal_cards_seldom_has_a_verdict():
    rules = VictoryLap(cards=dict.fromkeys("ABCDEFGHIJKLMNOPQRST", 1))
    reports = [ta.card_report(rules, games=100, seed=seed) for seed in range(20)]
    # Twenty separate 95% intervals would give a verdict in about half of them.
    assert sum(any(each["significant"] for each in report.records) for report in reports) <= 1


def test_a_card_that_met_few_losses_by_luck_is_not_called_strong():
    # One of 40 cards is drawn in 300 of 12,000 games, of which its holder wins 90%. If it does
    # nothing, the wins of its games are binomial, and it may take a fortieth of the 5% risk.
    def verdict(wins):
        sums = _CardSums.empty(1)
        for came, games, won in ((1, 300, wins), (0, 11_700, 10_800 - wins)):
            luck = [came, (came - 1 / 40) ** 2, came - 1 / 40]
            for count, winners in ((won, [0]), (games - won, [])):
                one = _CardSums.empty(1).plus([luck], winners)
                sums.drawn += count * one.drawn
                for total, part in ((sums.totals, one.totals), (sums.products, one.products)):
                    total[:] = [old + count * new for old, new in zip(total, part, strict=True)]
        effect = sums.effect([0.9], among=40)
        return not effect.low <= 0 <= effect.high

    chances = {n: math.comb(300, n) * 0.9**n * 0.1 ** (300 - n) for n in range(220, 301)}
    assert 0.01 / 40 < sum(chance for n, chance in chances.items() if verdict(n)) <= 0.05 / 40


def test_intervals_cover_a_real_effect_with_several_draws_in_a_game():
    # Bob scores 0, so Ann wins with any ace. She draws 3 of 8 cards, of which 1 is an ace.
    # Draw t can give the ace with chance 1/n, n = 9 - t, if it has not come yet (n/8 of games).
    # The ace wins for sure; after a blank it still comes in (3 - t) of n - 1 cases.
    weights = {t: (9 - t) / 8 * (1 / (9 - t)) * (1 - 1 / (9 - t)) for t in (1, 2, 3)}
    effect = sum(w * (1 - (3 - t) / (8 - t)) for t, w in weights.items()) / sum(weights.values())
    rules = duel((1, 7), (1, 7), turns=3)
    rules = attrs.evolve(rules, decks=attrs.evolve(rules.decks, bob=rules.decks.bob[1:]))
    aces = [by_card(ta.card_report(rules, games=60, seed=n))["ann", "Ace"] for n in range(30)]
    assert sum(holds(ace, effect) for ace in aces) >= 28
    assert statistics.fmean(ace["effect"] for ace in aces) == pytest.approx(effect, abs=0.03)


def test_a_card_that_always_comes_has_no_known_effect():
    (record,) = ta.card_report(VictoryLap(cards={"A": 9}), games=5, seed=1).records
    assert (record["effect"], record["effect_low"], record["effect_high"]) == (0, -1, 1)
    assert not record["significant"]


def test_copies_come_from_the_declared_list():
    def copies(rules):
        return {r["card"]: r["copies"] for r in ta.card_report(rules, games=3, seed=1).records}

    assert copies(VictoryLap(put_back=True)) == {"A": 8, "B": 4, "C": 2, "D": 2}


def test_it_needs_nothing_but_the_contract():
    report = ta.card_report(Kuhn(), games=300, seed=1)
    assert [(r["card"], r["copies"]) for r in report.records] == [
        ("King", None),
        ("Queen", None),
        ("Jack", None),
    ]


def test_cards_that_nobody_holds_are_measured_for_a_seat():
    with pytest.raises(ta.OptionError, match=r"from 'die' belong to no seat.*seat="):
        ta.card_report(Dice(), [stay, roll], games=3)
    report = ta.card_report(Dice(), [stay, roll], games=300, seed=1, seat="Bob")
    assert {record["card"] for record in report.records[:3]} == {"4", "5", "6"}
    assert holds(by_card(report)["die", "6"], 1 - 2 / 5)
    assert "bob's win rate" in str(report)
    assert "Draws from 'coin' that belong to no seat" in str(
        ta.card_report(Duel(toss=True), games=3)
    )


def test_a_spotted_card_counts_for_its_owner():
    class Spotting(LapState):
        def pending(self):
            due = super().pending()
            return ta.Chance("bob", "ann") if getattr(due, "source", "") == "die" else due

    class Spotted(VictoryLap):
        def start(self):
            return Spotting(self)

    assert by_card(ta.card_report(Spotted(), games=40, seed=1))["bob", "1"]["effect"] > 0.9


@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_ruleset_has_a_report(name):
    rules = ta.ruleset(name)()
    report = ta.card_report(rules, "greedy", games=2, seed=1)
    assert {record["source"] for record in report.records} <= set(rules.sources)
    if name == "battle_of_berlin":
        assert {record["card"]: record["copies"] for record in report.records} == {
            card.name: card.copies for card in rules.cards.russian
        }


def test_the_result_does_not_depend_on_where_it_is_played():
    with ThreadPoolExecutor(2) as pool:
        elsewhere = ta.card_report(VictoryLap(), games=210, seed=1, executor=pool, workers=2)
    assert elsewhere == ta.card_report(VictoryLap(), games=210, seed=1)


def test_ctrl_c_gives_the_report_so_far(monkeypatch):
    whole = ta.card_report(Duel(), games=1, seed=1)

    def interrupt(self, games):
        raise KeyboardInterrupt

    monkeypatch.setattr(Progress, "advance", interrupt)
    with pytest.raises(ta.Interrupted) as caught:
        ta.card_report(Duel(), games=9, seed=1)
    assert caught.value.report == whole


def test_it_shows_itself(report, tmp_path):
    assert repr(report) == "<CardReport of 4 cards of duel, from 1,500 games>"
    assert (str(report).count("strong\n"), str(report).count("weak\n")) == (2, 2)
    assert "unclear" not in report._repr_html_()
    assert "For 4 of 4 cards the verdict" in ta.card_report(Duel(), games=2, seed=1)._repr_html_()
    assert json.loads(json.dumps(ta.to_data(report)))["records"] == report.records
    report.save_csv(tmp_path / "cards.csv")
    rows = list(csv.DictReader((tmp_path / "cards.csv").read_text().splitlines()))
    assert rows == [{key: str(value) for key, value in each.items()} for each in report.records]


def test_it_plots(report):
    ax = report.plot(pytest.importorskip("matplotlib.figure").Figure().add_subplot())
    assert [patch.get_width() for patch in ax.patches] == [r["effect"] for r in report.records]
    assert ax.get_yticklabels()[0].get_text() == "Ace (bob)"


def test_wrong_arguments():
    with pytest.raises(ta.OptionError, match="no card was drawn in 3 games of dice"):
        ta.card_report(Dice(), stay, games=3)
    with pytest.raises(ta.OptionError, match="there is no seat 'cat'"):
        ta.card_report(Duel(), seat="cat")


def test_it_gives_the_win_rates_of_its_games(report):
    assert report.rates == ta.simulate(duel((2, 6), (4, 4)), games=1500, seed=1).rates
    assert str(report.rates["bob"]) in str(report)
    assert "nearly certain" not in str(report)


@pytest.mark.parametrize(
    ("rules", "seat", "words"),
    [
        (duel((99, 1), (1, 99)), None, "nearly certain: ann won"),
        (duel((99, 1), (1, 99)), "bob", "nearly certain: bob won 0.0%"),
        (duel((1, 99), (1, 99)), None, "and bob won"),  # nearly every game is drawn
    ],
)
def test_a_nearly_certain_result_is_blamed_for_flat_effects(rules, seat, words):
    text = " ".join(str(ta.card_report(rules, games=100, seed=1, seat=seat)).split())
    assert words in text
    assert "Balance the deck first" in text
    assert "More games" not in text


def test_a_few_games_do_not_make_a_result_certain():
    assert "certain" not in str(ta.card_report(duel((99, 1), (1, 99)), games=5, seed=1))


@pytest.mark.parametrize("name", ["berlin", "surdu", "cc"])
def test_the_sums_of_the_draws_are_those_of_their_definition(name):
    rules = ta.ruleset(name)()
    setup, trail = DrawSetup.of(Setup.checked(rules, "greedy", None), rules.seats[1]), []
    luck = setup.play(setup.loop(), 3, trail).notes.luck
    state, expected = rules.start(), {}
    for seat, step in trail:
        if seat is not None:
            state.apply(seat, step)
            continue
        for card, chance in state.outcomes().items():
            row = expected.setdefault(state.pending().source, {}).setdefault(card, [0, 0, 0, 0])
            surplus = (card == step) - chance
            row[:] = row[0] + (card == step), row[1] + surplus**2, 0, row[3] + surplus
        state.resolve(step)
    assert luck == {
        source: {card: pytest.approx(list(map(float, row))) for card, row in cards.items()}
        for source, cards in expected.items()
    }
