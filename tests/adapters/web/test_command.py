"""The flags of `tabletop-aids serve`, what it prints, and stopping and starting it."""

import json
import os
import re
import signal
import socket
import sys
from pathlib import Path

import pytest

import tabletop_aids as ta
from tabletop_aids.adapters.web import addresses
from tabletop_aids.cli.user_code import ruleset_class
from tests.adapters.web.support import PATIENCE, RAFT, Page, Server, berlin, eventually

HOUSE_RULE = """
import attrs
import tabletop_aids as ta

@attrs.frozen
class Keep(ta.HouseRule):
    name = "keep"
    card: str = "May Day"

    def forbid(self, view, action):
        return "the club keeps that card" if str(action) == f"discard {self.card}" else None
"""
# The command believes that it listens everywhere, but its socket is on loopback.
AS_IF_ON_A_NETWORK = """
import socket
from tabletop_aids.adapters.web import addresses, server

class Everywhere(socket.socket):
    def getsockname(self):
        return "0.0.0.0", super().getsockname()[1]

listen = server.listen
server.listen = lambda host, port: Everywhere(fileno=listen("127.0.0.1", port).detach())
addresses._interface_addresses = lambda: ["127.0.0.1", "172.17.0.1", "192.168.1.20"]
"""


@pytest.fixture
def start(cli, monkeypatch):
    """Run the command up to where it would answer requests, and give its game and its lines."""
    monkeypatch.setattr("tabletop_aids.adapters.web.server.serve", lambda *_: None)

    def run(*arguments):
        status, out, err = cli("serve", "--port", 0, *arguments)
        assert (status, err) == (0, "")
        (save,) = Path("games").glob("*.json")
        return ta.load_game(save), out.splitlines()

    return run


def test_it_prints_a_line_for_each_seat_the_spectator_and_the_host(start):
    _, lines = start("berlin")
    line = r"(\w+): http://127\.0\.0\.1:[1-9]\d+/(?:play|host)/([\w-]{22})"
    names, tokens = zip(*(re.fullmatch(line, each).groups() for each in lines[:4]), strict=True)
    assert names == ("zhukov", "koniev", "spectator", "host")
    assert len(set(tokens)) == 4
    assert "--host 0.0.0.0" in lines[4]


def test_options_a_seed_and_a_bot_are_taken_as_by_play(start):
    game, lines = start("berlin", "--set=hand_limit=6", "--seed=7", "--vs=random", "--seat=koniev")
    assert (game.rules.hand_limit, game.seed) == (6, 7)
    assert game.meta["seating"] == {"zhukov": "random", "koniev": "human"}
    assert lines[0] == "zhukov: played by the bot random"
    assert lines[1].startswith("koniev: http://")


def test_a_file_of_cards_is_taken(start, cli):
    shipped = cli("template", "berlin-cards")[1]
    Path("mine.yaml").write_text(shipped.replace("Highway", "Autobahn"), encoding="utf-8")
    game, _ = start("berlin", "--file", "mine.yaml")
    assert "Autobahn" in game.rules.outcome_names("russian")


def test_real_cards_and_an_unseen_hand_are_taken(start):
    game, _ = start("berlin", "--manual", "--unseen", "koniev")
    assert (game.manual, game.unseen) == (set(game.rules.sources), {"koniev"})


def test_one_real_deck_is_taken(start):
    assert start("berlin", "--table", "front_line")[0].manual == {"front_line"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--seed", 0], "name a ruleset to start a game, or drop --seed"),
        (["berlim"], "berlin"),
        (["berlin", "--vs", "gredy"], "greedy"),
        (["berlin", "--port", 70000], "65,535"),
        (["berlin", "--host", ""], "--host needs an address"),
        (["berlin", "--port", 0, "--folder", __file__], "cannot write"),
    ],
)
def test_a_mistake_is_explained_and_starts_no_game(cli, arguments, words):
    status, out, err = cli("serve", *arguments)
    assert (status, out, list(Path().iterdir())) == (2, "", [])
    assert words in err


