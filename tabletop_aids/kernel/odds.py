"""The one type for every distribution in the library."""

import math
import operator
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from numbers import Rational
from typing import TYPE_CHECKING, Any, TypeVar

from tabletop_aids.display.blocks import Bar, Bars, Block, Panel, Text
from tabletop_aids.display.protocols import Printed
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.frozen import FrozenMap
from tabletop_aids.kernel.validators import pick_error, plain_int

if TYPE_CHECKING:
    from matplotlib.axes import Axes

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

_MAX_IN_REPR = 12
_LARGEST_DENOMINATOR_SHOWN = 99_999


class Odds(FrozenMap[T, Fraction | float], Printed):
    """A read-only mapping of each possible value to its probability.

    Exact probabilities are `Fraction`s, and those estimated by sampling are floats. Print the odds
    to see a bar chart.

    Args:
        probabilities: The probability of each value, from 0 to 1.

    Raises:
        OptionError: `probabilities` is not a mapping, or one of them is not from 0 to 1.

    Examples:
        >>> import tabletop_aids as ta
        >>> odds = ta.Dice("2d6").odds()
        >>> odds[7]
        Fraction(1, 6)
        >>> odds.map(lambda total: total >= 10)
        Odds({False: 5/6, True: 1/6})
    """

    __slots__ = ()

    def __init__(self, probabilities: Mapping[T, Fraction | float]) -> None:
        if not isinstance(probabilities, Mapping):
            raise OptionError(
                f"odds must be a mapping of values to probabilities, not {quoted(probabilities)}"
            )
        for value, chance in probabilities.items():
            if not _is_probability(chance):
                raise OptionError(
                    f"the probability of {quoted(value)} must be from 0 to 1, not {quoted(chance)}"
                )
        super().__init__(
            (value, Fraction(chance) if isinstance(chance, int) else chance)
            for value, chance in probabilities.items()
        )

    @staticmethod
    def from_weights(weights: Mapping[U, int], *, exact: bool = True) -> "Odds[U]":
        """Make odds in proportion to counts, such as the number of copies of each card.

        Args:
            weights: A whole number for each value. A value whose weight is 0 is left out.
            exact: Pass `False` if the counts come from sampling, to get floats and not fractions.

        Raises:
            OptionError: A weight is negative, or is not a whole number.
        """
        if not isinstance(weights, Mapping) or not all(map(_is_weight, weights.values())):
            raise OptionError(
                f"weights must map each value to a whole number of 0 or more, not {quoted(weights)}"
            )
        total = sum(weights.values())
        if type(total) is not int:  # NumPy's integers would overflow inside a Fraction
            weights = {value: plain_int(weight) for value, weight in weights.items()}
            total = sum(weights.values())
        divide = Fraction if exact else operator.truediv
        return Odds({value: divide(weight, total) for value, weight in weights.items() if weight})

    @property
    def exact(self) -> bool:
        """Whether the probabilities were calculated, not sampled."""
        return all(isinstance(chance, Fraction) for chance in self._items.values())

    @property
    def mean(self) -> Fraction | float:
        """The expected value. It raises `OptionError` unless the values are numbers."""
        if not self:
            raise OptionError("these odds are empty, so they have no mean")
        total: Fraction | float = Fraction(0)
        for value, chance in self._items.items():
            if not _is_number(value):
                raise OptionError(f"only numbers have a mean, and {quoted(value)} is not a number")
            total += chance * value  # type: ignore[operator]
        return total

    def at_least(self, value: Fraction | float) -> Fraction | float:
        """Give the probability of a number or any higher one, as a `Fraction` if it is exact.

        Args:
            value: The lowest number that counts. It need not be a possible value.

        Raises:
            OptionError: `value`, or one of the values of these odds, is not a number.
        """
        return self._chance_that(operator.ge, value)

    def at_most(self, value: Fraction | float) -> Fraction | float:
        """Give the probability of a number or any lower one, as a `Fraction` if it is exact.

        Args:
            value: The highest number that counts. It need not be a possible value.

        Raises:
            OptionError: `value`, or one of the values of these odds, is not a number.
        """
        return self._chance_that(operator.le, value)

    def map(self, measure: Callable[[T], U]) -> "Odds[U]":
        """Give the odds of something that depends on the value, such as whether it is 10 or more.

        Args:
            measure: A function that takes a value and returns any hashable result. Values with the
                same result have their probabilities added. For one that returns odds, use `then`.

        Raises:
            OptionError: `measure` is not a function, or returns something that is not hashable.
        """
        if not callable(measure):
            raise OptionError(f"measure must be a function, not {quoted(measure)}")
        return merged((measure(value), chance) for value, chance in self._items.items())

    def then(self, roll: "Callable[[T], Odds[U]]") -> "Odds[U]":
        """Give the odds of a second roll that depends on the value, such as a die for each hit.

        Args:
            roll: A function that takes a value, and returns the odds of what follows from it.

        Raises:
            OptionError: `roll` is not a function, or returns something that is not an `Odds`.

        Examples:
            >>> import tabletop_aids as ta
            >>> hits = ta.Dice("2d6>=4").odds()
            >>> hits.then(lambda count: ta.Dice(f"{count}d6>=5").odds())
            Odds({0: 25/36, 1: 5/18, 2: 1/36})
        """
        if not callable(roll):
            raise OptionError(f"roll must be a function, not {quoted(roll)}")
        chances: list[tuple[U, Fraction | float]] = []
        for value, chance in self._items.items():
            if not isinstance(following := roll(value), Odds):
                raise OptionError(
                    'roll must return odds, such as Dice("d6").odds(), but for '
                    f"{quoted(value)} it returned {quoted(following)}"
                )
            chances += ((result, chance * share) for result, share in following.items())
        return merged(chances)

    def pick(self, number: float) -> T:
        """Turn a random number into a value, so that each value comes up with its probability.

        Args:
            number: A number that is at least 0 and less than 1. The values' shares of that range
                are laid out in the order of the values.

        Raises:
            OptionError: The number is out of range, or these odds are empty.
        """
        if not _is_number(number) or not 0 <= number < 1:
            raise pick_error(number)
        ratios = [chance.as_integer_ratio() for chance in self._items.values()]
        # Whole weights, so that this agrees with a pile's `int(number * cards)`.
        scale = math.lcm(*(below for _, below in ratios))
        weights = [above * scale // below for above, below in ratios]
        return pick_by_weight(dict(zip(self._items, weights, strict=True)), number)

    def panel(self) -> Panel:
        """Lay out the odds as a bar chart. This is what printing them shows."""
        blocks: list[Block] = [self._bars(self)]
        if any(isinstance(value, Odds) for value in self):
            nested = "These values are odds too. To combine them, use .then in place of .map."
            blocks.append(Text(nested, "warning"))
        return Panel("Odds", tuple(blocks), self._subtitle())

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw the odds as a bar chart with matplotlib, and give its axes.

        Args:
            ax: The axes to draw on. By default, new ones are made.

        Raises:
            MissingExtra: The extra `notebook` is not installed.
        """
        from tabletop_aids.display.plots import plot_bars

        numbers = all(_is_number(value) for value in self)
        return plot_bars(
            self._bars(self), ax, axis_label="probability", percent=True, upright=numbers
        )

    def to_data(self) -> dict[str, Any]:
        """Give a dict with `exact` and a list of `outcomes`, each a value and its probability.

        The probabilities stay as they are. For data that JSON can hold, call `ta.to_data(odds)`.
        """
        return {"exact": self.exact, "outcomes": [list(pair) for pair in self._items.items()]}

    def _chance_that(self, compare: Callable[[Any, Any], bool], bound: object) -> Fraction | float:
        for value in (bound, *self):
            if not _is_number(value) or value != value:  # NaN is unequal to itself
                raise OptionError(
                    f'"at least" and "at most" compare numbers, and {quoted(value)} is not a number'
                )
        chances = [chance for value, chance in self._items.items() if compare(value, bound)]
        return sum(chances, Fraction(0)) if self.exact else min(math.fsum(chances), 1.0)

    def _subtitle(self) -> str:
        subtitle = "exact" if self.exact else "sampled"
        if self and all(_is_number(value) and not isinstance(value, bool) for value in self):
            mean = float(self.mean)
            subtitle += (
                f", mean {mean:.6g}" if self.exact else f", mean about {float(f'{mean:.2g}'):g}"
            )
        return subtitle

    def _bars(self, values: Iterable[T]) -> Bars:
        bars = (Bar(_label(each), float(self[each]), show_chance(self[each])) for each in values)
        return Bars("", tuple(bars))

    def __repr__(self) -> str:
        pairs = list(self._items.items())
        shown = [f"{value!r}: {chance}" for value, chance in pairs[:_MAX_IN_REPR]]
        if len(pairs) > _MAX_IN_REPR:
            shown.append(f"... {len(pairs) - _MAX_IN_REPR} more")
        return f"Odds({{{', '.join(shown)}}})"


def pick_by_weight(weights: Mapping[T, int], number: float) -> T:
    """Give the value on which a `number` from 0 up to 1 falls, by cumulative weight."""
    total = sum(weights.values())
    ticket = int(number * total) if total < 2**53 else int(Fraction(number) * total)
    for value, weight in weights.items():
        ticket -= weight
        if ticket < 0:
            return value
    raise OptionError(f"these odds have no value at {quoted(number)}")


def merged(chances: Iterable[tuple[T, Fraction | float]]) -> Odds[T]:
    """Add up the chances of equal values. Numbers come out in order, others as first seen."""
    totals: dict[Any, Fraction | float] = {}
    for value, chance in chances:
        try:
            totals[value] = totals.get(value, 0) + chance
        except TypeError:
            raise OptionError(
                f"a value must be hashable, such as a tuple, not {quoted(value)}"
            ) from None
    return Odds(dict(sorted(totals.items())) if all(map(_is_number, totals)) else totals)


def show_chance(chance: Fraction | float) -> str:
    """Write a probability as a percentage, with its fraction where that is short."""
    percent = f"{float(chance):.1%}"
    if percent == "0.0%" and chance > 0:
        percent = "<0.1%"
    elif percent == "100.0%" and chance < 1:
        percent = ">99.9%"
    if isinstance(chance, Fraction) and 1 < chance.denominator <= _LARGEST_DENOMINATOR_SHOWN:
        return f"{percent} ({chance})"
    return percent


def _label(value: object) -> str:
    return repr(value) if isinstance(value, Odds) else str(value)  # their text is a whole chart


def _is_probability(chance: object) -> bool:
    if isinstance(chance, Fraction):
        return 0 <= chance.numerator <= chance.denominator  # far quicker than comparing it
    return isinstance(chance, int | float) and 0 <= chance <= 1 + 1e-9


def _is_weight(weight: object) -> bool:
    return isinstance(weight, int | Rational) and int(weight.numerator) >= 0


def _is_number(value: object) -> bool:
    return isinstance(value, (int, float, Rational))
