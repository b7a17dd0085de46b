"""The moves to offer for a seat whose hand nobody has typed in. They owe nothing to the guess."""

import functools
from collections.abc import Sequence
from typing import Any

from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel.choices import Choices, choices_after
from tabletop_aids.kernel.names import normalize_name
from tabletop_aids.play.history import History


def possible_actions(history: History, seat: str) -> Sequence[Any]:
    """List the moves that a seat could make with any one of the cards that it could hold."""
    state, unseen = history.state, history.unseen
    hands = unseen.hands_of(state, seat)
    names = [name for hand in hands for name in hand.pile.names]
    holdings = [[name] for name in names if unseen.could_hold(state, seat, [name])]
    found = (action for cards in holdings or [[]] for action in _actions(history, seat, cards))
    actions = {str(action): action for action in found}.values()
    return sorted(actions, key=lambda action: not history.rules.cards_shown(action))


def possible_choices(history: History, seat: str, chosen: Sequence[str]) -> Choices[Any]:
    """Give the parts that can follow `chosen` in a move that some deal allows."""
    rules, state, unseen = history.rules, history.state, history.unseen
    spellings = {normalize_name(part): part for part in rules.vocabulary()}
    parts = [spellings.get(normalize_name(part), part) for part in chosen]
    could_hold = functools.partial(unseen.could_hold, state, seat)
    single = choices_after(rules, possible_actions(history, seat), parts)
    following = dict.fromkeys((*state.multi_card_parts(seat, parts, could_hold), *single))
    spelled = single.action
    for cards in (parts[2:], parts[1:]):  # only a house rule's move has no target
        if spelled is None and len(parts) > 2 and could_hold(cards):
            spelled = choices_after(rules, _actions(history, seat, cards), parts).action
    return Choices(following, spelled)


def _actions(history: History, seat: str, names: Sequence[str]) -> Sequence[Any]:
    """List a seat's actions as if it held only these cards."""
    state = history.state.copy()
    for hand in history.unseen.hands_of(state, seat):
        hand.cards[:] = sorted(hand.pile.index[name] for name in names if name in hand.pile.index)
    try:
        return state.actions(seat)
    except IllegalAction:  # house rules leave no move with these cards, but may with others
        return ()
