"""Seeded dice to use alone, in the usual notation."""

import warnings

from tabletop_aids.kernel.dice import cost, rolling
from tabletop_aids.kernel.dice.advice import DiceWarning, warnings_for
from tabletop_aids.kernel.dice.chart import DiceOdds
from tabletop_aids.kernel.dice.odds import weights_of
from tabletop_aids.kernel.dice.parser import parse
from tabletop_aids.kernel.dice.rolling import DiceRoll
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.streams import settle_seed, stream
from tabletop_aids.kernel.validators import check_type


class Dice:
    """Dice in the usual notation, such as `3d6+1`, `4d6kh3`, `6d6ro1>=4` or `(2d6)>=7`.

    A comparison directly after a pool counts its dice, so `8d6>=5` is the number of fives and
    sixes. After a bracket or a number, it tests the total and gives 1 or 0.

    Args:
        notation: The dice. Case and spaces do not matter.
        seed: The same seed gives the same rolls. By default, a new one is picked.
        warn: Whether to issue each of `warnings` as a `DiceWarning`.

    Attributes:
        seed: The seed that was given or picked.
        warnings: A sentence on each likely slip in the notation, with what to write instead.

    Raises:
        NotationError: The text is not dice notation.
        OptionError: The dice are impossible, or past the limit for a roll.

    Examples:
        >>> import tabletop_aids as ta
        >>> dice = ta.Dice("3d6+1", seed=1)
        >>> 4 <= dice.roll() <= 19
        True
        >>> dice.odds().mean
        Fraction(23, 2)
    """

    def __init__(self, notation: str, *, seed: int | None = None, warn: bool = True) -> None:
        self._notation, self._expression = parse(check_type("the dice notation", notation, str))
        cost.check_roll(self._notation, self._expression)
        self.seed = settle_seed(seed)
        self.warnings = warnings_for(self._notation, self._expression)
        self._rng = stream(self.seed, "dice")
        if check_type("warn", warn, bool):
            for message in self.warnings:
                warnings.warn(message, DiceWarning, stacklevel=2)

    def __str__(self) -> str:
        return self._notation

    def __repr__(self) -> str:
        return f"Dice({self._notation!r})"

    def roll(self) -> int:
        """Make a new roll, and give the total, the number of hits, or 1 or 0 for a test."""
        return rolling.roll(self._expression, self._rng)

    def roll_in_detail(self) -> DiceRoll:
        """Roll as `roll` does, and show every die, marking those that were rerolled or dropped."""
        return rolling.roll_in_detail(self._notation, self._expression, self._rng)

    def odds(self) -> Odds[int]:
        """Give the exact odds of every result as a `Fraction`, with the lowest result first.

        Raises:
            OptionError: The odds would take more than a few seconds to work out. The refusal comes
                at once, and the dice can still be rolled.

        Examples:
            >>> import tabletop_aids as ta
            >>> hits = ta.Dice("3d6>=5").odds()
            >>> hits[0], hits.at_least(2)
            (Fraction(8, 27), Fraction(7, 27))
        """
        cost.check_odds(self._notation, self._expression)
        return DiceOdds(Odds.from_weights(weights_of(self._expression)))
