"""The lines of a game's log, and what a save keeps beside them of changes to the past."""

from typing import Literal, NamedTuple

import attrs

from tabletop_aids.files.stored import MAX_ROWS
from tabletop_aids.play.viewers import REFEREE, Viewer

MAX_STEPS = MAX_ROWS
UNSEEN_CARD = "?"


@attrs.frozen
class Step:
    """One line of a game's log: a move, a card or die, an adjustment or an early ending.

    Attributes:
        text: The move in notation, or the card or face that came up.
        seat: Who moved, or whose card or die it was.
        source: The name of the deck or die, if the step is a card or a roll.
        typed: Whether the card or roll was entered from a real table, and not drawn from the seed.
        joined: Whether the same call made this step and the one before. They are undone together.
        kind: `None` for an ordinary move, card or roll. `"unseen"` is a card that an unseen seat
            drew, whose text is `"?"`. `"adjust"` is an adjustment. `"concede"` means that `seat`
            gave up. `"end"` is a call of `Game.end`, with the winner as `seat` and the reason as
            `text`.
    """

    text: str
    seat: str | None = None
    source: str | None = None
    typed: bool = False
    joined: bool = False
    kind: Literal["unseen", "adjust", "concede", "end"] | None = None

    @property
    def starts_call(self) -> bool:
        """Whether a call such as `play()` or `enter()` began with this step."""
        return (self.source is None or self.typed) and not self.joined

    @property
    def is_move(self) -> bool:
        """Whether the step is an ordinary move."""
        return self.source is None and self.kind is None

    @property
    def is_seeded(self) -> bool:
        """Whether the step is a card or a roll that came from the seed."""
        return self.source is not None and not self.typed and self.kind is None

    def __str__(self) -> str:
        return self.text


class StepNote(NamedTuple):
    """What was so at a step, beyond what the log keeps.

    `events` are the step's places in the list of all events. `viewers` are the seats that may know
    the step's text, or `None` if everybody may. `effects` are what house rules did at the step.
    `in_secret` says that it was part of a secret choice, and `reveals` that it ended one.
    """

    turn: int
    events: slice
    viewers: frozenset[str] | None
    effects: tuple[str, ...]
    in_secret: bool
    reveals: bool

    def is_seen_by(self, viewer: Viewer) -> bool:
        """Say whether a seat, a spectator or the referee may know the step's text."""
        return self.viewers is None or viewer is REFEREE or viewer in self.viewers


@attrs.frozen
class Undone:
    """What an undo took back, for a redo: the `steps` that followed the `kept` ones of the log."""

    kept: int
    steps: tuple[Step, ...]


@attrs.frozen
class Correction:
    """A correction, for an undo to reverse.

    `texts` has the index of each step that it replaced, with the text that the step had before.
    `length` is how long it left the log. `seat` is whose it was, if it was a player's.
    """

    texts: tuple[tuple[int, str], ...]
    length: int
    seat: str | None = None


@attrs.frozen
class Notice:
    """Word to one viewer of something that the log does not show, such as an undo.

    `text` uses the words in which this viewer saw the steps. `number` counts the viewer's notices
    up to this one. `step` is how long the log was then. `times` is how often the thing happened.
    """

    text: str
    number: int
    step: int
    times: int = 1

    def __str__(self) -> str:
        return self.text if self.times == 1 else f"{self.text} This happened {self.times} times."


@attrs.frozen
class Notices:
    """What one viewer has been told: the `latest` notices, which may still be news.

    The `count` of all notices is part of the viewer's revision, which therefore never comes back.
    """

    count: int = 0
    latest: tuple[Notice, ...] = ()
