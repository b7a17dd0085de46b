"""A bot in its seat: what it is shown, and the check on what it returns."""

from collections.abc import Sequence
from random import Random
from typing import Any
from zlib import crc32

from tabletop_aids.errors import TabletopError, quoted
from tabletop_aids.kernel.contract import A, AnyRules, AnyState, Bot, view_of
from tabletop_aids.kernel.streams import stream

_MAX_SCANNED = 100


class BotError(TabletopError):
    """A bot raised an error, returned an illegal action, or played differently in a replay.

    Attributes:
        seed: The seed of the game in which it happened. The message leaves it out, because it
            would tell a player every card.
        step: How many steps that game's log had at the time, or `None` if that is not known.
        seat: The seat that the bot was playing, or `None` if that is not known.

    Args:
        message: What the bot did wrong.
    """

    def __init__(
        self, message: str, seed: int, step: int | None = None, seat: str | None = None
    ) -> None:
        self.seed, self.step, self.seat = seed, step, seat
        super().__init__(message)


def random_bot(view: object, actions: Sequence[A], rng: Random) -> A:
    """Choose uniformly among the legal actions."""
    return actions[int(rng.random() * len(actions))]


def bot_stream(seed: int, seat: str, moves: int = 0) -> Random:
    """Start a bot's own stream after `moves` actions, so that thinking cannot change the deal."""
    return stream(seed, f"bot/{seat}/{moves}")


class Player:
    """Asks one seat's bot for its moves."""

    def __init__(self, rules: AnyRules, seat: str, bot: Bot[Any, Any]) -> None:
        self.rules, self.seat, self.bot = rules, seat, bot
        self._is_hidden = rules.hidden
        self.mark = 0  # tells the last move from the others that were legal, in any process
        self._listed_types: set[type] = set()

    def move(self, state: AnyState, rng: Random, seed: int, step: int) -> Any:
        """Give the bot's action, or raise `BotError` with the game's `seed` and `step`."""
        seat = self.seat
        view = state.view(seat) if self._is_hidden else view_of(self.rules, state, seat)
        if type(actions := state.actions(seat)) is list:
            actions = tuple(actions)
        try:
            action = self.bot(view, actions, rng)
        except Exception as error:
            fault = f"raised {type(error).__name__}: {error}"
            raise self._error(fault, state, seed, step) from error
        is_short = type(actions) is tuple and len(actions) <= _MAX_SCANNED
        if is_short:
            for place, listed in enumerate(actions):
                if listed is action:
                    self.mark = place
                    return action
        if not self._is_among(actions, action, state):
            fault = f"returned {quoted(action)}, which is not one of the actions that it was given"
            raise self._error(fault, state, seed, step)
        # A bot's own copy of an action may be the listed object in one process and not in another.
        if is_short and action in actions:
            self.mark = actions.index(action)
        else:
            self.mark = crc32(str(action).encode(errors="replace"))
        return action

    def _is_among(self, actions: Sequence[Any], action: object, state: AnyState) -> bool:
        seat = self.seat
        try:
            if type(action) in self._listed_types:
                # The rules answer sooner than a lazy list, which would build every action.
                return bool(
                    state.why_not(seat, action) is None
                    and state.normalize(seat, action) == action
                    and action not in state.table_actions(seat)
                )
            listed = actions[actions.index(action)]
        except Exception:  # whatever a bot returns, the fault is the bot's
            return False
        if not isinstance(actions, tuple):
            self._listed_types.add(type(listed))
        return isinstance(action, type(listed))

    def _error(self, fault: str, state: AnyState, seed: int, step: int) -> BotError:
        where = f"at step {step} (turn {state.turn})"
        return BotError(f"{where}, the bot for {self.seat} {fault}", seed, step, self.seat)
