"""The ruleset's own bot, and what search asks of a position."""

import math
from collections.abc import Mapping, Sequence
from random import Random

from tabletop_aids.battle_of_berlin.actions import Action, AttackActions, Capture, Discard, Play
from tabletop_aids.battle_of_berlin.cards import GermanCard, RussianCard, Stage
from tabletop_aids.battle_of_berlin.legality import Board
from tabletop_aids.battle_of_berlin.view import View
from tabletop_aids.kernel.turns import chance_from_lead


def greedy(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Discard the card that is weakest now, draw first, then capture as cheaply as possible.

    Among equal payments it takes the strongest target.
    """
    if len(actions) == 1:
        return actions[0]
    me = view.player(view.active)
    hand = {card.name: card for card in view.hand}
    germans = {card.name: card for card in view.front_row + view.city_row + view.objectives}
    return _choose(actions, hand, germans, (me.stage, len(me.front_line), len(me.city_defense)))


def greedy_from_state(state: Board, seat: str, actions: Sequence[Action], rng: Random) -> Action:
    """Give `greedy`'s move without building a view."""
    lookups = state.lookups
    standing = lookups.standing_at[len(state.captured[state.active])]
    return _choose(actions, lookups.russian, lookups.german, standing)


def _choose(
    actions: Sequence[Action],
    russians: Mapping[str, RussianCard],
    germans: Mapping[str, GermanCard],
    standing: tuple[Stage, int, int],
) -> Action:
    if type(actions) is AttackActions:
        actions = list(actions.cheapest())
    elif len(actions) == 1:
        return actions[0]

    def rank(action: Action) -> tuple[int, int, int]:
        if isinstance(action, Capture):
            paid = sum([russians[name].force or 0 for name in action.cards])
            return 1, paid, -germans[action.target].force
        if isinstance(action, Discard):
            card = russians[action.card]
            useless = card.forbidden(*standing)
            return card.draw or 0, 0 if useless else card.force or 0, card.force or 0
        return (0 if isinstance(action, Play) else 2), 0, 0

    return min(actions, key=rank)


def win_chance(state: Board, player: int) -> float:
    """Guess a player's chance at the start of a turn. A lead counts for more, the nearer the end.

    The weights are a logistic regression on `greedy`'s games.
    """
    to_go = 2 * state.lookups.finish - len(state.captured[0]) - len(state.captured[1])
    lead = _standing(state, player) - _standing(state, 1 - player)
    return chance_from_lead(2.6 * lead / math.sqrt(to_go))


def _standing(state: Board, player: int) -> float:
    """Count a player's captures, and what his hand and the move are worth in captures."""
    options, lookups = state.options, state.lookups
    progress, usual = len(state.captured[player]), lookups.mean_force
    force_of = lookups.force_at[progress]
    hand = [1.4 if card in lookups.play else force_of[card] / usual for card in state.hands[player]]
    hand.sort(reverse=True)
    kept = max(1, options.hand_limit - options.draw)  # the next draw crowds out the rest
    standing = progress + 0.56 * sum(hand[:kept]) + 0.05 * sum(hand[kept:])
    if player != state.active:
        return standing
    left_over = state.rows.get(lookups.stage_at[progress], ())
    toughness = sum([lookups.german[name].force / usual - 1 for name in left_over])
    return standing + 1.2 - 0.27 * toughness
