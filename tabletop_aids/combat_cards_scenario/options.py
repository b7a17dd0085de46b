"""The options of a battle, their checks, and the look-up tables that are worked out from them."""

import contextlib
import functools
from collections.abc import Sequence
from typing import Any, Self, TypeAlias, get_args

import attrs

from tabletop_aids.combat_cards_scenario import actions, amendments, cards, scenario_files, units
from tabletop_aids.combat_cards_scenario.actions import Action, Command, Order
from tabletop_aids.combat_cards_scenario.cards import Cards, Charts, shipped_cards, shipped_charts
from tabletop_aids.combat_cards_scenario.map import geometry
from tabletop_aids.combat_cards_scenario.map.board import TERRAIN_NAMES
from tabletop_aids.combat_cards_scenario.map.geometry import SquareId, SquareSet
from tabletop_aids.combat_cards_scenario.map.squares import COMPASS, Facing, measure
from tabletop_aids.combat_cards_scenario.scenario_files import Scenario
from tabletop_aids.combat_cards_scenario.units import UnitType, UnitTypes
from tabletop_aids.combat_cards_scenario.view import Unit
from tabletop_aids.errors import IllegalAction, OptionError
from tabletop_aids.kernel.names import Names
from tabletop_aids.kernel.pending import Chance
from tabletop_aids.kernel.pile import Pile
from tabletop_aids.kernel.turns import decisions
from tabletop_aids.kernel.validators import MAX_TURNS, Whole, is_a

MAX_IN_HAND = 20

_SWITCH = is_a(bool)


def _if_the_scenario_asks(amendment: str) -> Any:
    def asks(options: "Options") -> bool:
        return amendment in getattr(options.scenario, "amendments", ())

    return attrs.Factory(asks, takes_self=True)


@attrs.frozen(kw_only=True)
class Options:
    """The fields of `Rules`, which describes them."""

    scenario: Scenario = attrs.field(factory=scenario_files.scenario, validator=is_a(Scenario))
    cards: Cards = attrs.field(factory=shipped_cards, validator=is_a(Cards))
    unit_types: UnitTypes = attrs.field(factory=units.shipped_unit_types, validator=is_a(UnitTypes))
    charts: Charts = attrs.field(factory=shipped_charts, validator=is_a(Charts))
    commands: bool = attrs.field(default=True, validator=_SWITCH)
    discarding: bool = attrs.field(default=True, validator=_SWITCH)
    squares: bool = attrs.field(default=True, validator=_SWITCH)
    scouts: bool = attrs.field(default=_if_the_scenario_asks("scouts"), validator=_SWITCH)
    big_guns: bool = attrs.field(default=_if_the_scenario_asks("big_guns"), validator=_SWITCH)
    house_to_house: bool = attrs.field(
        default=_if_the_scenario_asks("house_to_house"), validator=_SWITCH
    )
    cavalry: bool = attrs.field(default=_if_the_scenario_asks("cavalry"), validator=_SWITCH)
    cavalry_commands: bool = attrs.field(default=False, validator=_SWITCH)
    reactions: bool = attrs.field(default=True, validator=_SWITCH)
    hand_size: int = attrs.field(default=6, validator=Whole(1, MAX_IN_HAND))
    turn_limit: int = attrs.field(default=24, validator=Whole(1, MAX_TURNS))

    def __attrs_post_init__(self) -> None:
        if len(self.cards) <= self.hand_size:
            raise OptionError(
                f"a deck of {len(self.cards)} is too small for a hand of {self.hand_size}: at "
                "least one more card is needed for combat results"
            )
        results = Names.of("result", (result.name for result in self.charts.results))
        for card in self.cards.deck:
            try:
                results.option(card.result)
            except OptionError as error:
                message = f"the card {card.name} does not fit the charts: {error}"
                raise OptionError(message) from None
        # An owner's unit types need not fit the default scenario, only to check a roster.
        if self.scenario is not scenario_files.scenario():
            self._check_armies()

    def _check_armies(self) -> None:
        kinds = units.fielded(self.unit_types, self.scouts, self.cavalry)
        scenario_files.check_armies(self.scenario, kinds, self.commands)


