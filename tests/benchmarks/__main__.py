"""Measure speed beside the peers on the same games, and what a user's own code costs.

The two sides of a ratio take turns on one core, and a figure is the median of the rounds. The peer
`tictactoe_v3` needs `pettingzoo[classic]`, or only `pygame-ce`.
"""

import argparse
import contextlib
import functools
import os
import platform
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
from tests.benchmarks import drivers
from tests.support import ROOT, SHIPPED

BERLIN = "battle_of_berlin"
COMPARISON = ("What", "First", "Second", "Ratio")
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


def interleaved(rounds, *measures):
    """Measure some things in turns, in alternating order, and give the values of each."""
    results = []
    for number in range(rounds):
        order = -1 if number % 2 else 1
        results.append([measure() for measure in measures[::order]][::order])
    return list(zip(*results, strict=True))


def figure(values):
    """Write the median of some values, and their range."""
    places = 0 if min(values) >= 100 else 2
    low, middle, high = (f"{f(values):,.{places}f}" for f in (min, statistics.median, max))
    return f"{middle} ({low} to {high})"


def ratio(first, second):
    return figure([one / other for one, other in zip(first, second, strict=True)])


def compared(what, unit, first, second):
    return what, f"{figure(first)} {unit}", f"{figure(second)} {unit}", ratio(first, second)


def run_python(cache, *arguments):
    """Give a new interpreter's output. It compiles modules once into `cache`, as pip would."""
    env = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONPYCACHEPREFIX": cache}
    env.pop("PYTHONDONTWRITEBYTECODE", None)
    return subprocess.check_output([sys.executable, *arguments], cwd=ROOT, env=env)


def seconds_of(work, clock=time.process_time):
    began = clock()
    work()
    return clock() - began


def games_in(seconds, play):
    """Count the games with which `play(games)` fills some seconds. This also warms the caches."""
    play(games := 2)
    while (spent := seconds_of(functools.partial(play, games))) < seconds / 4:
        games *= 2
    return max(2, round(games * seconds / spent))


def rate(play, games):
    """Make a measure of games a second."""
    return lambda: games / seconds_of(lambda: play(games))


def peers(args):
    def cell(*sides):
        rates = [rate(play, games_in(args.seconds, play)) for play in sides]
        ours, theirs = interleaved(args.rounds, *rates)
        return f"{ratio(ours, theirs)} of {statistics.median(theirs):,.0f}"

    columns = [
        {what: cell(*sides) for what, sides in drivers.beside_peers(name).items()}
        for name in drivers.PEER_GAMES
    ]
    print("Games a second, ours over the peer's, and the peer's own")
    yield "Ours", *drivers.PEER_GAMES
    for what in columns[0]:
        yield what, *(column.get(what, "no peer") for column in columns)


def shipped(args):
    columns = []
    for name in args.rulesets:
        ways = drivers.ways_to_play(ta.ruleset(name)())
        games = games_in(args.seconds, ways[drivers.PLAIN])
        for play in ways.values():
            play(games)  # warms the caches, and makes the saves
        plain, *others = interleaved(args.rounds, *(rate(play, games) for play in ways.values()))
        cells = [f"{statistics.median(plain):,.0f} games/s", *(ratio(plain, o) for o in others)]
        columns.append(dict(zip(ways, cells, strict=True)))
    print("The cost of a game, as a multiple of plain `simulate` with `greedy`")
    yield "With", *args.rulesets
    for what in dict.fromkeys(what for column in columns for what in column):
        yield what, *(column.get(what, "no cards") for column in columns)


def adapters(args):
    yield "Random games a second", "PettingZoo", "OpenSpiel"
    for name in args.rulesets:
        rules = ta.ruleset(name)()
        sides = (
            functools.partial(drivers.in_pettingzoo, pettingzoo.env(rules)),
            functools.partial(drivers.in_openspiel, openspiel.game(rules)),
        )
        rates = [rate(play, games_in(args.seconds, play)) for play in sides]
        yield name, *map(figure, interleaved(args.rounds, *rates))


def commands(args):
    def milliseconds_of_children():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return 1000 * (usage.ru_utime + usage.ru_stime)

    yield "Command", "ms"
    with tempfile.TemporaryDirectory() as cache:
        for what, words in COMMANDS.items():
            run = functools.partial(run_python, cache, "-m", "tabletop_aids", *words)
            run()  # compiles the modules
            times = [seconds_of(run, milliseconds_of_children) for _ in range(args.rounds)]
            yield what, figure(times)


def workers(args):
    play = functools.partial(drivers.simulate, ta.ruleset(BERLIN)(), "random")
    games = games_in(100 * args.seconds, play)

    def seconds(count):
        return seconds_of(lambda: play(games, workers=count), time.perf_counter)

    measured = interleaved(min(args.rounds, 3), lambda: seconds(1), lambda: seconds(2))
    yield COMPARISON
    yield compared(f"one worker / two, {games:,} games", "s", *measured)


def scaling(args):
    play = functools.partial(drivers.simulate, ta.ruleset(BERLIN)(), "random")
    games = max(500, games_in(5 * args.seconds, play))

    def seconds(count):
        return seconds_of(lambda: play(count))

    def peak_kib(count):
        tracemalloc.start()
        try:
            play(count, records=False)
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
    yield COMPARISON
    yield compared(f"time, {what}", "s", *measured)
    measured = interleaved(1, lambda: peak_kib(10 * games), lambda: peak_kib(games))
    yield compared(f"peak memory without records, {what}", "KiB", *measured)


def imports(args):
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
    yield COMPARISON
    yield compared("import tabletop_aids / pettingzoo", "ms", *measured)


PARTS = {
    part.__name__: part for part in (peers, shipped, adapters, commands, workers, scaling, imports)
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=["peers", "shipped"])
    parser.add_argument("--rulesets", nargs="+", choices=SHIPPED, default=SHIPPED)
    parser.add_argument("--rounds", type=int, default=5, help="turns that each side gets")
    parser.add_argument("--seconds", type=float, default=0.2, help="the length of a turn")
    args = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    for name in args.only:
        print(f"\nMeasuring {name}...", file=sys.stderr)
        with contextlib.nullcontext() if name == "workers" else one_core():
            heads, *rows = PARTS[name](args)
        print(to_text(Table(heads, tuple(rows)), 180), flush=True)


if __name__ == "__main__":
    main()
