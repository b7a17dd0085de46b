"""What a file says, before it has types: raw text in lists and mappings, each with its line."""

import re
from typing import Literal, NamedTuple, TypeAlias

import attrs

from tabletop_aids.errors import quoted
from tabletop_aids.kernel.names import normalize_name

MAX_DEPTH = 32
MAX_NODES = 100_000
MAX_PROBLEMS = 100

SPARE_KEY = "x-"  # a key that starts so is ignored, which makes it a place for anchors
TOO_DEEP = f"lists and mappings are nested past the limit of {MAX_DEPTH} levels"

_JOINER = re.compile(r"(?<=\w)[-_](?=\w)")


def normalize_key(key: str) -> str:
    """Give the form in which keys are compared: as names, with `_`, `-` and space alike."""
    return _JOINER.sub("", normalize_name(key))


def is_spare(key: str) -> bool:
    return key.lower().startswith(SPARE_KEY)


@attrs.frozen
class Scalar:
    """One value, as it was written.

    `style` is "plain" for bare YAML, "quoted" for a YAML or JSON string, "typed" for JSON's
    numbers, booleans and null, and "cell" for a table's cell, which may also hold a list.
    """

    text: str
    line: int | None = None
    style: Literal["plain", "quoted", "typed", "cell"] = "plain"

    @property
    def is_null(self) -> bool:
        return self.style in ("plain", "typed") and self.text in ("", "~", "null", "Null", "NULL")


@attrs.frozen
class SequenceNode:
    items: tuple["Node", ...]
    line: int | None = None


class Entry(NamedTuple):
    """A key and its value. One that a `<<` key `merged` in yields to any entry before it."""

    key: "Node"
    value: "Node"
    merged: bool = False


@attrs.frozen
class MappingNode:
    entries: tuple[Entry, ...]
    line: int | None = None

    def keys(self) -> list[str]:
        """Give the keys that are text, as they were written."""
        return [entry.key.text for entry in self.entries if isinstance(entry.key, Scalar)]

    def get(self, key: str) -> "Node | None":
        """Give the value of `key`, however it is spelt, or `None`."""
        wanted = normalize_key(key)
        for entry in self.entries:
            if isinstance(entry.key, Scalar) and normalize_key(entry.key.text) == wanted:
                return entry.value
        return None


Node: TypeAlias = Scalar | SequenceNode | MappingNode


def shown(node: Node) -> str:
    """Say in a message what a file holds at some place."""
    if isinstance(node, Scalar):
        if node.is_null or node.style == "typed":
            return node.text or "blank"
        return quoted(node.text)
    return "a list" if isinstance(node, SequenceNode) else "a mapping"
