"""The numbers of Combat Cards that a house rule's `modify` can change."""

from typing import ClassVar

import attrs

from tabletop_aids.combat_cards_scenario.view import Unit
from tabletop_aids.kernel.numbers import Number

__all__ = ["AttackLevel", "Commands", "MoveLength", "Range"]


@attrs.frozen
class Commands(Number):
    """How many commands a player has. It is asked as that player's turn begins."""

    name: ClassVar[str] = "commands"

    def __str__(self) -> str:
        return f"{self.seat}'s number of commands"


@attrs.frozen
class MoveLength(Number):
    """How many squares a unit moves. It is asked for each kind of move as its side's turn begins.

    Attributes:
        unit: The unit. It is asked about again if an adjustment changes it or brings it on.
        action: "Cautious Move", "Rapid Move" or "Assault".
    """

    name: ClassVar[str] = "move"

    unit: Unit
    action: str

    def __str__(self) -> str:
        return f"{self.unit.name}'s {self.action}"


@attrs.frozen
class Range(Number):
    """How many squares a unit shoots. It is asked as every turn begins, of either side.

    Attributes:
        unit: The unit. It is asked about again if an adjustment changes it or brings it on.
    """

    name: ClassVar[str] = "range"

    unit: Unit

    def __str__(self) -> str:
        return f"{self.unit.name}'s range"


@attrs.frozen
class AttackLevel(Number):
    """The level that is compared with the target's protection. It is asked as an attack is made.

    Attributes:
        unit: The attacker.
        target: The unit that is attacked.
        close_combat: Whether the attack is close combat, as opposed to fire.
    """

    name: ClassVar[str] = "attack_level"

    unit: Unit
    target: Unit
    close_combat: bool

    def __str__(self) -> str:
        return f"{self.unit.name}'s attack level"
