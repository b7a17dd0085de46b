"""What can happen in a firefight. Each event prints as a sentence, and everybody sees it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import ClassVar, TypeAlias

import attrs

from tabletop_aids.kernel.events import (
    Adjusted,
    Aside,
    Ended,
    Event as BaseEvent,
    Headline,
    HouseMoved,
    Modified,
    Note,
    Prominence,
    Reshuffled,
)
from tabletop_aids.kernel.names import join_words
from tabletop_aids.surdu_skirmish.measurements import describe_cover
from tabletop_aids.surdu_skirmish.shooting.record import (
    Flip,
    HitFlip,
    ShotFlip,
    Volley,
    WastedFlip,
    describe_result,
    describe_shifts,
    describe_shots,
)
from tabletop_aids.surdu_skirmish.units import END, Figure, figure_name, length

__all__ = [
    "Adjusted",
    "Declared",
    "Drew",
    "Ended",
    "Event",
    "Fired",
    "Held",
    "HitFlip",
    "HouseMoved",
    "Modified",
    "Moved",
    "NewTurn",
    "Reshuffled",
    "Resolved",
    "Rolled",
    "ShotFlip",
    "StayedDown",
    "WastedFlip",
]


@attrs.frozen
class NewTurn(BaseEvent):
    """A turn began. Both sides act in every turn.

    Attributes:
        turn: Its number, from 1.
    """

    tag: ClassVar[str] = "new_turn"
    prominence: ClassVar[Prominence] = "heading"

    turn: int

    def __str__(self) -> str:
        return f"Turn {self.turn} begins."


@attrs.frozen
class Rolled(BaseEvent):
    """A half squad rolled the number that it acts on this turn.

    Attributes:
        half_squad: The name of the half squad.
        number: What the die showed, from 1 to 6.
    """

    tag: ClassVar[str] = "rolled"
    prominence: ClassVar[Prominence] = "minor"

    half_squad: str
    number: int

    def __str__(self) -> str:
        return f"{self.half_squad} rolls {self.number}."


@attrs.frozen
class Drew(BaseEvent):
    """An activation card was drawn.

    Attributes:
        card: Its name, such as "4", "4 elite" or "end".
        half_squads: The names of those that act on it, in order. There may be none.
    """

    tag: ClassVar[str] = "drew"
    prominence: ClassVar[Prominence] = "minor"

    card: str
    half_squads: tuple[str, ...]

    def __str__(self) -> str:
        if self.card == END:
            return "The end card is drawn."
        return f"Activation card {self.card}: {join_words(self.half_squads or ['nobody'], 'then')}."


@attrs.frozen
class StayedDown(BaseEvent):
    """A half squad was skipped, because all its remaining figures were stunned. They recover.

    Attributes:
        half_squad: The name of the half squad.
    """

    tag: ClassVar[str] = "stayed_down"

    half_squad: str

    def __str__(self) -> str:
        return f"{self.half_squad} is stunned, and spends its activation recovering."


@attrs.frozen
class Declared(BaseEvent):
    """A figure was given its target.

    Attributes:
        half_squad: The name of the figure's half squad.
        figure: The figure's number in it, from 1.
        target: The name of the enemy half squad.
    """

    tag: ClassVar[str] = "declared"

    half_squad: str
    figure: int
    target: str

    def __str__(self) -> str:
        return f"Figure {self.figure} of {self.half_squad} aims at {self.target}."


@attrs.frozen
class Fired(BaseEvent):
    """A half squad began a volley at one target. An event for each card follows.

    Attributes:
        half_squad: The name of the half squad that fires.
        volley: The shots and the target, before any card is flipped.
    """

    tag: ClassVar[str] = "fired"

    half_squad: str
    volley: Volley

    def __str__(self) -> str:
        volley = self.volley
        return (
            f"{self.half_squad} fires {describe_shots(volley)} "
            f"{volley.target} is {describe_cover(volley.covers, volley.before)}."
            + "".join(f" Not firing: {silent}." for silent in volley.silent)
        )


@attrs.frozen
class Resolved(BaseEvent):
    """A volley at one target was finished. Only a game on a measured table has this event.

    Attributes:
        half_squad: The name of the half squad that fired.
        volley: The whole record, with every card.
    """

    tag: ClassVar[str] = "resolved"
    prominence: ClassVar[Prominence] = "major"

    half_squad: str
    volley: Volley

    def __str__(self) -> str:
        return " ".join(map(str, _report(self)))


def _report(event: Resolved) -> Iterator[BaseEvent]:
    """Give a volley's result, which nobody may miss, and then the shifts to check it by."""
    volley = event.volley
    target = f"{volley.target}, {length(volley.distance, volley.centimetres)} away"
    if not volley.shots and (short := _out_of_range(volley)):
        yield Headline(f"{event.half_squad} fired no shot at {target}.{short}")
        return
    fates = [
        f"{figure_name(after, at)} is {fate}"
        for at, (before, after) in enumerate(zip(volley.before, volley.after, strict=True))
        if (fate := _fate(before, after))
    ]
    yield Headline(
        f"{event.half_squad} fired at {target} and "
        f"{describe_cover(volley.covers, volley.before)}: {describe_result(volley)}"
        + (f" In {volley.target}, {'; '.join(fates)}." if fates else "")
        + _out_of_range(volley)
    )
    if volley.shots and (shifts := describe_shifts(volley)):
        yield Aside(f"Shifts: {shifts}.")


