"""`tabletop-aids template`."""

import argparse
import io
import sys

from tabletop_aids.cli.common import add_own_ruleset_argument, own_ruleset, say
from tabletop_aids.cli.parser import Parser
from tabletop_aids.display import Table, to_text
from tabletop_aids.errors import OptionError
from tabletop_aids.files.csv.text import BYTE_ORDER_MARK
from tabletop_aids.kernel.names import Names, join_words
from tabletop_aids.play.options import examples, file_kinds


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "kind", nargs="?", help="a kind of file or a shipped scenario; leave it out to list them"
    )
    parser.add_flag("--csv", "print CSV for a spreadsheet instead of YAML")
    add_own_ruleset_argument(parser)


def run(args: argparse.Namespace) -> int:
    rules = own_ruleset(args)
    kinds = file_kinds(rules)
    tabular = [kind for kind in kinds if kind.to_csv]
    if args.kind is None:
        listed = tabular if args.csv else kinds
        rows = tuple((kind.name, kind.description, ", ".join(kind.examples())) for kind in listed)
        say(to_text(Table(("Kind", "Holds", "Shipped"), rows)))
        return 0
    shipped = examples(rules)
    found = {name: shipped[name] for name in shipped} | {k.name: (k, k.template()) for k in kinds}
    kind, text = Names("kind of file", found).option(args.kind)
    if not args.csv:
        say(text.rstrip("\n"))
    elif kind.to_csv:
        _write_for_excel(kind.to_csv(text))
    else:
        names = join_words(each.name for each in tabular)
        raise OptionError(f"{kind.name} has no CSV form; the kinds that have one are {names}")
    return 0


def _write_for_excel(table: str) -> None:
    """Write UTF-8 with a byte-order mark, whatever the terminal's encoding is."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # on Windows, redirected output is not UTF-8
    say(BYTE_ORDER_MARK + table.rstrip("\n"))
