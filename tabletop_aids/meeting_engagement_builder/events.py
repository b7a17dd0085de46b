"""The events of Meeting Engagement. `str(event)` tells each one as a sentence."""

from collections.abc import Mapping
from typing import ClassVar, TypeAlias

import attrs

from tabletop_aids.kernel import events as base
from tabletop_aids.kernel.events import Adjusted, Ended, HouseMoved, Modified, Prominence
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.meeting_engagement_builder.scenario import TALLY_NAMES, Purpose, Tally

__all__ = [
    "Adjusted",
    "Bought",
    "EndRolled",
    "Ended",
    "Event",
    "HandedIn",
    "HouseMoved",
    "InitiativeRolled",
    "Modified",
    "Paid",
    "PointsRolled",
    "Recorded",
    "Revealed",
    "RoundBegan",
    "SidesRolled",
    "Spent",
    "Took",
    "WonInitiative",
    "Wrote",
]


@attrs.frozen
class SidesRolled(base.Event):
    """The die decided which side of the map each nation starts on.

    Attributes:
        roll: The number rolled.
        seat: The nation that starts on Side A.
    """

    tag: ClassVar[str] = "sides_rolled"

    roll: int
    seat: str

    def __str__(self) -> str:
        return f"A {self.roll} puts {self.seat} on Side A."


@attrs.frozen
class InitiativeRolled(base.Event):
    """The die decided who starts with the initiative.

    Attributes:
        roll: The number rolled.
        seat: The side that has the initiative in the first round.
    """

    tag: ClassVar[str] = "initiative_rolled"

    roll: int
    seat: str

    def __str__(self) -> str:
        return f"A {self.roll} gives {self.seat} the initiative."


@attrs.frozen
class PointsRolled(base.Event):
    """The die decided how much each side may spend on its army.

    Attributes:
        roll: The number rolled.
        build_points: The budget that each side gets.
    """

    tag: ClassVar[str] = "points_rolled"

    roll: int
    build_points: int

    def __str__(self) -> str:
        return f"A {self.roll} gives both sides {self.build_points} Build Points."


@attrs.frozen
class Wrote(base.Event):
    """A side wrote something on its secret forms. Only that side is told of it.

    Attributes:
        seat: The side that wrote.
        entry: The move in notation, such as "add 2 Officer".
    """

    tag: ClassVar[str] = "wrote"
    prominence: ClassVar[Prominence] = "minor"

    seat: str
    entry: str

    def __str__(self) -> str:
        return f"{self.seat} writes in secret: {self.entry}."


@attrs.frozen
class HandedIn(base.Event):
    """A side finished its secret forms.

    Attributes:
        seat: The side that finished.
    """

    tag: ClassVar[str] = "handed_in"

    seat: str

    def __str__(self) -> str:
        return f"{self.seat} hands in its forms."


@attrs.frozen
class Revealed(base.Event):
    """Both sides have handed in their forms, and this is what one of them brings to the battle.

    Attributes:
        seat: The side that is described.
        units: How many of each unit it bought.
        decks: The Strategy decks that it receives.
        operations: The Operations cards that it receives.
    """

    tag: ClassVar[str] = "revealed"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    units: Mapping[str, int]
    decks: tuple[str, ...]
    operations: tuple[str, ...]

    def __str__(self) -> str:
        army = join_words(f"{count} {name}" for name, count in self.units.items())
        return (
            f"{self.seat} fields {army}. Its Strategy decks: {join_words(self.decks)}. "
            f"Its Operations cards: {join_words(self.operations)}."
        )


@attrs.frozen
class RoundBegan(base.Event):
    """A new round began.

    Attributes:
        turn: The number of the round, from 1.
        seat: The side that has the initiative.
    """

    tag: ClassVar[str] = "round_began"
    prominence: ClassVar[Prominence] = "heading"

    turn: int
    seat: str

    def __str__(self) -> str:
        return f"Round {self.turn} begins, and {self.seat} has the initiative."


