"""Checks of arguments, and the attrs fields that apply them to options and card data."""

import operator
from collections.abc import Callable, Iterable, Mapping
from typing import Any, SupportsIndex, TypeVar, cast

import attrs

from tabletop_aids.errors import OptionError, printable, quoted
from tabletop_aids.kernel.names import join_words, normalize_name

T = TypeVar("T")
Validator = Callable[[Any, "attrs.Attribute[Any]", Any], None]

MAX_NAME_LENGTH = 100
MAX_TEXT_LENGTH = 1000
MAX_COPIES = 100
MAX_CARDS = 1000
MAX_TURNS = 10_000


def plain_int(value: Any) -> Any:
    """Turn any kind of integer, such as NumPy's, into an `int`. All else, even a bool, stays."""
    if type(value) is int or type(value).__name__ in ("bool", "bool_"):  # NumPy's bools too
        return value
    try:
        return operator.index(value)
    except TypeError:
        return value


def check_whole(what: str, value: object, least: int, most: int) -> int:
    """Give `value` as a plain `int` if it is a whole number from `least` to `most`."""
    if type(value) is not int:
        value = plain_int(value)
    if type(value) is not int or not least <= value <= most:
        raise OptionError(
            f"{what} must be a whole number from {least:,} to {most:,}, not {quoted(value)}"
        )
    return value


def pick_error(number: object) -> OptionError:
    return OptionError(f"number must be at least 0 and less than 1, not {quoted(number)}")


def check_name(what: str, value: object) -> str:
    """Give `value` back if it can name something: one short line of visible text."""
    if not isinstance(value, str) or not normalize_name(value):
        raise OptionError(f"{what} must be text that is not blank, not {quoted(value)}")
    if len(value) > MAX_NAME_LENGTH:
        raise OptionError(
            f"{what} is past the limit of {MAX_NAME_LENGTH} characters: {quoted(value)}"
        )
    if "\n" in value or printable(value) != value:
        raise OptionError(
            f"{what} must not contain a line break or another control character: {quoted(value)}"
        )
    if value != value.strip():
        raise OptionError(f"{what} must not start or end with a space: {quoted(value)}")
    return value


def check_type(what: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        wanted = "True or False" if kind is bool else f"a value of type {kind.__name__}"
        raise OptionError(f"{what} must be {wanted}, not {quoted(value)}")
    return value


@attrs.frozen
class Whole:
    """An attrs validator for a field that holds a whole number within limits.

    Use it as `attrs.field(validator=Whole(1, 10))`. A wrong value raises an `OptionError` that
    names the field, and the limits appear in the JSON Schema. Other kinds of integer, such as
    NumPy's, are stored as a plain `int`.

    Attributes:
        least: The lowest number allowed.
        most: The highest number allowed.
        optional: Whether `None` is allowed too.
    """

    least: int
    most: int
    optional: bool = False

    def __call__(self, owner: object, field: "attrs.Attribute[Any]", value: object) -> None:
        if not (self.optional and value is None):
            whole = check_whole(field.name, value, self.least, self.most)
            # The value may be only one entry of the field.
            if whole is not value and getattr(owner, field.name, None) is value:
                object.__setattr__(owner, field.name, whole)


def is_name(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    check_name(field.name, value)


def is_text(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
    if len(check_type(field.name, value, str)) > MAX_TEXT_LENGTH:
        raise OptionError(f"{field.name} is past the limit of {MAX_TEXT_LENGTH:,} characters")


def is_a(kind: type, *, optional: bool = False) -> Validator:

    def validate(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
        if not (optional and value is None):
            check_type(field.name, value, kind)

    return validate


def one_of(*allowed: object) -> Validator:

    def validate(_: object, field: "attrs.Attribute[Any]", value: object) -> None:
        if value not in allowed:
            raise OptionError(
                f"{field.name} must be {join_words(map(repr, allowed), 'or')}, not {quoted(value)}"
            )

    return validate


@attrs.frozen
class Each:
    """A validator of a tuple's length and of every item in it. Schemas read its bounds."""

    validator: Validator
    least: int
    most: int

    def __call__(self, owner: object, field: "attrs.Attribute[Any]", values: object) -> None:
        if not isinstance(values, tuple):
            raise OptionError(f"{field.name} must be a list, not {quoted(values)}")
        least, most = self.least, self.most
        if not least <= len(values) <= most:
            wanted = f"exactly {least}" if least == most else f"{least} to {most:,}"
            raise OptionError(f"{field.name} must have {wanted} entries, not {len(values):,}")
        for value in values:
            self.validator(owner, field, value)
        plain = tuple(map(plain_int, values)) if isinstance(self.validator, Whole) else None
        if plain and getattr(owner, field.name, None) is values:
            object.__setattr__(owner, field.name, plain)


def each(validator: Validator, *, least: int = 0, most: int = MAX_CARDS) -> Validator:
    return Each(validator, least, most)


def as_tuple(values: Iterable[object]) -> tuple[Any, ...]:
    """Convert a list to a tuple, and leave what is no list for `each` to refuse."""
    if isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping):
        return tuple(values)
    return values  # type: ignore[return-value]


def as_int(value: SupportsIndex) -> int:
    """Convert any kind of integer to an `int`, and leave what is none for a later check."""
    return cast(int, plain_int(value))
