"""The bases of what a ruleset hands out: actions, views and cards."""

from collections.abc import Iterator, Mapping, Sequence, Set
from typing import Any, ClassVar, Protocol, TypeVar

import attrs

from tabletop_aids.display.blocks import Block, CardFace, Cards, Panel, Table
from tabletop_aids.display.protocols import Drawable, Printed
from tabletop_aids.kernel.names import Names
from tabletop_aids.kernel.notation import quote


class Action:
    """The base class of moves. Subclass it as a frozen attrs class, whose `str` is its notation.

    A ruleset whose moves are single words can use plain strings instead.

    Attributes:
        tag: The move's verb, which is also its stable id in plain data.
        unordered_from: The index from which the parts may be chosen in any order, like the cards
            of a payment. By default the order of all the parts matters.
    """

    __slots__ = ()

    tag: ClassVar[str]
    unordered_from: ClassVar[int | None] = None

    def parts(self) -> tuple[str, ...]:
        """Split the move into what a menu asks for in turn: the verb, then any target and cards."""
        return (self.tag,)

    def __str__(self) -> str:
        return " ".join(map(quote, self.parts()))


def cards_from_hand(action: Action, parts: Sequence[str]) -> tuple[str, ...]:
    """Pick out the parts of an action that, by the names of its fields, come from a hand."""
    details = list(parts[1:] if parts and parts[0] == getattr(action, "tag", None) else parts)

    def named_in(*fields: str) -> list[str]:
        found = (getattr(action, field, ()) for field in fields)
        names = (each for value in found for each in _one_or_many(value))
        return [name for name in names if name in details]

    if cards := named_in("card", "cards"):
        return tuple(cards)
    for target in named_in("target"):
        details.remove(target)
    return tuple(details)


def _one_or_many(value: Any) -> Sequence[Any]:
    return value if isinstance(value, tuple) else (value,)


class ViewPart:
    """A field of a view that the default panel draws as blocks, not as a row of its table."""

    __slots__ = ()

    def blocks(self) -> tuple[Block, ...]:
        raise NotImplementedError


class View(Printed):
    """All that one seat may know. Subclass it as a frozen attrs class.

    Bots and screens get nothing else, so build it only from facts that the seat may see.

    Attributes:
        tag: The view's stable id in plain data.
    """

    # For `sample`. `_origin` is the state behind the view, where a game hides nothing and has no
    # `sample` of its own. `_house` is what house rules keep between steps.
    __slots__ = ("_house", "_origin")

    tag: ClassVar[str] = "view"

    @property
    def uses_left(self) -> Mapping[tuple[str, str], int]:
        """The uses left of each limited `HouseMove` that has been made, by seat and name."""
        return getattr(getattr(self, "_house", None), "uses_left", {})

    def panel(self) -> Panel:
        """Lay out the view for terminal, notebook and browser: by default, as a table of fields."""
        rows: list[tuple[str, str]] = []
        blocks: list[Block] = []
        for name, value in fields_of(self):
            if isinstance(value, ViewPart):
                blocks += value.blocks()
            else:
                rows.append((name.replace("_", " "), plain_text(value)))
        return Panel("", (Table(("", ""), tuple(rows)), *blocks))


class Card(Drawable):
    """A card as a frozen value, which draws itself from its `face`."""

    __slots__ = ()

    def face(self) -> CardFace:
        """Describe what is printed on the card."""
        raise NotImplementedError

    def panel(self) -> Panel:
        """Describe the card for the terminal and the notebook."""
        return Panel("", (Cards("", (self.face(),)),))


class _Seated(Protocol):
    @property
    def seat(self) -> str: ...


S = TypeVar("S", bound=_Seated)


def by_seat(standings: Sequence[S], seat: str) -> S:
    """Find, among a view's parts for each seat, that of one seat."""
    for standing in standings:
        if standing.seat == seat:
            return standing
    return Names("seat", {standing.seat: standing for standing in standings}).option(seat)


def fields_of(value: Any) -> Iterator[tuple[str, object]]:
    """Give the public fields of an attrs instance, or of any other object."""
    names = [f.name for f in attrs.fields(type(value))] if attrs.has(type(value)) else vars(value)
    return ((name, getattr(value, name)) for name in names if not name.startswith("_"))


def plain_text(value: object) -> str:
    """Write a field's value for people, without quotes, and with each card as its name."""
    if isinstance(value, Card):
        return str(getattr(value, "name", None) or value.face().name)
    if isinstance(value, Mapping):
        nested = any(isinstance(item, tuple | list | Set | Mapping) for item in value.values())
        colon, between = (":", "; ") if nested else ("", ", ")
        pairs = (f"{plain_text(key)}{colon} {plain_text(item)}" for key, item in value.items())
        return between.join(pairs) or "-"
    if isinstance(value, Set):
        return plain_text(sorted(map(plain_text, value)))
    if isinstance(value, tuple | list):
        return ", ".join(map(plain_text, value)) or "-"
    if attrs.has(type(value)) and type(value).__str__ is object.__str__:
        return f"({plain_text(dict(fields_of(value)))})"
    return "-" if value is None else str(value)
