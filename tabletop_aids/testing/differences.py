"""Showing where two values that should be equal differ."""

from collections.abc import Mapping
from typing import Any

import attrs

from tabletop_aids.kernel.values import View

_MAX_SHOWN = 300


class _Missing:
    def __repr__(self) -> str:
        return "nothing"


_MISSING = _Missing()


def same(one: object, other: object) -> bool:
    """Compare two values, with any field that a view's own `==` passes over."""
    if not isinstance(one, View | dict) or one != other:
        return one == other
    theirs = _parts(other)
    return all(same(part, theirs.get(step)) for step, part in _parts(one).items())


def describe_difference(sides: Mapping[str, object]) -> str:
    """Show the first part in which two values differ, each on a line under its key."""
    path, *parts = _first_difference(*sides.values())
    heading = f"\nThey differ at {path.removeprefix('.')}:" if path else ""
    lines = (f"\n  {label}: {_shown(part)}" for label, part in zip(sides, parts, strict=True))
    return heading + "".join(lines)


def _first_difference(one: object, other: object) -> tuple[str, object, object]:
    if type(one) is type(other):
        ours, theirs = _parts(one), _parts(other)
        for step in ours | theirs:
            pair = ours.get(step, _MISSING), theirs.get(step, _MISSING)
            if not same(*pair):
                path, *parts = _first_difference(*pair)
                return step + path, parts[0], parts[1]
    return "", one, other


def _parts(value: Any) -> dict[str, object]:
    """Give what a value is made of, each part under the way to write it in a path."""
    if attrs.has(type(value)):
        fields = attrs.fields(type(value))
        compared = (field.name for field in fields if field.eq or isinstance(value, View))
        return {f".{name}": getattr(value, name) for name in compared}
    if isinstance(value, Mapping):
        return {f".{k}" if isinstance(k, str) else f"[{k!r}]": item for k, item in value.items()}
    if isinstance(value, list | tuple):
        return {f"[{index}]": item for index, item in enumerate(value)}
    return {}


def _shown(value: object) -> str:
    text = repr(value)
    return text if len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]}..."
