"""`tabletop-aids balance`."""

import argparse
import contextlib
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tabletop_aids.analysis.balance import Balance, balance
from tabletop_aids.analysis.bots.lookup import bot
from tabletop_aids.analysis.card_lists import HOW_TO_DECLARE, card_lists
from tabletop_aids.analysis.nested_options import find_option
from tabletop_aids.analysis.simulation.running import Interrupted
from tabletop_aids.cli import runs
from tabletop_aids.cli.common import add_rules_arguments, rules_from, say, say_json
from tabletop_aids.cli.outputs import add_force_argument, check_output
from tabletop_aids.cli.parser import Parser
from tabletop_aids.display.columns import one_line
from tabletop_aids.errors import FileWarning, OptionError, TabletopError, quoted
from tabletop_aids.files import FileKind, GuardedFile, dump_yaml, to_data, write_text
from tabletop_aids.files.csv.text import BYTE_ORDER_MARK
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import join_words, normalize_name
from tabletop_aids.play.options import file_kinds

_OTHER_FORMS = (".tsv", ".json", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def add_arguments(parser: Parser) -> None:
    add_rules_arguments(parser)
    runs.add_run_arguments(parser)
    parser.add_number(
        "--games",
        "how many games to play to measure the deck, before the changes and again after",
        default=4000,
    )
    parser.add_list(
        "--only",
        "NAME",
        "change only this deck or card, such as allies or Tiger, or a card's own number, "
        "such as Tiger.attack",
    )
    parser.add_flag("--keep-size", "only swap copies, so that each deck keeps its size")
    parser.add_text(
        "--second-bot",
        "BOT",
        "the bot that plays the result once more (default: random, or greedy if that did not "
        "balance it)",
    )
    parser.add_number("--max-changes", "how many numbers may change", default=6)
    parser.add_argument(
        "--tolerance",
        type=float,
        default=0.03,
        help="how far from even a seat's share of the wins may be (default: 0.03)",
    )
    parser.add_text(
        "--out",
        "FILE",
        "the file to write, as CSV if its name ends in .csv and otherwise as YAML "
        "(default: NAME-balanced.yaml)",
    )
    add_force_argument(parser)


def run(args: argparse.Namespace) -> int:
    rules = rules_from(args)
    bots, second_bot = _both_bots(args, rules)
    kind = _kind_to_write(rules, args.only)
    out = _destination(args, kind)
    _file_text(kind, rules, out, [])  # so that a refusal comes before the long search
    with runs.interrupting_on_sigterm() as terminated:
        try:
            result = balance(
                rules,
                bots,
                games=args.games,
                seed=args.seed,
                only=args.only or kind.option,
                keep_size=args.keep_size,
                second_bot=second_bot,
                max_changes=args.max_changes,
                tolerance=args.tolerance,
                workers=args.workers,
            )
        except Interrupted as stop:
            if stop.report is None:
                print("stopped during the search; nothing was written", file=sys.stderr)
            else:
                print("stopped during the last measurement", file=sys.stderr)
                _deliver(stop.report, kind, out, args)
            if terminated.is_set():
                return runs.TERMINATED
            raise
    _deliver(result, kind, out, args)
    return 0 if result.succeeded else 1


def _both_bots(args: argparse.Namespace, rules: AnyRules) -> tuple[Any, Any]:
    """Give the bots and the second bot. `--playouts` goes to the second, if that is `search`."""
    if args.playouts is None or normalize_name(args.second_bot or "") != "search":
        return runs.bots_from(rules, args.bots, args.playouts), args.second_bot
    return runs.bots_from(rules, args.bots, None), bot(rules, "search", playouts=args.playouts)


def _kind_to_write(rules: AnyRules, only: Sequence[str]) -> FileKind:
    """Find the one kind of file that holds what may change."""
    kinds = {kind.option: kind for kind in file_kinds(rules) if kind.option is not None}
    if not only:
        if not (decks := card_lists(rules).values()):
            raise OptionError(f"{rules.name} has no numbers of copies to change. {HOW_TO_DECLARE}")
        paths = [deck.path for deck in decks if deck.path[0] in kinds]
    else:
        paths = [find_option(rules, name) for name in only]
    options = list(dict.fromkeys(path[0] for path in paths))
    if not options or not kinds.keys() >= set(options):
        what = join_words(map(quoted, only)) if only else "cards with numbers of copies"
        raise OptionError(f"{rules.name} has no file that holds {what}, so there is none to mend")
    if len(options) > 1:
        raise OptionError(
            f"{join_words(options)} are in different files; choose one of them with --only"
        )
    return kinds[options[0]]


def _file_text(kind: FileKind, rules: AnyRules, out: GuardedFile, notes: Sequence[str]) -> str:
    """Write the rules' file, under some `notes`, in the form that the name of `out` asks for."""
    value = getattr(rules, str(kind.option))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FileWarning)
        text = _as_yaml(kind, value)
        if out.path.suffix.lower() == ".csv":
            return _as_csv(kind, value, text, notes)
    return "".join(f"# {one_line(note)}\n" for note in notes) + "\n" + text


