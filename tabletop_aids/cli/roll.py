"""`tabletop-aids roll`."""

import argparse

from tabletop_aids.cli.common import say
from tabletop_aids.cli.parser import Parser
from tabletop_aids.kernel.dice import Dice


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "dice",
        nargs="+",
        help="such as 3d6+1, 4d6kh3, '6d6ro1>=4' (count the hits) or '(2d6)>=7' (test the total); "
        "put single quotes around any of < > ( ) * !, which the shell would read itself",
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument(
        "--detail", action="store_true", help="show every die, and mark those rerolled or dropped"
    )
    output.add_argument(
        "--odds",
        action="store_true",
        help='give the exact odds instead, with "at least" and "at most"',
    )
    parser.add_number("--seed", "a number that fixes the dice, to repeat a roll")


def run(args: argparse.Namespace) -> int:
    dice = Dice(" ".join(args.dice), seed=args.seed)
    if args.odds:
        say(dice.odds())
    else:
        say(dice.roll_in_detail() if args.detail else dice.roll())
    return 0
