"""A real server in a process of its own on loopback, and a client that acts as a page does."""

import contextlib
import html
import http.client
import itertools
import json
import re
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple
from urllib.parse import urlsplit

import tabletop_aids as ta
from tests.screens import words
from tests.support import ROOT

PATIENCE = 120  # seconds for any one reply: every wait ends as soon as it can
RAFT = f"{ROOT / 'examples' / 'raft.py'}:Rules"

_MAIN = "import sys, tabletop_aids.cli.main as cli; sys.exit(cli.main())"


def berlin():
    """Zhukov must discard. He holds Highway, and koniev holds three other cards."""
    return ta.Game(ta.ruleset("berlin")(), seed=7)


def eventually(condition):
    """Wait until a function gives something true, and give that."""
    end = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)
    return result


class Server:
    """`tabletop-aids serve`, until the end of a `with` block kills it without warning.

    `prelude` is code that runs first in its process, such as to lower a limit.
    """

    def __init__(self, folder, *arguments, prelude=""):
        self.folder, self._numbers = folder, itertools.count()
        self._errors = tempfile.TemporaryFile("a+", encoding="utf-8")  # noqa: SIM115
        command = ["serve", "--folder", folder, "--port", 0, *arguments]
        self.process = subprocess.Popen(
            [sys.executable, "-c", f"{prelude}\n{_MAIN}", *map(str, command)],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            encoding="utf-8",
        )
        self.lines = []
        while not self.lines or "Ctrl-C" not in self.lines[-1]:
            line = self.process.stdout.readline()
            assert line, self.errors()
            self.lines.append(line.rstrip("\n"))
        self.links = dict(line.split(": ", 1) for line in self.lines if ": http" in line)
        own = self.links.get("aids") or self.links["host"]
        self.port, self.host = urlsplit(own).port, Page(own)

    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def games(self):
        """Give the games on the host's page by their names, the newest first."""
        listed = self.host.request().text.partition('id="start"')[0]
        tables = (Table(self, markup) for markup in re.split("<details[^>]*>", listed)[1:])
        return {table.name: table for table in tables}

    def open(self, game):
        """Drop a game's save into the folder."""
        name = f"dropped-{next(self._numbers)}"
        game.save(self.folder / f"{name}.json")
        return self.games()[name]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self._errors.close()


class Table:
    """One game as the host's page lists it. `table[name]` opens one of its links."""

    def __init__(self, server, markup):
        self.text = words(markup)
        self.name = html.unescape(re.search("<b>(.*?)</b>", markup)[1])
        self.save = server.folder / f"{self.name}.json"
        self.key = re.search('name="game" value="(.*?)"', markup)[1]
        self.links = dict(re.findall('<figcaption>.*?<b>(.*?)</b>.*?href="(.*?)"', markup))
        referee = re.search('<footer><a href="(.*?)"', markup)[1]
        self.links["referee"] = f"http://127.0.0.1:{server.port}{referee}"

    def __getitem__(self, name):
        return Page(self.links[name]).look()

    def saved(self):
        return ta.load_game(self.save)


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    text: str


class Page:
    """One link, with the frame that it got last. Pages without a name share a screen."""

    def __init__(self, url, name=None):
        self._name = name
        self.url, self._place, self.frame = url, urlsplit(url), None
        self._connection = http.client.HTTPConnection("127.0.0.1", self._place.port, PATIENCE)

    def __del__(self):
        self._connection.close()

    def request(self, suffix="", body=None, **headers):
        sent = {"Content-Type": "application/json"}
        sent |= {name.replace("_", "-"): value for name, value in headers.items()}
        method, path = "GET" if body is None else "POST", self._path(suffix)
        body = json.dumps(body) if isinstance(body, dict) else body
        with contextlib.suppress(ConnectionError):  # the server closes an idle connection
            return self._exchange(method, path, body, sent)
        self._connection.close()
        return self._exchange(method, path, body, sent)

    def _path(self, suffix):
        named = f"{'&' if '?' in suffix else '?'}page={self._name}" if self._name else ""
        return self._place.path + suffix + named

    def _exchange(self, *request):
        self._connection.request(*request)
        reply = self._connection.getresponse()
        return Reply(reply.status, reply.headers, reply.read().decode())

    def begin(self, suffix="", method="GET", **headers):
        """Send only a request's headers, and give its connection."""
        connection = http.client.HTTPConnection("127.0.0.1", self._place.port, PATIENCE)
        sent = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, self._path(suffix), headers=sent)
        return connection

    def _keep(self, reply):
        assert reply.status in (200, 204), reply
        self.frame = json.loads(reply.text) if reply.status == 200 else self.frame
        return self

    def look(self):
        return self._keep(self.request("/frame"))

    def wait(self):
        return self._keep(self.request(self.next_frame))

    def wait_for(self, revision):
        """Follow the game until the page shows a revision."""
        self.look()
        for _ in range(PATIENCE // 10 + 50):
            if self.revision == revision:
                return self
            self.wait()
        raise AssertionError(f"{revision} never came")

    def send(self, do, **fields):
        return self._keep(self.request(body={"do": do, "at": self.stamp} | fields))

    @property
    def next_frame(self):
        return "/frame?after={run}-{number}".format(**self.frame)

    @property
    def html(self):
        return self.frame["html"]

    @property
    def text(self):
        return words(self.html)

    @property
    def stamp(self):
        return re.search(r'data-at="([^"]+)"', (self if self.frame else self.look()).html)[1]

    @property
    def revision(self):
        return self.stamp
