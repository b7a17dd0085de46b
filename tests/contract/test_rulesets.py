"""What holds for every shipped ruleset."""

import importlib
import json
import re

import pytest

import tabletop_aids as ta
from tests.record import playthrough, recorded_game
from tests.support import ROOT, SHIPPED

pytestmark = pytest.mark.parametrize("name", SHIPPED)


def test_it_exports_the_common_names(name):
    module = importlib.import_module(f"tabletop_aids.{name}")
    assert {"Rules", "Action", "View", "Event"} <= set(module.__all__)
    assert module.Rules().name == name


def test_the_recorded_playthrough_is_unchanged(name):
    recorded = (ROOT / "tests" / name / "playthrough.txt").read_text(encoding="utf-8")
    assert playthrough(recorded_game(name)) == recorded


def holds(data, saved):
    """Tell whether `data` has every value in `saved`. It may have gained keys."""
    if isinstance(saved, dict):
        return all(holds(data[key], value) for key, value in saved.items())
    if isinstance(saved, list):
        return len(data) == len(saved) and all(map(holds, data, saved))
    return data == saved


def test_the_kept_save_opens_whole_and_plays_on(name):
    path = ROOT / "tests" / name / "save-format-1.json"
    saved = json.loads(path.read_text(encoding="utf-8"))
    game = ta.load_game(path)
    assert [step.text for step in game.log] == [step["text"] for step in saved["log"]]
    assert holds(ta.to_data(game.rules), saved["rules"])
    assert isinstance(ta.play_out(game, "random"), ta.Over)


def test_its_page_lists_every_rule_id(name):
    files = (ROOT / "tabletop_aids" / name).rglob("*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    rule_ids = set(re.findall(r'(?:IllegalAction|Problem)\(\s*"([^"]+)"', source))
    page = (ROOT / "docs" / "games" / f"{name}.md").read_text(encoding="utf-8")
    assert rule_ids
    assert {rule for rule in rule_ids if f"`{rule}`" not in page} == set()
