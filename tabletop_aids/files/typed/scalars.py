"""Hooks that read one written value as the type that is wanted, and as nothing else."""

import enum
import math
import re
from fractions import Fraction
from typing import Any

from tabletop_aids.errors import quoted
from tabletop_aids.files.nodes import Node, Scalar, normalize_key
from tabletop_aids.files.typed.faults import mismatch
from tabletop_aids.files.typed.introspection import choices_of, described
from tabletop_aids.kernel.names import nearest, normalize_name

MAX_DIGITS = 100

_DIGITS = f"[0-9]{{1,{MAX_DIGITS}}}"
# Three zeros are left out: 3.000 and 3,000 are three in some countries and thousands in others.
_WHOLE = re.compile(rf"([-+]?\d{{1,{MAX_DIGITS}}})(?:[.,]00?)?")
# As spreadsheets write a large number.
_SCIENTIFIC = re.compile(r"[-+]?[0-9](?:[.,][0-9]{1,15})?[eE]\+[0-9]{2}")
_TIMES = re.compile(r"[x×]\s*(\d+)|(\d+)\s*[x×]", re.IGNORECASE)
_DECIMAL = re.compile(rf"[-+]?(?:{_DIGITS}(?:\.{_DIGITS})?|\.{_DIGITS})(?:[eE][-+]?[0-9]{{1,3}})?")
_RATIO = re.compile(rf"([-+]?{_DIGITS}) ?/ ?(?!0+$)({_DIGITS})")
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9]+,[0-9]{1,2}")
_TRUE = ("true", "yes", "y", "on")
_TRUTHS = {word: word in _TRUE for word in (*_TRUE, "false", "no", "n", "off")}


def whole_number(text: str) -> int | None:
    """Read "3", " 3 ", "3.0" or "3E+00" as 3. Give `None` for "2.5" and all else not whole."""
    text = text.strip().replace("−", "-")
    if _SCIENTIFIC.fullmatch(text):
        number = Fraction(text.replace(",", "."))
        return int(number) if number.denominator == 1 else None
    found = _WHOLE.fullmatch(text)
    return int(found[1]) if found else None


def without_times(text: str) -> str:
    """Give "3" for "x3" or "3x", also with a multiplication sign, and other text as it is."""
    found = _TIMES.fullmatch(text)
    return found[1] or found[2] if found else text


def read_scalar(node: Node, cls: Any) -> Any:
    """Read text, a number, a truth value or one of an enum's values."""
    if isinstance(cls, enum.EnumMeta):  # an enum of text or numbers is dispatched here too
        return read_choice(node, cls)
    if isinstance(node, Scalar) and not node.is_null and (value := _value(node, cls)) is not None:
        return value
    quotes_help = cls is str and not (isinstance(node, Scalar) and not node.text)
    raise mismatch(node, described(cls), "; put it in quotes" if quotes_help else "")


def read_choice(node: Node, cls: Any) -> Any:
    """Read one of the values of a `Literal` or an enum."""
    if not isinstance(node, Scalar):
        raise mismatch(node, described(cls))
    choices = choices_of(cls)
    words = {written: value for written, value in choices if isinstance(written, str)}
    if node.text in words:
        return words[node.text]
    for written, value in choices:
        if node.is_null if written is None else written == _value(node, type(written)):
            return value
    names = {value.name: value for _, value in choices if isinstance(value, enum.Enum)}
    ways = ((words, normalize_name), (words, normalize_key), (names, normalize_key))
    for spellings, form in ways:
        wanted = form(node.text)
        matches = [value for word, value in spellings.items() if form(word) == wanted]
        if len(matches) == 1:
            return matches[0]
    raise mismatch(node, described(cls), suggestion(node.text, list(words)))


def suggestion(text: str, names: list[str]) -> str:
    """Give the words to add to a message if `text` is a near miss of one of `names`."""
    near = nearest(text, names)
    return f" (did you mean {quoted(near[0])}?)" if near else ""


def _value(node: Scalar, cls: Any) -> Any:
    if cls is str:
        return None if node.style == "typed" else node.text
    if cls is bool:
        return _TRUTHS.get(node.text.strip().lower())
    if cls is int:
        return whole_number(node.text)
    text = node.text.strip().replace("−", "-")
    if node.style == "cell" and _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    if cls is float and _DECIMAL.fullmatch(text):
        return number if math.isfinite(number := float(text)) else None
    if cls is Fraction and (ratio := _RATIO.fullmatch(text)):
        return Fraction(int(ratio[1]), int(ratio[2]))
    return Fraction(text) if cls is Fraction and _DECIMAL.fullmatch(text) else None
