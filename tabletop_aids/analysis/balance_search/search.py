"""The rounds of the search: choose the most promising candidate, play it, and learn from that."""

import math
from collections.abc import Hashable, Iterator, Sequence
from operator import ne

import attrs

from tabletop_aids.analysis.balance_search.model import Counts, Evidence, Prediction, Sample
from tabletop_aids.analysis.balance_search.playtests import Playtests
from tabletop_aids.analysis.estimates import Estimate, wilson
from tabletop_aids.analysis.simulation.fairness import edge_of, largest, rise_of
from tabletop_aids.kernel.frozen import replaced

_MAX_ROUNDS = 20
_MAX_PROBES = 2
_PATIENCE = 4  # rounds without a fairer deck, before every slot is tried in turn
_MIN_BATCH = 50
_MIN_WINS = 5  # with fewer for some seat, the draws tell nothing
_LEAST_REACH = 4  # copies that even a rare card may gain
_STARTS = 8
_MAX_STEPS_TRIED = 20
_MAX_PARTNERS = 6  # for each half of a swap, so that a long list of cards stays quick
# What a change costs, in log-odds, where 0.04 is one percentage point.
_COST_OF_A_CARD = 0.02
_COST_OF_DOUBLING = 0.02
_NO_WINS = Estimate(1.0, 1.0, 1.0)


def seems_even(edge: Estimate, tolerance: float) -> bool:
    """Say whether an edge may be zero, or is surely small enough, and so calls for no change."""
    return edge.low == 0 or edge.high <= tolerance


