"""Count how often the intervals of default calls hold the figure of a long run.

Run it with `python -m tests.benchmarks.coverage`. docs/guides/simulation.md describes the method.
"""

import argparse
import sys
import time
from random import Random
from statistics import median

import tabletop_aids as ta
from tabletop_aids import ainsworth_ww2 as ainsworth
from tabletop_aids.analysis.bots.loop import Loop
from tabletop_aids.display import Table, to_text
from tabletop_aids.play.internals import state_of
from tests.support import SHIPPED

OWN_DECK = "own_deck"
TARGET = 0.9
DEFAULT_WORK = 1_300_000  # what a default call spends on whole games; a review's decision has half


def own_deck():
    """Make Ainsworth decks that no guess was fitted to: a few elite units against a weak horde."""
    orders = [ainsworth.CommandCard(f"Order {i}", 1 + i % 3) for i in range(6)]
    elite = [ainsworth.CombatCard(f"Elite {i}", 2 + i % 3, [3, 2 + i % 2, 2]) for i in range(12)]
    horde = [ainsworth.CombatCard(f"Horde {i}", 1 + i % 3, [2, 3, 1 + i % 3]) for i in range(24)]
    scenario = ainsworth.Scenario(target=16, axis=elite + orders, allies=horde + orders)
    return ainsworth.Rules(scenario=scenario)


def played(rules, seed):
    """Play a game in which one move in ten is random, so that there are mistakes to find."""
    greedy = ta.bot(rules, "greedy")

    def careless(view, actions, rng):
        return rng.choice(actions) if rng.random() < 0.1 else greedy(view, actions, rng)

    game = ta.Game(rules, seed=seed, manual=False)
    ta.play_out(game, careless)
    return game


def long_run(game, seat, actions, work):
    """Give the share of wins after each action, in whole games that the search has no part in."""
    rules, view, rng = game.rules, game.view(seat), Random(len(game.log))
    loop = Loop(rules, dict.fromkeys(rules.seats, ta.bot(rules, "greedy")), trusted=True)
    wins, worlds = [0] * len(actions), 0
    while work > 0:
        world, seed = rules.sample(view, rng), rng.getrandbits(48)
        worlds += 1
        for place, action in enumerate(actions):
            state = world.copy()
            if action is not None:
                state.apply(seat, action)
            wins[place] += seat in loop.run(state, seed).winners
            work -= loop.work + 100
    return [count / worlds for count in wins]


def positions(rules, args):
    """Take a choice from each of several games, spread evenly from the opening to the end."""
    for number in range(args.positions):
        game = played(rules, args.seed + number)
        moves = [at for at, step in enumerate(game.log) if step.seat and step.source is None]
        start = int(len(moves) * (number + 0.5) / args.positions)
        for at in moves[start::-1]:
            position, seat = game.at(at), game.log[at].seat
            if len(state_of(position).actions(seat)) > 1:
                yield position, seat
                break


def timed(seconds, function, *args, **options):
    began = time.process_time()
    result = function(*args, **options)
    seconds.append(time.process_time() - began)
    return result


def win_chances(rules, args, seconds):
    for game, seat in positions(rules, args):
        (truth,) = long_run(game, seat, [None], args.times * DEFAULT_WORK)
        for seed in range(args.calls):
            chance = timed(seconds, ta.win_chance, game, seat, seed=seed)
            yield chance.low, truth, chance.high


def hints(rules, args, seconds):
    for game, seat in positions(rules, args):
        hint = timed(seconds, ta.hint, game, seat=seat)
        truths = long_run(game, seat, [each.action for each in hint], args.times * DEFAULT_WORK)
        for advice, truth in zip(hint, truths, strict=True):
            yield advice.win_rate.low, truth, advice.win_rate.high


def reviews(rules, args, seconds):
    """Check the largest losses, which are those that luck is most likely to have inflated."""
    game, seat = played(rules, args.seed), rules.seats[0]
    moves = [at for at, step in enumerate(game.log) if (step.seat, step.source) == (seat, None)]
    game = game.at(moves[: args.decisions][-1] + 1)
    records = timed(seconds, ta.review, game, seat, progress=False).records
    seconds[-1] /= len(records)
    for record in sorted(records, key=lambda record: -record["loss"])[: args.positions]:
        if record["loss"]:
            actions = [rules.parse(record[key]) for key in ("played", "best")]
            work = args.times * DEFAULT_WORK / 2
            own, best = long_run(game.at(record["step"]), seat, actions, work)
            yield record["loss_low"], best - own, record["loss_high"]
            yield record["win_chance_low"], own, record["win_chance_high"]


CHECKS = {"win_chance": win_chances, "hint": hints, "review": reviews}


def held(results):
    return sum(low <= truth <= high for low, truth, high in results)


def cell(results, seconds):
    if not results:
        return "none"
    width = median(high - low for low, _, high in results)
    return f"{held(results)} of {len(results)}, {width:.0%} wide, {median(seconds):.2f} s"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.coverage")
    names = [*SHIPPED, OWN_DECK]
    parser.add_argument("--only", nargs="+", choices=CHECKS, default=list(CHECKS))
    parser.add_argument("--rulesets", nargs="+", choices=names, default=names)
    parser.add_argument("--positions", type=int, default=4, help="positions for each function")
    parser.add_argument("--decisions", type=int, default=30, help="how many a review covers")
    parser.add_argument("--calls", type=int, default=10, help="win chances in each position")
    parser.add_argument("--times", type=int, default=8, help="how much longer a long run is")
    parser.add_argument("--seed", type=int, default=1, help="the seed of the first game")
    args = parser.parse_args()
    rows, totals = [], {check: ([], []) for check in args.only}
    for name in args.rulesets:
        rules, cells = own_deck() if name == OWN_DECK else ta.ruleset(name)(), []
        for check, (all_results, all_seconds) in totals.items():
            seconds = []
            results = list(CHECKS[check](rules, args, seconds))
            all_results += results
            all_seconds += seconds
            cells.append(cell(results, seconds))
            print(f"{name}, {check}: {cells[-1]}", file=sys.stderr)
        rows.append((name, *cells))
    rows.append(("all", *(cell(*total) for total in totals.values())))
    print("Intervals that held, their median width, and the median CPU time of a call or decision")
    print(to_text(Table(("Game", *totals), tuple(rows)), 140))
    return int(any(held(results) < TARGET * len(results) for results, _ in totals.values()))


if __name__ == "__main__":
    sys.exit(main())
