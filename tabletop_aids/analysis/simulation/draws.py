"""Each draw as a randomised experiment among the cards that could have come.

A card's *surplus* at a draw is 1 if it came, or else 0, less its chance to come. Whatever happened
before the draw, the surplus averages zero. So it can go together with winning only if the card
changes the result, and not because long games or winning players draw more cards.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import attrs

from tabletop_aids.analysis.bots.loop import Loop, Trail
from tabletop_aids.analysis.simulation.setups import Result, Setup
from tabletop_aids.kernel.contract import AnyState
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance
from tabletop_aids.kernel.pile import DeckOdds

SourceCard: TypeAlias = tuple[str, str]

Luck: TypeAlias = list[float]
"""How one card fell in one game: how often it came, the sum of its squared surpluses (its weight),
and then the sum of its surpluses in each seat's draws."""


class Draws(NamedTuple):
    """A game's draws: the `luck` of each source's cards, and the sources left out."""

    luck: dict[str, dict[str, Luck]]
    unheld: set[str]


class _Ledger:
    """One source's draws, summed without going through the whole deck at each.

    While a deck only loses the cards that are drawn, every copy has the same chance at each draw.
    So `chances` sums those chances by seat and `squares` their squares, and a copy is charged with
    them when it leaves. Other odds, such as a die's, are counted and charged once.
    """

    def __init__(self, seats: int) -> None:
        self.luck: defaultdict[str, Luck] = defaultdict(([0.0] * (2 + seats)).copy)
        self.deck: DeckOdds | None = None
        self.chances, self.squares = [0.0] * seats, 0.0
        self.others: dict[int, tuple[Odds[str], list[int]]] = {}

    def add(self, odds: Odds[str], card: str, seat: int) -> None:
        row = self.luck[card]
        row[0] += 1
        row[2 + seat] += 1
        if type(odds) is not DeckOdds:
            if id(odds) not in self.others:
                self.others[id(odds)] = odds, [0] * len(self.chances)
            self.others[id(odds)][1][seat] += 1
            row[1] += 1 - 2 * float(odds[card])
            return
        if (deck := self.deck) is None or deck.cards != odds.cards or deck.index is not odds.index:
            self._close_deck()
            deck = self.deck = DeckOdds(odds)
        chance, copies = 1 / len(deck.cards), deck.cards.count(deck.index[card])
        deck.cards.remove(deck.index[card])
        self.chances[seat] += chance
        self.squares += chance * chance
        row[1] += 1 - 2 * copies * chance + (2 * copies - 1) * self.squares
        for column, total in enumerate(self.chances, 2):
            row[column] -= total

    def closed(self) -> dict[str, Luck]:
        self._close_deck()
        for odds, draws in self.others.values():
            for card, chance in odds.items():
                self._charge(card, float(chance), draws, sum(draws))
        return dict(self.luck)

    def _close_deck(self) -> None:
        if self.deck is not None:
            for card, copies in Counter(self.deck.cards).items():
                self._charge(self.deck.names[card], copies, self.chances, self.squares)
        self.chances, self.squares = [0.0] * len(self.chances), 0.0

    def _charge(self, card: str, share: float, chances: Sequence[float], squares: float) -> None:
        row = self.luck[card]
        row[1] += share * share * squares
        for column, total in enumerate(chances, 2):
            row[column] -= share * total


@attrs.frozen
class DrawSetup(Setup):
    """A setup whose results have the game's `Draws` as their notes.

    A draw counts for `seat`, if that is given. Otherwise it counts for the card's holder, and is
    left out if there is none.
    """

    seat: str | None = None

    @staticmethod
    def of(setup: Setup, seat: str | None) -> "DrawSetup":
        return DrawSetup(**attrs.asdict(setup, recurse=False), seat=seat)

    def play(self, loop: Loop, seed: int, trail: Trail | None = None) -> Result:
        """Play the game of one seed, and read the odds of its draws."""
        seats = {seat: number for number, seat in enumerate(self.rules.seats)}
        ledgers: defaultdict[str, _Ledger] = defaultdict(lambda: _Ledger(len(seats)))
        unheld = set()
        only = seats[self.seat] if self.seat else 0 if len(seats) == 1 else None

        def note(state: AnyState, chance: Chance, card: str) -> None:
            # A card of a seat's own deck is that seat's, even if a rival turns it up.
            holder = seats.get(chance.source, seats.get(chance.seat or ""))
            if (holder := holder if only is None else only) is None:
                unheld.add(chance.source)
            else:
                ledgers[chance.source].add(state.outcomes(), card, holder)

        loop.on_draw = note
        result = super().play(loop, seed, trail)
        luck = {source: ledger.closed() for source, ledger in ledgers.items()}
        return result._replace(notes=Draws(luck, unheld))