# While a battle is played, small integers stand for sides, units, cards and deeds.

Side: TypeAlias = int
"""A seat's index in `SEATS`: 0 for blue and 1 for red. The other side is `1 - side`."""
UnitId: TypeAlias = int
"""A unit's index in the scenario, counting blue's units first."""
CardId: TypeAlias = int
"""A card's index in `Cards.deck`."""
DeedSet: TypeAlias = int
"""A set of actions and situations, with one bit for each. `|` and `&` work as they do for sets."""

NO_DEEDS: DeedSet = 0

# `None` is a card's missing action or situation, which is in no set.
_BITS: dict[cards.Deed | None, DeedSet] = {None: NO_DEEDS} | {
    deed: 1 << index for index, deed in enumerate(get_args(cards.Deed))
}


def deed_set(*deeds: cards.Deed | None) -> DeedSet:
    return sum({_BITS[deed] for deed in deeds})


DECISIONS = decisions(cards.SEATS)
TOSS = Chance("coin", None, "who goes first")
DRAWS = {
    phase: tuple(Chance(seat, seat, reason) for seat in cards.SEATS)
    for phase, reason in (
        ("set_up", "opening hand"),
        ("refill", "refilling the hand"),
        ("combat", "combat result"),
    )
}
PASS = actions.Pass()
FACES = {facing: actions.Face(facing) for facing in COMPASS}

_MAX_KEPT = 20_000
_MAX_LISTS_KEPT = 4000


