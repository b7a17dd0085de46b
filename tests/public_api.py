"""Write the snapshots of the public API and the reference pages: `python -m tests.public_api`.

Programs depend on every line of a snapshot. A line may gain an optional argument, and new lines
may be added, but nothing else may change.
"""

import enum
import functools
import importlib
import importlib.util
import inspect
import json
import re

import attrs

import tabletop_aids as ta
from tabletop_aids.adapters.schemas import schema, schema_names
from tests.support import ROOT, SHIPPED

SNAPSHOT = ROOT / "tests" / "public_api.txt"
SCHEMA_SNAPSHOT = ROOT / "tests" / "schema_shapes.txt"
MODULES = [
    f"tabletop_aids{suffix}"
    for suffix in (
        "",
        ".kit",
        ".testing",
        *(f".{game}{part}" for game in SHIPPED for part in ("", ".events", ".numbers")),
        ".display",
        *(f".adapters.{name}" for name in ("engine", "encoding", "pettingzoo", "openspiel")),
    )
]
# These classes cannot be imported without an extra, so users get them only from a function.
NEEDS_EXTRA = {"widget()": "ipywidgets", "env()": "pettingzoo", "game()": "pyspiel"}
SAVE_PARTS = ("SavedStep", "Step", "Notices", "Notice", "Correction", "Undone")
PROSE_KEYS = ("description", "title", "examples", "default", "$schema")
# Unions, aliases and constants cannot carry a docstring at run time.
ALIASES = {
    "Action": "Any one of this game's actions.",
    "Block": "Any one of the things that a `Panel` can hold.",
    "Bot": "A player: a callable `(view, actions, rng)` that returns one of the actions.",
    "END": "The step that ends an action which could go on.",
    "Event": "Any one of this game's events.",
    "Pending": "A `Decision`, a `Chance` or `Over`.",
    "REFEREE": "Stands in place of a seat for whoever may know everything, and act for anybody.",
}


def exported(module_name):
    module = importlib.import_module(module_name)
    return [(name, getattr(module, name)) for name in module.__all__]


def is_ours(value):
    return str(getattr(value, "__module__", "")).startswith("tabletop_aids")


def is_class(value):
    return isinstance(value, type) and is_ours(value)


def members(cls, inherited=True):
    """Give a class's public methods and properties."""
    found = {}
    for base in reversed(cls.__mro__ if inherited else [cls]):
        if is_ours(base):
            found |= {name: value for name, value in vars(base).items() if name[0] != "_"}
    kinds = (property, staticmethod, classmethod, functools.cached_property)
    return {
        name: value
        for name, value in sorted(found.items())
        if inspect.isfunction(value) or isinstance(value, kinds)
    }


def attributes(cls):
    """Give a class's public data: its fields, slots and whatever its constructor sets."""
    names = set()
    for base in filter(is_ours, cls.__mro__):
        names.update(inspect.get_annotations(base), vars(base).get("__slots__", ()))
        if not attrs.has(base) and "__init__" in vars(base) and not is_protocol(base):
            names.update(re.findall(r"self\.(\w+)(?=(?:, self\.\w+)*(?::.*)? = )", source(base)))
    return sorted(name for name in names - members(cls).keys() if name[0] != "_")


def is_protocol(cls):
    return getattr(cls, "_is_protocol", False)


def source(cls):
    return inspect.getsource(cls.__init__)


def made_with_extra(name):
    """Give the classes of what a function in `NEEDS_EXTRA` hands out, by their labels."""
    from tabletop_aids.adapters import openspiel, pettingzoo

    rules = ta.ruleset("berlin")()
    if name == "widget()":
        (widget := ta.widget(ta.Game(rules))).close()
        return {"tabletop_aids.widget()": type(widget)}
    if name == "env()":
        return {"tabletop_aids.adapters.pettingzoo.env()": type(pettingzoo.env(rules))}
    game, label = openspiel.game(rules), "tabletop_aids.adapters.openspiel.game()"
    return {label: type(game), f"{label}.new_initial_state()": type(game.new_initial_state())}


def missing_extras():
    return [name for name, module in NEEDS_EXTRA.items() if not importlib.util.find_spec(module)]


def signature(value):
    """Write the parameters without their types, which differ between Python versions."""
    if isinstance(value, property | functools.cached_property):
        return ""
    if isinstance(value, enum.EnumMeta):
        return f"({' | '.join(repr(member.value) for member in value)})"
    if isinstance(value, type):
        if not (constructors := [f for f in (value.__init__, value.__new__) if is_ours(f)]):
            return ""
        value = constructors[0]
    parameters = inspect.signature(getattr(value, "__func__", value)).parameters.values()
    plain = [
        parameter.replace(annotation=parameter.empty, default=shown(parameter.default))
        for parameter in parameters
        if parameter.name not in ("self", "cls")
    ]
    return str(inspect.Signature(plain)).replace("Ellipsis", "...")


def shown(default):
    simple = isinstance(default, int | float | str | None) and default is not attrs.NOTHING
    return default if simple or default in ((), inspect.Parameter.empty) else ...


def summary(name, value):
    return ALIASES[name] if name in ALIASES and not is_class(value) else paragraph(value)


def paragraph(value):
    docstring = value.__doc__ if is_class(value) else inspect.getdoc(value)
    return " ".join((docstring or "").split("\n\n")[0].split())


def snapshot():
    lines = []
    for module in MODULES:
        for name, value in exported(module):
            callable_ = is_class(value) or inspect.isfunction(value)
            lines.append(f"{module}.{name}{signature(value) if callable_ else ''}")
            if is_class(value):
                if isinstance(tag := getattr(value, "tag", None), str):
                    lines.append(f"{module}.{name}.tag = {tag!r}")
                lines += member_lines(f"{module}.{name}", value)
    for name in (name for name in NEEDS_EXTRA if name not in missing_extras()):
        for label, cls in made_with_extra(name).items():
            lines += member_lines(label, cls)
    return "\n".join(lines) + "\n"


def member_lines(label, cls):
    lines = [f"{label}.{name}{signature(member)}" for name, member in members(cls).items()]
    data = [name for name in attributes(cls) if name != "tag"]
    return lines + ([f"{label} has {', '.join(data)}"] if data else [])


def schema_shapes():
    """Give every JSON Schema without its prose, one property to a line."""
    lines = []
    for name in schema_names():
        whole = without_prose(schema(name))
        if name == "save":  # the rest repeats each ruleset's options
            whole.pop("allOf")
            whole["definitions"] = {name: whole["definitions"][name] for name in SAVE_PARTS}
        for part, body in {**whole.pop("definitions", {}), "#": whole}.items():
            properties = body.pop("properties", {})
            lines.append(f"{name} {part} {json.dumps(body, sort_keys=True)}")
            lines += [
                f"{name} {part}.{k} {json.dumps(v, sort_keys=True)}" for k, v in properties.items()
            ]
    return "\n".join(lines) + "\n"


def without_prose(value, named=False):
    """Drop descriptions from a schema. Where `named`, the keys are names and not keywords."""
    if isinstance(value, list):
        return [without_prose(item) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        key: without_prose(item, not named and key in ("properties", "definitions"))
        for key, item in value.items()
        if named or key not in PROSE_KEYS
    }


if __name__ == "__main__":
    from tests import reference

    SNAPSHOT.write_text(snapshot(), encoding="utf-8")
    SCHEMA_SNAPSHOT.write_text(schema_shapes(), encoding="utf-8")
    reference.FOLDER.mkdir(parents=True, exist_ok=True)
    for path, text in reference.pages().items():
        path.write_text(text, encoding="utf-8")
