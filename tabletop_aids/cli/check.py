"""`tabletop-aids check`."""

import argparse
import warnings
from collections.abc import Sequence

from tabletop_aids import files
from tabletop_aids.cli import common
from tabletop_aids.cli.common import say
from tabletop_aids.cli.fire import STATE_FORMAT, describe_state
from tabletop_aids.cli.parser import Parser
from tabletop_aids.errors import FileError, OptionError, Problem
from tabletop_aids.files.nodes import MAX_PROBLEMS
from tabletop_aids.files.stored import MAX_STORED_BYTES
from tabletop_aids.files.workbooks.loading import with_sheets
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import Names, pluralize
from tabletop_aids.play.options import file_kinds, text_of
from tabletop_aids.play.registry import default_rules
from tabletop_aids.play.save_format import SAVE_FORMAT


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "file", help="the file: cards, tables, a scenario, a map, a roster, an army list or a save"
    )
    parser.add_argument(
        "--kind", help="read it as this kind of file; `tabletop-aids template` lists the kinds"
    )
    parser.add_list(
        "--file",
        "OTHER",
        "check it with these cards, tables or scenario, in place of ours",
        dest="others",
    )
    common.add_sheet_argument(parser)
    common.add_save_arguments(parser)


def run(args: argparse.Namespace) -> int:
    text = files.read_document(args.file, limit=MAX_STORED_BYTES)
    description, problems = _check(args, text)
    verdict = pluralize(len(problems), "problem") if problems else "no problems"
    if len(problems) > MAX_PROBLEMS:
        verdict = f"more than {MAX_PROBLEMS} problems"
    say(f"{args.file}: {description}: {verdict}")
    for problem in problems:
        say(f"  {problem} [{problem.rule}]")
    return 1 if problems else 0


def _check(args: argparse.Namespace, text: str) -> tuple[str, Sequence[Problem]]:
    def describe_save(text: str, path: str) -> str:
        game = common.save_from(args, text, path)
        return f" of {game.rules.name}, {pluralize(len(game.log), 'step')} long"

    path = args.file
    # A state file has a "format" too, so it is looked for first.
    for stored, describe in ((STATE_FORMAT, describe_state), (SAVE_FORMAT, describe_save)):
        if args.kind is None and stored.matches(text):
            if args.others or args.sheet:
                raise OptionError(f"a {stored.name} is checked alone, without --file or --sheet")
            try:
                return f"a {stored.name}{describe(text, path)}", ()
            except FileError as error:
                return f"a {stored.name}", error.problems
    own = common.own_ruleset(args)
    kinds = file_kinds(own)
    if args.kind is None:
        kind = files.recognise(kinds, text, path)
    else:
        kind = Names("kind of file", {kind.name: kind for kind in kinds}).option(args.kind)
    description = f"{kind.name} ({kind.description})"
    rules = own or next(r for r in default_rules() if kind.name in _kinds_by_name(r))
    others = [(text_of(rules, other), other) for other in args.others]
    (text, _), *others = with_sheets([(text, path), *others], args.sheet)
    options: dict[str, object] = {}
    for other in others:
        other_kind = files.recognise(file_kinds(rules), *other)
        if other_kind.option in (None, kind.option, *options):
            raise OptionError(
                f"{other[1]} is a {other_kind.name} file, which cannot go with {path}"
            )
        options[str(other_kind.option)] = other_kind.loads(*other)
    with warnings.catch_warnings(record=True) as caught:
        try:
            problems = _problems(kind, text, path, rules, options)
        except FileError as error:
            problems = error.problems
    for warning in caught:  # a reader may warn of what is listed as a problem anyway
        if not str(warning.message).endswith(tuple(problem.message for problem in problems)):
            warnings.warn(warning.message, stacklevel=1)
    return description, problems


def _problems(
    kind: files.FileKind, text: str, path: str, rules: AnyRules, options: dict[str, object]
) -> Sequence[Problem]:
    """Check a file, together with the `options` that other files give to the `rules`."""
    if options and kind.option:
        options = options | {kind.option: kind.loads(text, path)}
        try:
            type(rules)(**options)
        except OptionError as error:
            return [Problem("does-not-fit", line) for line in str(error).splitlines()]
        return ()
    if options:
        usual = _kinds_by_name(rules)[kind.name]
        kind = _kinds_by_name(type(rules)(**options))[kind.name]
        if kind is usual:
            raise OptionError(f"a {kind.name} file is checked alone, so leave out --file")
    value = kind.loads(text, path)
    return kind.problems(value) if kind.problems else ()


def _kinds_by_name(rules: AnyRules) -> dict[str, files.FileKind]:
    return {kind.name: kind for kind in file_kinds(rules)}
