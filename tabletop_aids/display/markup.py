"""The one builder of HTML and SVG. Every string is escaped unless `tag` itself made it."""

import html
import re
from collections.abc import Iterable
from typing import TypeAlias

import attrs

from tabletop_aids.errors import OptionError, printable, quoted

_VOID = ("br", "hr", "input")
_NAME = re.compile(r"[a-zA-Z][a-zA-Z0-9-]*")


@attrs.frozen
class Markup:
    """Finished markup. It is no `str`, so that it cannot be mixed up with a user's text."""

    source: str

    def __str__(self) -> str:
        return self.source


Content: TypeAlias = "Markup | str | Iterable[Content] | None"
Value: TypeAlias = str | float | None


def tag(name: str, /, *children: Content, **attributes: Value) -> Markup:
    """Build an element. `None` is left out, and `stroke_width=` gives `stroke-width`."""
    written = "".join(
        f' {_checked(key.rstrip("_").replace("_", "-"))}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    if name in _VOID:
        return Markup(f"<{name}{written}/>")
    return Markup(f"<{_checked(name)}{written}>{_joined(children)}</{name}>")


def svg(*children: Content, label: str | None, **attributes: Value) -> Markup:
    """Build a picture with its text alternative. Without a `label` it is mere ornament."""
    if label is None:
        return tag("svg", children, aria_hidden="true", **attributes)
    return tag("svg", children, role="img", aria_label=label, **attributes)


def number(value: float) -> str:
    """Write a length briefly."""
    return f"{round(value, 2) + 0.0:.10g}"


def _checked(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise OptionError(f"{quoted(name)} cannot name an element or attribute")
    return name


def _value(value: str | float) -> str:
    return html.escape(printable(value)) if isinstance(value, str) else number(value)


def _joined(content: Content) -> str:
    if content is None:
        return ""
    if isinstance(content, Markup):
        return content.source
    if isinstance(content, str):
        return _value(content)
    return "".join(map(_joined, content))
