"""The units on the map: where they can go, whom they can hit, and with what modifiers."""

from collections.abc import Iterable, Sequence

from tabletop_aids.combat_cards_scenario import options
from tabletop_aids.combat_cards_scenario.amendments import big_guns
from tabletop_aids.combat_cards_scenario.cards import MOVES, SITUATIONS, Deed
from tabletop_aids.combat_cards_scenario.map import squares
from tabletop_aids.combat_cards_scenario.map.geometry import (
    NO_SQUARES,
    SquareId,
    SquareSet,
    contains,
    members,
    only,
)
from tabletop_aids.combat_cards_scenario.map.squares import Facing, Square
from tabletop_aids.combat_cards_scenario.options import DeedSet, Lookups, Side, UnitId
from tabletop_aids.combat_cards_scenario.view import NO_CHANGES, Changes, Unit
from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel.names import pluralize

GONE: SquareId = -1
"""Where an eliminated unit or a reserve is."""

_MOVES = options.deed_set(*MOVES)
_ASSAULT, _FIRE, _RECOVER = (
    options.deed_set("Assault"),
    options.deed_set("Open Fire"),
    options.deed_set("Recover"),
)
_DIG_IN, _CONCEAL = options.deed_set("Dig In"), options.deed_set("Conceal")
_ORDERS, _RECONNAISSANCE = options.deed_set("Issue Orders"), options.deed_set("Reconnaissance")


