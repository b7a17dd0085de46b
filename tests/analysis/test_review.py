"""Reviews and win chances, on a game whose right answers can be worked out by hand."""

import copy
import json
import random
from statistics import fmean

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tests.analysis.games import Kuhn

# Each move wins on so many faces of its own ten-sided die.
FACES = {"good": 7, "twin": 7, "poor": 2}
COINS = tuple("abcde")


@attrs.frozen
class BetView(ta.View):
    bet: str | None


class BetState(ta.State):
    def __init__(self):
        self.bet = self.roll = None

    def pending(self):
        if self.bet is None:
            return ta.Decision("ann")
        if self.roll is None:
            return ta.Chance(self.bet)
        winner = "ann" if self.roll <= FACES[self.bet] else "bob"
        return ta.Over.among(("ann", "bob"), winner, "rolled")

    def actions(self, seat):
        return list(FACES)

    def apply(self, seat, action):
        self.bet = action

    def outcomes(self):
        return ta.Die(10).odds()

    def resolve(self, outcome):
        self.roll = int(outcome)

    def view(self, seat):
        return BetView(self.bet)


class Bet(ta.Rules):
    name = "bet"
    seats = ("ann", "bob")
    sources = tuple(FACES)

    def start(self):
        return BetState()

    def parse(self, text):
        return ta.Names.of("move", FACES)[text]

    def shortlist(self, view, actions):
        return ["good", "twin"]


def after(move):
    game = ta.Game(Bet(), manual=True)
    game.play(move)
    return game


def test_a_planted_blunder_is_found_although_no_menu_lists_it():
    review = ta.review(after("poor"), "ann", playouts=600)
    (record,) = review.mistakes
    assert (record["step"], record["played"], record["best"] != "poor") == (0, "poor", True)
    assert record["loss_low"] < 0.7 - 0.2 < record["loss_high"]
    assert record["win_chance"] == pytest.approx(0.2, abs=0.07)
    assert "1 mistake in 1 decision" in str(review)
    assert len(review.plot().collections) == 1


def test_a_move_as_good_as_the_best_is_rarely_called_a_mistake():
    game = after("twin")
    alarms = sum(len(ta.review(game, "ann", playouts=40, seed=n).mistakes) for n in range(200))
    assert alarms <= 200 / 40


class CoinsState(ta.State):
    """Ann makes 12 moves that do nothing but pick which fair coin decides the game."""

    def __init__(self):
        self.moves, self.coin = (), None

    def pending(self):
        if len(self.moves) < 12:
            return ta.Decision("ann")
        if self.coin is None:
            return ta.Chance(COINS[sum(map(COINS.index, self.moves)) % len(COINS)])
        return ta.Over.among(("ann", "bob"), "ann" if self.coin == 1 else "bob", "tossed")

    def actions(self, seat):
        return COINS

    def apply(self, seat, action):
        self.moves += (action,)

    def outcomes(self):
        return ta.Die(2).odds()

    def resolve(self, outcome):
        self.coin = int(outcome)

    def view(self, seat):
        return BetView(" ".join(self.moves))

    def copy(self):
        return copy.copy(self)


class Coins(ta.Rules):
    name = "coins"
    seats = ("ann", "bob")
    sources = COINS

    def start(self):
        return CoinsState()

    def parse(self, text):
        return ta.Names.of("move", COINS)[text]


def tossed(moves):
    game = ta.Game(Coins(), manual=True)
    for _ in range(moves):
        game.play("a")
    return game


def test_a_whole_review_of_equal_moves_rarely_finds_a_mistake():
    reviews = [ta.review(tossed(12), "ann", playouts=30, seed=seed) for seed in range(60)]
    assert sum(bool(review.mistakes) for review in reviews) <= 60 / 20
    held = [
        all(r["win_chance_low"] < 0.5 < r["win_chance_high"] for r in review.records)
        for review in reviews
    ]
    assert sum(held) >= 60 * 0.9


@pytest.mark.parametrize("asked", [False, True])
def test_the_luck_that_chose_a_move_is_not_in_its_win_rate(asked):
    game, actions = tossed(11), COINS if asked else None
    hints = [ta.hint(game, actions=actions, playouts=100, seed=seed) for seed in range(100)]
    # The best of five coins in 20 tosses would show about 63%.
    assert fmean(hint[0].win_rate.value for hint in hints) == pytest.approx(0.5, abs=0.04)
    assert sum(all(e.win_rate.low < 0.5 < e.win_rate.high for e in hint) for hint in hints) >= 90


def test_a_mistakes_interval_is_never_printed_as_touching_zero():
    (record,) = ta.review(after("poor"), "ann", playouts=100).records
    record |= {"loss": 0.05, "loss_low": 0.0003, "loss_high": 0.1, "mistake": True}
    assert "5.00% (0.03% to 10.00%)" in str(ta.Review("ann", 0, [record]))


def test_a_review_owes_nothing_to_hidden_cards_or_to_what_came_later():
    def reviewed(bobs_card, reply):
        game = ta.Game(Kuhn(), manual=True)
        game.enter("Queen", bobs_card)
        game.play("bet")
        game.play(reply)
        return ta.review(game, "ann", playouts=40).records

    assert reviewed("King", "bet") == reviewed("Jack", "pass")


def test_workers_do_not_change_a_review():
    game = ta.Game(berlin.Rules(front_goal=1, city_goal=1), seed=1)
    ta.play_out(game, "greedy")
    review = ta.review(game, "koniev", playouts=6)
    moves = [i for i, step in enumerate(game.log) if (step.seat, step.source) == ("koniev", None)]
    assert [record["step"] for record in review.records] == moves
    assert ta.review(game, "koniev", playouts=6, workers=2) == review


def test_a_win_chance_is_given_off_turn_and_at_the_end():
    game = after("good")
    chance = ta.win_chance(game, "bob", playouts=1000)
    assert chance.low < 0.3 < chance.high < 0.36
    game.enter(10)
    assert (ta.win_chance(game, "bob").low, ta.win_chance(game, "ann").high) == (1, 0)


def test_a_win_chance_follows_the_bots_that_play_on():
    def poor(view, actions, rng: random.Random):
        return "poor"

    chance = ta.win_chance(ta.Game(Bet()), "ann", bots=poor, playouts=500)
    assert chance.low < 0.2 < chance.high


def test_a_hint_weighs_just_the_actions_asked_for():
    hint = ta.hint(ta.Game(Bet()), actions=["poor", "Twin", "twin"], playouts=200)
    assert [(each.action, each.playouts) for each in hint] == [("twin", 100), ("poor", 100)]
    for actions, error in (
        ([], ta.OptionError),
        ("poor", ta.OptionError),
        (["x"], ta.NotationError),
    ):
        with pytest.raises(error):
            ta.hint(ta.Game(Bet()), actions=actions)


def test_the_command_reviews_the_persons_seat(cli):
    cli("play", "berlin", "--seed", 7, "--save", "game.json", typed=["discard Highway", "pass"])
    (review,) = json.loads(cli("review", "game.json", "--playouts", 10, "--json")[1])
    assert [record["played"] for record in review["records"]] == ["discard Highway", "pass"]
    cli("play", "--resume", "game.json", "--vs", "human")
    status, out, err = cli("review", "game.json")
    assert (status, out, "--seat" in err) == (2, "", True)
