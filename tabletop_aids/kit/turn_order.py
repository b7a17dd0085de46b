"""Whose turn it is, among seats that can drop out."""

import functools
from collections.abc import Iterable
from typing import Self

import attrs

from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.names import Names, join_words


def _seats(seats: Iterable[str]) -> tuple[str, ...]:
    return tuple(seats)


@attrs.frozen
class TurnOrder:
    """The seats in order of play, as a frozen value that a state and its views can share.

    Attributes:
        seats: All the seats, including those that are out.
        current: Whose turn it is. By default the first seat begins.
        turn: The number of this turn, from 1.
        out: The seats that are eliminated, in the order in which they went.

    Examples:
        >>> from tabletop_aids import kit
        >>> order = kit.TurnOrder(["ann", "bob", "cat"]).without("bob").next()
        >>> order.current, order.remaining
        ('cat', ('ann', 'cat'))
        >>> print(order.next("cat"))
        turn 3: cat, with bob out
    """

    seats: tuple[str, ...] = attrs.field(converter=_seats)
    current: str = attrs.field(default=attrs.Factory(lambda self: self.seats[0], takes_self=True))
    turn: int = 1
    out: tuple[str, ...] = attrs.field(default=(), converter=_seats)

    def __attrs_post_init__(self) -> None:
        if self.current not in self.seats:
            raise OptionError(f"{quoted(self.current)} is not one of {join_words(self.seats)}")

    @property
    def remaining(self) -> tuple[str, ...]:
        """The seats that are still in the game."""
        return tuple([s for s in self.seats if s not in self.out]) if self.out else self.seats

    def next(self, seat: str | None = None) -> Self:
        """Give the order at the next turn.

        Args:
            seat: Whose turn that is, such as the winner of a trick. By default it is the next seat
                that is not out.

        Raises:
            OptionError: If there is no such seat, it is out, or every seat is out.
        """
        order = _following(self.seats, self.current, self.turn, self.out, seat)
        if type(self) is TurnOrder:
            return order  # type: ignore[return-value]
        return attrs.evolve(self, current=order.current, turn=order.turn)

    def without(self, seat: str) -> Self:
        """Give the order with a seat eliminated.

        Args:
            seat: Who drops out. If it is that seat's turn, the turn lasts until `next`.

        Raises:
            OptionError: If there is no such seat.
        """
        seat = Names.of("seat", self.seats).option(seat)
        return self if seat in self.out else attrs.evolve(self, out=(*self.out, seat))

    def __str__(self) -> str:
        out = f", with {join_words(self.out)} out" if self.out else ""
        return f"turn {self.turn}: {self.current}{out}"

    def __deepcopy__(self, memo: object) -> Self:
        return self


@functools.lru_cache(maxsize=4096)  # every game passes through the same few orders
def _following(
    seats: tuple[str, ...], current: str, turn: int, out: tuple[str, ...], seat: str | None
) -> TurnOrder:
    if seat is None:
        at = seats.index(current) + 1
        if (seat := next((s for s in seats[at:] + seats[:at] if s not in out), None)) is None:
            raise OptionError("every seat is out, so there is no next turn")
    elif (seat := Names.of("seat", seats).option(seat)) in out:
        raise OptionError(f"{seat} is out, and so cannot have the next turn")
    return TurnOrder(seats, seat, turn + 1, out)
