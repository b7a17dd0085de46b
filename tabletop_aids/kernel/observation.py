"""Numbers for learning agents, made from a view."""

import functools
import zlib
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

import attrs

from tabletop_aids.kernel.values import Card, View, fields_of

HASHED_SIZE = 256

_Features: TypeAlias = list[tuple[int, float]]


def tally(items: Iterable[Hashable], kinds: Iterable[Hashable]) -> list[float]:
    """Count how often each of `kinds` is among `items`; for one item, a one-hot code."""
    counts = dict.fromkeys(kinds, 0.0)
    for item in items:
        if item in counts:
            counts[item] += 1
    return list(counts.values())


def hashed_features(view: View) -> list[float]:
    """Spread any view over a fixed number of slots, by a stable hash of each field's path."""
    found: _Features = []
    for name, value in fields_of(view):
        _collect(found, zlib.crc32(name.encode()), value)
    slots = [0.0] * HASHED_SIZE
    for path, amount in found:
        slots[path % HASHED_SIZE] += amount
    return slots


def _collect(found: _Features, path: int, value: Any) -> None:
    """List a value's features. A `path` is a checksum, which each further name continues."""
    kind: Any = type(value)
    if (shape := _shape(kind)) == "number":
        found.append((path, float(value)))
    elif shape == "word":
        found.append((zlib.crc32(f"={value}".encode(), path), 1.0))
    elif shape == "card":
        try:
            found += _card_features(path, value)
        except TypeError:  # it holds a list, so it cannot be a cache's key
            found += _card_features.__wrapped__(path, value)
    elif shape is not None:
        for key, item in shape(value):
            _collect(found, zlib.crc32(f".{key}".encode(), path), item)


@functools.lru_cache(maxsize=8192, typed=True)
def _card_features(path: int, card: Card) -> _Features:
    found: _Features = []
    _collect(found, path, dict(fields_of(card)))
    return found


@functools.lru_cache(maxsize=1024)
def _shape(kind: type) -> Any:
    """Say what kind of leaf a type is, or give the function that lists its keys and items."""
    if issubclass(kind, int | float | Fraction):
        return "number"
    if attrs.has(kind):
        names = [field.name for field in attrs.fields(kind) if not field.name.startswith("_")]
        return "card" if issubclass(kind, Card) else lambda v: [(n, getattr(v, n)) for n in names]
    if issubclass(kind, Mapping):
        return kind.items
    if issubclass(kind, tuple | list):
        return enumerate
    if issubclass(kind, frozenset | set):
        return lambda items: dict.fromkeys(items, 1).items()
    return None if kind is type(None) else "word"
