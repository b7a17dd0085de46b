"""The numbers of Battle of Berlin that a house rule's `modify` can change."""

from typing import ClassVar

import attrs

from tabletop_aids.battle_of_berlin.cards import MAX_IN_HAND, GermanCard
from tabletop_aids.kernel.numbers import Number

__all__ = ["Draw", "ForceNeeded", "HandLimit"]

_HAND = f"a hand may never pass {MAX_IN_HAND} cards, counting those still to be drawn"


@attrs.frozen
class HandLimit(Number):
    """How many cards a player may keep. It is asked as his Logistics phase begins."""

    name: ClassVar[str] = "hand_limit"
    limit: ClassVar[str] = _HAND


@attrs.frozen
class Draw(Number):
    """How many cards a player draws. It is asked as his Logistics phase begins."""

    name: ClassVar[str] = "draw"
    limit: ClassVar[str] = _HAND


@attrs.frozen
class ForceNeeded(Number):
    """The least payment for a card. It is asked as Logistics begins, and after each capture.

    Attributes:
        target: The German card, which is one that the player could capture next.
    """

    name: ClassVar[str] = "force_needed"

    target: GermanCard

    def __str__(self) -> str:
        return f"the force that {self.seat} needs for {self.target.name}"
