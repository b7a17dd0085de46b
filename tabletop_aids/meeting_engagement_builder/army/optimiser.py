"""The best legal roster, exactly.

Units of one kind are searched apart, and of the ways to buy so many of them only those are kept
that no cheaper way is worth as much as. The kinds then meet only through bases and specialties.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Rational, Real
from typing import TypeAlias

from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.names import pluralize
from tabletop_aids.meeting_engagement_builder.army import roster, squads as fit
from tabletop_aids.meeting_engagement_builder.army.roster import Roster
from tabletop_aids.meeting_engagement_builder.army.units import Prices, Unit, or_shipped, unit_names
from tabletop_aids.rosters.lines import counts_of

MAX_WEIGHT = 10**12
MAX_STEPS = 3_000_000

_STEPS_A_CALL = 5
_MAX_SCALE_BITS = 2048

# A cost, a value, and the units bought. A front lists such offers by rising cost and value.
_Offer: TypeAlias = tuple[int, int, tuple[tuple[str, int], ...]]
_Front: TypeAlias = list[_Offer]
_ByCost: TypeAlias = dict[int, _Offer]


def best_roster(
    nation: str,
    build_points: int = roster.USUAL_POINTS,
    value: Mapping[str, float | Fraction] = FrozenMap(),
    at_least: Mapping[str, int] = FrozenMap(),
    *,
    free_bases: int = roster.FREE_BASES,
    prices: Prices | None = None,
) -> Roster:
    """Find the legal army that is worth the most to you. The answer is exact.

    Args:
        nation: "american" or "german".
        build_points: The budget, up to 10,000. The default is 90.
        value: What one of each unit is worth to you, on any scale. Any other is worth 0.
        at_least: The units that the army must have, with the smallest number of each.
        free_bases: How many squad bases the army gets without paying. The default is 10.
        prices: Your own price lists. The default is the source's.

    Returns:
        The army with the highest total value. If several tie, it is the cheapest of them.

    Raises:
        NotationError: A unit is on neither nation's list.
        OptionError: No legal army has the units that you ask for, an argument is out of range, or
            the search would take more than 3,000,000 steps.

    Examples:
        >>> from tabletop_aids import meeting_engagement_builder as meeting
        >>> meeting.best_roster("german", 90, {"Tiger": 10, "Officer": 1}, at_least={"Medic": 1})
        Roster(nation='german', units={'Officer': 3, 'Tiger I Tank': 2, 'Medic Specialty': 1})
    """
    roster.check_budget(build_points, free_bases)
    prices = or_shipped(prices)
    wanted = Roster(nation, counts_of("at_least", at_least, unit_names(prices)), prices=prices)
    weights = _whole_weights(value, prices)
    found = _Search(wanted, weights, build_points, free_bases).best()
    if found is None:
        why = _why_none(wanted, build_points, free_bases)
        raise OptionError(f"there is no legal roster: {why}")
    return found


class _Search:
    def __init__(
        self, wanted: Roster, weights: Mapping[str, int], budget: float, free_bases: int
    ) -> None:
        self.wanted = wanted
        self.units = wanted.prices.of(wanted.nation)
        self.weights = weights
        self.budget = budget
        self.free_bases = free_bases
        self.steps = 0

    def best(self) -> Roster | None:
        if not set(self.wanted.units) <= {unit.name for unit in self.units}:
            return None
        vehicles: _Front = [(0, 0, ())]
        for unit in self.of_kind("vehicle"):
            vehicles = self.joined(vehicles, self.front(self.offers(unit).values()))
        bases, specialties = self.by_count("base"), self.by_count("specialty")
        by_bases: dict[int, list[_Offer]] = defaultdict(list)
        for (extra, room), infantry in self.infantry(max(bases, default=0)).items():
            tokens = self.front(o for n in specialties if n <= room for o in specialties[n])
            by_bases[extra] += self.joined(self.front(infantry.values()), tokens)
        armies: list[_Offer] = []
        for extra, squads in by_bases.items():
            enough = self.front(offer for n in bases if n >= extra for offer in bases[n])
            armies += self.joined(self.front(squads), enough)
        whole = self.joined(self.front(armies), vehicles)
        if not whole:
            return None
        return Roster(self.wanted.nation, dict(whole[-1][2]), prices=self.wanted.prices)

    def infantry(self, max_extra: int) -> dict[tuple[int, int], _ByCost]:
        """Group figures and crews by the bases to buy and the room for specialties."""
        groups: dict[tuple[int, int], _ByCost] = defaultdict(dict)
        crews = self.by_count("crew")
        for figure_count, figures in self.by_count("figure").items():
            for crew_count, crewed in crews.items():
                holes = fit.holes_of(figure_count, crew_count)
                extra = max(0, fit.bases_needed(holes) - self.free_bases)
                if extra > max_extra:
                    break
                room = fit.specialty_room(holes, crew_count)
                self.join_into(groups[extra, room], figures, crewed)
        return groups

    def by_count(self, kind: str) -> dict[int, _Front]:
        """Give the front for each number of units of a kind, in rising order."""
        fronts: dict[int, _Front] = {0: [(0, 0, ())]}
        for unit in self.of_kind(kind):
            grown: dict[int, _ByCost] = defaultdict(dict)
            for more, offer in self.offers(unit).items():
                for count, front in fronts.items():
                    self.join_into(grown[count + more], front, [offer])
            fronts = {n: self.front(grown[n].values()) for n in sorted(grown) if grown[n]}
        return fronts

    def of_kind(self, kind: str) -> list[Unit]:
        return [unit for unit in self.units if unit.kind == kind]

    def offers(self, unit: Unit) -> dict[int, _Offer]:
        weight = self.weights.get(unit.name, 0)
        counts = range(self.wanted.units.get(unit.name, 0), unit.limit + 1)
        return {
            count: (count * unit.cost, count * weight, ((unit.name, count),) if count else ())
            for count in counts
            if count * unit.cost <= self.budget
        }

    def joined(self, one: _Front, other: _Front) -> _Front:
        return self.front(self.join_into({}, one, other).values())

    def join_into(self, best: _ByCost, one: _Front, other: _Front) -> _ByCost:
        """Add to `best` each sum of two offers that is the best yet at its cost."""
        self.spend(len(one) * len(other))
        for cost, value, units in one:
            for more_cost, more_value, more_units in other:
                if (total := cost + more_cost) > self.budget:
                    break
                if total not in best or value + more_value > best[total][1]:
                    best[total] = (total, value + more_value, units + more_units)
        return best

    def front(self, offers: Iterable[_Offer]) -> _Front:
        ordered = sorted(offers, key=lambda offer: (offer[0], -offer[1]))
        self.spend(len(ordered))
        kept: _Front = []
        for offer in ordered:
            if not kept or offer[1] > kept[-1][1]:
                kept.append(offer)
        return kept

    def spend(self, steps: int) -> None:
        self.steps += steps + _STEPS_A_CALL
        if self.steps > MAX_STEPS:
            raise OptionError(
                f"the search is past the limit of {MAX_STEPS:,} steps; use fewer points, or a "
                "price list with fewer units or lower limits"
            )


def _whole_weights(value: Mapping[str, float | Fraction], prices: Prices) -> dict[str, int]:
    """Scale the weights to whole numbers, so that 0.1 + 0.2 ties with 0.3."""
    if not isinstance(value, Mapping):
        raise OptionError(f"value must map each unit to its weight, not {quoted(value)}")
    exact: dict[str, Fraction] = {}
    for written, weight in value.items():
        name = unit_names(prices)[written]
        if name in exact:
            raise OptionError(f"value gives {name} twice")
        is_number = isinstance(weight, Real) and not isinstance(weight, bool)
        if not (is_number and -MAX_WEIGHT <= weight <= MAX_WEIGHT):
            raise OptionError(
                f"the value of {name} must be a number within {MAX_WEIGHT:,} of 0, "
                f"not {quoted(weight)}"
            )
        exact[name] = Fraction(weight if isinstance(weight, Rational) else str(weight))
    scale = math.lcm(*(weight.denominator for weight in exact.values()))
    if scale.bit_length() > _MAX_SCALE_BITS:
        raise OptionError("the values are too precise; round them to 300 decimal places or fewer")
    return {name: int(weight * scale) for name, weight in exact.items()}


def _why_none(wanted: Roster, build_points: int, free_bases: int) -> str:
    problems = wanted.check(build_points, free_bases=free_bases).problems
    hopeless = [problem for problem in problems if problem.rule in ("wrong-nation", "over-limit")]
    cheapest = None if hopeless else _Search(wanted, {}, math.inf, free_bases).best()
    if cheapest is None:
        reasons = hopeless or [problem for problem in problems if problem.rule != "over-points"]
        why = "; and ".join(map(str, reasons))
        return f"no budget would allow the units asked for, since {why}"
    return (
        f"the cheapest army with the units asked for costs {pluralize(cheapest.cost, 'point')}, "
        f"but only {build_points} may be spent"
    )
