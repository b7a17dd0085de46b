"""YAML files into typed values."""

from collections.abc import Callable
from types import NoneType
from typing import Any, TypeAlias, TypeVar, overload

from tabletop_aids.errors import FileError, Problem
from tabletop_aids.files.nodes import Node, Scalar
from tabletop_aids.files.text import StrPath
from tabletop_aids.files.typed.introspection import described, members_of
from tabletop_aids.files.typed.reader import structure_with
from tabletop_aids.files.yaml.parser import parse_leniently

T = TypeVar("T")
Prepare: TypeAlias = Callable[[Node], Node]  # writes out the short forms of a kind of file


@overload
def loads(
    cls: type[T], text: str, path: StrPath | None = None, prepare: Prepare | None = None
) -> T: ...
@overload
def loads(
    cls: object, text: str, path: StrPath | None = None, prepare: Prepare | None = None
) -> Any: ...
def loads(
    cls: object, text: str, path: StrPath | None = None, prepare: Prepare | None = None
) -> Any:
    """Read YAML as a `cls`, or raise a `FileError` with all its problems. `path` names the text.

    Examples:
        >>> loads(tuple[int, ...], "[1, 2, 3]")
        (1, 2, 3)
    """
    node, problems = parse_leniently(text, path)
    if node == Scalar("", 1) and NoneType not in members_of(cls):
        raise FileError(Problem("empty", f"the file is empty; expected {described(cls)}"), path)
    return structure_with(problems, cls, prepare(node) if prepare else node, path)
