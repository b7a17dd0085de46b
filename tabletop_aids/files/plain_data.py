"""Values as plain data, and back. The shapes are public, and saves hold them."""

import enum
import json
import math
import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from fractions import Fraction
from typing import Any, TypeVar, overload

from tabletop_aids.errors import FileError, OptionError, Problem, TabletopError, quoted
from tabletop_aids.files import nodes
from tabletop_aids.files.nodes import Entry, MappingNode, Node, Scalar, SequenceNode
from tabletop_aids.files.text import (
    MAX_BYTES,
    NO_BREAK_SPACES,
    StrPath,
    checked_text,
    without_fence,
)
from tabletop_aids.files.typed.introspection import data_names, is_record, omitted_defaults, tag_of
from tabletop_aids.files.typed.reader import structure_with
from tabletop_aids.files.typed.scalars import MAX_DIGITS
from tabletop_aids.kernel.odds import Odds

T = TypeVar("T")

MAX_VALUES = 500_000

_ERROR_DETAILS = ("rule", "problems", "suggestions", "path", "line", "extra", "step")
_LONG_NUMBER = f"a number is past the limit of {MAX_DIGITS} digits"
_STRING_OR_ODD_SPACE = re.compile(rf'("(?:[^"\\]++|\\.)*+"?)|[{NO_BREAK_SPACES}]', re.DOTALL)
_UNFINISHED = re.compile(r"(t|tr|tru|f|fa|fal|fals|n|nu|nul|[-.]|[eE][-+]?|\\?u\w{0,4})?\s*")


def to_data(value: object) -> Any:
    """Turn any of the library's values into plain data, ready for `json.dumps`.

    Views, events, actions and `Game.pending` get a stable `"type"` key. A `Fraction` becomes text
    such as `"1/6"`, and a mapping whose keys are not text becomes a list of pairs.

    Args:
        value: A view, an event, rules, odds, a report or an error, or a list or dict of such
            values.

    Returns:
        The same information as dicts, lists, text, numbers, booleans and `None`.

    Raises:
        OptionError: The value has no plain form, contains itself, or is nested too deeply.

    Examples:
        >>> import tabletop_aids as ta
        >>> ta.to_data(ta.Game(ta.ruleset("berlin")(), seed=7).pending)
        {'type': 'decision', 'seats': ['zhukov']}
        >>> ta.to_data(ta.Dice("d2").odds())
        {'exact': True, 'outcomes': [[1, '1/2'], [2, '1/2']]}
    """
    try:
        return plain(value)
    except RecursionError:
        raise OptionError(
            "the value contains itself, or is nested too deeply to be turned into data"
        ) from None


def plain(value: Any, without: type | tuple[()] = ()) -> Any:
    """Do the work of `to_data`, but give `None` for any sequence of the class `without`."""
    cls: Any = type(value)
    if value is None or cls in (str, int, bool):
        return value
    if cls is tuple:
        return [plain(item, without) for item in value]
    if isinstance(value, enum.Enum):
        return plain(value.value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Odds):
        return {"exact": value.exact, "outcomes": plain(list(value.items()))}
    if hasattr(cls, "to_data"):
        return plain(value.to_data())
    if hasattr(cls, "to_text"):
        return value.to_text()
    if is_record(cls):
        tag = tag_of(cls)
        fields = {name: plain(getattr(value, name), without) for name in data_names(cls)}
        for name, default in omitted_defaults(cls).items():
            if getattr(value, name) == default:
                del fields[name]
        return fields if tag is None else {"type": tag} | fields
    if isinstance(value, str | Fraction | os.PathLike):
        return str(value)
    if isinstance(value, Mapping):
        pairs = [[plain(key), plain(item)] for key, item in value.items()]
        named = all(isinstance(k.value if isinstance(k, enum.Enum) else k, str) for k in value)
        return dict(pairs) if named else pairs
    if isinstance(value, Set):
        return _sorted([plain(item) for item in value])
    if isinstance(value, Sequence) and not isinstance(value, bytes):
        return None if isinstance(value, without) else [plain(item, without) for item in value]
    if isinstance(value, TabletopError):
        details = {name: getattr(value, name) for name in _ERROR_DETAILS if name in vars(value)}
        name = next(c.__name__ for c in cls.__mro__ if c.__module__ == TabletopError.__module__)
        return {"error": name, "message": str(value)} | plain(details)
    if hasattr(cls, "__index__"):
        return int(value)
    raise OptionError(f"{quoted(value)} cannot be given as plain data")


