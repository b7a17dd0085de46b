"""Going over a seat's decisions in a game, each judged from what the seat knew then."""

import contextlib
import functools
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any, ClassVar, NamedTuple, TypedDict

import attrs

from tabletop_aids.analysis.bots.lookup import Bots, seat_bots
from tabletop_aids.analysis.bots.rollouts import Rollouts
from tabletop_aids.analysis.bots.search import check_playouts
from tabletop_aids.analysis.estimates import Estimate
from tabletop_aids.analysis.positions import check_can_sample
from tabletop_aids.analysis.simulation.progress import Progress
from tabletop_aids.analysis.simulation.records import Plotted, estimate_in
from tabletop_aids.analysis.simulation.workers import results_of
from tabletop_aids.display.blocks import Block, Facts, Panel, Table, Text
from tabletop_aids.display.plots import plot_line
from tabletop_aids.display.protocols import Printed
from tabletop_aids.kernel import contract
from tabletop_aids.kernel.contract import A, AnyRules, AnyState, Bot, E, Rules, V, seat_named
from tabletop_aids.kernel.names import pluralize
from tabletop_aids.kernel.streams import settle_seed, stream
from tabletop_aids.kernel.validators import check_type
from tabletop_aids.play.game import Game
from tabletop_aids.play.house.naming import house_rule_names, titled
from tabletop_aids.play.internals import history_of
from tabletop_aids.play.unseen import unseen_error

_SHARE_OF_A_HINT = 0.5  # each decision's default budget
_MAX_SHOWN = 10


class DecisionRecord(TypedDict):
    """One decision of a review.

    The intervals of all the losses in a review hold together 19 times in 20, and so do those of
    all the chances to win.

    Attributes:
        step: The move's index in `game.log`.
        turn: The turn on which it was made.
        played: The move, in notation.
        best: The best move found. It is `played` if no other did better.
        win_chance: The seat's chance to win after the move that it played, from 0 to 1.
        win_chance_low: The low end of that chance's interval.
        win_chance_high: The high end of that interval.
        loss: How much higher that chance would have been after `best`.
        loss_low: The low end of the loss's interval.
        loss_high: The high end of that interval.
        mistake: Whether the loss's whole interval lies above zero.
    """

    step: int
    turn: int
    played: str
    best: str
    win_chance: float
    win_chance_low: float
    win_chance_high: float
    loss: float
    loss_low: float
    loss_high: float
    mistake: bool


@attrs.frozen(repr=False)
class Review(Plotted, Printed):
    """The result of `review`: how good each of one seat's moves was.

    Its plot shows the chance to win over the game, and what each mistake cost.

    Attributes:
        seat: Whose moves these are.
        seed: The seed that repeats the review.
        records: A dict for each move in the order of the game, ready for `pandas.DataFrame`.
        house_rules: The names of the house rules in force.
    """

    tag: ClassVar[str] = "review"

    seat: str
    seed: int
    records: list[DecisionRecord]
    house_rules: tuple[str, ...] = ()

    @property
    def mistakes(self) -> list[DecisionRecord]:
        """The records of the moves that were clearly worse than the best, the costliest first."""
        found = (record for record in self.records if record["mistake"])
        return sorted(found, key=lambda record: -record["loss"])

    def panel(self) -> Panel:
        """Describe the worst mistakes, and how the chance to win went."""
        records, mistakes = self.records, self.mistakes
        blocks: list[Block] = []
        if records:
            chances = [estimate_in(record, "win_chance") for record in records]
            marks = {"Win chance at the start": chances[0], "highest": max(chances, key=float)}
            marks |= {"lowest": min(chances, key=float), "at the end": chances[-1]}
            blocks.append(Facts(tuple((label, str(chance)) for label, chance in marks.items())))
        if mistakes:
            headers = ("Turn", "Played", "Better", "Win chance lost (95% interval)")
            blocks.append(Table(headers, tuple(map(_row, mistakes[:_MAX_SHOWN]))))
        if len(mistakes) > _MAX_SHOWN:
            blocks.append(Text(f"These are the {_MAX_SHOWN} costliest.", "muted"))
        rest = "other move" if mistakes else "move"
        blocks.append(Text(f"No {rest} was clearly worse than the best one found.", "muted"))
        counts = f"{pluralize(len(mistakes), 'mistake')} in {pluralize(len(records), 'decision')}"
        return Panel(titled(f"Review for {self.seat}", self.house_rules), tuple(blocks), counts)

    def _plot(self, ax: Any) -> Any:
        chances = [record["win_chance"] for record in self.records]
        gaps = {at: r["loss"] for at, r in enumerate(self.records) if r["mistake"]}
        title, lost = f"{self.seat}'s chance to win", "lost by a mistake"
        return plot_line(chances, gaps, ax, title=title, x_label="decision", gap_label=lost)

    def __repr__(self) -> str:
        return f"<Review for {self.seat}: {self.panel().subtitle}>"


