"""Searching in other processes. In a thread, a search would slow every game in this one."""

import asyncio
import contextlib
import os
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any, ParamSpec, TypeVar

from tabletop_aids.analysis.bots.search import Hint, hint
from tabletop_aids.analysis.simulation.workers import holding_ctrl_c, prepare_worker
from tabletop_aids.errors import TabletopError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.game import Game
from tabletop_aids.room.room import Room

SLOW_BOTS = ("search",)
MAX_SEARCHES = 4
_IDLE_SECONDS = 1800
_RETRIES = 3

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


async def find_move(game: Game[AnyRules], seat: str) -> str:
    """Get a slow bot's move from a worker process. If a worker dies, the bot thinks again."""
    for _ in range(_RETRIES):
        with contextlib.suppress(BrokenExecutor):
            return await asyncio.wrap_future(think(_bot_move, game, seat))
    return await asyncio.wrap_future(think(_bot_move, game, seat))


def _bot_move(game: Game[AnyRules], seat: str) -> str:
    return Room(game, slow_bots=SLOW_BOTS).bot_move(seat)


def _prepare(server: int) -> None:
    prepare_worker(server)
    if sys.platform != "win32":
        os.nice(5)  # when the cores are all busy, people's moves come first
