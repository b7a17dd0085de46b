"""Every error that the library raises. After any of them, nothing has changed."""

import importlib
import re
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import attrs

# Control characters but the line break, lone surrogates, and the marks that reorder text.
_UNPRINTABLE = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_MAX_QUOTE_LENGTH = 120


def printable(text: str) -> str:
    """Spell out the characters that could steer a terminal, as in `\\x1b`."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(value: object) -> str:
    """Show a user's value in a message: on one line, and cut if it is long."""
    if isinstance(value, int) and value.bit_length() > 256:
        return "a huge number"  # Python refuses to print the longest ones
    text = repr(value)
    return text if len(text) <= _MAX_QUOTE_LENGTH else text[:_MAX_QUOTE_LENGTH] + "..."


@attrs.frozen
class Problem:
    """One thing that is wrong with a file or a roster.

    Attributes:
        rule: A stable id for the kind of problem, such as `unknown-key`. Programs should test this,
            because the wording of the message may change.
        message: What is wrong, in words for a person.
        line: The line of the file or the row of the sheet, counted from 1. It is `None` if the
            problem has no single place.
    """

    rule: str
    message: str = attrs.field(converter=printable)
    line: int | None = None

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"


class TabletopError(Exception):
    """The base of all the library's errors. Catch it to catch any of them.

    A call that raises one of these errors has changed nothing. They can all be pickled.

    Attributes:
        rule: A stable id for the kind of error. An `IllegalAction` has that of the broken rule.

    Args:
        message: What is wrong. Control characters in it are spelled out, so it is safe to print.
    """

    rule: str = "error"

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))

    def __reduce__(self) -> tuple[Any, ...]:
        # The default calls the constructor with `args`, which fits none of the subclasses.
        return _restore, (type(self), self.args), self.__dict__


def _restore(kind: type[TabletopError], args: tuple[object, ...]) -> TabletopError:
    error = kind.__new__(kind)
    Exception.__init__(error, *args)
    return error


class NotationError(TabletopError):
    """Some text could not be read as a move, a card, a unit, an outcome or dice.

    Args:
        message: What could not be read. The suggestions are added to it as a question.
        suggestions: The names that the writer may have meant, with the likeliest first. The error
            keeps them as a tuple, in `.suggestions`.
    """

    rule = "notation"

    def __init__(self, message: str, suggestions: Iterable[str] = ()) -> None:
        self.suggestions = tuple(suggestions)
        if self.suggestions:
            message += f". Did you mean {' or '.join(map(quoted, self.suggestions))}?"
        super().__init__(message)


class IllegalAction(TabletopError):
    """The rules forbid a move or an entry, or it comes at the wrong moment.

    Attributes:
        rule: A stable id for the rule that was broken, such as `not-in-hand`. Programs should test
            this, because the wording of the message may change.
        message: Why it is not allowed, in words for a player. Read it with `str(error)`.
        step: If `Game.correct` raised the error, the index in `Game.log` of the step at which the
            correction failed. Otherwise it is `None`.
    """

    step: int | None = None

    def __init__(self, rule: str, message: str) -> None:
        self.rule = rule
        super().__init__(message)


class FileError(TabletopError):
    """A file cannot be read or written, has mistakes in it, or is too large.

    Attributes:
        problems: Everything that is wrong, as a tuple of `Problem`. The message has a line for
            each.
        path: The name of the file, or `None` if the text did not come from a file.
        line: The line of the first problem, or `None` if it has no line.
    """

    def __init__(self, problems: Problem | Iterable[Problem], path: object = None) -> None:
        self.problems = (problems,) if isinstance(problems, Problem) else tuple(problems)
        self.path = None if path is None else str(path)
        self.line = self.problems[0].line
        place = "" if self.path is None else f"{self.path}: "
        super().__init__("\n".join(f"{place}{problem}" for problem in self.problems))


class OptionError(TabletopError, ValueError):
    """An argument or an option is wrong. The message says what is allowed.

    It is also a `ValueError`.
    """

    rule = "option"


class MissingExtra(TabletopError, ImportError):
    """A feature needs an optional dependency that is not installed.

    The message gives the command that installs it. This error is also an `ImportError`.

    Args:
        extra: The name of the extra to install, such as `pdf`. The error keeps it in `.extra`.
        purpose: The feature that needs it, as the words that begin the message.
    """

    def __init__(self, extra: str, purpose: str) -> None:
        self.extra = extra
        super().__init__(
            f"{purpose} needs the {extra!r} extra. In your clone of the project, run: "
            f'pip install ".[{extra}]"'
        )


class FileWarning(UserWarning):
    """A file was read, but something in it was ignored or guessed.

    To refuse such files, call `warnings.simplefilter("error", FileWarning)`.
    """


def require(module: str, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say which extra brings it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingExtra(extra, purpose) from error
