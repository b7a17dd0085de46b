"""Going through a game step by step, as one seat knew it."""

from collections.abc import Iterator
from typing import Any, ClassVar, Generic

import attrs

from tabletop_aids.kernel.contract import E, V, view_of
from tabletop_aids.play.history import History


@attrs.frozen
class Moment(Generic[V, E]):
    """One step of a game as a seat knew it. `Game.walk` gives these.

    Attributes:
        index: Its place among the steps that the seat could see, from 0.
        turn: The turn in which the step was taken, or 0 during the set-up.
        text: The move, card or die, or `None` if the seat did not learn which it was.
        view: The seat's view just after the step.
        events: What the step told the seat.
    """

    tag: ClassVar[str] = "moment"

    index: int
    turn: int
    text: str | None
    view: V
    events: tuple[E, ...]


def walk(history: History, seat: str | None) -> Iterator[Moment[Any, Any]]:
    """Replay a history once, and give each step of which the seat saw anything."""
    past, index = history.replayed(()), 0
    for at, step in enumerate(history.log):
        past.state = past.state.copy()  # a user's view may share a list with its state
        past.repeat(step)
        note, events = past.notes[-1], past.events_from(at, seat)
        if (text := step.text if note.is_seen_by(seat) else None) is not None or events:
            yield Moment(index, note.turn, text, view_of(past.rules, past.state, seat), events)
            index += 1
