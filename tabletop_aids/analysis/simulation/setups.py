"""Rules with their bots and measures, and playing one game of them. This is what workers run."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, NotRequired, TypedDict, cast

import attrs

from tabletop_aids.analysis.bots.lookup import Bots, bot_labels, seat_bots, usual_bot
from tabletop_aids.analysis.bots.loop import Loop, Trail, endless
from tabletop_aids.analysis.simulation.measures import columns_of
from tabletop_aids.errors import OptionError, TabletopError, quoted
from tabletop_aids.kernel.contract import AnyRules, AnyState, Bot, view_of
from tabletop_aids.kernel.names import join_words
from tabletop_aids.kernel.streams import derive
from tabletop_aids.kernel.validators import check_name
from tabletop_aids.play.game import Game, game_from
from tabletop_aids.play.history import History
from tabletop_aids.play.lazy_history import LazyHistory
from tabletop_aids.play.registry import check_ruleset

MAX_MEASURES = 100
_SEED_LIMIT = 2**48  # so that a spreadsheet keeps every digit


class GameRecord(TypedDict):
    """One simulated game, as a dict. Each measure adds keys of its own.

    Attributes:
        seed: The seed of this one game, as `Game` takes it.
        first: The seat that moved first, or `None` if the ruleset does not say.
        winner: The seat that won, or `None` if nobody or several seats did.
        reason: How the game ended, such as `"reichstag"`.
        turns: The number of the turn on which it ended.
        decisions: How many moves the bots made in all.
        shared_by: The winners, if several seats won. Other games do not have this key.
    """

    seed: int
    first: str | None
    winner: str | None
    reason: str
    turns: int
    decisions: int
    shared_by: NotRequired[list[str]]


SHARED_BY = "shared_by"
COLUMNS = tuple(name for name in GameRecord.__annotations__ if name != SHARED_BY)
TURN_COLUMNS = ("game", "turn", "winner")


class Result(NamedTuple):
    """How a game went. It starts with the columns of its record."""

    seed: int
    first: str | None
    winner: str | None
    reason: str
    turns: int
    decisions: int
    digest: int
    winners: tuple[str, ...]
    payoffs: tuple[float, ...]
    measured: dict[str, Any]
    by_turn: Sequence[dict[str, Any]] = ()
    notes: Any = None
    """What a subclass of `Setup` has noted of the game, for the run's tally."""


def game_seed(seed: int, number: int) -> int:
    """Give the seed of a run's game, counted from 0."""
    return derive(seed, f"game/{number}") % _SEED_LIMIT


@attrs.frozen
class Setup:
    """Rules, a bot for every seat, and what to measure in each finished game."""

    rules: AnyRules
    bots: dict[str, Bot[Any, Any]]
    labels: dict[str, str]
    measures: dict[str, Callable[[Any], object]]
    per_turn: dict[str, Callable[[Any], object]] = attrs.field(factory=dict)

    @staticmethod
    def checked(
        given: Any, bots: Bots[Any, Any] | None, measures: object, per_turn: object = None
    ) -> "Setup":
        """Make a setup from a user's arguments."""
        rules: AnyRules = check_ruleset(given)
        bots = usual_bot(rules) if bots is None else bots
        seated = seat_bots(rules, bots)
        if empty := [seat for seat in rules.seats if seat not in seated]:
            raise OptionError(f"every seat needs a bot, and there is none for {join_words(empty)}")
        measures = _checked_functions("measures", "a game", measures, COLUMNS)
        per_turn = _checked_functions("per_turn", "a view", per_turn, TURN_COLUMNS)
        return Setup(rules, seated, bot_labels(rules, bots), measures, per_turn)

    def loop(self) -> Loop:
        return Loop(self.rules, self.bots)

    def play(self, loop: Loop, seed: int, trail: Trail | None = None) -> Result:
        """Play the game of one seed, and note its steps in `trail` if one is given."""
        state, by_turn = self.rules.start(), list[dict[str, Any]]()
        if self.per_turn:
            loop.on_turn = lambda now: by_turn.append(self._turn(now, seed))
        if trail is None and self.measures:
            trail = []
        try:
            over = loop.run(state, seed, trail)
        except Exception as error:
            if not isinstance(error, TabletopError):
                error.add_note(f"This happened in the game with seed {seed}.")
            raise
        if over is None:
            raise endless(seed)
        if self.per_turn and not by_turn:
            raise OptionError(f"per_turn needs turns, and {self.rules.name} never sets `turn`")

        def game() -> Game[Any]:
            return game_from(self.rules, LazyHistory(self.rules, state, trail or ()), seed)

        return Result(
            seed,
            state.first,
            over.winner,
            over.reason,
            state.turn,
            loop.decisions,
            loop.digest,
            over.winners,
            tuple([over.payoffs[seat] for seat in self.rules.seats]),
            _measured(self.measures, game, seed) if self.measures else {},
            by_turn,
        )

    def game(self, seed: int, trail: Trail) -> Game[Any]:
        """Give the checked game, with its log and events, that a trail tells of."""
        history = History(self.rules)
        for seat, step in trail:
            if seat is None:
                history.resolve(step, typed=False)
            else:
                history.act(step, seat)
        return game_from(self.rules, history, seed)

    def record(self, result: Result) -> GameRecord:
        record: Any = dict(zip(COLUMNS, result, strict=False))
        if len(result.winners) > 1:
            record[SHARED_BY] = list(result.winners)
        return cast(GameRecord, record | result.measured)

    def _turn(self, state: AnyState, seed: int) -> dict[str, Any]:
        view = view_of(self.rules, state, None)
        return {"turn": state.turn} | _measured(self.per_turn, lambda: view, seed)

    def in_order(self, columns: Iterable[str]) -> list[str]:
        """Sort columns by the order of their measures, and those of one measure as they came."""
        places = {name: place for place, name in enumerate(self.measures)}

        def place(column: str) -> int:
            while column and column not in places:
                column = column.rpartition(".")[0]
            return places.get(column, len(places))

        return sorted(columns, key=place)


def _measured(
    measures: Mapping[str, Callable[[Any], object]], subject: Callable[[], object], seed: int
) -> dict[str, Any]:
    """Give the columns of some measures, each of which gets a `subject` of its own."""
    values: dict[str, Any] = {}
    for name, measure in measures.items():
        try:
            columns = list(columns_of(name, measure(subject())))
        except Exception as error:
            raise OptionError(
                f"in the game with seed {seed}, the measure {quoted(name)} raised "
                f"{type(error).__name__}: {error}"
            ) from error
        for column, value in columns:
            if column in values:
                raise OptionError(
                    f"the measures give two columns called {quoted(column)}; rename one"
                )
            values[column] = value
    return values


def _checked_functions(
    what: str, of: str, functions: object, taken: Sequence[str]
) -> dict[str, Callable[[Any], object]]:
    if functions is None:
        return {}
    if not isinstance(functions, Mapping):
        raise OptionError(f"{what} must map names to functions of {of}, not {quoted(functions)}")
    if len(functions) > MAX_MEASURES:
        raise OptionError(f"{what} is past the limit of {MAX_MEASURES} entries")
    for name, measure in functions.items():
        if check_name("a measure's name", name) in taken:
            raise OptionError(
                f"every record has a column {quoted(name)} already; rename that measure"
            )
        if not callable(measure):
            raise OptionError(
                f"the measure {quoted(name)} must be a function of {of}, not {quoted(measure)}"
            )
    return dict(functions)
