"""One deck with the hands that are dealt from it, and who knows which card."""

import bisect
import functools
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Generic, Self, TypeVar

import attrs

from tabletop_aids.display import Block, Cards, Facts, Table
from tabletop_aids.errors import OptionError, quoted
from tabletop_aids.kernel import values
from tabletop_aids.kernel.frozen import replaced
from tabletop_aids.kernel.hand import Hand, Known, as_known, sampled_hands, seen_to_go, taken
from tabletop_aids.kernel.names import Names, pluralize
from tabletop_aids.kernel.pending import Chance
from tabletop_aids.kernel.pile import ALL_NAMED, Pile, Unnamed, check_not_a_card
from tabletop_aids.kit.cards import Card
from tabletop_aids.kit.deals import deal_around
from tabletop_aids.kit.positions import CardPosition, Layout, spelled

C = TypeVar("C", bound=Card)

_chance = functools.lru_cache(maxsize=256)(Chance)


@attrs.frozen
class HandsView(values.ViewPart, Generic[C]):
    """What one seat, or a spectator, knows of a deck and its hands. Put it in your view.

    Attributes:
        seat: Whose knowledge this is, or `None` for a spectator's.
        hand: That seat's own cards.
        sizes: How many cards each seat holds.
        known: For each seat, the cards that everybody knows it to hold.
        discards: The discard pile, with its top card last.
        deck_size: How many cards are left to draw.
        owed: The seats that are still to draw a card, in order.
        unnamed: The discards that a position did not name, which are not in `discards`.
    """

    seat: str | None
    hand: tuple[C, ...]
    sizes: dict[str, int]
    known: dict[str, tuple[C, ...]]
    discards: tuple[C, ...]
    deck_size: int
    owed: tuple[str, ...]
    unnamed: Unnamed = attrs.field(default=ALL_NAMED, metadata={"omit_default": True})

    def blocks(self) -> tuple[Block, ...]:
        """Describe the piles and the hands, for a view's `panel`. Cards and seats can be tapped."""
        top = self.discards[-1].name if self.discards else "none"
        piles = Facts((("Deck", pluralize(self.deck_size, "card")), ("Last discard", top)))
        rows = tuple(
            (seat, str(size), values.plain_text([card.name for card in self.known[seat]]))
            for seat, size in self.sizes.items()
        )
        faces = tuple([attrs.evolve(card.face(), part=card.name) for card in self.hand])
        public = (piles, Table(("Seat", "Cards", "Known to hold"), rows, parts=tuple(self.sizes)))
        hand = Cards(f"{self.seat}'s hand", faces, in_hand=True)
        return public if self.seat is None else (*public, hand)