class Battlefield:
    """Where each unit is and how it fares. All of it is public.

    `at` and `facing` have an entry for each unit, and `held` has the squares of each side's units.
    """

    def __init__(
        self, lookups: Lookups, units: Iterable[Unit], reserves: Sequence[UnitId] = ()
    ) -> None:
        """Put some of the scenario's units on the map. All others but `reserves` are eliminated."""
        self.lookups, self.reserves = lookups, reserves
        self.changes: Changes = NO_CHANGES
        self.distances = lookups.distances
        self.at: list[SquareId] = [GONE] * len(lookups.name)
        self.facing: list[Facing] = ["north"] * len(lookups.name)
        self.held: list[SquareSet] = [NO_SQUARES, NO_SQUARES]
        self.concealed: SquareSet = NO_SQUARES
        self.spotted: SquareSet = NO_SQUARES
        self.shaken: set[UnitId] = set()
        self.dug_in: set[UnitId] = set()
        self.ordered: set[UnitId] = set()
        self.acted: set[UnitId] = set()
        self.put(*units)

    def change_distances(self, changes: Changes) -> None:
        """Use the ranges and moves that house rules give some units."""
        if changes is not self.changes:
            own = zip(self.lookups.name, self.lookups.distances, strict=True)
            self.distances = [dict([*d.items(), *changes.get(n, {}).items()]) for n, d in own]
            self.changes = changes

    def put(self, *units: Unit) -> None:
        number, square, side = self.lookups.number, self.lookups.geometry.number, self.lookups.side
        for placed in units:
            unit, at = number[placed.name], square[placed.square]
            self.at[unit], self.facing[unit] = at, placed.facing
            self.held[side[unit]] |= 1 << at  # `only(at)`, inline for speed
            if placed.concealed:
                self.concealed |= 1 << at
            if placed.spotted:
                self.spotted |= 1 << at
            if placed.shaken:
                self.shaken.add(unit)
            if placed.dug_in:
                self.dug_in.add(unit)
            if placed.ordered:
                self.ordered.add(unit)
            if placed.acted:
                self.acted.add(unit)

    def units(self) -> tuple[Unit, ...]:
        """Describe the units that are on the map. This is the inverse of `put`."""
        build = self.lookups.unit_view
        marked = self.shaken.union(self.dug_in, self.ordered, self.acted)
        if where := self.concealed | self.spotted:
            marked.update(self.units_on(where))
        return tuple(
            [
                build(
                    unit,
                    at,
                    self.facing[unit],
                    unit in self.shaken,
                    unit in self.dug_in,
                    contains(self.concealed, at),
                    contains(self.spotted, at),
                    unit in self.ordered,
                    unit in self.acted,
                )
                if unit in marked
                else build(unit, at, self.facing[unit])
                for unit, at in enumerate(self.at)
                if at != GONE
            ]
        )

    def copy(self) -> "Battlefield":
        twin = Battlefield.__new__(Battlefield)
        twin.lookups, twin.reserves = self.lookups, self.reserves
        twin.changes, twin.distances = self.changes, self.distances
        twin.at, twin.facing, twin.held = self.at.copy(), self.facing.copy(), self.held.copy()
        twin.concealed, twin.spotted = self.concealed, self.spotted
        twin.shaken, twin.dug_in = self.shaken.copy(), self.dug_in.copy()
        twin.ordered, twin.acted = self.ordered.copy(), self.acted.copy()
        return twin

    # What a unit can do

    def possible_deeds(self, unit: UnitId, among: DeedSet) -> DeedSet:
        """Give the deeds `among` some that a unit can begin in its own turn, and then finish."""
        # Listing actions spends most of its time here.
        wanted, deeds = self.lookups.can[unit] & among, options.NO_DEEDS
        if unit in self.shaken:
            return options.NO_DEEDS if unit in self.acted else wanted & _RECOVER
        if wanted & _ORDERS and self.followers(unit):
            deeds |= _ORDERS
        if wanted & _RECONNAISSANCE and self.targets(unit, "Reconnaissance"):
            deeds |= _RECONNAISSANCE
        if unit in self.acted:
            return deeds
        if self._can_surely_move(unit):
            deeds |= _MOVES
        else:
            lengths = self.distances[unit]
            deeds |= options.deed_set(*[move for move in MOVES if self.reach(unit, lengths[move])])
            if self.targets(unit, "Assault"):
                deeds |= _ASSAULT
        if wanted & _FIRE and self.fire_targets(unit):
            deeds |= _FIRE
        if self.lookups.is_cover[self.at[unit]]:
            if wanted & _CONCEAL and not self.is_concealed(unit):
                deeds |= _CONCEAL
        elif unit not in self.dug_in:
            deeds |= _DIG_IN
        return deeds & wanted

    def _can_surely_move(self, unit: UnitId) -> bool:
        """Say, without searching for a path, that every kind of move has a way to finish."""
        lookups, here = self.lookups, self.at[unit]
        if here in lookups.bunker_protection:  # a unit in a bunker can always turn
            return True
        near = lookups.contact(here)
        empty = near & ~(self.held[0] | self.held[1])
        if not empty:
            return False
        # An enemy next to the unit may bar the way to a free diagonal square.
        enemies_near = near & self.held[1 - lookups.side[unit]]
        return not enemies_near or lookups.offers_dead_ends

    def reach(self, unit: UnitId, move: int) -> SquareSet:
        """Give the squares on which a unit's move of some length can end."""
        lookups = self.lookups
        ways = lookups.geometry.reach(self.at[unit], move, self.enemies_of(unit), lookups.squares)
        return ways & ~self.friends_of(unit)

    def targets(self, unit: UnitId, deed: Deed | None) -> SquareSet:
        """Give the squares of the enemies that a unit's deed can be aimed at."""
        lookups, here = self.lookups, self.at[unit]
        if deed == "Assault":
            return self.enemies_of(unit) & lookups.contact(here)
        if deed == "Reconnaissance":
            return self.enemies_of(unit) & lookups.geometry.sight(here) & ~self.spotted
        if deed in ("Open Fire", "Opportunity Fire"):
            return self.fire_targets(unit)
        return NO_SQUARES

    def can_target(self, unit: UnitId, target: UnitId, deed: Deed | None) -> bool:
        there = self.at[target]
        return there != GONE and contains(self.targets(unit, deed), there)

    def fire_targets(self, unit: UnitId) -> SquareSet:
        lookups, here = self.lookups, self.at[unit]
        zone = lookups.fire_zone(here, self.distances[unit]["range"], self.facing[unit])
        found = zone & self.held[1 - lookups.side[unit]]
        if found & self.concealed:
            near = lookups.geometry.within(here, lookups.concealment, lookups.squares)
            found &= near | ~self.concealed
        return found

    def followers(self, leader: UnitId) -> list[UnitId]:
        """List the units that a leader's orders would reach, and that have any use for them."""
        lookups, at = self.lookups, self.at
        near = lookups.geometry.within(at[leader], lookups.orders_reach, lookups.squares)
        friends = self.units_on(near & self.friends_of(leader) & ~only(at[leader]))
        return [unit for unit in friends if unit not in self.acted and unit not in self.ordered]

    # Where a unit is, and how it fares

    def friends_of(self, unit: UnitId) -> SquareSet:
        """Give the squares that a unit's side holds, including its own."""
        return self.held[self.lookups.side[unit]]

    def enemies_of(self, unit: UnitId) -> SquareSet:
        return self.held[1 - self.lookups.side[unit]]

    def in_cover(self, unit: UnitId) -> bool:
        """Say whether a unit is in woods or a building."""
        return self.lookups.is_cover[self.at[unit]]

    def is_concealed(self, unit: UnitId) -> bool:
        return contains(self.concealed, self.at[unit])

    def is_spotted(self, unit: UnitId) -> bool:
        return contains(self.spotted, self.at[unit])

    def units_on(self, where: SquareSet) -> list[UnitId]:
        return list(map(self.at.index, members(where)))

    def in_bunker(self, unit: UnitId) -> bool:
        """Say whether a unit is in a building, under the house-to-house rules."""
        return self.at[unit] in self.lookups.bunker_protection

    def is_fit(self, unit: UnitId) -> bool:
        """Say whether a unit is on the table and not shaken."""
        return self.at[unit] != GONE and unit not in self.shaken

    # Combat

    def levels(self, unit: UnitId, close_combat: bool) -> tuple[int, ...]:
        """Give the level of each attack that a unit makes."""
        kind = self.lookups.kind[unit]
        return kind.close_combat if close_combat else (kind.firepower or 0,)

    def modifiers(
        self, unit: UnitId, target: UnitId, level: int, close_combat: bool
    ) -> dict[str, int]:
        """Give each circumstance that moves an attack's result, with its steps."""
        lookups, here, there = self.lookups, self.at[unit], self.at[target]
        chart = lookups.options.charts.modifiers
        protection = max(lookups.kind[target].protection, lookups.bunker_protection.get(there, 0))
        found = {}
        if level <= protection:
            found["outmatched"] = chart.outmatched
        elif lookups.options.big_guns and big_guns(
            level,
            protection,
            lookups.distance(here, there),
            self.distances[unit]["range"],
            close_combat=close_combat,
        ):
            found["big_guns"] = 1
        if target in self.shaken:
            found["shaken"] = chart.shaken
        if self.is_spotted(target):
            found["spotted"] = chart.spotted
        if close_combat:
            return found
        if self.in_cover(target):
            found["cover"] = chart.cover
        if target in self.dug_in:
            found["dug_in"] = chart.dug_in
        column, row = lookups.geometry.square[here]
        to_column, to_row = lookups.geometry.square[there]
        # A shot that flies the way the target faces has come from behind it.
        if squares.within_arc(squares.STEPS[self.facing[target]], to_column - column, to_row - row):
            found["rear"] = chart.rear
        return found

    def retreat(self, unit: UnitId, enemy: UnitId, move: int) -> SquareId | None:
        """Give the square furthest from an enemy that a unit can fall back to, if any is further.

        Entering a bunker takes an action, so no unit falls back into one.
        """
        lookups = self.lookups
        square, threat = lookups.geometry.square, self.at[enemy]

        def safety(at: SquareId) -> tuple[float, float]:
            return lookups.distance(threat, at), squares.measure(square[threat], square[at], False)

        here = self.at[unit]
        best = max(members(self.reach(unit, move) & ~lookups.bunkers), key=safety, default=here)
        return best if safety(best)[0] > safety(here)[0] else None

    def losses(self, side: Side) -> int:
        lookups, at = self.lookups, self.at
        fallen = [lookups.kind[unit].cost for unit in lookups.units_of[side] if at[unit] == GONE]
        if self.reserves:
            fallen += [-lookups.kind[u].cost for u in self.reserves if lookups.side[u] == side]
        return lookups.armies[side].lost + sum(fallen)

    def score(self, side: Side, enemy_losses: int | None = None) -> int:
        """Count the enemy's losses, and the points of the objectives that a side stands on."""
        held = (self.held[side] & self.lookups.objectives).bit_count()
        destroyed = self.losses(1 - side) if enemy_losses is None else enemy_losses
        return destroyed + held * self.lookups.options.scenario.objective_points

    # Changes

    def place(self, unit: UnitId, at: SquareId) -> None:
        """Put a unit on another square, or take it off. It stops being dug in or concealed."""
        side, here = self.lookups.side[unit], only(self.at[unit])
        there = NO_SQUARES if at == GONE else only(at)
        self.held[side] = (self.held[side] & ~here) | there
        if self.spotted & here:
            self.spotted = (self.spotted & ~here) | there
        self.concealed &= ~here
        self.dug_in.discard(unit)
        self.at[unit] = at

    def conceal(self, unit: UnitId) -> None:
        self.concealed |= only(self.at[unit])

    def spot(self, unit: UnitId) -> None:
        self.spotted |= only(self.at[unit])
        self.reveal(unit)

    def reveal(self, unit: UnitId) -> None:
        self.concealed &= ~only(self.at[unit])

    def turn_to(self, unit: UnitId, at: SquareId) -> None:
        square = self.lookups.geometry.square
        self.facing[unit] = squares.heading(square[self.at[unit]], square[at])

    def end_turn(self) -> None:
        """Clear the marks that last one turn."""
        self.spotted = NO_SQUARES
        self.ordered.clear()
        self.acted.clear()


