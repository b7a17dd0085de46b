"""Moves that arrive over the network, and the pages that follow them."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import psutil
import pytest

import tabletop_aids as ta
from tests.adapters.web.support import PATIENCE, Page, Server, berlin, eventually
from tests.support import ROOT, SHIPPED

# Its searches write down their process, and then wait until the test lets them go on.
SLOW = """
import os, pathlib, sys, time
sys.path.append({examples!r})
from raft import Rules

class Slow(Rules):
    name = "slow"

    def sample(self, view, rng):
        if os.getppid() == {tests}:  # the server itself takes one sample for a menu
            return super().sample(view, rng)
        folder = pathlib.Path({folder!r})
        if not (folder / "go").exists():
            (folder / f"{{os.getpid()}}.pid").touch()
        while not (folder / "go").exists():
            time.sleep(0.02)
        return super().sample(view, rng)
"""


def moves(game):
    return [step.text for step in game.log if step.source is None]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_move_is_on_disk_when_it_is_confirmed(server, name):
    game = ta.Game(ta.ruleset(name)(), seed=3)
    table = server.open(game)
    for _ in range(3):
        seat = game.pending.seats[0]
        game.play(move := game.legal_actions(seat)[0], seat=seat)
        assert table[seat].send("play", move=str(move)).revision == game.revision(seat)
        assert table.saved().log == game.log


def test_a_waiting_page_is_answered_by_the_move_itself(server):
    table = server.open(berlin())
    waits = [page.begin(page.next_frame) for page in (table["koniev"], table["spectator"])]
    table["zhukov"].send("play", move="discard Highway")
    for waiting in waits:
        assert "discards Highway" in json.load(waiting.getresponse())["html"]
        waiting.close()


def test_a_page_that_slept_gets_the_present_position_in_one_reply(server):
    table, game = server.open(berlin()), berlin()
    asleep = table["koniev"]
    table["zhukov"].send("play", move="discard Highway").send("play", move="pass")
    game.play("discard Highway", "pass")
    assert asleep.wait().revision == game.revision("koniev")


def test_a_move_that_is_sent_many_times_at_once_is_played_once(server):
    game = ta.Game(ta.ruleset("meeting")(), seed=1)
    table = server.open(game)
    pages = [table["german"] for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:  # a second Truck would be legal
        list(pool.map(lambda page: page.send("play", move="add 1 Truck"), pages))
    assert moves(table.saved()) == ["add 1 Truck"]


def test_an_old_tab_plays_nothing_even_when_an_undo_has_brought_its_position_back(server):
    table = server.open(berlin())
    old = table["zhukov"]
    table["zhukov"].send("play", move="discard Highway").send("undo")
    assert "moved on" in old.send("play", move="discard Highway").text
    assert moves(table.saved()) == []


def test_a_link_does_only_what_its_holder_may(server):
    table = server.open(berlin())
    table["zhukov"].send("play", move="discard Highway")
    for name in ("koniev", "spectator"):
        table[name].send("play", move="pass", seat="zhukov").send("undo").send("end", reason="x")
        table[name].send("adjust", line="koniev draws 1")
        assert "Soviet Momentum" not in table[name].send("look", seat="zhukov").html
    table["spectator"].send("concede").send("confirm")
    assert moves(table.saved()) == ["discard Highway"]


def test_a_move_that_cannot_be_saved_is_not_played(server):
    table = server.open(berlin())
    page, other = table["zhukov"], table["koniev"]
    before = other.frame
    table.save.unlink()
    table.save.mkdir()
    reply = page.request(body={"do": "play", "move": "discard Highway", "at": page.stamp})
    assert (reply.status, "not played" in reply.text) == (507, True)
    assert (page.look().revision, other.look().frame) == (berlin().revision("zhukov"), before)
    assert "cannot write" in server.games()[table.name].text
    table.save.rmdir()
    page.send("play", move="discard Highway")
    assert moves(table.saved()) == ["discard Highway"]
    assert "cannot write" not in server.games()[table.name].text


def test_a_save_that_another_program_changed_is_left_alone(server):
    table, theirs = server.open(berlin()), berlin()
    theirs.play("discard Soviet Momentum")
    theirs.save(table.save)
    table["zhukov"].send("play", move="discard Highway")
    games = server.games()
    ours = games[f"{table.name}-2"]
    assert (ours.links, moves(ours.saved())) == (table.links, ["discard Highway"])
    assert games[table.name].saved().log == theirs.log
    assert games[table.name].links["zhukov"] != table.links["zhukov"]


def test_with_real_cards_each_player_types_their_own_draws(server):
    table = server.open(ta.Game(ta.ruleset("berlin")(), manual=True))
    table["koniev"].send("type", line="May Day")
    table["zhukov"].send("type", line="Highway; Red Army; Advance; May Day")
    assert [step.text for step in table.saved().log] == ["Highway", "Red Army", "Advance"]
    table["koniev"].send("type", line="Spearheads; Breakthrough; Thrust Deep")
    table["koniev"].send("type", line="zhukov")  # the toss is public
    assert [step.text for step in table.saved().log[5:]] == ["Thrust Deep", "zhukov"]


def test_a_failing_bot_is_reported_without_the_seed_and_can_be_replaced(tmp_path):
    prelude = (
        "import tabletop_aids as ta; ta.ruleset('berlin').bots = lambda _: {'x': lambda *_: 1 / 0}"
    )
    game = ta.Game(ta.ruleset("berlin")(), seed=123456789)
    (seat,) = game.pending.seats
    game.meta["seating"] = dict.fromkeys(game.rules.seats, "human") | {seat: "x"}
    game.save(tmp_path / "evening.json")
    with Server(tmp_path, prelude=prelude) as server:
        eventually(lambda: "A bot failed" in server.games()["evening"].text)
        assert "123456789" not in server.host.request().text
        assert "ZeroDivisionError" in server.errors()
        server.host.request(body={"do": "seat", "game": server.games()["evening"].key})
        table = server.games()["evening"]
        assert ("A bot failed" in table.text, seat in table.links) == (False, True)


def test_one_person_types_for_a_table_with_an_unseen_hand(server):
    game = ta.Game(ta.ruleset("berlin")(), manual=True, unseen={"koniev"})
    table = server.open(game)
    page = table["zhukov"]
    row = "Minefields; Berlin Suburbs; Ninth Army; Strong Points"
    for line in ("Highway; Red Army; Advance", "koniev", row, "discard May Day"):
        page.send("type", line=line)
    assert moves(table.saved()) == ["discard May Day"]
    assert "koniev only watches" in table.text


def test_a_thinking_bot_or_hint_holds_up_no_other_game(tmp_path):
    code = tmp_path / "slow.py"
    code.write_text(
        SLOW.format(examples=str(ROOT / "examples"), folder=str(tmp_path), tests=os.getpid())
    )

    flags = (f"{code}:Slow", "--seed=1", "--set=players=2", "--set=limit=1")  # for short searches
    form = {"do": "start", "ruleset": "slow", "option players": "2", "option limit": "1"}

    def thinkers():
        return {int(file.stem) for file in tmp_path.glob("*.pid")}

    with ThreadPoolExecutor(1) as pool, Server(tmp_path, *flags) as server:
        seat = next(iter(server.links))
        hinted = pool.submit(Page(server.links[seat]).send, "hint")
        server.host.request(body=form | {f"seat {seat}": "search"})
        eventually(lambda: len(thinkers() - {server.process.pid}) == 2)
        watching = server.games()["slow-2"]["spectator"]
        before = watching.revision

        table = server.open(berlin())
        table["zhukov"].send("play", move="discard Highway")
        assert (moves(table.saved()), hinted.done()) == (["discard Highway"], False)

        (tmp_path / "go").touch()
        assert "Hint for" in hinted.result(PATIENCE).text
        eventually(lambda: watching.wait().revision != before)
        workers = list(map(psutil.Process, thinkers()))

    def has_ended(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    eventually(lambda: all(map(has_ended, workers)))


def test_a_bot_thinks_again_when_its_worker_dies(tmp_path):
    code = tmp_path / "slow.py"
    code.write_text(
        SLOW.format(examples=str(ROOT / "examples"), folder=str(tmp_path), tests=os.getpid())
    )
    flags = ("--seed=1", "--set=players=2", "--set=limit=1", "--vs=search", "--seat=bob")
    with Server(tmp_path, f"{code}:Slow", *flags) as server:
        worker = psutil.Process(int(eventually(lambda: list(tmp_path.glob("*.pid")))[0].stem))
        assert worker.ppid() == server.process.pid
        worker.kill()
        (tmp_path / "go").touch()
        save = tmp_path / "slow-1.json"
        eventually(lambda: any("source" not in s for s in json.loads(save.read_bytes())["log"]))
        assert "A bot failed" not in server.games()["slow-1"].text


def test_a_title_names_the_seat_as_sentences_do(tmp_path):
    with Server(tmp_path, "surdu") as server, urlopen(server.links["allies"], timeout=10) as page:
        assert b"<title>Allies: " in page.read()
