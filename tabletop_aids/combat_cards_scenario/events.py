"""What can happen in a battle. Each event prints as a sentence."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import ClassVar, Literal, TypeAlias

import attrs

from tabletop_aids.combat_cards_scenario.cards import Deed
from tabletop_aids.combat_cards_scenario.map.squares import Facing, Square
from tabletop_aids.kernel.events import (
    Adjusted,
    Aside,
    Discarded,
    Drew,
    Ended,
    Event as BaseEvent,
    Headline,
    HouseMoved,
    Modified,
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
    "HouseMoved",
    "IssuedOrders",
    "Modified",
    "Moved",
    "Passed",
    "Reshuffled",
    "Scored",
    "Spotted",
    "Suffered",
    "TurnBegan",
    "WonToss",
]

Cause: TypeAlias = Literal["eliminated", "took", "left"]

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
        house_rules: The names of the house rules that changed the attack's level.
    """

    tag: ClassVar[str] = "attacked"
    prominence: ClassVar[Prominence] = "major"

    unit: str
    target: str
    kind: Literal["fire", "close_combat"]
    card: str
    drawn: str
    modifiers: Mapping[str, int]
    result: str
    house_rules: tuple[str, ...] = attrs.field(default=(), metadata={"omit_default": True})

    def __str__(self) -> str:
        return f"{_attack(self)} and {_draw(self)}"


def _attack(event: Attacked) -> str:
    return f"{event.unit} {'fires at' if event.kind == 'fire' else 'fights'} {event.target}"


def _draw(event: Attacked) -> str:
    steps = [f"{n:+} for {_REASONS.get(why, why)}" for why, n in event.modifiers.items()]
    moved = f" With {join_words(steps)}, the result is {event.result}." if steps else ""
    moved += "".join(f" The house rule {rule} changed the level." for rule in event.house_rules)
    return f"draws {event.card}, which shows {event.drawn}.{moved}"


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


@attrs.frozen
class Scored(BaseEvent):
    """A player's score changed.

    Attributes:
        seat: Whose score it is.
        score: What it is now.
        unit: The name of the unit that changed it.
        cause: Whether that unit was "eliminated", or "took" or "left" an objective.
    """

    tag: ClassVar[str] = "scored"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    score: int
    unit: str
    cause: Cause

    def __str__(self) -> str:
        why = {"eliminated": "is lost", "took": "takes an objective", "left": "leaves an objective"}
        way = "falls" if self.cause == "left" else "rises"
        return f"{self.unit} {why[self.cause]}, so {self.seat}'s score {way} to {self.score}."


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
    | Scored
    | Discarded
    | Passed
    | Adjusted
    | Modified
    | HouseMoved
    | Ended
)


def summarize(events: Sequence[Event], owner: Callable[[str], str]) -> Iterator[BaseEvent]:
    """Join a move to its action and an attack to its harm, and leave out passes at a reaction."""
    active, attacked = None, False
    padded = (None, *events, None)
    for at, event in enumerate(events):
        before, after = padded[at], padded[at + 2]
        reacts = isinstance(event, Activated) and event.action == "Opportunity Fire"
        if isinstance(event, TurnBegan | Activated) and not reacts:
            active = event.seat
        if _moves_next(event, after):
            yield Note(f"{str(event).removesuffix('.')}: {after}")
        elif isinstance(event, Attacked):
            harm = " ".join(map(str, takewhile(_is_harm, events[at + 1 : at + 3])))
            yield Headline(f"{owner(event.unit)}'s {_attack(event)}: {harm or event.result + '.'}")
            yield Aside(f"{event.unit} {_draw(event)}")
            attacked = True
        elif isinstance(event, Passed) and active not in (None, event.seat):
            continue
        elif not (_moves_next(before, event) or (attacked and _is_harm(event))):
            yield event


def _is_harm(event: Event) -> bool:
    return isinstance(event, Suffered) or (isinstance(event, Moved) and event.fell_back)


def _moves_next(event: Event | None, after: Event | None) -> bool:
    return isinstance(event, Activated) and isinstance(after, Moved) and event.unit == after.unit
