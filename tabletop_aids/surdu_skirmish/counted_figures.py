"""Writing out `4 rifles` and `{rifle: 4}` in a scenario's file, as one entry for each figure."""

import contextlib
import re
from collections.abc import Iterator

from tabletop_aids.errors import FileError, OptionError, Problem
from tabletop_aids.files import MappingNode, Node, Scalar, SequenceNode, StrPath, whole_number
from tabletop_aids.files.nodes import normalize_key, shown
from tabletop_aids.files.options import option_fields
from tabletop_aids.kernel.names import nearest
from tabletop_aids.surdu_skirmish.tables import shipped_tables
from tabletop_aids.surdu_skirmish.units import MAX_FIGURES, Figure

_COUNTED = re.compile(r"(\d{1,3})(?:( ?[x×]) +| +)(.+)", re.IGNORECASE)
_CALIBRE = re.compile(r"(?:inch|in|[mc]m|cal|calib[re]+|pounder|pdr|lb|gauge|bore)(?:e?s)?\b", re.I)
_WAY_DOWN = ("forces", "halfsquads", "figures")


def with_each_figure(node: Node, path: StrPath | None, keys: tuple[str, ...] = _WAY_DOWN) -> Node:
    """Give a scenario's node with the counts in its lists of figures written out."""
    if not keys:
        items = node.items if isinstance(node, SequenceNode) else (node,)
        figures = tuple(figure for item in items for figure in _figures(item, path))
        return node if figures == (node,) else SequenceNode(figures, node.line)
    if isinstance(node, SequenceNode):
        return SequenceNode(tuple(with_each_figure(i, path, keys) for i in node.items), node.line)
    if isinstance(node, Scalar):
        return node
    entries = (
        entry._replace(value=with_each_figure(entry.value, path, keys[1:]))
        if isinstance(entry.key, Scalar) and normalize_key(entry.key.text) == keys[0]
        else entry
        for entry in node.entries
    )
    return MappingNode(tuple(entries), node.line)


def _figures(item: Node, path: StrPath | None) -> Iterator[Node]:
    if isinstance(item, Scalar) and (found := _COUNTED.fullmatch(item.text)) and _is_count(found):
        weapon = found[3] if found[1] == "1" else found[3].removesuffix("s")
        yield from _repeated(weapon, Scalar(found[1], item.line), path)
    elif isinstance(item, MappingNode) and item.keys() and not any(map(_is_field, item.keys())):
        for key, (_, count, _) in zip(item.keys(), item.entries, strict=False):
            singular = key.removesuffix("s")
            yield from _repeated(singular if _shipped(singular) else key, count, path)
    else:
        yield item


def _is_field(key: str) -> bool:
    return bool(nearest(key, option_fields(Figure))) or key.lower().startswith("x-")


def _is_count(found: re.Match[str]) -> bool:
    """Tell `2 rifles` and `1 MG42` from a weapon's own name, such as `2 inch mortar`."""
    count, times, rest = found.groups()
    could_be_own = " " not in rest and int(count) <= MAX_FIGURES  # which `303 Enfield` is not
    is_weapon = could_be_own or rest.endswith("s") or _shipped(rest)
    return bool(times or (is_weapon and not _CALIBRE.match(rest)))


def _shipped(name: str) -> bool:
    with contextlib.suppress(OptionError):
        return bool(shipped_tables().weapon(name))
    return False


def _repeated(weapon: str, count: Node, path: StrPath | None) -> list[Node]:
    number = whole_number(count.text) if isinstance(count, Scalar) else None
    if number is None or not 1 <= number <= MAX_FIGURES:
        message = f"a number of figures must be from 1 to {MAX_FIGURES}, not {shown(count)}"
        raise FileError(Problem("invalid", message, count.line), path)
    return [Scalar(weapon, count.line, "quoted")] * number
