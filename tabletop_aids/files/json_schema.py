"""JSON Schemas made from types: of what the reader takes, and of what `to_data` gives."""

import re
import typing
from fractions import Fraction
from types import NoneType
from typing import Any, Literal, TypeAlias

import attrs

from tabletop_aids.errors import TabletopError
from tabletop_aids.files.nodes import SPARE_KEY
from tabletop_aids.files.plain_data import to_data
from tabletop_aids.files.typed import introspection
from tabletop_aids.files.typed.docstrings import docs_of
from tabletop_aids.kernel import validators
from tabletop_aids.kernel.odds import Odds

Schema: TypeAlias = dict[str, Any]
Form: TypeAlias = Literal["yaml", "json", "data"]
"""A file that people write, JSON that `from_data` reads, or exactly what `to_data` gives."""

DRAFT = "http://json-schema.org/draft-07/schema#"  # the one that editors know best
SPARE_KEYS: Schema = {f"^{SPARE_KEY}": {"description": "Ignored: a place for anchors."}}

_PLAIN = {int: "integer", float: "number", bool: "boolean", NoneType: "null"}
_ERROR: Schema = {
    "type": "object",
    "properties": {key: {"type": "string"} for key in ("error", "message", "rule")},
    "required": ["error", "message"],
}
_NUMERAL = r"^[-+]?([0-9]+ ?/ ?0*[1-9][0-9]*|[0-9]*\.?[0-9]+)$"


class SchemaBuilder:
    """Writes one schema document, gathering each class that it meets as a definition."""

    def __init__(self, form: Form) -> None:
        self._form = form
        self._names: dict[type, str] = {}
        self._definitions: dict[str, Schema] = {}

    def document(self, title: str, body: Schema) -> Schema:
        """Finish the document around a `body` that this builder made."""
        definitions = {"definitions": self._definitions} if self._definitions else {}
        return {"$schema": DRAFT, "title": title} | _open(body) | definitions

    def whole(self, cls: Any) -> Schema:
        """Describe a type in place, as the top of a document does."""
        return self._record(cls) if introspection.is_record(cls) else self.of(cls)

    def of(self, cls: Any, check: object = None) -> Schema:
        """Describe a type, within the bounds of `check`, an attrs validator."""
        origin = typing.get_origin(cls) or cls
        if isinstance(cls, typing.NewType):
            return self.of(cls.__supertype__, check)
        if introspection.is_union(cls):
            return _any_of([self.of(member, check) for member in introspection.members_of(cls)])
        if introspection.is_choice(cls):
            return {"enum": [written for written, _ in introspection.choices_of(cls)]}
        if cls is TabletopError:
            return _ERROR
        if origin is Odds:
            return self._odds(introspection.item_of(cls))
        if introspection.is_record(origin):
            return self._reference(origin)
        if introspection.is_mapping(cls):
            return self._mapping(cls)
        if introspection.is_collection(cls):
            return self._collection(cls, check)
        return self._scalar(cls) | _bounds(cls, check)

    def _scalar(self, cls: Any) -> Schema:
        if cls is str or hasattr(cls, "to_text" if self._form == "data" else "from_text"):
            # In YAML, a name such as 1944 needs no quotes.
            return {"type": ["string", "number"] if self._form == "yaml" else "string"}
        if cls is Fraction and self._form == "data":
            return {"type": "string", "pattern": "^-?[0-9]+(/[0-9]+)?$"}
        if cls is Fraction:
            return {"type": ["string", "number"], "pattern": _NUMERAL}
        return {"type": _PLAIN[cls]} if cls in _PLAIN else {}

    def _collection(self, cls: Any, check: object) -> Schema:
        if (items := introspection.fixed_items(cls)) is not None:
            return _row([self.of(item) for item in items])
        each = next((one for one in _parts(check) if isinstance(one, validators.Each)), None)
        item = self.of(introspection.item_of(cls), each and each.validator)
        lengths = {"minItems": each.least, "maxItems": each.most} if each else {}
        return {"type": "array", "items": item} | lengths

    def _mapping(self, cls: Any) -> Schema:
        key_type, value_type = introspection.key_and_value_of(cls)
        key, value = self.of(key_type), self.of(value_type)
        named: Schema = {"type": "object", "additionalProperties": value}
        if "enum" in key and all(isinstance(word, str) for word in key["enum"]):
            return closed(dict.fromkeys(key["enum"], value), [])
        if key_type is str:
            return named
        if self._form == "data" and key:
            named = {"type": "object", "maxProperties": 0}  # no key shows that it needs pairs
        return _any_of([named, {"type": "array", "items": _row([key, value])}])

    def _odds(self, value_type: Any) -> Schema:
        chance = self.of(Fraction | float)
        outcomes = {"type": "array", "items": _row([self.of(value_type), chance])}
        given = closed({"exact": self.of(bool), "outcomes": outcomes}, ["exact", "outcomes"])
        if self._form == "data":
            return given
        return _any_of([{"type": "object", "additionalProperties": chance}, given])

    def _reference(self, cls: type) -> Schema:
        if cls not in self._names:
            name = re.sub(r"\W", "_", cls.__name__, flags=re.ASCII)
            title = type_name(name)
            if name in self._definitions:
                package = cls.__module__.removeprefix("tabletop_aids.").partition(".")[0]
                title = type_name(f"{package} {name}")
                name += f"_{len(self._definitions)}"
            self._names[cls] = name
            self._definitions[name] = {}  # taken first, since a class may hold itself
            self._definitions[name] = {"title": title} | _open(self._record(cls))
        return {"$ref": f"#/definitions/{self._names[cls]}"}

    def _record(self, cls: Any) -> Schema:
        if self._form != "data":
            body = _any_of(self._spellings(cls))
        elif hasattr(cls, "to_data"):
            body = {}  # it chooses its own shape
        elif hasattr(cls, "to_text"):
            body = self._scalar(cls)
        else:
            properties = self._properties(cls)
            optional = introspection.omitted_defaults(cls)
            body = closed(properties, [name for name in properties if name not in optional])
        return _described(body, docs_of(cls).text)

    def _properties(self, cls: Any) -> dict[str, Schema]:
        """Describe each key that `to_data` writes for a record."""
        tag, hints = introspection.tag_of(cls), typing.get_type_hints(cls)
        properties = {} if tag is None else {"type": {"const": tag}}
        return properties | {
            name: self._field(cls, name, hints.get(name, Any))
            for name in introspection.data_names(cls)
        }

    def _field(self, cls: Any, name: str, kind: Any) -> Schema:
        attribute = attrs.fields_dict(cls).get(name) if attrs.has(cls) else None
        schema = self.of(kind, attribute and attribute.validator)
        docs = docs_of(cls)
        # A short docstring may describe its fields in passing.
        mentions = (each for each in re.split(r"(?<=\.) ", docs.text) if f"`{name}`" in each)
        return _described(schema, docs.names.get(name) or " ".join(mentions))

    def _spellings(self, cls: Any) -> list[Schema]:
        """Describe each way in which a file may write a record."""
        fields = introspection.fields_of(cls)
        properties = self._properties(cls)
        for field in fields:
            schema = self._field(cls, field.name, field.type)
            if default := _default(field):
                schema = _open(schema) | default
            properties |= dict.fromkeys((field.name, *field.aliases), schema)
        required = [field.name for field in fields if field.required and not field.aliases]
        mapping = closed(properties, required) | {"patternProperties": SPARE_KEYS}
        if spelt_once := [_spelt_once(field) for field in fields if field.aliases]:
            mapping["allOf"] = spelt_once
        spellings = [self._scalar(cls), mapping] if hasattr(cls, "from_text") else [mapping]
        if introspection.is_named_tuple(cls):
            row = _row([properties[field.name] for field in fields])
            spellings.insert(0, row | {"minItems": len(required)})
        return spellings


