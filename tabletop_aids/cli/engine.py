"""`tabletop-aids engine`."""

import argparse
import contextlib
import sys

from tabletop_aids.adapters.engine import Engine
from tabletop_aids.cli.common import add_house_rule_argument
from tabletop_aids.cli.parser import Parser
from tabletop_aids.cli.user_code import house_rule_class, ruleset_class


def add_arguments(parser: Parser) -> None:
    parser.epilog = 'Try the line: {"jsonrpc": "2.0", "id": 1, "method": "rulesets"}'
    parser.add_list("--ruleset", "FILE.py:Class", "also serve a ruleset of your own")
    add_house_rule_argument(parser)


def run(args: argparse.Namespace) -> int:
    replies = sys.stdout.buffer
    with contextlib.redirect_stdout(sys.stderr):  # what a ruleset prints is no reply
        rulesets = map(ruleset_class, args.ruleset)
        engine = Engine(rulesets=rulesets, house_rules=map(house_rule_class, args.house_rule))
        engine.serve(sys.stdin.buffer, replies)
    return 0
