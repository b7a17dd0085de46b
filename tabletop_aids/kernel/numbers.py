"""The numbers of a game that house rules may change."""

from typing import ClassVar

import attrs

from tabletop_aids.kernel.events import Modified

MAX_NUMBER = 1000


@attrs.frozen
class Number:
    """A number that the rules are about to use, as `HouseRule.modify` is asked about it.

    A game declares each as a frozen attrs subclass. Its docstring says when it is asked, and its
    fields are the public facts of the occasion.

    Attributes:
        name: What house rules know it by, such as "hand_limit". It is a class attribute.
        limit: Why it must stay from `least` to `most`. It is a class attribute, and may be empty.
        seat: Whose number it is.
        value: What it is without this house rule.
        least: The lowest value that the game can play with.
        most: The highest such value.
        changes: What house rules have done to it so far, as `Modified` events.
    """

    name: ClassVar[str]
    limit: ClassVar[str] = ""

    seat: str
    value: int
    least: int = attrs.field(default=0, kw_only=True)
    most: int = attrs.field(default=MAX_NUMBER, kw_only=True)
    changes: tuple[Modified, ...] = attrs.field(default=(), kw_only=True)

    def __str__(self) -> str:
        return f"{self.seat}'s {self.name.replace('_', ' ')}"
