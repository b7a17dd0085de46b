"""The markers on the map, what they pay, and how the table reports who took them."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import attrs

from tabletop_aids import files
from tabletop_aids.errors import quoted
from tabletop_aids.kernel.names import normalize_name
from tabletop_aids.kernel.validators import Whole, each, is_a, is_name, one_of
from tabletop_aids.meeting_engagement_builder.special_rules import shipped_scenario, shipped_text
from tabletop_aids.meeting_engagement_builder.terms import SEATS, Nation

MAX_OBJECTIVES = 30
MAX_VALUE = 20
UNCHANGED = "unchanged"


@attrs.frozen
class Objective:
    """A marker on the map, which pays the side that holds it.

    Attributes:
        name: What the players call it, as in "german takes Farm".
        kind: "victory" if it pays victory points, or "command" if it pays command.
        value: How much it pays each time, from 1 to 20.
        nation: The only side that it pays, or `None` if it pays either. The other side can still
            take it, to stop the income.

    Examples:
        >>> from tabletop_aids import meeting_engagement_builder as meeting
        >>> meeting.loads_objectives("objectives: [{name: Mill, kind: command, value: 2}]")
        (Objective(name='Mill', kind='command', value=2, nation=None),)
    """

    name: str = attrs.field(validator=is_name)
    kind: Literal["victory", "command"] = attrs.field(validator=one_of("victory", "command"))
    value: int = attrs.field(default=1, validator=Whole(1, MAX_VALUE))
    nation: Nation | None = attrs.field(default=None, kw_only=True, validator=one_of(*SEATS, None))


OWN_MARKERS = (
    Objective("American Start", "command", nation="american"),
    Objective("German Start", "command", nation="german"),
)


def are_objectives(owner: object, field: "attrs.Attribute[Any]", value: Any) -> None:
    """Validate the objectives that stand beside the sides' own markers."""
    each(is_a(Objective), most=MAX_OBJECTIVES)(owner, field, value)
    taken = {
        normalize_name(marker.name): "a side's own marker, which is always added"
        for marker in OWN_MARKERS
    }
    for index, objective in enumerate(value):
        if other := taken.get(normalize_name(objective.name)):
            message = f"the name {quoted(objective.name)} is already used by {other}"
            raise files.InvalidAt(message, at=(field.name, index))
        taken[normalize_name(objective.name)] = "another objective"


def income(
    objectives: Iterable[Objective], holders: Iterable[str | None], seat: str, kind: str
) -> int:
    """Add up what the objectives of one kind pay a side."""
    total = 0
    for objective, holder in zip(objectives, holders, strict=True):
        if holder == seat and objective.kind == kind and objective.nation in (None, seat):
            total += objective.value
    return total


def taking(seat: str, objective: Objective) -> str:
    """Write the outcome in which a side takes an objective."""
    return f"{seat} takes {objective.name}"


def reports(
    objectives: Sequence[Objective], holders: Sequence[str | None], taken: Sequence[str]
) -> dict[str, int]:
    """Give what the table can report next, each with its stand-in weight.

    An objective changes hands at most once a round, so those just `taken` are left out.
    """
    weights = shipped_scenario().control_weights
    found = {UNCHANGED: weights.unchanged}
    for objective, holder in zip(objectives, holders, strict=True):
        if objective.name in taken:
            continue
        for seat in SEATS:
            if holder is None and objective.nation in (None, seat):
                found[taking(seat, objective)] = weights.own if objective.nation else weights.free
            elif holder != seat:
                found[taking(seat, objective)] = weights.contested
    return found


@attrs.frozen
class ObjectivesFile:
    """The objectives of a map."""

    objectives: tuple[Objective, ...] = attrs.field(validator=are_objectives)


def _read(text: str, path: files.StrPath | None) -> tuple[Objective, ...]:
    return files.loads_card_list(ObjectivesFile, text, path).objectives


@functools.cache
def shipped_objectives() -> tuple[Objective, ...]:
    """Give the stand-in objectives."""
    return loads_objectives(shipped_text("objectives"))


OBJECTIVES_FILE = files.FileKind(
    name="meeting-objectives",
    description="the objectives of a map for Meeting Engagement",
    loads=_read,
    template=functools.partial(shipped_text, "objectives"),
    shape=ObjectivesFile,
    to_csv=functools.partial(files.card_list_as_csv, ObjectivesFile),
    option="objectives",
)
load_objectives, loads_objectives = files.loaders(
    __name__, "objectives", tuple[Objective, ...], OBJECTIVES_FILE
)
