"""What is wrong with a value in a file, and where. Faults gather on the way up to the root."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from tabletop_aids.errors import OptionError, Problem, quoted
from tabletop_aids.files.nodes import Node, shown

Step: TypeAlias = str | int


class InvalidAt(OptionError):
    """An error about one part of a value, such as `at=("axis", 3)`.

    Raised while the value is built from a file, it is reported on that part's line.
    """

    def __init__(self, message: str, *, at: Iterable[Step]) -> None:
        self.at = (at,) if isinstance(at, str) else tuple(at)
        super().__init__(message)


@attrs.frozen
class Fault:
    """A problem that does not know its whole place yet. `text` follows the name of the place."""

    rule: str
    text: str
    line: int | None
    at: tuple[Step, ...] = ()
    meant: str | None = None  # the field that an unknown key is a near miss of

    def problem(self, root: str) -> Problem:
        """Put the place before the text. `root` names the whole value."""
        place = "".join(map(_spelt, self.at)).removeprefix(".")
        if self.text.startswith(":"):
            message = place + self.text if place else self.text.removeprefix(": ")
        else:
            message = f"{place or root} {self.text}"
        return Problem(self.rule, message, self.line)


class Invalid(Exception):
    """Carries faults out of a hook. It never leaves this layer."""

    def __init__(self, *faults: Fault) -> None:
        self.faults = faults

    def under(self, step: Step) -> list[Fault]:
        """Give the faults as the value that holds this one at `step` sees them."""
        return [Fault(each.rule, each.text, each.line, (step, *each.at)) for each in self.faults]


def mismatch(node: Node, wanted: str, hint: str = "") -> Invalid:
    return Invalid(Fault("wrong-type", f"must be {wanted}, not {shown(node)}{hint}", node.line))


def given_twice(key: Node, step: Step) -> Fault:
    return Fault("duplicate-key", "is given twice", key.line, (step,))


def _spelt(step: Step) -> str:
    return f".{step}" if isinstance(step, str) and step.isidentifier() else f"[{quoted(step)}]"
