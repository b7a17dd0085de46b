"""The amendments as checks to use alone, beside a table.

The rules for squares are in `map`, and those for scouts and cavalry are in `units`.
"""

import functools
import math

import attrs

from tabletop_aids.combat_cards_scenario.cards import DEEDS, UNIT_ACTIONS, USUAL_POINTS, check_level
from tabletop_aids.combat_cards_scenario.map import squares
from tabletop_aids.combat_cards_scenario.units import ArmyType, UnitType, source_values, unit_type
from tabletop_aids.errors import IllegalAction, OptionError, quoted
from tabletop_aids.kernel.names import Names, join_words
from tabletop_aids.kernel.validators import check_type

# 1. Commands


@functools.cache
def army_types() -> Names[ArmyType]:
    return Names("army type", {kind.name: kind for kind in source_values().army_types})


def army_type(name: str, points: int = USUAL_POINTS) -> ArmyType:
    """Look up a quality of army, with the source's commands and cost, and what is left for units.

    Args:
        name: "civilian", "militia", "professional", "veteran" or "elite".
        points: The size of the game, before the commands are paid for. The source uses 36.

    Raises:
        OptionError: The name is unknown, or `points` is not from 1 to 1,000.

    Examples:
        >>> veteran = army_type("veteran")
        >>> veteran.commands, veteran.cost, veteran.army_size
        (3, 6, 30)
    """
    return attrs.evolve(army_types().option(name), points=points)


def command_cost(unit: UnitType | str, action: str) -> int:
    """Give the commands that replace a card: 1 for an action, or 2 for Issue Orders.

    Args:
        unit: The type of unit, or the name of one of our stand-in types.
        action: An action such as "Open Fire", or the situation "Issue Orders".

    Raises:
        IllegalAction: The unit takes no commands, its type cannot do this, or only a card can.
        OptionError: The unit or the action is unknown.

    Examples:
        >>> command_cost("infantry", "Open Fire"), command_cost("leader", "Issue Orders")
        (1, 2)
    """
    kind = unit if isinstance(unit, UnitType) else unit_type(unit)
    deed = DEEDS.option(action)
    if deed not in UNIT_ACTIONS and deed != "Issue Orders":
        raise IllegalAction(
            "needs-card", f"{deed} needs a card: a command gives only an action or Issue Orders"
        )
    if not kind.takes_commands:
        raise IllegalAction("takes-no-commands", f"{kind.name} cannot be given commands")
    if not kind.can(deed):
        raise IllegalAction("wrong-unit-type", f"{kind.name} cannot use {deed}")
    return 1 if deed in UNIT_ACTIONS else source_values().issue_orders_commands


# 2. Discarding


def may_discard(*, played: bool, discarding: bool = True) -> bool:
    """Say whether a player may discard this turn.

    Args:
        played: Whether the player has played a card or given a command this turn.
        discarding: Whether the amendment is in use. Without it, a player either plays or discards.
    """
    has_played = check_type("played", played, bool)
    return check_type("discarding", discarding, bool) or not has_played


# 5. Big Guns


def big_guns(
    attack: int | str,
    protection: int | str,
    distance: float | None = None,
    max_range: float | None = None,
    *,
    close_combat: bool = False,
) -> int:
    """Give an attack's Big Guns bonus in levels, which is 1 or 0.

    It gets the bonus if it is two or more levels above the protection, at half its range or less.

    Args:
        attack: The level of the firepower or close combat, as a number or a name such as "heavy".
        protection: The level of the target's protection, likewise.
        distance: How far away the target is, in squares or any other unit.
        max_range: The weapon's full range, in the same unit.
        close_combat: Whether the attack is close combat. By our ruling that is always near enough,
            so it needs no distance or range.

    Raises:
        OptionError: A level is unknown, or a shot lacks its distance or range.

    Examples:
        >>> big_guns("heavy", "light", distance=2, max_range=4)
        1
        >>> big_guns("heavy", "light", distance=3, max_range=4)
        0
    """
    margin = check_level("attack", attack) - check_level("protection", protection)
    near = check_type("close_combat", close_combat, bool) or (
        2 * squares.check_length("distance", distance)
        <= squares.check_length("max_range", max_range)
    )
    return int(margin >= 2 and near)


# 6. House-to-house


def building_protection(building: str, own: int | str = 0) -> int:
    """Give the level of protection of a unit inside a building.

    Args:
        building: A "house" is moderate (3). A "factory" is heavy (4), which the source suggests and
            we adopt.
        own: The unit's own protection, as a number or a name. By our ruling the higher counts.

    Raises:
        OptionError: The building or the level is unknown.
    """
    level = Names("building", source_values().building_protection).option(building)
    return max(check_level("protection", level), check_level("own", own))


def can_enter(to_centre: float, move: float, *, occupied: bool = False) -> bool:
    """Say whether a unit can enter a building, which must be empty and have its centre in reach.

    Args:
        to_centre: The distance from the unit to the building's centre, in any unit.
        move: The length of the unit's move, in the same unit.
        occupied: Whether another unit is inside.

    Raises:
        OptionError: A distance is negative or not a number.
    """
    length, move = squares.check_length("to_centre", to_centre), squares.check_length("move", move)
    return not check_type("occupied", occupied, bool) and length <= move


def can_leave(from_centre: float, move: float) -> bool:
    """Say whether a unit that leaves a building, or falls back from it, can reach a point.

    Args:
        from_centre: The distance from the building's centre to that point, in any unit.
        move: The length of the unit's move, in the same unit.

    Raises:
        OptionError: A distance is negative or not a number.
    """
    return squares.check_length("from_centre", from_centre) <= squares.check_length("move", move)


def in_arc(facing: str | float, centre: tuple[float, float], target: tuple[float, float]) -> bool:
    """Say whether a unit in a building faces a target closely enough to fire at it.

    By our ruling it fires within the 90 degrees centred on its facing, including both edges.

    Args:
        facing: A compass point such as "north-east", or degrees clockwise from north. North is the
            top of the map.
        centre: The building's square, or its centre measured across and down the table.
        target: The target's position, given in the same way.

    Raises:
        OptionError: The facing is unknown, or a position is not two numbers.

    Examples:
        >>> in_arc("east", centre=(2, 2), target=(5, 4)), in_arc("east", (2, 2), (3, 5))
        (True, False)
    """
    (column, row), (to_column, to_row) = _point("centre", centre), _point("target", target)
    across, down = to_column - column, to_row - row
    # Measured decimals on an edge of the arc must not fall out of it by a rounding error.
    right, lower = _ahead(facing)
    slack = 1e-9 * math.hypot(across, down)
    return squares.within_arc((right, lower), across + right * slack, down + lower * slack)


def _ahead(facing: str | float) -> tuple[float, float]:
    if not isinstance(facing, str):
        angle = math.radians(squares.check_length("facing", facing, -squares.MAX_LENGTH))
        return math.sin(angle), -math.cos(angle)
    if facing not in squares.FACINGS:
        raise OptionError(
            f"facing must be degrees, {join_words(squares.COMPASS, 'or')}, not {quoted(facing)}"
        )
    return squares.STEPS[squares.FACINGS[facing]]


def _point(what: str, value: object) -> tuple[float, float]:
    match value:
        case (across, down):
            return squares.check_length(what, across, -squares.MAX_LENGTH), squares.check_length(
                what, down, -squares.MAX_LENGTH
            )
    raise OptionError(f"{what} must be two numbers, across and down, not {quoted(value)}")
