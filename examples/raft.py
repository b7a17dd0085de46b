"""Raft: a card game with hidden hands, built from the kit. docs/extending/kit.md walks through it.

Each player holds three cards of cargo. On your turn, load one onto the raft, or clamber across to
give one to a rival, which adds 2 to the load. Then draw. If you take the load past the limit, you
fall off with all that was loaded. When the deck runs out or one player is left, all aboard win.
"""

from collections.abc import Collection, Sequence
from pathlib import Path
from random import Random

import attrs

import tabletop_aids as ta
from tabletop_aids import display, kit

DECK = Path(__file__).with_name("raft.yaml")


@attrs.frozen()
class Cargo(kit.Card):
    weight: int = attrs.field(validator=ta.Whole(-9, 9))

    def face(self) -> kit.CardFace:
        return kit.CardFace(self.name, "Cargo", value=str(self.weight), value_label="Weight")


@attrs.frozen()
class Cards(kit.CardList):
    cargo: tuple[Cargo, ...]


@attrs.frozen()
class Load(kit.Action):
    card: str


@attrs.frozen()
class Give(kit.Action):
    form = "give CARD to RIVAL"
    card: str
    rival: str


@attrs.frozen()
class View(ta.View):
    load: int
    limit: int
    order: kit.TurnOrder
    cards: kit.HandsView[Cargo]

    def panel(self) -> display.Panel:
        aboard = ", ".join(self.order.remaining)
        facts = display.Facts((("Load", f"{self.load} of {self.limit}"), ("Aboard", aboard)))
        return display.Panel("Raft", (facts, *self.cards.blocks()))


@attrs.frozen(kw_only=True)
class Position(kit.CardPosition):
    load: int = 0


class State(kit.CardState[Load | Give, View, Cargo]):
    def __init__(self, rules: "Rules") -> None:
        self.hands = kit.Hands("cargo", rules.cards.cargo, rules.seats, deal=3)
        self.order = kit.TurnOrder(rules.seats)
        self.load, self.limit = 0, rules.limit
        if rules.position:
            self.lay_out(rules.position)
            self.load = rules.position.load

    def pending(self) -> ta.Pending:
        aboard = self.order.remaining
        if len(aboard) == 1 or not self.hands.pile:
            reason = "last-aboard" if len(aboard) == 1 else "ashore"
            return ta.Over.among(self.order.seats, aboard, reason)
        return self.hands.due or ta.Decision(self.order.current)

    def actions(self, seat: str) -> Sequence[Load | Give]:
        cards = self.hands.names(seat)
        rivals = [rival for rival in self.order.remaining if rival != seat]
        return [*map(Load, cards), *(Give(card, rival) for card in cards for rival in rivals)]

    def apply(self, seat: str, action: Load | Give) -> None:
        if isinstance(action, Load):
            self.load += self.hands.discard(seat, action.card).weight
            self.tell(ta.Note(f"{seat} loads {action.card}, which makes {self.load}."))
        else:
            self.hands.give(seat, action.card, action.rival)
            self.load += 2
            self.tell(ta.Note(f"{seat} gives {action.card} to {action.rival}."))
        if self.load > self.limit:
            self.order, self.load = self.order.without(seat), 0
            self.tell(ta.Note(f"The raft tips, and {seat} falls off."))
        else:
            self.draw(seat)
        self.order = self.order.next()

    def view(self, seat: str | None) -> View:
        return View(self.load, self.limit, self.order, self.hands.view(seat))

    def position(self, seats: Collection[str]) -> Position:
        return self.written(Position, seats, load=self.load)


@attrs.frozen(kw_only=True)
class Rules(ta.Rules[Load | Give, View, ta.Event]):
    name = "raft"
    sources = (ta.Source("cargo", "deck", cards="cards.cargo"),)
    hidden = True

    players: int = attrs.field(default=3, validator=ta.Whole(2, 4))
    limit: int = attrs.field(default=12, validator=ta.Whole(1, 99))
    cards: Cards = attrs.field(factory=lambda: Cards.load(DECK))
    position: Position | None = kit.position_option(Position)

    @property
    def seats(self) -> tuple[str, ...]:
        return ("ann", "bob", "cat", "dan")[: self.players]

    def start(self) -> State:
        return State(self)

    def parse(self, text: str) -> Load | Give:
        return kit.parse_action(text, [Load, Give], card=self.cards.names(), rival=self.seats)

    def sample(self, view: View, rng: Random) -> State:
        state = self.start()
        state.load, state.order = view.load, view.order
        state.hands.fill_in(view.cards, rng)
        return state

    def card_faces(self) -> Sequence[kit.CardFace]:
        return self.cards.faces()

    def file_kinds(self) -> Sequence[kit.CardFile | kit.PositionFile]:
        return [
            kit.CardFile(Cards, DECK, name="raft-cards"),
            kit.PositionFile(self, Position, lambda: "to_act: ann", name="raft-position"),
        ]
