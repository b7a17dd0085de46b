"""Playing games in this process, in others or on a cluster, always with the results in order."""

import contextlib
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, wait
from typing import Any, TypeAlias, TypeVar

from tabletop_aids.analysis.simulation.setups import Result
from tabletop_aids.errors import OptionError, TabletopError, quoted
from tabletop_aids.kernel.validators import check_whole

T = TypeVar("T")

Job: TypeAlias = Callable[[range], Generator[T, None, None]]
"""Work that can be cut into batches: it gives one result for each number of a range."""

Round = tuple[Result, ...]
"""The games of one seed, one for each setup."""

MAX_PROCESSES = 256
MAX_WORKERS = 10_000
_EXECUTOR_WORKERS = 16
_BATCHES_A_WORKER = 4
_BATCH_SECONDS = 0.2
_LARGEST_BATCH = 500
_IDLE_SECONDS = 600  # after which a worker ends itself, even where it cannot watch its parent
_WATCH_SECONDS = 0.5
_DASK_GRACE_SECONDS = 5
_MAX_ATTEMPTS = 3


class WorkerError(TabletopError):
    """Worker processes kept dying. `.report` is the result so far, or `None` if there is none."""

    report: Any = None


def is_worker_death(error: Exception) -> bool:
    """Say whether an error means that workers died, be they ours or an executor's."""
    is_from_dask = type(error).__name__ == "KilledWorker"
    return is_from_dask or isinstance(error, WorkerError | BrokenExecutor)


def results_of(
    job: Job[T], count: int, workers: int | None, executor: Executor | None
) -> Generator[T, None, None]:
    """Give the results of a job for the numbers up to `count`, wherever the user wants it run.

    Closing the generator stops the work.
    """
    workers = _worker_count(workers, executor)
    if executor is None and workers == 1:
        return job(range(count))
    return _results_elsewhere(job, count, workers, executor)


def _worker_count(workers: int | None, executor: Executor | None) -> int:
    if executor is None:
        count = 1 if workers is None else check_whole("workers", workers, 1, MAX_PROCESSES)
        if count > 1 and sys.platform in ("emscripten", "wasi"):
            raise OptionError(
                "Pyodide cannot start worker processes, and nor can any Python in WebAssembly: "
                "leave workers out, or use workers=1"
            )
        return count
    if not isinstance(executor, Executor):
        raise OptionError(
            "executor must be a concurrent.futures.Executor, such as a Dask client's "
            f"get_executor(), not {quoted(executor)}"
        )
    return _EXECUTOR_WORKERS if workers is None else check_whole("workers", workers, 1, MAX_WORKERS)


def _results_elsewhere(
    job: Job[T], games: int, workers: int, executor: Executor | None
) -> Generator[T, None, None]:
    """Run a job on `executor`, or else in new processes.

    If one of our own processes dies, new ones go on from the first result not yet given.
    """
    parcel = _packed(job, "the rules, bots and measures")
    if executor is not None:
        yield from _results_on(executor, parcel, range(games), workers, cancel=True)
        return
    given = deaths = suspect_until = 0
    while given < games:
        try:
            with _processes(min(workers, games - given)) as pool:
                for played in _results_on(pool, parcel, range(given, games), workers):
                    given += 1
                    yield played
        except BrokenExecutor as error:
            # A death counts as a new accident once the run is past all that was under way.
            if given >= suspect_until:
                deaths, suspect_until = 0, given + workers * _BATCHES_A_WORKER * _LARGEST_BATCH
            deaths += 1
            if deaths == _MAX_ATTEMPTS:
                raise WorkerError(
                    f"a worker process died {deaths} times, perhaps for lack "
                    "of memory or by a crash in a bot's own code"
                ) from error


def _results_on(
    pool: Executor, parcel: bytes, games: range, workers: int, *, cancel: bool = False
) -> Iterator[Any]:
    """Play games in batches. The clock sizes the batches, and has no bearing on the results."""
    window = workers * _BATCHES_A_WORKER
    largest = min(_LARGEST_BATCH, max(1, len(games) // window))
    running: deque[Future[tuple[bytes, float]]] = deque()
    size = 1
    try:
        while running or games:
            while games and len(running) < window:
                running.append(pool.submit(_play_batch, parcel, games[:size]))
                games = games[size:]
            while not wait([running[0]], timeout=0.2).done and not running[0].cancelled():
                pass  # Windows notices Ctrl-C only between waits
            packed, seconds = running.popleft().result()
            rounds: list[Any] = pickle.loads(packed)
            fitting = int(len(rounds) * _BATCH_SECONDS / max(seconds, 1e-6))
            size = max(1, min(largest, fitting, 20 * len(rounds)))
            yield from rounds
    finally:
        if cancel:
            _cancel(pool, running)


def _play_batch(parcel: bytes, numbers: range) -> tuple[bytes, float]:
    job = pickle.loads(parcel)
    began = time.perf_counter()
    rounds = list(job(numbers))
    return _packed(rounds, "what the measures give"), time.perf_counter() - began


def _packed(value: object, what: str) -> bytes:
    """Pickle lambdas and a notebook's classes too, so that any executor can carry them."""
    import cloudpickle

    try:
        return bytes(cloudpickle.dumps(value))
    except Exception as error:
        raise OptionError(
            f"{what} must be picklable to pass between processes ({error}). "
            "With workers=1 and no executor, they need not be"
        ) from error


def _cancel(executor: Executor, futures: Sequence[Future[Any]]) -> None:
    """Leave no work of ours waiting in the user's executor."""
    if type(executor).__module__.startswith("distributed."):
        # Dask logs a traceback if a future is cancelled while its result is on the way, so the
        # few short batches that were sent get time to arrive.
        wait(futures, timeout=_DASK_GRACE_SECONDS)
    for future in futures:
        future.cancel()


@contextlib.contextmanager
def _processes(count: int) -> Iterator[Executor]:
    """Start worker processes, and end them however the run ends."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        count, timeout=_IDLE_SECONDS, initializer=prepare_worker, initargs=(os.getpid(),)
    )
    finished = False
    try:
        with holding_ctrl_c():
            pool.submit(int)  # the first task launches the workers
        yield pool
        finished = True
    finally:
        pool.shutdown(kill_workers=not finished)


@contextlib.contextmanager
def holding_ctrl_c() -> Iterator[None]:
    """Put off Ctrl-C. A worker launched meanwhile inherits that, until `prepare_worker` runs."""
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # launching it would lift the block
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def prepare_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # Windows does not give an orphan a new parent
        threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_WATCH_SECONDS)
    os._exit(1)
