"""Letting bots play many games."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from typing import Any

from tabletop_aids.analysis.bots.lookup import Bots
from tabletop_aids.analysis.simulation.report import Report, reports_of
from tabletop_aids.analysis.simulation.running import Run
from tabletop_aids.analysis.simulation.setups import Setup
from tabletop_aids.kernel.contract import A, V
from tabletop_aids.play.game import Game, R
from tabletop_aids.play.registry import RulesOf


def simulate(
    rules: RulesOf[R, V, A],
    bots: Bots[V, A] | None = None,
    *,
    games: int = 1000,
    seed: int | None = None,
    measures: Mapping[str, Callable[[Game[R]], object]] | None = None,
    per_turn: Mapping[str, Callable[[V], object]] | None = None,
    records: bool = True,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Report[R]:
    """Let bots play many games, and report how often each seat wins, with 95% intervals.

    Args:
        rules: The rules to play, such as `berlin.Rules()`.
        bots: One bot for all seats, a list in the order of the seats, or a mapping of seats to
            bots. A bot is a name such as `"greedy"`, or a callable `(view, actions, rng)`.
            The default is `greedy`, or `random` if the ruleset has no `greedy`.
        games: How many games to play.
        seed: Makes the run repeatable. Without it, one is picked and kept in the report.
        measures: Functions of a finished game, by name. Each adds a column to the records, and its
            mean to the report. One that returns a dict also adds a column `name.key` for each key.
        per_turn: Functions of the spectator's view, by name, which are called as each turn begins.
            Each adds a column to the report's `turn_records`.
        records: Whether to keep a record of each game. Without them, memory use does not grow with
            the number of games.
        workers: How many processes to play in. The result is the same for any number.
        executor: A `concurrent.futures.Executor` to play on, such as a Dask cluster's.
        progress: Whether to show a progress bar. By default, long interactive runs show one.

    Raises:
        OptionError: If an argument is wrong, a measure raises an error, or a game never ends.
        BotError: If a bot raises an error or returns an illegal action.
        Interrupted: If Ctrl-C stops the run. The error holds the report so far.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> report = ta.simulate(berlin.Rules(), "greedy", games=20, seed=1)
        >>> report.wins
        {'zhukov': 12, 'koniev': 8}
        >>> print(report.rates["zhukov"])
        60.0% (38.7% to 78.1%)
    """
    run = Run([Setup.checked(rules, bots, measures, per_turn)], seed=seed, records=records)
    report: Report[Any] = run.play(lambda _: reports_of(run)[0], games, workers, executor, progress)
    return report
