"""Options given as text, as in `--set hand_limit=6`."""

from types import NoneType
from typing import Any

from tabletop_aids.errors import FileError, OptionError, quoted
from tabletop_aids.files.nodes import Node, Scalar, normalize_key
from tabletop_aids.files.text import clean_text
from tabletop_aids.files.typed import introspection
from tabletop_aids.files.typed.reader import structure_with
from tabletop_aids.files.typed.scalars import suggestion
from tabletop_aids.files.yaml.parser import parse_yaml
from tabletop_aids.kernel.names import join_words


def option_fields(cls: type) -> dict[str, Any]:
    """Give the name and the resolved type of each public field that the constructor takes."""
    fields = introspection.fields_of(cls) if introspection.is_record(cls) else ()
    return {field.name: field.type for field in fields}


def has_option(cls: type, name: str) -> bool:
    """Say whether `read_option` knows `name` as an option of `cls`."""
    return introspection.is_record(cls) and normalize_key(name) in introspection.fields_by_key(cls)


def read_option(cls: type, name: str, value_text: str) -> tuple[str, object]:
    """Give the proper name of an option of `cls`, and `value_text` read as its type."""
    names = list(option_fields(cls))
    field = introspection.fields_by_key(cls).get(normalize_key(name)) if names else None
    if field is None:
        raise OptionError(
            f"there is no option {quoted(name)}{suggestion(name, names)}; "
            f"the options are {join_words(names)}"
        )
    return field.name, read_as(field.type, field.name, value_text)


def read_as(cls: Any, name: str, value_text: str) -> object:
    """Read `value_text` as a `cls`. Errors call the value `name`."""
    try:
        return structure_with([], cls, _node(clean_text(value_text).strip(), cls), None, name)
    except FileError as error:
        messages = (name_in_message(name, problem.message) for problem in error.problems)
        raise OptionError("\n".join(messages)) from None


def name_in_message(name: str, message: str) -> str:
    """Make sure that a message of the reader starts with the name of the value at fault."""
    if message.startswith(f"{name} "):
        return message
    return name + message if message.startswith("[") else f"{name}: {message}"


def _node(text: str, cls: Any) -> Node:
    members = introspection.members_of(cls)
    if text.startswith(("[", "{", '"', "'")):
        return parse_yaml(text)
    if not text or (NoneType in members and text.lower() in ("none", "null", "~")):
        return Scalar("null" if text else "")
    return Scalar(text, None, "cell")  # so that a list needs no brackets, which shells expand
