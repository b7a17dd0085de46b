"""What the checks of one random game share: its choices, and how a breach is reported."""

import contextlib
import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from tabletop_aids.errors import TabletopError
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.kernel.streams import stream
from tabletop_aids.play.game import Game, game_from
from tabletop_aids.play.history import History
from tabletop_aids.testing.differences import describe_difference, same

T = TypeVar("T")


class ContractError(TabletopError, AssertionError):
    """A ruleset breaks a promise of the contract.

    Attributes:
        rule: The name of the promise, such as "notation" or "hidden".
        message: What went wrong and where. If two things should have been equal, it shows both.
        seed: The seed of the game. `check_rules(rules, seed=error.seed)` fails again at once.
        game: The game as it stood at the failure, or just before the step that failed. It is `None`
            if the rules cannot even start one.
    """

    def __init__(
        self, rule: str, message: str, seed: int, game: Game[AnyRules] | None = None
    ) -> None:
        self.rule = rule
        self.seed = seed
        self.game = game
        super().__init__(f"{rule}: {message}")


class CheckRun:
    """One random game under test, and the `step` that the checks have reached.

    `trail` has the steps of that game: a seat with its action, or `None` with an outcome.
    """

    def __init__(self, rules: AnyRules, seed: int) -> None:
        self.rules = rules
        self.seed = seed
        self.rng = stream(seed, "check")
        self.viewers = (None, *rules.seats)
        self.step = 0
        self.trail: list[tuple[str | None, Any]] = []
        self.actions_seen: dict[str, Any] = {}
        self.observation_sizes: set[int] = set()

    def probes(self) -> list[Any]:
        """Give actions that were legal at other moments."""
        return self.some(list(self.actions_seen.values()), 40)

    def one(self, items: Sequence[T]) -> T:
        return items[int(self.rng.random() * len(items))]

    def some(self, items: Sequence[T], most: int) -> list[T]:
        return self.rng.sample(items, most) if len(items) > most else list(items)

    def expect(self, rule: str, holds: bool, message: str) -> None:
        if not holds:
            raise self.error(rule, message)

    def expect_same(self, rule: str, message: str, sides: Mapping[str, object]) -> None:
        """Expect two values to be equal. Each key says where its value is from."""
        if not same(*sides.values()):
            raise self.error(rule, message, describe_difference(sides))

    def error(self, rule: str, message: str, details: str = "") -> ContractError:
        where = f"{self.rules.name}, seed {self.seed}, step {self.step}"
        return ContractError(rule, f"{message} ({where}){details}", self.seed, self._game())

    def _game(self) -> Game[AnyRules] | None:
        """Play the trail up to the present step, or as far as these faulty rules allow."""
        try:
            history = History(self.rules)
        except Exception:
            return None
        with contextlib.suppress(Exception):
            for seat, step in self.trail[: self.step]:
                resolve = functools.partial(history.resolve, step, typed=False)
                history.atomically(functools.partial(history.act, step, seat) if seat else resolve)
        return game_from(self.rules, history, self.seed)

    @contextlib.contextmanager
    def promise(self, rule: str) -> Iterator[None]:
        """Report any exception as a breach of `rule`."""
        try:
            yield
        except ContractError:
            raise
        except Exception as error:
            raise self.error(rule, f"{type(error).__name__}: {error}") from error
