"""Building an object from the entries of a mapping, and finding every fault if that fails."""

import contextlib
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import attrs

from tabletop_aids.errors import FileError, TabletopError
from tabletop_aids.files import nodes
from tabletop_aids.files.nodes import Entry, MappingNode, Node, Scalar, SequenceNode, normalize_key
from tabletop_aids.files.typed import introspection
from tabletop_aids.files.typed.faults import Fault, Invalid, InvalidAt, Step, given_twice, mismatch
from tabletop_aids.files.typed.introspection import described, fields_by_key, fields_of
from tabletop_aids.files.typed.scalars import suggestion
from tabletop_aids.kernel.names import join_words, nearest

Read: TypeAlias = Callable[[Node, Any], Any]


def read_from_text(node: Node, cls: Any) -> Any:
    """Read a class that can be written as one piece of text."""
    if not isinstance(node, Scalar) or node.is_null:
        raise mismatch(node, described(cls))
    try:
        return cls.from_text(node.text)
    except FileError as error:
        raise Invalid(*(Fault(p.rule, f": {p}", node.line) for p in error.problems)) from error
    except (TabletopError, ValueError) as error:
        raise Invalid(Fault("invalid", f": {error}", node.line)) from error


def read_record(node: MappingNode, cls: Any, read: Read) -> Any:
    """Build a `cls` from `node`, with `read` for the value of each field."""
    given, faults = _entries_by_field(node, cls)
    misspelt = {fault.meant for fault in faults}
    values = {}
    for field in fields_of(cls):
        if field.name in given:
            try:
                values[field.name] = read(given[field.name].value, field.type)
            except Invalid as error:
                faults += error.under(field.name)
        # A misspelt key has been reported with its likely meaning: once is enough.
        elif field.required and field.name not in misspelt:
            text = f"is missing; it must be {described(field.type)}"
            faults.append(Fault("missing-key", text, node.line, (field.name,)))
    if faults:
        raise Invalid(*faults, *_validator_faults(node, cls, given, values))
    try:
        return cls(**{f.argument: values[f.name] for f in fields_of(cls) if f.name in values})
    except (TabletopError, ValueError) as error:
        faults = _validator_faults(node, cls, given, values) or [_placed(error, node, cls, given)]
        raise Invalid(*faults) from error


def closest_records(node: MappingNode, classes: Iterable[Any]) -> list[Any]:
    """Give those of `classes` that the tag or the keys of `node` fit best, the snuggest first."""
    classes = sorted(classes, key=lambda cls: len(fields_of(cls)))
    if tagged := [cls for cls in classes if _is_tag(node.get("type"), cls)]:
        return tagged
    keys = [normalize_key(key) for key in node.keys()]  # noqa: SIM118 (it is no dict)
    misfits = {}
    for cls in classes:
        fields = fields_by_key(cls)
        given = {fields[key].name for key in keys if key in fields}
        unknown = sum(key not in fields and not _is_derived(key, cls) for key in keys)
        missing = any(field.required and field.name not in given for field in fields_of(cls))
        misfits[cls] = (unknown, missing)
    return [cls for cls in classes if misfits[cls] == min(misfits.values())]


def _is_tag(node: Node | None, cls: Any) -> bool:
    if (tag := introspection.tag_of(cls)) is None or not isinstance(node, Scalar):
        return False
    return normalize_key(node.text) == normalize_key(tag)


def _is_derived(key: str, cls: Any) -> bool:
    """Tell whether a key that sets no field is one that `to_data` writes all the same."""
    return key in map(normalize_key, introspection.data_names(cls))


def _entries_by_field(node: MappingNode, cls: Any) -> tuple[dict[str, Entry], list[Fault]]:
    fields = fields_by_key(cls)
    given: dict[str, Entry] = {}
    faults: list[Fault] = []
    for entry in node.entries:
        written = entry.key.text if isinstance(entry.key, Scalar) else ""
        key = normalize_key(written)
        if field := fields.get(key):
            if field.name not in given:
                given[field.name] = entry
            elif not entry.merged:
                faults.append(given_twice(entry.key, field.name))
        elif key == "type" and (tag := introspection.tag_of(cls)):
            if not _is_tag(entry.value, cls):
                faults += mismatch(entry.value, repr(tag)).under("type")
        elif not _is_derived(key, cls) and not nodes.is_spare(written):
            names = [field.name for field in fields_of(cls)]
            hint = suggestion(written, names) or f"; the keys are {join_words(names)}"
            if isinstance(entry.value, Scalar) and not entry.value.text:
                hint += "; put a space after a colon, and text that holds a comma in quotes"
            text = f"has the unknown key {nodes.shown(entry.key)}{hint}"
            meant = next(iter(nearest(written, names)), None)
            faults.append(Fault("unknown-key", text, entry.key.line, meant=meant))
        if len(faults) > nodes.MAX_PROBLEMS:
            break
    return given, faults


def _validator_faults(
    node: MappingNode, cls: Any, given: dict[str, Entry], values: dict[str, Any]
) -> list[Fault]:
    """Run each field's checks alone, since the constructor stops at the first that fails."""
    if not attrs.has(cls):
        return []
    draft = object.__new__(cls)
    for field in attrs.fields(cls):
        if field.name not in given and field.default is not attrs.NOTHING:
            with contextlib.suppress(Exception):  # a factory may need a field that is at fault
                object.__setattr__(draft, field.name, _default(field, draft))
    faults = []
    fields = [field for field in attrs.fields(cls) if field.name in values]
    for check in (_convert, _validate):
        for field in fields:
            try:
                check(draft, field, values[field.name])
            except (TabletopError, ValueError) as error:
                faults.append(_placed(error, node, cls, given, field.name))
            except (AttributeError, TypeError, LookupError):
                continue  # the check needs another field, which is at fault
    return faults


def _default(field: Any, draft: object) -> Any:
    if not hasattr(field.default, "factory"):
        return field.default
    return field.default.factory(*([draft] if field.default.takes_self else []))


def _convert(draft: object, field: Any, value: object) -> None:
    object.__setattr__(draft, field.name, field.converter(value) if field.converter else value)


def _validate(draft: object, field: Any, _: object) -> None:
    if field.validator:
        field.validator(draft, field, getattr(draft, field.name))


def _placed(
    error: Exception, node: MappingNode, cls: Any, given: dict[str, Entry], name: str | None = None
) -> Fault:
    """Turn an error from the class's own checks into a fault at the part that it concerns."""
    rule = vars(error).get("rule", "invalid")
    if isinstance(error, InvalidAt):
        return Fault(rule, f": {error}", _line_at(node, cls, error.at), error.at)
    first, _, rest = str(error).partition(" ")
    if first in given and name in (None, first):
        return Fault(rule, rest, given[first].key.line, (first,))
    if name is None:
        return Fault(rule, f": {error}", node.line)
    return Fault(rule, f": {error}", given[name].key.line, (name,))


def _line_at(node: MappingNode, cls: Any, at: tuple[Step, ...]) -> int | None:
    given, _ = _entries_by_field(node, cls)
    if not at or at[0] not in given:
        return node.line
    key, part, _ = given[str(at[0])]
    line = key.line
    for step in at[1:]:
        if isinstance(part, SequenceNode) and isinstance(step, int) and step < len(part.items):
            part = part.items[step]
        elif isinstance(part, MappingNode) and (value := part.get(str(step))):
            part = value
        else:
            break
        line = part.line
    return line
