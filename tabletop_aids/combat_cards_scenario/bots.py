"""The ruleset's own bot, and what search asks of a position."""

import functools
import math
from collections.abc import Sequence
from random import Random

import attrs

from tabletop_aids.combat_cards_scenario import actions
from tabletop_aids.combat_cards_scenario.actions import Action, Command, Move, Play
from tabletop_aids.combat_cards_scenario.battlefield import Battlefield
from tabletop_aids.combat_cards_scenario.cards import MOVES, Card, Deed
from tabletop_aids.combat_cards_scenario.legality import Battle
from tabletop_aids.combat_cards_scenario.map import geometry
from tabletop_aids.combat_cards_scenario.map.geometry import SquareId, SquareSet
from tabletop_aids.combat_cards_scenario.map.squares import heading
from tabletop_aids.combat_cards_scenario.options import CardId, Lookups, Side, UnitId
from tabletop_aids.combat_cards_scenario.view import View
from tabletop_aids.kernel.turns import chance_from_lead

# What greedy thinks things are worth, in points of the enemy's army.
_RECOVERY = 0.3
_ADVANCE = 0.2
_SHELTER = 0.05
_DISCARD = 0.01
_PRICE = {actions.Order: 0.0, Play: 0.01, actions.Use: 0.01, Command: 0.02}
_SHOT = 2  # what a square with a shot is worth, in squares of distance


@attrs.frozen
class Greedy:
    """Does what is worth most now: the best attack, else recover, else advance, else take shelter.

    It reacts whenever it can, and keeps only its Open Fire cards and one for Opportunity Fire.
    """

    lookups: Lookups

    def __call__(self, view: View, actions: Sequence[Action], rng: Random) -> Action:
        if len(actions) == 1:
            return actions[0]
        lookups = self.lookups
        hand = [lookups.deck.index[card.name] for card in view.hand]
        acting = lookups.number.get(view.acting or "", 0)
        field = Battlefield(lookups, view.units)
        field.change_distances(view.distances)
        return _Judge(field, hand, acting, view.action, view.played).best(actions)

    def from_state(
        self, state: Battle, seat: str, actions: Sequence[Action], rng: Random
    ) -> Action:
        """Give the same move without building a view."""
        if len(actions) == 1:
            return actions[0]
        hand = state.hands[state.deciding]
        return _Judge(state.field, hand, state.acting, state.deed, state.played).best(actions)


def shortlist(view: View, legal: Sequence[Action]) -> Sequence[Action]:
    """Leave out paying for the action of a unit that is under orders, and so can act for free."""
    if not (ordered := {unit.name for unit in view.units if unit.ordered}):
        return legal
    return [
        action
        for action in legal
        if not isinstance(action, (Play, Command))
        or action.unit not in ordered
        or (isinstance(action, Command) and action.action == "Issue Orders")
    ]


def win_chance(state: Battle, side: Side) -> float:
    """Guess a side's chance at the start of a turn.

    The weights are a logistic regression on `greedy`'s games, but for that of the score: few of
    those games reach the turn limit.
    """
    field, turns_left = state.field, 1 + state.rules.turn_limit - state.turn
    ahead = (field.score(side) - field.score(1 - side)) / turns_left**2
    return chance_from_lead(_standing(state, side) - _standing(state, 1 - side) + ahead)


def _standing(state: Battle, side: Side) -> float:
    """Weigh the points that a side has lost, has in shelter, and has in a position to fire."""
    field, lookups = state.field, state.lookups
    points, threatened = -6.6 * field.losses(side), geometry.NO_SQUARES
    for unit in field.units_on(field.held[side]):
        cost = lookups.kind[unit].cost
        if unit in field.dug_in or field.in_cover(unit):
            points += 0.7 * cost
        if unit not in field.shaken and (targets := field.fire_targets(unit)):
            points += 1.8 * cost
            threatened |= targets
    if side == state.active:
        points += 0.7 * sum([lookups.kind[enemy].cost for enemy in field.units_on(threatened)])
    return points / max(1, lookups.strength[side])


@functools.cache
def _share_harmed(steps: int) -> float:
    return min(max(0.35 + 0.22 * steps, 0.03), 1)


