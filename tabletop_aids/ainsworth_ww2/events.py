"""The events of Ainsworth's WW2 card game. `str(event)` tells each one as a sentence.

They are in the past tense, which suits a side's name whether it is singular or plural.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import ClassVar, TypeAlias

import attrs

from tabletop_aids.ainsworth_ww2.actions import Copy
from tabletop_aids.kernel.events import (
    Adjusted,
    Aside,
    Discarded,
    Ended,
    Event as BaseEvent,
    Headline,
    HouseMoved,
    Modified,
    Note,
    Prominence,
    Reshuffled,
    TurnBegan,
)
from tabletop_aids.kernel.names import join_words, pluralize

__all__ = [
    "Adjusted",
    "Commanded",
    "Covered",
    "Defeated",
    "Discarded",
    "Drew",
    "Ended",
    "Event",
    "HouseMoved",
    "Missed",
    "Modified",
    "Placed",
    "Reshuffled",
    "Stopped",
    "Struck",
    "TurnBegan",
]


@attrs.frozen
class Drew(BaseEvent):
    """A side drew a card face up.

    Attributes:
        seat: The side that drew.
        source: The side whose deck the card came from. It is the enemy if the draw was to spot.
        card: The card's name.
    """

    tag: ClassVar[str] = "drew"

    seat: str
    source: str
    card: str

    def __str__(self) -> str:
        return f"{self.seat} {'drew' if self.source == self.seat else 'spotted'} {self.card}."


@attrs.frozen
class Commanded(BaseEvent):
    """A side drew a command card, which became its active command.

    Attributes:
        seat: The side that drew it.
        card: The card's name.
        draws: How many draws it gives.
    """

    tag: ClassVar[str] = "commanded"

    seat: str
    card: str
    draws: int

    def __str__(self) -> str:
        return f"{self.card} gave {self.seat} {pluralize(self.draws, 'draw')}."


@attrs.frozen
class Placed(BaseEvent):
    """A combat card was put on the table.

    Attributes:
        seat: The side that owns the card.
        card: The card, with its number if another copy is on the table.
        spotted: Whether the enemy put it there by spotting.
        score: The owner's score with the card in place.
    """

    tag: ClassVar[str] = "placed"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    card: Copy
    spotted: bool
    score: int

    def __str__(self) -> str:
        verb = "had to place the spotted" if self.spotted else "placed"
        return f"{self.seat} {verb} {self.card}, for a score of {self.score}."


@attrs.frozen
class Missed(BaseEvent):
    """A card that was drawn to attack matched no open defence number. It is discarded next.

    Attributes:
        seat: The side that attacked.
        card: The card's name.
    """

    tag: ClassVar[str] = "missed"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    card: str

    def __str__(self) -> str:
        return f"{self.seat} found no match for {self.card}."


@attrs.frozen
class Covered(BaseEvent):
    """A side hit an enemy card, and so covered one of its defence numbers.

    Attributes:
        seat: The side that attacked.
        target: The enemy card that was hit.
        card: The name of the attacking card, which stays on the target.
        defence: The number that it covers.
    """

    tag: ClassVar[str] = "covered"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    target: Copy
    card: str
    defence: int

    def __str__(self) -> str:
        return f"{self.seat} hit {self.target} with {self.card}, covering its {self.defence}."


@attrs.frozen
class Struck(BaseEvent):
    """A side gave up three placed cards to defeat an enemy card.

    Attributes:
        seat: The side that struck.
        target: The enemy card.
        cards: The three cards that it gave up.
        score: The striking side's score without those cards.
    """

    tag: ClassVar[str] = "struck"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    target: Copy
    cards: tuple[Copy, ...]
    score: int

    def __str__(self) -> str:
        spent = f"{self.seat} spent {join_words(self.cards)} to strike {self.target}"
        return f"{spent}, leaving a score of {self.score}."


@attrs.frozen
class Defeated(BaseEvent):
    """A placed card was defeated, and left play for good.

    Attributes:
        seat: The side that lost the card.
        card: The card, with its number if another copy was on the table.
        score: That side's score without the card.
    """

    tag: ClassVar[str] = "defeated"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    card: Copy
    score: int

    def __str__(self) -> str:
        return f"{self.seat} lost {self.card}, leaving a score of {self.score}."


@attrs.frozen
class Stopped(BaseEvent):
    """A side gave up a command's remaining draws.

    Attributes:
        seat: The side that stopped.
    """

    tag: ClassVar[str] = "stopped"

    seat: str

    def __str__(self) -> str:
        return f"{self.seat} stopped."


Event: TypeAlias = (
    TurnBegan
    | Reshuffled
    | Drew
    | Commanded
    | Placed
    | Discarded
    | Missed
    | Covered
    | Struck
    | Defeated
    | Stopped
    | Adjusted
    | Modified
    | HouseMoved
    | Ended
)


_NAME_THE_CARD = (Commanded, Covered, Discarded, Missed, Modified, Placed)


def summarize(events: Sequence[Event]) -> Iterator[BaseEvent]:
    """Tell of each drawn card once, and of a run of misses in one sentence."""
    for seat, run in groupby(_once(events), lambda each: isinstance(each, Missed) and each.seat):
        if seat:
            cards = join_words([each.card for each in run if isinstance(each, Missed)], "or")
            yield Headline(f"{seat} attacked, but found no match for {cards}.")
        else:
            yield from run


def _once(events: Sequence[Event]) -> Iterator[BaseEvent]:
    for before, event, after in zip((None, *events), events, (*events[1:], None), strict=False):
        match before, event, after:
            case _, Commanded(), _:
                yield (Aside if after else Note)(str(event))
            case Drew(seat, source), Discarded(card=card), _ if seat != source:
                yield Note(f"{seat} spotted {card}, a command card, which ended the turn.")
            case Missed(), Discarded(), _:
                pass
            case _, Drew(), _ if isinstance(after, _NAME_THE_CARD):
                pass
            case _, Discarded(seat, card), _:
                yield Note(f"{seat} discarded {card}.")
            case _:
                yield event
