"""Turning a search's candidates into rules, and playing them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import attrs

from tabletop_aids.analysis.balance_search.model import Counts, Sample
from tabletop_aids.analysis.balance_search.slots import Slot
from tabletop_aids.analysis.bots.lookup import Bots
from tabletop_aids.analysis.nested_options import REFUSALS, with_options
from tabletop_aids.analysis.simulation.draws import Draws, DrawSetup, SourceCard
from tabletop_aids.analysis.simulation.fairness import sides_of
from tabletop_aids.analysis.simulation.report import Report, reports_of
from tabletop_aids.analysis.simulation.running import Run
from tabletop_aids.analysis.simulation.setups import Setup, game_seed
from tabletop_aids.analysis.simulation.workers import Round
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.options import file_kinds

_Sums: TypeAlias = defaultdict[tuple[SourceCard, str | None], float]


@attrs.define
class _Surpluses:
    """A tally of each card's surplus and its weight, by the winner, who may be `None`."""

    won: _Sums = attrs.field(factory=lambda: defaultdict(float))
    weights: _Sums = attrs.field(factory=lambda: defaultdict(float))

    def copy(self) -> "_Surpluses":
        return _Surpluses(self.won.copy(), self.weights.copy())

    def add(self, played: Round) -> None:
        (result,) = played
        draws: Draws = result.notes
        for winner in result.winners or (None,):
            for source, cards in draws.luck.items():
                for card, (_, weight, *surplus) in cards.items():
                    self.won[(source, card), winner] += sum(surplus)
                    self.weights[(source, card), winner] += weight

    def slope(
        self, slot: Slot, copies: int, winner: str | None, among: Mapping[Any, int]
    ) -> tuple[float, float]:
        """Rate a copy by what it adds to the log-odds of one winner, `among` the counted ones.

        Give that slope times its precision, and the precision.
        """
        keys = [(card, each) for card in slot.drawn_as for each in among]
        if not (spread := sum(self.weights[key] for key in keys) / copies**2):
            return 0.0, 0.0
        hits, count = among[winner], sum(among.values())
        gain = sum(self.won[key] * ((key[1] == winner) - hits / count) for key in keys) / copies
        return gain * count / spread, hits * (count - hits) / spread


class Playtests:
    """Plays candidates, with new seeds for every run. `games` counts the games so far.

    `play` is `Run.play` with the user's workers, executor and progress filled in.
    """

    def __init__(
        self,
        rules: AnyRules,
        bots: Bots[Any, Any] | None,
        slots: Sequence[Slot],
        seed: int,
        play: Callable[..., object],
    ) -> None:
        self.original: Counts = tuple(slot.value for slot in slots)
        self._rules, self._bots, self._slots = rules, bots, slots
        self._seed, self._play = seed, play
        self.games = self._runs = 0
        self._known_problems = _problems(rules)

    def fresh_seed(self) -> int:
        """Give a seed that no run has had."""
        self._runs += 1
        return game_seed(self._seed, -self._runs)  # the seed's own games count up from 0

    def setup(self, counts: Counts) -> Setup:
        return Setup.checked(self._rules_with(counts), self._bots, None)

    def is_valid(self, counts: Counts) -> bool:
        """Refuse what the rules refuse, and new problems such as a card that cannot be defeated."""
        try:
            rules = self._rules_with(counts)
            rules.start()
        except REFUSALS:
            return False
        return _problems(rules) <= self._known_problems

    def watch(
        self, counts: Counts, games: int, *, label: str = "Searching", records: bool = False
    ) -> tuple[Report[Any], Sample]:
        """Play one candidate, and read its draws."""
        setups = [DrawSetup.of(self.setup(counts), self._rules.seats[0])]
        run = Run(setups, seed=self.fresh_seed(), records=records, tally=_Surpluses(), label=label)
        (report,) = self._finish(run, games)
        tally: _Surpluses = run.sums.tally
        wins = self._wins(report)
        results = [(seat, wins) for seat in wins]
        slots = list(zip(self._slots, counts, strict=True))
        slopes = [
            [tally.slope(slot, max(1, copies), winner, among) for slot, copies in slots]
            for winner, among in (*results, (None, {**wins, None: report.draws}))
        ]
        return report, Sample(games, wins, report.draws, slopes)

    def _wins(self, report: Report[Any]) -> dict[str, int]:
        """Count the wins of each side, under its first seat."""
        return {seat: report.wins[seat] for seat, *_ in sides_of(self._rules).values()}

    def play(self, candidates: Sequence[Counts], games: int) -> list[Sample]:
        """Play some candidates on the same seeds. It is quicker than watching them."""
        setups = [self.setup(counts) for counts in candidates]
        run = Run(setups, seed=self.fresh_seed(), records=False, label="Searching")
        return [Sample(games, self._wins(r), r.draws) for r in self._finish(run, games)]

    def _rules_with(self, counts: Counts) -> AnyRules:
        pairs = zip(self._slots, counts, strict=True)
        changes = {slot.path: copies for slot, copies in pairs if copies != slot.value}
        rules: AnyRules = with_options(self._rules, changes)
        return rules

    def _finish(self, run: Run, games: int) -> list[Report[Any]]:
        self._play(run, lambda _: None, seeds=games)  # half a search has no result to give
        self.games += games * len(run.setups)
        return reports_of(run)


def _problems(rules: AnyRules) -> Counter[str]:
    """Count, by rule, what `tabletop-aids check` would find in the rules' files."""
    return Counter(
        problem.rule
        for kind in file_kinds(rules)
        if kind.option is not None and kind.problems is not None
        for problem in kind.problems(getattr(rules, kind.option))
    )
