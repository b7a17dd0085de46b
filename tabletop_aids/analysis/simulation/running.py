"""A run: several setups played on the same seeds, and added up in the order of the seeds."""

import contextlib
import functools
from array import array
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from typing import Any, Protocol, Self, TypeVar

import attrs

from tabletop_aids.analysis.simulation.measures import parts_of
from tabletop_aids.analysis.simulation.progress import Progress
from tabletop_aids.analysis.simulation.setups import GameRecord, Setup, game_seed
from tabletop_aids.analysis.simulation.totals import Totals, numbers_of
from tabletop_aids.analysis.simulation.workers import Round, is_worker_death, results_of
from tabletop_aids.errors import OptionError
from tabletop_aids.kernel.streams import settle_seed
from tabletop_aids.kernel.validators import check_type, check_whole

T = TypeVar("T")

MAX_GAMES = 1_000_000_000
MAX_RECORDS = 10_000_000
_ROUNDS_ADDED_AT_ONCE = 200


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. This is a `KeyboardInterrupt` that keeps the finished games.

    Args:
        message: How far the run had come.

    Attributes:
        report: What the function would have returned for the games so far, or `None` if there is
            no result yet.
    """

    def __init__(self, message: str, report: Any = None) -> None:
        self.report = report
        super().__init__(message)


class Tally(Protocol):
    """Sums that one question needs beyond the usual totals, such as the score of a match."""

    def copy(self) -> Self:
        """Give independent sums."""

    def add(self, played: Round) -> None:
        """Count the games of one seed."""


@attrs.frozen
class Sums:
    """What a run has added up: each setup's totals, and its own copy of the run's `Tally`."""

    seeds: int
    totals: list[Totals]
    tally: Any


class Run:
    """The games of some setups. The first setup is the baseline of differences.

    `label` stands before the progress bar.
    """

    def __init__(
        self,
        setups: Sequence[Setup],
        *,
        seed: int | None,
        records: bool,
        tally: Tally | None = None,
        label: str = "",
    ) -> None:
        self.setups = setups
        self.seed = settle_seed(seed)
        self.keeps_records = check_type("records", records, bool)
        self.records: list[list[GameRecord]] = [[] for _ in setups]
        self.turn_records: list[dict[str, Any]] = []
        self.digests = [array("L") for _ in setups]
        self.label = label
        self.sums = Sums(0, [Totals() for _ in setups], tally)

    def play(
        self,
        summary: Callable[["Run"], T],
        seeds: int,
        workers: int | None,
        executor: Executor | None,
        progress: bool | None,
    ) -> T:
        """Play every setup on as many `seeds`, and give the `summary` of that."""
        games = check_games(seeds) * len(self.setups)
        if self.keeps_records and games > MAX_RECORDS:
            raise OptionError(
                f"{games:,} games are past the limit of {MAX_RECORDS:,} records; use records=False"
            )
        job = functools.partial(_play_rounds, self.setups, self.seed)
        rounds = results_of(job, seeds, workers, executor)
        bar = Progress(games, progress, label=self.label)
        waiting: list[Round] = []
        try:
            with contextlib.closing(bar), contextlib.closing(rounds):
                for played in rounds:
                    self._keep(played)
                    waiting.append(played)
                    bar.advance(len(played))
                    if len(waiting) == _ROUNDS_ADDED_AT_ONCE:
                        # One assignment, so that Ctrl-C never finds a game half counted.
                        self.sums, waiting = self._with(waiting), []
        except KeyboardInterrupt:
            self.sums = self._with(waiting)
            raise self._interruption(summary, games) from None
        except Exception as error:
            if is_worker_death(error):
                self.sums = self._with(waiting)
                so_far = self._interruption(summary, games)
                vars(error)["report"] = so_far.report
                error.add_note(f"The run {so_far}.")
            raise
        self.sums = self._with(waiting)
        return summary(self)

    def _keep(self, played: Round) -> None:
        if self.keeps_records:
            for index, result in enumerate(played):
                if result.by_turn:  # only `simulate` has these, and it has one setup
                    known = {"game": len(self.records[0]), "turn": 0, "winner": result.winner}
                    self.turn_records += [known | _flat(row) for row in result.by_turn]
                self.records[index].append(self.setups[index].record(result))
                self.digests[index].append(result.digest)

    def _with(self, rounds: Sequence[Round]) -> Sums:
        """Give the sums with more games added, and leave those of the run as they are."""
        old = self.sums
        tally = None if old.tally is None else old.tally.copy()
        sums = Sums(old.seeds + len(rounds), [each.copy() for each in old.totals], tally)
        for played in rounds:
            numbers = list(map(numbers_of, self.setups, played))
            for totals, result, own in zip(sums.totals, played, numbers, strict=True):
                totals.add(result, own, numbers[0])
            if tally is not None:
                tally.add(played)
        return sums

    def _interruption(self, summary: Callable[["Run"], object], games: int) -> Interrupted:
        if self.sums.seeds == 0:
            return Interrupted("stopped before any game had finished")
        for records in self.records:
            del records[self.sums.seeds :]
        self.turn_records = [row for row in self.turn_records if row["game"] < self.sums.seeds]
        if (report := summary(self)) is None:
            return Interrupted("stopped before it had a result")
        return Interrupted(
            f"stopped after {self.sums.seeds * len(self.setups):,} of {games:,} games; their "
            "result is this error's .report (at a prompt: sys.last_value.report)",
            report,
        )


def _play_rounds(setups: Sequence[Setup], seed: int, rounds: range) -> Generator[Round, None, None]:
    loops = [(setup, setup.loop()) for setup in setups]
    for number in rounds:
        own_seed = game_seed(seed, number)
        yield tuple([setup.play(loop, own_seed) for setup, loop in loops])


def _flat(row: dict[str, Any]) -> dict[str, Any]:
    return {column: value for column, value in row.items() if parts_of(value) is None}


def check_games(games: int) -> int:
    return check_whole("games", games, 1, MAX_GAMES)
