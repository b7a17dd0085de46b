"""Measure speed and memory beside the peers, as docs/reference/performance.md describes."""

import argparse
import contextlib
import functools
import os
import platform
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc

import tabletop_aids as ta
from tabletop_aids.adapters import openspiel, pettingzoo
from tabletop_aids.display import Table, to_text
from tabletop_aids.errors import require
from tabletop_aids.play.internals import state_of
from tests.support import ROOT, SHIPPED

BERLIN = "battle_of_berlin"
MEMORY_NOISE = 1.1
COMMANDS = {
    "rulesets": ("rulesets",),
    "roster check, Meeting": ("roster", "check", "data/meeting_engagement_builder/roster.yaml"),
    "roster check, Combat Cards": ("roster", "check", "data/combat_cards_scenario/roster.yaml"),
}


@contextlib.contextmanager
def one_core():
    """Stay on one core, where the system lets us choose."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def interleaved(rounds, first, second):
    """Measure two things in turns. Give the median of each, and the ratio of every round."""
    pairs = []
    for number in range(rounds):
        order = -1 if number % 2 else 1
        pairs.append([measure() for measure in (first, second)[::order]][::order])
    medians = [statistics.median(values) for values in zip(*pairs, strict=True)]
    return *medians, [one / other for one, other in pairs]


def row(what, unit, measured, relation=None, target=None):
    first, second, ratios = measured
    ratio = statistics.median(ratios)
    verdict = ""
    if target is not None:
        verdict = "met" if (ratio >= target if relation == ">=" else ratio <= target) else "MISSED"
    places = 0 if min(first, second) >= 100 else 2
    return (
        what,
        f"{first:,.{places}f} / {second:,.{places}f} {unit}",
        f"{ratio:.2f} ({min(ratios):.2f} to {max(ratios):.2f})",
        "none" if target is None else f"{relation} {target}",
        verdict,
    )


def row_alone(what, unit, values):
    spread = f"{min(values):,.0f} to {max(values):,.0f}"
    return what, f"{statistics.median(values):,.0f} {unit} ({spread})", "", "none", ""


def run_python(cache, *arguments):
    """Give a new interpreter's output. It compiles modules once into `cache`, as pip would."""
    env = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONPYCACHEPREFIX": cache}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    return subprocess.check_output([sys.executable, *arguments], cwd=ROOT, env=env)


def seconds_of(work, clock=time.process_time):
    began = clock()
    work()
    return clock() - began


def games_in(seconds, rules, bot="random"):
    """Count the games that fill some seconds. This also warms the caches."""
    games = 2
    while (
        spent := seconds_of(functools.partial(ta.simulate, rules, bot, games=games))
    ) < seconds / 4:
        games *= 2
    return max(2, round(games * seconds / spent))


def our_rate(rules, games, seeds):
    began = time.process_time()
    report = ta.simulate(rules, "random", games=games, seed=seeds.getrandbits(32), progress=False)
    return report.decisions.value * games / (time.process_time() - began)


def open_spiel(name):
    require("open_spiel.python.games", "openspiel", "The benchmark")  # registers the Python games
    return require("pyspiel", "openspiel", "The benchmark").load_game(name)


def spiel_rate(game, seconds, rng, even_chance=True):
    """Play an OpenSpiel game at random, and count decisions a second.

    Where all chance outcomes are equally likely, as in `crazy_eights`, a plain choice among them is
    correct, and far quicker than a weighted one.
    """
    began, decisions = time.process_time(), 0
    while (spent := time.process_time() - began) < seconds:
        state = game.new_initial_state()
        while not state.is_terminal():
            is_chance = state.is_chance_node()
            if is_chance and not even_chance:
                outcomes, weights = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(outcomes, weights)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
                decisions += not is_chance
    return decisions / spent


def zoo_rate(env, seconds, rng):
    """Play a PettingZoo environment at random, and count the agents' steps a second."""
    began, steps = time.process_time(), 0
    while (spent := time.process_time() - began) < seconds:
        env.reset(seed=rng.getrandbits(32))
        for _ in env.agent_iter():
            observation, _, ended, cut_off, _ = env.last()
            if ended or cut_off:
                env.step(None)
            else:
                env.step(rng.choice(observation["action_mask"].nonzero()[0].tolist()))
                steps += 1
    return steps / spent


def playouts(args):
    for name in args.rulesets:
        peer, target = ("crazy_eights", 0.4) if name == BERLIN else ("python_tic_tac_toe", 1)
        rules, rng = ta.ruleset(name)(), random.Random(0)
        ours = functools.partial(our_rate, rules, games_in(args.seconds, rules), rng)
        theirs = functools.partial(spiel_rate, open_spiel(peer), args.seconds, rng)
        measured = interleaved(args.rounds, ours, theirs)
        yield row(f"{name} / {peer}", "decisions/s", measured, ">=", target)


def greedy(args):
    for name in args.rulesets:
        rules = ta.ruleset(name)()
        games = games_in(args.seconds, rules, "greedy")
        simulate = functools.partial(ta.simulate, rules, "greedy", games=games, progress=False)
        runs = (functools.partial(simulate, seed=seed) for seed in range(args.rounds))
        yield row_alone(f"greedy, {name}", "games/s", [games / seconds_of(run) for run in runs])