class Lookups:
    """The options as tables that are indexed by the numbers of sides, units, cards and squares.

    `offers_dead_ends` is true for version 1 of the rules, in which a unit may begin a move
    although enemies bar the way to its only free square. The `absent` units are left out.
    """

    def __init__(self, options: Options, offers_dead_ends: bool, absent: Sequence[str]) -> None:
        self.options, self.offers_dead_ends, self.absent = options, offers_dead_ends, absent
        self.amendments = tuple(name for name in cards.AMENDMENTS if getattr(options, name))
        self._index_units(options)
        self._index_squares(options)
        self._index_cards(options)
        self.fire_zone = functools.lru_cache(_MAX_KEPT)(self._fire_zone)
        self.distance = functools.lru_cache(_MAX_KEPT)(self._distance)
        self.commands_for = functools.cache(self._commands_for)
        self.orders_for = functools.cache(self._orders_for)
        self.moves_to = functools.lru_cache(_MAX_LISTS_KEPT)(self._moves_to)
        self.unit_view = functools.lru_cache(_MAX_KEPT)(self._unit_view)

    def __reduce__(self) -> tuple[Any, ...]:
        # The caches cannot be pickled.
        return Lookups, (self.options, self.offers_dead_ends, self.absent)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _index_units(self, options: Options) -> None:
        types = units.fielded(
            options.unit_types, options.scouts, options.cavalry, options.cavalry_commands
        )
        self.armies = armies = options.scenario.blue, options.scenario.red
        placed = scenario_files.units_at_start(options.scenario)
        self.units = [
            attrs.evolve(unit, kind=types[unit.kind].name)
            for unit in placed
            if unit.name not in self.absent
        ]
        self.side = [cards.SEATS.index(unit.seat) for unit in self.units]
        self.name = [unit.name for unit in self.units]
        self.number = {name: unit for unit, name in enumerate(self.name)}
        self.unit_names = Names.of("unit", self.name)
        self.kind = [types[unit.kind] for unit in self.units]
        self.unit_types = tuple(dict.fromkeys(self.kind))
        moves = cards.move_lengths(options.charts).items()
        self.distances: list[dict[str | None, int]] = [
            dict([*moves, ("range", options.charts.squares(kind.range) if kind.range else 0)])
            for kind in self.kind
        ]
        waiting = {unit.name for army in armies for unit in army.units if unit.reserve}
        self.reserves = tuple(unit for unit, name in enumerate(self.name) if name in waiting)
        self.on_table = [unit for unit in self.units if unit.name not in waiting]
        self.can = [deed_set(*filter(kind.can, get_args(cards.Deed))) for kind in self.kind]
        self.command_costs = [command_costs(kind) for kind in self.kind]
        self.target = [actions.Target(name) for name in self.name]
        self.units_of = [[u for u, of in enumerate(self.side) if of == side] for side in (0, 1)]
        self.strength = [
            army.lost + sum(self.kind[unit].cost for unit in own)
            for army, own in zip(armies, self.units_of, strict=True)
        ]
        self.commands = [
            amendments.army_type(army.army_type).commands if options.commands else 0
            for army in armies
        ]

    def _index_squares(self, options: Options) -> None:
        charts, distances = options.charts, options.charts.distances
        self.geometry = board = geometry.geometry_of(options.scenario.board.rows)
        self.squares = options.squares
        self.orders_reach = charts.squares(distances.issue_orders)
        self.concealment = charts.squares(distances.concealment)
        self.objectives = board.set_of(options.scenario.objectives)
        self.is_cover = [geometry.contains(board.cover, at) for at in range(len(board.square))]
        self.is_objective = [
            geometry.contains(self.objectives, at) for at in range(len(board.square))
        ]
        self.bunkers = board.buildings if options.house_to_house else geometry.NO_SQUARES
        self.bunker_protection = {
            at: amendments.building_protection(TERRAIN_NAMES[board.symbols[at]])
            for at in geometry.members(self.bunkers)
        }
        self.contact = functools.cache(
            lambda at: board.reach(at, 1, geometry.NO_SQUARES, self.squares)
        )
        self.move = [actions.Move(square) for square in board.square]

    def _index_cards(self, options: Options) -> None:
        deck = options.cards.deck
        results = Names("result", {each.name: at for at, each in enumerate(options.charts.results)})
        self.card = {card.name: card for card in deck}
        self.card_names = Names.of("card", (card.name for card in deck))
        self.deck = Pile({card.name: card.copies for card in deck})
        self.action_set = [deed_set(card.action) for card in deck]
        self.situation_set = [deed_set(card.situation) for card in deck]
        self.result = [results[card.result] for card in deck]
        self.may_discard = {
            played: amendments.may_discard(played=played, discarding=options.discarding)
            for played in (False, True)
        }
        self.discard = [actions.Discard(card.name) for card in deck]
        self.play = [[actions.Play(card.name, unit) for card in deck] for unit in self.name]
        self.use = [[actions.Use(card.name, unit) for card in deck] for unit in self.name]

    def _fire_zone(self, start: SquareId, reach: int, facing: Facing) -> SquareSet:
        zone = self.geometry.within(start, reach, self.squares) & self.geometry.sight(start)
        return (
            zone & self.geometry.arc(start, facing)
            if geometry.contains(self.bunkers, start)
            else zone
        )

    def _distance(self, start: SquareId, end: SquareId) -> float:
        return measure(self.geometry.square[start], self.geometry.square[end], self.squares)

    def _commands_for(self, unit: UnitId, deeds: DeedSet, commands: int) -> Sequence[Action]:
        return tuple(
            Command(deed, self.name[unit])
            for deed, cost in self.command_costs[unit].items()
            if deeds & _BITS[deed] and cost <= commands
        )

    def _orders_for(self, unit: UnitId, deeds: DeedSet) -> Sequence[Action]:
        return tuple(
            Order(deed, self.name[unit]) for deed in cards.UNIT_ACTIONS if deeds & _BITS[deed]
        )

    def _moves_to(self, squares: SquareSet) -> tuple[Action, ...]:
        return tuple([self.move[at] for at in geometry.members(squares)])

    def _unit_view(self, unit: UnitId, at: SquareId, facing: Facing, *marks: bool) -> Unit:
        seat, square = cards.SEATS[self.side[unit]], self.geometry.square[at]
        kind = self.kind[unit].name
        return Unit(self.name[unit], seat, kind, square, facing, *marks or [False] * 3)


@functools.lru_cache(256)
def command_costs(kind: UnitType) -> dict[cards.Deed, int]:
    costs = {}
    for deed in get_args(cards.Deed):
        with contextlib.suppress(IllegalAction):
            costs[deed] = amendments.command_cost(kind, deed)
    return costs
