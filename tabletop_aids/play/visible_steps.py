"""The steps of a game that one seat can see, numbered without gaps."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, ClassVar, Generic

import attrs

from tabletop_aids.kernel.contract import AnyRules, E, V, view_of
from tabletop_aids.play.history import History
from tabletop_aids.play.sources import origin
from tabletop_aids.play.steps import Step
from tabletop_aids.play.viewers import Viewer


@attrs.frozen
class VisibleStep:
    """A step that a seat can see, with its `number` among those, from 1.

    Its `index` in the log counts hidden steps, so do not show that to a player. Its `turn` is 0
    during the set-up.
    """

    number: int
    index: int
    turn: int
    step: Step
    rules: AnyRules = attrs.field(eq=False, repr=False)

    def __str__(self) -> str:
        step = self.step
        if step.kind == "adjust":
            return f"adjustment: {step.text}"
        if step.kind == "end":
            return f"the referee ends the game: {step.text}"
        if step.source is None:
            return f"{step.seat}: {step.text}"
        return f"{step.text} ({origin(self.rules, step.source, step.seat)})"


def visible_steps(history: History, viewer: Viewer, start: int = 0) -> list[VisibleStep]:
    """List the steps whose text a viewer may know, from an index of the log onwards."""
    seen = [index for index, note in enumerate(history.notes) if note.is_seen_by(viewer)]
    return [
        VisibleStep(number, index, history.notes[index].turn, history.log[index], history.rules)
        for number, index in enumerate(seen, 1)
        if index >= start
    ]


def by_turn(rules: AnyRules, steps: Sequence[VisibleStep]) -> list[tuple[str, list[VisibleStep]]]:
    """Group steps under titles that use the game's own word for a turn, such as "Round 2"."""
    word, turns = rules.turn_word.capitalize(), groupby(steps, lambda step: step.turn)
    return [(f"{word} {turn}" if turn else "Set-up", list(group)) for turn, group in turns]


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