def schema_of(cls: Any, form: Form, title: str) -> Schema:
    builder = SchemaBuilder(form)
    return builder.document(title, builder.whole(cls))


def closed(properties: dict[str, Schema], required: list[str]) -> Schema:
    """Describe an object that has no key but `properties`."""
    needed = {"required": required} if required else {}
    return {"type": "object", "properties": properties} | needed | {"additionalProperties": False}


def _row(items: list[Schema]) -> Schema:
    each = {"items": items} if items else {}
    return {"type": "array"} | each | {"minItems": len(items), "maxItems": len(items)}


def _any_of(options: list[Schema]) -> Schema:
    return options[0] if len(options) == 1 else {"anyOf": options}


def _open(schema: Schema) -> Schema:
    """Make room for more keywords, which this draft ignores beside a `$ref`."""
    return {"allOf": [schema]} if "$ref" in schema else schema


def _described(schema: Schema, description: str) -> Schema:
    return {"description": description} | _open(schema) if description else schema


def type_name(words: str) -> str:
    """Turn a name such as "berlin-view" into one for a type, such as "BerlinView"."""
    return "".join(word[0].upper() + word[1:] for word in re.findall(r"[A-Za-z0-9]+", words))


def _default(field: introspection.Field) -> Schema:
    if field.attribute is None or field.required or hasattr(field.attribute.default, "factory"):
        return {}
    return {"default": to_data(field.attribute.default)}


def _spelt_once(field: introspection.Field) -> Schema:
    ways: list[Schema] = [{"required": [key]} for key in (field.name, *field.aliases)]
    return {"oneOf": ways if field.required else [*ways, {"not": {"anyOf": ways}}]}


def _parts(check: object) -> tuple[object, ...]:
    """Give each validator, where attrs has joined a list of them."""
    return getattr(check, "_validators", (check,))


def _bounds(cls: Any, check: object) -> Schema:
    for part in _parts(check):
        if cls is int and isinstance(part, validators.Whole):
            return {"minimum": part.least, "maximum": part.most}
        if cls is str and part is validators.is_name:
            return {"minLength": 1, "maxLength": validators.MAX_NAME_LENGTH}
        if cls is str and part is validators.is_text:
            return {"maxLength": validators.MAX_TEXT_LENGTH}
    return {}