class Hands(Generic[C]):
    """A deck, its face-up discard pile, and a hidden hand for each seat.

    It draws no card itself. It notes who is owed one, and `CardState` hands over the card that
    comes, whether from a seed or from a real deck.

    Args:
        source: The name of the deck, which must be in `Rules.sources`.
        cards: The cards of the deck. List each once, with its `copies`.
        seats: The seats that hold a hand.
        deal: How many cards each seat is dealt, one at a time in the order of `seats`.

    Attributes:
        pile: The deck and the discard pile.
        owed: The seats that are still to draw a card, in order.

    Raises:
        OptionError: If a card is listed twice, or the deck is too small for the deal.

    Examples:
        >>> from tabletop_aids import kit
        >>> hands = kit.Hands("deck", [kit.Card("Ace"), kit.Card("King", copies=3)], ["ann", "bob"])
        >>> hands.add("ann", "Ace")
        >>> hands.add("ann", "King")
        >>> hands.give("ann", "King", to="bob")
        >>> hands.names("ann")
        ('Ace',)
        >>> hands.view(None).known
        {'ann': (), 'bob': (Card(name='King', copies=3),)}
    """

    def __init__(
        self, source: str, cards: Sequence[C], seats: Sequence[str], *, deal: int = 0
    ) -> None:
        if not isinstance(cards, Sequence) or not all(
            issubclass(kind, Card) for kind in set(map(type, cards))
        ):
            raise OptionError(f"cards must be a sequence of kit.Card, not {quoted(cards)}")
        self.source = source
        self.seats = tuple(seats)
        self._numbers = _numbers(self.seats)
        self.cards: dict[str, C] = {card.name: card for card in cards}
        if len(self.cards) < len(cards):
            twice, _ = Counter(card.name for card in cards).most_common(1)[0]
            raise OptionError(f"list the card {quoted(twice)} once, and set its `copies`")
        self._card = list(cards).__getitem__
        self._full = _full_pile(tuple(self.cards), tuple([card.copies for card in cards]))
        self.pile = self._full.copy()
        self.owed: tuple[str, ...] = self.seats * deal
        self._held: list[list[int]] = [[] for _ in seats]
        self._known: Known = ((),) * len(seats)
        if len(self.owed) > len(self.pile):
            raise OptionError(
                f"dealing {deal} to each of {pluralize(len(seats), 'seat')} takes "
                f"{pluralize(len(self.owed), 'card')}, and {quoted(source)} has {len(self.pile)}"
            )

    def __deepcopy__(self, memo: object) -> Self:
        twin = object.__new__(type(self))  # everything else is replaced, never changed in place
        vars(twin).update(vars(self), pile=self.pile.copy(), _held=list(map(list, self._held)))
        return twin

    @property
    def due(self) -> Chance | None:
        """The draw that `State.pending` must give before anything else, if a card is owed."""
        return _chance(self.source, self.owed[0]) if self.owed else None

    def names(self, seat: str) -> tuple[str, ...]:
        """Name the cards in a hand, each once however many copies it holds.

        Args:
            seat: Whose hand it is.
        """
        names = self.pile.names
        return tuple({names[card]: None for card in self._held[self._numbers[seat]]})

    def of(self, seat: str) -> tuple[C, ...]:
        """Give the cards in a hand, with all their fields and every copy.

        Args:
            seat: Whose hand it is.
        """
        return tuple(map(self._card, self._held[self._numbers[seat]]))

    def add(self, seat: str, name: str) -> None:
        """Move a card from the deck into a hand, unseen by the others. `CardState` calls this.

        Args:
            seat: Who gets the card.
            name: The card that was drawn.
        """
        bisect.insort(self._held[self._numbers[seat]], self.pile.take(name))

    def remove(self, seat: str, name: str) -> C:
        """Take a card out of a hand in plain sight, such as to lay it on the table, and return it.

        Your state then keeps track of the card. Add it to `census`, and to `fill_in`'s `elsewhere`.
        To discard it later, call `pile.discard(card.name)`.

        Args:
            seat: Who holds the card.
            name: The card's name.

        Raises:
            OptionError: If the seat does not hold the card.
        """
        if type(name) is not str:
            check_not_a_card(name)
        player, card = self._numbers[seat], self.pile.index.get(name, -1)
        if card not in self._held[player]:
            raise OptionError(f"{seat} holds no card {quoted(name)}")
        self._held[player].remove(card)
        if self._known[player]:
            self._known = seen_to_go(self._known, player, card)
        return self.cards[name]

    def discard(self, seat: str, name: str) -> C:
        """Move a card from a hand to the discard pile, face up, and return it.

        Args:
            seat: Who holds the card.
            name: The card's name.

        Raises:
            OptionError: If the seat does not hold the card.
        """
        card = self.remove(seat, name)
        self.pile.discards.append(self.pile.index[name])
        return card

    def give(self, seat: str, name: str, to: str) -> None:
        """Pass a card face up. Everybody knows it to be in that hand until it is seen to go.

        Args:
            seat: Who holds the card.
            name: The card's name.
            to: The seat that receives it.

        Raises:
            OptionError: If the seat does not hold the card.
        """
        player = self._numbers[to]
        card = self.pile.index[self.remove(seat, name).name]
        bisect.insort(self._held[player], card)
        self._known = replaced(self._known, player, tuple(sorted((*self._known[player], card))))

    def held(self) -> list[Hand]:
        """List the hands as `State.hands_held` gives them."""
        pairs = zip(self.seats, self._held, strict=True)
        return [Hand(seat, self.source, hand, self.pile) for seat, hand in pairs]

    def view(self, seat: str | None) -> HandsView[C]:
        """Give what one seat knows of the cards.

        Args:
            seat: The seat that looks, or `None` for a spectator.
        """
        pile, card, held, sizes, known = self.pile, self._card, self._held, {}, {}
        for each, player in self._numbers.items():
            sizes[each], shown = len(held[player]), self._known[player]
            known[each] = tuple(map(card, shown)) if shown else ()
        hand = () if seat is None else tuple(map(card, held[self._numbers[seat]]))
        discards, size = tuple(map(card, pile.discards)), len(pile.cards) - pile.absent
        return HandsView(seat, hand, sizes, known, discards, size, self.owed, pile.unnamed)

    def fill_in(
        self,
        view: HandsView[C],
        rng: Random,
        *,
        elsewhere: Iterable[str] = (),
        cannot_hold: Mapping[str, Collection[str]] | None = None,
    ) -> None:
        """Lay all the cards out to agree with a view, with a random guess for each hidden one.

        Args:
            view: What one seat knows.
            rng: The generator that `Rules.sample` was given.
            elsewhere: The names of the cards that `remove` took and your state holds, a name for
                each copy.
            cannot_hold: For any seat, the names of the cards that must not be guessed for it, such
                as those of a suit that it failed to follow. Cards that the view shows stay put.

        Raises:
            OptionError: If `cannot_hold` has an unknown seat or card, or leaves no possible deal.
        """
        self.pile = pile = self._full.with_unnamed(view.unnamed)
        for name in elsewhere:
            pile.take(name)
        pile.discards = taken(pile, view.discards)
        certain = [view.hand if seat == view.seat else view.known[seat] for seat in self.seats]
        sizes = [view.sizes[seat] for seat in self.seats]
        if any(barred := self._barred(cannot_hold or {})):
            self._held = deal_around(pile, [taken(pile, c) for c in certain], sizes, barred, rng)
        else:
            self._held = sampled_hands(pile, certain, sizes, rng)
        self._known = as_known(pile, [view.known[seat] for seat in self.seats])
        self.owed = view.owed

    def lay_out(self, position: CardPosition, elsewhere: Mapping[str, Sequence[str]]) -> None:
        """Put the cards where a position has them. `CardState.lay_out` calls this.

        Args:
            position: The position.
            elsewhere: The cards that your state holds, by the field that names them.
        """
        layout, seats = Layout(self._full.copy()), Names.of("seat", self.seats)
        for field, names in elsewhere.items():
            layout.deal(field, names)
        given = {spelled("hands", seats, seat): cards for seat, cards in position.hands.items()}
        known = {spelled("known", seats, seat): cards for seat, cards in position.known.items()}
        hands = {
            s: layout.hand(f"hands.{s}", given.get(s, self.owed.count(s)), known.get(s, ()))
            for s in self.seats
        }
        layout.discard("discards", position.discards)
        self.pile, self._held = layout.pile(), [held for held, _, _ in hands.values()]
        self._known = tuple([shown for _, _, shown in hands.values()])
        self.owed = tuple([seat for seat, (_, number, _) in hands.items() for _ in range(number)])

    def _barred(self, cannot_hold: Mapping[str, Collection[str]]) -> list[set[int]]:
        barred: list[set[int]] = [set() for _ in self.seats]
        for seat, names in cannot_hold.items():
            for name in [names] if isinstance(names, str) else names:
                check_not_a_card(name)
                known = name if name in self.cards else Names.of("card", self.cards).option(name)
                barred[self._numbers[seat]].add(self.pile.index[known])
        return barred


class _Numbers(dict[str, int]):
    """Each seat's number, also under the spellings that `Names` accepts."""

    def __missing__(self, seat: str) -> int:
        return self[Names.of("seat", self).option(seat)]


@functools.lru_cache(maxsize=16)
def _numbers(seats: tuple[str, ...]) -> _Numbers:
    return _Numbers({seat: number for number, seat in enumerate(seats)})


@functools.lru_cache(maxsize=16)
def _full_pile(names: tuple[str, ...], copies: tuple[int, ...]) -> Pile:
    """Give a pile that every game with these cards shares, and so must copy."""
    return Pile(dict(zip(names, copies, strict=True)))
