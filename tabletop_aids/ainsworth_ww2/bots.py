"""The ruleset's own bot, and what search asks of a position."""

import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeAlias

from tabletop_aids.ainsworth_ww2 import actions, sides
from tabletop_aids.ainsworth_ww2.actions import Action, Copy, Hit, Strike
from tabletop_aids.ainsworth_ww2.cards import DEFENCE_NUMBERS, CombatCard, CommandCard, combat_cards
from tabletop_aids.ainsworth_ww2.legality import Board
from tabletop_aids.ainsworth_ww2.sides import DrawOrStrike, Side, by_name
from tabletop_aids.ainsworth_ww2.view import Player, View
from tabletop_aids.kernel.turns import chance_from_lead

_TOO_EXPOSED = 0.5

# Greedy reads a view or a state, which have the same names for what it needs.
_Army: TypeAlias = Player | Side


def greedy(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Place all but the most exposed cards, finish off damaged targets, and strike at a profit."""
    me, enemy = view.sides()
    spots = not (view.spotted_score or me.hit_chance)
    return _choose(actions, view, me, enemy, view.target, spots)


def greedy_from_state(state: Board, seat: str, actions: Sequence[Action], rng: Random) -> Action:
    """Give `greedy`'s move without building a view."""
    options, me, enemy = state.options, state.own, state.enemy
    spots = not (options.spotted_score or sides.hit_chance(me, enemy))
    return _choose(actions, state, me, enemy, options.scenario.target, spots)


def _choose(
    legal: Sequence[Action], now: View | Board, me: _Army, enemy: _Army, target: int, spots: bool
) -> Action:
    """Give greedy's move. It `spots` when it cannot hit and spotted cards score nothing."""
    # Strikes are slow to count, and `_best_start` seldom needs them.
    if not isinstance(legal, DrawOrStrike) and len(legal) == 1:
        return legal[0]
    if now.phase == "start":
        return _best_start(me, enemy, legal)
    if now.drawn is None:
        if spots and actions.SPOT in legal:
            return actions.SPOT
        # Even a draw that cannot hit brings the discard pile back sooner.
        return actions.ATTACK if actions.ATTACK in legal else actions.STOP
    if now.phase == "place":
        return actions.PLACE if _worth_placing(now.drawn, target, me, enemy) else actions.DISCARD
    hits = [hit for hit in legal if isinstance(hit, Hit)]
    if len(hits) < 2:
        return hits[0] if hits else actions.DISCARD
    targets = by_name(enemy.placed)

    def promise(hit: Hit) -> tuple[int, int]:
        return len(targets[hit.target].hits), targets[hit.target].score

    return max(hits, key=promise)


def shortlist(view: View, legal: Sequence[Action]) -> Sequence[Action]:
    """Keep, of the strikes on each target, only the one that gives up least."""
    if view.phase != "start" or len(legal) == 1:
        return legal
    own = by_name(view.sides()[0].placed)

    def loss(strike: Strike) -> tuple[int, int]:
        spent = [own[card] for card in strike.cards]
        return sum(each.score for each in spent), -sum(len(each.hits) for each in spent)

    cheapest: dict[Copy, Strike] = {}
    for strike in sorted((each for each in legal if isinstance(each, Strike)), key=loss):
        cheapest.setdefault(strike.target, strike)
    return (actions.DRAW, *cheapest.values())


def win_chance(state: Board, side: int) -> float:
    """Guess a side's chance at the start of a turn.

    The weights are a logistic regression on `greedy`'s games.
    """
    target = state.options.scenario.target
    lead = 0.37 + _standing(state.own, target) - _standing(state.enemy, target)
    return chance_from_lead(lead if side == state.active else -lead)


def _standing(side: Side, target: int) -> float:
    share = side.score / target
    damaged = sum([placed.score * len(placed.hits) for placed in side.placed]) / target
    lost = sum([card.attack for card in side.lost]) / target
    return 0.3 * share + 3.6 * share**2 + 0.35 * len(side.placed) - 0.16 * damaged - 1.7 * lost


def _strikes_for_less(striker: _Army, targets: Iterable[tuple[CombatCard, int]]) -> bool:
    """Say whether a side could strike one of some cards, and give up less than the score given."""
    if len(striker.placed) < DEFENCE_NUMBERS:
        return False
    attacks = [placed.card.attack for placed in striker.placed]
    for target, score in targets:
        if sides.can_match(attacks, target.defence) and _least_cost(striker, target) < score:
            return True
    return False


def _least_cost(striker: _Army, target: CombatCard) -> int:
    """Give the least score that a possible strike on `target` costs."""
    cost = 0
    for number in set(target.defence):
        scores = sorted([each.score for each in striker.placed if each.card.attack == number])
        cost += sum(scores[: target.defence.count(number)])
    return cost


def _best_start(me: _Army, enemy: _Army, legal: Sequence[Action]) -> Action:
    if not _strikes_for_less(me, [(placed.card, placed.score) for placed in enemy.placed]):
        return actions.DRAW
    own, targets = by_name(me.placed), by_name(enemy.placed)

    def profit(action: Action) -> int:
        if not isinstance(action, Strike):
            return 0
        return targets[action.target].score - sum(own[card].score for card in action.cards)

    return max(legal, key=profit)


def _worth_placing(card: CombatCard, target: int, me: _Army, enemy: _Army) -> bool:
    gain = sides.score_of(card, me.changed_scores)
    score = me.score + gain
    if score >= target:
        return True
    # Placing the last one ends the game on points.
    if len(combat_cards(me.deck)) == me.unnamed.removed and not combat_cards(me.discards):
        return score >= enemy.score
    return _exposure(card, gain, enemy) < _TOO_EXPOSED


def _exposure(card: CombatCard, score: int, enemy: _Army) -> float:
    """Estimate the chance that a card placed now falls in the enemy's next turn."""
    if _strikes_for_less(enemy, [(card, score)]):
        return 1.0
    cards = enemy.deck or enemy.discards
    attacks = [each.attack for each in cards if isinstance(each, CombatCard)]
    if not sides.can_match(attacks, card.defence):
        return 0.0
    shares = [attacks.count(number) / len(cards) for number in card.defence]
    # The enemy must draw a command, and then each number within that command's draws.
    commands = [each.command for each in cards if isinstance(each, CommandCard)]
    chances = {
        draws: math.prod([1 - (1 - share) ** draws for share in shares])
        for draws in set(commands)
        if draws >= len(shares)
    }
    return sum([chances[draws] for draws in commands if draws in chances]) / len(cards)