# Which rule forbids what the `Battlefield` has ruled out. Each branch tests its own condition. For
# a restriction without a branch, these give `None`, and the player gets the general refusal.


def off_table(field: Battlefield, unit: UnitId) -> IllegalAction:
    if unit in field.reserves:
        return IllegalAction("in-reserve", f"{field.lookups.name[unit]} is still in reserve")
    return IllegalAction("eliminated", f"{field.lookups.name[unit]} has been eliminated")


def unfit(field: Battlefield, unit: UnitId, deed: Deed) -> IllegalAction | None:
    """Say why a unit's type or condition rules a deed out, if it does."""
    name, kind = field.lookups.name[unit], field.lookups.kind[unit]
    if not kind.can(deed):
        return IllegalAction("wrong-unit-type", f"{kind.name} cannot use {deed}")
    if unit in field.shaken and deed != "Recover":
        return IllegalAction("shaken", f"{name} is shaken, and can only Recover")
    if unit in field.acted and deed not in SITUATIONS:
        return IllegalAction("already-acted", f"{name} has had its action this turn")
    return None


def cannot_begin(field: Battlefield, unit: UnitId, deed: Deed) -> IllegalAction | None:
    lookups, name = field.lookups, field.lookups.name[unit]
    if refusal := unfit(field, unit, deed):
        return refusal
    if deed in MOVES and not field.reach(unit, field.distances[unit][deed]):
        return IllegalAction("hemmed-in", f"{name} has no square to move to")
    if deed == "Recover" and unit not in field.shaken:
        return IllegalAction("not-shaken", f"{name} is not shaken")
    if deed == ("Dig In" if field.in_cover(unit) else "Conceal"):
        verb = "cannot Dig In inside" if deed == "Dig In" else "can Conceal itself only in"
        return IllegalAction("wrong-terrain", f"{name} {verb} woods or a building")
    if deed == "Dig In" and unit in field.dug_in:
        return IllegalAction("already-so", f"{name} is dug in already")
    if deed == "Conceal" and field.is_concealed(unit):
        return IllegalAction("already-so", f"{name} is concealed already")
    if deed == "Issue Orders" and not field.followers(unit):
        near = pluralize(lookups.orders_reach, "square")
        return IllegalAction("no-target", f"no friend within {near} of {name} needs orders")
    if deed == "Reconnaissance" and not field.targets(unit, deed):
        return IllegalAction("no-target", f"{name} sees no enemy that is not yet spotted")
    if deed == "Open Fire" and not field.fire_targets(unit):
        arc = f" to the {field.facing[unit]}" if field.in_bunker(unit) else ""
        within = pluralize(field.distances[unit]["range"], "square")
        return IllegalAction("no-target", f"{name} sees no enemy to shoot at within {within}{arc}")
    return None


