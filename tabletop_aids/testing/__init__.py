"""The conformance check: random games that test a ruleset against the contract."""

from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.pending import Over, Pending
from tabletop_aids.kernel.streams import derive, settle_seed
from tabletop_aids.kernel.validators import check_whole
from tabletop_aids.play.game import Game
from tabletop_aids.play.registry import check_ruleset
from tabletop_aids.testing.check_run import CheckRun, ContractError
from tabletop_aids.testing.positions import check_position
from tabletop_aids.testing.steps import play_unchecked
from tabletop_aids.testing.unseen import check_unseen_seats, type_in

__all__ = ["ContractError", "check_rules"]

_POSITIONS = 20


def check_rules(rules: AnyRules, *, games: int = 10, seed: int = 0) -> None:
    """Play random games, and stop at the first promise of the contract that a ruleset breaks.

    It checks that games end, that listed actions read back and are accepted, that no card is lost,
    that saves, copies and undo restore the position, and that no hidden fact leaks. Cheap checks
    run at every step, and the rest at 20 positions a game.

    Args:
        rules: The ruleset to check.
        games: How many games to play.
        seed: The seed of the first game, from which those of the others follow.

    Raises:
        ContractError: At the first broken promise. Its `game` stands at the place.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> ta.testing.check_rules(berlin.Rules(turn_limit=2), games=1)
    """
    check_ruleset(rules)
    seed = settle_seed(seed)
    for number in range(check_whole("games", games, 1, 1_000_000)):
        # The first game has the seed itself, so that a failure's seed gives that failure again.
        run = CheckRun(rules, derive(seed, f"check/{number}") % 2**53 if number else seed)
        with run.promise("no-crash"):
            _check_game(run)


def _check_game(run: CheckRun) -> None:
    play_unchecked(run)
    game = Game(run.rules, seed=run.seed, manual=False)
    with run.promise("replay"):
        for number, (seat, action) in enumerate(run.trail):
            run.step = number
            if seat is not None:
                game.play(action, seat=seat)
    run.step = len(run.trail)
    _check_ending(run, game.pending)
    log = game.log
    positions = {len(log), *run.some(range(len(log)), _POSITIONS - 1)}

    table = Game(run.rules, seed=run.seed, manual=True)
    for run.step in range(len(log) + 1):
        if run.step in positions:
            check_position(run, game, table)
        for step in log[run.step : run.step + 1]:
            with run.promise("typed-in"):
                type_in(table, step)
    check_unseen_seats(run, log, positions)


def _check_ending(run: CheckRun, over: Pending) -> None:
    if not isinstance(over, Over):
        raise run.error("replay", "the same moves did not end the game again")
    sound = over.winner in run.viewers and set(over.payoffs) == set(run.rules.seats)
    run.expect("ending", sound, f"{over!r} does not fit the seats")
