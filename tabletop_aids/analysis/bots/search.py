"""The bot `search`, and hints from it. Both know only what the acting seat can see."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from statistics import fmean
from typing import Any, ClassVar, Generic, TypeVar

import attrs

from tabletop_aids.analysis.bots.rollouts import Candidate, Rollouts
from tabletop_aids.analysis.estimates import Estimate, bar
from tabletop_aids.analysis.positions import check_can_sample, decision_in
from tabletop_aids.display.blocks import Bars, Block, Panel, Text
from tabletop_aids.display.protocols import Printed
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.contract import A, AnyRules, E, Rules, V, offered
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.pending import Decision
from tabletop_aids.kernel.streams import settle_seed, stream
from tabletop_aids.kernel.validators import Whole, check_whole
from tabletop_aids.play.game import Game
from tabletop_aids.play.history import History
from tabletop_aids.play.house.naming import house_rule_names
from tabletop_aids.play.viewers import REFEREE, Viewer

T = TypeVar("T")

MAX_PLAYOUTS = 1_000_000
_MAX_SHOWN = 8
_MAX_MEASURED = 5  # more moves would leave too few whole games for each


@attrs.frozen(repr=False)
class Search:
    """Information-set Monte Carlo search, as a bot. `playouts` is its budget for each move."""

    rules: AnyRules
    playouts: int | None = attrs.field(
        default=None, validator=Whole(1, MAX_PLAYOUTS, optional=True)
    )
    seat: str | None = None

    def __attrs_post_init__(self) -> None:
        check_can_sample(self.rules, "search")

    def __call__(self, view: Any, actions: Sequence[A], rng: Random) -> A:
        if len(actions) == 1:
            return actions[0]
        search = Rollouts(self.rules, view, rng)
        search.choose_among(actions)
        action: A = search.run(self.seat or self._seat_of(view, actions), self.playouts).action
        return action

    def __repr__(self) -> str:
        budget = f"({pluralize(self.playouts, 'playout')})" if self.playouts else ""
        return f"search{budget}"

    def _seat_of(self, view: Any, actions: Sequence[Any]) -> str:
        """Work out whose view this is, for a caller that did not seat the bot."""
        state = self.rules.sample(view, Random(0))
        pending = state.pending()
        seats = pending.seats if isinstance(pending, Decision) else self.rules.seats
        if len(seats) == 1:
            return seats[0]
        return max(
            seats,
            key=lambda seat: (state.view(seat) == view, list(state.actions(seat)) == list(actions)),
        )


@attrs.frozen
class Advice(Generic[T]):
    """One action of a hint, and how well it did in games that were played to their end.

    Attributes:
        action: The action. You can pass it to `Game.play`.
        win_rate: The seat's chance to win after it. All the intervals of one hint hold together
            19 times in 20.
        payoff: The seat's mean payoff after it. A win usually pays 1, and a loss -1.
        playouts: How many playouts those two figures rest on.
    """

    action: T
    win_rate: Estimate
    payoff: float
    playouts: int


@attrs.frozen(repr=False)
class Hint(Printed, Generic[T]):
    """The result of `hint`. You can index it or loop over it, as you can its `advice`.

    Attributes:
        seat: The seat that is advised.
        advice: The five leading actions, or all that you asked about. The recommended one is first,
            and the others follow from the highest `payoff` to the lowest.
        seed: The seed that repeats the hint.
        legal: How many legal actions the seat had, if that is known.
        cut_short: Whether the search ran out of budget, and so stopped a playout early or left out
            an action that it meant to try.
        weighed: How many actions the search weighed. By default, as many as `advice` lists.
        house_rules: The names of the house rules in force.
    """

    tag: ClassVar[str] = "hint"

    seat: str
    advice: tuple[Advice[T], ...]
    seed: int
    legal: int | None = None
    cut_short: bool = False
    weighed: int = attrs.Factory(lambda self: len(self.advice), takes_self=True)
    house_rules: tuple[str, ...] = ()

    @property
    def partial(self) -> bool:
        """Whether the search weighed only some of the legal actions."""
        return self.legal is not None and self.weighed < self.legal

    @property
    def best(self) -> T:
        """The recommended action."""
        return self.advice[0].action

    @property
    def playouts(self) -> int:
        """How many playouts the figures rest on in all."""
        return sum(advice.playouts for advice in self.advice)

    def __iter__(self) -> Iterator[Advice[T]]:
        return iter(self.advice)

    def __len__(self) -> int:
        return len(self.advice)

    def __getitem__(self, index: int) -> Advice[T]:
        return self.advice[index]

    def panel(self) -> Panel:
        """Describe the leading actions, with their win rates."""
        shown = self.advice[:_MAX_SHOWN]
        bars = [bar(str(advice.action), advice.win_rate) for advice in shown]
        if _payoffs_change_the_order(shown):
            bars = [
                attrs.evolve(each, text=f"{each.text}, payoff {advice.payoff:+z.2f}")
                for each, advice in zip(bars, shown, strict=True)
            ]
        notes = order_notes(shown)
        if self.partial:
            notes.append(f"This hint weighed {self.weighed:,} of the {self.legal:,} legal moves.")
        if self.house_rules:
            notes.append(f"It follows these house rules: {join_words(self.house_rules)}.")
        if self.cut_short:
            notes.append("The search ran out of budget, so this hint is rough.")
        chart = Bars("Win rates, with 95% intervals", tuple(bars), full=1)
        blocks: list[Block] = [chart, *(Text(note, "muted") for note in notes)]
        tried = f"{pluralize(len(self), 'action')} tried in {pluralize(self.playouts, 'playout')}"
        return Panel(f"Hint for {self.seat}: {self.best}", tuple(blocks), tried)

    def __repr__(self) -> str:
        return f"<Hint for {self.seat}: {self.best}, winning {self.advice[0].win_rate}>"


def order_notes(shown: Sequence[Advice[Any]]) -> list[str]:
    """Explain why the leading moves of a hint are not in the order of their win rates, if so."""
    notes = []
    if _payoffs_change_the_order(shown):
        notes.append(
            "The moves are ranked by average payoff, and not by win rate. Payoff also counts "
            "draws, and the size of a win or a loss."
        )
    if any(_wins_more(each, shown[0]) and each.payoff >= shown[0].payoff for each in shown):
        notes.append(
            "The recommended move comes first. Another shows a higher win rate, but its lead may "
            "be luck."
        )
    return notes


def _payoffs_change_the_order(shown: Sequence[Advice[Any]]) -> bool:
    return any(
        _wins_more(later, earlier) and (earlier is not shown[0] or later.payoff < earlier.payoff)
        for earlier, later in itertools.combinations(shown, 2)
    )


def _wins_more(one: Advice[Any], other: Advice[Any]) -> bool:
    return round(one.win_rate.value, 3) > round(other.win_rate.value, 3)  # as they are printed


def hint(
    game: Game[Rules[A, V, E]],
    *,
    seat: Viewer = REFEREE,
    playouts: int | None = None,
    seed: int | None = 0,
    actions: Iterable[A | str] | None = None,
) -> Hint[A]:
    """Recommend a move, as `best`, and estimate the chance to win after each of the leading moves.

    It uses only what the acting seat can see, so it gives no hidden card away.

    Args:
        game: The game. It is not changed.
        seat: Who wants the hint. It is needed only when several seats may act.
        playouts: How many playouts to spend on choosing, and again on measuring the leading moves.
            The default takes about a second.
        seed: Fixes the deals that are tried. The same view and seed give the same hint.
        actions: The actions to compare, as values or in notation. Each is tried on the same deals.
            By default, the search chooses from the ruleset's `shortlist`.

    Raises:
        IllegalAction: If the seat cannot act or is unseen, or one of `actions` is illegal.
        NotationError: If one of `actions` cannot be read.
        OptionError: If an argument is wrong, or the rules hide facts and have no `sample`.

    Examples:
        >>> import tabletop_aids as ta
        >>> from tabletop_aids import battle_of_berlin as berlin
        >>> game = ta.Game(berlin.Rules(), seed=7)
        >>> game.play("discard Secure Bridgehead")
        >>> hint = ta.hint(game, actions=["pass", "play Set Piece Offensive"], playouts=40)
        >>> print(hint.best)
        play Set Piece Offensive
    """
    history, seat = decision_in(game, seat)
    playouts, seed = Search(game.rules, playouts).playouts, settle_seed(seed)
    legal = offered(history.state, seat)
    search = Rollouts(game.rules, game.view(seat), stream(seed, "hint"))
    if actions is None:
        search.choose_among(legal)
        best = search.run(seat, playouts).action
        ranked = sorted(search.candidates, key=lambda tried: _standing(tried, best), reverse=True)
        moves, weighed = [tried.action for tried in ranked][:_MAX_MEASURED][:playouts], len(ranked)
    else:
        moves = _checked(history, seat, actions)
        search.candidates, weighed = [Candidate(move) for move in moves], len(moves)
        moves.insert(0, moves.pop(moves.index(search.run(seat, playouts).action)))
    advice = _advice(*search.measure(seat, moves, playouts))
    house_rules = house_rule_names(game.rules)
    return Hint(seat, advice, seed, len(legal), search.cut_short, weighed, house_rules)


def check_playouts(playouts: int | None) -> int | None:
    return None if playouts is None else check_whole("playouts", playouts, 1, MAX_PLAYOUTS)


def _checked(history: History, seat: str, actions: Iterable[object]) -> list[Any]:
    given = list(actions) if isinstance(actions, Iterable) and not isinstance(actions, str) else []
    if not given:
        raise OptionError(
            f'actions must be a list of moves, such as ["pass"], not {quoted(actions)}'
        )
    checked = (history.checked(action, seat)[1] for action in given)
    return list({str(action): action for action in checked}.values())


def _standing(tried: Candidate, best: Any) -> tuple[bool, int, float]:
    """Rank a candidate by how long it lasted in the search, and then by how well it did."""
    return tried.action == best, len(tried.payoffs), sum(tried.payoffs)


def _advice(chosen: Candidate, *others: Candidate) -> tuple[Advice[Any], ...]:
    """Put the search's choice first, unless whole games show that the guesses misled it."""
    ranked = sorted((chosen, *others), key=lambda tried: -fmean(tried.payoffs))
    if ranked[0].lead_over(chosen, len(ranked)).low <= 0:
        ranked.sort(key=lambda tried: tried is not chosen)
    # Intervals that hold together also hold for whichever move the ranking puts on top.
    return tuple(
        Advice(tried.action, tried.win_rate(len(ranked)), fmean(tried.payoffs), len(tried.wins))
        for tried in ranked
    )
