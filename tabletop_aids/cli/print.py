"""`tabletop-aids print`."""

import argparse

from tabletop_aids import files
from tabletop_aids.adapters.pdf import print_cards, print_forms
from tabletop_aids.adapters.pdf.document import is_own_pdf
from tabletop_aids.cli.common import add_rules_arguments, rules_from, say
from tabletop_aids.cli.outputs import add_force_argument, check_output
from tabletop_aids.cli.user_code import ruleset_class
from tabletop_aids.display import Panel
from tabletop_aids.display.reference import REFERENCE
from tabletop_aids.errors import FileError, OptionError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import pluralize
from tabletop_aids.play.options import file_kinds


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_rules_arguments(parser)
    parser.add_argument("output", help="the PDF to write")
    parser.add_argument(
        "--reference",
        action="store_true",
        help="print the game's reference sheet instead of its cards",
    )
    parser.add_argument("--paper", default="a4", help="a4 (the default) or letter")
    parser.add_argument("--backs", action="store_true", help="add backs, to print on both sides")
    parser.add_argument(
        "--font", metavar="PATH", help="a TrueType font, for letters that the built-in font lacks"
    )
    add_force_argument(parser)
    parser.epilog = "To print a side's forms filled in, give their file with --file."


def run(args: argparse.Namespace) -> int:
    if args.reference and args.backs:
        raise OptionError("--backs is for cards, so it cannot be used with --reference")
    check_output(args.output, args, is_own_pdf)
    rules, sheets = _rules_and_filled_forms(args)
    if args.reference:
        sheets.append(_reference(rules))
    if sheets:
        pages = print_forms(sheets, args.output, paper=args.paper, font=args.font)
    elif rules.card_faces():
        pages = print_cards(rules, args.output, paper=args.paper, backs=args.backs, font=args.font)
    elif rules.forms():
        pages = print_forms(rules, args.output, paper=args.paper, font=args.font)
    else:
        raise OptionError(f"{rules.name} has no cards or forms to print")
    say(f"Wrote {pluralize(pages, 'page')} to {args.output}.")
    return 0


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


def _reference(rules: AnyRules) -> Panel:
    forms = rules.forms()
    if REFERENCE not in forms:
        raise OptionError(
            f"{rules.name} has no reference sheet. A ruleset gets one from a method forms() that "
            f"gives a Panel under the name {REFERENCE!r}"
        )
    return forms[REFERENCE]
