"""An aid's parameters: finding them in a signature, reading their values, and their schema."""

import inspect
import typing
from collections.abc import Callable, Mapping, Sequence
from types import NoneType
from typing import Annotated, Any

import attrs

from tabletop_aids import files
from tabletop_aids.errors import FileError, OptionError, quoted
from tabletop_aids.files.json_schema import Schema, SchemaBuilder, closed
from tabletop_aids.files.options import name_in_message
from tabletop_aids.files.plain_data import node_of
from tabletop_aids.files.text import checked_text
from tabletop_aids.files.typed import introspection
from tabletop_aids.files.typed.reader import structure_with
from tabletop_aids.kernel.validators import Whole, check_whole


@attrs.frozen
class FileText:
    """The type of an aid's parameter that is a whole file, such as a map or a roster.

    People name a file in the terminal, and programs send its text. The aid never opens it.

    Attributes:
        text: What the file holds.
        path: The file's name, for error messages, or `None` if the text came from no file.
    """

    text: str
    path: str | None = None


@attrs.frozen(kw_only=True)
class Parameter:
    """One parameter of an aid. People call it `name`, and the function calls it `argument`."""

    name: str
    argument: str
    type: Any
    default: object
    positional: bool
    description: str
    bounds: Whole | None
    choices: tuple[str, ...]

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @property
    def is_file(self) -> bool:
        return self.type is FileText

    @property
    def takes_several(self) -> bool:
        return introspection.is_collection(self.type) or introspection.is_mapping(self.type)

    def accepts(self, value: object) -> bool:
        """Say whether `read` can make sense of a value."""
        try:
            self.read(value)
        except OptionError:
            return False
        return True

    def read(self, value: object) -> object:
        """Turn plain data into a value of this parameter's type, or raise `OptionError`."""
        if self.is_file:
            if isinstance(value, FileText):
                return value
            if not isinstance(value, str):
                raise OptionError(f"{self.name} must be the text of a file, not {quoted(value)}")
            return FileText(checked_text(value, None, files.MAX_BYTES))
        if introspection.is_collection(self.type) and isinstance(value, str | int | float):
            value = [value]
        try:
            # Text is read as a table's cell is, so that "18" and "17,5" are numbers.
            is_text = isinstance(value, str)
            node = files.Scalar(str(value), None, "cell") if is_text else node_of(value, None)
            found = structure_with([], self.type, node, None, self.name)
        except FileError as error:
            messages = (name_in_message(self.name, each.message) for each in error.problems)
            raise OptionError("\n".join(messages)) from None
        if self.bounds is None:
            return found
        return check_whole(self.name, found, self.bounds.least, self.bounds.most)


def parameters_of(
    function: Callable[..., object], choices: Mapping[str, Sequence[str]]
) -> tuple[Parameter, ...]:
    """Describe each parameter in a function's signature."""
    declared = inspect.signature(function, eval_str=True).parameters.values()
    found = tuple(_parameter(each, choices) for each in declared)
    if unknown := set(choices) - {parameter.name for parameter in found}:
        raise OptionError(f"choices has the key {quoted(min(unknown))}, which is not a parameter")
    return found


def _parameter(declared: inspect.Parameter, choices: Mapping[str, Sequence[str]]) -> Parameter:
    by_name = declared.kind in (declared.POSITIONAL_OR_KEYWORD, declared.KEYWORD_ONLY)
    if not by_name or declared.annotation is declared.empty:
        raise OptionError(
            f"an aid's parameter {quoted(declared.name)} needs a type annotation, and must be "
            "one that can be passed by name"
        )
    members, notes = _split_annotation(declared.annotation)
    literals = (introspection.choices_of(each) for each in members if introspection.is_choice(each))
    name = declared.name.removesuffix("_")  # `from` is a keyword, so a function spells it `from_`
    return Parameter(
        name=name,
        argument=declared.name,
        type=typing.Union[members],  # noqa: UP007 (the members are known only at run time)
        default=declared.default,
        positional=declared.kind is declared.POSITIONAL_OR_KEYWORD,
        description=" ".join(note for note in notes if isinstance(note, str)),
        bounds=next((note for note in notes if isinstance(note, Whole)), None),
        choices=tuple(choices.get(name) or (str(word) for each in literals for word, _ in each)),
    )


def _split_annotation(annotation: Any) -> tuple[tuple[Any, ...], tuple[object, ...]]:
    """Give the types that an annotation allows besides `None`, and what `Annotated` adds."""
    if typing.get_origin(annotation) is Annotated:
        kind, *added = typing.get_args(annotation)
        members, notes = _split_annotation(kind)
        return members, (*notes, *added)
    if not introspection.is_union(annotation):
        return (() if annotation is NoneType else (annotation,)), ()
    parts = [_split_annotation(member) for member in introspection.members_of(annotation)]
    return sum((members for members, _ in parts), ()), sum((notes for _, notes in parts), ())


def parameters_schema(title: str, parameters: Sequence[Parameter]) -> Schema:
    """Give the JSON Schema of an object that holds these parameters."""
    builder = SchemaBuilder("json")
    properties = {each.name: _property(builder, each) for each in parameters}
    required = [each.name for each in parameters if each.required]
    return builder.document(title, closed(properties, required))


def _property(builder: SchemaBuilder, parameter: Parameter) -> Schema:
    schema: Schema = {"type": "string", "contentMediaType": "text/plain"}
    if not parameter.is_file:
        schema = builder.of(parameter.type, parameter.bounds)
    if "$ref" in schema:  # this draft ignores any keyword beside it
        schema = {"allOf": [schema]}
    if parameter.choices and "enum" not in schema:
        examples = {"examples": list(parameter.choices)}
        if introspection.is_mapping(parameter.type):
            schema["propertyNames"] = examples
        else:
            schema.get("items", schema).update(examples)
    if not parameter.required and parameter.default is not None:
        schema["default"] = files.to_data(parameter.default)
    return ({"description": parameter.description} if parameter.description else {}) | schema