class Search:
    """Looks for a few changes that make the seats even, given a `first` sample of the original.

    `decks` names for each slot the deck whose size must be kept, or has `None`.
    """

    def __init__(
        self,
        tests: Playtests,
        first: Sample,
        games: int,
        tolerance: float,
        max_changes: int,
        decks: Sequence[Hashable],
    ) -> None:
        self._tests, self._original, self._decks = tests, tests.original, decks
        self._games, self._tolerance, self._max_changes = games, tolerance, max_changes
        self._evidence = Evidence(self._original, first)
        self._tried = {self._original}
        self._probes = 0

    def best(self) -> Counts:
        """Give the fairest candidate, or the original if no other is surely better."""
        best = self._original
        before = self._edge(best)
        if seems_even(before, self._tolerance):
            return best
        idle = 0 if min(self._evidence.wins[best].values()) >= _MIN_WINS else _PATIENCE
        for _ in range(_MAX_ROUNDS):
            is_stuck = idle >= _PATIENCE and self._edge(best).low > self._tolerance / 3
            planned = None if is_stuck else self._plan(best)
            while planned is None and self._probes < _MAX_PROBES:
                self._probe(best)
                planned, idle = self._plan(best), 0
            if planned is None:
                break
            if self._proves_even(planned):
                return planned
            adds_draws = any(rise.value > self._tolerance for rise in self._flaws(planned)[1:])
            if not adds_draws and self._edge(planned).high < self._edge(best).high:
                best, idle = planned, 0
            else:
                idle += 1
        # The best of many has been lucky, so it must be clear of the original's whole interval.
        return best if self._edge(best).high < before.low else self._original

    def _edge(self, counts: Counts) -> Estimate:
        return largest(self._flaws(counts))

    def _flaws(self, counts: Counts) -> list[Estimate]:
        """Measure a candidate's edge, and then how many more of its games have no winner."""
        seen = self._evidence
        edge = edge_of(seen.wins[counts])
        flaws = [_NO_WINS if edge is None else edge.size]
        if counts != self._original and seen.no_winner[counts]:
            rates = (wilson(seen.no_winner[c], seen.games[c]) for c in (self._original, counts))
            flaws.append(rise_of(*rates))
        return flaws

    def _proves_even(self, counts: Counts) -> bool:
        """Play a candidate in growing batches, and stop early if it shows a flaw."""
        self._tried.add(counts)
        # Aim well inside the tolerance, which must also cover the noise of two measurements.
        aim, played = self._tolerance / 3, 0
        for fraction in (8, 3, 1):
            total = min(self._games, max(_MIN_BATCH, self._games // fraction))
            if not played:
                self._evidence.add(counts, self._tests.watch(counts, total)[1])
            elif total > played:
                self._evidence.add(counts, self._tests.play([counts], total - played)[0])
            played = total
            for flaw in self._flaws(counts):
                noise = (flaw.high - flaw.value) / 2
                if flaw.value > (aim + noise if played < self._games else max(aim, noise)):
                    return False
        return True

    def _probe(self, counts: Counts) -> None:
        """Play the highest and the lowest valid number in each slot, one slot at a time."""
        self._probes += 1
        ends: dict[Counts, None] = {}
        for slot, span in enumerate(self._spans()):
            for inwards in (span, span[::-1]):
                tries = (replaced(counts, slot, each) for each in _coarse(inwards))
                ends[next(filter(self._tests.is_valid, tries), counts)] = None
        if candidates := [each for each in ends if each != counts]:
            games = min(self._games, max(_MIN_BATCH, self._games // len(candidates)))
            for each, sample in zip(candidates, self._tests.play(candidates, games), strict=True):
                self._evidence.add(each, sample)

    def _spans(self) -> list[range]:
        """Give the numbers of copies that each slot may have. No card is taken out.

        A card may double at first, so that the deck stays the designer's. Each probe allows more.
        """
        spans = []
        for copies in self._original:
            step = (1 + self._probes) * max(_LEAST_REACH, abs(copies))
            spans.append(range(min(1, copies), copies + step + 1))
        return spans

    def _plan(self, current: Counts) -> Counts | None:
        """Give the untried candidate that costs least, of those that promise a fairer game."""
        prediction = self._evidence.predict(current)
        original, spans = self._original, self._spans()
        planner = _Planner(prediction, original, spans, self._max_changes, self._decks)
        now = self._evidence.gap(current)
        untried = (each for each in planner.candidates() if each not in self._tried)
        fairer = (each for each in untried if prediction.gap(each) < now)
        return next(filter(self._tests.is_valid, fairer), None)


@attrs.frozen
class _Planner:
    """Weighs the predicted unevenness of candidates against how much they change."""

    prediction: Prediction
    original: Counts
    spans: Sequence[range]
    max_changes: int
    decks: Sequence[Hashable]

    def candidates(self) -> list[Counts]:
        """List good candidates, the cheapest first."""
        singles = sorted(self._neighbours(self.prediction.centre), key=self._cost)
        found = dict.fromkeys(singles)
        # Several starts, because a step too far may pair up with a small step back.
        for counts in singles[:_STARTS]:
            while (better := min([counts, *self._neighbours(counts)], key=self._cost)) != counts:
                counts = better
                found[counts] = None
        return sorted(found, key=self._cost)

    def _neighbours(self, counts: Counts) -> Iterator[Counts]:
        """Change one slot, or swap copies between two slots of a deck that must keep its size."""
        halves: dict[tuple[Hashable, int], dict[int, Counts]] = {}
        for slot, copies in self._steps(counts):
            changed = replaced(counts, slot, copies)
            if self.decks[slot] is None:
                yield changed
            else:
                halves.setdefault((self.decks[slot], copies - counts[slot]), {})[slot] = changed
        for (deck, gain), firsts in halves.items():
            seconds = halves.get((deck, -gain), {})
            for other in sorted(seconds, key=lambda at: self._cost(seconds[at]))[:_MAX_PARTNERS]:
                for slot, first in firsts.items():
                    swapped = replaced(first, other, counts[other] - gain)
                    if slot != other and sum(map(ne, swapped, self.original)) <= self.max_changes:
                        yield swapped

    def _steps(self, counts: Counts) -> Iterator[tuple[int, int]]:
        changed = {slot for slot, copies in enumerate(counts) if copies != self.original[slot]}
        for slot, span in enumerate(self.spans):
            if slot in changed or len(changed) < self.max_changes:
                near = (counts[slot] - 1, counts[slot] + 1, self.original[slot])
                for copies in dict.fromkeys((*_coarse(span), *near)):
                    if copies != counts[slot] and copies in span:
                        yield slot, copies

    def _cost(self, counts: Counts) -> float:
        cost = self.prediction.miss(counts)
        for new, old in zip(counts, self.original, strict=True):
            if new != old:
                # Squared, because a designer would rather halve two cards than gut one.
                doublings = math.log2((abs(new) + 1) / (abs(old) + 1))
                cost += _COST_OF_A_CARD + _COST_OF_DOUBLING * doublings**2
        return cost


def _coarse(span: range) -> range:
    return span[:: 1 + len(span) // _MAX_STEPS_TRIED]
