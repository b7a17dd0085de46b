"""What commands share: naming a ruleset with its options and files, and printing."""

import argparse
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from tabletop_aids.cli.parser import Parser
from tabletop_aids.cli.user_code import house_rule_class, ruleset_class
from tabletop_aids.errors import OptionError, printable, quoted
from tabletop_aids.files import to_data
from tabletop_aids.files.options import has_option
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.options import make_house_rule, make_rules

if TYPE_CHECKING:
    from tabletop_aids.play.game import Game

Settings: TypeAlias = list[tuple[str, str]]


def say(text: object = "") -> None:
    """Print a line that cannot steer the terminal."""
    print(printable(str(text)))


def say_json(value: object) -> None:
    """Print any public value as JSON."""
    print(json.dumps(to_data(value), indent=2))


def say_result(args: argparse.Namespace, data: object, words: object = None) -> None:
    """Print `data` as JSON if `--json` is given. Otherwise print `words`, or else its own text."""
    if args.json:
        say_json(data)
    else:
        say(data if words is None else words)


def add_rules_arguments(parser: Parser, *, optional: bool = False) -> None:
    """Add the ruleset's name, `--house-rule`, `--set`, `--file` and `--sheet`."""
    parser.add_argument(
        "ruleset",
        nargs="?" if optional else None,
        help="the game's name or alias, such as berlin, or a ruleset of your own as FILE.py:Class",
    )
    add_house_rule_argument(parser)
    parser.add_list(
        "--set",
        "OPTION=VALUE",
        "change an option that `tabletop-aids rulesets NAME` lists, or a value in the game's "
        "files, such as scenario.target",
    )
    parser.add_list(
        "--file",
        "FILE",
        "a file of your own cards, tables or scenario, or the name of a shipped scenario",
    )
    add_sheet_argument(parser)


def add_sheet_argument(parser: Parser) -> None:
    parser.add_list("--sheet", "NAME", "read only this sheet of a workbook")


def rules_from(args: argparse.Namespace) -> AnyRules:
    """Make the rules that `add_rules_arguments` asked for."""
    return rules_named(args.ruleset, args.set, args.file, args.house_rule, args.sheet)


def rules_named(
    ruleset: str,
    changes: Sequence[str],
    paths: Sequence[str],
    house_rules: Sequence[str] = (),
    sheet: Sequence[str] | None = None,
) -> AnyRules:
    """Make rules from the texts of `--set`, `--file`, `--house-rule` and `--sheet`.

    The options of the rules and of the house rules go to their constructors. Those that lie deeper
    are changed afterwards, so that they apply to what the files gave.
    """
    settings, added = list(map(setting, changes)), []
    for house_rule in map(house_rule_class, house_rules):
        own, settings = _own_settings(house_rule, settings, f"{house_rule.name}.")
        added.append(make_house_rule(house_rule, own))
    kind = ruleset_class(ruleset)
    own, settings = _own_settings(kind, settings)
    rules = make_rules(kind, settings=own, paths=paths, sheet=sheet)
    if added:
        from tabletop_aids.play.house.ruleset import with_house_rules  # slow to import

        rules = with_house_rules(rules, *added)
    if settings:
        from tabletop_aids.cli.settings import with_settings  # slow to import

        rules = with_settings(rules, settings)
    return rules


def _own_settings(cls: type, settings: Settings, prefix: str = "") -> tuple[Settings, Settings]:
    """Split off the settings that name a field of `cls` after `prefix`, and take the prefix off."""
    own, others = [], []
    for name, text in settings:
        if name.startswith(prefix) and has_option(cls, name.removeprefix(prefix)):
            own.append((name.removeprefix(prefix), text))
        else:
            others.append((name, text))
    return own, others


def add_house_rule_argument(parser: Parser) -> None:
    parser.add_list("--house-rule", "FILE.py:Class", "add a house rule of your own")


def add_save_arguments(parser: Parser) -> None:
    """Add the flags that give the code which a save may need."""
    add_own_ruleset_argument(parser)
    add_house_rule_argument(parser)


def add_own_ruleset_argument(parser: Parser) -> None:
    """Add `--ruleset`, to a command that otherwise looks among the installed ones."""
    parser.add_text("--ruleset", "FILE.py:Class", "use a ruleset of your own")


def own_ruleset(args: argparse.Namespace) -> AnyRules | None:
    """Give the ruleset that `--ruleset` names, if any, with its default options."""
    return ruleset_class(args.ruleset)() if args.ruleset else None


def save_from(args: argparse.Namespace, text: str, path: str) -> "Game[AnyRules]":
    """Open a save, with the ruleset and the house rules that the command line gives."""
    from tabletop_aids.play.loading import read_save  # slow to import

    kind = ruleset_class(args.ruleset) if args.ruleset else None
    return read_save(text, path, kind, list(map(house_rule_class, args.house_rule)))


def setting(text: str) -> tuple[str, str]:
    """Split `NAME=VALUE`."""
    name, equals, value = text.partition("=")
    if not equals:
        raise OptionError(f"write NAME=VALUE, not {quoted(text)}")
    return name.strip(), value.strip()
