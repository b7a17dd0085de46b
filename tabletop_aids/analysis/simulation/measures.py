"""Turning what a measure returns into columns."""

import numbers
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from tabletop_aids.errors import printable

_MAX_POSITIONS = 100


def columns_of(name: str, value: Any) -> Iterator[tuple[str, object]]:
    """Give a measure's own column, and then a column `name.key` for each part of its value."""
    if type(value) in (int, float, bool, str):
        yield name, value
    else:
        yield name, _as_built_in(value)
        yield from _part_columns(name, value)


def parts_of(value: Any) -> Mapping[Any, Any] | None:
    """Give the parts of a mapping, a named tuple or a short row of numbers, and else `None`."""
    if isinstance(value, Mapping):
        return value
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return dict(zip(value._fields, value, strict=True))
    is_row = isinstance(value, list | tuple) or getattr(value, "ndim", None) == 1
    if is_row and len(value) <= _MAX_POSITIONS:
        parts = dict(value.items() if hasattr(value, "items") else enumerate(value))
        if all(isinstance(_as_built_in(part), int | float | None) for part in parts.values()):
            return parts
    return None


def _part_columns(name: str, value: Any) -> Iterator[tuple[str, object]]:
    for key, part in (parts_of(value) or {}).items():
        column = f"{name}.{' '.join(printable(str(key)).splitlines())}"
        if parts_of(part) is None:
            yield column, _as_built_in(part)
        else:
            yield from _part_columns(column, part)


def _as_built_in(value: Any) -> object:
    """Turn NumPy's numbers, fractions and decimals into Python's own numbers."""
    if getattr(value, "shape", None) == ():
        value = value.item()
    is_real = isinstance(value, numbers.Real | Decimal) and not isinstance(value, int)
    return float(value) if is_real else value
