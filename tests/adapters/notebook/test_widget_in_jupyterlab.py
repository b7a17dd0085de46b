"""The widget in real JupyterLab, on loopback, in headless Chromium."""

import contextlib
import json
import os
import secrets
import shutil
import sys
import time

import pytest

import tabletop_aids as ta
from tabletop_aids.display import Grid, to_text
from tests.support import ROOT

nbformat = pytest.importorskip("nbformat")
psutil = pytest.importorskip("psutil")
playwright = pytest.importorskip("playwright.sync_api")
pytest.importorskip("ipywidgets")
pytest.importorskip("jupyterlab")

PATIENCE = 180  # seconds for any one step: every wait ends as soon as it can
BROWSER = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(BROWSER is None, reason="there is no chromium on PATH")
MARKUP = "<img src=x onerror=alert(1)>"
GAMES = f"""
import attrs
import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin

display(ta.widget(ta.Game(berlin.Rules(), seed=7)))

cards = berlin.Rules().cards
odd = berlin.RussianCard(name='">{MARKUP}', force=9, copies=6)
rules = berlin.Rules(cards=attrs.evolve(cards, russian=(odd, *cards.russian)))
game = ta.Game(rules, seed=7, manual={{"russian"}})
game.enter(*[odd.name] * 4, "Highway", "Advance", odd.name)
display(ta.widget(game, bots="greedy"))
"""
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


@contextlib.contextmanager
def jupyterlab(folder):
    """Serve a folder, with none of the user's own settings, and give its address and token."""
    for plugin, values in SETTINGS.items():
        file = folder / "settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    token = secrets.token_hex()
    environment = os.environ | {name: str(folder / name.lower()) for name in own}
    environment |= {
        "JUPYTERLAB_SETTINGS_DIR": str(folder / "settings"),
        "JUPYTER_TOKEN": token,
        "PYTHONPATH": str(ROOT),
    }
    options = (
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--ServerApp.tornado_settings={'page_config_data': {'buildCheck': False}}",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    )
    with (folder / "server.log").open("w") as log:
        command = [sys.executable, "-m", "jupyterlab", *options]
        server = psutil.Popen(command, cwd=folder, env=environment, stderr=log, stdout=log)
    try:
        yield address_of(server, folder), token
    finally:
        # A kernel has its own process group, so it would outlive a killed server.
        with contextlib.suppress(psutil.NoSuchProcess):
            family = [server, *server.children(recursive=True)]
            for process in family:
                with contextlib.suppress(psutil.NoSuchProcess):
                    process.kill()
        server.wait()


def address_of(server, folder):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline and server.poll() is None:
        for file in (folder / "jupyter_runtime_dir").glob("jpserver-*.json"):
            with contextlib.suppress(ValueError):  # half written
                return json.loads(file.read_text())["url"]
        time.sleep(0.1)
    pytest.fail(f"JupyterLab did not start:\n{(folder / 'server.log').read_text()}")


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    """Open a notebook that is not trusted, and run its first cell. The second holds a saved map."""
    folder, new = tmp_path_factory.mktemp("lab"), nbformat.v4
    view = ta.Game(ta.ruleset("combat_cards_scenario")(), seed=1).view()
    saved = new.new_output("display_data", {"text/html": view._repr_html_()})
    cells = [new.new_code_cell(GAMES), new.new_code_cell("view", outputs=[saved])]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new.new_notebook(cells=cells, metadata=kernel), folder / "play.ipynb")
    with jupyterlab(folder) as (address, token), playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=BROWSER, timeout=PATIENCE * 1000)
        page = browser.new_page(viewport={"width": 1100, "height": 1400})
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{address}doc/tree/play.ipynb?token={token}")
        page.wait_for_function(
            """() => {
                const notebook = window.jupyterapp?.shell.currentWidget;
                const kernel = notebook?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }""",
            polling=100,
        )
        page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell'); }")
        page.locator(".jp-Cell").first.locator(".jp-OutputArea-output").first.wait_for()
        assert page.locator(".jp-RenderedText").all_inner_texts() == []  # a traceback
        yield page
        browser.close()


def act(box, gesture):
    """Do something, and wait for the kernel's answer."""
    handled = int(box.locator(".ta-layout").get_attribute("data-handled"))
    box.page.wait_for_timeout(520)  # or the screen takes it for half of a double click
    gesture()
    box.locator(f".ta-layout[data-handled='{handled + 1}']").wait_for()


def click(box, label):
    act(box, box.get_by_role("button", name=label, exact=True).last.click)


def send(box, line):
    box.locator("input").fill(line)
    act(box, lambda: box.locator("input").press("Enter"))


def see(box, text):
    box.get_by_text(text).first.wait_for(state="attached")


def widget(page, index):
    return page.locator(".jp-Cell").first.locator(".jp-OutputArea-output").nth(index)


def test_berlin_is_played_by_mouse_and_keyboard(page):
    box = widget(page, 0)
    click(box, "Show my hand")
    click(box, "Secure Bridgehead")
    click(box, "discard Secure Bridgehead")
    send(box, "capture Third Panzer Army with Highway")
    see(box, "Not allowed: ")
    for card in ("Third Panzer Army", "Highway", "Soviet Momentum"):
        click(box, card)
    see(box, "11 of 10")
    click(box, "capture Third Panzer Army with Highway + Soviet Momentum")
    see(box.get_by_role("log"), "Zhukov captures Third Panzer Army")

    # JupyterLab has its own use for these keys: a adds a cell, and Enter edits one.
    box.get_by_role("button", name="pass", exact=True).focus()
    page.keyboard.press("a")
    act(box, lambda: page.keyboard.press("Enter"))
    see(box, "turn 3")
    assert page.locator(".jp-Cell").count() == 2
    click(box, "Undo")
    see(box, "turn 1, attack phase")


def test_real_cards_are_typed_and_their_names_stay_text(page):
    box = widget(page, 1)
    act(box, box.locator("button.ta-primary").click)  # uncover the hand
    assert box.locator("option").first.get_attribute("value").endswith(MARKUP)
    send(box, "Red Army")
    see(box.locator(".ta-hand"), "Red Army")
    assert box.locator("input").input_value() == ""
    send(box, "Heavy Firepower")
    see(box.locator("button"), MARKUP)
    see(box.locator(".ta-hand"), MARKUP)
    assert page.locator(".jp-OutputArea img").count() == 0


def test_a_map_that_is_not_trusted_is_shown_as_text_without_its_loose_labels(page):
    output = page.locator(".jp-Cell").last.locator(".tabletop-aids")
    output.wait_for()
    assert output.locator("svg").count() == 0
    view = ta.Game(ta.ruleset("combat_cards_scenario")(), seed=1).view()
    grid = next(block for block in view.panel().blocks if isinstance(block, Grid))
    text_map = output.locator("pre")
    assert text_map.is_visible()
    assert text_map.inner_text().split() == to_text(grid).split()
    # The labels of the rows, the columns and the pieces are left beside it, and must not show.
    assert "0123456789" in text_map.locator("..").text_content()
    assert text_map.locator("..").inner_text().split() == text_map.inner_text().split()
