"""Weighing actions by playouts from positions that agree with one seat's view.

All actions are tried in the same worlds, which have the same hidden cards and the same luck to
come, so that a difference between two is the actions' doing. Round by round, the worse half goes.
A playout that helps to choose may stop where the state can guess who will win. One that gives a
figure to report is played to its end, in a world that had no part in the choice.
"""

import math
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from tabletop_aids.analysis.bots.loop import Loop
from tabletop_aids.analysis.bots.players import random_bot
from tabletop_aids.analysis.estimates import Estimate, Series, wilson
from tabletop_aids.analysis.positions import bulk
from tabletop_aids.kernel.contract import AnyRules, AnyState, Bot, win_chance_of
from tabletop_aids.kernel.pending import Over
from tabletop_aids.kernel.streams import derive, shuffle, stream
from tabletop_aids.play.house.rule import defining
from tabletop_aids.play.house.ruleset import house_rules_of

_MAX_PLAYOUT_LENGTH = 10_000

# Where a state can guess who will win, the first worlds end with this turn, which weeds out bad
# actions cheaply. After every so many, they run a turn longer, and so trust the guess less.
_WORLDS_A_TURN = 12
_MAX_TURNS = 3

# The default budget for choosing, and what it costs to set up a playout. The unit is that of
# `Loop.work`. Measuring gets a multiple, since whole games cost more.
_DEFAULT_WORK = 650_000
_MEASURING_SHARE = 2
_RANDOM_SHARE = 0.4  # the work of a random move's list and of a user's `sample` is not counted
_MODIFYING_SHARE = 0.5  # nor is that of the views for a house rule's `modify`
_PLAYOUT_WORK = 100

# To replace the usual move, a rival's lead in wins must pass both of these: so many standard
# errors, and so many times the variance of one world, which rules out a few noisy worlds.
_LEAD_IN_ERRORS = 1.25
_LEAD_IN_VARIANCES = 15


class Candidate:
    """An action, and how the seat fared after it in each world. A win is `None` if unknown."""

    def __init__(self, action: Any) -> None:
        self.action = action
        self.payoffs: list[float] = []
        self.wins: list[bool | None] = []

    def win_rate(self, among: int = 1) -> Estimate:
        """Estimate the chance to win. The interval lets unfinished games go either way."""
        won, unknown, count = self.wins.count(True), self.wins.count(None), len(self.wins)
        return _spanning(*(wilson(hits, count, among=among) for hits in (won, won + unknown)))

    def lead_over(self, other: "Candidate", among: int) -> Estimate:
        """Estimate in the same way how much more often this wins, world by world."""
        least, most = Series(), Series()
        for own, others in zip(self.wins, other.wins, strict=False):
            least.add((own is True) - (others is not False))
            most.add((own is not False) - (others is True))
        return _spanning(*(each.bounded_mean(-1, 1, among=among) for each in (least, most)))


def _spanning(least: Estimate, most: Estimate) -> Estimate:
    return Estimate((least.value + most.value) / 2, least.low, most.high, share=True)


