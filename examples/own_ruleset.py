"""Beachcombers: a whole ruleset, explained in docs/extending/your_own_ruleset.md.

Two players take turns to dig cards from one beach. Finds go into the bucket, and after any of them
you may keep the bucket, which scores it and ends your turn. Dig up a wave, and it carries the
bucket to your rival, who must dig at least once before keeping it. The last wave ends the game.
"""

from collections.abc import Mapping, Sequence
from random import Random

import attrs

import tabletop_aids as ta

SEATS: tuple[str, ...] = ("ann", "bob")
MOVES = ("dig", "keep")
WORTH = {"Cockle": 1, "Starfish": 2, "Pearl": 5}
FINDS = ["Cockle"] * 9 + ["Starfish"] * 6 + ["Pearl"] * 2


@attrs.frozen()
class View(ta.View):
    """All that there is to know, since this game hides nothing."""

    digger: str
    bucket: int
    scores: dict[str, int]
    finds_left: int
    waves_left: int


class State(ta.State[str, View, ta.Note]):
    """A position. It draws no card itself: it says that one is due, and is told which came."""

    def __init__(self, waves: int) -> None:
        self.beach = ta.Pile(FINDS + ["Wave"] * waves)
        self.waves = waves
        self.scores = dict.fromkeys(SEATS, 0)
        self.bucket = 0
        self.digger = self.first = SEATS[0]
        self.turn = 1
        self.digging = self.may_keep = False

    def pending(self) -> ta.Pending:
        if not self.waves:
            return ta.Over.on_points(self.scores, "high-tide")
        return ta.Chance("beach", self.digger) if self.digging else ta.Decision(self.digger)

    def actions(self, seat: str) -> Sequence[str]:
        return MOVES if self.may_keep else ("dig",)

    def apply(self, seat: str, action: str) -> None:
        if action == "dig":
            self.digging = True
        else:
            self.tell(ta.Note(f"{seat} keeps {self.bucket}."))
            self.scores[seat] += self.bucket
            self.bucket = 0
            self.end_turn()

    def outcomes(self) -> ta.Odds[str]:
        return self.beach.odds()

    def resolve(self, outcome: str) -> None:
        self.beach.take(outcome)
        self.tell(ta.Note(f"{self.digger} digs up a {outcome}."))
        self.digging = False
        if outcome == "Wave":
            self.waves -= 1
            self.end_turn()
        else:
            self.bucket += WORTH[outcome]
            self.may_keep = True

    def end_turn(self) -> None:
        self.digger = SEATS[self.turn % 2]
        self.turn += 1
        self.may_keep = False

    def view(self, seat: str | None) -> View:
        finds = len(self.beach) - self.waves
        return View(self.digger, self.bucket, dict(self.scores), finds, self.waves)


def careful(view: View, actions: Sequence[str], rng: Random) -> str:
    """A bot that keeps any bucket of three or more."""
    return "keep" if "keep" in actions and view.bucket >= 3 else "dig"


@attrs.frozen(kw_only=True)
class Beachcombers(ta.Rules[str, View, ta.Note]):
    """The ruleset. Its fields are its options, and go into every save."""

    name = "beachcombers"
    seats = SEATS
    sources = (ta.Source("beach", "deck"),)

    waves: int = attrs.field(default=5, validator=ta.Whole(1, 20))

    def start(self) -> State:
        return State(self.waves)

    def parse(self, text: str) -> str:
        return ta.Names.of("move", MOVES)[text]

    def bots(self) -> Mapping[str, ta.Bot[View, str]]:
        return {"careful": careful}


if __name__ == "__main__":
    game = ta.Game(Beachcombers(), seed=1)
    ta.play_out(game, {"ann": careful, "bob": ta.bot(game.rules, "search", playouts=50)})
    print(*game.events(), game, game.pending, sep="\n")
