"""The one strict reader: nodes into typed values, with every problem reported at once."""

import enum
import functools
import inspect
import re
import typing
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from types import NoneType
from typing import TYPE_CHECKING, Any

from tabletop_aids.errors import FileError, OptionError, Problem, quoted
from tabletop_aids.files import nodes
from tabletop_aids.files.nodes import Entry, MappingNode, Node, Scalar, SequenceNode
from tabletop_aids.files.text import StrPath
from tabletop_aids.files.typed import introspection
from tabletop_aids.files.typed.faults import Fault, Invalid, given_twice, mismatch
from tabletop_aids.files.typed.introspection import described
from tabletop_aids.files.typed.records import closest_records, read_from_text, read_record
from tabletop_aids.files.typed.scalars import read_choice, read_scalar
from tabletop_aids.kernel.names import normalize_name, pluralize
from tabletop_aids.kernel.odds import Odds

if TYPE_CHECKING:
    from cattrs import BaseConverter

_NUMBERS = re.compile(r"[-+0-9./ ]+")


def structure(cls: object, node: Node, path: StrPath | None = None) -> Any:
    """Read a node as a `cls`, or raise a `FileError` that lists all its problems."""
    return structure_with([], cls, node, path)


def structure_with(
    problems: list[Problem], cls: object, node: Node, path: StrPath | None, root: str = "the file"
) -> Any:
    """Read a node, and report its problems together with the `problems` found so far."""
    value, faults = structure_leniently(cls, node)
    if problems or faults:
        raise file_error(problems + [fault.problem(root) for fault in faults], path)
    return value


def structure_leniently(cls: object, node: Node) -> tuple[Any, tuple[Fault, ...]]:
    """Read a node, and give either its value or its faults, for the caller to put into words."""
    try:
        return _read(node, cls), ()
    except Invalid as error:
        return None, error.faults


def file_error(problems: Iterable[Problem], path: StrPath | None) -> FileError:
    """Make the error that lists `problems` by line, up to the limit."""
    ordered = sorted(dict.fromkeys(problems), key=lambda problem: problem.line or 0)
    if len(ordered) > nodes.MAX_PROBLEMS:
        message = f"there are more problems; only the first {nodes.MAX_PROBLEMS} are listed"
        ordered[nodes.MAX_PROBLEMS :] = [Problem("too-many-problems", message)]
    return FileError(ordered, path)


@functools.cache
def _converter() -> "BaseConverter":
    from cattrs import BaseConverter

    converter = BaseConverter()
    for scalar in (str, int, bool, float, Fraction, enum.Enum):
        converter.register_structure_hook(scalar, read_scalar)
    hooks: list[tuple[Callable[[Any], bool], Callable[[Node, Any], Any]]] = [  # the last wins
        (lambda cls: not isinstance(cls, typing.NewType), _read_unknown),
        (lambda cls: cls in (Any, object), _read_anything),
        (lambda cls: cls is NoneType, _read_union),
        (lambda cls: hasattr(cls, "from_text"), read_from_text),
        (introspection.is_choice, read_choice),
        (introspection.is_collection, _read_collection),
        (introspection.is_mapping, _read_mapping),
        (introspection.is_record, _read_record),
        (introspection.is_union, _read_union),
    ]
    for applies, hook in hooks:
        converter.register_structure_hook_func(applies, hook)
    return converter


def _read(node: Node, cls: Any) -> Any:
    return _converter().structure(node, cls)


def _read_unknown(_: Node, cls: Any) -> Any:
    raise OptionError(f"a value of the type {quoted(cls)} cannot be read from a file")


def _read_anything(node: Node, _: Any) -> Any:
    if isinstance(node, Scalar):
        if node.style != "quoted" and node.text.lower() in ("true", "false"):
            return _read(node, bool)
        return _read(node, int | float | str | None)
    return _read(node, list[Any] if isinstance(node, SequenceNode) else dict[str, Any])


def _read_items(node: SequenceNode, types: Sequence[Any]) -> list[Any]:
    values = []
    faults: list[Fault] = []
    for step, (item, cls) in enumerate(zip(node.items, types, strict=True)):
        try:
            values.append(_read(item, cls))
        except Invalid as error:
            faults += error.under(step)
            if len(faults) > nodes.MAX_PROBLEMS:
                break
    if faults:
        raise Invalid(*faults)
    return values


def _read_collection(node: Node, cls: Any) -> Any:
    if isinstance(node, Scalar) and node.style == "cell":
        node = _split_cell(node, introspection.item_of(cls))
    if not isinstance(node, SequenceNode):
        raise mismatch(node, described(cls))
    types = introspection.fixed_items(cls)
    if types is None:
        types = (introspection.item_of(cls),) * len(node.items)
    elif len(types) != len(node.items):
        text = f"must have {pluralize(len(types), 'entry', 'entries')}, not {len(node.items):,}"
        raise Invalid(Fault("wrong-length", text, node.line))
    return introspection.container_of(cls)(_read_items(node, types))


