"""Finding and changing an option at any depth of the rules, such as a scenario's target."""

import copy
import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import attrs

from tabletop_aids.errors import OptionError, TabletopError, quoted
from tabletop_aids.files.nodes import normalize_key
from tabletop_aids.files.typed.introspection import is_named_tuple, is_record
from tabletop_aids.kernel.contract import AnyRules, Rules
from tabletop_aids.kernel.names import join_words, nearest
from tabletop_aids.play.house.rule import HouseRule
from tabletop_aids.play.house.ruleset import split_house_rules, with_house_rules

OptionPath: TypeAlias = tuple[str, ...]
"""The names that lead to an option, as in `("scenario", "axis", "Tiger", "copies")`."""

REFUSALS = (TabletopError, ValueError, TypeError)
"""What rules raise when they refuse an option's value."""

_MAX_DEPTH = 8
_MAX_LISTED = 4


def parts_of(value: Any) -> dict[str, Any]:
    """Give by name what a value is made of: its fields, its entries, or the cards of a list.

    A ruleset's house rules are among its parts, unless an option has the same name.
    """
    plain, house_rules = _split(value)
    if house_rules:
        options = parts_of(plain)
        return options | {rule.name: rule for rule in house_rules if rule.name not in options}
    cls = type(value)
    if is_named_tuple(cls):
        return dict(value._asdict())
    if is_record(cls):
        fields: Any = attrs.fields(cls) if attrs.has(cls) else dataclasses.fields(cls)
        names = [field.name for field in fields if field.init and not field.name.startswith("_")]
        return {name: getattr(value, name) for name in names}
    if isinstance(value, Mapping):
        return {key: part for key, part in value.items() if isinstance(key, str)}
    if _is_list_of_pairs(value):
        return dict(value)
    if isinstance(value, tuple | list) and all(is_record(type(item)) for item in value):
        named = {str(getattr(item, "name", place)): item for place, item in enumerate(value)}
        numbered = {str(place): item for place, item in enumerate(value)}
        return named if len(named) == len(value) else numbered
    return {}


def options_in(value: Any) -> dict[str, Any]:
    """Give a value's parts, or the whole numbers of a list by their places from 1."""
    if type(value) in (tuple, list) and all(type(item) is int for item in value):
        return {str(place): item for place, item in enumerate(value, 1)}
    return parts_of(value)


def _split(value: Any) -> tuple[Any, tuple[HouseRule, ...]]:
    return split_house_rules(value) if isinstance(value, Rules) else (value, ())


def _is_list_of_pairs(value: object) -> bool:
    return (
        isinstance(value, tuple | list)
        and all(type(item) is tuple and len(item) == 2 and type(item[0]) is str for item in value)
        and len(dict(value)) == len(value)
    )


def walk(value: object, path: OptionPath = ()) -> Iterator[tuple[OptionPath, Any]]:
    """Give every option inside a value, with its path."""
    if len(path) < _MAX_DEPTH:
        for name, part in options_in(value).items():
            yield (*path, name), part
            yield from walk(part, (*path, name))


def value_at(value: Any, path: OptionPath) -> Any:
    for name in path:
        value = options_in(value)[name]
    return value


def find_option(rules: AnyRules, name: str) -> OptionPath:
    """Find the option that `name` means: a dotted path, or as much of its end as tells it apart.

    Where several paths end alike, the shortest is meant.
    """
    if not isinstance(name, str):
        raise OptionError(f"an option's name must be text, not {quoted(name)}")
    paths = [path for path, _ in walk(rules)]
    wanted = normalize_key(name)
    found = [path for path in paths if wanted in map(normalize_key, _endings(path))]
    if not found:
        close = nearest(name, dict.fromkeys(end for path in paths for end in _endings(path)))
        guess = f" (did you mean {quoted(close[0])}?)" if close else ""
        raise OptionError(
            f"{rules.name} has no option {quoted(name)}{guess}; its options are "
            f"{join_words(parts_of(rules))}, and the options inside those"
        )
    depth = min(map(len, found))
    shortest = [path for path in found if len(path) == depth]
    if len(shortest) > 1:
        listed = [quoted(".".join(path)) for path in shortest[:_MAX_LISTED]]
        listed += [f"{len(shortest) - _MAX_LISTED} more"] * (len(shortest) > _MAX_LISTED)
        raise OptionError(
            f"{quoted(name)} could be {join_words(listed, 'or')}; give more of its path"
        )
    return shortest[0]


def _endings(path: OptionPath) -> list[str]:
    return [".".join(path[start:]) for start in range(len(path))]


def with_options(value: Any, changes: Mapping[OptionPath, object]) -> Any:
    """Give a copy of `value` with all the changes made at once, so that only the result is checked.

    Raises one of `REFUSALS` if the result is not valid.
    """
    if not changes:
        return value
    parts, changed = options_in(value), {}
    for name in dict.fromkeys(path[0] for path in changes):
        if name not in parts:
            raise OptionError(f"there is no {quoted(name)} in {quoted(value)}")
        inner = {path[1:]: new for path, new in changes.items() if path[0] == name}
        changed[name] = with_options(inner.pop((), parts[name]), inner)
    return _rebuilt(value, changed)


def _rebuilt(value: Any, changed: dict[str, Any]) -> Any:
    plain, house_rules = _split(value)
    if house_rules:
        options = {name: changed.pop(name) for name in parts_of(plain) if name in changed}
        kept = (changed.get(rule.name, rule) for rule in house_rules)
        return with_house_rules(_rebuilt(plain, options) if options else plain, *kept)
    cls = type(value)
    if attrs.has(cls):
        arguments = {}
        for field in attrs.fields(cls):
            if field.name in changed:
                arguments[field.alias] = changed[field.name]
            elif field.init and _follows_other_fields(value, field):
                arguments[field.alias] = attrs.NOTHING  # so that it is worked out again
        return attrs.evolve(value, **arguments)
    if is_named_tuple(cls):
        return value._replace(**changed)
    if is_record(cls):
        return dataclasses.replace(value, **changed)
    if isinstance(value, dict):
        twin = copy.copy(value)
        dict.update(twin, changed)  # a Counter's own `update` would add
        return twin
    if isinstance(value, Mapping):
        return cls({**value, **changed})
    parts = options_in(value) | changed
    return cls(parts.items() if _is_list_of_pairs(value) else parts.values())


def _follows_other_fields(value: object, field: Any) -> bool:
    """Say whether a field has its default, and that default depends on the other fields."""
    return getattr(field.default, "takes_self", False) and bool(
        field.default.factory(value) == getattr(value, field.name)
    )
