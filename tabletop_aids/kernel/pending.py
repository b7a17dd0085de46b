"""What a game waits for: a seat's decision, a card or a die, or nothing."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import ClassVar, TypeAlias

import attrs

from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.names import join_words


def _frozen(payoffs: Mapping[str, float]) -> Mapping[str, float]:
    return FrozenMap(payoffs)


def _seats(seats: str | Iterable[str]) -> tuple[str, ...]:
    return (seats,) if isinstance(seats, str) else tuple(seats)


@attrs.frozen(init=False)  # games make one at every step, and attrs' own is twice as slow
class Decision:
    """The game is waiting for a player to move.

    Attributes:
        seats: The seats that may move now. There are several if they choose at the same time.
    """

    tag: ClassVar[str] = "decision"

    seats: tuple[str, ...]

    def __init__(self, seats: str | Iterable[str]) -> None:
        _set_seats(self, (seats,) if isinstance(seats, str) else tuple(seats))

    def __str__(self) -> str:
        return f"{join_words(self.seats)} to act"


_set_seats = vars(Decision)["seats"].__set__


@attrs.frozen
class Chance:
    """The game is waiting for a card to be drawn or a die to be rolled.

    Attributes:
        source: The name of the deck or die.
        seat: Whose card or roll it is, or `None` if it belongs to nobody.
        reason: A few words on what it is for, such as `opening hand`. It may be empty.
    """

    tag: ClassVar[str] = "chance"

    source: str
    seat: str | None = None
    reason: str = ""

    def __str__(self) -> str:
        whose = f" for {self.seat}" if self.seat not in (None, self.source) else ""
        why = f" ({self.reason})" if self.reason else ""
        return f"waiting for the next {self.source.replace('_', ' ')} result{whose}{why}"


def who_wins(winners: Sequence[str]) -> str:
    """Say who wins: "ann wins", "ann and bob win" or "nobody wins"."""
    return f"{join_words(winners or ['nobody'])} {'win' if len(winners) > 1 else 'wins'}"


@attrs.frozen(repr=False)
class Over:
    """The game has ended, with a win for one seat, a win that several share, or a draw.

    Attributes:
        winner: The seat that won alone, or else `None`. `winners` covers every kind of ending.
        reason: A stable id for the way in which the game ended.
        payoffs: What the result is worth to each seat. Search and agents play for this.
        shared_by: The seats that are named as sharing the win, if any.
    """

    tag: ClassVar[str] = "over"

    winner: str | None
    reason: str
    payoffs: Mapping[str, float] = attrs.field(converter=_frozen)
    shared_by: tuple[str, ...] = attrs.field(
        default=(), kw_only=True, converter=_seats, metadata={"omit_default": True}
    )

    def __attrs_post_init__(self) -> None:
        if not (shared := self.shared_by):
            return
        if self.winner is not None:
            raise OptionError("a shared win has no single winner, so give None as the winner")
        if not 1 < len(shared) == len(self.payoffs.keys() & shared):
            raise OptionError(
                f"a win is shared by two or more of {join_words(self.payoffs)}, each named once, "
                f"not by {quoted(shared)}"
            )

    @property
    def winners(self) -> tuple[str, ...]:
        """Every seat that won. It is empty for a draw.

        Where no seat is named, the payoffs can still tell of a team's win: several seats have the
        highest payoff, it is above 0, and some other seat has less.
        """
        if self.winner is not None:
            return (self.winner,)
        if self.shared_by:
            return self.shared_by
        best = max(self.payoffs.values(), default=0)
        leaders = tuple([seat for seat, payoff in self.payoffs.items() if payoff == best])
        return leaders if best > 0 and 1 < len(leaders) < len(self.payoffs) else ()

    @staticmethod
    def among(seats: Sequence[str], winner: str | Collection[str] | None, reason: str) -> "Over":
        """Make an ending with the usual payoffs: +1 for a win, -1 for a loss and 0 for a draw.

        Args:
            seats: All the seats of the game.
            winner: The seat that wins, the seats that win together, or `None` for a draw.
            reason: A stable id for this ending.

        Raises:
            OptionError: One of several winners is not among the seats.
        """
        named = () if winner is None else _seats(winner)
        payoffs = {seat: 0 if not named else 1 if seat in named else -1 for seat in seats}
        if len(named) < 2:
            return Over(named[0] if named else None, reason, payoffs)
        if strangers := sorted(set(named).difference(seats)):
            raise OptionError(f"{quoted(strangers[0])} cannot win: it is not one of the seats")
        return Over(None, reason, payoffs, shared_by=[seat for seat in seats if seat in named])

    @staticmethod
    def on_points(scores: Mapping[str, float], reason: str, *, share_ties: bool = False) -> "Over":
        """Make an ending in which the highest score wins, with the payoffs that `among` gives.

        Args:
            scores: The score of every seat.
            reason: A stable id for this ending.
            share_ties: Let the seats that tie for first place win together. Otherwise, or if all
                the seats tie, it is a draw.
        """
        best = max(scores.values())
        leaders = [seat for seat, score in scores.items() if score == best]
        won = len(leaders) == 1 or (share_ties and len(leaders) < len(scores))
        return Over.among(tuple(scores), leaders if won else None, reason)

    def __str__(self) -> str:
        return f"{who_wins(self.winners)} ({self.reason})"

    def __repr__(self) -> str:
        shared = f", shared_by={self.shared_by!r}" if self.shared_by else ""
        fields = f"winner={self.winner!r}, reason={self.reason!r}, payoffs={self.payoffs!r}"
        return f"{type(self).__name__}({fields}{shared})"


Pending: TypeAlias = Decision | Chance | Over


def status(pending: Pending) -> str:
    """Say what a game waits for, or who has won, without the id of the ending."""
    return who_wins(pending.winners) if isinstance(pending, Over) else str(pending)


def seats_to_act(pending: Pending) -> tuple[str, ...]:
    """Give the seats that may move now. There are none at a card or a die, or at the end."""
    return pending.seats if isinstance(pending, Decision) else ()
