"""The JSON Schemas of files, options, views, events, frames and saves, by name."""

import functools
import typing
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from tabletop_aids.files import FileKind, option_fields
from tabletop_aids.files.json_schema import Schema, SchemaBuilder, schema_of, type_name
from tabletop_aids.files.typed import introspection
from tabletop_aids.kernel.contract import AnyRules, Rules
from tabletop_aids.kernel.names import Names
from tabletop_aids.play.options import file_kinds
from tabletop_aids.play.registry import ALIASES, ruleset, rulesets
from tabletop_aids.play.save_format import SAVE_FORMAT, Save
from tabletop_aids.room.frame import Frame
from tabletop_aids.rosters.schema import roster_schema


class _Subject(NamedTuple):
    names: tuple[str, ...]  # the usual one first
    title: str
    draft: Callable[[str], Schema]


def schema_names() -> dict[str, str]:
    """List the names of the schemas, with what each describes."""
    return {subject.names[0]: subject.title for subject in _subjects(_installed())}


def schema(name: str, among: Sequence[AnyRules] | None = None) -> Schema:
    """Give a JSON Schema by name, of the installed rulesets or of those in `among`.

    Examples:
        >>> schema("berlin-options")["properties"]["hand_limit"]["type"]
        'integer'
    """
    subjects = list(_subjects(_installed() if among is None else among))
    found = next((each for each in subjects if name in Names.of("schema", each.names)), None)
    subject = found or Names("schema", {each.names[0]: each for each in subjects}).option(name)
    document = subject.draft(subject.title)
    # Tools name a generated type after the title, so the words go into the description.
    summary = f"{subject.title[0].upper()}{subject.title[1:]}. {document.get('description', '')}"
    return document | {"title": type_name(subject.names[0]), "description": summary.strip()}


def _installed() -> list[AnyRules]:
    return [ruleset(name)() for name in rulesets()]


def _subjects(among: Sequence[AnyRules]) -> Iterator[_Subject]:
    for rules in among:
        for kind in file_kinds(rules):
            yield _Subject((kind.name,), kind.description, functools.partial(_file, rules, kind))
        prefixes = (*ALIASES.get(rules.name, ()), rules.name)
        for suffix, title, draft in (
            ("options", f"the options of {rules.name}", _options),
            ("view", f"a view of {rules.name}", _view),
            ("event", f"an event of {rules.name}", _event),
            ("frame", f"a frame of {rules.name}", _frame),
        ):
            names = tuple(f"{prefix}-{suffix}" for prefix in prefixes)
            yield _Subject(names, title, functools.partial(draft, rules))
    yield _Subject(("save",), "a saved game", functools.partial(_save, among))


def _file(rules: AnyRules, kind: FileKind, title: str) -> Schema:
    if form := rules.roster_format():
        keys = option_fields(kind.shape)
        if tuple(kind.columns) == form.columns or keys.keys() >= {form.key, "units"}:
            return roster_schema(form, kind.shape, title)
    return schema_of(kind.shape or Any, "yaml", title)


def _options(rules: AnyRules, title: str) -> Schema:
    builder = SchemaBuilder("json")
    return builder.document(title, _rules_body(builder, rules))


def _rules_body(builder: SchemaBuilder, rules: AnyRules) -> Schema:
    if introspection.is_record(type(rules)):
        return builder.whole(type(rules))
    return {"type": "object", "maxProperties": 0}


def _view(rules: AnyRules, title: str) -> Schema:
    return schema_of(_view_type(rules), "data", title)


def _frame(rules: AnyRules, title: str) -> Schema:
    builder = SchemaBuilder("data")
    frame = builder.whole(Frame)
    frame["properties"]["view"] |= {"allOf": [builder.of(_view_type(rules))]}
    return builder.document(title, frame)


def _view_type(rules: AnyRules) -> Any:
    declared = _declared_types(type(rules))[1]
    known = all(map(introspection.is_record, introspection.members_of(declared)))
    return declared if known else type(rules.start().view(None))


def _event(rules: AnyRules, title: str) -> Schema:
    declared = _declared_types(type(rules))[2]
    if all(map(introspection.is_record, introspection.members_of(declared))):
        return schema_of(declared, "data", title)
    tagged = {"type": "object", "properties": {"type": {"type": "string"}}, "required": ["type"]}
    return SchemaBuilder("data").document(title, tagged)


def _declared_types(kind: type) -> tuple[Any, ...]:
    """Find the action, view and event types that a class gives to its base `Rules[A, V, E]`."""
    bases = (base for parent in kind.__mro__ for base in vars(parent).get("__orig_bases__", ()))
    typed = (typing.get_args(base) for base in bases if typing.get_origin(base) is Rules)
    return next(typed, (Any, Any, Any))


def _save(among: Sequence[AnyRules], title: str) -> Schema:
    builder = SchemaBuilder("json")
    save = builder.whole(Save)
    save["description"] = "It reveals hidden cards. Do not show it to a player."
    save["properties"] |= {
        "format": {"type": "integer", "minimum": 1, "maximum": SAVE_FORMAT.newest},
        "ruleset": {"type": "string", "examples": [rules.name for rules in among]},
        "rules": {"type": "object", "description": "The ruleset's options and cards."},
    }
    save["required"].append("rules")
    save["allOf"] = [
        {
            "if": {"properties": {"ruleset": {"const": rules.name}}, "required": ["ruleset"]},
            "then": {"properties": {"rules": _rules_body(builder, rules)}},
        }
        for rules in among
    ]
    return builder.document(title, save)