def cannot_stand(field: Battlefield, square: Square) -> IllegalAction | None:
    lookups, geometry = field.lookups, field.lookups.geometry
    if (at := geometry.number.get(square)) is None:
        return IllegalAction("off-board", f"{square} is off the board")
    if not contains(geometry.ground, at):
        return IllegalAction("square-filled", f"an obstacle fills {square}")
    if at in field.at:
        message = f"{lookups.name[field.at.index(at)]} is on {square}, and a square holds one unit"
        return IllegalAction("square-filled", message)
    return None


def cannot_reach(
    field: Battlefield, unit: UnitId, square: Square, deed: Deed | None
) -> IllegalAction | None:
    if refusal := cannot_stand(field, square):
        return refusal
    lookups, at = field.lookups, field.lookups.geometry.number[square]
    move, length = field.distances[unit][deed], lookups.distance(field.at[unit], at)
    goes = f"{deed} goes {pluralize(move, 'square')}"
    if length > move:
        return IllegalAction("too-far", f"{goes}, but {square} is {length:.4g} away")
    if not contains(field.reach(unit, move), at):
        way = (
            f"{goes}, but the way round obstacles or enemies to {square} is longer"
            if lookups.squares
            else f"{deed} goes in a straight line, but obstacles or enemies bar the way to {square}"
        )
        return IllegalAction("way-blocked", way)
    return None


