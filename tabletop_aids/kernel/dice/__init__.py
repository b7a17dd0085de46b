"""Dice notation: reading it, rolling it and giving its exact odds.

Start at `api.py`. `parser.py` turns text into the tree of `expression.py`, which `rolling.py`
rolls, `cost.py` measures and `odds.py` gives to icepool.
"""

from tabletop_aids.kernel.dice.advice import DiceWarning
from tabletop_aids.kernel.dice.api import Dice
from tabletop_aids.kernel.dice.rolling import DiceRoll, RolledDie, RolledPool

__all__ = ["Dice", "DiceRoll", "DiceWarning", "RolledDie", "RolledPool"]
