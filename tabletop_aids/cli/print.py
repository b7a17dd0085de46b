"""`tabletop-aids print`."""

import argparse
import re

from tabletop_aids import files
from tabletop_aids.adapters.pdf import print_cards, print_forms
from tabletop_aids.adapters.pdf.document import is_own_pdf
from tabletop_aids.cli.common import add_rules_arguments, rules_from, say
from tabletop_aids.cli.outputs import add_force_argument, check_output
from tabletop_aids.cli.parser import Parser
from tabletop_aids.cli.user_code import ruleset_class
from tabletop_aids.display import Panel
from tabletop_aids.display.reference import REFERENCE
from tabletop_aids.errors import FileError, OptionError, quoted
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import pluralize
from tabletop_aids.play.options import file_kinds

_AMENDMENTS = "amendments"


def add_arguments(parser: Parser) -> None:
    add_rules_arguments(parser)
    parser.add_argument("output", help="the PDF to write")
    parser.add_flag("--reference", "print the game's reference sheet instead of its cards")
    parser.add_flag(
        "--amendments",
        "print only the sheet of amendments, for an owner of the game that they amend",
    )
    parser.add_argument("--paper", default="a4", help="a4 (the default) or letter")
    parser.add_flag("--backs", "add backs, to print on both sides")
    parser.add_argument(
        "--back-offset",
        type=_offset,
        metavar="X,Y",
        help="move the backs X millimetres to the right and Y down, to line them up with the faces",
    )
    # Before Python 3.14, argparse would take the value in "--back-offset -1,2" for a flag.
    parser._negative_number_matcher = re.compile(r"-\.?\d")  # noqa: SLF001
    parser.add_text("--pictures", "FOLDER", "PNG or JPEG files that are named after the cards")
    parser.add_text("--font", "PATH", "a TrueType font, for letters that the built-in font lacks")
    add_force_argument(parser)
    parser.epilog = "To print a side's forms filled in, give their file with --file."


def run(args: argparse.Namespace) -> int:
    check_output(args.output, args, is_own_pdf)
    rules, sheets = _rules_and_filled_forms(args)
    sheets += [_sheet(rules, name) for name in (REFERENCE, _AMENDMENTS) if getattr(args, name)]
    given = {name: getattr(args, name) for name in ("backs", "back_offset", "pictures")}
    for_cards = {name: value for name, value in given.items() if value not in (None, False)}
    if not sheets and rules.card_faces():
        pages = print_cards(rules, args.output, paper=args.paper, font=args.font, **for_cards)
    elif not (sheets or rules.forms()):
        raise OptionError(f"{rules.name} has no cards or forms to print")
    elif for_cards:
        flag = next(iter(for_cards)).replace("_", "-")
        raise OptionError(f"--{flag} is for cards, so it cannot be used for a sheet or a form")
    else:
        pages = print_forms(sheets or rules, args.output, paper=args.paper, font=args.font)
    say(f"Wrote {pluralize(pages, 'page')} to {args.output}.")
    if args.reference and not args.amendments and _AMENDMENTS in rules.forms():
        say("If you own the base game, --amendments prints only what you need.")
    return 0


def _offset(text: str) -> tuple[float, float]:
    try:
        x, y = map(float, text.split(","))
    except ValueError:
        message = f"expected two numbers of millimetres, such as 1.5,-2, not {quoted(text)}"
        raise argparse.ArgumentTypeError(message) from None
    return x, y


def _rules_and_filled_forms(args: argparse.Namespace) -> tuple[AnyRules, list[Panel]]:
    """Make the rules from the files that set options, and read the other files as forms."""
    plain = ruleset_class(args.ruleset)()
    filled = [path for path in args.file if _is_filled_form(plain, path)]
    data = [path for path in args.file if path not in filled]
    rules = rules_from(argparse.Namespace(**vars(args) | {"file": data}))
    return rules, [rules.filled_form(files.read_document(path), path) for path in filled]


def _is_filled_form(rules: AnyRules, path: str) -> bool:
    if not rules.takes_move_files:
        return False
    try:
        # A pipe can be read only once, so it is left for the rules.
        if not files.resolve_path(path).is_file():
            return False
        return not files.recognise(file_kinds(rules), files.read_document(path), path).option
    except FileError:
        return False  # making the rules reports what is wrong with the file


def _sheet(rules: AnyRules, name: str) -> Panel:
    forms = rules.forms()
    if name not in forms:
        raise OptionError(
            f"{rules.name} has no {name} sheet. A ruleset gets one from a method forms() that "
            f"gives a Panel under the name {name!r}"
        )
    return forms[name]
