"""`tabletop-aids schema`."""

import argparse

from tabletop_aids.adapters.schemas import schema, schema_names
from tabletop_aids.cli.common import say, say_json
from tabletop_aids.cli.parser import Parser
from tabletop_aids.display import Table, to_text


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "name", nargs="?", help="such as berlin-cards or berlin-view; leave it out to list them"
    )


def run(args: argparse.Namespace) -> int:
    if args.name is None:
        say(to_text(Table(("Schema", "Describes"), tuple(schema_names().items()))))
    else:
        say_json(schema(args.name))
    return 0
