"""The part of a state that every game with one deck and hidden hands has."""

from collections.abc import Collection, Iterable, Sequence
from typing import Generic, TypeVar

from tabletop_aids.kernel.contract import A, State, V
from tabletop_aids.kernel.events import Drew, Event, Reshuffled
from tabletop_aids.kernel.hand import Hand
from tabletop_aids.kernel.names import Names
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pile import IN_DISCARDS
from tabletop_aids.kit.hands import C, Hands
from tabletop_aids.kit.positions import CardPosition, discards_of, impossible, spelled
from tabletop_aids.kit.turn_order import TurnOrder

P = TypeVar("P", bound=CardPosition)


class CardState(State[A, V, Event], Generic[A, V, C]):
    """A state for a game with one deck and hidden hands.

    It deals, tells each card to its holder alone, reshuffles, and lets the game be played with
    unseen seats. You set `hands` and `order` in `__init__`, and write `pending`, `actions`, `apply`
    and `view`. Your `pending` must give `hands.due` before it asks for a decision.

    Its type parameters are the types of its actions, its view and its cards.

    Attributes:
        hands: The deck, the discard pile and the hands.
    """

    hands: Hands[C]

    @property
    def order(self) -> TurnOrder:
        """Whose turn it is. Setting it also sets `turn` and `first`, for reports and search."""
        return self._order

    @order.setter
    def order(self, order: TurnOrder) -> None:
        self._order, self.turn = order, order.turn
        if order.turn == 1:
            self.first = order.current

    def draw(self, seat: str, count: int = 1) -> None:
        """Have a seat draw cards, which come as the next chance steps.

        When a card is due from an empty deck, the discards are reshuffled. If there are none, the
        draws that are still owed lapse.

        Args:
            seat: Who draws.
            count: How many cards.
        """
        self.hands.owed += (seat,) * count
        self._restock()

    def lay_out(self, position: CardPosition, **elsewhere: Sequence[str]) -> None:
        """Change a new state's `hands` and `order` to those of a position.

        Args:
            position: The position. Its further fields are yours to read.
            **elsewhere: The cards that your state holds, each list under its field's name.

        Raises:
            OptionError: If the position is impossible. The message names the field.
        """
        seats = Names.of("seat", self.order.seats)
        out = tuple(dict.fromkeys(spelled("out", seats, seat) for seat in position.out))
        if (to_act := spelled("to_act", seats, position.to_act)) in out:
            raise impossible("to_act", f"{to_act} is out of the game")
        self.first, self.order = None, TurnOrder(self.order.seats, to_act, position.turn, out)
        self.hands.lay_out(position, elsewhere)

    def written(self, shape: type[P], seats: Collection[str], **own: object) -> P:
        """Write down the present position, for your hook `position`.

        Args:
            shape: Your subclass of `CardPosition`.
            seats: The seats whose hands may be named.
            **own: The values of the fields that you have added.
        """
        order, hands = self.order, self.hands
        known = hands.view(None).known.items()
        return shape(
            to_act=order.current,
            turn=order.turn,
            out=order.out,
            hands={
                hand.seat: hand.pile.named(hand.cards) if hand.seat in seats else len(hand.cards)
                for hand in hands.held()
            },
            known={seat: tuple([card.name for card in cards]) for seat, cards in known if cards},
            discards=discards_of(hands.pile),
            **own,
        )

    def outcomes(self) -> Odds[str]:
        """Give the odds of the next card of the deck."""
        return self.hands.pile.odds()

    def pick(self, number: float) -> str:
        """Turn a random number into the card or die that is due."""
        if type(self).outcomes is CardState.outcomes:
            return self.hands.pile.pick(number)
        return self.outcomes().pick(number)

    def resolve(self, outcome: str) -> None:
        """Give the card that came to the seat that is owed one."""
        hands = self.hands
        seat, hands.owed = hands.owed[0], hands.owed[1:]
        hands.add(seat, outcome)
        if self.told is not None:
            self.tell_only(seat, Drew(seat, outcome), others=Drew(seat, None))
        self._restock()

    def hands_held(self) -> Sequence[Hand]:
        """List every seat's secret cards."""
        return self.hands.held()

    def locate(self, source: str, card: str) -> str | None:
        """Say so if a card lies in the discard pile."""
        pile = self.hands.pile
        discarded = source == self.hands.source and card in pile.named(pile.discards)
        return IN_DISCARDS if discarded else None

    def census(self) -> Iterable[str]:
        """Name every card in the deck, the discard pile and the hands."""
        pile = self.hands.pile
        held = [card for hand in self.hands.held() for card in hand.cards]
        return pile.named(pile.cards + pile.discards + held)

    def _restock(self) -> None:
        hands = self.hands
        if len(hands.pile.cards) > hands.pile.absent:
            return
        if hands.owed and hands.pile.restock():
            self.tell(Reshuffled(hands.source))
        if not hands.pile:
            hands.owed = ()
