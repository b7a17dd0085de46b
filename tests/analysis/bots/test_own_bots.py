"""A seed keeps its random games, and the shipped bots play alike with and without views."""

import hashlib
import pickle
import random

import attrs
import pytest

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2, combat_cards_scenario, surdu_skirmish
from tabletop_aids.kernel.contract import offered
from tabletop_aids.play.internals import state_of
from tests.support import SHIPPED

VARIANTS = {
    "berlin": ("berlin", dict),
    "berlin, large hands": (
        "berlin",
        lambda: {"hand_limit": 8, "draw": 4, "captures_per_turn": 2, "city_opens": "both"},
    ),
    "ainsworth": ("ainsworth", dict),
    "ainsworth, spotting": (
        "ainsworth",
        lambda: {"scenario": ainsworth_ww2.scenario("winter-offensive"), "spotted_score": False},
    ),
    "meeting": ("meeting", dict),
    "meeting, few bases": ("meeting", lambda: {"share": True, "build_points": 90, "free_bases": 2}),
    "cc": ("cc", dict),
    "cc, buildings": (
        "cc",
        lambda: {"scenario": combat_cards_scenario.scenario("walled-compound"), "squares": False},
    ),
    "surdu": ("surdu", dict),
    "surdu, mill": (
        "surdu",
        lambda: {"scenario": surdu_skirmish.scenario("mill-outpost"), "ties": "penetrates"},
    ),
}

# What `digest` gives for `random`. A seed must give the same cards and dice in every release.
RELEASED = {
    "berlin": "8f838abfc26c0a63",
    "berlin, large hands": "c2f1cfa3472a69dc",
    "ainsworth": "77401986997f5f38",
    "ainsworth, spotting": "8e9329d052ed53a7",
    "meeting": "eed8ae52b677e4c3",
    "meeting, few bases": "650719acb520e1ee",
    "cc": "bf8ec5021d0fd951",
    "cc, buildings": "f880f97d6dd77a0b",
    "surdu": "22b034872c7efb33",
    "surdu, mill": "fb22c7cce83451f8",
}


def rules_of(variant):
    name, options = VARIANTS[variant]
    return ta.ruleset(name)(**options())


def digest(rules, bot):
    report = ta.simulate(rules, bot, games=4, seed=1)
    steps = [str(step) for index in range(4) for step in report.replay(index).log]
    return hashlib.sha256("\n".join(steps).encode()).hexdigest()[:16]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_seed_gives_the_released_games(variant):
    assert digest(rules_of(variant), "random") == RELEASED[variant]


def moves_in_each_world(rules, bot):
    """At each decision of two games, give the bot's move from the view, from the true state, and
    from a state with other secrets that fits the same view."""
    rng = random.Random(1)
    for seed in range(2):
        game = ta.Game(rules, seed=seed)
        while isinstance(game.pending, ta.Decision):
            seat, state, luck = game.pending.seats[0], state_of(game), rng.random()
            view, actions = game.view(seat), offered(state, seat)
            move = bot(view, actions, random.Random(luck))
            worlds = (state, rules.sample(view, rng))
            yield move, *[bot.from_state(w, seat, actions, random.Random(luck)) for w in worlds]
            assert game.view(seat) == view
            game.play(rng.choice(actions) if luck < 0.2 else move, seat=seat)


@pytest.mark.parametrize("variant", VARIANTS)
def test_greedy_uses_no_hidden_fact(variant):
    rules = rules_of(variant)
    moves = list(moves_in_each_world(rules, rules.bots()["greedy"]))
    assert len(moves) > 20
    assert [each for each in moves if len(set(each)) > 1] == []


def holds_first_card(state, rival):
    return any(0 in hand.cards for hand in state.hands_held() if hand.seat == rival)


SECRETS = {
    "berlin": holds_first_card,
    "cc": holds_first_card,
    "meeting": lambda state, rival: state.entries[rival].cost % 2,
}


def test_every_game_with_secrets_has_one_to_peek_at():
    hidden = {name for name in SHIPPED if ta.ruleset(name).hidden}
    assert hidden == {ta.ruleset(name).name for name in SECRETS}


@pytest.mark.parametrize("name", SECRETS)
def test_a_greedy_that_peeks_at_one_secret_is_caught(name):
    rules = rules_of(name)
    greedy = rules.bots()["greedy"]

    def peeking(state, seat, actions, rng):
        (rival,) = set(rules.seats) - {seat}
        if SECRETS[name](state, rival):
            return actions[-1]
        return greedy.from_state(state, seat, actions, rng)

    moves = moves_in_each_world(rules, attrs.evolve(greedy, from_state=peeking))
    assert any(true != other for _, true, other in moves)


def test_greedy_plays_a_measured_table_alike_with_and_without_views():
    rules = surdu_skirmish.Rules(scenario=surdu_skirmish.scenario("tape-measure"))
    assert digest(rules, "greedy") == digest(rules, rules.bots()["greedy"].from_view)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_subclass_of_a_state_is_played_through_its_views(name):
    base, shown = ta.ruleset(name), []

    class Watched(type(base().start())):
        __slots__ = ()

        def view(self, seat):
            shown.append(seat)
            return super().view(seat)

    @attrs.frozen(kw_only=True)
    class WatchedRules(base):
        def start(self):
            state = super().start()
            state.__class__ = Watched
            return state

    report = ta.simulate(WatchedRules(), "greedy", games=1, seed=1)
    assert len(shown) == report.records[0]["decisions"]
    assert report.records == ta.simulate(base(), "greedy", games=1, seed=1).records


@pytest.mark.parametrize("name", SHIPPED)
def test_a_simulation_builds_no_view_for_greedy_even_after_pickling(name, monkeypatch):
    rules = ta.ruleset(name)()
    rules, greedy = pickle.loads(pickle.dumps((rules, rules.bots()["greedy"])))
    monkeypatch.setattr(type(rules.start()), "view", None)
    report = ta.simulate(rules, greedy, games=1, seed=1)
    assert {label.lower() for label in report.bots.values()} == {"greedy"}


def test_a_bot_that_forgets_its_game_is_noticed_beside_greedy():
    rng = random.Random(1)
    bots = ["greedy", lambda view, actions, _: rng.choice(actions)]
    report = ta.simulate(ta.ruleset("berlin")(), bots, games=1, seed=1)
    with pytest.raises(ta.BotError, match="went differently"):
        report.replay(0)


def test_a_replay_takes_a_copy_of_an_action_for_the_same_move():
    """Which of the two a bot returns can depend on the process that it was sent to."""
    copying = False

    def first(view, actions, rng):
        return pickle.loads(pickle.dumps(actions[0])) if copying else actions[0]

    report = ta.simulate(ta.ruleset("cc")(), first, games=1, seed=1)
    copying = True
    assert report.replay(0).pending.reason == report.records[0]["reason"]
