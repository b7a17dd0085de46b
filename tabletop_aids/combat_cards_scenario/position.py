"""A position as people write it: laying one out, and writing down the present one."""

from collections.abc import Collection, Mapping

import attrs

from tabletop_aids import kit
from tabletop_aids.combat_cards_scenario.battlefield import Battlefield, cannot_stand
from tabletop_aids.combat_cards_scenario.cards import SEATS, Seat
from tabletop_aids.combat_cards_scenario.legality import Battle
from tabletop_aids.combat_cards_scenario.map.squares import Facing, Square
from tabletop_aids.combat_cards_scenario.options import MAX_IN_HAND, Side
from tabletop_aids.combat_cards_scenario.scenario_files import Scenario, armies_by_seat, is_broken
from tabletop_aids.combat_cards_scenario.view import MARKS, Unit
from tabletop_aids.kernel.frozen import FrozenMap, replaced
from tabletop_aids.kernel.names import Names, pluralize
from tabletop_aids.kernel.numbers import MAX_NUMBER
from tabletop_aids.kernel.validators import MAX_TURNS, Whole
from tabletop_aids.kit import positions
from tabletop_aids.kit.positions import UNCOUNTED, Cards, Layout, discards_of, impossible, spelled


@attrs.frozen(kw_only=True)
class UnitStatus(kit.Position):
    """One unit in a `Position`. What you leave out is as the scenario has it.

    Attributes:
        square: Its column and row, counted from 0 at the top left.
        facing: The compass point that it faces.
        shaken: Whether it is shaken.
        dug_in: Whether it is dug in. By default, a unit that has left its first square is not.
        concealed: Whether it is concealed, with the same default.
        spotted: Whether Reconnaissance has spotted it this turn.
        ordered: Whether a leader's orders let it act this turn without a card.
        acted: Whether it has had its action this turn.
    """

    square: Square | None = None
    facing: Facing | None = None
    shaken: bool | None = None
    dug_in: bool | None = None
    concealed: bool | None = None
    spotted: bool = False
    ordered: bool = False
    acted: bool = False


@attrs.frozen(kw_only=True)
class Force(kit.Position):
    """One player's part of a `Position`.

    Attributes:
        units: Units by their names in the scenario. The others stand as the scenario has them,
            so a reserve has arrived only if it is listed here.
        eliminated: The units lost in this battle, which score for the enemy.
        absent: The units that take no part, such as a campaign's earlier casualties. They count
            neither in the army's strength nor in its losses.
        hand: The player's cards. By default a full hand is dealt.
        known: Those of them that everybody knows the player to hold.
        discards: The discard pile. The entry "..." stands for cards that nobody counted.
    """

    units: Mapping[str, UnitStatus] = FrozenMap({})
    eliminated: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
    hand: Cards | None = None
    known: tuple[str, ...] = ()
    discards: Cards = UNCOUNTED


@attrs.frozen(kw_only=True)
class Position(kit.Position):
    """A moment between two actions of a scenario, to start from with `Rules(position=...)`.

    Cards are given as a list of names, as a number, or as a list of both. A number in a hand is
    dealt by chance, and one in the discards stays unnamed.

    Attributes:
        to_act: Whose turn it is.
        turn: The number of the turn, counting both players' turns.
        commands: How many commands that player has left. By default, all of them.
        house_commands: The number that "all of them" means, where house rules have changed it.
        played: Whether that player has played a card this turn. It follows from a command that has
            been spent, and from a unit that has acted, has orders or is spotted.
        discarded: Whether that player has begun to discard, so that no more units can act.
        blue: Blue's units and cards.
        red: Red's units and cards.
    """

    to_act: Seat
    turn: int = attrs.field(default=1, validator=Whole(1, MAX_TURNS))
    commands: int | None = None
    house_commands: int | None = attrs.field(
        default=None, validator=Whole(0, MAX_NUMBER, optional=True)
    )
    played: bool = False
    discarded: bool = False
    blue: Force = Force()
    red: Force = Force()


def absent_units(position: Position, scenario: Scenario) -> tuple[str, ...]:
    """Give the proper names of the units that take no part in the battle."""
    return tuple(
        spelled(f"{seat}.absent", Names.of(f"{seat} unit", (u.name for u in army.units)), name)
        for seat, army in armies_by_seat(scenario)
        for name in getattr(position, seat).absent
    )


def lay_out(state: Battle, position: Position) -> None:
    """Put a position on a new battle. The cards that it gives as numbers are still to be dealt."""
    rules = state.rules
    positions.check_turn_limit(position.turn, rules.turn_limit)
    state.active, state.turn = SEATS.index(position.to_act), position.turn
    state.first = SEATS[(state.active + position.turn - 1) % 2]
    state.field = field = Battlefield(state.lookups, ())
    forces = position.blue, position.red
    units = [unit for side, force in enumerate(forces) for unit in _units(state, side, force)]
    # Moved units come last, so that they get the blame for a square that is taken.
    first_squares = {unit.name: unit.square for unit in state.lookups.units}
    for unit in sorted(units, key=lambda unit: unit.square != first_squares[unit.name]):
        _put(field, unit, position.to_act)
    for side, force in enumerate(forces):
        lost, strength = field.losses(side), state.lookups.strength[side]
        if is_broken(lost, strength) or not state.lookups.units_of[side]:
            why = f"has lost {lost} of its {strength} points" if lost else "has no units"
            key = f"{SEATS[side]}.{'eliminated' if force.eliminated else 'absent'}"
            raise impossible(key, f"the game is already over: {SEATS[side]} {why}")
        _lay_out_cards(state, side, force)
    most = state.lookups.commands[state.active]
    if position.house_commands is not None:
        most = position.house_commands
    state.commands = most if position.commands is None else position.commands
    if not 0 <= state.commands <= most:
        has = f"{position.to_act} has {pluralize(most, 'command')} a turn"
        raise impossible("commands", f"{has}, so {state.commands} cannot be left")
    begun = state.commands < most or bool(field.acted or field.ordered or field.spotted)
    state.played, state.discarded = position.played or begun, position.discarded
    if state.discarded and not state.lookups.may_discard[state.played]:
        raise impossible("discarded", "without the amendment, a player either plays or discards")


