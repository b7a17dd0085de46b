"""The seedless deck that a state holds."""

import itertools
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, SupportsIndex, TypeVar

import attrs

from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel.frozen import without
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.validators import check_whole, pick_error
from tabletop_aids.kernel.values import Card, plain_text

T = TypeVar("T", bound=Hashable)

_new = object.__new__  # looked up once, since search copies piles all the time

MAX_IN_PILE = 1_000_000
IN_DISCARDS = "in the discard pile"
"""How `State.locate` says that a card has been discarded."""


@attrs.frozen
class Unnamed:
    """The cards that had left a deck before the position from which a game started, unnamed.

    Attributes:
        discarded: How many lie in the discard pile. They come back at the next reshuffle.
        removed: How many have left the game.
        uncounted: Whether the discard pile may hold still more, so that a real deck can run out
            sooner than expected.
    """

    discarded: int = 0
    removed: int = 0
    uncounted: bool = False


ALL_NAMED = Unnamed()


class Pile:
    """A deck and its discard pile, for a ruleset's `State`. To draw cards yourself, use `Deck`.

    A pile has no seed and no order. To draw, `pick` turns the game's random number into a card's
    name, and `take` removes that card. A card is held as its index in `names`.

    Attributes:
        names: The name of each kind of card, once. To make a pile, pass a name for every copy, as
            in `Pile(["Jack", "Jack", "Queen"])`, or a mapping, as in `Pile({"Jack": 2, "Queen":
            1})`.
        index: The index of each name.
        cards: The cards in the deck, as a sorted list of indexes.
        discards: The discard pile as a list of indexes, from the bottom up.
        unnamed: The cards that a position says have gone, without saying which. No guess is made:
            `cards` keeps every card that may be in the deck, and `len(pile)` is the deck's size.
        absent: How many of `cards` are not in the deck for that reason.

    Raises:
        OptionError: A name is not hashable, a number of copies is wrong, or the pile is too large.
    """

    __slots__ = ("cards", "discards", "index", "names")

    unnamed = ALL_NAMED
    absent = 0

    def __init__(self, names: Iterable[str] | Mapping[str, int]) -> None:
        every_copy = spell_out(names, MAX_IN_PILE)
        self.names: tuple[str, ...] = tuple(dict.fromkeys(every_copy))
        self.index: dict[str, int] = {name: card for card, name in enumerate(self.names)}
        self.cards: list[int] = sorted(self.index[name] for name in every_copy)
        self.discards: list[int] = []

    def __len__(self) -> int:
        return len(self.cards)

    def __repr__(self) -> str:
        return f"<Pile of {len(self)}, with {len(self.discards)} discarded>"

    def __deepcopy__(self, memo: object) -> "Pile":
        return self.copy()  # far quicker, for states that keep the default `copy`

    def copy(self) -> "Pile":
        """Give an independent pile with the same cards."""
        twin = _new(Pile)
        twin.names = self.names
        twin.index = self.index
        twin.cards = self.cards.copy()
        twin.discards = self.discards.copy()
        return twin

    def with_unnamed(self, unnamed: Unnamed) -> "Pile":
        """Give a copy of the pile from which some cards have gone unnamed.

        Args:
            unnamed: How many have gone, and where to.
        """
        return Pile.copy(self) if unnamed == ALL_NAMED else _PartlyKnownPile(self, unnamed, ())

    def odds(self) -> Odds[str]:
        """Give the exact probability of drawing each card next, by name."""
        return DeckOdds(self)

    def pick(self, number: float) -> str:
        """Turn a random number into the name of a card, and leave that card in the deck.

        Args:
            number: A number that is at least 0 and less than 1.

        Raises:
            OptionError: The deck is empty, or the number picks no card.
        """
        cards = self.cards
        try:
            return self.names[cards[int(number * len(cards))]]
        except (IndexError, TypeError, ValueError, OverflowError):
            if not cards:
                raise OptionError("the deck is empty, so no card can be picked") from None
            raise pick_error(number) from None

    def take(self, name: str) -> int:
        """Take one copy of a card out of the deck, and give its index, to keep or to `discard`.

        Args:
            name: The card's exact name.

        Raises:
            OptionError: That card is not in the deck.
        """
        try:
            card = self.index[name]
            self.cards.remove(card)
        except (KeyError, TypeError, ValueError):
            raise _not_in_deck(name) from None
        return card

    def without(self, name: str) -> "Pile":
        """Give a copy of the pile that lacks one card. This pile does not change.

        Args:
            name: The exact name of the card to take out of the copy's deck.

        Raises:
            OptionError: That card is not in the deck.
        """
        rest = self.copy()
        try:
            rest.cards.remove(self.index[name])
        except (KeyError, TypeError, ValueError):
            raise _not_in_deck(name) from None
        return rest

    def discard(self, card: int | str) -> None:
        """Put a card on the discard pile. This does not take it out of the deck or a hand.

        Args:
            card: The card's exact name, or the index that `take` gave.

        Raises:
            OptionError: The card does not belong to this pile.
        """
        if type(card) is not int or not 0 <= card < len(self.names):
            card = self._index_of(card)
        self.discards.append(card)

    def reshuffle(self) -> None:
        """Put the discard pile back into the deck."""
        self.cards = sorted(self.cards + self.discards)
        self.discards = []

    def restock(self) -> bool:
        """Put the discards back if the deck is empty, and say whether any cards were put back."""
        if len(self.cards) > self.absent or not (self.discards or self.unnamed.discarded):
            return False
        self.reshuffle()
        return True

    def named(self, cards: Iterable[int]) -> tuple[str, ...]:
        """Turn the indexes of some cards into their names, in the same order.

        Args:
            cards: The indexes, such as those in a hand.

        Raises:
            OptionError: One of them is not an index of `names`.
        """
        try:
            return tuple([self.names[card] for card in cards])
        except (IndexError, TypeError):
            raise OptionError(
                f"cards must be indexes of this pile's names, not {quoted(cards)}"
            ) from None

    def _index_of(self, card: object) -> int:
        check_not_a_card(card)
        if not isinstance(card, str | SupportsIndex):
            raise OptionError(f"a card must be given by its name or index, not {quoted(card)}")
        if not isinstance(card, str):
            return check_whole("a card's index", card, 0, len(self.names) - 1)
        if card not in self.index:
            raise OptionError(f"this pile has no card {quoted(card)}")
        return self.index[card]


