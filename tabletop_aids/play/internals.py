"""The ways past a `Game`'s checks, for the room and for analysis. No front end may use them."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from tabletop_aids.kernel.contract import AnyRules, AnyState
from tabletop_aids.play.game import Game
from tabletop_aids.play.history import History


def history_of(game: Game[AnyRules]) -> History:
    """Give a game's own history. It reveals all cards."""
    return game._history  # noqa: SLF001


def lock_of(game: Game[AnyRules]) -> AbstractContextManager[object]:
    """Give a game's lock, to make several calls as one."""
    return game._lock  # noqa: SLF001


def state_of(game: Game[AnyRules]) -> AnyState:
    """Give a copy of a game's full state. It reveals hidden cards."""
    with lock_of(game):
        return history_of(game).state.copy()


def change_history(game: Game[AnyRules], change: Callable[[History], History]) -> None:
    """Replace a game's history with one that is worked out from it, in a single call."""
    with lock_of(game):
        game._history = change(history_of(game))  # noqa: SLF001


def play_listed(game: Game[AnyRules], seat: str, action: Any) -> None:
    """Play one of a seat's listed actions, as `Game.play` would but without checking it again."""
    history = history_of(game)

    def play() -> None:
        history.apply(seat, action)
        history.draw_due(game._streams)  # noqa: SLF001

    history.atomically(play)


def tell_watchers(game: Game[AnyRules]) -> None:
    for watcher in game._watchers:  # noqa: SLF001
        watcher()
