"""`tabletop-aids simulate`."""

import argparse
import codecs
import functools
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from tabletop_aids.analysis.card_report import CardReport, card_report
from tabletop_aids.analysis.nested_options import find_option
from tabletop_aids.analysis.simulation.report import Report
from tabletop_aids.analysis.simulation.running import Interrupted
from tabletop_aids.analysis.simulation.simulate import simulate
from tabletop_aids.analysis.simulation.workers import WorkerError
from tabletop_aids.analysis.sweep import MAX_COMBINATIONS, Sweep, sweep
from tabletop_aids.cli import runs
from tabletop_aids.cli.common import add_rules_arguments, rules_from, say, say_json, setting
from tabletop_aids.cli.outputs import add_force_argument, check_output
from tabletop_aids.cli.parser import Parser
from tabletop_aids.cli.settings import read_value
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files import to_data
from tabletop_aids.files.text import read_bytes
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.room.wording import seat_lookup

Answer: TypeAlias = Report[AnyRules] | Sweep[AnyRules] | CardReport

_RANGE = re.compile(r"(-?[0-9]{1,18}) *\.\. *(-?[0-9]{1,18})(?: *: *([0-9]{1,18}))?")
# The headers of our tables of games, of combinations and of cards.
_OWN_HEADERS = re.compile(
    rb"seed,first,winner,reason,turns,decisions\b"
    rb"|.*,edge,edge_low,edge_high,favours,"
    rb"|source,card,copies,drawn,per_game,effect,"
)


def add_arguments(parser: Parser) -> None:
    add_rules_arguments(parser)
    runs.add_run_arguments(parser)
    parser.add_number("--games", "how many games to play", default=1000)
    parser.add_text(
        "--csv",
        "FILE",
        "write a CSV file with a row for each game; with --vary or --per-card, for each "
        "combination or card",
    )
    add_force_argument(parser)
    question = parser.add_mutually_exclusive_group()
    question.add_argument(
        "--vary",
        action="append",
        metavar="OPTION=VALUES",
        help="find which value of an option is fairest; write 4,5,6 or 12..20, or 12..20:2 for "
        "steps of two; repeat the flag to try every combination",
    )
    question.add_argument(
        "--per-card", action="store_true", help="measure each card's effect on the win rate"
    )
    parser.add_argument(
        "--seat",
        help="with --per-card: measure each card's effect on this seat, instead of on the seat "
        "that holds the card",
    )


def run(args: argparse.Namespace) -> int:
    rules = rules_from(args)
    bots = runs.bots_from(rules, args.bots, args.playouts)
    ask = _question(args, rules)
    if args.csv is not None:
        check_output(args.csv, args, _is_own_table)
    with runs.interrupting_on_sigterm() as terminated:
        try:
            answer = ask(bots, games=args.games, seed=args.seed, workers=args.workers)
        except (Interrupted, WorkerError) as stop:
            if stop.report is not None:
                played = stop.report.games
                print(f"stopped after {played:,} of {args.games:,} games", file=sys.stderr)
                _deliver(stop.report, args)
            if terminated.is_set():
                return runs.TERMINATED
            raise
    _deliver(answer, args)
    return 0


def _is_own_table(file: Path) -> bool:
    return _OWN_HEADERS.match(read_bytes(file, 2**16).removeprefix(codecs.BOM_UTF8)) is not None


def _question(args: argparse.Namespace, rules: AnyRules) -> Callable[..., Answer]:
    if args.per_card:
        seat = None if args.seat is None else seat_lookup(rules).option(args.seat)
        return functools.partial(card_report, rules, seat=seat)
    if args.seat is not None:
        raise OptionError("--seat can be used only with --per-card")
    if args.vary is None:
        return functools.partial(simulate, rules, records=args.csv is not None)
    options: dict[str, list[Any]] = {}
    for name, text in map(setting, args.vary):
        if name in options:
            raise OptionError(f"--vary names {quoted(name)} twice; put its values in one list")
        path = find_option(rules, name)
        options[name] = [read_value(rules, path, each) for each in _spelled_out(text)]
    return functools.partial(sweep, rules, options)


def _spelled_out(text: str) -> Iterator[str]:
    """Give each value of a list such as `4,6,10..12`."""
    for part in filter(None, map(str.strip, text.split(","))):
        if (found := _RANGE.fullmatch(part)) is None:
            yield part
            continue
        first, last, step = map(int, found.groups("1"))
        if last < first or not step:
            raise OptionError(
                f"a range must rise, as in 12..20 or 12..20:2, but {quoted(part)} does not"
            )
        yield from map(str, range(first, last + 1, step)[: MAX_COMBINATIONS + 1])


def _deliver(answer: Answer, args: argparse.Namespace) -> None:
    try:
        if args.csv is not None:
            check_output(args.csv, args, _is_own_table)  # a file may have appeared meanwhile
            answer.save_csv(args.csv)
    finally:  # neither a bad file nor a closed pipe loses the other output
        if args.json:
            data = to_data(answer)
            if isinstance(answer, Report):
                del data["records"]
            say_json(data)
        else:
            say(answer)
