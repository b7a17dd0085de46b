"""What the reader needs to know of a type: its fields, its members and how to describe it."""

import dataclasses
import enum
import functools
import types
import typing
from collections import abc
from fractions import Fraction
from typing import Any, Literal

import attrs

from tabletop_aids.files.nodes import normalize_key
from tabletop_aids.kernel.names import join_words

_SETS = (frozenset, set, abc.Set)
_SEQUENCES = (tuple, list, abc.Sequence, abc.Collection, abc.Iterable)
_SCALARS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    float: "a number",
    Fraction: "a number or a fraction such as 1/6",
    types.NoneType: "null",
}


@attrs.frozen
class Field:
    """A field that a file may set. `argument` is its name in the constructor."""

    name: str
    type: Any
    required: bool
    argument: str
    aliases: tuple[str, ...] = ()
    attribute: "attrs.Attribute[Any] | None" = None

    @property
    def metadata(self) -> abc.Mapping[str, Any]:
        return self.attribute.metadata if self.attribute else {}


def is_named_tuple(cls: Any) -> bool:
    return isinstance(cls, type) and issubclass(cls, tuple) and hasattr(cls, "_fields")


def is_record(cls: Any) -> bool:
    return isinstance(cls, type) and (
        attrs.has(cls) or dataclasses.is_dataclass(cls) or is_named_tuple(cls)
    )


def is_union(cls: Any) -> bool:
    return typing.get_origin(cls) in (typing.Union, types.UnionType)


def is_choice(cls: Any) -> bool:
    return typing.get_origin(cls) is Literal or isinstance(cls, enum.EnumMeta)


def is_collection(cls: Any) -> bool:
    """Tell whether `cls` is written as a list."""
    return (typing.get_origin(cls) or cls) in _SEQUENCES + _SETS


def is_mapping(cls: Any) -> bool:
    """Tell whether `cls` is a mapping with keys of the user's choice."""
    origin = typing.get_origin(cls) or cls
    return isinstance(origin, type) and issubclass(origin, abc.Mapping)


def container_of(cls: Any) -> Any:
    """Give the class that holds the items of the collection type `cls`."""
    origin = typing.get_origin(cls) or cls
    return origin if origin in (list, set) else frozenset if origin in _SETS else tuple


def fixed_items(cls: Any) -> tuple[Any, ...] | None:
    """Give the item types of a tuple of fixed length, or `None` for any other collection."""
    items = typing.get_args(cls)
    return items if typing.get_origin(cls) is tuple and ... not in items else None


def item_of(cls: Any) -> Any:
    """Give the type of the first item of the collection type `cls`."""
    return next(iter(typing.get_args(cls)), Any)


def key_and_value_of(cls: Any) -> tuple[Any, ...]:
    return (*typing.get_args(cls), Any, Any)[:2]


def members_of(cls: Any) -> tuple[Any, ...]:
    """Give the members of a union, or any other type alone."""
    return typing.get_args(cls) if is_union(cls) else (cls,)


def choices_of(cls: Any) -> list[tuple[Any, Any]]:
    """Give each value of a `Literal` or an enum as it is written, with the value itself."""
    values = cls if isinstance(cls, enum.EnumMeta) else typing.get_args(cls)
    return [(each.value if isinstance(each, enum.Enum) else each, each) for each in values]


def tag_of(cls: Any) -> str | None:
    """Give the id that `cls` declares for the `type` key of its data."""
    tag = getattr(cls, "tag", None)
    return tag if isinstance(tag, str) and "tag" not in data_names(cls) else None


@functools.cache
def data_names(cls: Any) -> tuple[str, ...]:
    """Give the names of the fields of a record class that its data shows."""
    if is_named_tuple(cls):
        return tuple(cls._fields)
    fields = attrs.fields(cls) if attrs.has(cls) else dataclasses.fields(cls)
    return tuple(
        field.name
        for field in fields
        if not field.name.startswith("_") and field.metadata.get("data", True)
    )


@functools.cache
def omitted_defaults(cls: Any) -> dict[str, object]:
    """Give the fields, marked `omit_default`, that data leaves out while they have their default.

    A field that is added in this way changes no save that does not use it.
    """
    fields = attrs.fields(cls) if attrs.has(cls) else ()
    return {field.name: field.default for field in fields if field.metadata.get("omit_default")}


@functools.cache
def fields_of(cls: Any) -> tuple[Field, ...]:
    """Give the public fields that the constructor of a record class takes."""
    hints = typing.get_type_hints(cls)
    if is_named_tuple(cls):
        return tuple(
            Field(name, hints.get(name, Any), name not in cls._field_defaults, name)
            for name in cls._fields
        )
    fields: Any = attrs.fields(cls) if attrs.has(cls) else dataclasses.fields(cls)
    return tuple(
        Field(
            field.name,
            hints.get(field.name, Any),
            _is_required(field),
            getattr(field, "alias", field.name),
            tuple(field.metadata.get("aliases", ())),
            field if attrs.has(cls) else None,
        )
        for field in fields
        if field.init and not field.name.startswith("_")
    )


@functools.cache
def fields_by_key(cls: Any) -> dict[str, Field]:
    """Give the fields of a record class under the folded form of each of their spellings."""
    fields = fields_of(cls)
    aliases = {normalize_key(alias): field for field in fields for alias in field.aliases}
    return aliases | {normalize_key(field.name): field for field in fields}


def described(cls: Any) -> str:
    """Say what a value of the type `cls` looks like in a file."""
    if is_union(cls):
        return ", or ".join(dict.fromkeys(map(described, members_of(cls))))
    if is_choice(cls):
        return join_words((repr(written) for written, _ in choices_of(cls)), "or")
    if is_collection(cls):
        items = fixed_items(cls)
        return "a list in [ ]" if items is None else f"a list of {len(items)} entries in [ ]"
    if is_mapping(cls):
        return "a mapping (key: value)"
    if hasattr(cls, "from_text"):
        return "text"
    if is_record(cls):
        fields = fields_of(cls)
        keys = [field.name for field in fields if field.required] or [each.name for each in fields]
        return f"a mapping (key: value) with {join_words(keys)}"
    return _SCALARS.get(cls, "a value")


def _is_required(field: Any) -> bool:
    if isinstance(field, dataclasses.Field):
        return field.default is field.default_factory is dataclasses.MISSING
    return field.default is attrs.NOTHING
