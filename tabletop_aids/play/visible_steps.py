"""The steps of a game that one seat can see, numbered without gaps."""

from collections.abc import Sequence
from itertools import groupby

import attrs

from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.history import History
from tabletop_aids.play.sources import origin
from tabletop_aids.play.steps import Step
from tabletop_aids.play.viewers import Viewer


@attrs.frozen
class VisibleStep:
    """A step that a seat can see.

    Attributes:
        number: Its place among the visible steps, from 1.
        index: Its place in the log. That counts hidden steps, so do not show it to a player.
        turn: The turn in which it was taken, or 0 during the set-up.
        step: The step itself.
        rules: The game's rules, which tell a card from a die.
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
