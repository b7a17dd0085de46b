"""What a screen remembers between two messages."""

from typing import Any, NamedTuple

import attrs

from tabletop_aids.adapters.screen.aid_desk import AidDesk
from tabletop_aids.analysis.bots.search import Hint
from tabletop_aids.display import Text
from tabletop_aids.room.access import Access, Device
from tabletop_aids.room.frame import Frame, Question
from tabletop_aids.room.wording import for_people


@attrs.define
class ScreenState:
    """All of it may be the viewer's secret, so a new viewer gets a new one.

    Attributes:
        picked: The parts of a move that have been tapped and not yet played.
        answer: What came of the last message, such as the rule that refused it.
        question: What must be confirmed before anything is done.
        hint: The advice for the present position.
        pane: The name of the pane that is open, or `""`.
        desk: The calculators, once one has been used.
        draft: The text with which the box for typing starts.
        drafts: A count that changes when the browser is to empty its boxes.
    """

    picked: tuple[str, ...] = ()
    answer: Text | None = None
    question: Question | None = None
    hint: Hint[Any] | None = None
    pane: str = ""
    desk: AidDesk | None = None
    draft: str = ""
    drafts: int = 0

    def forget_position(self) -> None:
        """Drop what was meant for a position that has gone."""
        self.question, self.hint, self.answer, self.draft = None, None, None, ""

    def empty_boxes(self, draft: str = "") -> None:
        """Have the browser forget what was typed."""
        self.draft, self.drafts = draft, self.drafts + 1


class Scene(NamedTuple):
    """All that a screen is drawn from.

    Attributes:
        access: The place at the game of whoever is looking.
        frame: What the room gives them.
        state: What they have picked, opened or been answered.
        owner: Whose screen it is, which stays the same while it is covered.
        covered: The seat whose hand is covered until its player asks for it, if any.
        rematch: Whether another game can be asked for.
    """

    access: Access
    frame: Frame[Any]
    state: ScreenState
    owner: str | Device | None
    covered: str | None
    rematch: bool

    @property
    def is_referee(self) -> bool:
        """Whether this is the referee's screen."""
        return isinstance(self.owner, Device) and self.owner.referee

    def worded(self, text: object) -> str:
        """Put a text in a player's words, with the seats' names."""
        return for_people(self.access.game, str(text))

    @property
    def has_moved(self) -> bool:
        """Whether the viewer has made a move in this game."""
        seat, log = self.access.seat, self.access.game.log
        return seat is not None and any(step.seat == seat and not step.source for step in log)
