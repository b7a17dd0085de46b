"""Which deals of one deck fit all that has been seen, when some hands are never shown.

Time is cut into periods, and a new one begins whenever cards return to the deck. Every card that
nobody has seen has been in the deck since some period, and every unknown card in a hand was drawn
in some period. A deal fits if each such draw can be given a card that was in the deck by then.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import attrs

from tabletop_aids.kernel.frozen import without

# Several cases arise only where two unseen hands share a deck that has like cards, and a card that
# is shown could have been drawn before a reshuffle or after it. Past this many, they are replaced
# by one that allows all that any of them does, so that a true move is never refused.
MAX_CASES = 1000

Choice: TypeAlias = Callable[[str, Sequence[int]], int]
"""Given a seat and the cards that one of its draws may have been, gives the place of one."""


class _Case(NamedTuple):
    cards: tuple[tuple[int, int], ...]  # each unseen card, after the period since which it has been
    draws: tuple[tuple[int, str], ...]  # each unknown card in a hand, as a period and a seat

    def fits(self) -> bool:
        """Say whether there is a deal. Both lists are sorted, so the oldest are paired first."""
        pairs = zip(self.cards, self.draws, strict=False)
        return len(self.cards) >= len(self.draws) and all(c[0] <= d[0] for c, d in pairs)

    def periods_of(self, card: int) -> list[int]:
        return list(dict.fromkeys(since for since, each in self.cards if each == card))

    def after_showing(self, seat: str, card: int) -> Iterator["_Case"]:
        """Give the ways in which one of a seat's unknown cards can be this card."""
        for since in self.periods_of(card):
            # The earliest draw that could be the card leaves the most freedom to the others.
            draw = next((d for d in self.draws if d[1] == seat and d[0] >= since), None)
            if draw is None:
                return
            rest = _Case(without(self.cards, (since, card)), without(self.draws, draw))
            if rest.fits():
                yield rest
                if all(holder == seat for _, holder in self.draws):
                    return  # with one hand, any later copy could change places with this one

    def after_drawing(self, card: int) -> "_Case | None":
        """Take a card from the deck. Its newest copy is the one that the hands need least."""
        periods = self.periods_of(card)
        rest = _Case(without(self.cards, (periods[-1], card)), self.draws) if periods else None
        return rest if rest is not None and rest.fits() else None

    def drawable(self) -> list[int]:
        """List the cards that may be in the deck. Older ones than these are all in hands."""
        first = 0
        for index, (period, _) in enumerate(self.draws, 1):
            if index == len(self.cards) or self.cards[index][0] > period:
                first = index
        return [card for _, card in self.cards[first:]]


def _loosest(cases: Sequence[_Case]) -> _Case:
    """Give each card its earliest period in any of the cases, and each draw its latest."""
    cards = zip(*(sorted(case.cards, key=lambda c: c[1]) for case in cases), strict=True)
    draws = zip(*(sorted(case.draws, key=lambda d: d[1]) for case in cases), strict=True)
    return _Case(tuple(sorted(map(min, cards))), tuple(sorted(map(max, draws))))


@attrs.frozen
class Deals:
    """The deals of one deck that are still possible. Cards are indexes into a `Pile`'s names."""

    _cases: tuple[_Case, ...]
    _period: int = 0
    _open: tuple[tuple[str, int], ...] = ()  # cards that everybody saw go into an unseen hand

    @staticmethod
    def of(deck: Iterable[int]) -> "Deals":
        """Begin with a deck from which nothing has been drawn."""
        return Deals((_Case(tuple((0, card) for card in sorted(deck)), ()),))

    def after_secret_draw(self, seat: str) -> "Deals":
        """Give a seat a card that nobody else sees."""
        draw = (self._period, seat)
        cases = (_Case(case.cards, tuple(sorted((*case.draws, draw)))) for case in self._cases)
        return attrs.evolve(self, cases=tuple(cases))

    def after_draw(self, card: int) -> "Deals | None":
        """Take a known card from the deck, or give `None` if it cannot be there."""
        return self._narrowed(filter(None, (case.after_drawing(card) for case in self._cases)))

    def after_showing(self, seat: str, cards: Sequence[int]) -> "Deals | None":
        """Take cards from a seat's hand, or give `None` if it cannot hold them all."""
        if not cards:
            return self
        deals: Deals | None
        if (seat, cards[0]) in self._open:
            deals = attrs.evolve(self, open=without(self._open, (seat, cards[0])))
        else:
            deals = self._narrowed(c for s in self._cases for c in s.after_showing(seat, cards[0]))
        return deals and deals.after_showing(seat, cards[1:])

    def after_taking(self, seat: str, cards: Iterable[int]) -> "Deals":
        """Put known cards into a seat's hand."""
        return attrs.evolve(self, open=self._open + tuple((seat, card) for card in cards))

    def after_returning(self, cards: Iterable[int]) -> "Deals":
        """Shuffle known cards into the deck."""
        period = self._period + 1
        returned = [(period, card) for card in cards]
        cases: dict[_Case, None] = {}
        for case in self._cases:
            # Periods with no draw left between them are as one, which lets equal cases merge.
            ends = sorted({period, *(drawn for drawn, _ in case.draws)})
            older = [(next(e for e in ends if e >= since), card) for since, card in case.cards]
            cases[_Case(tuple(sorted(older + returned)), case.draws)] = None
        return attrs.evolve(self, cases=tuple(cases), period=period)

    def in_one_period(self) -> "Deals":
        """Forget when each card was drawn, and when each went back into the deck."""
        cards, draws = self._cases[0]
        case = _Case(
            tuple(sorted((0, card) for _, card in cards)),
            tuple(sorted((0, seat) for _, seat in draws)),
        )
        return Deals((case,), 0, self._open)

    def unseen_cards(self) -> Counter[int]:
        """Count the cards that are in the deck or in unseen hands."""
        return Counter(card for _, card in (*self._cases[0].cards, *self._open))

    def drawable(self) -> Counter[int]:
        """Weigh the cards that the next draw may give."""
        return Counter(card for case in self._cases for card in case.drawable())

    def guess(self, choose: Choice | None = None) -> tuple[list[tuple[str, int]], list[int]]:
        """Give one deal that fits, as the cards of each seat and the deck."""
        case = self._cases[0]
        left, held = list(case.cards), list(self._open)
        for period, seat in case.draws:
            index = choose(seat, [card for since, card in left if since <= period]) if choose else 0
            held.append((seat, left.pop(index)[1]))
        return held, [card for _, card in left]

    def each_case(self) -> Iterator["Deals"]:
        """Split the deals into groups, from each of which `guess` can reach every deal."""
        return (attrs.evolve(self, cases=(case,)) for case in self._cases)

    def _narrowed(self, cases: Iterable[_Case]) -> "Deals | None":
        kept = tuple(dict.fromkeys(cases))
        if len(kept) > MAX_CASES:
            kept = (_loosest(kept),)
        return attrs.evolve(self, cases=kept) if kept else None