def _as_yaml(kind: FileKind, value: object) -> str:
    """Write a value so that it reads back the same, and without its blank fields if it can."""
    for shorten in (True, False):
        with contextlib.suppress(TabletopError):
            text = dump_yaml(_without_blanks(to_data(value)) if shorten else value)
            if kind.loads(text, None) == value:
                return text
    raise OptionError(
        f"a {kind.name} file cannot be written as YAML; use tabletop_aids.balance in Python"
    )


def _as_csv(kind: FileKind, value: object, yaml: str, notes: Sequence[str]) -> str:
    """Turn a value's YAML into a table that reads back the same, with the notes as its title."""
    if kind.to_csv is None:
        raise OptionError(f"{kind.name} has no CSV form, so give --out a name that ends in .yaml")
    title = one_line(" ".join(f"{note.strip().removesuffix('.')}." for note in notes))
    for comment in (f"# {title}\n", ""):
        with contextlib.suppress(TabletopError):
            table = BYTE_ORDER_MARK + kind.to_csv(comment + yaml)
            if kind.loads(table, "mended.csv") == value:
                return table
    raise OptionError(
        "these cards would not read back the same from CSV, which drops spaces and line breaks at "
        "the ends of a text; give --out a name that ends in .yaml"
    )


def _without_blanks(data: object) -> object:
    if isinstance(data, dict):
        return {key: _without_blanks(each) for key, each in data.items() if each not in (None, "")}
    return list(map(_without_blanks, data)) if isinstance(data, list) else data


def _destination(args: argparse.Namespace, kind: FileKind) -> GuardedFile:
    """Name the file to write, and refuse a bad name before the long search."""
    name = args.out
    if name is None:
        source = Path(args.file[0] if len(args.file) == 1 else kind.name)
        name = str(source.parent / f"{source.stem}-balanced.yaml")
    out = GuardedFile(name)
    if out.path.suffix.lower() in _OTHER_FORMS:
        forms = "YAML or CSV" if kind.to_csv else "YAML"
        endings = ".yaml or .csv" if kind.to_csv else ".yaml"
        raise OptionError(f"the mended file is {forms}, so {quoted(name)} should end in {endings}")
    check_output(name, args, advice="name another file with --out, or replace it with --force")
    return out


def _deliver(
    result: Balance[AnyRules], kind: FileKind, out: GuardedFile, args: argparse.Namespace
) -> None:
    written = None
    try:
        # A script that names its file expects one, even if the deck was even already.
        if result.changes or (result.succeeded and args.out is not None):
            text = _file_text(kind, result.rules, out, _notes(result, args.set))
            if args.force:
                write_text(out.path, text)
            # A file that has appeared during the search is kept, and ours goes beside it.
            written = str(out.path if args.force else out.write(text).path)
    finally:  # a file that cannot be written does not lose the changes
        if args.json:
            data = to_data(result) | {"file": written}
            for report in filter(None, map(data.get, ("before", "after", "second"))):
                del report["records"]
            say_json(data)
        else:
            say(result)
            say("\nNo file was written." if written is None else f"\nWrote {written}")


def _notes(result: Balance[AnyRules], settings: Sequence[str]) -> list[str]:
    bots = join_words(dict.fromkeys(result.after.bots.values()))
    verdict = "Balanced" if result.succeeded else "NOT balanced: this is the best that was found"
    rates = ", ".join(f"{seat} {rate:.1%}" for seat, rate in result.after.rates.items())
    return [
        f"{verdict}, for {bots} play, with seed {result.seed}. Win rates: {rates}.",
        *(f"Measured with --set {each}" for each in settings),
        *(f"  {change}" for change in result.changes),
    ]
