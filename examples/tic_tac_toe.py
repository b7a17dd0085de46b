"""Tic-tac-toe, from the kit's actions and turn order.

The players mark squares in turn, from a1 to c3, and x begins. Three marks in a line win.
"""

from collections.abc import Sequence

import attrs

import tabletop_aids as ta
from tabletop_aids import kit

SEATS = ("x", "o")
SQUARES = ("a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3")
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


@attrs.frozen()
class Mark(kit.Action):
    square: str


MARKS = tuple(map(Mark, SQUARES))


@attrs.frozen()
class View(ta.View):
    board: str
    order: kit.TurnOrder


class State(ta.State[Mark, View, ta.Event]):
    def __init__(self) -> None:
        self.board = "." * 9
        self.order = kit.TurnOrder(SEATS)
        self.winner: str | None = None

    def pending(self) -> ta.Pending:
        if self.winner or "." not in self.board:
            return ta.Over.among(SEATS, self.winner, "line" if self.winner else "full-board")
        return ta.Decision(self.order.current)

    def actions(self, seat: str) -> Sequence[Mark]:
        return [MARKS[at] for at, mark in enumerate(self.board) if mark == "."]

    def apply(self, seat: str, action: Mark) -> None:
        at = SQUARES.index(action.square)
        self.board = board = self.board[:at] + seat + self.board[at + 1 :]
        if any(board[a] == board[b] == board[c] == seat for a, b, c in LINES):
            self.winner = seat
        self.order = self.order.next()

    def view(self, seat: str | None) -> View:
        return View(self.board, self.order)


@attrs.frozen()
class Rules(ta.Rules[Mark, View, ta.Event]):
    name = "tic_tac_toe"
    seats = SEATS

    def start(self) -> State:
        return State()

    def parse(self, text: str) -> Mark:
        return kit.parse_action(text, [Mark], square=SQUARES)