class _Judge:
    """Puts a worth on each action of one position. A pass is worth 0.

    It knows the `field`, the seat's own `hand`, the `deed` that the `acting` unit has begun, and
    whether the active side has `played` this turn.
    """

    def __init__(
        self,
        field: Battlefield,
        hand: Sequence[CardId],
        acting: UnitId,
        deed: Deed | None,
        played: bool,
    ) -> None:
        self.field, self.lookups = field, field.lookups
        self.hand, self.acting, self.deed, self.played = hand, acting, deed, played
        self.deeds: dict[tuple[str, Deed | None], float] = {}
        self.settled: dict[UnitId, bool] = {}
        self.goal: SquareId | None = None
        self.enemies, self.range = field.enemies_of(acting), field.distances[acting]["range"]

    def best(self, actions: Sequence[Action]) -> Action:
        """Give the first of the actions that are worth most."""
        best, most = actions[0], -math.inf
        for action in actions:
            worth = self._worth(action, most)
            if worth > most:
                best, most = action, worth
        return best

    def _worth(self, action: Action, to_beat: float) -> float:
        deed: Deed | None
        # Greedy spends most of its time here, and `type` is quicker than `isinstance`.
        if type(action) is Play:
            deed = self.lookups.card[action.card].action
        elif type(action) is Move:
            return self._square(self.lookups.geometry.number[action.square], to_beat)
        elif type(action) is Command or type(action) is actions.Order:
            deed = action.action
        elif type(action) is actions.Use:
            deed = self.lookups.card[action.card].situation
        else:
            return self._other(action)
        key = action.unit, deed
        worth = self.deeds.get(key)
        if worth is None:
            worth = self.deeds[key] = self._weigh(self.lookups.number[action.unit], deed)
        return worth - _PRICE[type(action)]

    def _other(self, action: Action) -> float:
        lookups = self.lookups
        if isinstance(action, actions.Target):
            target = lookups.number[action.unit]
            return self._harm(self.acting, target, self.deed == "Assault") + 100
        if isinstance(action, actions.Face):
            square, here = lookups.geometry.square, self.field.at[self.acting]
            enemy = self._nearest(here, self.field.enemies_of(self.acting))
            turning = 50 if lookups.is_objective[here] else -100
            return turning if action.facing == heading(square[here], square[enemy]) else -200
        if isinstance(action, actions.Discard):
            return -_DISCARD if self._keeps(lookups.card[action.card]) else _DISCARD
        return 0.0

    def _keeps(self, card: Card) -> bool:
        if card.action == "Open Fire":
            return True
        if card.situation != "Opportunity Fire":
            return False
        deck = self.lookups.options.cards.deck
        return [deck[held].situation for held in self.hand].count(card.situation) == 1

    def _weigh(self, unit: UnitId, deed: Deed | None) -> float:
        field, lookups = self.field, self.lookups
        if deed == "Opportunity Fire":
            return 1 + self._harm(unit, self.acting, False)
        if deed == "Open Fire":
            return self._best_harm(unit, field.fire_targets(unit), False)
        if deed == "Issue Orders":
            return len(field.followers(unit)) - 1.5
        if deed == "Recover":
            return _RECOVERY + _SHELTER * lookups.kind[unit].cost
        if deed == "Reconnaissance":
            return 0.0 if self.played else 10.0
        if deed not in MOVES:
            return _SHELTER
        if deed == "Assault":
            length = field.distances[unit][deed] + 1
            near = lookups.geometry.within(field.at[unit], length, lookups.squares)
            if prey := near & field.enemies_of(unit):
                return 0.8 * self._best_harm(unit, prey, True)
        if unit not in self.settled:
            on_objective = lookups.is_objective[field.at[unit]]
            self.settled[unit] = on_objective or bool(field.fire_targets(unit))
        return 0.0 if self.settled[unit] else _ADVANCE + 0.01 * field.distances[unit][deed]

    def _best_harm(self, unit: UnitId, squares: SquareSet, close_combat: bool) -> float:
        return max([self._harm(unit, foe, close_combat) for foe in self.field.units_on(squares)])

    def _harm(self, unit: UnitId, target: UnitId, close_combat: bool) -> float:
        """Guess the points that an attack costs the enemy, from the steps for and against it."""
        field, harm = self.field, 0.0
        for level in field.levels(unit, close_combat):
            steps = sum(field.modifiers(unit, target, level, close_combat).values())
            harm += _share_harmed(steps) * self.lookups.kind[target].cost
        return harm

    def _nearest(self, start: SquareId, squares: SquareSet) -> SquareId:
        return min(
            geometry.members(squares),
            key=lambda at: self.lookups.distance(start, at),
            default=start,
        )

    def _square(self, at: SquareId, to_beat: float) -> float:
        """Prefer contact in an Assault; else an objective, a shot, cover, and getting nearer.

        It does not look for a shot from a square that could not be worth more than `to_beat`.
        """
        lookups, enemies = self.lookups, self.enemies
        if self.deed == "Assault" and (prey := lookups.contact(at) & enemies):
            return 20 + self._best_harm(self.acting, prey, True)
        if self.goal is None:
            wanted = lookups.objectives & ~self.field.friends_of(self.acting) or enemies
            self.goal = self._nearest(self.field.at[self.acting], wanted)
        bonus = 1.5 if lookups.is_cover[at] else 0.0
        if lookups.is_objective[at]:
            bonus += 3
        distance = lookups.distance(at, self.goal)
        if bonus + _SHOT - distance > to_beat:
            near = lookups.geometry.within(at, self.range, lookups.squares) & enemies
            if near and lookups.geometry.sees_any(at, near):
                bonus += _SHOT
        return bonus - distance
