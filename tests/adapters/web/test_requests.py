"""Tokens, headers and limits."""

import functools
import re
import select
import socket

import pytest

from tests.adapters.web.support import PATIENCE, Page, Server, berlin, eventually

LOW_LIMITS = """
from tabletop_aids.adapters.web import app, folder, server
app.MAX_PAGES, app.MAX_BODY_SECONDS, folder.MAX_GAMES, server.MAX_CONNECTIONS = 3, 2, 2, 30
"""
JSON = {"Content_Type": "application/json"}


@pytest.fixture(scope="module")
def table(server):
    return server.open(berlin())


def first_reply(connections):
    """Give the first reply that comes on any of some connections, and close them all."""
    by_socket = {connection.sock: connection for connection in connections}
    ready, _, _ = select.select(by_socket, [], [], PATIENCE)
    reply = by_socket[ready[0]].getresponse()
    for connection in connections:
        connection.close()
    return reply


def test_a_wrong_token_gets_404(server, table):
    seat, host = table.links["zhukov"], server.links["host"]
    wrong = [seat[:-1], f"{seat}x", f"{seat[:-22]}%C3%A9", seat[:-22] + host[-22:], host[:-1]]
    for link in (*wrong, host[:-22] + seat[-22:], host[:-22] + table.links["referee"][-22:]):
        page = Page(link)
        replies = [page.request(suffix) for suffix in ("", "/frame", "/qr.svg")]
        assert {reply.status for reply in (*replies, page.request(body={}))} == {404}


def test_no_file_of_the_folder_can_be_fetched(server, table):
    root, name = Page(f"http://127.0.0.1:{server.port}"), table.save.name
    for path in ("/", f"/{name}", f"/static/{name}", "/static/__init__.py", "/.links/host.tokens"):
        assert root.request(path).status == 404


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "elsewhere.example"}, 400),
        ({"Host": "127.0.0.1.elsewhere.example"}, 400),
        ({"Host": "192.168.1.20"}, 400),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(server, table, headers, status):
    assert table["zhukov"].request(body={}, **headers).status == status
    assert server.host.request(**headers).status == status


def test_every_reply_has_a_strict_policy_and_pages_load_only_our_files(server, table):
    page, root = table["zhukov"], Page(f"http://127.0.0.1:{server.port}")
    pages = [page.request(), server.host.request()]
    loaded = {
        path for each in pages for path in re.findall('(?:src|<link[^>]*href)="(.*?)"', each.text)
    }
    assert all(re.match("/(static|play)/", path) for path in loaded)
    files = [root.request(path) for path in loaded if path.startswith("/static")]
    assert {reply.status for reply in files} == {200}
    for reply in (
        *pages,
        *files,
        page.request("/frame"),
        root.request("/"),
        page.request(Host="x"),
    ):
        policy = reply.headers["Content-Security-Policy"].split("; ")
        assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy)
        assert reply.headers["Referrer-Policy"] == "no-referrer"
        assert reply.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize("body", ["", "{", "[]", "7", b"\xff", "[" * 5000, '{"do": NaN}'])
def test_what_is_no_message_gets_400(table, body):
    assert table["zhukov"].request(body=body).status == 400


def test_fields_of_any_type_change_nothing(table):
    page = table["zhukov"]
    for value in (None, 7, [], {}, "\ud800", "x" * 3000):
        for fields in ({"do": value}, {"move": value}, {"do": "open", "pane": value}):
            message = {"do": "play", "at": page.stamp} | fields
            assert page.request(body=message).status in (200, 400)
    assert table.saved().log == berlin().log


def test_a_message_must_be_small_json(table):
    page = table["zhukov"]
    assert page.request(body="{}", Content_Type="text/plain").status == 415
    too_long = page.begin(method="POST", Content_Length="65537", **JSON)
    assert first_reply([too_long]).status == 413  # though none of it was sent
    assert Page(page.url).request(body=iter([b" " * 65537])).status == 413
    assert Page(page.url).request(body="{}".ljust(65536)).status == 200


def test_one_link_cannot_use_up_the_server(server):
    table = server.open(berlin())
    page = table["spectator"]
    refusal = first_reply([page.begin(page.next_frame) for _ in range(33)])
    assert (refusal.status, refusal.headers["Retry-After"]) == (429, "1")
    unfinished = [page.begin(method="POST", Content_Length="2", **JSON) for _ in range(9)]
    assert first_reply(unfinished).status == 429
    eventually(lambda: page.request(body={}).status == 200)


def test_games_pages_slow_messages_and_connections_are_limited(tmp_path):
    for number in range(3):
        berlin().save(tmp_path / f"{number}.json")
    with Server(tmp_path, prelude=LOW_LIMITS) as server:
        tables = server.games().values()
        assert (len(tables), "limit of 2 games" in server.errors()) == (2, True)
        reply = server.host.request(body={"do": "start", "ruleset": "berlin"})
        assert (reply.status, "limit of 2 games" in reply.text) == (400, True)

        pages = [table[seat] for table in tables for seat in ("zhukov", "koniev")]
        assert first_reply([page.begin(page.next_frame) for page in pages]).status == 429
        assert (
            first_reply([pages[0].begin(method="POST", Content_Length="2", **JSON)]).status == 408
        )

        idle = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(30)]
        eventually(lambda: pages[0].request().status == 503)
        for connection in idle:
            connection.close()
        eventually(lambda: pages[0].request().status == 200)


def test_a_connection_that_dawdles_is_ended_but_a_waiting_page_is_not(tmp_path):
    prelude = "from tabletop_aids.adapters.web import server; server.MAX_HEAD_SECONDS = 0.5"
    with Server(tmp_path, "berlin", "--seed=7", prelude=prelude) as server:
        page = Page(server.links["koniev"]).look()
        waiting, used = page.begin(page.next_frame), page.begin()
        used.getresponse().read()
        silent, slow = (socket.create_connection(("127.0.0.1", server.port)) for _ in range(2))

        def has_ended(connection):
            try:
                connection.sendall(b"G")
            except ConnectionError:
                return True
            return False

        for connection in (slow, used.sock):
            eventually(functools.partial(has_ended, connection))
        silent.settimeout(PATIENCE)
        assert silent.recv(1) == b""
        Page(server.links["zhukov"]).send("play", move="discard Highway")
        assert first_reply([waiting]).status in (200, 204)
        for connection in (silent, slow, used):
            connection.close()
