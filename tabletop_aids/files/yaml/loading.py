"""YAML files into typed values."""

from types import NoneType
from typing import Any, TypeVar, overload

from tabletop_aids.errors import FileError, Problem
from tabletop_aids.files.nodes import Scalar
from tabletop_aids.files.text import StrPath
from tabletop_aids.files.typed import introspection
from tabletop_aids.files.typed.introspection import described
from tabletop_aids.files.typed.reader import structure_with
from tabletop_aids.files.yaml.parser import parse_leniently

T = TypeVar("T")


@overload
def loads(cls: type[T], text: str, path: StrPath | None = None) -> T: ...
@overload
def loads(cls: object, text: str, path: StrPath | None = None) -> Any: ...
def loads(cls: object, text: str, path: StrPath | None = None) -> Any:
    """Read YAML as a `cls`, or raise a `FileError` with all its problems. `path` names the text.

    Examples:
        >>> loads(tuple[int, ...], "[1, 2, 3]")
        (1, 2, 3)
    """
    node, problems = parse_leniently(text, path)
    if node == Scalar("", 1) and NoneType not in introspection.members_of(cls):
        raise FileError(Problem("empty", f"the file is empty; expected {described(cls)}"), path)
    return structure_with(problems, cls, node, path)
