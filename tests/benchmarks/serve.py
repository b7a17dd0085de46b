"""Play many games at once on a server on loopback, as docs/guides/serve.md describes.

Each game of Berlin has two open pages. A copy of the game chooses its moves, and says what each
page and, after the server is killed, each save must hold.
"""

import argparse
import contextlib
import os
import random
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from pathlib import Path

import psutil

import tabletop_aids as ta
from tests.adapters.web.support import Page, Server

RULES = ta.ruleset("berlin")()


class Table:
    """One game, and the pages of its seats."""

    def __init__(self, path, seed):
        self.path, self.game, self.rng = path, ta.Game(RULES, seed=seed), random.Random(seed)
        self.game.save(path)
        self.links, self.confirmed, self.sent, self.arrived = {}, [], {}, {}

    def follow(self, seat):
        """Keep a page open, and note when each revision reaches it."""
        page = Page(self.links[seat], "only").look()
        with contextlib.suppress(OSError, HTTPException):  # until the server is killed
            while True:
                self.arrived.setdefault(page.wait().revision, time.perf_counter())

    def play(self, seconds, pause):
        pages = {seat: Page(link, "only").look() for seat, link in self.links.items()}
        end = time.monotonic() + seconds
        while time.monotonic() < end and not isinstance(self.game.pending, ta.Over):
            time.sleep(self.rng.uniform(0, 2 * pause))
            seat = self.game.pending.seats[0]
            page, move = pages[seat].look(), self.rng.choice(self.game.legal_actions(seat))
            before = set(map(self.game.revision, pages))
            self.game.play(move, seat=seat)
            began = time.perf_counter()
            page.send("play", move=str(move))
            self.confirmed.append(time.perf_counter() - began)
            assert page.revision == self.game.revision(seat), "a move was not played"
            others = {self.game.revision(other) for other in pages if other != seat}
            self.sent |= dict.fromkeys(others - before, began)

    def ask_for_hints(self, seconds, _):
        page, end = Page(self.links[self.game.pending.seats[0]]), time.monotonic() + seconds
        while time.monotonic() < end:
            page.send("hint")


def summary(seconds):
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    median, high, most = (1000 * each for each in (cuts[49], cuts[94], max(seconds)))
    return f"median {median:.0f} ms, 95th percentile {high:.0f} ms, longest {most:.0f} ms"


def measure(folder, games, hints, seconds, pause):
    """Print the times, and give the number of faults."""
    tables = [Table(folder / f"{seed}.json", seed) for seed in range(games + hints)]
    playing = tables[:games]
    with Server(folder) as server, ThreadPoolExecutor(len(tables)) as pool:
        listed = server.games()
        for table in tables:
            table.links = {seat: listed[table.path.stem].links[seat] for seat in RULES.seats}
        for table in playing:
            for seat in RULES.seats:
                threading.Thread(target=table.follow, args=[seat], daemon=True).start()
        time.sleep(2)  # for the pages to open
        jobs = [table.play for table in playing] + [each.ask_for_hints for each in tables[games:]]
        process = psutil.Process(server.process.pid)
        cpu = -sum(process.cpu_times()[:2])
        list(pool.map(lambda job: job(seconds, pause), jobs))
        time.sleep(1)
        cpu, memory = cpu + sum(process.cpu_times()[:2]), process.memory_info().rss
    moves = [each for table in playing for each in table.confirmed]
    news = [t.arrived[key] - at for t in playing for key, at in t.sent.items() if key in t.arrived]
    lost = sum(ta.load_game(table.path).log != table.game.log for table in playing)
    behind = sum(max(t.sent, key=t.sent.get) not in t.arrived for t in playing if t.sent)
    print(f"{games} games, {2 * games} open pages, {hints} more games that ask for hints")
    print(f"{len(moves)} moves, {len(moves) / seconds:.0f} a second")
    print(f"saves that lost a move: {lost}; pages that were left behind: {behind}")
    print(f"until a move is confirmed: {summary(moves)}")
    print(f"until the other page has it: {summary(news)}")
    print(f"the server: {1000 * cpu / len(moves):.1f} ms of CPU a move, {memory / 2**20:.0f} MiB")
    return lost + behind


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50, choices=range(1, 151), metavar="N")
    parser.add_argument("--hints", type=int, default=0, choices=range(51), metavar="N")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--pause", type=float, default=2, help="mean seconds between moves")
    with tempfile.TemporaryDirectory() as folder:
        faults = measure(Path(folder), **vars(parser.parse_args()))
    if hasattr(os, "getloadavg"):
        print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
