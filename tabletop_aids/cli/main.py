"""Choosing the command, and turning errors into messages."""

import atexit
import contextlib
import gc
import importlib
import io
import os
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from tabletop_aids import __version__
from tabletop_aids.cli.parser import Parser
from tabletop_aids.errors import TabletopError, printable

COMMANDS = {
    "rulesets": "list the games, or show one game's options",
    "play": "play a game in the terminal, or follow one that is played with real cards",
    "serve": "serve games to each player's phone or browser",
    "simulate": "let bots play many games, and report who wins",
    "balance": "mend a lopsided deck by changing numbers of copies, and write the new file",
    "hint": "recommend a move for a position, given as a file or on one line",
    "review": "go over a saved game, and point out the mistakes",
    "roll": "roll dice, or give their odds",
    "aid": "use a ruleset's calculators, such as line of sight or the odds of a volley",
    "roster": "check, optimise, seal, verify and reveal army rosters",
    "fire": "resolve one volley of Surdu's skirmish, or give its odds",
    "print": "make a PDF of a game's cards, forms or reference sheet",
    "template": "print a card list, scenario, position or roster to start your own from",
    "check": "say what kind of file you have, and list its problems",
    "schema": "print the JSON Schema of a file, view or event",
    "engine": "serve games as JSON-RPC on standard input and output",
}
_BRIEF = {"rulesets", "roster"}  # these end too soon for collecting garbage to pay
MISTAKE = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and give its exit status."""
    if arguments is None:  # the process ends with the command, so a last collection is wasted time
        atexit.register(gc.freeze)
        if _BRIEF.intersection(sys.argv[1:2]):
            gc.disable()
    _replace_closed_streams()
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(sys.argv[1:] if arguments is None else arguments)
        finally:
            sys.stdout.flush()
    except TabletopError as error:
        _complain(f"error: {error}")
        return MISTAKE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _silence(sys.stdout)
        return _PIPE_CLOSED
    except OSError as error:
        _silence(sys.stdout)
        _complain(f"error: cannot read the input or write the output: {printable(str(error))}")
        return MISTAKE


def _run(arguments: Sequence[str]) -> int:
    parser = _parser(arguments[0] if arguments else None)
    args = parser.parse_args(arguments)
    if args.command is None:
        parser.print_help()
        return 0
    with warnings.catch_warnings():
        warnings.showwarning = _show_warning
        warnings.simplefilter("default", UserWarning)
        status: int = args.run(args)
    return status


def _replace_closed_streams() -> None:
    """Treat a closed stream, which Python sets to `None`, as the null device."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115


def _silence(stream: TextIO) -> None:
    """Drop what a broken stream holds, since Python flushes it at exit and would complain."""
    with contextlib.suppress(OSError), Path(os.devnull).open("wb") as null:
        os.dup2(null.fileno(), stream.fileno())


def _complain(message: str) -> None:
    try:
        print(message, file=sys.stderr)
    except OSError:
        _silence(sys.stderr)


def _parser(chosen: str | None) -> Parser:
    parser = Parser(
        prog="tabletop-aids",
        description="Working rules for five tabletop games.",
        epilog="For a first game, try `tabletop-aids play berlin`. Every command has its own "
        "--help.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == chosen:  # only that command's code is imported
            module = importlib.import_module(f"tabletop_aids.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def _show_warning(message: object, *_: object, **__: object) -> None:
    _complain(f"warning: {printable(str(message))}")