class DeckOdds(Odds[str]):
    """A deck's odds, whose fractions are worked out only if somebody reads them."""

    __slots__ = ("cards", "index", "names")

    def __init__(self, pile: "Pile | DeckOdds") -> None:
        self.names: tuple[str, ...] = pile.names
        self.index: dict[str, int] = pile.index
        self.cards: list[int] = sorted(pile.cards)

    def __getattr__(self, name: str) -> Any:
        if name != "_items":
            raise AttributeError(f"'Odds' object has no attribute {name!r}")
        self._items = dict(Odds.from_weights(Counter([self.names[c] for c in self.cards])))
        return self._items

    def __contains__(self, name: Any) -> bool:
        return self.index.get(name) in self.cards

    def __reduce__(self) -> tuple[Any, ...]:
        return Odds, (self._items,)

    def pick(self, number: float) -> str:
        if type(number) is float and 0 <= number < 1 and (cards := self.cards):
            return self.names[cards[int(number * len(cards))]]
        return super().pick(number)


class _PartlyKnownPile(Pile):
    """Removing unknown cards does not change the odds of the next one, so they stay in `cards`.

    Only the `returned` cards, which were seen to go back into the deck, are likelier than the rest.
    """

    __slots__ = ("absent", "returned", "unnamed")

    def __init__(self, pile: Pile, unnamed: Unnamed, returned: tuple[int, ...]) -> None:
        self.names, self.index = pile.names, pile.index
        self.cards, self.discards = pile.cards.copy(), pile.discards.copy()
        self.unnamed, self.returned = unnamed, returned
        self.absent = unnamed.discarded + unnamed.removed

    def __len__(self) -> int:
        return len(self.cards) - self.absent

    def copy(self) -> Pile:
        return _PartlyKnownPile(self, self.unnamed, self.returned)

    def odds(self) -> Odds[str]:
        copies = Counter(self.cards)
        sure = Counter(self.returned) & copies
        doubtful = max(1, len(self.cards) - sure.total())
        there = max(doubtful - self.absent, self.unnamed.uncounted, 0)
        weights = {c: sure[c] * doubtful + (n - sure[c]) * there for c, n in copies.items()}
        return Odds.from_weights({self.names[c]: weight for c, weight in weights.items() if weight})

    def pick(self, number: float) -> str:
        return self.odds().pick(number) if self.returned else super().pick(number)

    def take(self, name: str) -> int:
        if (card := super().take(name)) in self.returned:
            self.returned = without(self.returned, card)
        return card

    def reshuffle(self) -> None:
        if self.unnamed.removed:
            self.returned += tuple(self.discards)
        self.unnamed, self.absent = attrs.evolve(self.unnamed, discarded=0), self.unnamed.removed
        super().reshuffle()


def check_not_a_card(name: object) -> None:
    if isinstance(name, Card):
        raise OptionError(f"give the card's name, {quoted(plain_text(name))}, not the card itself")


def _not_in_deck(name: object) -> OptionError:
    check_not_a_card(name)
    return OptionError(f"the deck holds no card {quoted(name)}")


def spell_out(cards: Iterable[T] | Mapping[T, int], most: int) -> list[T]:
    """List every copy of some cards, given one by one or as a mapping of card to copies."""
    if isinstance(cards, Mapping):
        counts = {
            card: check_whole(f"the copies of {quoted(card)}", copies, 0, most)
            for card, copies in cards.items()
        }
        cards = Counter(counts).elements()
    elif isinstance(cards, set | frozenset):
        cards = sorted(cards, key=repr)  # a set's own order changes from run to run
    elif not isinstance(cards, Iterable):
        raise OptionError(f"cards must be a list or a mapping of copies, not {quoted(cards)}")
    every_copy = list(itertools.islice(cards, most + 1))
    if len(every_copy) > most:
        raise OptionError(f"the deck is past the limit of {most:,} cards")
    try:
        set(every_copy)
    except TypeError as error:
        raise OptionError(f"cards must be hashable, such as names or tuples ({error})") from None
    return every_copy
