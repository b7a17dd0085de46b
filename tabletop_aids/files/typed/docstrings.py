"""What Google-style docstrings say, for schemas and help."""

import functools
import inspect
from collections.abc import Mapping
from typing import Any, NamedTuple


class Docs(NamedTuple):
    """A docstring's `text` before its sections, and its words on each argument or attribute."""

    text: str
    names: Mapping[str, str]


@functools.cache
def docs_of(value: Any) -> Docs:
    """Read the docstring of a function or a class. A class also has its bases' attributes."""
    if not isinstance(value, type):
        return _parse(inspect.getdoc(value) or "")
    names: dict[str, str] = {}
    for base in reversed(value.__mro__):
        names |= _parse(_own_docstring(base)).names
    return Docs(_parse(_own_docstring(value)).text, names)


def first_paragraph(docstring: str | None) -> str:
    """Give the first paragraph of a docstring, on one line."""
    return _one_line(inspect.cleandoc(docstring or "").partition("\n\n")[0])


def _own_docstring(cls: type) -> str:
    text = vars(cls).get("__doc__")
    is_written = isinstance(text, str) and not text.startswith(f"{cls.__name__}(")
    return str(text) if is_written and cls.__module__ not in ("builtins", "typing", "abc") else ""


def _parse(docstring: str) -> Docs:
    from docstring_parser import ParseError, google

    try:
        parsed = google.parse(docstring)
    except ParseError:  # a user's class may be documented in any style
        return Docs(_one_line(docstring), {})
    names = {each.arg_name.lstrip("*"): _one_line(each.description) for each in parsed.params}
    text = f"{parsed.short_description or ''} {parsed.long_description or ''}"
    return Docs(_one_line(text), names)


def _one_line(text: str | None) -> str:
    return " ".join((text or "").split())
