"""What a game keeps of the changes to its past. A save holds these beside the log."""

import attrs

from tabletop_aids.play.steps import Step


@attrs.frozen
class Undone:
    """What an undo took back, for a redo to restore.

    Attributes:
        kept: How many steps of the log it left in place.
        steps: The steps that followed those.
    """

    kept: int
    steps: tuple[Step, ...]


@attrs.frozen
class Correction:
    """A correction, for an undo to reverse.

    Attributes:
        texts: The index of each step that it replaced, with the text that the step had before.
        length: How long it left the log.
        seat: Whose correction it was, if it was a player's.
    """

    texts: tuple[tuple[int, str], ...]
    length: int
    seat: str | None = None


@attrs.frozen
class Notice:
    """Word to one viewer of something that the log does not show, such as an undo.

    Attributes:
        text: The sentence, in the words in which this viewer saw the steps.
        number: How many notices the viewer had been given with this one.
        step: How long the log was then.
        times: How often the same thing has happened.
    """

    text: str
    number: int
    step: int
    times: int = 1

    def __str__(self) -> str:
        return self.text if self.times == 1 else f"{self.text} This happened {self.times} times."


@attrs.frozen
class Notices:
    """What one viewer has been told.

    Attributes:
        count: How many notices there have been. It is part of the viewer's revision, which
            therefore never comes back.
        latest: Those that may still be news.
    """

    count: int = 0
    latest: tuple[Notice, ...] = ()
