"""Searching in other processes. In a thread, a search would slow every game in this one."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any, ParamSpec, TypeVar

from tabletop_aids.analysis.bots.lookup import seat_bots
from tabletop_aids.analysis.bots.players import Player, bot_stream
from tabletop_aids.analysis.bots.search import Hint, hint
from tabletop_aids.analysis.simulation.workers import holding_ctrl_c, prepare_worker
from tabletop_aids.errors import TabletopError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.game import Game, state_of

MAX_SEARCHES = 4
_IDLE_SECONDS = 1800

P = ParamSpec("P")
T = TypeVar("T")

_pool: Any = None


def think(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
    """Start work in a worker process. Workers start on first use, and again if one has died."""
    from loky import get_reusable_executor

    global _pool
    _pool = pool = get_reusable_executor(
        MAX_SEARCHES, timeout=_IDLE_SECONDS, initializer=_prepare, initargs=(os.getpid(),)
    )
    with holding_ctrl_c():
        future: Future[T] = pool.submit(work, *args, **kwargs)
    return future


def stop_thinking() -> None:
    """End the worker processes, without waiting for a search that is under way."""
    if _pool is not None:
        _pool.shutdown(kill_workers=True)


def find_hint(game: Game[AnyRules], *, seat: str) -> Hint[Any]:
    """Wait for a hint from a worker process."""
    try:
        return think(hint, game, seat=seat).result()
    except BrokenExecutor:
        raise TabletopError("the search for a hint was cut off, so please ask again") from None


def search_move(game: Game[AnyRules], seat: str) -> Any:
    """Give the move of the bot `search`, which sees only that seat's view."""
    # Only its own moves count, or its choice would depend on another seat's secret steps.
    moves = sum(step.seat == seat and step.source is None for step in game.log)
    player = Player(game.rules, seat, seat_bots(game.rules, {seat: "search"})[seat])
    return player.move(state_of(game), bot_stream(game.seed, seat, moves), game.seed, moves)


def _prepare(server: int) -> None:
    prepare_worker(server)
    if sys.platform != "win32":
        os.nice(5)  # when the cores are all busy, people's moves come first
