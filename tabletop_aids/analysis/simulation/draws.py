"""Each draw as a randomised experiment among the cards that could have come.

A card's *surplus* at a draw is 1 if it came, or else 0, less its chance to come. Whatever happened
before the draw, the surplus averages zero. So it can go together with winning only if the card
changes the result, and not because long games or winning players draw more cards.
"""

from typing import NamedTuple, TypeAlias

import attrs

from tabletop_aids.analysis.bots.loop import Loop, Trail
from tabletop_aids.analysis.simulation.setups import Result, Setup
from tabletop_aids.kernel.pending import Chance

SourceCard: TypeAlias = tuple[str, str]


class Luck(NamedTuple):
    """How one card fell in one game.

    `weight` is the sum of its squared surpluses, and `surplus` their sum for each seat's draws.
    """

    drawn: int
    weight: float
    surplus: tuple[float, ...]


class Draws(NamedTuple):
    """A game's draws: each card's `luck`, and the sources left out."""

    luck: dict[SourceCard, Luck]
    unheld: set[str]


@attrs.frozen
class DrawSetup(Setup):
    """A setup whose results have the game's `Draws` as their notes.

    A draw counts for `seat`, if that is given. Otherwise it counts for the card's holder, and is
    left out if there is none.
    """

    seat: str | None = None

    @staticmethod
    def of(setup: Setup, seat: str | None) -> "DrawSetup":
        """Make a setup that plays the same games as another."""
        return DrawSetup(**attrs.asdict(setup, recurse=False), seat=seat)

    def play(self, loop: Loop, seed: int, trail: Trail | None = None) -> Result:
        """Play the game of one seed, and then go through it again to read the odds of its draws."""
        trail = [] if trail is None else trail
        return super().play(loop, seed, trail)._replace(notes=self._draws(trail))

    def _draws(self, trail: Trail) -> Draws:
        seats, state = self.rules.seats, self.rules.start()
        sums: dict[SourceCard, list[float]] = {}  # as the fields of `Luck`, in one row
        unheld = set()
        for actor, step in trail:
            if actor is not None:
                state.apply(actor, step)
                continue
            chance = state.pending()
            assert isinstance(chance, Chance)
            if (holder := self._holder(chance)) is None:
                unheld.add(chance.source)
            else:
                odds, column = state.outcomes(), 2 + seats.index(holder)
                for card, probability in odds.items():
                    if (row := sums.get((chance.source, card))) is None:
                        row = sums[chance.source, card] = [0.0] * (2 + len(seats))
                    came = card == step
                    surplus = came - float(probability)
                    row[0] += came
                    row[1] += surplus * surplus
                    row[column] += surplus
            state.resolve(step)
        return Draws(
            {key: Luck(int(row[0]), row[1], tuple(row[2:])) for key, row in sums.items()},
            unheld,
        )

    def _holder(self, chance: Chance) -> str | None:
        if self.seat is not None:
            return self.seat
        seats = self.rules.seats
        # A card of a seat's own deck is that seat's, even if a rival turns it up.
        if chance.source in seats:
            return chance.source
        if chance.seat in seats:
            return chance.seat
        return seats[0] if len(seats) == 1 else None
