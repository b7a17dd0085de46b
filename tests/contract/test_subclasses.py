"""A user's subclass of a shipped state is played by `Game`, by simulation and by search alike."""

import pickle
import random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids.play.internals import state_of
from tests.support import SHIPPED


def ending_after_five_moves(name, drop_subclass=False):
    base = ta.ruleset(name)
    plain = type(base().start())

    class Short(plain):
        def apply(self, seat, action):
            super().apply(seat, action)
            self.moves.append(action)

        def pending(self):
            over = len(self.moves) >= 5
            return ta.Over.among(base().seats, None, "short") if over else super().pending()

        def copy(self):
            twin = super().copy()
            if drop_subclass:
                twin.__class__ = plain
            return twin

    @attrs.frozen(kw_only=True)
    class ShortRules(base):
        def start(self):
            state = super().start()
            state.__class__ = Short
            state.moves = []
            return state

    return ShortRules(), Short


@pytest.mark.parametrize("name", SHIPPED)
def test_a_subclass_survives_play_simulation_and_sampling(name):
    rules, state_class = ending_after_five_moves(name)
    game = ta.Game(rules, seed=1, manual=False)
    assert type(state_of(game.sample(rules.seats[0]))) is state_class
    twin = game.copy()
    assert ta.play_out(game, "random").reason == "short"
    assert state_of(twin).moves == []
    assert ta.simulate(rules, "random", games=2, seed=1).reasons == {"short": 2}


def test_check_rules_notices_a_copy_that_drops_the_subclass():
    with pytest.raises(ta.testing.ContractError) as caught:
        ta.testing.check_rules(ending_after_five_moves("berlin", True)[0], games=1)
    assert caught.value.rule == "copies"


@pytest.mark.parametrize("name", SHIPPED)
def test_a_pickled_view_can_be_sampled(name):
    game = ta.Game(ta.ruleset(name)(), seed=1, manual=False)
    seat = game.pending.seats[0]
    view = pickle.loads(pickle.dumps(game.view(seat)))
    assert game.rules.sample(view, random.Random(1)).view(seat) == game.view(seat)
