"""A pile from which cards have gone unnamed."""

from fractions import Fraction

import tabletop_aids as ta
from tabletop_aids.kernel.pile import Unnamed


def test_a_card_that_was_seen_to_return_cannot_be_one_that_left_the_game():
    pile = ta.Pile("ABCD").with_unnamed(Unnamed(discarded=1, removed=2))
    assert (len(pile), set(pile.odds().values())) == (1, {Fraction(1, 4)})
    pile.discard(pile.take("A"))
    assert pile.restock()
    # The deck now holds A, and one of the other three.
    assert dict(pile.copy().odds()) == {"A": Fraction(1, 2)} | dict.fromkeys("BCD", Fraction(1, 6))
    pile.take("B")
    assert (len(pile), dict(pile.odds()), pile.pick(0.99)) == (1, {"A": 1}, "A")
