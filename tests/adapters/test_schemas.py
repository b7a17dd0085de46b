"""The named schemas, held against all shipped data and against random games."""

import functools
import json

import pytest
from jsonschema import Draft7Validator
from ruamel.yaml import YAML

import tabletop_aids as ta
from tabletop_aids import files
from tabletop_aids.adapters.schemas import schema, schema_names
from tabletop_aids.combat_cards_scenario.units import SourceValues
from tabletop_aids.files.json_schema import schema_of
from tabletop_aids.meeting_engagement_builder.scenario import Scenario
from tabletop_aids.play.options import file_kinds
from tests.support import ROOT, SHIPPED
from tests.toys import Duel, Race

KINDS = {kind.name: kind for kind in file_kinds()}
FIGURES = {"combat_cards_scenario": SourceValues, "meeting_engagement_builder": Scenario}


@functools.cache
def validator(name):
    return Draft7Validator(json.loads(json.dumps(schema(name))))


def as_an_editor_reads(text):
    return YAML(typ="safe").load(text)


def test_every_schema_keeps_to_its_draft():
    assert schema_names().keys() >= {*KINDS, "save", "berlin-view", "berlin-event"}
    for name in schema_names():
        if not name.endswith("-options"):  # each of those is a part of the save's
            Draft7Validator.check_schema(validator(name).schema)


def test_the_page_lists_every_kind_of_file():
    page = (ROOT / "docs" / "reference" / "schemas.md").read_text(encoding="utf-8")
    assert [name for name in KINDS if f"`{name}`" not in page] == []


@pytest.mark.parametrize("name", SHIPPED)
def test_all_shipped_data_is_valid(name):
    unchecked = {files.shipped_text(name, file) for file in files.shipped_names(name)}
    for kind in file_kinds(ta.ruleset(name)()):
        for text in {kind.template(), *kind.examples().values()}:
            validator(kind.name).validate(as_an_editor_reads(text))
            unchecked.discard(text)
    # What is left holds the source's own figures: nobody writes one, so its schema has no name.
    for text in unchecked:
        Draft7Validator(schema_of(FIGURES[name], "yaml", name)).validate(as_an_editor_reads(text))


@pytest.mark.parametrize("name", [name for name in KINDS if name != "combat-cards-map"])
def test_a_wrong_file_is_invalid(name):
    good = as_an_editor_reads(KINDS[name].template())
    assert not validator(name).is_valid([good])
    assert validator(name).is_valid(good | {"x-notes": 1})
    assert not validator(name).is_valid(good | {"notez": 1})
    keys = [key for key in good if not key.startswith("x-")]
    errors = validator(name).iter_errors({key: [[[None]]] for key in keys})
    assert {error.path[0] for error in errors} == set(keys)


@pytest.mark.parametrize("name", ["meeting-roster", "meeting-forms", "combat-cards-roster"])
def test_the_ways_to_list_a_rosters_units(name):
    good = as_an_editor_reads(KINDS[name].template())
    unit = next(iter(good["units"]))
    for units in ({unit: 2}, [f"2 {unit}"], [{"name": unit, "count": 2}], [{unit: 2}]):
        validator(name).validate(good | {"units": units})
        KINDS[name].loads(json.dumps(good | {"units": units}, indent=1), None)
    for units in ({unit: -1}, {unit: 2.5}, [{"name": unit, "count": "two"}], unit):
        assert not validator(name).is_valid(good | {"units": units})


@pytest.mark.parametrize(
    ("card", "keyword"),
    [
        ({"name": "Advance", "force": 2, "copys": 2}, "additionalProperties"),
        ({"name": "Advance", "force": 2, "copies": 101}, "maximum"),
        ({"name": "Advance", "force": 2.5}, "anyOf"),
        ({"force": 2}, "required"),
    ],
)
def test_a_mistake_is_found_at_its_card(card, keyword):
    cards = as_an_editor_reads(KINDS["berlin-cards"].template())
    cards["russian"][3] = card
    (error,) = validator("berlin-cards").iter_errors(cards)
    assert (list(error.path)[:2], error.validator) == (["russian", 3], keyword)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_random_game_is_valid_throughout(name):
    game = ta.Game(ta.ruleset(name)(), seed=3, manual=False)
    ta.play_out(game, "random")
    seats, steps = (None, *game.rules.seats), len(game.log)
    views, events = validator(f"{name}-view"), validator(f"{name}-event")
    for step, seat in zip((0, 5, steps // 8, steps // 4), seats * 2, strict=False):
        views.validate(ta.to_data(game.at(step).view(seat)))
    last = ta.to_data(game.view(seats[1]))
    views.validate(last)
    assert not views.is_valid(last | {"seed": 3})

    told = (ta.to_data(event) for seat in seats for event in game.events(seat))
    for event in {(each["type"], *map(type, each.values())): each for each in told}.values():
        events.validate(event)
    assert not events.is_valid(event | {"type": "unheard_of"})

    save = json.loads(game.at(20).dumps())
    validator("save").validate(save)
    validator(f"{name}-options").validate(save["rules"])


def test_a_wrong_save_is_invalid():
    save = json.loads((ROOT / "tests/battle_of_berlin/save-format-1.json").read_text("utf-8"))
    save["log"][5:] = []
    validator("save").validate(save)
    for change in ({"format": 4}, {"log": [{"seat": "koniev"}]}, {"rules": {"hand_limit": 15}}):
        assert not validator("save").is_valid(save | change)


@pytest.mark.parametrize("rules", [Duel(), Race()], ids=lambda rules: rules.name)
def test_a_ruleset_that_declares_no_types(rules):
    def valid(subject, data):
        return Draft7Validator(schema(subject, [rules])).is_valid(data)

    game = ta.Game(rules, seed=1)
    assert valid(f"{rules.name}-view", ta.to_data(game.view("ann")))
    assert not valid(f"{rules.name}-view", {"type": "view"})
    assert valid(f"{rules.name}-event", ta.to_data(ta.Note("Hello.")))
    assert not valid(f"{rules.name}-event", {"text": "Hello."})
    assert valid("save", json.loads(game.dumps()))


def test_names():
    assert schema("Berlin-View") == schema("battle_of_berlin-view")
    for wrong in ("berlin", None):
        with pytest.raises(ta.OptionError, match="there is no schema"):
            schema(wrong)
