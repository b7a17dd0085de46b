"""The example ruleset gets all of the library with no further code."""

import ast
import importlib
import json
import os
import re
import runpy
import shutil
import subprocess
import sys
from fractions import Fraction

import pytest

import tabletop_aids as ta
from tests.support import ROOT

EXAMPLE = ROOT / "examples" / "own_ruleset.py"
GUIDE = ROOT / "docs" / "extending" / "your_own_ruleset.md"
HOOKS = ROOT / "docs" / "reference" / "hooks.md"


@pytest.fixture
def example(tmp_path, monkeypatch):
    """The example as a module that can be imported, but is not installed."""
    (tmp_path / "site").mkdir()
    shutil.copy(EXAMPLE, tmp_path / "site")
    monkeypatch.syspath_prepend(tmp_path / "site")
    yield importlib.import_module("own_ruleset")
    del sys.modules["own_ruleset"]


@pytest.fixture
def plugin(example, tmp_path):
    """The example as pip would install it, from a package that declares the entry point."""
    info = tmp_path / "site" / "beachcombers-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: beachcombers\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[tabletop_aids.rulesets]\nbeachcombers = own_ruleset:Beachcombers\n"
    )
    importlib.invalidate_caches()
    return example


def at_table(rules, *steps):
    game = ta.Game(rules, manual=True)
    for step in steps:
        game.play("keep" if step == "keep" else "dig")
        if step != "keep":
            game.enter(step)
    return game


def test_it_uses_public_names_alone():
    source = EXAMPLE.read_text(encoding="utf-8")
    assert re.findall(r".*tabletop_aids.*", source) == ["import tabletop_aids as ta"]
    assert set(re.findall(r"\bta\.(\w+)", source)) <= set(ta.__all__)


def test_it_runs_as_a_script(capsys):
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    assert capsys.readouterr().out.endswith("wins (high-tide)\n")


def test_it_keeps_the_contract(example):
    ta.testing.check_rules(example.Beachcombers(), games=2)
    ta.testing.check_rules(example.Beachcombers(waves=1), games=2)


def test_a_wave_carries_the_bucket_to_the_rival_who_must_dig(example):
    game = at_table(example.Beachcombers(), "Pearl", "Cockle", "Wave")
    assert (game.view().digger, game.view().bucket, game.legal_actions()) == ("bob", 6, ("dig",))
    assert ta.odds(game, "dig", lambda view: view.digger)["ann"] == Fraction(4, 19)


def test_the_last_wave_ends_it_and_only_kept_finds_score(example):
    game = at_table(example.Beachcombers(waves=1), "Starfish", "keep", "Pearl", "Wave")
    assert (game.view().scores, game.pending.winner) == ({"ann": 2, "bob": 0}, "ann")
    assert at_table(example.Beachcombers(waves=1), "Wave").pending.winner is None


def test_search_keeps_a_bucket_that_wins(example):
    game = at_table(example.Beachcombers(waves=1), *example.FINDS)  # only the wave is left
    assert {each.action: each.payoff for each in ta.hint(game, playouts=4)} == {"keep": 1, "dig": 0}


def test_a_save_opens_by_class_until_it_is_installed(example, tmp_path):
    game = at_table(example.Beachcombers(waves=3), "Pearl", "keep")
    game.save(tmp_path / "game.json")
    loaded = ta.load_game(tmp_path / "game.json", rules=example.Beachcombers)
    assert (loaded.rules.waves, loaded.view()) == (3, game.view())
    with pytest.raises(ta.FileError, match="pass its class as rules="):
        ta.load_game(tmp_path / "game.json")


def test_installed_it_is_played_in_the_terminal(plugin, cli):
    assert ta.ruleset("beachcombers") is plugin.Beachcombers
    assert "beachcombers" in cli("rulesets")[1]
    arguments = ("beachcombers", "--vs", "careful", "--set", "waves=2", "--seed", 1)
    status, out, err = cli("play", *arguments, "--save", "game.json", typed=["dig"] * 20)
    assert (status, err) == (0, "")
    assert "wins: high tide." in out
    assert ta.load_game("game.json").rules == plugin.Beachcombers(waves=2)


def test_installed_it_is_simulated(plugin, cli):
    arguments = ("beachcombers", "--bots", "careful", "random", "--games", 30, "--seed", 1)
    status, out, _ = cli("simulate", *arguments, "--json")
    report = ta.simulate(plugin.Beachcombers(), ["careful", "random"], games=30, seed=1)
    assert (status, json.loads(out)["wins"]) == (0, report.wins)
    assert report.reasons == {"high-tide": 30}


def test_installed_it_is_served_by_the_engine(plugin, tmp_path):
    calls = [
        ("rulesets", {}),
        ("new_game", {"ruleset": "beachcombers", "options": {"waves": 1}, "manual": True}),
        ("play", {"game": 1, "seat": "ann", "action": "dig"}),
        ("enter", {"game": 1, "outcome": "Pearl"}),
        ("view", {"game": 1, "seat": "ann"}),
        ("bot", {"game": 1, "seat": "ann", "name": "careful"}),
    ]
    lines = [json.dumps({"jsonrpc": "2.0", "id": m, "method": m, "params": p}) for m, p in calls]
    out = subprocess.check_output(
        [sys.executable, "-m", "tabletop_aids", "engine"],
        input="".join(f"{line}\n" for line in lines),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path / "site", ROOT)))},
        cwd=tmp_path,
        text=True,
    )
    results = {reply["id"]: reply["result"] for reply in map(json.loads, out.splitlines())}
    assert "beachcombers" in [ruleset["name"] for ruleset in results["rulesets"]["rulesets"]]
    assert results["view"]["data"]["bucket"] == 5
    assert results["bot"]["action"]["text"] == "keep"


def test_the_guide_holds_the_example_as_it_is():
    quoted = re.findall(
        r"^<!-- from the example -->\n```python\n(.*?)^```$",
        GUIDE.read_text(encoding="utf-8"),
        re.MULTILINE | re.DOTALL,
    )
    body = ast.parse(EXAMPLE.read_text(encoding="utf-8")).body[1:-1]  # less docstring and script
    assert ast.unparse(ast.parse("".join(quoted))) == ast.unparse(ast.Module(body, []))


@pytest.mark.parametrize("contract", [ta.Rules, ta.State], ids=lambda contract: contract.__name__)
def test_the_reference_lists_every_hook(contract):
    hooks = {*vars(contract), *contract.__annotations__}
    listed = set(re.findall(rf"`{contract.__name__}\.(\w+)", HOOKS.read_text(encoding="utf-8")))
    assert listed == {hook for hook in hooks if not hook.startswith("_")}
