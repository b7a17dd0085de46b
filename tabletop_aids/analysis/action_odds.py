"""The odds of what an action leads to, before the next decision."""

import math
from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, TypeVar

from tabletop_aids.analysis.bots.loop import MAX_STEPS
from tabletop_aids.analysis.positions import bulk, check_can_sample, decision_in
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.contract import A, AnyState, E, Rules, V, view_of
from tabletop_aids.kernel.odds import Odds, merged
from tabletop_aids.kernel.pending import Chance
from tabletop_aids.kernel.streams import settle_seed, stream
from tabletop_aids.kernel.validators import check_whole
from tabletop_aids.play.game import Game
from tabletop_aids.play.viewers import REFEREE, Viewer

T = TypeVar("T", bound=Hashable)

MAX_BUDGET = 200_000
MAX_SAMPLES = 1_000_000
_PROBES = 500
_DEFAULT_STEPS = 150_000  # the cards and dice of all the default trials together


class _Default(int):
    """A count that the caller did not choose, and that may therefore shrink."""


_DEFAULT_BUDGET = _Default(20_000)
_DEFAULT_SAMPLES = _Default(5000)


def odds(
    game: Game[Rules[A, V, E]],
    action: A | str,
    measure: Callable[[V], T],
    *,
    seat: Viewer = REFEREE,
    budget: int = _DEFAULT_BUDGET,
    samples: int = _DEFAULT_SAMPLES,
    seed: int | None = 0,
) -> Odds[T]:
    """Work out the odds of what an action leads to, before anybody's next decision.

    It uses only what the acting seat can see, so it gives no hidden card away.

    Args:
        game: The game. It is not changed.
        action: The action to ask about, as a value or in notation.
        measure: A function that takes the seat's view after the action and its cards and dice, and
            returns the hashable value whose odds you want.
        seat: Who acts. It is needed only when several seats may act.
        budget: How many positions to visit at most in working out exact odds. The default is
            20,000, or fewer in a very large position.
        samples: How many trials to make if the odds cannot be exact. The default is 5,000, or fewer
            if the position is very large or each trial takes many cards and dice.
        seed: Fixes the trials.

    Returns:
        The probability of each value. The odds are exact fractions if they fit in `budget` and no
        hidden fact affects them, and otherwise estimates. Their `exact` says which.

    Raises:
        IllegalAction: If the action is illegal, or the seat cannot act or is unseen.
        NotationError: If the action cannot be read.
        OptionError: If an argument is wrong, or the rules hide facts and have no `sample`.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> game = ta.Game(berlin.Rules(), seed=7)
        >>> game.play("discard Secure Bridgehead")
        >>> def strongest(view):
        ...     return max(card.force or 0 for card in view.hand)
        >>> ta.odds(game, "play Set Piece Offensive", strongest, samples=1000)
        Odds({9: 0.787, 10: 0.213})
    """
    history, seat = decision_in(game, seat)
    _, checked, _ = history.checked(action, seat)
    if not callable(measure):
        raise OptionError(f"measure must be a function of a view, not {quoted(measure)}")
    positions = check_whole("budget", budget, 0, MAX_BUDGET)
    trials = check_whole("samples", samples, 1, MAX_SAMPLES)
    check_can_sample(game.rules, "odds")
    question = _Question(game, seat, checked, measure, settle_seed(seed))

    start = question.start()
    most = question.scaled(positions) if budget is _DEFAULT_BUDGET else positions
    endings = _endings(start, most)
    if endings is None or (game.rules.hidden and question.depends_on_hidden_facts(start)):
        counts = question.trials(None if samples is _DEFAULT_SAMPLES else trials)
        total = counts.total()
        return merged((value, count / total) for value, count in counts.items())
    return merged((question.value(state), chance) for state, chance in endings)


class _Question:
    """An action, seen from one view. It never holds the true state, so it can give nothing away."""

    def __init__(
        self, game: Game[Any], seat: str, action: Any, measure: Callable[[Any], Any], seed: int
    ) -> None:
        self._rules, self._view = game.rules, game.view(seat)
        self._seat, self._action, self._measure = seat, action, measure
        self._rng = stream(seed, "odds")
        self._bulk = bulk(self._view)
        self._steps = 0
        self._position: AnyState | None = None

    def scaled(self, default: int) -> int:
        """Shrink a default count by as much as the position is larger than an ordinary one."""
        return math.ceil(default / self._bulk)

    def start(self) -> AnyState:
        """Give a position that agrees with the view, just after the action."""
        if self._position is None or self._rules.hidden:  # an open game has only one
            self._position = self._rules.sample(self._view, self._rng)
        state = self._position if self._rules.hidden else self._position.copy()
        state.apply(self._seat, self._action)
        return state

    def value(self, state: AnyState) -> Any:
        value = self._measure(view_of(self._rules, state, self._seat))
        try:
            hash(value)
        except TypeError:
            raise OptionError(
                "measure must give a hashable value, such as a number or a tuple, "
                f"not {quoted(value)}"
            ) from None
        return value

    def trials(self, samples: int | None) -> Counter[Any]:
        """Count the values of `samples` trials, or of as many as the default work pays for."""
        most_steps = math.inf if samples else self.scaled(_DEFAULT_STEPS)
        counts: Counter[Any] = Counter()
        for _ in range(samples or self.scaled(_DEFAULT_SAMPLES)):
            counts[self.trial()] += 1
            if self._steps >= most_steps:
                break
        return counts

    def trial(self) -> Any:
        state = self.start()
        for _ in range(MAX_STEPS):
            if not isinstance(state.pending(), Chance):
                return self.value(state)
            state.resolve(state.pick(self._rng.random()))
            self._steps += 1
        raise OptionError(f"no decision comes within the limit of {MAX_STEPS:,} cards and dice")

    def depends_on_hidden_facts(self, start: AnyState) -> bool:
        """Give other positions the same luck as `start`, and see if their odds or results part."""
        for _ in range(_PROBES):
            one, other = start.copy(), self.start()
            while isinstance(due := one.pending(), Chance):
                if other.pending() != due or one.outcomes() != other.outcomes():
                    return True
                outcome = one.pick(self._rng.random())
                one.resolve(outcome)
                other.resolve(outcome)
            if isinstance(other.pending(), Chance) or self.value(one) != self.value(other):
                return True
        return False


def _endings(start: AnyState, budget: int) -> list[tuple[AnyState, Fraction | float]] | None:
    """Follow every run of outcomes to its end; `None` if that takes over `budget` positions."""
    endings = []
    unfinished: list[tuple[AnyState, Fraction | float]] = [(start, Fraction(1))]
    while unfinished:
        state, chance = unfinished.pop()
        if not isinstance(state.pending(), Chance):
            endings.append((state, chance))
            continue
        outcomes = state.outcomes()
        budget -= len(outcomes)
        if budget < 0:
            return None
        for outcome, share in reversed(list(outcomes.items())):
            if share:
                following = state.copy()
                following.resolve(outcome)
                unfinished.append((following, chance * share))
    return endings
