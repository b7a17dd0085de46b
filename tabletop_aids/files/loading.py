"""The public `load_` and `loads_` functions of a kind of file."""

from typing import Protocol, TypeVar, cast

from tabletop_aids.files.kinds import FileKind
from tabletop_aids.files.text import StrPath, read_text
from tabletop_aids.files.workbooks.loading import SheetNames, read_document

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

_DOCSTRING = """Read {kind.description} from {source}.

`tabletop-aids template {kind.name}` prints a file to start from. {note}

Args:
    {argument}

Returns:
    What to pass as {use}.

Raises:
    FileError: It cannot be read, or has mistakes. The error lists each problem with its line.
"""
_SHEET = "sheet: The name of the only sheet to read in a workbook, or a list of such names."


class Load(Protocol[T_co]):
    def __call__(self, path: StrPath, *, sheet: SheetNames = None) -> T_co:
        """Read a file, or raise a `FileError` that lists each problem with its line."""


class Loads(Protocol[T_co]):
    def __call__(self, text: str) -> T_co:
        """Read a file's text, or raise a `FileError` that lists each problem with its line."""


def loaders(
    module: str, name: str, result: type[T], kind: FileKind, *, note: str = "", use: str = ""
) -> tuple[Load[T], Loads[T]]:
    """Make `load_NAME` and `loads_NAME` for `module`, which read a file of `kind` as a `result`.

    Their docstrings add `note`, and name `use` as where the result goes if that is no option.
    """

    def load(path: StrPath, *, sheet: SheetNames = None) -> T:
        text = read_document(path, sheet=sheet) if kind.to_csv or sheet else read_text(path)
        return cast(T, kind.loads(text, path))

    def loads(text: str) -> T:
        return cast(T, kind.loads(text, None))

    form = "YAML or CSV" if kind.to_csv else "plain text" if kind.shape is str else "YAML"
    workbook = ", or a workbook" if kind.to_csv else ""
    use = use or f"`Rules({kind.option}=...)`"
    for function, source, argument in (
        (load, "a file", f"path: A {form} file{workbook}.\n    {_SHEET}"),
        (loads, "text", f"text: What a {form} file would hold."),
    ):
        # Pickle finds a function by these names.
        function.__module__ = module
        function.__name__ = function.__qualname__ = f"{function.__name__}_{name}"
        function.__annotations__["return"] = result
        function.__doc__ = _DOCSTRING.format(
            kind=kind, source=source, note=note, argument=argument, use=use
        )
    return load, loads
