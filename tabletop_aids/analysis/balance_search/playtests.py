"""Turning a search's candidates into rules, and playing them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import attrs

from tabletop_aids.analysis.balance_search.model import Counts, Sample
from tabletop_aids.analysis.balance_search.slots import Slot
from tabletop_aids.analysis.bots.lookup import Bots
from tabletop_aids.analysis.nested_options import REFUSALS, with_options
from tabletop_aids.analysis.simulation.draws import Draws, DrawSetup, SourceCard
from tabletop_aids.analysis.simulation.report import Report, reports_of
from tabletop_aids.analysis.simulation.running import Run
from tabletop_aids.analysis.simulation.setups import Setup, game_seed
from tabletop_aids.analysis.simulation.workers import Round
from tabletop_aids.kernel.contract import AnyRules
from tabletop_aids.play.options import file_kinds


@attrs.define
class _Surpluses:
    """A tally of the wins: each card's surplus by winner, and its weight."""

    won: defaultdict[tuple[SourceCard, str], float] = attrs.field(
        factory=lambda: defaultdict(float)
    )
    weights: defaultdict[SourceCard, float] = attrs.field(factory=lambda: defaultdict(float))

    def copy(self) -> "_Surpluses":
        return _Surpluses(self.won.copy(), self.weights.copy())

    def add(self, played: Round) -> None:
        (result,) = played
        draws: Draws = result.notes
        for winner in result.winners:
            for card, luck in draws.luck.items():
                self.won[card, winner] += sum(luck.surplus)
                self.weights[card] += luck.weight


class Playtests:
    """Plays candidates, with new seeds for every run. `games` counts the games so far.

    `play` is `Run.play` with the user's workers, executor and progress filled in.
    """

    def __init__(
        self,
        rules: AnyRules,
        bots: Bots[Any, Any],
        slots: Sequence[Slot],
        seed: int,
        play: Callable[..., object],
    ) -> None:
        self.games = 0
        self.original: Counts = tuple(slot.copies for slot in slots)
        self._rules, self._bots, self._slots = rules, bots, slots
        self._seed, self._play = seed, play
        self._runs = 0
        self._known_problems = _problems(rules)

    def fresh_seed(self) -> int:
        """Give a seed that no run has had."""
        self._runs += 1
        return game_seed(self._seed, -self._runs)  # the seed's own games count up from 0

    def setup(self, counts: Counts) -> Setup:
        """Give a candidate's rules with their bots."""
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
        shares = [wins / max(1, sum(report.wins.values())) for wins in report.wins.values()]
        gains, spreads = [], []
        for slot, count in zip(self._slots, counts, strict=True):
            copies = max(1, count)
            won = [sum(tally.won[card, seat] for card in slot.drawn_as) for seat in report.wins]
            pairs = zip(won, shares, strict=True)
            gains.append([(own - share * sum(won)) / copies for own, share in pairs])
            spreads.append(sum(tally.weights[card] for card in slot.drawn_as) / copies**2)
        return report, Sample(report.wins, gains, spreads)

    def play(self, candidates: Sequence[Counts], games: int) -> list[Sample]:
        """Play some candidates on the same seeds. It is quicker than watching them."""
        setups = [self.setup(counts) for counts in candidates]
        run = Run(setups, seed=self.fresh_seed(), records=False, label="Searching")
        return [Sample(report.wins) for report in self._finish(run, games)]

    def _rules_with(self, counts: Counts) -> AnyRules:
        pairs = zip(self._slots, counts, strict=True)
        changes = {slot.path: copies for slot, copies in pairs if copies != slot.copies}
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
