"""The base of all events, and those that several games have."""

from typing import ClassVar, Literal, TypeAlias

import attrs

from tabletop_aids.kernel.names import pluralize
from tabletop_aids.kernel.pending import Over, who_wins

Prominence: TypeAlias = Literal["heading", "major", "normal", "minor"]


class Event:
    """The base of all events. An event is one thing that happened, and prints as a sentence.

    To define one, write a frozen attrs class with a `__str__`. Its class variable `tag` is a stable
    id, which `to_data` writes as `"type"`. Its class variable `prominence` says how the news shows
    it, and is `"heading"`, `"major"`, `"normal"` or `"minor"`.
    """

    __slots__ = ()

    tag: ClassVar[str]
    prominence: ClassVar[Prominence] = "normal"
    """How the news shows it: a "heading" starts a group, "major" stands out and "minor" fades."""


@attrs.frozen
class Note(Event):
    """An event that is only a sentence. Use it when your ruleset needs no event classes of its own.

    Attributes:
        text: The sentence that players read.
    """

    tag: ClassVar[str] = "note"

    text: str

    def __str__(self) -> str:
        return self.text


class Aside(Note):
    """A note of little weight, which the news shows faded."""

    __slots__ = ()

    prominence: ClassVar[Prominence] = "minor"


class Headline(Note):
    """A note of a change of score, card or casualty, which even the folded news shows."""

    __slots__ = ()

    prominence: ClassVar[Prominence] = "major"


@attrs.frozen
class TurnBegan(Event):
    """A seat's turn began.

    Attributes:
        turn: The number of the turn, from 1. It goes up with every seat's turn.
        seat: Whose turn it is.
    """

    tag: ClassVar[str] = "turn_began"
    prominence: ClassVar[Prominence] = "heading"

    turn: int
    seat: str

    def __str__(self) -> str:
        return f"Turn {self.turn}: {self.seat}."


@attrs.frozen
class WonToss(Event):
    """A coin toss chose who goes first.

    Attributes:
        seat: Who goes first.
    """

    tag: ClassVar[str] = "won_toss"

    seat: str

    def __str__(self) -> str:
        return f"{self.seat} wins the toss and goes first."


@attrs.frozen
class Drew(Event):
    """A seat drew a card into its hand.

    Attributes:
        seat: Who drew.
        card: The name of the card. Only that seat is told it, and everybody else gets `None`.
    """

    tag: ClassVar[str] = "drew"
    prominence: ClassVar[Prominence] = "minor"

    seat: str
    card: str | None

    def __str__(self) -> str:
        return f"{self.seat} draws {self.card or 'a card'}."


@attrs.frozen
class Discarded(Event):
    """A seat discarded a card, face up.

    Attributes:
        seat: Who discarded.
        card: The name of the card.
    """

    tag: ClassVar[str] = "discarded"

    seat: str
    card: str

    def __str__(self) -> str:
        return f"{self.seat} discards {self.card}."


@attrs.frozen
class Passed(Event):
    """A seat ended its turn, or let a chance to act go by.

    Attributes:
        seat: Who passed.
    """

    tag: ClassVar[str] = "passed"
    prominence: ClassVar[Prominence] = "minor"

    seat: str

    def __str__(self) -> str:
        return f"{self.seat} passes."


@attrs.frozen
class Reshuffled(Event):
    """A discard pile was shuffled back into its deck.

    Attributes:
        source: The name of the deck.
    """

    tag: ClassVar[str] = "reshuffled"
    prominence: ClassVar[Prominence] = "minor"

    source: str

    def __str__(self) -> str:
        return f"The {self.source} deck is reshuffled."


@attrs.frozen
class Adjusted(Event):
    """The game-master changed the position outside the rules.

    Attributes:
        text: The adjustment, such as `zhukov draws 1`.
    """

    tag: ClassVar[str] = "adjusted"
    prominence: ClassVar[Prominence] = "major"

    text: str

    def __str__(self) -> str:
        return f"Adjustment: {self.text}."


@attrs.frozen
class Modified(Event):
    """A house rule changed a number.

    Attributes:
        rule: The name of the house rule.
        name: The name of the number, such as "hand_limit".
        seat: Whose number it is.
        number: The number in words, such as "zhukov's hand limit".
        before: What it would have been.
        value: What it is.
    """

    tag: ClassVar[str] = "modified"
    prominence: ClassVar[Prominence] = "minor"

    rule: str
    name: str
    seat: str
    number: str
    before: int
    value: int

    def __str__(self) -> str:
        return f"House rule {self.rule}: {self.number} is {self.value}, not {self.before}."


@attrs.frozen
class HouseMoved(Event):
    """A seat made a move that a house rule adds. Its effects follow as `Adjusted` events.

    Attributes:
        rule: The name of the house rule.
        seat: Who moved.
        name: The name of the move.
        uses_left: How often the seat may still make it, or `None` if there is no limit.
    """

    tag: ClassVar[str] = "house_moved"
    prominence: ClassVar[Prominence] = "major"

    rule: str
    seat: str
    name: str
    uses_left: int | None

    def __str__(self) -> str:
        left = "" if self.uses_left is None else f", with {pluralize(self.uses_left, 'use')} left"
        return f"{self.seat} used the house move {self.name}{left}."


@attrs.frozen
class Ended(Event):
    """The game ended.

    Attributes:
        winner: The seat that won alone, or `None` after a draw or a shared win.
        reason: A stable id for the way in which the game ended.
        shared_by: The winners, if several seats won together.
    """

    tag: ClassVar[str] = "ended"
    prominence: ClassVar[Prominence] = "major"

    winner: str | None
    reason: str
    shared_by: tuple[str, ...] = attrs.field(
        default=(), kw_only=True, repr=False, metadata={"omit_default": True}
    )

    def __str__(self) -> str:
        winners = self.shared_by if self.winner is None else (self.winner,)
        return f"The game is over: {who_wins(winners)} ({self.reason})."


def ended(over: Over) -> Ended:
    return Ended(over.winner, over.reason, shared_by=() if over.winner else over.winners)
