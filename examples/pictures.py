"""Make the pictures in docs/images/ again: `python examples/pictures.py`.

It needs the `dev` extra, and `chromium` and `pdftoppm` (from Poppler) on PATH.
"""

import io
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

import attrs

import tabletop_aids as ta
from tabletop_aids import (
    ainsworth_ww2 as ainsworth,
    battle_of_berlin as berlin,
    combat_cards_scenario as cc,
    meeting_engagement_builder as meeting,
    surdu_skirmish as surdu,
)
from tabletop_aids.adapters.screen import Screen, asset
from tabletop_aids.display import Grid, Panel, to_html

if TYPE_CHECKING:
    from playwright.sync_api import Browser

IMAGES = Path(__file__).parent.parent / "docs" / "images"
WIDTH = 620
PHONES = """<!doctype html><style>
body { display: flex; gap: 26px; width: max-content; margin: 0; padding: 16px; --ta-height: 760px; }
figure { width: 390px; margin: 0; padding: 10px 0; overflow: hidden; border: 9px solid #2b2d31;
  border-radius: 34px; background: Canvas; color: CanvasText; }
.ta-screen, .tabletop-aids { font-family: Arial, sans-serif !important; }
figure:nth-of-type(2) { color-scheme: dark; }
</style><body>"""


def moment(rules: ta.Rules[Any, Any, Any], wanted: Callable[[Any], object]) -> Any:
    """Let bots play until the acting seat's view is worth a picture, and give that view."""
    bot = ta.bot(rules, "greedy")
    found = []

    def watcher(view: Any, actions: Any, rng: Any) -> Any:
        if wanted(view):
            found.append(view)
        return bot(view, actions, rng)

    for seed in range(100):
        ta.play_out(ta.Game(rules, seed=seed), watcher)
        if found:
            return found[0]
    sys.exit(f"no game of {rules.name} came to the moment for its picture")


def under_fire(view: ainsworth.View) -> bool:
    return all(
        len(side.placed) in (3, 4) and any(card.hits for card in side.placed) and not side.strikes
        for side in view.players
    )


def subjects() -> dict[str, Panel]:
    """Give what each picture shows, by its name."""
    race = moment(berlin.Rules(), lambda view: view.turn == 7 and len(view.hand) == 5)
    battle = moment(cc.Rules(), lambda view: view.turn >= 5 and len(view.reach) > 5).panel()
    the_map = tuple(block for block in battle.blocks if isinstance(block, Grid))
    units = {"Regular Infantry": 28, "Officer": 2, "Machine Gun Crew": 1, "Sherman Tank": 2}
    return {
        "battle_of_berlin": race.panel(),
        "ainsworth_ww2": moment(ainsworth.Rules(), under_fire).panel(),
        "meeting_engagement_builder": meeting.Roster("american", units).check(70).panel(),
        "surdu_skirmish": surdu.fire({"rifle": 3}, 4, 18, "trees", "regular", seed=2).panel(),
        "combat_cards_scenario": attrs.evolve(battle, blocks=the_map),
        "report": ta.simulate(berlin.Rules(), "greedy", games=1000, seed=1).panel(),
    }


def choosing(
    rules: ta.Rules[Any, Any, Any], seed: int, verb: str, wanted: Callable[[Any], object]
) -> Screen:
    """Play until the first seat has tapped the things for a move, and give its screen."""
    game, bot, rng = ta.Game(rules, seed=seed), ta.bot(rules, "greedy"), Random(seed)
    seat, other = rules.seats
    room = ta.Room(game, {other: bot})
    while True:
        room.play_bots()
        view = game.view(seat)
        move = bot(view, game.legal_actions(seat), rng)
        if move.tag == verb and wanted(view):
            break
        game.play(move, seat=seat)
    screen = Screen(room, seat)
    for part in move.parts()[1:]:
        stamp = screen.html().partition('data-at="')[2].partition('"')[0]
        screen.handle({"do": "tap", "part": part, "at": stamp})
    return screen


def phones(browser: "Browser") -> bytes:
    """Draw the play screens of three games side by side."""
    screens = (
        choosing(berlin.Rules(), 3, "capture", lambda view: view.turn >= 5),
        choosing(cc.Rules(), 3, "move", lambda view: view.turn >= 7 and view.hand),
        choosing(ainsworth.Rules(), 3, "hit", lambda view: view.turn >= 11),
    )
    page = browser.new_page(viewport={"width": 1320, "height": 840}, device_scale_factor=1.5)
    page.set_content(PHONES)
    page.add_style_tag(content=asset("screen.css"))
    script = f"""for (const html of {json.dumps([screen.html() for screen in screens])}) {{
        mount(document.body.appendChild(document.createElement("figure")), () => {{}}).update(html);
    }}"""
    page.add_script_tag(content=asset("screen.js") + script, type="module")
    page.wait_for_selector("figure:nth-of-type(3) .ta-layout")
    return page.locator("body").screenshot()


def program(*names: str) -> str:
    """Find a program by any of its names."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or sys.exit(f"the pictures need {names[0]} on PATH")


def screenshots(panels: dict[str, Panel]) -> dict[str, bytes]:
    """Draw the phones, and draw panels as a notebook does."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=program("chromium", "chromium-browser"), args=["--disable-lcd-text"]
        )
        page = browser.new_page(viewport={"width": WIDTH, "height": 100})
        shots = {"phones": phones(browser)}
        for name, panel in panels.items():
            page.set_content(f"<!doctype html><body style='color:#212121'>{to_html(panel)}")
            shots[name] = page.screenshot(full_page=True)
        return shots


def printed_page() -> bytes:
    """Draw a page of cards from the four games that have them."""
    games = (berlin, ainsworth, surdu, cc)
    decks = [game.Rules().card_faces() for game in games]
    faces = [deck[len(deck) * third // 3] for third in range(3) for deck in decks][:9]
    with tempfile.TemporaryDirectory() as folder:
        pdf = Path(folder, "cards.pdf")
        ta.print_cards(faces, pdf)
        command = [program("pdftoppm"), "-png", "-r", "72", "-singlefile", str(pdf)]
        return subprocess.run(command, check=True, capture_output=True).stdout


def main() -> None:
    from PIL import Image

    IMAGES.mkdir(exist_ok=True)
    for name, png in {"cards": printed_page(), **screenshots(subjects())}.items():
        path = IMAGES / f"{name}.png"
        picture = Image.open(io.BytesIO(png)).convert("RGB")
        picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(path, optimize=True)
        print(f"{path.name}: {path.stat().st_size / 1000:.0f} KB")


if __name__ == "__main__":
    main()
