"""Count the keys that one player presses to follow Battle of Berlin with real cards.

Run it with `python -m tests.benchmarks.keystrokes`. It exits with 1 if the target is missed.

Two `greedy` bots play each seeded game, which stands for the real table. A typist then enters it
into `tabletop-aids play berlin --manual --unseen koniev`, knowing only what the screen shows.
"""

import argparse
import contextlib
import io
import re
import statistics
import sys
from collections import Counter
from unittest import mock

import tabletop_aids as ta
from tabletop_aids import battle_of_berlin as berlin
from tabletop_aids.cli.main import main as run_command
from tabletop_aids.play.internals import history_of

ME, OPPONENT = "zhukov", "koniev"
COMMAND = ("play", "berlin", "--manual", "--unseen", OPPONENT)
TARGET = 40


def table_game(seed):
    """Give a finished game, and the turn and step of everything that I see happen in it."""
    game = ta.Game(berlin.Rules(), seed=seed)
    ta.play_out(game, "greedy")
    notes = history_of(game).notes
    seen = [(n.turn, step) for step, n in zip(game.log, notes, strict=True) if n.is_seen_by(ME)]
    return game, seen


def at_the_terminal(arguments, typist):
    """Run a command for a generator, which yields lines and is sent the output that each brings.

    Returns the whole output.
    """
    screen, read = io.StringIO(), None

    def answer(prompt):
        nonlocal read
        screen.write(prompt)
        news, read = None if read is None else screen.getvalue()[read:], screen.tell()
        try:
            return typist.send(news)
        except StopIteration:
            raise EOFError from None

    with mock.patch("builtins.input", answer), contextlib.redirect_stdout(screen):
        assert run_command(list(arguments)) == 0
    return screen.getvalue()


class Typist:
    """Someone who has not learned the card list, and so cannot know the shortest unique names.

    He types the first four letters of every name, or a number and three letters, as in `7500 air`.
    If the terminal says that they are ambiguous, he picks the name from its list. He picks a move
    by its number if it is on the screen. Every character and every Enter counts.
    """

    def __init__(self):
        self.keys = 0
        self._rules = berlin.Rules()
        self._menu = {}

    def send(self, line):
        """Type a line, and give what the terminal answers."""
        self.keys += len(line) + 1
        answer = yield line
        if menu := re.findall(r"^ *(\d+)  ((?:capture|discard|play|pass)\b.*)$", answer, re.M):
            self._menu = {label: number for number, label in menu}
        return answer

    def enter(self, step):
        """Type in one card or move."""
        if step.source is not None:
            return (yield from self._names("", [step.text]))
        if step.text in self._menu:
            return (yield from self.send(self._menu[step.text]))
        verb, *names = self._rules.parse(step.text).parts()
        if verb == "capture":
            target, *cards = names
            if number := self._menu.get(f"capture {target} ..."):
                yield from self.send(number)
                return (yield from self._names("", cards))
            return (yield from self._names("c {} w ", names))
        return (yield from self._names("" if verb == "discard" else f"{verb} ", names))

    def _names(self, start, names):
        """Type `start`, with the first name in its gap if it has one, and then the other names."""
        short = [_short(name) for name in names]
        answer = yield from self.send(start.format(short[0]) + "+".join(short["{}" in start :]))
        for name, typed in zip(names, short, strict=True):
            number = re.search(rf"^ *(\d+)  {re.escape(name)}$", answer, re.M)
            if number and f"{typed!r} could be" in answer:
                answer = yield from self.send(number[1])
        assert "error" not in answer, answer
        return answer


def _short(name):
    first, *others = name.lower().replace(",", "").split()
    return f"{first} {others[0][:3]}" if first[0].isdigit() else name.lower()[:4].strip()


def keys_by_turn(seed):
    """Give the keys pressed in each of my turns, in each of the opponent's, and in the set-up."""
    game, seen = table_game(seed)
    typist, keys = Typist(), Counter()

    def evening():
        for turn, step in seen:
            before = typist.keys
            yield from typist.enter(step)
            keys[turn] += typist.keys - before

    assert f"The game is over: {game.pending}" in at_the_terminal(COMMAND, evening())
    mine = {turn for turn, step in seen if step.seat == ME and step.source is None}
    set_up = keys.pop(0)
    return [keys[t] for t in keys if t in mine], [keys[t] for t in keys if t not in mine], set_up


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=30)
    results = [keys_by_turn(seed) for seed in range(parser.parse_args().games)]
    mine, his = ([keys for result in results for keys in result[side]] for side in (0, 1))
    for label, turns in (("own turns", mine), ("opponent's turns", his), ("all turns", mine + his)):
        mean, median = statistics.fmean(turns), statistics.median(turns)
        print(f"{label}: mean {mean:.1f}, median {median:g} keys, over {len(turns)} turns")
    print(f"set-up: mean {statistics.fmean(result[2] for result in results):.1f} keys")
    return 0 if statistics.fmean(mine + his) <= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
