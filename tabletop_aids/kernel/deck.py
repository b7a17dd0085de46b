"""A seeded deck to use alone."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Generic, TypeVar, overload

from tabletop_aids.errors import IllegalAction, NotationError, quoted
from tabletop_aids.kernel.names import nearest, normalize_name, pluralize
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pile import Pile, spell_out
from tabletop_aids.kernel.streams import settle_seed, stream
from tabletop_aids.kernel.validators import check_whole

T = TypeVar("T", bound=Hashable)

MAX_IN_DECK = 10_000


class Deck(Generic[T]):
    """A shuffled deck with a discard pile, to use without a game.

    `len(deck)` is the number of cards left to draw. When the deck runs out, the next draw shuffles
    the discard pile back in.

    Args:
        cards: A list of the cards, or a mapping of each card to its number of copies. A card can be
            any hashable value. There may be up to 10,000.
        seed: The same seed gives the same draws. By default, one is picked. It is kept in `.seed`.

    Raises:
        OptionError: A card is not hashable, a number of copies is wrong, or the deck is too large.

    Examples:
        >>> import tabletop_aids as ta
        >>> deck = ta.Deck({"hit": 3, "miss": 1}, seed=1)
        >>> deck.odds()
        Odds({'hit': 3/4, 'miss': 1/4})
        >>> hand = deck.draw(2)
        >>> deck.discard(*hand)
        >>> deck
        <Deck of 2 cards, 2 discarded>
    """

    def __init__(self, cards: Iterable[T] | Mapping[T, int], *, seed: int | None = None) -> None:
        every_copy = spell_out(cards, MAX_IN_DECK)
        self.seed = settle_seed(seed)
        self._rng = stream(self.seed, "deck")
        self._kinds = tuple(dict.fromkeys(every_copy))
        self._index = {card: index for index, card in enumerate(self._kinds)}
        # The pile knows each card by its number, since values may print alike.
        self._pile = Pile(str(self._index[card]) for card in every_copy)
        self._out: Counter[int] = Counter()

    def __len__(self) -> int:
        return len(self._pile)

    def __repr__(self) -> str:
        return f"<Deck of {pluralize(len(self), 'card')}, {len(self._pile.discards)} discarded>"

    @property
    def remaining(self) -> tuple[T, ...]:
        """The cards left to draw. They are in the order that you gave, not the order of drawing."""
        return tuple(self._kinds[card] for card in self._pile.cards)

    @property
    def discards(self) -> tuple[T, ...]:
        """The discard pile, from the bottom up."""
        return tuple(self._kinds[card] for card in self._pile.discards)

    @overload
    def draw(self) -> T: ...
    @overload
    def draw(self, count: int) -> list[T]: ...
    def draw(self, count: int | None = None) -> T | list[T]:
        """Draw from the deck. The cards stay out until you `discard` them.

        Args:
            count: How many cards to draw, as a list. Leave it out to get one card by itself.

        Raises:
            IllegalAction: The deck and the discard pile together hold too few cards (rule
                `deck-empty`).
            OptionError: `count` is not a whole number from 0 to 10,000.
        """
        wanted = 1 if count is None else check_whole("count", count, 0, MAX_IN_DECK)
        self._need(wanted)
        drawn = []
        for _ in range(wanted):
            self._pile.restock()
            card = self._pile.take(self._pile.pick(self._rng.random()))
            self._out[card] += 1
            drawn.append(self._kinds[card])
        return drawn[0] if count is None else drawn

    def discard(self, *cards: T) -> None:
        """Put cards that you have drawn on the discard pile.

        Args:
            *cards: The cards. Either all are discarded or none is.

        Raises:
            IllegalAction: One of them has not been drawn (rule `not-drawn`).
            NotationError: One of them does not belong to this deck.
        """
        indexes = [self._find(card) for card in cards]
        for index, copies in Counter(indexes).items():
            if copies > self._out[index]:
                card = quoted(self._kinds[index])
                raise IllegalAction("not-drawn", f"{card} must be drawn before it is discarded")
        self._out.subtract(indexes)
        for index in indexes:
            self._pile.discard(index)

    def reshuffle(self) -> None:
        """Shuffle the discard pile into the deck. Cards that you still hold stay out."""
        self._pile.reshuffle()

    def odds(self) -> Odds[T]:
        """Give the exact odds of the next draw, after the reshuffle if the deck is empty.

        Raises:
            IllegalAction: The deck and the discard pile are both empty (rule `deck-empty`).
        """
        self._need(1)
        pile = self._pile.copy()
        pile.restock()
        return Odds({self._kinds[int(name)]: chance for name, chance in pile.odds().items()})

    def _need(self, count: int) -> None:
        left = len(self._pile) + len(self._pile.discards)
        if count > left:
            raise IllegalAction(
                "deck-empty",
                f"cannot draw {pluralize(count, 'card')}: the deck and discard pile hold only "
                f"{left}",
            )

    def _find(self, card: T) -> int:
        try:
            return self._index[card]
        except (KeyError, TypeError):
            pass
        names = {kind: index for kind, index in self._index.items() if isinstance(kind, str)}
        wanted = normalize_name(card) if isinstance(card, str) else None
        alike = [index for name, index in names.items() if normalize_name(name) == wanted]
        if len(alike) == 1:
            return alike[0]
        raise NotationError(f"this deck has no card {quoted(card)}", nearest(str(card), names))
