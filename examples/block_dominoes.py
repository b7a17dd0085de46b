"""Block dominoes for two, built from the kit.

Each player gets seven tiles of a double-six set, and the rest stay out. Ann leads any tile. Then
the players take turns to match an end of the line, and pass only if they cannot. When a hand is
empty or both have passed, whoever holds fewer pips wins as many points as the other holds.
"""

from collections.abc import Sequence
from random import Random

import attrs

import tabletop_aids as ta
from tabletop_aids import kit

SEATS = ("ann", "bob")


@attrs.frozen()
class Tile(kit.Card):
    low: int
    high: int


TILES = tuple(Tile(f"{low}-{high}", low, high) for low in range(7) for high in range(low, 7))


@attrs.frozen()
class Lead(kit.Action):
    card: str


@attrs.frozen()
class Play(kit.Action):
    form = "play CARD on END"
    card: str
    end: int


@attrs.frozen()
class Pass(kit.Action):
    pass


Move = Lead | Play | Pass


@attrs.frozen()
class View(ta.View):
    ends: tuple[int, ...]
    passed_on: dict[str, tuple[int, ...]]
    passes: int
    pips: tuple[int, ...]
    order: kit.TurnOrder
    tiles: kit.HandsView[Tile]


class State(kit.CardState[Move, View, Tile]):
    def __init__(self) -> None:
        self.hands = kit.Hands("tiles", TILES, SEATS, deal=7)
        self.order = kit.TurnOrder(SEATS)
        self.ends: tuple[int, ...] = ()
        self.passed_on: dict[str, tuple[int, ...]] = dict.fromkeys(SEATS, ())
        self.passes = 0
        self.pips: tuple[int, ...] = ()  # of each hand, counted when the game ends

    def pending(self) -> ta.Pending:
        if not self.pips:
            return self.hands.due or ta.Decision(self.order.current)
        ann, bob = self.pips
        winner, gain = ("ann", bob) if ann < bob else ("bob", -ann) if bob < ann else (None, 0)
        reason = "blocked" if self.passes else "domino"
        return ta.Over(winner, reason, {"ann": gain, "bob": -gain})

    def actions(self, seat: str) -> Sequence[Move]:
        hand, ends = self.hands.of(seat), self.ends
        if not ends:
            return [Lead(tile.name) for tile in hand]
        ends = ends[:1] if ends[0] == ends[1] else ends
        plays = [Play(t.name, end) for end in ends for t in hand if end in (t.low, t.high)]
        return plays or [Pass()]

    def apply(self, seat: str, action: Move) -> None:
        if isinstance(action, Pass):
            self.passed_on[seat] += self.ends
            self.passes += 1
        else:
            tile = self.hands.discard(seat, action.card)
            if isinstance(action, Lead):
                self.ends = (tile.low, tile.high)
            else:
                self.ends = (sum(self.ends) - action.end, tile.low + tile.high - action.end)
            self.passes = 0
        if self.passes == 2 or not self.hands.of(seat):
            self.pips = tuple(sum(t.low + t.high for t in self.hands.of(each)) for each in SEATS)
        self.order = self.order.next()

    def view(self, seat: str | None) -> View:
        tiles = self.hands.view(seat)
        return View(self.ends, dict(self.passed_on), self.passes, self.pips, self.order, tiles)

    def hands_held(self) -> Sequence[ta.Hand]:
        return []  # the score counts tiles that were never shown, so a hand cannot go untyped


@attrs.frozen()
class Rules(ta.Rules[Move, View, ta.Event]):
    name = "block_dominoes"
    seats = SEATS
    sources = (ta.Source("tiles", "deck"),)
    hidden = True

    def start(self) -> State:
        return State()

    def parse(self, text: str) -> Move:
        return kit.parse_action(text, [Lead, Play, Pass], card=[tile.name for tile in TILES])

    def sample(self, view: View, rng: Random) -> State:
        state = State()
        state.ends, state.passed_on = view.ends, dict(view.passed_on)
        state.passes, state.pips, state.order = view.passes, view.pips, view.order
        lacks = {
            seat: [tile.name for tile in TILES if tile.low in ends or tile.high in ends]
            for seat, ends in view.passed_on.items()
        }
        state.hands.fill_in(view.tiles, rng, cannot_hold=lacks)
        return state
