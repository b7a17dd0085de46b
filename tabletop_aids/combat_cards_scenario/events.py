"""What can happen in a battle. Each event prints as a sentence."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, Literal, TypeAlias

import attrs

from tabletop_aids.combat_cards_scenario.cards import Deed
from tabletop_aids.combat_cards_scenario.map.squares import Facing, Square
from tabletop_aids.kernel.events import (
    Adjusted,
    Discarded,
    Drew,
    Ended,
    Event as BaseEvent,
    Note,
    Passed,
    Prominence,
    Reshuffled,
    TurnBegan,
    WonToss,
)
from tabletop_aids.kernel.names import join_words, pluralize

__all__ = [
    "Activated",
    "Adjusted",
    "Attacked",
    "Discarded",
    "Drew",
    "Ended",
    "Event",
    "Faced",
    "IssuedOrders",
    "Moved",
    "Passed",
    "Reshuffled",
    "Spotted",
    "Suffered",
    "TurnBegan",
    "WonToss",
]

_REASONS = {
    "outmatched": "not beating the protection",
    "big_guns": "Big Guns",
    "shaken": "a shaken target",
    "spotted": "a spotted target",
    "dug_in": "a dug-in target",
    "rear": "a shot from the rear",
}


@attrs.frozen
class Activated(BaseEvent):
    """A unit was given an action or a situation, by a card, by commands or under orders.

    Attributes:
        seat: The unit's owner.
        unit: The name of the unit.
        action: The action or situation.
        card: The name of the card that paid for it, if one did.
        commands: How many commands paid for it. With neither a card nor commands, the unit acted
            under a leader's orders.
    """

    tag: ClassVar[str] = "activated"

    seat: str
    unit: str
    action: Deed
    card: str | None = None
    commands: int = 0

    def __str__(self) -> str:
        if self.card:
            return f"{self.seat} plays {self.card} on {self.unit} for {self.action}."
        if self.commands:
            price = pluralize(self.commands, "command")
            return f"{self.seat} spends {price} on {self.unit} for {self.action}."
        return f"{self.seat} gives {self.unit} an order for {self.action}."


@attrs.frozen
class IssuedOrders(BaseEvent):
    """A leader issued orders, so that nearby friends can act this turn without a card.

    Attributes:
        leader: The name of the unit that issued them.
        units: The names of the units that they reached.
    """

    tag: ClassVar[str] = "issued_orders"

    leader: str
    units: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.leader}'s orders reach {join_words(self.units)}."


@attrs.frozen
class Moved(BaseEvent):
    """A unit went to another square.

    Attributes:
        unit: The name of the unit.
        square: The column and row where it stopped.
        fell_back: Whether a combat result forced the move.
    """

    tag: ClassVar[str] = "moved"

    unit: str
    square: Square
    fell_back: bool = False

    def __str__(self) -> str:
        return f"{self.unit} {'falls back' if self.fell_back else 'moves'} to {self.square}."


@attrs.frozen
class Faced(BaseEvent):
    """A unit in a building chose which way it faces.

    Attributes:
        unit: The name of the unit.
        facing: The compass point that it chose.
    """

    tag: ClassVar[str] = "faced"

    unit: str
    facing: Facing

    def __str__(self) -> str:
        return f"{self.unit} faces {self.facing}."


@attrs.frozen
class Spotted(BaseEvent):
    """Reconnaissance found an enemy, which loses any concealment and is spotted for this turn.

    Attributes:
        unit: The name of the unit that looked.
        target: The name of the enemy.
    """

    tag: ClassVar[str] = "spotted"

    unit: str
    target: str

    def __str__(self) -> str:
        return f"{self.unit} spots {self.target}."


@attrs.frozen
class Attacked(BaseEvent):
    """A card was drawn for one attack. Cavalry make two in close combat, each with an event.

    Attributes:
        unit: The name of the attacker.
        target: The name of the unit that was attacked.
        kind: "fire" or "close_combat".
        card: The name of the card, which came from the attacker's deck.
        drawn: The result that is printed on the card.
        modifiers: The steps by which each circumstance moved that result, such as `{"cover": -1}`.
        result: The result after those steps. Of several attacks, only the result that is worst for
            the target takes effect.
    """

    tag: ClassVar[str] = "attacked"

    unit: str
    target: str
    kind: Literal["fire", "close_combat"]
    card: str
    drawn: str
    modifiers: Mapping[str, int]
    result: str

    def __str__(self) -> str:
        verb = "fires at" if self.kind == "fire" else "fights"
        steps = [f"{n:+} for {_REASONS.get(why, why)}" for why, n in self.modifiers.items()]
        moved = f" With {join_words(steps)}, the result is {self.result}." if steps else ""
        drew = f"draws {self.card}, which shows {self.drawn}"
        return f"{self.unit} {verb} {self.target} and {drew}.{moved}"


@attrs.frozen
class Suffered(BaseEvent):
    """An attack left a unit shaken or eliminated.

    Attributes:
        unit: The name of the unit.
        effect: "shaken" or "eliminated".
    """

    tag: ClassVar[str] = "suffered"
    prominence: ClassVar[Prominence] = "major"

    unit: str
    effect: Literal["shaken", "eliminated"]

    def __str__(self) -> str:
        return f"{self.unit} is {self.effect}."


Event: TypeAlias = (
    Drew
    | WonToss
    | TurnBegan
    | Reshuffled
    | Activated
    | IssuedOrders
    | Moved
    | Faced
    | Spotted
    | Attacked
    | Suffered
    | Discarded
    | Passed
    | Adjusted
    | Ended
)


def summarize(events: Sequence[Event]) -> Iterator[BaseEvent]:
    """Join each move to the action that began it, and leave out the moves that went unanswered."""
    active = None
    for before, event, after in zip((None, *events), events, (*events[1:], None), strict=False):
        if isinstance(event, TurnBegan) or (
            isinstance(event, Activated) and event.action != "Opportunity Fire"
        ):
            active = event.seat
        if _moves_next(event, after):
            yield Note(f"{str(event).removesuffix('.')}: {after}")
        elif isinstance(event, Passed) and active not in (None, event.seat):
            continue
        elif not _moves_next(before, event):
            yield event


def _moves_next(event: Event | None, after: Event | None) -> bool:
    return isinstance(event, Activated) and isinstance(after, Moved) and event.unit == after.unit
