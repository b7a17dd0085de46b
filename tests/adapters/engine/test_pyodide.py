"""The library in Pyodide, under Node. It is skipped where npm cannot supply Pyodide."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tabletop_aids as ta
from tests.support import ROOT

PYODIDE = "pyodide@314"
# Neither loky nor cloudpickle is here, since only worker processes need them.
DEPENDENCIES = (
    "attr",
    "attrs",
    "cattrs",
    "charset_normalizer",
    "docstring_parser",
    "icepool",
    "ruamel.yaml",
    "tqdm",
    "typing_extensions",
)
START = 'import { loadPyodide } from "pyodide"; const pyodide = await loadPyodide();'
SIMULATE = """
import sys
sys.path.append("/site")
import tabletop_aids as ta
for name in ta.rulesets():
    print(ta.play_out(ta.Game(ta.ruleset(name)(), seed=7), "random"))
rules = ta.ruleset("berlin")()
print(ta.simulate(rules, games=4, seed=1).games)
try:
    ta.simulate(rules, games=4, seed=1, workers=2)
except ta.OptionError as error:
    print(error)
"""


def run(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=300)


@pytest.fixture(scope="module")
def project(installed, tmp_path_factory):
    """A folder with Pyodide, and with the wheel and its dependencies in `site`."""
    if (npm := shutil.which("npm")) is None:
        pytest.skip("needs npm")
    folder = tmp_path_factory.mktemp("pyodide")
    quiet = ("--no-package-lock", "--no-audit", "--ignore-scripts", "--fetch-retries=0")
    if run(
        folder, npm, "install", "--prefix=.", "--fetch-timeout=60000", *quiet, PYODIDE
    ).returncode:
        pytest.skip("npm could not install Pyodide")
    if run(folder, "node", "--input-type=module", "-e", START).returncode:
        pytest.skip("this Node cannot start Pyodide")
    site = shutil.copytree(installed, folder / "site")
    for name in DEPENDENCIES:
        source = Path(importlib.util.find_spec(name).origin)
        if source.name == "__init__.py":
            shutil.copytree(source.parent, site.joinpath(*name.split(".")))
        else:
            shutil.copy(source, site)
    return folder


def test_the_same_seeds_give_the_same_games_and_workers_are_refused(project, engine):
    example = (ROOT / "examples" / "pyodide.mjs").read_text(encoding="utf-8")
    (project / "pyodide.mjs").write_text(f"{example}pyodide.runPython(`{SIMULATE}`);", "utf-8")
    done = run(project, "node", "pyodide.mjs", "site")
    assert (done.returncode, done.stderr) == (0, "")

    pending = engine.call("new_game", ruleset="berlin", seed=7)["pending"]
    while pending["type"] == "decision":
        asked = {"game": 1, "seat": pending["seats"][0]}
        action = engine.call("bot", **asked, name="greedy")["action"]["text"]
        pending = engine.call("play", **asked, action=action)["pending"]
    endings = [ta.play_out(ta.Game(ta.ruleset(name)(), seed=7), "random") for name in ta.rulesets()]
    *lines, refusal = done.stdout.splitlines()
    assert lines == [*engine.call("view", game=1)["text"].splitlines(), *map(str, endings), "4"]
    assert refusal.startswith("Pyodide cannot start worker processes")


def test_workers_are_refused_wherever_python_runs_in_webassembly(monkeypatch):
    rules = ta.ruleset("berlin")()
    assert ta.simulate(rules, games=2, workers=1).games == 2
    monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(ta.OptionError, match="leave workers out"):
        ta.simulate(rules, games=2, workers=2)
    assert ta.simulate(rules, games=2, workers=1).games == 2