def _split_cell(cell: Scalar, item: Any) -> SequenceNode:
    """Read a cell such as `1 2 2`, `1/2/2`, `1,2,2` or `[1, 2, 2]` as a list."""
    text = cell.text[1:-1].strip() if cell.text[:1] + cell.text[-1:] in ("[]", "()") else cell.text
    kinds = introspection.members_of(item)
    marks = ",;|\n" if Fraction in kinds or str in kinds else ",;|\n/"
    if mark := next((mark for mark in marks if mark in text), None):
        parts = text.split(mark)
    elif not text or _NUMBERS.fullmatch(text) or (str not in kinds and not _fits(text, item)):
        parts = text.split()
    else:
        parts = [text]
    return SequenceNode(tuple(Scalar(part.strip(), cell.line, "cell") for part in parts), cell.line)


def _fits(text: str, cls: Any) -> bool:
    return not structure_leniently(cls, Scalar(text))[1]


def _read_mapping(node: Node, cls: Any) -> Any:
    origin = typing.get_origin(cls) or cls
    key_type, value_type = introspection.key_and_value_of(cls)
    if origin is Odds and isinstance(node, MappingNode):
        node, value_type = node.get("outcomes") or node, Fraction | float
    entries = _entries(node)
    if entries is None:
        raise mismatch(node, described(cls))
    mapping: dict[Any, Any] = {}
    faults: list[Fault] = []
    for number, (key_node, value_node, merged) in enumerate(entries):
        step = key_node.text if isinstance(key_node, Scalar) else number
        try:
            key = _read_key(key_node, key_type)
            if key not in mapping:
                mapping[key] = None  # so that a second entry is reported even if this one is bad
                mapping[key] = _read(value_node, value_type)
            elif not merged:
                faults.append(given_twice(key_node, step))
        except Invalid as error:
            faults += error.under(step)
        if len(faults) > nodes.MAX_PROBLEMS:
            break
    if faults:
        raise Invalid(*faults)
    try:
        return mapping if inspect.isabstract(origin) else origin(mapping)
    except OptionError as error:
        raise Invalid(Fault("invalid", f": {error}", node.line)) from error


def _read_key(node: Node, cls: Any) -> Any:
    try:
        return _read(node, str if cls is Any else cls)
    except Invalid as error:
        faults = (Fault(f.rule, f": {f.problem('the key').message}", f.line) for f in error.faults)
        raise Invalid(*faults) from error


def _entries(node: Node) -> Iterable[Entry] | None:
    """Give the entries of a mapping, which may also be written as a list of pairs."""
    if isinstance(node, MappingNode):
        return node.entries
    if isinstance(node, SequenceNode):
        pairs = [item.items for item in node.items if isinstance(item, SequenceNode)]
        if len(pairs) == len(node.items) and all(len(pair) == 2 for pair in pairs):
            return [Entry(key, value) for key, value in pairs]
    return None


def _read_record(node: Node, cls: Any) -> Any:
    if isinstance(node, Scalar) and hasattr(cls, "from_text"):
        return read_from_text(node, cls)
    if isinstance(node, SequenceNode) and introspection.is_named_tuple(cls):
        keys = [Scalar(field.name, node.line) for field in introspection.fields_of(cls)]
        if len(node.items) <= len(keys):
            node = MappingNode(tuple(map(Entry, keys, node.items)), node.line)
    if not isinstance(node, MappingNode):
        raise mismatch(node, described(cls))
    return read_record(node, cls, _read)


def _read_union(node: Node, cls: Any) -> Any:
    members = [member for member in introspection.members_of(cls) if member is not NoneType]
    may_be_none = NoneType in introspection.members_of(cls)
    if may_be_none and isinstance(node, Scalar) and node.is_null:
        return None
    failures = []
    for member in _candidates(node, members):
        try:
            return _read(node, member)
        except Invalid as error:
            failures.append(error)
    if may_be_none and isinstance(node, Scalar) and normalize_name(node.text) in ("none", "null"):
        return None
    # A fault inside the value, or from a class's own checks, says more than a list of types.
    telling = [e for e in failures if any(f.at or f.rule != "wrong-type" for f in e.faults)]
    if len(telling) > 1 and all(f.rule == "missing-key" for e in telling for f in e.faults):
        needs = (" and ".join(str(fault.at[-1]) for fault in each.faults) for each in telling)
        text = f"needs {', or '.join(dict.fromkeys(needs))}"
        raise Invalid(Fault("missing-key", text, node.line))
    if telling:
        raise min(telling, key=lambda error: len(error.faults))
    raise failures[0] if len(members) == len(failures) == 1 else mismatch(node, described(cls))


def _candidates(node: Node, members: list[Any]) -> list[Any]:
    """Give the members of a union to try on `node`, the likeliest first."""
    if isinstance(node, MappingNode):
        records = closest_records(node, filter(introspection.is_record, members))
        return records + [member for member in members if not introspection.is_record(member)]
    if isinstance(node, SequenceNode):
        return sorted(members, key=introspection.is_mapping)
    numbers = [float, int] if "." in node.text else [int, float]
    order = [*numbers, Fraction, bool, None, str]  # `None` stands for every other type
    if node.style == "quoted":
        order = [None, str, Fraction, *numbers, bool]
    return sorted(members, key=lambda member: order.index(member if member in order else None))
