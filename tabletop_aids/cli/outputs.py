"""Deciding which files a command may replace. Each command asks here before it starts work."""

import argparse
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from tabletop_aids.cli.parser import Parser
from tabletop_aids.cli.user_code import code_file
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.files import resolve_path
from tabletop_aids.files.text import file_failure
from tabletop_aids.files.writing import is_same_file, real_path


def add_force_argument(parser: Parser) -> None:
    parser.add_flag(
        "--force", "replace the file to write whatever it holds, unless this command also reads it"
    )


def check_output(
    name: str,
    args: argparse.Namespace | None = None,
    is_earlier_output: Callable[[Path], bool] = lambda _: False,
    *,
    advice: str = "name another file, or replace it with --force",
) -> None:
    """Refuse a file that cannot be written, or whose contents the user may want to keep.

    `args` names the inputs, and may have `--force`. `is_earlier_output` says whether a file is
    plainly this command's own work. Decks, rosters and saves never are, since people edit them.
    """
    file = resolve_path(name)
    try:
        if file.is_dir():
            raise OptionError(f"{quoted(name)} is a folder; give the name of a file")
        if file.exists() and not file.is_file():
            return  # a pipe or device keeps nothing
        if args is not None and any(is_same_file(file, each) for each in _inputs(args)):
            raise OptionError(f"{quoted(name)} is an input of this command; name another file")
        places = (real_path(file).parent, file)
        if any(each.exists() and not os.access(each, os.W_OK) for each in places):
            raise PermissionError("it or its folder is read-only")
        forced = args is not None and args.force
        if file.exists() and file.stat().st_size and not (forced or is_earlier_output(file)):
            raise OptionError(f"{quoted(name)} exists: {advice}")
    except OptionError:
        raise
    except (OSError, ValueError) as error:
        raise file_failure("write", file, error) from error


def _inputs(args: argparse.Namespace) -> Iterator[str]:
    for flag in ("file", "font", "ruleset", "house_rule"):
        given = getattr(args, flag, None) or []
        names = [given] if isinstance(given, str) else given
        yield from names if flag in ("file", "font") else filter(None, map(code_file, names))
    if folder := getattr(args, "pictures", None):
        # An earlier PDF may well lie among the pictures, and is judged like any other.
        yield from (str(each) for each in resolve_path(folder).glob("*") if each.suffix != ".pdf")
