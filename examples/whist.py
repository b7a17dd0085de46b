"""One deal of partnership whist, built from the kit.

North leads, and spades are always trumps. Follow suit if you can. The highest trump takes the
trick, or else the highest card of the suit led, and its player leads next. Seven tricks win.
"""

from collections.abc import Sequence
from random import Random

import attrs

import tabletop_aids as ta
from tabletop_aids import kit

SEATS: tuple[str, ...] = ("north", "east", "south", "west")
TEAMS = (("north", "south"), ("east", "west"))


@attrs.frozen()
class Card(kit.Card):
    suit: str
    rank: int


DECK = tuple(
    Card(name + suit, suit, rank) for suit in "SHDC" for rank, name in enumerate("23456789TJQKA")
)


@attrs.frozen()
class Play(kit.Action):
    card: str


@attrs.frozen()
class View(ta.View):
    trick: dict[str, Card]
    tricks: dict[str, int]
    voids: dict[str, str]
    order: kit.TurnOrder
    cards: kit.HandsView[Card]


class State(kit.CardState[Play, View, Card]):
    def __init__(self) -> None:
        self.hands = kit.Hands("deck", DECK, SEATS, deal=13)
        self.order = kit.TurnOrder(SEATS)
        self.trick: dict[str, Card] = {}
        self.tricks = dict.fromkeys(SEATS, 0)
        self.voids = dict.fromkeys(SEATS, "")  # the suits that each seat failed to follow
        self.led = ""

    def pending(self) -> ta.Pending:
        if self.order.turn <= len(DECK):
            return self.hands.due or ta.Decision(self.order.current)
        winners = max(TEAMS, key=lambda team: sum(self.tricks[seat] for seat in team))
        return ta.Over.among(SEATS, winners, "tricks")

    def actions(self, seat: str) -> Sequence[Play]:
        hand = self.hands.of(seat)
        following = [card for card in hand if card.suit == self.led]
        return [Play(card.name) for card in following or hand]

    def apply(self, seat: str, action: Play) -> None:
        self.trick[seat] = card = self.hands.discard(seat, action.card)
        self.tell(ta.Note(f"{seat} plays {card.name}."))
        self.led = self.led or card.suit
        if card.suit != self.led and self.led not in self.voids[seat]:
            self.voids[seat] += self.led
        if len(self.trick) < len(SEATS):
            self.order = self.order.next()
            return
        power = {s: (c.suit == "S", c.suit == self.led, c.rank) for s, c in self.trick.items()}
        winner = max(power, key=power.__getitem__)
        self.tricks[winner] += 1
        self.tell(ta.Note(f"{winner} takes the trick."))
        self.trick, self.led, self.order = {}, "", self.order.next(winner)

    def view(self, seat: str | None) -> View:
        public = dict(self.trick), dict(self.tricks), dict(self.voids)
        return View(*public, self.order, self.hands.view(seat))


@attrs.frozen()
class Rules(ta.Rules[Play, View, ta.Event]):
    name = "whist"
    seats = SEATS
    teams = TEAMS
    sources = (ta.Source("deck", "deck"),)
    hidden = True

    def start(self) -> State:
        return State()

    def parse(self, text: str) -> Play:
        return kit.parse_action(text, [Play], card=[card.name for card in DECK])

    def sample(self, view: View, rng: Random) -> State:
        state = State()
        state.trick, state.tricks = dict(view.trick), dict(view.tricks)
        state.voids, state.order = dict(view.voids), view.order
        state.led = next((card.suit for card in view.trick.values()), "")
        lacks = {s: [c.name for c in DECK if c.suit in suits] for s, suits in view.voids.items()}
        state.hands.fill_in(view.cards, rng, cannot_hold=lacks)
        return state
