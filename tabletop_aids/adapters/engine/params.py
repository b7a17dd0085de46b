"""A method's params, which its signature both checks and describes."""

import inspect
import json
import re
import typing
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from tabletop_aids.errors import FileError, OptionError, quoted
from tabletop_aids.files import MAX_BYTES
from tabletop_aids.files.json_schema import SchemaBuilder
from tabletop_aids.files.plain_data import node_of
from tabletop_aids.files.typed import introspection
from tabletop_aids.files.typed.scalars import suggestion
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.validators import MAX_NAME_LENGTH

MAX_STRING_LENGTH = 4000

_OWN_LIMITS = ("text", "texts", "params", "meta")  # their readers have limits of their own
_SURROGATE = re.compile("[\ud800-\udfff]")
_WORDS = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list[str]: "an array of strings",
    list[str | float]: "an array of strings or numbers",
    dict[str, Any]: "an object",
}


class Method:
    """A function that takes its arguments from JSON, by name or by position."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self._function = function
        self._name = name
        self.params = inspect.signature(function, eval_str=True).parameters

    def __call__(self, given: list[Any] | dict[str, Any]) -> Any:
        _check_plain(given)
        named = self._by_name(given)
        arguments = {}
        for name, param in self.params.items():
            required = param.default is param.empty
            if required and name not in named:
                raise OptionError(f"{self._name} needs the param {name}")
            if required or named.get(name) is not None:  # null leaves an optional param out
                arguments[name] = _checked(name, named[name], param.annotation)
        return self._function(**arguments)

    def describe(self) -> dict[str, Any]:
        """Describe the method in OpenRPC, with a JSON Schema for each of its params."""
        return {
            "name": self._name,
            "summary": " ".join((self._function.__doc__ or "").split()),
            "paramStructure": "either",
            "params": [_described(param) for param in self.params.values()],
            "result": {"name": "result", "schema": {"type": "object"}},
        }

    def _by_name(self, given: list[Any] | dict[str, Any]) -> dict[str, Any]:
        takes = f"{self._name} takes {join_words(self.params)}"
        if isinstance(given, list):
            if len(given) > len(self.params):
                raise OptionError(f"got {pluralize(len(given), 'param')}, but {takes}")
            return dict(zip(self.params, given, strict=False))
        for name in given:
            if name not in self.params:
                hint = meant(name, self.params)
                raise OptionError(f"there is no param {quoted(name)}{hint}; {takes}")
        return given


def is_whole_text(value: object) -> bool:
    """Tell whether `value` is a string with no half of a character, which JSON can spell."""
    return isinstance(value, str) and not _SURROGATE.search(value)


def meant(name: str, names: Iterable[str]) -> str:
    """Give the words to add to a message if `name` is a near miss of a method or a param."""
    return suggestion(name[:MAX_NAME_LENGTH], list(names))


def _described(param: inspect.Parameter) -> dict[str, Any]:
    builder = SchemaBuilder("json")
    if param.default is param.empty:
        return {"name": param.name, "required": True, "schema": builder.of(param.annotation)}
    schema = builder.of(param.annotation | None) | {"default": param.default}
    return {"name": param.name, "required": False, "schema": schema}


def _check_plain(given: object) -> None:
    """Hold a Python host's data to what a line could have said."""
    try:
        node_of(given, None)
    except FileError as error:
        raise OptionError(str(error)) from None
    for text in _strings(given):
        if not is_whole_text(text):
            raise OptionError(f"{quoted(text)} holds half of a character (a lone surrogate)")


def check_length(name: str, value: object) -> None:
    """Refuse what would take long to compare with names."""
    lengths = [len(text) for text in _strings(value)]
    if max(lengths, default=0) > MAX_STRING_LENGTH or sum(lengths) > MAX_BYTES:
        raise OptionError(
            f"{name} is past the limit of {MAX_STRING_LENGTH:,} characters in a string, "
            f"or {MAX_BYTES:,} in all"
        )


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        if not all(isinstance(key, str) for key in value):
            raise OptionError("the keys of an object must be strings")
        yield from _strings([*value, *value.values()])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _strings(item)


def _checked(name: str, value: object, kind: Any) -> object:
    if isinstance(value, float) and value.is_integer() and abs(value) <= 2**53:
        value = int(value)  # some languages write every number with a point
    if not _fits(value, kind):
        wanted = [_WORDS[each] for each in introspection.members_of(kind) if each in _WORDS]
        shown = json.dumps(value) if isinstance(value, bool | None) else quoted(value)
        raise OptionError(f"{name} must be {', or '.join(wanted)}, not {shown}")
    if name not in _OWN_LIMITS:
        check_length(name, value)
    return value


def _fits(value: object, kind: Any) -> bool:
    if introspection.is_union(kind):
        return any(_fits(value, member) for member in introspection.members_of(kind))
    if introspection.is_collection(kind):
        item = introspection.item_of(kind)
        return isinstance(value, list | tuple) and all(_fits(each, item) for each in value)
    if isinstance(value, bool):
        return kind is bool
    return isinstance(value, int | float if kind is float else typing.get_origin(kind) or kind)
