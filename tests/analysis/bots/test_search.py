import json
from random import Random
from statistics import fmean

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.analysis.bots import rollouts
from tabletop_aids.analysis.bots.loop import Loop
from tests.analysis.games import SEATS, BlindKuhn, Dice, Endless, Kuhn, Table, TimidDice, after
from tests.support import SHIPPED
from tests.toys import Duel


def searched(game, seat, playouts, seed=0):
    search = ta.bot(game.rules, "search", playouts=playouts)
    return search(game.view(seat), game.legal_actions(seat), Random(seed))


def test_win_rates_are_the_true_ones():
    hint = ta.hint(after(Dice(), "roll", 4), playouts=600)
    assert [advice.action for advice in hint] == ["roll", "stay"]
    assert hint[0].win_rate.low < 2 / 6 < hint[0].win_rate.high
    assert hint[0].payoff == pytest.approx(2 / 6 - 3 / 6, abs=0.15)
    assert (hint.best, hint.seat, hint[1].win_rate.value) == ("roll", "bob", 0)


def test_it_plays_for_the_payoff_not_the_win():
    # With the King ann wins either way, and only a call wins two chips.
    assert searched(after(Kuhn(), "Queen", "King", "pass"), "bob", 40) == "bet"
    # With the Jack she loses either way, and folding loses only one.
    assert searched(after(Kuhn(), "Jack", "King", "pass", "bet"), "ann", 4) == "pass"


def test_it_plays_three_seats_without_greedy():
    search = ta.bot(Dice(), "search", playouts=30)
    assert ta.match(Dice(players=3, sure=1), search, "random", games=90, seed=1).score.low > 1 / 3


def test_it_knows_its_seat_when_several_act():
    game = after(Duel(), "Jack", "Ace")
    assert [searched(game, seat, 30) for seat in ("ann", "bob")] == ["low", "high"]
    assert ta.hint(game, seat="BOB", playouts=30).best == "high"


def test_it_leaves_greedy_on_clear_evidence_alone():
    game = after(TimidDice(), "roll", 3)  # staying draws; rolling wins 3 in 6 and loses 2
    assert {searched(game, "bob", 6, seed) for seed in range(20)} == {"stay"}
    assert searched(game, "bob", 1000) == "roll"
    sure_win = after(TimidDice(sure=0, dice=2), "roll", 1, 1)
    assert searched(sure_win, "bob", 10) == "roll"


def test_it_cannot_see_hidden_cards():
    game = ta.Game(berlin.Rules(), seed=7)
    twin = game.sample("zhukov", seed=1)
    assert twin.view("koniev") != game.view("koniev")
    before = game.dumps()
    assert ta.hint(game, playouts=20) == ta.hint(twin, playouts=20)
    assert game.dumps() == before


@pytest.mark.parametrize("playouts", [1, 2, 3, 7, 31])
def test_a_given_budget_is_spent_exactly(monkeypatch, playouts):
    runs, run = [], Loop.run
    monkeypatch.setattr(
        Loop, "run", lambda *args, **options: runs.append(1) or run(*args, **options)
    )
    hint = ta.hint(ta.Game(berlin.Rules(front_goal=2, city_goal=0), seed=7), playouts=playouts)
    assert (len(runs), hint.playouts) == (2 * playouts, playouts)  # to choose, and to measure


def test_the_default_budget_is_work_so_longer_games_get_fewer_playouts(monkeypatch):
    monkeypatch.setattr(rollouts, "_DEFAULT_WORK", 20_000)
    short, long = (ta.Game(Dice(dice=dice), seed=1) for dice in (1, 200))
    assert ta.hint(short) == ta.hint(short) != ta.hint(short, seed=1)
    assert ta.hint(long).playouts < ta.hint(short).playouts


class Walk(ta.State):
    """Ann goes left or right in turn 1, and wins in turn 9 only if she went left."""

    turn, way = 1, None

    def __init__(self, guess):
        self.guess = guess

    def pending(self):
        if self.turn < 9:
            return ta.Decision("ann")
        return ta.Over.among(SEATS, SEATS[self.way != "left"], "arrived")

    def actions(self, seat):
        return ["on"] if self.way else ["left", "right"]

    def apply(self, seat, action):
        self.way, self.turn = self.way or action, self.turn + 1

    def view(self, seat):
        return Table((self.turn,))

    def win_chance(self, seat):
        return self.guess(self)


def walk(guess):
    @attrs.frozen(kw_only=True)
    class Walking(Dice):
        def start(self):
            return Walk(guess)

        def parse(self, text):
            return text

    return ta.Game(Walking())


def walk_hint(guess, playouts):
    hint = ta.hint(walk(guess), playouts=playouts)
    return [(advice.action, advice.win_rate.value, advice.payoff) for advice in hint]


def misleading(state):
    return 0.75 if state.way == "right" else 0.25


def test_the_bot_chooses_by_the_guess():
    assert searched(walk(misleading), "ann", 10) == "right"


def test_no_figure_comes_from_a_guess():
    game = walk(misleading)
    assert walk_hint(misleading, 10) == [("left", 1, 1), ("right", 0, -1)]
    game.play("right")
    assert ta.win_chance(game, "ann", playouts=10).value == 0
    assert ta.review(game, "ann", playouts=10).records[0]["win_chance"] == 0


