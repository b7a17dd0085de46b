"""`tabletop-aids aid`."""

import argparse

from tabletop_aids import files
from tabletop_aids.aids.aid import aids_of, describe_aid, find_aid
from tabletop_aids.aids.parameters import FileText
from tabletop_aids.aids.replies import HELP_WORDS, answer, listing, reply, wants_help
from tabletop_aids.cli.common import add_rules_arguments, rules_from, say, say_json, say_result
from tabletop_aids.cli.parser import Parser
from tabletop_aids.errors import FileError, OptionError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.registry import ALIASES, default_rules


def add_arguments(parser: Parser) -> None:
    parser.usage = "%(prog)s [RULESET [NAME [VALUE ...]]] [--set ...] [--file FILE] [--json]"
    parser.epilog = (
        "Without a name, the aids are listed. `tabletop-aids aid RULESET NAME --help` explains "
        "one. Example: tabletop-aids aid surdu odds rifle=3 LMG 5 18 trees"
    )
    add_rules_arguments(parser, optional=True)
    parser.add_flag("--json", "print JSON instead")
    parser.add_argument(
        "words",
        nargs=argparse.REMAINDER,
        metavar="NAME ...",
        help="the calculator's name, and then its values",
    )


def run(args: argparse.Namespace) -> int:
    words = _take_own_flags(args)
    if args.ruleset is None:
        offering = [rules for rules in default_rules() if aids_of(rules)]
        data = {rules.name: list(map(describe_aid, aids_of(rules))) for rules in offering}
        say_result(args, data, "\n\n".join(listing(each, _command_for(each)) for each in offering))
        return 0
    rules = _rules(args)
    if not args.json:
        say(reply(rules, words, _command_for(rules), open_file))
    elif not words or words[0] in HELP_WORDS:
        say_json(list(map(describe_aid, aids_of(rules))))
    elif wants_help(words[1:]):
        say_json(describe_aid(find_aid(rules, words[0])))
    else:
        say_json(answer(find_aid(rules, words[0]), words[1:], _command_for(rules), open_file))
    return 0


def _take_own_flags(args: argparse.Namespace) -> list[str]:
    """Move this command's flags from among an aid's words into `args`, and give the rest."""
    parser = argparse.ArgumentParser("tabletop-aids aid", add_help=False, allow_abbrev=False)
    parser.add_argument("--set", action="append")
    parser.add_argument("--file", action="append")
    parser.add_argument("--json", action="store_true")
    return parser.parse_known_args(args.words, args)[1]


def _rules(args: argparse.Namespace) -> AnyRules:
    try:
        return rules_from(args)
    except FileError as error:
        if error.problems[0].rule != "unknown-kind":
            raise
        advice = (
            "--file is for files that change the rules. To give an aid a map or a roster, write "
            "the file's name without --file."
        )
        raise OptionError(f"{error}\n{advice}") from None


def _command_for(rules: AnyRules) -> str:
    return f"tabletop-aids aid {next(iter(ALIASES.get(rules.name, ())), rules.name)}"


def open_file(path: str) -> FileText:
    """Read a file that was named as one of an aid's values."""
    return FileText(files.read_document(path), path)
