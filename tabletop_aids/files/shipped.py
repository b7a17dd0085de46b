"""The card lists and tables that come with the library."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from tabletop_aids.errors import FileError, Problem, quoted
from tabletop_aids.kernel.names import Names, join_words

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable


T = TypeVar("T")


class ShippedFiles(Generic[T]):
    """Shipped files `NAME.yaml` of one kind, each parsed on first use. The first is the default."""

    def __init__(
        self,
        subpackage: str,
        names: tuple[str, ...],
        loads: Callable[[str, None], T],
        kind: str = "scenario",
    ) -> None:
        self._kind = kind
        self.names = names
        self._subpackage = subpackage
        self._loads = loads
        self._parsed: dict[str, T] = {}

    def load(self, name: str | None = None) -> T:
        """Give a file's value. Its name may have spaces for dashes."""
        typed = re.sub(r"[\s_]+", "-", name.strip()) if isinstance(name, str) else name
        found = self.names[0] if typed is None else Names.of(self._kind, self.names).option(typed)
        if found not in self._parsed:
            self._parsed[found] = self._loads(self._text(found), None)
        return self._parsed[found]

    def template(self) -> str:
        return self._text(self.names[0])

    def texts(self) -> dict[str, str]:
        return {name: self._text(name) for name in self.names}

    def _text(self, name: str) -> str:
        return shipped_text(self._subpackage, f"{name}.yaml")


def shipped_names(subpackage: str) -> tuple[str, ...]:
    """Give the names of a ruleset's shipped files, in order and with their extensions."""
    folder = _root() / subpackage
    files = folder.iterdir() if folder.is_dir() else ()
    return tuple(sorted(f.name for f in files if f.is_file() and not f.name.startswith((".", "_"))))


def shipped_text(subpackage: str, filename: str) -> str:
    names = shipped_names(subpackage)
    if filename not in names:
        message = f"{subpackage} ships no file {quoted(filename)}; it has {join_words(names)}"
        raise FileError(Problem("cannot-read", message))
    return (_root() / subpackage / filename).read_text(encoding="utf-8")


def _root() -> "Traversable":
    package = Path(__file__).parents[1]
    # The data is inside an installed package, and beside it in a checkout.
    for folder in (package / "data", package.parent / "data"):
        if folder.is_dir():
            return folder
    from importlib import resources  # slow to import, and needed only inside a zip file

    return resources.files("tabletop_aids.data")