def _out_of_range(volley: Volley) -> str:
    shooters: dict[str, list[str]] = {}
    for silent in volley.silent:
        if silent.reason == "out-of-range":
            far = length(silent.weapon.range, volley.centimetres)
            reach = f"the {silent.weapon.name} reaches only {far}"
            shooters.setdefault(reach, []).append(silent.shooter)
    each = (f"{join_words(names)} ({reach})" for reach, names in shooters.items())
    return f" Out of range: {'; '.join(each)}." if shooters else ""


def _fate(before: Figure, after: Figure) -> str:
    if after.out:
        return "" if before.out else "out"
    fates = ["stunned"] * (after.stunned > before.stunned)
    if after.endurance < before.endurance:
        fates.append(f"wounded ({after.endurance} endurance left)")
    return " and ".join(fates)


@attrs.frozen
class Moved(BaseEvent):
    """A half squad spent its activation on a move.

    Attributes:
        half_squad: The name of the half squad.
        place: Where it went, or "" on a measured table.
        behind: The numbers of the stunned figures that it left behind, on a measured table.
    """

    tag: ClassVar[str] = "moved"

    half_squad: str
    place: str
    behind: tuple[int, ...] = ()

    def __str__(self) -> str:
        figures = "figure" if len(self.behind) == 1 else "figures"
        without = f" without its stunned {figures} {join_words(self.behind)}" if self.behind else ""
        return f"{self.half_squad} moves{f' to {self.place}' if self.place else without}."


@attrs.frozen
class Held(BaseEvent):
    """A half squad let its activation pass without firing or moving.

    Attributes:
        half_squad: The name of the half squad.
    """

    tag: ClassVar[str] = "held"

    half_squad: str

    def __str__(self) -> str:
        return f"{self.half_squad} holds."


Event: TypeAlias = (
    NewTurn
    | Rolled
    | Drew
    | StayedDown
    | Declared
    | Fired
    | ShotFlip
    | HitFlip
    | WastedFlip
    | Reshuffled
    | Moved
    | Held
    | Resolved
    | Adjusted
    | HouseMoved
    | Modified
    | Ended
)


def summarize(events: Sequence[Event]) -> Iterator[BaseEvent]:
    """Sum up each finished volley and each turn's rolls, and leave out cards that woke nobody."""
    for kind, run in groupby(_volleys_summed(events), type):
        if kind is Declared:
            aims = (each for each in run if isinstance(each, Declared))
            for (half_squad, target), same in groupby(aims, lambda a: (a.half_squad, a.target)):
                first, *others = same
                who = f"Figures {join_words(aim.figure for aim in (first, *others))}"
                yield Note(f"{who} of {half_squad} aim at {target}.") if others else first
        elif kind is Rolled:
            rolls = [each for each in run if isinstance(each, Rolled)]
            numbers = join_words(f"{each.half_squad} {each.number}" for each in rolls)
            yield Aside(f"Rolls: {numbers}.") if len(rolls) > 1 else rolls[0]
        elif kind is Resolved:
            yield from (
                line for each in run if isinstance(each, Resolved) for line in _report(each)
            )
        else:  # the cards of an unfinished volley stand out only if they do harm
            yield from (Note(str(each)) if kind is ShotFlip else each for each in run)


def _volleys_summed(events: Sequence[Event]) -> Iterator[Event]:
    at = 0
    while at < len(events):
        event, at = events[at], at + 1
        if isinstance(event, Fired) and (volley := _finished(event.volley, events, at)):
            at += len(volley.steps)
            if not (at < len(events) and isinstance(events[at], Resolved)):
                yield Resolved(event.half_squad, volley)
        elif not _is_superseded(event, events, at):
            yield event


def _is_superseded(event: Event, events: Sequence[Event], after: int) -> bool:
    """Say whether what follows an event says all that matters of it."""
    if isinstance(event, Declared):
        later = (events[at] for at in range(after, len(events)))
        others = (each for each in later if not isinstance(each, Declared | Modified))
        return isinstance(next(others, None), Fired)
    idle = isinstance(event, Drew) and event.card != END and not event.half_squads
    return idle and after < len(events)


def _finished(volley: Volley, events: Sequence[Event], start: int) -> Volley | None:
    """Give a volley with the cards that follow it, if all of them have been flipped."""
    later = (events[at] for at in range(start, len(events)))
    run = takewhile(lambda event: isinstance(event, Flip | Reshuffled), later)
    steps = tuple(step for step in run if isinstance(step, Flip | Reshuffled))
    after = list(volley.before)
    for step in steps:
        if isinstance(step, HitFlip):
            after[step.index] = step.after
    done = attrs.evolve(volley, steps=steps, after=tuple(after))
    shots = sum(isinstance(step, ShotFlip) for step in steps)
    return done if shots == len(volley.shots) and len(done.flips) == shots + done.hits else None
