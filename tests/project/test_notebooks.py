"""Run the notebooks in examples/."""

import re

import pytest

from tests.support import ROOT

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")

HTML, PLOT, WIDGET = "text/html", "image/png", "application/vnd.jupyter.widget-view+json"
# The kinds of output that each shows.
NOTEBOOKS = {
    "balance_ainsworth": {HTML, PLOT, WIDGET},
    "every_turn": {HTML, PLOT},
    "game_night": {HTML, PLOT},
    "play_berlin": {HTML, WIDGET},
}


def read(name):
    return nbformat.read(ROOT / "examples" / f"{name}.ipynb", as_version=4)


def test_notebooks_are_kept_without_outputs():
    assert {path.stem for path in ROOT.glob("examples/*.ipynb")} == set(NOTEBOOKS)
    for notebook in map(read, NOTEBOOKS):
        nbformat.validate(notebook)
        assert not any(
            cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells
        )
        assert "widgets" not in notebook.metadata


def test_notebooks_run(tmp_path, monkeypatch):
    for folder in ("JUPYTER_DATA_DIR", "IPYTHONDIR"):  # none of the user's own kernels or settings
        monkeypatch.setenv(folder, str(tmp_path / folder))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    # Imports take most of the time, so all share one kernel, which forgets its names in between.
    cells = {name: read(name).cells for name in NOTEBOOKS}
    joined = nbformat.v4.new_notebook()
    for own in cells.values():
        joined.cells += [nbformat.v4.new_code_cell("%reset -f"), *own]
    for cell in joined.cells:
        cell.source = re.sub(r"GAMES = \d+", "GAMES = 10", cell.source)
    nbclient.execute(joined, cwd=str(tmp_path), timeout=180, startup_timeout=180)

    for name, kinds in NOTEBOOKS.items():
        outputs = [output for cell in cells[name] for output in cell.get("outputs", ())]
        assert {kind for output in outputs for kind in output.get("data", ())} >= kinds, name
        assert not any("Warning" in output.get("text", "") for output in outputs), name
    assert {file.stem for file in tmp_path.glob("*.pdf")} == {"river-crossing", "game-night"}
