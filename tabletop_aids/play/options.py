"""Making rules from text: a ruleset's name, options as written, and users' files."""

import contextlib
from collections.abc import Iterable, Mapping
from typing import Any, cast

import attrs

from tabletop_aids import files
from tabletop_aids.errors import FileError, OptionError, Problem
from tabletop_aids.files.typed.introspection import fields_of, is_record
from tabletop_aids.files.workbooks.loading import SheetNames, with_sheets
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import Names, join_words
from tabletop_aids.play.house.rule import HouseRule
from tabletop_aids.play.registry import default_rules, ruleset


def file_kinds(rules: AnyRules | None = None) -> list[files.FileKind]:
    """List the kinds of file that one ruleset reads, or that any does."""
    if rules is None:
        return [kind for each in default_rules() for kind in file_kinds(each)]
    return list(rules.file_kinds())


def examples(rules: AnyRules | None = None) -> Names[tuple[files.FileKind, str]]:
    """Give the shipped files that can be asked for by name, with their kinds and texts."""
    found = ((kind, kind.examples().items()) for kind in file_kinds(rules))
    return Names(
        "shipped file", {name: (kind, text) for kind, texts in found for name, text in texts}
    )


def make_rules(
    name: str | type[AnyRules],
    *,
    settings: Iterable[tuple[str, str]] = (),
    paths: Iterable[str] = (),
    texts: Iterable[str] = (),
    sheet: SheetNames = None,
) -> AnyRules:
    """Make a ruleset with options given as text, and data from files or their `texts`.

    A path that names no file may be the name of a shipped one.
    """
    kind = ruleset(name) if isinstance(name, str) else name
    plain = kind()
    values = dict(files.read_option(kind, option, value) for option, value in settings)
    sources: list[tuple[str, str | None]] = [(text_of(plain, path), path) for path in paths]
    sources += [(text, None) for text in texts]
    sources = with_sheets(sources, sheet)
    kinds = [file_kind for file_kind in file_kinds(plain) if file_kind.option]
    for text, path in sources:
        if not kinds:
            raise OptionError(f"{kind.name} has no options that are set from a file")
        file_kind = _kind_of(kinds, text, path)
        if file_kind.option in values:
            raise OptionError(f"the option {file_kind.option} is given twice")
        values[str(file_kind.option)] = file_kind.loads(text, path)
    return kind(**values) if values else plain


def _kind_of(kinds: list[files.FileKind], text: str, path: str | None) -> files.FileKind:
    try:
        return files.recognise(kinds, text, path)
    except FileError:
        if other := _another_games_position(text, path):
            ours = join_words(kind.name for kind in kinds)
            message = f"this is a file of the kind {other.name}, but this game takes {ours}"
            raise FileError(Problem("unknown-kind", message), path) from None
        likely = [kind for kind in kinds if kind.option != "position"] or kinds
        if likely[1:]:
            raise
        return likely[0]  # whose reader says what is wrong


def _another_games_position(text: str, path: str | None) -> files.FileKind | None:
    with contextlib.suppress(FileError):
        kind = files.recognise([k for k in file_kinds() if k.option == "position"], text, path)
        kind.loads(text, path)
        return kind
    return None


def make_house_rule(kind: type[HouseRule], settings: Iterable[tuple[str, str]]) -> HouseRule:
    values = dict(files.read_option(kind, option, value) for option, value in settings)
    fields = fields_of(cast(type, kind)) if is_record(kind) else ()
    if lacking := [field.name for field in fields if field.required and field.name not in values]:
        raise OptionError(f"the house rule {kind.name} needs the option {join_words(lacking)}")
    return kind(**values)


def text_of(rules: AnyRules, path: str) -> str:
    """Read a user's file, or else the shipped file of that name."""
    if path in (shipped := examples(rules)) and not files.resolve_path(path).exists():
        return shipped[path][1]
    return files.read_document(path)


def simple_options(rules: AnyRules) -> Mapping[str, Any]:
    """Give the options that are single values, as opposed to cards, tables and a position."""
    if not attrs.has(type(rules)):
        return {}
    values = {name: getattr(rules, name) for name in files.option_fields(type(rules))}
    return {
        name: value
        for name, value in values.items()
        if isinstance(value, int | float | str | None) and name != "position"
    }
