"""The ruleset's own bot, and what search asks of a position."""

import math
from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from tabletop_aids.kernel.turns import chance_from_lead
from tabletop_aids.surdu_skirmish.actions import Action, Declare, Fire, Move
from tabletop_aids.surdu_skirmish.legality import Board
from tabletop_aids.surdu_skirmish.options import Lookups
from tabletop_aids.surdu_skirmish.tables import through_cover
from tabletop_aids.surdu_skirmish.units import COSTS, Figure, standing
from tabletop_aids.surdu_skirmish.view import View

_STUN_WORTH = 0.3


def shortlist(actions: Sequence[Action]) -> Sequence[Action]:
    """Keep one order of declaring, figure by figure, and fire only once all have declared."""
    if shots := _next_shots(actions):
        return [*shots, *[action for action in actions if not isinstance(action, Declare | Fire)]]
    return actions


def _next_shots(actions: Sequence[Action]) -> list[Declare]:
    """Give the shots of the first figure that has any. Shots are listed figure by figure."""
    shots: list[Declare] = []
    for action in actions:
        if isinstance(action, Declare):
            if shots and action.figure != shots[0].figure:
                break
            shots.append(action)
    return shots


def win_chance(state: Board, side: int) -> float:
    """Guess a side's chance as a turn starts, by a logistic regression on `greedy`'s games."""
    return chance_from_lead(_strength(state, side) - _strength(state, 1 - side))


def _strength(state: Board, side: int) -> float:
    lookups, left = state.lookups, state.left
    half_squads = lookups.sides[side]
    figures = [figure for at in half_squads for figure in state.figures[at] if figure.endurance]
    endurance = sum([figure.endurance for figure in figures])
    covered = sum([left[at] for at in half_squads if lookups.covers[state.places[at]].protects])
    count = len(figures) or 1
    return 2.7 * math.log(count) + 2.8 * math.log(endurance or 1) + 0.8 * covered / count


class _Seen(NamedTuple):
    """The fields of a `Board` that `Greedy` reads, as a view gives them."""

    active: int
    places: Sequence[int]
    moving: Sequence[bool]
    figures: Sequence[Sequence[Figure]]
    reserves: Collection[int]


class Greedy:
    """Fire each figure where it should do most harm. With no shot, close in, unless ahead."""

    def __init__(self, lookups: Lookups) -> None:
        self._lookups = lookups
        self._harms: dict[tuple[int, int, int, int, bool], float] = {}
        self._steps = [_steps_from(start, lookups.moves) for start in range(len(lookups.places))]

    def __call__(self, view: View, actions: Sequence[Action], rng: Random) -> Action:
        lookups, units = self._lookups, view.half_squads
        seen = _Seen(
            lookups.half_squad_at[view.active or ""],
            [lookups.place_at[unit.place] for unit in units],
            [unit.moving for unit in units],
            [unit.figures for unit in units],
            [at for at, unit in enumerate(units) if unit.reserve],
        )
        return self.from_state(seen, str(view.seat), actions, rng)

    def from_state(
        self, state: Board | _Seen, seat: str, actions: Sequence[Action], rng: Random
    ) -> Action:
        """Give the same move without building a view."""
        shots = _next_shots(actions)
        if not shots:
            return self._move(state, actions)
        if len(shots) == 1:
            return shots[0]
        active, places, moving = state.active, state.places, state.moving
        best, most = shots[0], -1.0
        for shot in shots:
            target = self._lookups.half_squad_at[shot.target]
            key = (active, shot.figure - 1, places[active], places[target], moving[target])
            harm = self._harms.get(key)
            if harm is None:
                harm = self._harms[key] = self._expected_harm(*key)
            if harm > most:
                best, most = shot, harm
        return best

    def _move(self, state: Board | _Seen, actions: Sequence[Action]) -> Action:
        if len(actions) == 1:
            return actions[0]
        lookups, figures = self._lookups, state.figures
        moves = [action for action in actions if isinstance(action, Move)]
        side = lookups.side[state.active]
        if not moves or lookups.losses(side, figures) < lookups.losses(1 - side, figures):
            return actions[-1]  # fire, or else hold
        enemies = (at for at in lookups.enemies[state.active] if at not in state.reserves)
        foes = [state.places[at] for at in enemies if standing(figures[at])]

        def rank(move: Move) -> tuple[float, int]:
            place = lookups.place_at[move.place]
            nearest = min(self._steps[place].get(foe, math.inf) for foe in foes)
            return nearest, -len(lookups.covers[place].protects)

        return min(moves, key=rank)

    def _expected_harm(
        self, active: int, figure: int, here: int, there: int, moving: bool
    ) -> float:
        """Weigh one shot by the endurance that it should cost, from a whole deck."""
        options, lookups = self._lookups.options, self._lookups
        cards, weapon = options.action_deck.cards, lookups.weapons[active][figure]
        shot, *_ = lookups.shots(active, figure, lookups.sight[here][there], moving)
        cover, power = lookups.covers[there], weapon.penetration
        wounds = (
            through_cover(card.wound, power, cover.protection_at(card.location), options.ties)
            for card in cards
        )
        hits = sum(card.hits(shot.column) for card in cards)
        return hits * math.fsum(COSTS[wound] or _STUN_WORTH for wound in wounds)


def _steps_from(start: int, moves: Sequence[dict[int, Move]]) -> dict[int, int]:
    """Count the moves to each place that can be reached."""
    steps, queue = {start: 0}, [start]
    for place in queue:
        for onward in moves[place]:
            if onward not in steps:
                steps[onward] = steps[place] + 1
                queue.append(onward)
    return steps
