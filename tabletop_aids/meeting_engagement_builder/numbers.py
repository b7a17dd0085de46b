"""The numbers of Meeting Engagement that a house rule's `modify` can change."""

from typing import ClassVar

import attrs

from tabletop_aids.kernel.numbers import Number

__all__ = ["Income", "VictoryIncome", "VictoryPointPrice"]


@attrs.frozen
class Income(Number):
    """The command that a side's objectives pay. It is asked each round, before either is paid."""

    name: ClassVar[str] = "income"


@attrs.frozen
class VictoryIncome(Number):
    """The victory points that a side's objectives pay. It is asked just before they are paid."""

    name: ClassVar[str] = "victory_income"


@attrs.frozen
class VictoryPointPrice(Number):
    """The command that a victory point costs. It is asked as each side begins to spend."""

    name: ClassVar[str] = "victory_point_price"
