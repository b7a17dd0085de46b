"""What can happen in a firefight. Each event prints as a sentence, and everybody sees it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import Any, ClassVar, TypeAlias

import attrs

from tabletop_aids.kernel import events as base
from tabletop_aids.kernel.events import Adjusted, Ended, HouseMoved, Modified, Reshuffled
from tabletop_aids.kernel.names import join_words
from tabletop_aids.surdu_skirmish.measurements import describe_cover
from tabletop_aids.surdu_skirmish.shooting import record
from tabletop_aids.surdu_skirmish.shooting.record import Flip, HitFlip, ShotFlip, Volley, WastedFlip
from tabletop_aids.surdu_skirmish.units import END, Figure, figure_name, length, numbered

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
class NewTurn(base.Event):
    """A turn began. Both sides act in every turn.

    Attributes:
        turn: Its number, from 1.
    """

    tag: ClassVar[str] = "new_turn"
    prominence: ClassVar[base.Prominence] = "heading"

    turn: int

    def __str__(self) -> str:
        return f"Turn {self.turn} begins."


@attrs.frozen
class Rolled(base.Event):
    """A half squad rolled the number that it acts on this turn.

    Attributes:
        half_squad: The name of the half squad.
        number: What the die showed, from 1 to 6.
    """

    tag: ClassVar[str] = "rolled"
    prominence: ClassVar[base.Prominence] = "minor"

    half_squad: str
    number: int

    def __str__(self) -> str:
        return f"{self.half_squad} rolls {self.number}."


@attrs.frozen
class Drew(base.Event):
    """An activation card was drawn.

    Attributes:
        card: Its name, such as "4", "4 elite" or "end".
        half_squads: The names of those that act on it, in order. There may be none.
    """

    tag: ClassVar[str] = "drew"
    prominence: ClassVar[base.Prominence] = "minor"

    card: str
    half_squads: tuple[str, ...]

    def __str__(self) -> str:
        if self.card == END:
            return "The end card is drawn."
        return f"Activation card {self.card}: {join_words(self.half_squads or ['nobody'], 'then')}."


@attrs.frozen
class StayedDown(base.Event):
    """A half squad was skipped, because all its remaining figures were stunned. They recover.

    Attributes:
        half_squad: The name of the half squad.
    """

    tag: ClassVar[str] = "stayed_down"

    half_squad: str

    def __str__(self) -> str:
        return f"{self.half_squad} is stunned, and spends its activation recovering."


@attrs.frozen
class Declared(base.Event):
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
class Fired(base.Event):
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
            f"{self.half_squad} fires {record.describe_shots(volley)} "
            f"{volley.target} is {describe_cover(volley.covers, volley.before)}."
            + "".join(f" Not firing: {silent}." for silent in volley.silent)
        )


@attrs.frozen
class Resolved(base.Event):
    """A volley at one target was finished. Only a game on a measured table has this event.

    Attributes:
        half_squad: The name of the half squad that fired.
        volley: The whole record, with every card.
    """

    tag: ClassVar[str] = "resolved"
    prominence: ClassVar[base.Prominence] = "major"

    half_squad: str
    volley: Volley

    def __str__(self) -> str:
        return " ".join(map(str, _report(self)))


def _report(event: Resolved) -> Iterator[base.Event]:
    """Give a volley's result, which nobody may miss, and then the shifts to check it by."""
    volley = event.volley
    target = f"{volley.target}, {length(volley.distance, volley.centimetres)} away"
    if not volley.shots and (short := _out_of_range(volley)):
        yield base.Headline(f"{event.half_squad} fired no shot at {target}.{short}")
        return
    fates = [
        f"{figure_name(after, at)} is {fate}"
        for at, (before, after) in enumerate(zip(volley.before, volley.after, strict=True))
        if (fate := _fate(before, after))
    ]
    yield base.Headline(
        f"{event.half_squad} fired at {target} and "
        f"{describe_cover(volley.covers, volley.before)}: {record.describe_result(volley)}"
        + (f" In {volley.target}, {'; '.join(fates)}." if fates else "")
        + _out_of_range(volley)
    )
    if volley.shots and (shifts := record.describe_shifts(volley)):
        yield base.Aside(f"Shifts: {shifts}.")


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
class Moved(base.Event):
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
        without = f" without its stunned {numbered(self.behind)}" if self.behind else ""
        return f"{self.half_squad} moves{f' to {self.place}' if self.place else without}."


@attrs.frozen
class Held(base.Event):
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


def summarize(events: Sequence[Event]) -> Iterator[base.Event]:
    """Sum up each finished volley and each turn's rolls, and leave out cards that woke nobody."""
    for kind, group in groupby(_volleys_summed(events), type):
        run: list[Any] = list(group)
        if kind is Declared:
            for (half_squad, target), same in groupby(
                run, lambda aim: (aim.half_squad, aim.target)
            ):
                aims = list(same)
                who = f"Figures {join_words(aim.figure for aim in aims)} of {half_squad}"
                yield base.Note(f"{who} aim at {target}.") if len(aims) > 1 else aims[0]
        elif kind is Rolled and len(run) > 1:
            yield base.Aside(f"Rolls: {join_words(f'{r.half_squad} {r.number}' for r in run)}.")
        elif kind is Resolved:
            yield from (line for each in run for line in _report(each))
        else:  # the cards of an unfinished volley stand out only if they do harm
            yield from (base.Note(str(each)) if kind is ShotFlip else each for each in run)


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
    return done if record.is_finished(done) else None
