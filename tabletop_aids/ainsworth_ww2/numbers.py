"""The numbers of Ainsworth's WW2 card game that a house rule's `modify` can change."""

from typing import ClassVar

import attrs

from tabletop_aids.ainsworth_ww2.cards import CombatCard, CommandCard
from tabletop_aids.kernel.numbers import Number

__all__ = ["CommandDraws", "Score"]


@attrs.frozen
class CommandDraws(Number):
    """How many draws a command card gives. It is asked when the card is drawn.

    Attributes:
        card: The command card.
    """

    name: ClassVar[str] = "command_draws"

    card: CommandCard

    def __str__(self) -> str:
        return f"the number of draws for {self.card.name}"


@attrs.frozen
class Score(Number):
    """What a card scores if it is placed this turn. It is asked for every card as a turn begins.

    A placed card keeps that score, and its attack number does not change.

    Attributes:
        card: A combat card of either side. `seat` is its owner.
    """

    name: ClassVar[str] = "score"
    limit: ClassVar[str] = "a score is never negative, nor so low that strikes get too many to list"

    card: CombatCard

    def __str__(self) -> str:
        return f"the score of {self.card.name}"
