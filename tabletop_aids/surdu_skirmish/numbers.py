"""The numbers of Surdu's skirmish that a house rule's `modify` can change."""

from typing import ClassVar

import attrs

from tabletop_aids.kernel.numbers import Number
from tabletop_aids.surdu_skirmish.tables import Cover
from tabletop_aids.surdu_skirmish.units import Figure, figure_name
from tabletop_aids.surdu_skirmish.view import Unit

__all__ = ["ColumnShift", "Protection"]


@attrs.frozen
class ColumnShift(Number):
    """How many columns right a figure's shots are read. It is asked as the figure fires.

    Attributes:
        firer: The half squad that fires.
        target: The half squad that is fired at.
        distance: How many inches apart they are.
        figure: The figure that fires.
        index: Which of the firer's figures it is, from 0.
    """

    name: ClassVar[str] = "column_shift"
    limit: ClassVar[str] = "a card has no column to the left of column 0"

    firer: Unit
    target: Unit
    distance: float
    figure: Figure
    index: int

    def __str__(self) -> str:
        return f"the column shift of {self.firer.name}'s {figure_name(self.figure, self.index)}"


@attrs.frozen
class Protection(Number):
    """The protection of a figure's cover. It is asked as a figure in cover is fired at.

    Attributes:
        firer: The half squad that fires.
        target: The half squad that is fired at, whose side is the `seat`.
        distance: How many inches apart they are.
        figure: The figure in cover.
        index: Which of the target's figures it is, from 0.
        cover: Its cover, as the tables have it.
    """

    name: ClassVar[str] = "protection"

    firer: Unit
    target: Unit
    distance: float
    figure: Figure
    index: int
    cover: Cover

    def __str__(self) -> str:
        return f"the protection of {self.target.name}'s {figure_name(self.figure, self.index)}"
