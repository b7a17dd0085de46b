"""Playing any ruleset by clicking, in a notebook. Needs the `notebook` extra."""

from typing import TYPE_CHECKING

from tabletop_aids.analysis.bots.lookup import Bots
from tabletop_aids.errors import OptionError, require
from tabletop_aids.kernel.contract import A, E, Rules, V, seat_named
from tabletop_aids.kernel.validators import check_type
from tabletop_aids.play.game import Game
from tabletop_aids.room.seating import choose_bots

if TYPE_CHECKING:
    from tabletop_aids.adapters.notebook.game_widget import GameWidget

__all__ = ["widget"]


def widget(
    game: Game[Rules[A, V, E]], *, seat: str | None = None, bots: Bots[V, A] | None = None
) -> "GameWidget":
    """Show the play screen of a game in a notebook.

    A hand is covered until its player asks for it. If neither `seat` nor `bots` is given, a saved
    game keeps its seating.

    Args:
        game: The game to play. The widget moves this very game, so other cells can save or study
            the position.
        seat: Your seat. By default it is the first one without a bot.
        bots: One bot for all the other seats, or a mapping from seats to bots. With `{}`, people
            share the screen. By default `greedy` plays the other seats, or `random` if the ruleset
            has no `greedy`; with real cards, people do.

    Returns:
        An anywidget. It shows the moves that code makes too, and its `refresh()` lets the bots
        answer those. Its `close()` frees it.

    Raises:
        OptionError: If the seat or a bot is unknown, the seat is unseen, or the bots leave no seat
            for you.
        MissingExtra: If the `notebook` extra is not installed.

    Examples:
        >>> import tabletop_aids as ta
        >>> game = ta.Game(ta.ruleset("berlin")(), seed=7)
        >>> table = ta.widget(game, seat="koniev", bots="greedy")
        >>> print(game.pending)  # the bot has had its turn
        koniev to act
    """
    rules = check_type("game", game, Game).rules
    seat = None if seat is None else seat_named(rules, seat)
    if seat in game.unseen:
        raise OptionError(f"{seat} is unseen, so the widget cannot show that seat's view")
    seated = choose_bots(game, seat, bots)
    for module in ("ipywidgets", "anywidget"):
        require(module, "notebook", "The widget")
    from tabletop_aids.adapters.notebook.game_widget import GameWidget

    return GameWidget(game, seated, seat)