def _units(state: Battle, side: Side, force: Force) -> list[Unit]:
    """List a side's units that are on the table, as they stand, and set its reserves aside."""
    seat, lookups = SEATS[side], state.lookups
    names = Names.of(f"{seat} unit", (unit.name for unit in lookups.armies[side].units))
    units = {unit.name: unit for unit in lookups.units if unit.seat == seat}
    listed: dict[str, str] = {}
    for key in ("absent", "eliminated", "units"):
        for text in getattr(force, key):
            if (name := spelled(f"{seat}.{key}", names, text)) in listed:
                raise impossible(f"{seat}.{key}", f"{name} is already in {seat}.{listed[name]}")
            listed[name] = key
            if (unit := units.pop(name, None)) and key == "units":
                if force.units[text].square not in (None, unit.square):
                    unit = attrs.evolve(unit, dug_in=False, concealed=False)
                units[name] = attrs.evolve(unit, **force.units[text].to_data())
    waiting = [u for u in lookups.reserves if lookups.name[u] in units.keys() - listed.keys()]
    state.field.reserves = (*state.field.reserves, *waiting)
    return [unit for name, unit in units.items() if lookups.number[name] not in waiting]


def _put(field: Battlefield, unit: Unit, to_act: str) -> None:
    key = f"{unit.seat}.units.{unit.name}"
    if refusal := cannot_stand(field, unit.square):
        raise impossible(f"{key}.square", str(refusal))
    field.put(unit)
    in_cover, waiting = field.in_cover(field.lookups.number[unit.name]), unit.seat != to_act
    for mark, wrong, why in (
        ("dug_in", in_cover, "a unit cannot be dug in in woods or a building"),
        ("concealed", not in_cover, "a unit is concealed only in woods or a building"),
        ("concealed", unit.spotted, "a unit that is spotted is no longer concealed"),
        ("spotted", not waiting, "a unit is spotted only in the enemy's turn"),
        ("acted", waiting, f"it is {to_act}'s turn, so only {to_act}'s units can have acted"),
        ("ordered", waiting or unit.acted, "orders end with the unit's action, or with its turn"),
    ):
        if wrong and getattr(unit, mark):
            raise impossible(f"{key}.{mark}", why)


def _lay_out_cards(state: Battle, side: Side, force: Force) -> None:
    seat, layout = SEATS[side], Layout(state.lookups.deck)
    hand = state.rules.hand_size if force.hand is None else force.hand
    state.hands[side], number, known = layout.hand(f"{seat}.hand", hand, force.known)
    size = len(state.hands[side]) + number
    if size > (most := min(MAX_IN_HAND, len(state.lookups.deck) - 1)):  # combat needs a card
        raise impossible(f"{seat}.hand", f"it can hold {pluralize(most, 'card')}, not {size}")
    layout.discard(f"{seat}.discards", force.discards)
    state.decks[side] = layout.pile()
    state.known = replaced(state.known, side, known)
    state.opening = replaced(state.opening, side, size)


def position_of(state: Battle, seats: Collection[str]) -> Position:
    """Write down a battle between two actions, naming the hands of `seats` only."""
    return Position(
        to_act="red" if state.active else "blue",
        turn=state.turn,
        commands=state.commands,
        house_commands=state.commands if state.house_rules else None,
        played=state.played,
        discarded=state.discarded,
        blue=_force(state, 0, "blue" in seats),
        red=_force(state, 1, "red" in seats),
    )


def _force(state: Battle, side: Side, shows_hand: bool) -> Force:
    lookups, hand = state.lookups, state.hands[side]
    now = {unit.name: unit for unit in state.field.units()}
    army = {unit.name: unit for unit in lookups.units if unit.seat == SEATS[side]}
    waiting = {lookups.name[unit] for unit in state.field.reserves}
    return Force(
        units={name: _status(now[name], start) for name, start in army.items() if name in now},
        eliminated=tuple(name for name in army if name not in now and name not in waiting),
        absent=tuple(unit.name for unit in lookups.armies[side].units if unit.name not in army),
        hand=lookups.deck.named(hand) if shows_hand else len(hand),
        known=lookups.deck.named(state.known[side]),
        discards=discards_of(state.decks[side]),
    )


def _status(unit: Unit, start: Unit) -> UnitStatus:
    marks = {m: getattr(unit, m) for m in MARKS if getattr(unit, m) or getattr(start, m)}
    return UnitStatus(square=unit.square, facing=unit.facing, **marks)
