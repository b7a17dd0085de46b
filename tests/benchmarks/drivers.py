"""The ways to play that the benchmark times. Each takes the number of games last."""

import runpy
from functools import cache, partial
from random import Random

import attrs

import tabletop_aids as ta
from tabletop_aids.adapters import openspiel, pettingzoo
from tabletop_aids.errors import require
from tests.support import ROOT

PEER_GAMES = ("tic_tac_toe", "block_dominoes")
PLAIN = "nothing added"

# One stream for the whole run, because playing the same games again would flatter our caches.
random = Random(1).random


def simulate(rules, bot, games, *, workers=1, **options):
    ta.simulate(rules, bot, games=games, seed=1, workers=workers, progress=False, **options)


def in_game(rules, games):
    for _ in range(games):
        game = ta.Game(rules, seed=int(random() * 2**32))
        while actions := game.legal_actions():
            game.play(actions[int(random() * len(actions))])


def in_openspiel(game, games, observer=None):
    """Play at random, calling the Python methods directly to spare the trip through C++.

    Outcomes are taken as equally likely, which is so in the games that are compared.
    """
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if (player := state.current_player()) < 0:
                outcomes = state.chance_outcomes()
                state._apply_action(outcomes[int(random() * len(outcomes))][0])
                continue
            if observer:
                observer.set_from(state, player)
            actions = state._legal_actions(player)
            state._apply_action(actions[int(random() * len(actions))])
        state.returns()


def in_pettingzoo(env, games):
    for _ in range(games):
        env.reset(seed=int(random() * 2**32))
        for _ in env.agent_iter():
            observation, _, ended, cut_off, _ = env.last()
            if ended or cut_off:
                env.step(None)
            else:
                steps = observation["action_mask"].nonzero()[0].tolist()
                env.step(steps[int(random() * len(steps))])


def reads_its_view(view, actions, rng):
    return actions[int(rng.random() * len(actions))] if view.order.turn else actions[0]


def for_agents(example):
    """Add to an example what a peer's author has to write: its steps, and a board as numbers."""

    @attrs.frozen
    class TicTacToe(example["Rules"]):
        def vocabulary(self):
            return example["SQUARES"]

        def parts(self, action):
            return (action.square,)  # one step a move, as the peers have

        def observe(self, view):
            return [mark == seat for seat in self.seats for mark in view.board]

    @attrs.frozen
    class Dominoes(example["Rules"]):
        def vocabulary(self):
            return "lead", "play", "pass", *"0123456", *(tile.name for tile in example["TILES"])

    return TicTacToe() if "SQUARES" in example else Dominoes()


def beside_peers(name):
    """Give our way to play an example, and the peer's, for each interface."""
    require("open_spiel.python.games", "openspiel", "The benchmark")  # registers the Python games
    import pyspiel
    from open_spiel.python.observation import make_observation
    from pettingzoo.classic import tictactoe_v3

    example = runpy.run_path(str(ROOT / "examples" / f"{name}.py"))
    rules, game = example["Rules"](), pyspiel.load_game(f"python_{name}")
    spiel = partial(in_openspiel, game)
    observing = partial(spiel, observer=make_observation(game))
    pairs = {
        "simulate, random": (partial(simulate, rules, "random"), spiel),
        "simulate, a bot with its view": (partial(simulate, rules, reads_its_view), observing),
        "Game.play": (partial(in_game, rules), spiel),
    }
    for note, each in (("", rules), (", with the hooks for agents", for_agents(example))):
        ours = partial(in_openspiel, openspiel.game(each, max_payoff=69))
        pairs[f"OpenSpiel adapter{note}"] = ours, spiel
        if name == "tic_tac_toe":
            envs = pettingzoo.env(each), tictactoe_v3.raw_env()
            pairs[f"PettingZoo environment{note}"] = [partial(in_pettingzoo, env) for env in envs]
    return dict(sorted(pairs.items(), key=lambda pair: "hooks" in pair[0]))


class AllowsEverything(ta.HouseRule):
    name = "allows-everything"

    def forbid(self, view, action):
        return None


def ways_to_play(rules):
    """Give plain `simulate` with `greedy`, and then each way to add to it."""
    greedy = rules.bots()["greedy"]

    def own_bot(view, actions, rng):
        return greedy(view, actions, rng)

    def played(seed):
        game = ta.Game(rules, seed=seed, manual=False)
        ta.play_out(game, "greedy")
        return game

    def card_report(games):
        ta.card_report(rules, "greedy", games=games, seed=1, workers=1, progress=False)

    def play_out(games):
        for seed in range(games):
            played(seed)

    save = cache(lambda seed: played(seed).dumps())

    def load(games):
        for seed in range(games):
            ta.loads_game(save(seed))

    measures = {"seen": lambda game: game.view() is not None}
    ways = {
        PLAIN: partial(simulate, rules, "greedy"),
        "greedy as a user's bot": partial(simulate, rules, own_bot),
        "a measure of the final view": partial(simulate, rules, "greedy", measures=measures),
        "a house rule": partial(simulate, ta.with_house_rules(rules, AllowsEverything()), "greedy"),
        "card_report": card_report,
        "play_out on a Game": play_out,
        "loading a finished game": load,
    }
    if not any(getattr(source, "kind", None) == "deck" for source in rules.sources):
        del ways["card_report"]
    return ways
