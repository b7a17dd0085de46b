"""Letting bots move in a checked game."""

from collections.abc import Mapping
from random import Random

from tabletop_aids.analysis.bots.lookup import Bots, seat_bots
from tabletop_aids.analysis.bots.loop import MAX_STEPS, Loop
from tabletop_aids.analysis.bots.players import Player, bot_stream
from tabletop_aids.analysis.positions import decision_in
from tabletop_aids.errors import OptionError
from tabletop_aids.kernel.contract import A, AnyRules, Bot, E, Rules, V
from tabletop_aids.kernel.pending import Pending, seats_to_act
from tabletop_aids.kernel.validators import check_type
from tabletop_aids.play.game import Game
from tabletop_aids.play.history import History
from tabletop_aids.play.internals import history_of, lock_of, play_listed, tell_watchers
from tabletop_aids.play.unseen import unseen_error


def play_out(game: Game[Rules[A, V, E]], bots: Bots[V, A]) -> Pending:
    """Let bots make their moves in a game, and give what it then waits for, as `game.pending`.

    They play until the game ends, a real card or die must be entered, or only seats without a bot
    can act.

    Args:
        game: The game to play on.
        bots: One bot for all seats, a list in the order of the seats, or a mapping of some seats
            to their bots. A bot is a name such as `"greedy"`, or a callable `(view, actions, rng)`.

    Raises:
        BotError: If a bot raises an error or returns an illegal action. The moves before that one
            stay played, so that you can look at the position.
        IllegalAction: If a bot is to act for an unseen seat.
        OptionError: If a bot or a seat is unknown, or the game runs past 200,000 steps.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> game = ta.Game(berlin.Rules(), seed=7)
        >>> print(ta.play_out(game, {"zhukov": "greedy"}))
        koniev to act
        >>> ta.play_out(game, "greedy").reason
        'reichstag'
    """
    rules = check_type("game", game, Game).rules
    players = seat_bots(rules, bots)
    loop, rngs = Loop(rules, players), {seat: _stream(game, seat) for seat in players}
    game.resume()
    try:
        while _move(game, loop, rngs):
            pass
    finally:
        tell_watchers(game)
    return game.pending


def _move(game: Game[AnyRules], loop: Loop, rngs: Mapping[str, Random]) -> bool:
    """Have a bot make one move, if any is to act."""
    with lock_of(game):
        history = history_of(game)
        for seat in seats_to_act(history.state.pending()):
            if seat in rngs:
                if seat in history.unseen.seats:
                    raise unseen_error(seat)
                action = loop.move(
                    history.state, seat, rngs[seat], game.seed, _checked_step_count(history)
                )
                play_listed(game, seat, action)
                return True
    return False


def _checked_step_count(history: History) -> int:
    if len(history.log) >= MAX_STEPS:
        raise OptionError(f"the game has not ended within the limit of {MAX_STEPS:,} steps")
    return len(history.log)


def ask_bot(game: Game[Rules[A, V, E]], seat: str, bot: Bot[V, A]) -> A:
    """Give a bot's move for a seat. The same game gives the same move, in any process."""
    history, seat = decision_in(game, seat)
    step = _checked_step_count(history_of(game))
    player = Player(game.rules, seat, bot)
    action: A = player.move(history.state, _stream(game, seat), game.seed, step)
    return action


def _stream(game: Game[AnyRules], seat: str) -> Random:
    # Only its own moves count, or a changed answer would betray another seat's secret step.
    moves = sum(step.seat == seat and step.source is None for step in history_of(game).log)
    return bot_stream(game.seed, seat, moves)
