"""Another game on the same links."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import tabletop_aids as ta
from tests.adapters.web.support import Page, Server, berlin

DYING = """
import os
from tabletop_aids.adapters.web.game_file import GameFile
save = GameFile.save
GameFile.save = lambda self, game: os._exit(1) if "rematches" in game.meta else save(self, game)
"""


def finished(game=None):
    game = game or berlin()
    game.concede(game.rules.seats[0])
    return game


def kept(table):
    saves = table.save.parent.glob(f"closed/{table.name}-*.json")
    return [ta.load_game(save).log for save in saves]


def test_two_taps_at_once_start_one_game_and_keep_the_last(server):
    table = server.open(finished())
    pages, tablet = [table["zhukov"], table["koniev"]], table["spectator"]
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda page: page.send("rematch"), pages))
    game = table.saved()
    assert (game.seed != 7, game.rules, game.view().turn) == (True, berlin().rules, 1)
    assert kept(table) == [finished().log]
    assert tablet.wait().stamp.endswith(game.revision(None))
    table[game.pending.seats[0]].send("play", move=str(game.legal_actions()[0])).send("confirm")
    assert len(table.saved().log) > len(game.log)


def test_only_a_player_of_a_finished_game_can_ask(server):
    for game, who in ((berlin(), "zhukov"), (finished(), "spectator")):
        table = server.open(game)
        table[who].send("rematch")
        assert (table.saved().seed, kept(table)) == (7, [])


def test_the_bot_keeps_its_seat(server):
    game = finished()
    ta.Room(game, {"zhukov": "greedy"})
    (table := server.open(game))["koniev"].send("rematch")
    assert table.saved().pending.seats == ("koniev",)


def test_the_links_survive_a_restart_and_no_old_message_acts(tmp_path):
    with Server(tmp_path, "berlin", "--manual") as first:  # so both games have the same start
        page = Page(first.links["zhukov"]).look()
        old = page.stamp
        first.games()["berlin-1"]["referee"].send("end", winner="koniev", reason="closing time")
        page.look().send("rematch")
    with Server(tmp_path, "--port", first.port) as second:
        assert second.links == first.links
        table = second.games()["berlin-1"]
        page.send("enter", outcome="Highway", at=old)
        assert not table.saved().log
        page.send("enter", outcome="Highway")
        assert [step.text for step in table.saved().log] == ["Highway"]


@pytest.mark.parametrize("obstacle", ["closed", "tokens"])
def test_a_rematch_that_cannot_be_written_changes_nothing(tmp_path, obstacle):
    with Server(tmp_path) as server:
        table = server.open(finished())
        page, block = table["zhukov"], tmp_path / ".links" / f"{table.save.name}.tokens"
        if obstacle == "closed":
            (block := tmp_path / "closed").touch()
        else:
            block.unlink()
            block.mkdir()
        assert page.request(body={"do": "rematch", "at": page.stamp}).status == 507
        assert (table.saved().log, kept(table)) == (finished().log, [])
        block.unlink() if obstacle == "closed" else block.rmdir()
        page.send("rematch")
        assert (table.saved().seed != 7, kept(table)) == (True, [finished().log])


def test_a_crash_in_the_middle_leaves_the_finished_game_on_its_links(tmp_path):
    with Server(tmp_path, prelude=DYING) as first:
        table = first.open(finished())
        with pytest.raises(ConnectionError):
            table["zhukov"].send("rematch")
    with Server(tmp_path, "--port", first.port):
        assert table["zhukov"].stamp == finished().revision("zhukov")
