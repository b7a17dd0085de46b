"""The options, the checks that they fit together, and the look-ups worked out from them."""

from collections.abc import Iterable, Sequence
from typing import cast

import attrs

from tabletop_aids.errors import OptionError
from tabletop_aids.files.nodes import MAX_PROBLEMS
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import Names, normalize_name
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance
from tabletop_aids.kernel.turns import decisions
from tabletop_aids.kernel.validators import MAX_TURNS, Whole, is_a, one_of
from tabletop_aids.surdu_skirmish import activation
from tabletop_aids.surdu_skirmish.actions import Declare, Move
from tabletop_aids.surdu_skirmish.activation import ActivationDeck, activation_deck
from tabletop_aids.surdu_skirmish.cards import ActionDeck, action_deck, deck_problems, pile_of
from tabletop_aids.surdu_skirmish.measurements import CoverNotation
from tabletop_aids.surdu_skirmish.scenario_files import Scenario, scenario, scenario_problems
from tabletop_aids.surdu_skirmish.shooting.procedure import shots_of
from tabletop_aids.surdu_skirmish.shooting.record import Shot
from tabletop_aids.surdu_skirmish.tables import OPEN, TIES, Modifier, Tables, Ties, shipped_tables
from tabletop_aids.surdu_skirmish.units import OMIT_DEFAULT, Figure, figure_name, length

TARGET_MOVING = "target moving"


@attrs.frozen(kw_only=True)
class Options:
    """The fields of `Rules`, which inherits and describes them."""

    scenario: Scenario = attrs.field(factory=scenario, validator=is_a(Scenario))
    tables: Tables = attrs.field(factory=shipped_tables, validator=is_a(Tables))
    action_deck: ActionDeck = attrs.field(factory=action_deck, validator=is_a(ActionDeck))
    activation_deck: ActivationDeck = attrs.field(
        factory=activation_deck, validator=is_a(ActivationDeck)
    )
    ties: Ties = attrs.field(default="blocked", validator=one_of(*TIES))
    turn_limit: int | None = attrs.field(default=None, validator=Whole(1, MAX_TURNS, optional=True))
    centimetres: bool = attrs.field(default=False, validator=is_a(bool), metadata=OMIT_DEFAULT)

    def __attrs_post_init__(self) -> None:
        if self.centimetres and self.scenario.places:
            raise OptionError("centimetres is for a measured table, but this scenario has places")
        problems = (
            *deck_problems(self.action_deck, self.tables),
            *scenario_problems(self.scenario, self.tables),
        )
        if problems:
            raise OptionError("\n".join(problem.message for problem in problems[:MAX_PROBLEMS]))


