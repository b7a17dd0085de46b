"""Who may take back or correct what. Undo and corrections ask this table, and nothing else.

The guide to hosting has the same table in words.
"""

import enum
from typing import NamedTuple

from tabletop_aids.play.steps import Step
from tabletop_aids.play.viewers import REFEREE, Viewer


class Right(enum.Flag):
    """What somebody may do, beyond taking back a move of their own that nothing has answered."""

    NONE = 0
    ENTRIES = enum.auto()  # take back or correct a real card, die or measurement
    OTHERS = enum.auto()  # take back or correct another person's move or entry
    OVERRULE = enum.auto()  # adjust or end the game, take that back, and redo
    LATE_FIX = enum.auto()  # correct a move that a card, a die or a reply has followed
    HINDSIGHT = enum.auto()  # go back past dealt cards, shown choices or a hidden hand's reply


class Role(enum.Enum):
    """How somebody comes to a game."""

    REFEREE = enum.auto()
    ALONE = enum.auto()  # against bots, typing for the table, or at one screen with no secrets
    SHARING = enum.auto()  # at one screen with people who have secrets from each other
    OPEN_PLAYER = enum.auto()  # on their own device among people, in a game without secrets
    PLAYER = enum.auto()  # on their own device among people, in a game with secrets
    SEAT = enum.auto()  # a program that acts for one seat, as with `Game.undo(seat=...)`
    SPECTATOR = enum.auto()


RIGHTS = {
    Role.REFEREE: ~Right.NONE,
    Role.ALONE: ~Right.NONE,
    Role.SHARING: Right.ENTRIES | Right.OTHERS | Right.OVERRULE,
    Role.OPEN_PLAYER: Right.ENTRIES | Right.LATE_FIX,
    Role.PLAYER: Right.ENTRIES,
    Role.SEAT: Right.NONE,
    Role.SPECTATOR: Right.NONE,
}


class Standing(NamedTuple):
    """Somebody's `role`, their own `seat` if they have one, and the seats that `bots` play."""

    role: Role
    seat: str | None = None
    bots: frozenset[str] = frozenset()

    @property
    def author(self) -> Viewer:
        """Whom a notice names for a change: a seat, the referee, or nobody at a shared screen."""
        return REFEREE if self.role is Role.REFEREE else self.seat

    def may(self, right: Right) -> bool:
        return right in RIGHTS[self.role]

    def is_bot_move(self, step: Step) -> bool:
        """Say whether a bot chose a step. Nobody takes back or corrects such a step by itself."""
        return step.is_move and step.seat in self.bots

    def owns(self, step: Step, *, secret: bool) -> bool:
        """Say whether a step is theirs to change. With `secret`, an entry is only its seat's."""
        if step.kind in ("adjust", "end"):
            return self.may(Right.OVERRULE)
        mine = self.may(Right.OTHERS) or step.seat == self.seat
        if step.typed:
            return self.may(Right.ENTRIES) and (mine or step.seat is None or not secret)
        return mine and step.source is None and not self.is_bot_move(step)
