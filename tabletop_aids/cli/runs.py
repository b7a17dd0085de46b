"""What the commands that let bots play many games share: their options, and stopping cleanly."""

import contextlib
import signal
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from tabletop_aids.analysis.bots.lookup import bot, usual_bot
from tabletop_aids.analysis.bots.players import BotError
from tabletop_aids.cli.parser import Parser
from tabletop_aids.errors import OptionError, TabletopError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import normalize_name

TERMINATED = 128 + signal.SIGTERM


def add_run_arguments(parser: Parser) -> None:
    """Add `--bots`, `--playouts`, `--seed`, `--workers` and `--json`."""
    parser.add_argument(
        "--bots",
        nargs="+",
        metavar="BOT",
        help="the bots that play: one for all seats, or one for each seat in order (default: "
        "greedy, if the ruleset has it)",
    )
    parser.add_number(
        "--playouts",
        "how many games the search bot imagines for each move; more is stronger and slower",
    )
    parser.add_number("--seed", "a number that fixes the games, to repeat a run")
    parser.add_number("--workers", "processes to use", default=1)
    parser.add_flag("--json", "print the report as JSON")


def bots_from(rules: AnyRules, names: Sequence[str] | None, playouts: int | None) -> Any:
    """Give the bots that `--bots` and `--playouts` ask for: one for all seats, or a list."""
    bots: list[Any] = list(names or [usual_bot(rules)])
    if playouts is not None:
        if "search" not in map(normalize_name, bots):
            raise OptionError("--playouts applies only to the search bot, so add search to --bots")
        search = bot(rules, "search", playouts=playouts)
        bots = [search if normalize_name(name) == "search" else name for name in bots]
    return bots[0] if len(bots) == 1 else bots


@contextlib.contextmanager
def interrupting_on_sigterm() -> Iterator[threading.Event]:
    """Make SIGTERM stop a run as Ctrl-C does. The event says whether it came.

    If a bot's error stops the run instead, say how to repeat its game.
    """
    terminated = threading.Event()

    def interrupt(number: int, frame: object) -> None:
        if not terminated.is_set():  # a second signal must not cut the report short
            terminated.set()
            raise KeyboardInterrupt

    with contextlib.ExitStack() as stack:
        is_main = threading.current_thread() is threading.main_thread()
        if is_main and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:
            stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, interrupt))
        try:
            yield terminated
        except BotError as error:
            again = f"ta.play_out(ta.Game(rules, seed={error.seed}), bots)"
            raise TabletopError(f"{error}. To repeat that game in Python, call {again}") from error
