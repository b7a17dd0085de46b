"""House rules in a save: their names and options, and never any code."""

from collections.abc import Iterable, Sequence
from typing import Any

import attrs

from tabletop_aids.errors import FileError, OptionError, Problem, quoted
from tabletop_aids.files import StrPath, from_data, to_data
from tabletop_aids.files.typed.introspection import is_record
from tabletop_aids.kernel.names import Names, join_words
from tabletop_aids.play.house.rule import HouseRule, check_house_rule_class


@attrs.frozen
class SavedHouseRule:
    """A house rule's name, and the values of its options."""

    name: str
    options: dict[str, Any] = attrs.field(factory=dict)


def saved_form(rule: HouseRule) -> dict[str, Any]:
    return {"name": rule.name, "options": to_data(rule) if is_record(type(rule)) else {}}


def house_rule_classes(given: Iterable[type[HouseRule]]) -> Names[type[HouseRule]]:
    """Check the classes that a user offers, and give them by name."""
    if not isinstance(given, Iterable) or isinstance(given, str):
        raise OptionError(f"house_rules must be a list of classes, not {quoted(given)}")
    kinds = (type(each) if isinstance(each, HouseRule) else each for each in given)
    checked = dict.fromkeys(map(check_house_rule_class, kinds))
    return Names("house rule", ((kind.name, kind) for kind in checked))


def restored(
    saved: Sequence[SavedHouseRule], classes: Names[type[HouseRule]], path: StrPath | None
) -> list[HouseRule]:
    """Make the house rules that a save names, from the classes that the user has offered."""
    if missing := [quoted(each.name) for each in saved if each.name not in classes]:
        message = (
            f"this game is played with house rules that were not given: {join_words(missing)}. "
            "Pass their classes as house_rules=, or on the command line with --house-rule"
        )
        raise FileError(Problem("missing-house-rule", message), path)
    return [_made(classes[each.name], each.options, path) for each in saved]


def _made(kind: type[HouseRule], options: dict[str, Any], path: StrPath | None) -> HouseRule:
    if is_record(kind):
        return from_data(kind, options, path)
    if options:
        message = f"the house rule {kind.name} takes no options, but got {join_words(options)}"
        raise FileError(Problem("unknown-key", message), path)
    return kind()