class Lookups:
    """The scenario by small integers: sides, places, and half squads counted across both sides.

    A `measured` table counts as one place, `""`, where all see each other and are within range
    until a distance is given.
    """

    def __init__(self, options: Options) -> None:
        self.options, self.rules = options, cast(AnyRules, options)
        scenario, tables = options.scenario, options.tables
        self.seats = tuple(force.name for force in scenario.forces)
        self.turn_limit = options.turn_limit or scenario.turn_limit
        self.action_pile = pile_of(options.action_deck)
        self.action_cards = options.action_deck.cards
        self.action_numbers = [card.number for card in self.action_cards]
        self.activation_cards = options.activation_deck.cards
        self.activation_pile = activation.activation_pile(options.activation_deck)
        self.measured = not scenario.places
        self.cover_notation = CoverNotation(tables)
        self._lay_out_places(options)

        self.half_squads = [each for force in scenario.forces for each in force.half_squads]
        self.names = [each.name for each in self.half_squads]
        self.half_squad_names = Names.of("half squad", self.names)
        self.half_squad_at = {name: at for at, name in enumerate(self.names)}
        starts = (each.place and self.place_names[each.place] for each in self.half_squads)
        self.starts = [self.place_at[place] for place in starts]
        self.qualities = [each.quality for each in self.half_squads]
        self.players = [each.player for each in self.half_squads]
        split = len(scenario.forces[0].half_squads)
        self.sides = first, second = range(split), range(split, len(self.names))
        self.side = [int(at in second) for at in range(len(self.names))]
        self.enemies: list[range] = [self.sides[1 - side] for side in self.side]
        # By the turn's parity: among equal troops, the first force leads in odd turns.
        orders = [*second, *first], [*first, *second]
        self.precedence = [activation.precedence(order, self.qualities) for order in orders]

        armed = [each.figures for each in self.half_squads]
        self.weapons = [[tables.weapon(figure.weapon) for figure in each] for each in armed]
        # Our stand-in for a tape measure: the far end of every range band is equally likely.
        bands = {band for each in self.weapons for weapon in each for band in weapon.ranges}
        self.distance_odds = self._equally_likely(bands)
        self.distance_odds_within = {
            reach: self._equally_likely(band for band in bands if band <= reach) for reach in bands
        }
        self.shooters = [
            [figure_name(f, at, "shooter") for at, f in enumerate(each)] for each in armed
        ]
        self.max_figures = max(map(len, armed))
        self.declare = [
            [Declare(figure + 1, name) for figure in range(self.max_figures)] for name in self.names
        ]
        # For each firing half squad: at a target that stands still, and at one that has moved.
        self.modifiers = [
            (_modifiers(options, quality), _modifiers(options, quality, TARGET_MOVING))
            for quality in self.qualities
        ]
        self._shots: dict[tuple[int, int, float, bool], list[Shot]] = {}

        owners = [self.seats[side] for side in self.side]
        self.decisions = decisions(owners)
        self.rolls = [
            Chance("die", seat, f"the number that {name} will act on")
            for seat, name in zip(owners, self.names, strict=True)
        ]
        self.flips = [
            (Chance("action", seat, "a shot"), Chance("action", seat, "where the hit lands"))
            for seat in owners
        ]

    def shots(self, half_squad: int, figure: int, distance: float, moving: bool) -> list[Shot]:
        """Give a figure's shots from one of the scenario's places at another, within its range."""
        key = half_squad, figure, distance, moving
        shots = self._shots.get(key)
        if shots is None:
            shooter, weapon = self.shooters[half_squad][figure], self.weapons[half_squad][figure]
            modifiers = self.modifiers[half_squad][moving]
            shots = shots_of(shooter, weapon, distance, modifiers, self.options.tables)
            self._shots[key] = shots
        return shots

    def losses(self, side: int, figures: Sequence[Sequence[Figure]]) -> int:
        """Count the figures that a side has lost, given those of every half squad."""
        return len([at for at in self.sides[side] for each in figures[at] if not each.endurance])

    def _equally_likely(self, distances: Iterable[float]) -> Odds[str]:
        names = (length(d, True) if self.options.centimetres else str(d) for d in sorted(distances))
        return Odds.from_weights(dict.fromkeys(names, 1))

    def _lay_out_places(self, options: Options) -> None:
        places = options.scenario.places
        self.places = [place.name for place in places]
        self.place_names = Names.of("place", self.places)
        self.place_at = {name: at for at, name in enumerate(self.places)}
        self.covers = [options.tables.cover(place.cover) for place in places]
        # From each place, the inches to those that it is joined to, and to those that it sees.
        self.apart: list[dict[int, float]] = [{} for _ in places]
        self.sight: list[dict[int, float]] = [{} for _ in places]
        for distance in options.scenario.distances:
            one, other = (self.place_at[self.place_names[name]] for name in distance.between)
            self.apart[one][other] = self.apart[other][one] = distance.inches
            if distance.sight:
                self.sight[one][other] = self.sight[other][one] = distance.inches
        self.moves = [
            {to: Move(self.places[to]) for to in sorted(row) if row[to] <= options.scenario.move}
            for row in self.apart
        ]
        if self.measured:
            self.places, self.place_at, self.covers = [""], {"": 0}, [OPEN]
            self.apart, self.sight, self.moves = [{}], [{0: 0}], [{}]


def _modifiers(options: Options, *automatic: str) -> tuple[Modifier, ...]:
    """Give the scenario's modifiers, and those of the `automatic` ones that the tables have."""
    keys = {normalize_name(name) for name in (*options.scenario.modifiers, *automatic)}
    return tuple(each for each in options.tables.modifiers if normalize_name(each.name) in keys)
