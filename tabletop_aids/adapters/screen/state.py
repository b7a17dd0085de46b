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
    """All of it may be the viewer's secret, so a new viewer gets a new one."""

    picked: tuple[str, ...] = ()  # the parts of a move that have been tapped and not yet played
    answer: Text | None = None  # what came of the last message
    question: Question | None = None  # what must be confirmed before anything is done
    hint: Hint[Any] | None = None
    pane: str = ""  # the one that is open
    desk: AidDesk | None = None
    draft: str = ""  # the text with which the box for typing starts
    drafts: int = 0  # changes when the browser is to empty its boxes

    def forget_position(self) -> None:
        """Drop what was meant for a position that has gone."""
        self.question, self.hint, self.answer, self.draft = None, None, None, ""

    def empty_boxes(self, draft: str = "") -> None:
        """Have the browser forget what was typed."""
        self.draft, self.drafts = draft, self.drafts + 1


class Scene(NamedTuple):
    """All that a screen is drawn from."""

    access: Access
    frame: Frame[Any]
    state: ScreenState
    owner: str | Device | None  # whose screen it is, which stays the same while it is covered
    covered: str | None  # the seat whose hand is covered until its player asks for it
    rematch: bool  # whether another game can be asked for

    @property
    def is_referee(self) -> bool:
        return isinstance(self.owner, Device) and self.owner.referee

    def worded(self, text: object) -> str:
        """Put a text in a player's words, with the seats' names."""
        return for_people(self.access.game, str(text))

    @property
    def has_moved(self) -> bool:
        seat, log = self.access.seat, self.access.game.log
        return seat is not None and any(step.seat == seat and not step.source for step in log)