def commands(args):
    def milliseconds_of_children():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return 1000 * (usage.ru_utime + usage.ru_stime)

    with tempfile.TemporaryDirectory() as cache:
        for what, words in COMMANDS.items():
            run = functools.partial(run_python, cache, "-m", "tabletop_aids", *words)
            run()  # compiles the modules
            times = [seconds_of(run, milliseconds_of_children) for _ in range(args.rounds)]
            yield row_alone(what, "ms", times)


def adapters(args):
    rules, rng = ta.ruleset(BERLIN)(), random.Random(0)
    peer = functools.partial(spiel_rate, open_spiel("python_tic_tac_toe"), args.seconds, rng)
    for name, rate in (
        ("OpenSpiel", functools.partial(spiel_rate, openspiel.game(rules), even_chance=False)),
        ("PettingZoo", functools.partial(zoo_rate, pettingzoo.env(rules))),
    ):
        measured = interleaved(args.rounds, functools.partial(rate, args.seconds, rng), peer)
        yield row(f"Berlin in {name} / python_tic_tac_toe", "steps/s", measured)


def copies(args):
    game = ta.Game(ta.ruleset(BERLIN)(), seed=1)
    ta.play_out(game, "random")
    ours = state_of(game.at(len(game.log) // 2))
    theirs = open_spiel("python_tic_tac_toe").new_initial_state()
    for square in (4, 0, 2, 6):
        theirs.apply_action(square)

    def microseconds(copy):
        began, count = time.process_time(), 0
        while (spent := time.process_time() - began) < args.seconds / 2:
            for _ in range(100):
                copy()
            count += 100
        return spent / count * 1e6

    measured = interleaved(
        args.rounds, lambda: microseconds(ours.copy), lambda: microseconds(theirs.clone)
    )
    yield row("Berlin's copy / python_tic_tac_toe's clone", "us", measured, "<=", 0.1)


def workers(args):
    rules = ta.ruleset(BERLIN)()
    games = games_in(20 * args.seconds, rules)

    def seconds(count):
        work = functools.partial(
            ta.simulate, rules, "random", games=games, workers=count, progress=False
        )
        return seconds_of(work, time.perf_counter)

    measured = interleaved(min(args.rounds, 3), lambda: seconds(1), lambda: seconds(2))
    yield row(f"one worker / two, {games:,} games", "s", measured, ">=", 1.7)


def scaling(args):
    rules = ta.ruleset(BERLIN)()
    games = max(500, games_in(args.seconds, rules))

    def seconds(count):
        return seconds_of(lambda: ta.simulate(rules, "random", games=count, progress=False))

    def peak_kib(count):
        tracemalloc.start()
        try:
            ta.simulate(rules, "random", games=count, seed=1, records=False, progress=False)
            return tracemalloc.get_traced_memory()[1] / 1024
        finally:
            tracemalloc.stop()

    what = f"{10 * games:,} games / {games:,}"
    measured = interleaved(
        min(args.rounds, 3),
        lambda: seconds(10 * games),
        # One short run would be at the mercy of a moment's noise.
        lambda: statistics.fmean(seconds(games) for _ in range(10)),
    )
    yield row(f"time, {what}", "s", measured, "<=", 11)
    ta.simulate(
        rules, "random", games=10 * games, seed=1, progress=False
    )  # fills the rules' bounded caches
    measured = interleaved(1, lambda: peak_kib(10 * games), lambda: peak_kib(games))
    yield row(f"peak memory without records, {what}", "KiB", measured, "<=", MEMORY_NOISE)


def imports(args):
    require("pettingzoo", "pettingzoo", "The benchmark")

    def milliseconds(cache, statement):
        began = "import time; began = time.process_time()"
        output = run_python(
            cache, "-c", f"{began}; {statement}; print(time.process_time() - began)"
        )
        return 1000 * float(output.split()[-1])

    with tempfile.TemporaryDirectory() as cache:
        sides = [
            functools.partial(milliseconds, cache, statement)
            for statement in ("from tabletop_aids import Dice, Game", "import pettingzoo")
        ]
        interleaved(1, *sides)  # compiles the modules
        measured = interleaved(args.rounds, *sides)
    yield row("import tabletop_aids / pettingzoo", "ms", measured, "<=", 1)


PARTS = {
    part.__name__: part
    for part in (greedy, playouts, adapters, commands, copies, workers, scaling, imports)
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rulesets", nargs="+", choices=SHIPPED, default=SHIPPED)
    parser.add_argument("--rounds", type=int, default=7, help="turns that each side gets")
    parser.add_argument("--seconds", type=float, default=1, help="the length of a turn")
    args = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    rows = []
    for name in args.only:
        print(f"measuring {name}...", file=sys.stderr)
        with contextlib.nullcontext() if name == "workers" else one_core():
            rows += PARTS[name](args)
    print(to_text(Table(("What", "Medians", "Ratio (range)", "Target", ""), tuple(rows)), 140))
    return int(any(verdict == "MISSED" for *_, verdict in rows))


if __name__ == "__main__":
    sys.exit(main())
