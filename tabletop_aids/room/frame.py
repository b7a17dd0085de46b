"""All that one person may now see and do."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Literal, TypeVar

import attrs

from tabletop_aids.analysis.bots.search import Hint
from tabletop_aids.errors import TabletopError
from tabletop_aids.kernel.pending import Pending

V_co = TypeVar("V_co", covariant=True)


@attrs.frozen
class News:
    """One sentence of a frame's news. It prints as its text.

    Attributes:
        text: The sentence.
        prominence: How to show it. A `heading` begins a turn, `major` stands out and `minor` fades.
            A `notice` says that a step was taken back or corrected, or that a card was refused.
    """

    text: str
    prominence: Literal["heading", "major", "normal", "minor", "notice"] = "normal"

    def __str__(self) -> str:
        return self.text


@attrs.frozen
class MenuItem:
    """One choice of a frame's menu. It prints as its text.

    Attributes:
        text: What to show, and to send to `Room.do` if it is chosen. It ends in `...` if it leads
            to a further menu.
        parts: The verb, target and cards of the move, as far as they are settled.
        action: The whole move, or `None` if the choice leads to a further menu. Plain data leaves
            it out.
        caution: A question to ask before this move is made, because it is probably a slip.
        meaning: What this choice does now, in a sentence, if the rules say.
    """

    text: str
    parts: tuple[str, ...]
    action: Any = attrs.field(default=None, repr=False, metadata={"data": False})
    caution: str | None = attrs.field(default=None, repr=False)
    meaning: str | None = attrs.field(default=None, repr=False)

    def __str__(self) -> str:
        return self.text


@attrs.frozen
class Question:
    """What a person is asked before a costly step is taken.

    Attributes:
        text: The question.
        step: The move or the command that waits for the answer.
        line: What to send, without `ask_first`, if the answer is yes.
    """

    text: str
    step: str
    line: str


@attrs.define
class Response:
    """What came of a line. It is filled in as the line is played, and `Frame` has its fields."""

    chosen: tuple[str, ...] = ()
    played: list[str] = attrs.Factory(list)
    left: list[str] = attrs.Factory(list)
    reply: str = ""
    hint: Hint[Any] | None = None
    question: Question | None = None
    refusal: TabletopError | None = None
    readings: dict[str, str] = attrs.Factory(dict)


@attrs.frozen(kw_only=True, repr=False)
class Frame(Generic[V_co]):
    """All that one person may now see and do. It is always safe to send to that person.

    The fields from `refusal` on answer the line that `Room.do` was given, and are otherwise empty.

    Attributes:
        revision: What to send back as `expect` with the next line. It changes when this person has
            something new to see, and never comes back.
        seat: The seat whose view this is, or `None` if it shows only what everybody may see.
        view: The table, as this person may know it.
        turn: The number of the turn under way, or 0 during the set-up.
        pending: What the game waits for.
        actor: The seat whose move this person can make now, if any.
        entering: Whether this person can enter the real card or die that is due.
        goal: How the game is won, in one line. It is empty if the rules do not say.
        prompt: What to do now, or whom the game waits for, in a player's words.
        news: What has happened since this person's last move, and then any notices. It reaches
            back to their last shot of that turn, or other major result of a card or a die.
        menu: The moves worth a look, or the cards and dice that can be entered. Other legal moves
            can be typed.
        chosen: The parts of a move that lead to this menu. Send them back as `chosen`, so that a
            number or the rest of the move refers to it.
        commands: The words that this person may use besides moves, such as `undo`.
        refusal: Why the line, or the first part of `left`, was refused. Its `.rule` is a stable id.
        played: The moves, cards and dice of the line that were played, in full.
        left: The parts of the line that were not played.
        readings: If a shortened name fits several, each of them with the line to send for it.
        reply: The answer to a command such as `history` or `hint`, for a font of fixed width.
        hint: The advice that `hint` found. Plain data leaves it out, since `reply` has its text.
        question: What must be confirmed first, if `Room.do` was told to ask.
    """

    tag: ClassVar[str] = "frame"

    revision: str
    seat: str | None
    view: V_co
    turn: int
    pending: Pending
    actor: str | None
    entering: bool
    goal: str
    prompt: str
    news: tuple[News, ...]
    menu: tuple[MenuItem, ...]
    chosen: tuple[str, ...]
    commands: tuple[str, ...]
    refusal: TabletopError | None
    played: tuple[str, ...]
    left: tuple[str, ...]
    readings: Mapping[str, str]
    reply: str
    hint: Hint[Any] | None = attrs.field(metadata={"data": False})
    question: Question | None

    def __repr__(self) -> str:
        # A notebook shows this unasked, so it holds nothing of a hand.
        return f"<Frame for {self.seat or 'everybody'}, turn {self.turn}: {self.pending}>"
