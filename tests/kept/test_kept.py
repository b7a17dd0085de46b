"""Saves of format 2 and a served folder, which every later release must open as they are.

The release 28309af wrote them, and recorded `facts_of` each save in expected.json. Never write any
of them again. If a view's field is renamed, rename it in expected.json and keep its value.
"""

import json
import shutil
from pathlib import Path

import pytest

import tabletop_aids as ta
from tests.adapters.web.support import Page, Server, eventually
from tests.kept.facts import facts_of
from tests.kept.house_rules import HOUSE_RULES

HERE = Path(__file__).parent
EXPECTED = json.loads((HERE / "expected.json").read_text(encoding="utf-8"))
LINKS = json.loads((HERE / "served-links.json").read_text(encoding="utf-8"))


def recorded_part(found, recorded):
    """Leave out the fields that the release did not have."""
    if isinstance(found, dict) and isinstance(recorded, dict):
        return {key: recorded_part(found[key], recorded[key]) for key in found if key in recorded}
    if isinstance(found, list) and isinstance(recorded, list) and len(found) == len(recorded):
        return list(map(recorded_part, found, recorded))
    return found


@pytest.mark.parametrize("name", EXPECTED)
def test_a_save_means_what_it_did_and_still_does_when_saved_again(name):
    game = ta.load_game(HERE / name, house_rules=HOUSE_RULES)
    for each in (game, ta.loads_game(game.dumps(), house_rules=HOUSE_RULES)):
        assert recorded_part(facts_of(each), EXPECTED[name]) == EXPECTED[name]


def test_the_terminal_resumes_with_the_saved_seating(cli):
    shutil.copy(HERE / "format-2" / "berlin-terminal.json", "game.json")
    before = ta.load_game("game.json")
    ahead, moves = before.copy(), []
    while ahead.pending.seats == ("zhukov",):
        moves.append(str(ahead.legal_actions()[0]))
        ahead.play(moves[-1])
    assert cli("play", "--resume", "game.json", typed=moves)[0] == 0
    after = ta.load_game("game.json")
    assert after.log[: len(before.log)] == before.log
    movers = [step.seat for step in after.log[len(before.log) :] if step.source is None]
    assert (movers[0], movers[-1], *after.pending.seats) == ("zhukov", "koniev", "zhukov")


def test_the_links_of_a_served_folder_still_lead_to_their_seats(tmp_path):
    pytest.importorskip("uvicorn")
    folder = shutil.copytree(HERE / "served", tmp_path / "games")
    with Server(folder) as server:
        base, tables = f"http://127.0.0.1:{server.port}", server.games()
        assert tables.keys() == LINKS.keys()
        for name, links in LINKS.items():
            today = tables[name].links | {"host": server.links["host"]}
            assert today == {holder: base + path for holder, path in links.items()}
            assert {Page(base + path).request().status for path in links.values()} == {200}

        pages = {name: Page(base + path) for name, path in LINKS["berlin-1"].items()}
        for seat in ("zhukov", "koniev"):
            hand = EXPECTED["served/berlin-1.json"][f"now: what differs in {seat}'s view"]["hand"]
            for holder in ("zhukov", "koniev", "spectator"):
                text = pages[holder].look().text
                assert {card in text for card in hand} == {holder == seat}
        pages["zhukov"].send("play", move="pass")
        eventually(lambda: "pass" in [step.text for step in tables["berlin-1"].saved().log])
        assert server.errors() == ""