def cannot_target(
    field: Battlefield, unit: UnitId, target: UnitId, deed: Deed | None
) -> IllegalAction | None:
    lookups, geometry = field.lookups, field.lookups.geometry
    name, other = lookups.name[unit], lookups.name[target]
    here, there = field.at[unit], field.at[target]
    if lookups.side[target] == lookups.side[unit]:
        return IllegalAction("not-an-enemy", f"{other} is your own unit")
    if there == GONE:
        return off_table(field, target)
    if deed == "Assault" and not contains(lookups.contact(here), there):
        return IllegalAction(
            "no-contact", f"{name} must be one clear step from {other} to fight in close combat"
        )
    if deed != "Assault" and (blocker := geometry.blocker(here, there)) is not None:
        return IllegalAction(
            "out-of-sight", f"{geometry.square[blocker]} blocks the line from {name} to {other}"
        )
    if deed == "Reconnaissance" and field.is_spotted(target):
        return IllegalAction("already-so", f"{other} is spotted already")
    return _no_shot(field, unit, target) if deed in ("Open Fire", "Opportunity Fire") else None


def _no_shot(field: Battlefield, unit: UnitId, target: UnitId) -> IllegalAction | None:
    lookups, here, there = field.lookups, field.at[unit], field.at[target]
    name, other, facing = lookups.name[unit], lookups.name[target], field.facing[unit]
    length = lookups.distance(here, there)
    away = f"{other} is {length:.4g} away"
    if length > (most := field.distances[unit]["range"]):
        return IllegalAction("out-of-range", f"{name}'s range is {most}, but {away}")
    if field.in_bunker(unit) and not contains(lookups.geometry.arc(here, facing), there):
        return IllegalAction(
            "out-of-arc",
            f"{name} faces {facing} in its building, and {other} is outside its 90-degree arc",
        )
    if field.is_concealed(target) and length > lookups.concealment:
        return IllegalAction(
            "concealed",
            f"{away} and concealed, so it can be shot at only from within "
            f"{pluralize(lookups.concealment, 'square')}",
        )
    return None