def test_a_busy_port_is_explained_and_starts_no_game(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _, err = cli("serve", "berlin", "--port", port)
    assert (status, list(Path().iterdir())) == (2, [])
    assert f"cannot listen on port {port}" in err
    assert "--port 0 picks a free one" in err


@pytest.mark.parametrize("module", ["starlette", "uvicorn", "segno"])
def test_without_the_extra_it_says_what_to_install(cli, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    status, _, err = cli("serve", "berlin")
    assert (status, "[web]" in err) == (2, True)


def test_on_every_address_the_links_name_one_that_phones_can_reach(tmp_path):
    import segno

    with Server(tmp_path, "berlin", prelude=AS_IF_ON_A_NETWORK) as server:
        ours = f"192.168.1.20:{server.port}"
        assert all(link.startswith(f"http://{ours}/") for link in server.links.values())
        assert "try 172.17.0.1" in server.errors()
        assert "only on this computer" not in "".join(server.lines) + server.host.request().text
        link = server.links["zhukov"]
        assert server.games()["berlin-1"].links["zhukov"] == link
        page = Page(link)  # it connects to loopback, whatever the link says
        code = segno.make_qr(link).svg_inline(light="white", omitsize=True)
        assert code[code.index("<path") :] in page.request("/qr.svg").text
        assert page.request(Host=ours, Origin=f"http://{ours}").status == 200
        assert page.request(Host=f"elsewhere.example:{server.port}").status == 400


def test_home_networks_come_first_and_unreachable_addresses_are_left_out(monkeypatch):
    found = ["127.0.0.1", "169.254.3.4", "172.17.0.1", "10.0.0.5", "192.168.1.20", "10.0.0.5"]
    monkeypatch.setattr(addresses, "_interface_addresses", lambda: found)
    assert addresses.network_addresses() == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]
    assert addresses.base_url("::1", 80) == "http://[::1]:80"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lists no loopback address")
def test_this_machines_addresses_can_be_read():
    assert "127.0.0.1" in addresses._interface_addresses()


def test_after_a_kill_the_same_links_lead_to_the_same_game(tmp_path):
    with Server(tmp_path, "berlin", "--seed", 7) as first:
        page = Page(first.links["zhukov"])
        retry = {"move": "discard Highway", "at": page.stamp}
        confirmed = page.send("play", **retry).revision
    with Server(tmp_path, "--port", first.port) as second:
        assert second.links == first.links
        assert page.wait().revision == confirmed  # an open page is answered at once
        assert "moved on" in page.send("play", **retry).text
        page.send("play", move="pass")
    expected = berlin()
    expected.play("discard Highway")
    expected.play("pass")
    assert ta.load_game(tmp_path / "berlin-1.json").log == expected.log


def test_a_bot_whose_turn_was_cut_off_moves_after_a_restart(tmp_path):
    game = berlin()
    game.meta["seating"] = {"zhukov": "greedy", "koniev": "human"}
    game.save(tmp_path / "evening.json")
    with Server(tmp_path):
        eventually(lambda: ta.load_game(tmp_path / "evening.json").pending.seats == ("koniev",))


def test_a_house_rule_holds_and_its_game_reopens_only_with_the_flag(tmp_path):
    (tmp_path / "club.py").write_text(HOUSE_RULE)
    club = ("--house-rule", f"{tmp_path / 'club.py'}:Keep")
    flags = ("berlin", "--seed=7", "--set=keep.card=Highway", *club)
    with Server(tmp_path, *flags) as first:
        pass
    with Server(tmp_path, *flags, "--port", first.port) as second:
        assert "The earlier games in the folder are served too" in second.lines[4]
        page = Page(first.links["zhukov"])
        assert "the club keeps that card" in page.send("play", move="discard Highway").text
        assert "House rule: keep (card Highway)." in second.games()["berlin-1"].text
        form = {"do": "start", "ruleset": "berlin", "house rule keep": "on"}
        assert second.host.request(body=form).status == 204
        assert '"keep"' in second.games()["berlin-3"].save.read_text(encoding="utf-8")
    with Server(tmp_path) as third:
        assert (third.games(), "keep" in third.errors()) == ({}, True)


def test_a_ruleset_of_ones_own_is_played_to_its_end_across_a_restart(tmp_path):
    with Server(tmp_path, RAFT, "--seed=1", "--vs=random") as first:
        seat = next(iter(first.links))
    with Server(tmp_path, "--ruleset", RAFT, "--port", first.port) as second:
        page = Page(first.links[seat])

        def ended_game():
            game = ta.load_game(tmp_path / "raft-1.json", rules=ruleset_class(RAFT))
            if moves := game.legal_actions(seat):
                page.wait_for(game.revision(seat)).send("play", move=str(moves[0]))
            return isinstance(game.pending, ta.Over) and game

        game = eventually(ended_game)
        assert second.errors() == ""
    assert {step.seat for step in game.log if step.source is None} == set(game.rules.seats)


def test_a_folder_is_served_past_its_damaged_files_and_none_can_name_code(tmp_path):
    code = tmp_path / "marks.py"
    code.write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    save = json.loads(text := berlin().dumps())
    bad = {
        "torn.json": text[:300],
        "empty.json": "",
        "list.json": "[]",
        "illegal.json": json.dumps(save | {"log": save["log"][::-1]}),
        "ruleset.json": json.dumps(save | {"ruleset": f"{code}:X"}),
        "house.json": json.dumps(save | {"house_rules": [{"name": f"{code}:X"}]}),
    }
    for name, content in (bad | {"good &.json": text}).items():
        (tmp_path / name).write_text(content, encoding="utf-8")
    with Server(tmp_path) as server:
        assert server.lines[0] == "good &.json (zhukov to act)"
        assert list(server.games()) == ["good &"]
        assert "Highway" in Page(server.links["zhukov"]).look().text
        listed = server.host.request().text
        assert all(name in listed and f"{name} is not served" in server.errors() for name in bad)
        for field in ("ruleset", "scenario", "seat zhukov", f"house rule {code}:X"):
            form = {"do": "start", "ruleset": "berlin", field: f"{code}:X"}
            assert server.host.request(body=form).status == 400
    assert not (tmp_path / "ran").exists()
    assert all((tmp_path / name).read_text(encoding="utf-8") == bad[name] for name in bad)


def test_old_links_do_not_lead_into_another_game_of_the_same_name(tmp_path):
    with Server(tmp_path, "berlin") as first:
        berlin().save(tmp_path / "berlin-1.json")
    with Server(tmp_path, "--port", first.port) as second:
        assert Page(first.links["zhukov"]).request().status == 404
        assert "belongs to another game" in second.errors()


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
def test_stopping_after_a_hint_leaves_no_worker_and_no_warning(tmp_path, name):
    prelude = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with Server(tmp_path, "berlin", "--seed=7", prelude=prelude) as server:
        assert "ta-hint" in Page(server.links["zhukov"]).send("hint").html
        server.process.send_signal(getattr(signal, name))
        # The output ends only once every process that shares it has gone.
        assert server.process.communicate(timeout=PATIENCE)[0] == ""
        assert server.process.returncode in (0, 130)
        assert server.errors() == ""


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_stops_it_quietly_and_no_token_was_logged_or_saved(tmp_path):
    prelude = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    with Server(tmp_path, "berlin", "--seed=7", prelude=prelude) as server:
        page = Page(server.links["zhukov"]).send("play", move="discard Highway")
        waiting = page.begin(page.next_frame)
        assert page.request("/nothing").status == 404
        assert page.request(body="{").status == 400
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) in (0, 130)
        assert (server.process.stdout.read(), server.errors()) == ("", "")
        waiting.close()
    save = (tmp_path / "berlin-1.json").read_text(encoding="utf-8")
    assert not any(link[-22:] in save for link in server.links.values())
    assert {file.stat().st_mode & 0o77 for file in (tmp_path / ".links").iterdir()} == {0}