class Rollouts:
    """Playouts from one view.

    `bots` play on in their seats, and `greedy` or else `random` in the rest. `share` scales the
    default budget. After a run, `cut_short` says whether the budget left a candidate out or stopped
    a playout.
    """

    def __init__(
        self,
        rules: AnyRules,
        view: Any,
        rng: Random,
        bots: Mapping[str, Bot[Any, Any]] | None = None,
        share: float = 1,
    ) -> None:
        self._rules, self._view, self._rng = rules, view, rng
        self._seed = int(rng.random() * 2**53)
        self._greedy = rules.bots().get("greedy")
        self._share = share if self._greedy else share * _RANDOM_SHARE
        if defining("modify", house_rules_of(rules)):
            self._share *= _MODIFYING_SHARE
        usual = dict.fromkeys(rules.seats, self._greedy or random_bot)
        players = {**usual, **(bots or {})}
        self._trusts_guess = players == usual  # a state's guess is fitted to the usual bot's games
        self._loop = Loop(rules, players, trusted=self._trusts_guess)
        self._has_usual = False
        self._worlds = self._spent = 0
        self._work = 0  # of the playout under way
        self._most_work = math.inf  # of any one playout
        self.cut_short = False
        self.candidates: list[Candidate] = []

    def choose_among(self, actions: Sequence[Any], usual: Any = None) -> None:
        """Make candidates of the legal actions worth a look.

        The `usual` move, which by default is greedy's, comes first. It is always tried, and wins
        unless another is clearly better.
        """
        others = list(self._rules.shortlist(self._view, actions) or actions)
        shuffle(others, self._rng)  # a small budget reaches only the first few
        first = [] if usual is None else [usual]
        if self._greedy and (move := self._greedy(self._view, actions, self._rng)) != usual:
            first.append(move)
        self._has_usual = bool(first)
        self.candidates = [Candidate(a) for a in first + [a for a in others if a not in first]]

    def measure(self, seat: str, actions: Sequence[Any], playouts: int | None) -> list[Candidate]:
        """Spend a budget on whole games in new worlds, with every action. `None` is no action."""
        budget, by_work = self._budget(playouts, _MEASURING_SHARE), playouts is None
        candidates = [Candidate(action) for action in actions]
        limit = math.inf if by_work else max(budget, len(actions))
        self._spent = 0
        while self._spent < budget:
            self._try(candidates, seat, limit, by_work, to_the_end=True)
        return candidates

    def run(self, seat: str, playouts: int | None) -> Candidate:
        """Spend the budget, and give the best candidate. Any that it did not reach is dropped."""
        if len(self.candidates) == 1:
            return self.candidates[0]
        budget, by_work = self._budget(playouts), playouts is None
        # The first world also shows how many actions the budget can pay for.
        self._try(self.candidates, seat, min(budget, max(2, budget // 3)), by_work)
        self.cut_short |= not self.candidates[-1].payoffs
        self.candidates = [candidate for candidate in self.candidates if candidate.payoffs]
        usual = self.candidates[:1] if self._has_usual else []  # it stays to the end
        rivals, finalists = self.candidates[len(usual) :], 2 - len(usual)
        rounds = 1 + math.ceil(math.log2(max(1, len(rivals) / finalists)))
        for rounds_left in range(rounds, 0, -1):
            goal = self._spent + (budget - self._spent) / rounds_left
            while self._spent < goal:
                self._try(usual + rivals, seat, budget, by_work)
            worlds = min((len(rival.payoffs) for rival in rivals), default=0)
            rivals.sort(key=lambda rival: -math.fsum(rival.payoffs[:worlds]))
            del rivals[max(finalists, (len(rivals) + 1) // 2) :]
        if usual and not (rivals and _clearly_better(rivals[0], usual[0])):
            return usual[0]
        return rivals[0]

    def _budget(self, playouts: int | None, share: float = 1) -> int:
        if playouts is not None:
            return playouts
        # In a larger position there are more pieces to move, and each has more to look at.
        # The second effect levels off, so that a huge position still gets some playouts.
        size = bulk(self._view)
        budget = math.ceil(share * self._share * _DEFAULT_WORK / (size * min(size, 2)))
        self._most_work = budget / 2
        return budget

    def _try(
        self,
        candidates: list[Candidate],
        seat: str,
        limit: float,
        by_work: bool,
        *,
        to_the_end: bool = False,
    ) -> None:
        """Play each action out in one new world, until `limit` is spent."""
        seed = derive(self._seed, f"world/{self._worlds}")
        turns = min(_MAX_TURNS, 1 + self._worlds // _WORLDS_A_TURN)
        self._worlds += 1
        world: AnyState = self._rules.sample(self._view, stream(seed, "sample"))
        horizon = None if to_the_end else world.turn + turns
        for candidate in candidates:
            if self._spent >= limit:
                return
            state = world.copy()
            if candidate.action is not None:
                state.apply(seat, candidate.action)
            self._work = _PLAYOUT_WORK
            payoff, win = self._play_out(state, seat, seed, horizon)
            candidate.payoffs.append(payoff)
            candidate.wins.append(win)
            self._spent += self._work if by_work else 1

    def _play_out(
        self, state: AnyState, seat: str, seed: int, horizon: int | None
    ) -> tuple[float, bool | None]:
        """Give a seat's payoff and win at the end, or a guess of the payoff at `horizon`."""
        over = self._run(state, seed, horizon)
        if over is None and horizon is not None and state.turn >= horizon:
            chance = win_chance_of(state, seat) if self._trusts_guess else None
            if chance is not None:
                return 2 * chance - 1, None
            over = self._run(state, derive(seed, "on"), None)
        return (over.payoffs[seat], seat in over.winners) if over else (0, None)

    def _run(self, state: AnyState, seed: int, until_turn: int | None) -> Over | None:
        left = self._most_work - self._work
        over = self._loop.run(state, seed, None, _MAX_PLAYOUT_LENGTH, until_turn, left)
        self._work += self._loop.work
        if over is None and (until_turn is None or state.turn < until_turn):
            self.cut_short = True
        return over


def _clearly_better(rival: Candidate, usual: Candidate) -> bool:
    """Say whether a rival's lead, world by world, is enough to give up the usual move."""
    payoffs = rival.payoffs + usual.payoffs
    scale = max(2, max(payoffs) - min(payoffs))  # so that a win in place of a loss counts 1
    gains = [(a - b) / scale for a, b in zip(rival.payoffs, usual.payoffs, strict=False)]
    lead, worlds = math.fsum(gains), len(gains)
    squares = [gain * gain for gain in gains]
    # Counting the largest twice keeps a few lucky worlds from looking like a certainty.
    spread = max(squares) + math.fsum(squares) - lead * lead / worlds
    return lead > max(_LEAD_IN_ERRORS * math.sqrt(spread), _LEAD_IN_VARIANCES * spread / worlds)
