"""Games a second of two plain kit games, beside OpenSpiel's Python games with the same rules.

Run `python -m tests.benchmarks.kit`. Time is CPU time in one process, and each figure is the best
of several interleaved rounds.
"""

import functools
import importlib
import sys
import time
from random import Random

import pyspiel
from open_spiel.python import games, observation  # noqa: F401 (`games` registers them)

import tabletop_aids as ta
from tests.support import ROOT

GAMES, ROUNDS = 400, 7


def own_bot(view, actions, rng):
    return actions[int(rng.random() * len(actions))] if view.order.turn else actions[0]


def ours(rules, observing):
    bot = own_bot if observing else "random"
    ta.simulate(rules, bot, games=GAMES, seed=1, workers=1, progress=False)


def theirs(game, observing):
    """Play at random, calling the Python methods directly to spare the trip through C++."""
    random, observer = Random(1).random, observation.make_observation(game)
    for _ in range(GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            if (player := state.current_player()) < 0:
                outcomes = state.chance_outcomes()
                state._apply_action(outcomes[int(random() * len(outcomes))][0])
                continue
            if observing:
                observer.set_from(state, player)
            actions = state._legal_actions(player)
            state._apply_action(actions[int(random() * len(actions))])
        state.returns()


def seconds(run):
    start = time.process_time()
    run()
    return time.process_time() - start


def main():
    sys.path.insert(0, str(ROOT / "examples"))
    for name in ("tic_tac_toe", "block_dominoes"):
        rules, game = importlib.import_module(name).Rules(), pyspiel.load_game(f"python_{name}")
        for observing in (False, True):
            runs = [functools.partial(f, x, observing) for f, x in ((ours, rules), (theirs, game))]
            rounds = [[seconds(run) for run in runs] for _ in range(ROUNDS)]
            own, peer = (GAMES / min(times) for times in zip(*rounds, strict=True))
            bot = "a bot with a view" if observing else "random"
            print(f"{name}, {bot}: {own:,.0f} against {peer:,.0f}, or {own / peer:.2f} times")


if __name__ == "__main__":
    main()