def review(
    game: Game[Rules[A, V, E]],
    seat: str,
    *,
    bots: Bots[V, A] | None = None,
    playouts: int | None = None,
    seed: int | None = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Review:
    """Find a seat's mistakes, judging each move by what the seat knew when it made it.

    A search looks for the best move, and always tries the one that was played. The two are then
    played to the end on fresh deals, so that neither luck nor a guess in the search makes a move
    look like a mistake.

    Args:
        game: The game, finished or not. It is not changed.
        seat: Whose moves to judge.
        bots: The bots that play on after each move, given as for `simulate`. The default is
            `greedy`, or `random` if the ruleset has no `greedy`.
        playouts: How many playouts to spend on finding each best move, and again on comparing it.
            By default, each move takes about half as long as a hint.
        seed: Fixes the deals that are tried.
        workers: How many processes to play in. The result is the same for any number.
        executor: A `concurrent.futures.Executor` to play on, such as a Dask cluster's.
        progress: Whether to show a progress bar. By default, long interactive runs show one.

    Raises:
        IllegalAction: If the seat is unseen.
        OptionError: If an argument is wrong, or the rules hide facts and have no `sample`.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> game = ta.Game(berlin.Rules(), seed=7)
        >>> game.play("discard Secure Bridgehead")
        >>> game.play("pass")
        >>> review = ta.review(game, "zhukov", playouts=100)
        >>> [record["played"] for record in review.mistakes]
        ['pass']
    """
    rules = check_type("game", game, Game).rules
    seat, seed = seat_named(rules, seat), settle_seed(seed)
    if seat in game.unseen:
        raise unseen_error(seat)
    check_can_sample(rules, "review")
    players = None if bots is None else seat_bots(rules, bots)
    judge = _Judge(rules, seat, players, check_playouts(playouts), seed)
    moves = list(_moves(game.copy(), seat))
    judged = results_of(functools.partial(judge.records, moves), len(moves), workers, executor)
    bar, records = Progress(len(moves), progress, "decisions"), []
    with contextlib.closing(bar), contextlib.closing(judged):
        for record in judged:
            records.append(record)
            bar.advance(1)
    return Review(seat, seed, records, house_rule_names(rules))


class _Move(NamedTuple):
    step: int
    state: AnyState
    action: Any


def _moves(game: Game[AnyRules], seat: str) -> Iterator[_Move]:
    """Give a seat's moves, each with the position before it. Mere records of a table are none."""
    past = history_of(game).replayed(())
    for index, step in enumerate(game.log):
        if step.is_move and step.seat == seat:
            _, action, state = past.checked(step.text, seat)
            if action not in state.table_actions(seat):
                yield _Move(index, state.copy(), action)
        past.repeat(step)


@attrs.frozen
class _Judge:
    rules: AnyRules
    seat: str
    bots: Mapping[str, Bot[Any, Any]] | None
    playouts: int | None
    seed: int

    def records(
        self, moves: Sequence[_Move], numbers: range
    ) -> Generator[DecisionRecord, None, None]:
        return (self._record(moves[number], number, len(moves)) for number in numbers)

    def _record(self, move: _Move, number: int, among: int) -> DecisionRecord:
        rules, seat = self.rules, self.seat
        # The index in the log would let others' secret steps change the deals.
        rng = stream(self.seed, f"review/{number}")
        view = contract.view_of(rules, move.state, seat)
        search = Rollouts(rules, view, rng, self.bots, _SHARE_OF_A_HINT)
        listed = move.state.listed_as(seat, move.action)
        search.choose_among(contract.offered(move.state, seat), usual=listed)
        best = search.run(seat, self.playouts).action
        played, *rival = search.measure(seat, [listed] + [best] * (best != listed), self.playouts)
        chance = played.win_rate(among)
        loss = rival[0].lead_over(played, among) if rival else Estimate(0, 0, 0)
        if loss.value <= 0:
            best, loss = move.action, Estimate(0, 0, 0)
        return DecisionRecord(
            step=move.step,
            turn=move.state.turn,
            played=str(move.action),
            best=str(best),
            win_chance=chance.value,
            win_chance_low=chance.low,
            win_chance_high=chance.high,
            loss=float(loss.value),
            loss_low=float(loss.low),
            loss_high=float(loss.high),
            mistake=loss.low > 0,
        )


def _row(record: DecisionRecord) -> tuple[str, ...]:
    return str(record["turn"]), record["played"], record["best"], str(estimate_in(record, "loss"))