def _sorted(items: list[Any]) -> list[Any]:
    try:
        return sorted(items, key=lambda item: [*item.values()] if isinstance(item, dict) else item)
    except TypeError:
        return sorted(items, key=repr)


@overload
def from_data(cls: type[T], data: object, path: StrPath | None = None) -> T: ...
@overload
def from_data(cls: object, data: object, path: StrPath | None = None) -> Any: ...
def from_data(cls: object, data: object, path: StrPath | None = None) -> Any:
    """Read plain data as a `cls`: the strict inverse of `to_data`."""
    return structure_with([], cls, node_of(data, path), path, "the data")


def node_of(data: object, path: StrPath | None) -> Node:
    """Give plain data as nodes, which have no lines."""
    check_size(data, path)
    return _node(data, path)


def _node(data: object, path: StrPath | None) -> Node:
    if isinstance(data, str):
        return Scalar(data, None, "quoted")
    if isinstance(data, int) and abs(data) >= 10**MAX_DIGITS:
        raise FileError(Problem("too-large", _LONG_NUMBER), path)
    if data is None or isinstance(data, int | float):
        return Scalar(json.dumps(data), None, "typed")
    if isinstance(data, list | tuple):
        return SequenceNode(tuple(_node(item, path) for item in data))
    if isinstance(data, dict):
        return MappingNode(tuple(Entry(_node(k, path), _node(v, path)) for k, v in data.items()))
    raise FileError(Problem("wrong-type", f"{quoted(data)} is not plain data"), path)


def check_size(data: object, path: StrPath | None = None, *, extra_values: int = 0) -> None:
    """Refuse plain data that has too many values, or is nested too deeply."""
    level: list[Any] = [data]
    count, limit = 0, MAX_VALUES + extra_values
    for _ in range(nodes.MAX_DEPTH + 1):
        holders = [each for each in level if isinstance(each, (dict, list, tuple))]
        if not holders:
            return
        count += sum(map(len, holders))
        if count > limit:
            message = f"the data is past the limit of {limit:,} values"
            raise FileError(Problem("too-many-nodes", message), path)
        level = [x for each in holders for x in (each.values() if isinstance(each, dict) else each)]
    raise FileError(Problem("too-deep", nodes.TOO_DEEP), path)


def parse_json(
    text: str, path: StrPath | None = None, *, limit: int = MAX_BYTES, extra_values: int = 0
) -> Any:
    """Read JSON into plain data. Repeated keys, NaN and whatever is past a limit are refused."""
    text = without_fence(checked_text(text, path, limit))
    if any(space in text for space in NO_BREAK_SPACES):
        text = _STRING_OR_ODD_SPACE.sub(lambda found: found[1] or " ", text)
    try:
        data = json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_float=_finite,
            parse_constant=_finite,
        )
    except json.JSONDecodeError as error:
        raise FileError(_json_problem(error), path) from error
    except RecursionError:
        raise FileError(Problem("too-deep", nodes.TOO_DEEP), path) from None
    except FileError as error:
        raise FileError(error.problems, path) from None
    check_size(data, path, extra_values=extra_values)
    return data


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise FileError(Problem("duplicate-key", f"the key {quoted(key)} is given twice"))
    return found


def _integer(text: str) -> int:
    if len(text) > MAX_DIGITS:
        raise FileError(Problem("too-large", _LONG_NUMBER))
    return int(text)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise FileError(Problem("syntax", f"{quoted(text)} is not a finite number"))
    return number


def _json_problem(error: json.JSONDecodeError) -> Problem:
    text = error.doc.rstrip()
    if not text:
        return Problem("empty", "the file is empty")
    if text.lstrip()[0] in '{["' and (
        error.msg.startswith("Unterminated")
        or (error.msg != "Extra data" and _UNFINISHED.fullmatch(error.doc, error.pos))
    ):
        message = "the text is cut off: it ends in the middle of the JSON"
        return Problem("cut-off", message, text.count("\n") + 1)
    reason = error.msg.removesuffix(" at")
    message = f"this is not valid JSON: {reason[0].lower()}{reason[1:]} at column {error.colno}"
    return Problem("syntax", message, error.lineno)