def test_a_message_that_was_undone_stays_refused_after_a_restart(tmp_path):
    with Server(tmp_path, "berlin", "--seed", 7) as first:
        page = Page(first.links["zhukov"])
        move = {"do": "play", "move": "discard Highway", "at": page.stamp}
        undo = {"do": "undo", "at": page.send(**move).stamp}
        page.send(**undo)
    with Server(tmp_path, "--port", first.port):
        assert "moved on" in page.send(**move).text
        page.send("play", move="discard Highway")
        assert "moved on" in page.send(**undo).text
    assert ta.load_game(tmp_path / "berlin-1.json").log[-1].text == "discard Highway"


def test_a_second_server_is_refused_the_folder(cli, tmp_path):
    with Server(folder := tmp_path / "shared", "berlin"):
        status, out, err = cli("serve", "berlin", "--folder", folder, "--port", 0)
    assert (status, out, "another server is already serving" in err) == (2, "", True)
    assert [save.name for save in folder.glob("*.json")] == ["berlin-1.json"]


@pytest.mark.skipif(os.name != "posix", reason="it reads modes")
def test_no_other_account_can_read_a_save(tmp_path):
    (tmp_path / "closed").mkdir()
    for name in ("old.json", "closed/older.json"):
        berlin().save(tmp_path / name)
    (other := tmp_path / "package.json").write_text("{}")
    for path in tmp_path.rglob("*"):
        path.chmod(0o755)
    with Server(tmp_path, "berlin", prelude="import os; os.umask(0)") as server:
        table = server.open(berlin())
        table.save.write_text("changed by another program")
        table["zhukov"].send("play", move="discard Highway")
    saves = {*tmp_path.rglob("*.json"), tmp_path / "closed"} - {other}
    assert [path.stat().st_mode & 0o77 for path in saves] == [0] * 6
    assert other.stat().st_mode & 0o777 == 0o755


@pytest.mark.skipif(os.name != "posix", reason="Windows limits the whole path")
def test_a_save_with_the_longest_name_is_served_and_keeps_its_links(tmp_path):
    berlin().save(save := tmp_path / f"{'é' * 125}.json")
    (tmp_path / "astray.json").symlink_to("x" * 300)
    with Server(tmp_path) as first:
        Page(first.links["zhukov"]).send("play", move="discard Highway")
    with Server(tmp_path, "--port", first.port) as second:
        assert (second.links, second.errors()) == (first.links, "")
    assert ta.load_game(save).log[-1].text == "discard Highway"
