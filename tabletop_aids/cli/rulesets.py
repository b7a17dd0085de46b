"""`tabletop-aids rulesets`."""

import argparse
import inspect
import json

import attrs

from tabletop_aids.cli.common import say
from tabletop_aids.cli.parser import Parser
from tabletop_aids.cli.user_code import ruleset_class
from tabletop_aids.display import Facts, Panel, Table, to_text
from tabletop_aids.files.typed.docstrings import first_paragraph
from tabletop_aids.kernel.numbers import Number
from tabletop_aids.play.options import file_kinds, simple_options
from tabletop_aids.play.registry import SHIPPED, default_rules


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "ruleset", nargs="?", help="a game whose seats, options, bots and files to show"
    )


def run(args: argparse.Namespace) -> int:
    say(to_text(_overview() if args.ruleset is None else _details(args.ruleset)))
    return 0


def _overview() -> Table:
    rows = [
        (name, ", ".join(each.aliases), ", ".join(each.seats)) for name, each in SHIPPED.items()
    ]
    rows += [(rules.name, "", ", ".join(rules.seats)) for rules in default_rules(skip=SHIPPED)]
    return Table(("Ruleset", "Aliases", "Seats"), tuple(rows))


def _details(name: str) -> Panel:
    from tabletop_aids.analysis.bots.lookup import bot_names  # slow to import

    rules = ruleset_class(name)()
    facts = {
        "Seats": rules.seats,
        "Decks and dice": rules.sources,
        "Bots": bot_names(rules),
        "Files": [kind.name for kind in file_kinds(rules)],
    }
    pairs = tuple((label, ", ".join(values)) for label, values in facts.items() if values)
    options = tuple((key, json.dumps(value)) for key, value in simple_options(rules).items())
    numbers = tuple(map(_number, rules.number_kinds()))
    tables = (
        Table(("Option", "Default"), options),
        Table(("Number", "Facts", "Meaning"), numbers, "Numbers that a house rule can modify"),
        Table((), tuple((form,) for form in rules.adjustments()), "Adjustments"),
    )
    return Panel(rules.name, (Facts(pairs), *(table for table in tables if table.rows)))


def _number(kind: type[Number]) -> tuple[str, str, str]:
    facts = (field.name for field in attrs.fields(kind) if not field.inherited)
    return kind.name, ", ".join(facts), first_paragraph(inspect.getdoc(kind))
