"""Asking for a move, a card or a die in a player's words."""

import copy
from collections.abc import Iterator

from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.pending import Chance, Over
from tabletop_aids.play.game import Game
from tabletop_aids.play.house.state import HouseState
from tabletop_aids.play.internals import history_of
from tabletop_aids.play.sources import question, spoken, waiting_for
from tabletop_aids.play.unseen_menus import possible_actions
from tabletop_aids.room.access import Access
from tabletop_aids.room.wording import ending

_MAX_VERBS = 8


def prompt(access: Access, seat: str | None) -> str:
    """Tell a person what to do, where `seat` is the one whose move they can make, if any."""
    game, pending = access.game, access.game.pending
    if isinstance(pending, Over):
        return ending(game, pending)
    if isinstance(pending, Chance):
        hands = history_of(game).state.hands_held() or ()
        decks = [hand.source for hand in hands if hand.seat == pending.seat]
        if access.may_enter(pending):
            return question(game.rules, pending, only_deck=decks == [pending.source])
        return f"The game is {waiting_for(game.rules, pending)}."
    if seat is None:
        return f"Waiting for {join_words(pending.seats)}."
    unseen = seat in game.unseen
    view = game.view(None if unseen else seat)
    sentence = game.rules.describe_decision(view, seat, game.legal_actions(seat))
    sentence = " ".join([sentence or _kinds_of_move(game, seat), *_forbidden(game, seat)])
    return f"Enter {seat}'s move. {sentence}" if unseen else sentence


def hint_caveat(rules: AnyRules) -> str:
    """Say what a hint had to guess about a real table, or give `""` if it guessed nothing."""
    if not rules.table_sources:
        return ""
    guessed = join_words(map(spoken, rules.table_sources))
    return (
        f"The hint cannot see your table. It rests on stand-in odds for {guessed}, so trust your "
        "own eyes first."
    )


def _forbidden(game: Game[AnyRules], seat: str) -> Iterator[str]:
    """Say what each house rule forbids now, and why. A game's own prompt knows nothing of them."""
    history = history_of(game)
    if not isinstance(state := history.state, HouseState) or not state.hooks.forbid:
        return
    if history.unseen.hands_of(state, seat):
        plain = copy.copy(history)
        plain.state = state.inner
        actions = possible_actions(plain, seat)
    else:
        actions = state.inner.actions(seat)
    verbs = [game.rules.parts(action)[0] for action in actions]
    judged = list(zip(verbs, state.refusals(seat, actions), strict=True))
    allowed = {verb for verb, refusal in judged if refusal is None}
    for rule in state.hooks.forbid:
        refused = [(verb, why[1]) for verb, why in judged if why and why[0] == rule.name]
        if refused:
            # A verb that is gone from the menu needs explaining more than a move that is.
            gone = [(verb, reason) for verb, reason in refused if verb not in allowed]
            what = join_words(dict.fromkeys(f'"{verb}"' for verb, _ in gone)) if gone else ""
            reason = (gone or refused)[0][1].rstrip(".")
            yield f"The house rule {rule.name} forbids {what or 'some moves'} here: {reason}."


def _kinds_of_move(game: Game[AnyRules], seat: str) -> str:
    verbs = game.choices(seat=seat)
    if not 0 < len(verbs) <= _MAX_VERBS:
        return "Choose a move."
    return f"Choose a move: {join_words(verbs, 'or')}."
