"""The parser of the command line, with a method for each usual kind of option."""

import argparse
from typing import Any, NoReturn

from tabletop_aids.errors import printable


class Parser(argparse.ArgumentParser):
    def add_flag(self, name: str, help: str) -> None:
        self.add_argument(name, action="store_true", help=help)

    def add_text(self, name: str, metavar: str, help: str) -> None:
        self.add_argument(name, metavar=metavar, help=help)

    def add_number(self, name: str, help: str, default: int | None = None) -> None:
        note = "" if default is None else f" (default: {default})"
        self.add_argument(name, type=int, default=default, help=help + note)

    def add_list(self, name: str, metavar: str, help: str, **options: Any) -> None:
        help += "; can be repeated"
        self.add_argument(name, action="append", default=[], metavar=metavar, help=help, **options)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))
