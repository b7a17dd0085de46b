"""The events of Battle of Berlin. `str(event)` tells each one as a sentence."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import ClassVar, TypeAlias

import attrs

from tabletop_aids.battle_of_berlin.cards import STAGE_NAMES
from tabletop_aids.kernel.events import (
    Adjusted,
    Aside,
    Discarded,
    Drew,
    Ended,
    Event as BaseEvent,
    HouseMoved,
    Modified,
    Passed,
    Prominence,
    Reshuffled,
    TurnBegan,
    WonToss,
)
from tabletop_aids.kernel.names import join_words, pluralize

__all__ = [
    "Adjusted",
    "Captured",
    "Discarded",
    "Drew",
    "Ended",
    "Event",
    "HouseMoved",
    "Modified",
    "Passed",
    "Played",
    "Reshuffled",
    "Revealed",
    "TurnBegan",
    "WonToss",
]


@attrs.frozen
class Revealed(BaseEvent):
    """A German card was turned face up and added to its row.

    Attributes:
        source: The deck that it came from, "front_line" or "city_defense".
        card: The card's name.
        force: The total that a payment for it must exceed.
    """

    tag: ClassVar[str] = "revealed"
    prominence: ClassVar[Prominence] = "minor"

    source: str
    card: str
    force: int

    def __str__(self) -> str:
        return f"{self.card} ({self.force}) joins the {STAGE_NAMES[self.source]} row."


@attrs.frozen
class Played(BaseEvent):
    """A player played a card that draws more cards.

    Attributes:
        seat: Who played it.
        card: The card's name.
        draw: How many cards it lets the player draw.
    """

    tag: ClassVar[str] = "played"

    seat: str
    card: str
    draw: int

    def __str__(self) -> str:
        return f"{self.seat} plays {self.card} to draw {pluralize(self.draw, 'card')}."


@attrs.frozen
class Captured(BaseEvent):
    """A player paid Russian cards and captured a German card.

    Attributes:
        seat: Who captured it.
        target: The name of the German card.
        cards: The names of the Russian cards that were paid.
    """

    tag: ClassVar[str] = "captured"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    target: str
    cards: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.seat} captures {self.target} with {join_words(self.cards)}."


Event: TypeAlias = (
    Drew
    | WonToss
    | TurnBegan
    | Revealed
    | Reshuffled
    | Discarded
    | Played
    | Captured
    | Passed
    | Adjusted
    | Modified
    | HouseMoved
    | Ended
)


def summarize(events: Sequence[Event]) -> Iterator[BaseEvent]:
    """Put one sentence for each run of cards that join the same row."""
    for row, group in groupby(events, lambda each: isinstance(each, Revealed) and each.source):
        run = list(group)
        cards = [f"{each.card} ({each.force})" for each in run if isinstance(each, Revealed)]
        if row and len(cards) > 1:
            yield Aside(f"{join_words(cards)} join the {STAGE_NAMES[row]} row.")
        else:
            yield from run
