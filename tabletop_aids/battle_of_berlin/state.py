"""How turns, draws and actions change a position."""

from bisect import insort
from collections.abc import Callable, Iterable, Iterator, Sequence

from tabletop_aids.battle_of_berlin import adjustments, bots, events, information, legality
from tabletop_aids.battle_of_berlin.actions import Action, Capture, Discard, Pass
from tabletop_aids.battle_of_berlin.lookups import (
    CITY_REFILL,
    DECISIONS,
    DRAWS,
    FRONT_REFILL,
    TOSS,
)
from tabletop_aids.battle_of_berlin.position import Position
from tabletop_aids.battle_of_berlin.terms import SEATS
from tabletop_aids.battle_of_berlin.view import View
from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel.die import Die
from tabletop_aids.kernel.hand import Hand, seen_to_go
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pile import Pile
from tabletop_aids.kernel.turns import next_seat

_COIN = Die(SEATS)


class State(Position):
    """A position together with the transitions that change it."""

    __slots__ = ()

    def view(self, seat: str | None) -> View:
        return information.view(self, seat)

    def actions(self, seat: str) -> Sequence[Action]:
        return legality.actions(self)

    def why_not(self, seat: str, action: Action) -> IllegalAction | None:
        return legality.why_not(self, action)

    def win_chance(self, seat: str) -> float:
        return bots.win_chance(self, SEATS.index(seat))

    def census(self) -> Iterator[str]:
        russian = self.russian
        for cards in (russian.cards, russian.discards, self.in_play, *self.hands):
            yield from russian.named(cards)
        for deck in (self.front_deck, self.city_deck):
            yield from deck.named(deck.cards)
        yield from self.front_row + self.city_row
        for captured in self.captured:
            front, city, _ = self.lookups.by_stage(captured)
            yield from (*front, *city)

    def hands_held(self) -> Sequence[Hand]:
        return [
            Hand(SEATS[at], "russian", hand, self.russian) for at, hand in enumerate(self.hands)
        ]

    def multi_card_parts(
        self, seat: str, parts: Sequence[str], could_hold: Callable[[Sequence[str]], bool]
    ) -> Iterable[str]:
        return legality.possible_capture_parts(self, parts, could_hold)

    def locate(self, source: str, card: str) -> str | None:
        return information.locate(self, source, card)

    def adjust(self, text: str) -> str:
        return adjustments.adjust(self, text)

    # Chance

    def outcomes(self) -> Odds[str]:
        return self._source().odds()

    def pick(self, number: float) -> str:
        source = self.russian if self.draws_due else self._source()  # most cards are Russian
        return source.pick(number)

    def _source(self) -> Pile | Die:
        if self.draws_due or self.extra_draws:
            return self.russian
        if self.phase == "front_line":
            return self.front_deck
        return self.city_deck if self.phase == "city_defense" else _COIN

    def resolve(self, outcome: str) -> None:
        if self.draws_due:
            insort(self.hands[self.active], self.russian.take(outcome))
            if self.told is not None:
                seat = SEATS[self.active]
                self.tell_only(seat, events.Drew(seat, outcome), others=events.Drew(seat, None))
            self.draws_due -= 1
            if not (self.draws_due and self.russian.cards):
                self._draw(self.draws_due)
        elif self.extra_draws:
            adjustments.resolve_draw(self, outcome)
        elif self.phase == "front_line":
            self.front_deck = self.front_deck.without(outcome)
            self.front_row += (outcome,)
            self._revealed(outcome)
        elif self.phase == "city_defense":
            self.city_deck = self.city_deck.without(outcome)
            self.city_row += (outcome,)
            self._revealed(outcome)
        else:
            self.first = outcome
            self.tell(events.WonToss(outcome))
            self.active = next_seat(SEATS.index(outcome))
            self._draw(self.options.second_player_cards)

    def _revealed(self, name: str) -> None:
        if self.told is not None:
            self.tell(events.Revealed(self.phase, name, self.lookups.german[name].force))
        self._refill_rows()

    # The turn sequence

    def deal(self) -> None:
        """Start with the first seat's opening hand."""
        self._draw(self.options.opening_hand)

    def _continue_set_up(self) -> None:
        if self.first is not None:
            self._begin_turn()
        elif self.active == 0:
            self.active = 1
            self._draw(self.options.opening_hand)
        else:
            self.due = TOSS

    def _begin_turn(self) -> None:
        self.active = next_seat(self.active)
        self.turn += 1
        self.captures = 0
        if self.told is not None:
            self.tell(events.TurnBegan(self.turn, SEATS[self.active]))
        self._refill_rows()

    def _refill_rows(self) -> None:
        """Run the Front Line and City Defense phases, a card at a time, then start Logistics."""
        options, stage_at = self.options, self.lookups.stage_at
        first_past = stage_at[len(self.captured[0])] != "front_line"
        past_front = first_past + (stage_at[len(self.captured[1])] != "front_line")
        if past_front < 2 and len(self.front_row) < options.row_size and self.front_deck.cards:
            self.phase, self.due = "front_line", FRONT_REFILL
        elif (
            (past_front == 2 or (past_front == 1 and options.city_opens == "either"))
            and len(self.city_row) < options.row_size
            and self.city_deck.cards
        ):
            self.phase, self.due = "city_defense", CITY_REFILL
        else:
            self.phase = "logistics"
            self._draw(options.draw)

    def _draw(self, count: int) -> None:
        """Wait for the first of `count` Russian cards, or go on if none is due or to be had."""
        if count and (self.russian.cards or self.reshuffle()):
            self.draws_due = count
            self.due = DRAWS[self.phase][self.active]
            return
        self.draws_due = 0
        if self.phase == "set_up":
            self._continue_set_up()
        else:
            self.due = DECISIONS[self.active]
            self._attack_once_within_limit()

    def _attack_once_within_limit(self) -> None:
        if len(self.hands[self.active]) <= self.options.hand_limit:
            self.phase = "attack"

    # Actions

    def apply(self, seat: str, action: Action) -> None:
        if isinstance(action, Capture):
            self._from_hand(action.cards, self.russian.discards)
            self.captures += 1
            if self.told is not None:
                self.tell(events.Captured(seat, action.target, action.cards))
            self.capture(self.active, action.target)
        elif isinstance(action, Pass):
            self._pass(seat)
        elif isinstance(action, Discard):
            self._from_hand((action.card,), self.russian.discards)
            if self.told is not None:
                self.tell(events.Discarded(seat, action.card))
            self._attack_once_within_limit()
        else:
            in_play = list(self.in_play)
            self._from_hand((action.card,), in_play)
            self.in_play = tuple(in_play)
            draw = self.lookups.russian[action.card].draw or 0
            if self.told is not None:
                self.tell(events.Played(seat, action.card, draw))
            self._draw(draw)

    def _from_hand(self, names: Iterable[str], pile: list[int]) -> None:
        """Lay some of the active player's cards face up on a pile."""
        player, index = self.active, self.russian.index
        hand = self.hands[player]
        for name in names:
            card = index[name]
            hand.remove(card)
            pile.append(card)
            if card in self.known[player]:
                self.known = seen_to_go(self.known, player, card)

    def _pass(self, seat: str) -> None:
        if self.in_play:
            self.russian.discards += reversed(self.in_play)
            self.in_play = ()
        if self.told is not None:
            self.tell(events.Passed(seat))
        if self.turn >= self.options.turn_limit:
            self.end(None, "turn-limit")
        else:
            self._begin_turn()