@attrs.frozen
class Took(base.Event):
    """A side took control of an objective.

    Attributes:
        seat: The side that holds it from here on.
        objective: The objective's name.
    """

    tag: ClassVar[str] = "took"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    objective: str

    def __str__(self) -> str:
        return f"{self.seat} takes {self.objective}."


@attrs.frozen
class Paid(base.Event):
    """A side collected the income from the objectives that it holds.

    Attributes:
        seat: The side that was paid.
        command: The command that it received.
        victory_points: The victory points that it received.
        score: The victory points that it then has.
    """

    tag: ClassVar[str] = "paid"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    command: int
    victory_points: int
    score: int

    def __str__(self) -> str:
        points = f"{pluralize(self.victory_points, 'victory point')}, for a score of {self.score}"
        pay = [f"{self.command} command"] if self.command else []
        pay += [points] if self.victory_points else []
        return f"Objectives pay {self.seat} {' and '.join(pay) or 'nothing'}."


@attrs.frozen
class Bought(base.Event):
    """A side bought victory points with command.

    Attributes:
        seat: The side that bought them.
        victory_points: How many it bought.
        command: What it paid for them in all.
        score: The victory points that it then has.
    """

    tag: ClassVar[str] = "bought"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    victory_points: int
    command: int
    score: int

    def __str__(self) -> str:
        bought = f"{pluralize(self.victory_points, 'victory point')} with {self.command} command"
        return f"{self.seat} buys {bought}, for a score of {self.score}."


@attrs.frozen
class Spent(base.Event):
    """A side spent command on Strategy cards or on its bid for the initiative.

    Attributes:
        seat: The side that spent it.
        command: How much it spent.
        on: What it paid for, "cards" or "initiative".
    """

    tag: ClassVar[str] = "spent"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    command: int
    on: Purpose

    def __str__(self) -> str:
        return f"{self.seat} spends {self.command} command on {self.on}."


@attrs.frozen
class Recorded(base.Event):
    """A card played on the table changed one of a side's totals.

    Attributes:
        seat: The side whose total changed.
        tally: The total: "command", "vp" for victory points, or "bid".
        change: The gain, or the loss as a negative number.
        total: What that total then is.
    """

    tag: ClassVar[str] = "recorded"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    tally: Tally
    change: int
    total: int

    def __str__(self) -> str:
        name = TALLY_NAMES[self.tally]
        return f"A card changes {self.seat}'s {name} by {self.change:+}, to {self.total}."


@attrs.frozen
class WonInitiative(base.Event):
    """A side took the initiative, or kept it.

    Attributes:
        seat: The side that has it.
        by: The cause: "bid" for the higher bid, "tie" if equal bids made it change sides, or "card"
            for a card played on the table.
    """

    tag: ClassVar[str] = "won_initiative"

    seat: str
    by: str

    def __str__(self) -> str:
        if self.by == "tie":
            return f"The bids are tied, so the initiative passes to {self.seat}."
        how = {"bid": "The higher bid", "card": "A card"}[self.by]
        return f"{how} gives {self.seat} the initiative."


@attrs.frozen
class EndRolled(base.Event):
    """The side with the initiative rolled to see whether the game ends.

    Attributes:
        seat: The side that rolled.
        roll: The number rolled.
        turn: The round that has just been played.
        ends: Whether the game is over, because the roll and the round add up to 12 or more.
    """

    tag: ClassVar[str] = "end_rolled"
    prominence: ClassVar[Prominence] = "major"

    seat: str
    roll: int
    turn: int
    ends: bool

    def __str__(self) -> str:
        result = "the game ends" if self.ends else "the game goes on"
        return f"{self.seat} rolls {self.roll} after round {self.turn}, so {result}."


Event: TypeAlias = (
    SidesRolled
    | InitiativeRolled
    | PointsRolled
    | Wrote
    | HandedIn
    | Revealed
    | RoundBegan
    | Took
    | Paid
    | Bought
    | Spent
    | Recorded
    | WonInitiative
    | EndRolled
    | Adjusted
    | Modified
    | HouseMoved
    | Ended
)
