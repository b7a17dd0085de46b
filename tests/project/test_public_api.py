"""The public names are promised for good. `python -m tests.public_api` records an addition."""

import doctest
import importlib
import inspect
import sys
import typing

import attrs
import pytest

from tests import docstrings, public_api, reference
from tests.support import ROOT

# Handles that one part of the library passes to another. Users need not look inside them.
OPAQUE = {"Column", "Device", "FileKind", "Referee", "RosterFormat", "Setup"}
# The extra `all` leaves these libraries out on some platforms.
EXAMPLES_NEED = {
    "tabletop_aids.adapters.pettingzoo": "pettingzoo",
    "tabletop_aids.adapters.openspiel": "pyspiel",
}


def test_names_and_signatures_are_as_recorded():
    lines = public_api.SNAPSHOT.read_text(encoding="utf-8").splitlines()
    missing = public_api.missing_extras()
    recorded = [line for line in lines if not any(f".{name}" in line for name in missing)]
    assert public_api.snapshot().splitlines() == recorded


def test_schemas_have_their_recorded_shapes():
    recorded = public_api.SCHEMA_SNAPSHOT.read_text(encoding="utf-8")
    assert public_api.schema_shapes().splitlines() == recorded.splitlines()


def test_every_type_that_users_are_handed_is_exported():
    public = [value for module in public_api.MODULES for _, value in public_api.exported(module)]
    unlisted = {
        f"{cls.__module__}.{cls.__name__}"
        for value in public
        for cls in classes_in(annotations_of(value))
        if public_api.is_class(cls) and cls not in public
        # A protocol only describes an argument, so users never hold or name one.
        if not public_api.is_protocol(cls) and cls.__name__ not in OPAQUE
    }
    assert unlisted == set()


def annotations_of(value):
    if isinstance(value, property):
        value = value.fget
    value = getattr(value, "__func__", None) or getattr(value, "func", value)
    if inspect.isfunction(value):
        return list(hints(inspect.unwrap(value)).values())
    if not public_api.is_class(value):
        return [value]
    functions = [*public_api.members(value).values()]
    if not attrs.has(value) and public_api.is_ours(value.__init__):
        functions.append(value.__init__)
    fields = [hint for name, hint in hints(value).items() if name[0] != "_"]
    return fields + list(map(annotations_of, functions))


def hints(value):
    imported_lazily = dict.fromkeys(("Axes", "GameWidget", "Env", "SpielGame"), list)
    known = vars(sys.modules[value.__module__])
    return typing.get_type_hints(value, localns=imported_lazily | known)


def classes_in(hint):
    if isinstance(hint, list | tuple):
        return [cls for each in hint for cls in classes_in(each)]
    if isinstance(hint, typing.TypeVar):
        return classes_in(hint.__bound__)
    return [typing.get_origin(hint) or hint, *classes_in(typing.get_args(hint))]


def test_the_reference_is_complete():
    kept = {path: path.read_text(encoding="utf-8") for path in reference.FOLDER.iterdir()}
    assert reference.pages() == kept


@pytest.mark.parametrize("module", public_api.MODULES)
def test_every_public_name_and_parameter_is_documented(module):
    assert list(docstrings.gaps(module)) == []


def modules_with_examples():
    files = (ROOT / "tabletop_aids").rglob("*.py")
    found = (file for file in files if ">>> " in file.read_text(encoding="utf-8"))
    names = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in found)
    return sorted(name.removesuffix(".__init__") for name in names)


@pytest.mark.parametrize("name", modules_with_examples())
def test_the_examples_in_docstrings_run(name, tmp_path, monkeypatch):
    if name in EXAMPLES_NEED:
        pytest.importorskip(EXAMPLES_NEED[name])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, tried = doctest.testmod(importlib.import_module(name), optionflags=flags)
    assert (failed, tried > 0) == (0, True)
