"""A seat's chance to win from where a game stands."""

from tabletop_aids.analysis.bots.lookup import Bots, seat_bots
from tabletop_aids.analysis.bots.rollouts import Rollouts
from tabletop_aids.analysis.bots.search import check_playouts
from tabletop_aids.analysis.estimates import Estimate
from tabletop_aids.analysis.positions import check_can_sample
from tabletop_aids.kernel.contract import A, E, Rules, V, seat_named
from tabletop_aids.kernel.pending import Over
from tabletop_aids.kernel.streams import settle_seed, stream
from tabletop_aids.kernel.validators import check_type
from tabletop_aids.play.game import Game


def win_chance(
    game: Game[Rules[A, V, E]],
    seat: str,
    *,
    bots: Bots[V, A] | None = None,
    playouts: int | None = None,
    seed: int | None = 0,
) -> Estimate:
    """Estimate a seat's chance to win, from 0 to 1, using only what that seat can see.

    It need not be that seat's turn. Once the game is over, the chance is exactly 0 or 1.

    Args:
        game: The game. It is not changed.
        seat: Whose chance to estimate.
        bots: The bots that play on from here, given as for `simulate`. The default is `greedy`, or
            `random` if the ruleset has no `greedy`.
        playouts: How many games to play to their end. The default takes up to a second.
        seed: Fixes the deals that are tried.

    Raises:
        IllegalAction: If the seat is unseen.
        OptionError: If an argument is wrong, or the rules hide facts and have no `sample`.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> game = ta.Game(berlin.Rules(), seed=7)
        >>> chance = ta.win_chance(game, "koniev", playouts=40)
        >>> 0 < chance.low < chance.value < chance.high < 1
        True
    """
    rules = check_type("game", game, Game).rules
    seat, playouts = seat_named(rules, seat), check_playouts(playouts)
    view, rng = game.view(seat), stream(settle_seed(seed), "win-chance")
    players = None if bots is None else seat_bots(rules, bots)
    if isinstance(over := game.pending, Over):
        won = float(seat in over.winners)
        return Estimate(won, won, won, share=True)
    check_can_sample(rules, "win_chance")
    return Rollouts(rules, view, rng, players).measure(seat, [None], playouts)[0].win_rate()