def test_a_review_measures_a_loss_in_whole_games():
    game = walk(lambda state: 0.6 if state.way == "left" else 0.4)
    game.play("right")
    assert ta.review(game, "ann", playouts=40).records[0]["loss"] == 1


def test_without_a_guess_the_playout_goes_on():
    assert walk_hint(lambda state: None, 10) == [("left", 1, 1), ("right", 0, -1)]


def test_a_larger_budget_looks_further():
    for playouts, turns in ((24, {2}), (48, {2, 3}), (500, {2, 3, 4})):
        asked = set()
        walk_hint(lambda state, asked=asked: asked.add(state.turn) or 0.5, playouts)
        assert asked == turns


@pytest.mark.parametrize("guess", [1.5, -1, float("nan"), "likely"])
def test_a_guess_that_is_no_chance_is_refused(guess):
    with pytest.raises(ta.OptionError, match=r"Walk\.win_chance must give None or 0 to 1"):
        walk_hint(lambda state: guess, 2)


@pytest.mark.parametrize("name", [name for name in SHIPPED if "meeting" not in name])
def test_the_shipped_guesses_beat_a_coin(name):
    rules, misses = ta.ruleset(name)(), []
    loop = Loop(rules, dict.fromkeys(rules.seats, rules.bots()["greedy"]), trusted=True)
    for seed in range(20):
        state, guesses = rules.start(), []
        while not (over := loop.run(state, 1000 * seed + state.turn, until_turn=state.turn + 1)):
            guesses.append(state.win_chance(rules.seats[0]))
            assert guesses[-1] + state.win_chance(rules.seats[1]) == pytest.approx(1)
        misses += [(guess - (over.payoffs[rules.seats[0]] + 1) / 2) ** 2 for guess in guesses]
    assert fmean(misses) < 0.25


def test_it_keeps_to_the_shortlist():
    @attrs.frozen(kw_only=True)
    class Narrow(Dice):
        def shortlist(self, view, actions):
            return ["stay"]

    assert [advice.action for advice in ta.hint(after(Narrow()), playouts=5)] == ["stay"]


def test_a_playout_that_never_ends_could_have_gone_either_way():
    hint = ta.hint(ta.Game(Endless()), playouts=2)
    assert [(e.payoff, e.win_rate.low, e.win_rate.high) for e in hint] == [(0, 0, 1)] * 2
    assert hint.cut_short


@pytest.mark.parametrize("name", SHIPPED)
def test_every_ruleset_gets_a_legal_hint(name):
    game = ta.Game(ta.ruleset(name)(), seed=1, manual=False)
    seat = game.pending.seats[-1]
    hint = ta.hint(game, seat=seat, playouts=6)
    assert all(game.why_not(advice.action, seat=seat) is None for advice in hint)
    assert json.loads(json.dumps(ta.to_data(hint)))["seat"] == seat


def test_a_hint_shows_itself():
    hint = ta.hint(after(Dice(sure=7), "roll", 6), playouts=40)
    # 20 / (20 + 2.2414 ** 2), which is Wilson's bound for each of two intervals
    assert repr(hint) == "<Hint for bob: stay, winning 100.0% (79.9% to 100.0%)>"
    assert "2 actions tried in 40 playouts" in str(hint)
    assert "Hint for bob: stay" in hint._repr_html_()


@pytest.mark.parametrize(
    ("game", "options", "error", "message"),
    [
        (after(Dice(), "stay", "stay"), {}, ta.IllegalAction, "the game is over"),
        (after(Dice(), "roll"), {}, ta.IllegalAction, "waiting for a roll"),
        (after(Dice()), {"seat": "bob"}, ta.IllegalAction, "bob cannot act"),
        (after(Duel(), "Ace", "King"), {}, ta.OptionError, "seat="),
        (after(BlindKuhn(), "Jack", "King"), {}, ta.OptionError, "hook `sample"),
        (after(Dice()), {"playouts": 2.5}, ta.OptionError, "playouts must be"),
    ],
)
def test_wrong_moments_and_arguments(game, options, error, message):
    with pytest.raises(error, match=message):
        ta.hint(game, **options)


@pytest.mark.parametrize(
    ("figures", "by_payoff", "by_luck"),
    [
        ([(0.6, 0.2), (0.5, 0.0), (0.4, -0.2)], False, False),
        ([(0.5, 0.0), (0.6, 0.2), (0.4, -0.2)], False, True),
        ([(0.211, 0.1), (0.087, -0.1), (0.137, -0.3), (0.075, -0.4)], True, False),
        ([(0.1, 0.1), (0.3, -0.4)], True, False),
    ],
)
def test_a_hint_explains_an_order_that_its_win_rates_do_not(figures, by_payoff, by_luck):
    advice = tuple(
        ta.Advice(f"move {place}", ta.Estimate(rate, 0, 1, share=True), payoff, 10)
        for place, (rate, payoff) in enumerate(figures)
    )
    text = " ".join(str(ta.Hint("ann", advice, 0)).split())
    assert ("ranked by average payoff" in text, "may be luck" in text) == (by_payoff, by_luck)
    assert all((f"payoff {payoff:+.2f}" in text) == by_payoff for _, payoff in figures)
