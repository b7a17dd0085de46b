"""How turns, draws, actions and adjustments change a game, and what each seat sees of it."""

import functools
from bisect import insort
from collections.abc import Collection, Iterable, Iterator, Sequence
from random import Random
from typing import Self

from tabletop_aids.battle_of_berlin import bots, cards, events, numbers
from tabletop_aids.battle_of_berlin.actions import Action, Capture, Discard, Pass
from tabletop_aids.battle_of_berlin.cards import FACE_DOWN, SEATS, STAGE_NAMES, GermanCard
from tabletop_aids.battle_of_berlin.legality import TOSS, Board, Deal
from tabletop_aids.battle_of_berlin.options import Lookups
from tabletop_aids.battle_of_berlin.position import Position, lay_out, position_of
from tabletop_aids.battle_of_berlin.view import Player, View
from tabletop_aids.errors import IllegalAction
from tabletop_aids.kernel import adjustments
from tabletop_aids.kernel.die import Die
from tabletop_aids.kernel.frozen import replaced, without
from tabletop_aids.kernel.hand import Hand, as_known, sampled_hands, seen_to_go, taken
from tabletop_aids.kernel.names import Names, join_words
from tabletop_aids.kernel.notation import Reader, quote
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance, Over
from tabletop_aids.kernel.pile import ALL_NAMED, IN_DISCARDS, Pile, Unnamed
from tabletop_aids.kernel.turns import decisions, next_seat

ADJUSTMENTS = adjustments.AdjustmentForms(
    adjustments.DRAWS_FORM,
    adjustments.DISCARDS_FORM,
    adjustments.TAKES_FORM,
    adjustments.GIVES_FORM,
    "SEAT captures CARD",
    "SEAT returns CARD",
    "CARD is removed",
)
_PLAYERS = Names("seat", {seat: player for player, seat in enumerate(SEATS)})
DECISIONS = decisions(SEATS)
DRAWS = {
    phase: tuple(Chance("russian", seat, reason) for seat in SEATS)
    for phase, reason in (
        ("set_up", "opening hand"),
        ("logistics", "Logistics phase"),
        ("attack", "card played"),
    )
}
REFILLS = {row: Chance(row, None, f"{STAGE_NAMES[row]} phase") for row in cards.ROWS}
_COIN = Die(SEATS)


class State(Board):
    """A game in progress. `Board` has its fields, and says what is legal."""

    __slots__ = ()

    def win_chance(self, seat: str) -> float:
        return bots.win_chance(self, SEATS.index(seat))

    def census(self) -> Iterator[str]:
        russian = self.russian
        for pile in (russian.cards, russian.discards, self.in_play, *self.hands):
            yield from russian.named(pile)
        for deck in self.decks.values():
            yield from deck.named(deck.cards)
        yield from self.rows["front_line"] + self.rows["city_defense"]
        for captured in self.captured:
            front, city, _ = self.lookups.by_stage(captured)
            yield from (name for name in (*front, *city) if name != FACE_DOWN.name)

    def hands_held(self) -> Sequence[Hand]:
        return [Hand(SEATS[at], "russian", self.hands[at], self.russian) for at in (0, 1)]

    # Chance

    def outcomes(self) -> Odds[str]:
        return self._source().odds()

    def pick(self, number: float) -> str:
        source = self.russian if self.draws_due else self._source()  # most cards are Russian
        return source.pick(number)

    def _source(self) -> Pile | Die:
        return (
            self.russian
            if self.draws_due or self.extra_draws
            else self.decks.get(self.phase, _COIN)
        )

    def resolve(self, outcome: str) -> None:
        if self.draws_due:
            insort(self.hands[self.active], self.russian.take(outcome))
            if self.told is not None:
                seat = SEATS[self.active]
                self.tell_only(seat, events.Drew(seat, outcome), others=events.Drew(seat, None))
            self.draws_due -= 1
            if not self.draws_due or len(self.russian.cards) == self.russian.absent:
                self._draw(self.draws_due)
        elif self.extra_draws:
            self._resolve_extra(outcome)
        elif self.phase in self.rows:
            self._reveal(self.phase, outcome)
        else:
            self.first = outcome
            self.tell(events.WonToss(outcome))
            self.active = next_seat(SEATS.index(outcome))
            self._draw(self.options.second_player_cards)

    def _reveal(self, row: str, name: str) -> None:
        self.decks[row] = self.decks[row].without(name)
        self.rows[row] += (name,)
        if self.told is not None:
            self.tell(events.Revealed(row, name, self.lookups.german[name].force))
        if self.to_deal:
            self._deal_position(self.to_deal)
        else:
            self._refill_rows()

    # The turn sequence

    def deal(self, position: Position | None = None) -> None:
        """Start with the first seat's opening hand, or else from a position."""
        if position:
            lay_out(self, position)
        if self.to_deal:
            self._deal_position(self.to_deal)
        else:
            self._draw(self.options.opening_hand)

    def _deal_position(self, deal: Deal) -> None:
        """Wait for the next card that a position gives only as a number, or take up its turn."""
        for seat, hand, size in zip(SEATS, self.hands, deal.hands, strict=True):
            if len(hand) < size:
                self.extra_draws, self.due = size - len(hand), Chance("russian", seat, "in hand")
                return
        self.extra_draws = 0
        for row, size in deal.rows.items():
            if len(self.rows[row]) < size:
                self.phase, self.due = row, REFILLS[row]
                return
        self.to_deal = None
        if deal.phase == "start":
            self._refill_rows()
        else:
            self.phase = "attack" if deal.phase == "attack" else "logistics"
            self._ask_limits()
            self._draw(0)

    def _begin_turn(self) -> None:
        self.active = next_seat(self.active)
        self.turn += 1
        self.captures = 0
        if self.told is not None:
            self.tell(events.TurnBegan(self.turn, SEATS[self.active]))
        self._refill_rows()

    def _refill_rows(self) -> None:
        """Run the Front Line and City Defense phases, a card at a time, then start Logistics."""
        options = self.options
        for row in self.open_rows():
            deck = self.decks[row]
            if len(self.rows[row]) < options.row_size and len(deck.cards) > deck.absent:
                self.phase, self.due = row, REFILLS[row]
                return
        self.phase = "logistics"
        self._draw(self._ask_limits() if self.lookups.rules.modifies_numbers else options.draw)

    def _ask_limits(self) -> int:
        """Let house rules set the numbers of this turn, and give how many cards are to be drawn."""
        ask, options, seat = self.lookups.rules.ask_house_rules, self.options, SEATS[self.active]
        self.due, self.hand_limit = DECISIONS[self.active], options.hand_limit
        room = cards.MAX_IN_HAND - self.lookups.most_gained
        limit = numbers.HandLimit(seat, options.hand_limit, least=1, most=room - options.draw)
        self.hand_limit = ask(self, limit).value
        self._ask_forces()
        return ask(self, numbers.Draw(seat, options.draw, most=room - self.hand_limit)).value

    def _ask_forces(self) -> None:
        lookups = self.lookups
        if not lookups.rules.modifies_numbers or isinstance(self.due, Over):
            return
        self.needed, needed = lookups.needed, dict(lookups.needed)
        for name in dict.fromkeys(self.targets_of(self.active)):
            card, seat = lookups.german[name], SEATS[self.active]
            number = numbers.ForceNeeded(
                seat, needed[name], card, least=1, most=cards.MAX_FORCE + 1
            )
            needed[name] = lookups.rules.ask_house_rules(self, number).value
        if needed != lookups.needed:
            self.needed = needed

    def _draw(self, count: int) -> None:
        """Wait for the first of `count` Russian cards, or go on if none is due or to be had."""
        if count and (len(self.russian.cards) > self.russian.absent or self._reshuffle()):
            self.draws_due = count
            self.due = DRAWS[self.phase][self.active]
            return
        self.draws_due = 0
        if self.phase != "set_up":
            self.due = DECISIONS[self.active]
            self._attack_once_within_limit()
        elif self.first is not None:
            self._begin_turn()
        elif self.active == 0:
            self.active = 1
            self._draw(self.options.opening_hand)
        else:
            self.due = TOSS

    def _attack_once_within_limit(self) -> None:
        if len(self.hands[self.active]) <= self.hand_limit:
            self.phase = "attack"

    # Actions

    def apply(self, seat: str, action: Action) -> None:
        if isinstance(action, Capture):
            self._from_hand(action.cards, self.russian.discards)
            self.captures += 1
            if self.told is not None:
                self.tell(events.Captured(seat, action.target, action.cards))
            self._capture(self.active, action.target)
        elif isinstance(action, Pass):
            if self.in_play:
                self.russian.discards += reversed(self.in_play)
                self.in_play = ()
            if self.told is not None:
                self.tell(events.Passed(seat))
            if self.turn >= self.options.turn_limit:
                self._end(None, "turn-limit")
            else:
                self._begin_turn()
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

    def _reshuffle(self) -> bool:
        """Make the discard pile the deck if the deck is empty, and say whether that was done."""
        countable = self.russian.unnamed == ALL_NAMED
        if not self.russian.restock():
            return False
        if countable:
            self.known = tuple(map(tuple, self.hands))
        self.tell(events.Reshuffled("russian"))
        return True

    def _capture(self, player: int, target: str) -> None:
        """Give a player a German card of his present stage. The last objective ends the game."""
        progress = len(self.captured[player])
        if (stage := self.lookups.stage_at[progress]) in self.rows:
            self.rows[stage] = without(self.rows[stage], target)
        first, second = self.captured
        self.captured = (first, (*second, target)) if player else ((*first, target), second)
        if progress + 1 == self.lookups.finish:
            self._end(SEATS[player], "reichstag")
        elif self.lookups.rules.modifies_numbers:
            self._ask_forces()

    def _end(self, winner: str | None, reason: str) -> None:
        self.due = Over.among(SEATS, winner, reason)
        self.tell(events.Ended(winner, reason))

    # Adjustments, each checked in full before it changes anything

    def adjust(self, text: str) -> str:
        subject, verb, reader = ADJUSTMENTS.read(text)
        if verb == "is":
            reader.expect("removed")
            name = reader.finish(self.lookups.german_names[subject])
            self._remove(name)
            return ADJUSTMENTS.write(name, "is removed")
        player = _PLAYERS[subject]
        seat = SEATS[player]
        if verb == "draws":
            count = adjustments.read_draws(reader, seat, len(self.hands[player]), self._room(seat))
            self._draw_extra(seat, count)
            return f"{seat} draws {count}"
        if verb == "returns":
            face_down = [FACE_DOWN.name] * (FACE_DOWN.name in self.captured[player])
            names = Names.of("German card", (*self.lookups.german_names, *face_down))
            self._return(player, name := reader.finish(reader.name(names)))
            return f"{seat} returns {quote(name)}"
        if verb != "captures":
            return self._move_card(player, verb, reader)
        name = reader.finish(reader.name(self.lookups.german_names))
        if name not in (targets := dict.fromkeys(self.targets_of(player))):
            offer = f"choose {join_words(targets, 'or')}" if targets else "the row is empty"
            raise IllegalAction("capture-order", f"{seat} cannot capture {name} next; {offer}")
        self._capture(player, name)
        return f"{seat} captures {quote(name)}"

    def _room(self, seat: str) -> int:
        attacking = seat == SEATS[self.active] and self.phase == "attack"
        return self.room_to_attack() if attacking else cards.MAX_IN_HAND

    def _move_card(self, player: int, verb: str, reader: Reader) -> str:
        hands = self.hands_held()
        text, card, to = adjustments.move_card(verb, reader, hands[player], hands, self._room)
        if verb != "takes":
            self.known = seen_to_go(self.known, player, card)
        if to is not None:
            holder = SEATS.index(to)
            self.known = replaced(self.known, holder, tuple(sorted((*self.known[holder], card))))
        self._attack_once_within_limit()
        return text

    def _return(self, player: int, name: str) -> None:
        """Put a capture back into its deck. Only one of the player's latest stage can go."""
        captured, stage_at = self.captured[player], self.lookups.stage_at
        if name not in captured:
            raise IllegalAction("not-captured", f"{SEATS[player]} has not captured {name}")
        at = len(captured) - 1 - captured[::-1].index(name)
        stage = stage_at[at]
        if stage != stage_at[len(captured) - 1] or (stage == "objectives" and captured[at + 1 :]):
            raise IllegalAction("capture-order", f"{captured[-1]} must go back before {name}")
        self.captured = replaced(self.captured, player, captured[:at] + captured[at + 1 :])
        if stage in self.decks:
            self.decks[stage] = _with_card(self.decks[stage], name)
        self._ask_forces()

    def _resolve_extra(self, outcome: str) -> None:
        """Put an extra card into the hand of the seat that draws it."""
        assert isinstance(self.due, Chance)
        seat = self.due.seat or ""
        insort(self.hands[SEATS.index(seat)], self.russian.take(outcome))
        self.tell_only(seat, events.Drew(seat, outcome), others=events.Drew(seat, None))
        if self.to_deal:
            self._deal_position(self.to_deal)
        else:
            self._draw_extra(seat, self.extra_draws - 1)

    def _draw_extra(self, seat: str, count: int) -> None:
        """Wait for the first of `count` cards, or go back to the decision that was interrupted."""
        if count and (self.russian or self._reshuffle()):
            self.extra_draws, self.due = count, adjustments.extra_draw("russian", seat)
        else:
            self.extra_draws, self.due = 0, DECISIONS[self.active]

    def _remove(self, name: str) -> None:
        # The card goes back into its deck, so that enough are left for both players' goals.
        for row, names in self.rows.items():
            if name in names:
                self.rows[row] = without(names, name)
                self.decks[row] = _with_card(self.decks[row], name)
                return
        raise IllegalAction("not-in-row", f"{name} is in neither row")

    # What a seat knows

    def view(self, seat: str | None) -> View:
        options, lookups, hands, captured = self.options, self.lookups, self.hands, self.captured
        known = ((), ()) if seat is None else self.known
        return View(  # by position, which is much quicker than by keyword
            seat,
            self.due,
            self.turn,
            self.first,
            SEATS[self.active],
            self.phase,
            () if seat is None else _russians(lookups, hands[SEATS.index(seat)]),
            (
                _player(lookups, SEATS[0], len(hands[0]), captured[0], known[0]),
                _player(lookups, SEATS[1], len(hands[1]), captured[1], known[1]),
            ),
            _germans(lookups, self.rows["front_line"]),
            _germans(lookups, self.rows["city_defense"]),
            options.cards.objectives,
            options.front_goal,
            options.city_goal,
            len(self.russian),
            _russians(lookups, self.russian.discards),
            _russians(lookups, self.in_play),
            self.captures,
            self.hand_limit,
            self.draws_due,
            () if self.needed is lookups.needed else tuple(self._changed_needs()),
            self.extra_draws,
            self.russian.unnamed,
            self.to_deal is not None,
        )

    def _changed_needs(self) -> Iterator[tuple[str, int]]:
        return (item for item in self.needed.items() if item[1] != self.lookups.needed[item[0]])

    def position(self, seats: Collection[str]) -> Position:
        return position_of(self, seats)

    def locate(self, source: str, card: str) -> str | None:
        named = self.russian.named
        if source == "russian":
            places = {"in play": named(self.in_play), IN_DISCARDS: named(self.russian.discards)}
        else:
            places = {f"in the {STAGE_NAMES[row]} row": names for row, names in self.rows.items()}
            for seat, captured in zip(SEATS, self.captured, strict=True):
                places[f"among {seat}'s captures"] = captured
        found = [place for place, names in places.items() if card in names]
        return join_words(found) if found else None

    def agreeing_with(self, seen: View, rng: Random) -> Self:
        """Make this new state agree with a view, and return it."""
        self.due, self.phase, self.active = seen.pending, seen.phase, SEATS.index(seen.active)
        self.turn, self.first = seen.turn, seen.first
        self.captures, self.draws_due = seen.captures, seen.draws_due
        self.extra_draws, self.hand_limit = seen.extra_draws, seen.hand_limit
        usual = self.lookups.needed
        self.needed = usual | dict(seen.changed_needs) if seen.changed_needs else usual
        self.to_deal = self.to_deal if seen.dealing else None

        players, decks = seen.players, self.lookups.decks
        self.captured = tuple(_names(p.front_line + p.city_defense + p.objectives) for p in players)
        for row, face_up in zip(cards.ROWS, (seen.front_row, seen.city_row), strict=True):
            gone = face_up + getattr(players[0], row) + getattr(players[1], row)
            self.rows[row], self.decks[row] = _names(face_up), _left(decks[row], gone)

        self.russian = russian = decks["russian"].with_unnamed(seen.unnamed)
        russian.discards = taken(russian, seen.discards)
        self.in_play = tuple(taken(russian, seen.in_play))
        self.known = as_known(russian, (player.known for player in players))
        certain = [seen.hand if player.seat == seen.seat else player.known for player in players]
        self.hands = tuple(sampled_hands(russian, certain, [p.hand_size for p in players], rng))
        return self


# Most of a view is as it was a move ago, so its frozen parts are cached by what they come from.
@functools.lru_cache(maxsize=64)
def _player(
    lookups: Lookups, seat: str, hand_size: int, captured: tuple[str, ...], known: tuple[int, ...]
) -> Player:
    front, city, objectives = lookups.by_stage(_germans(lookups, captured))
    stage = lookups.stage_at[len(captured)]
    return Player(seat, stage, hand_size, front, city, objectives, _russians(lookups, known))


@functools.lru_cache(maxsize=64)
def _germans(lookups: Lookups, names: tuple[str, ...]) -> tuple[GermanCard, ...]:
    return tuple(map(lookups.german.__getitem__, names))


def _russians(lookups: Lookups, held: Sequence[int]) -> tuple[cards.RussianCard, ...]:
    deck = lookups.options.cards.russian
    return tuple([deck[card] for card in held]) if held else ()


def _left(deck: Pile, gone: Sequence[GermanCard]) -> Pile:
    named = [card for card in gone if card.name != FACE_DOWN.name]
    left = deck.with_unnamed(Unnamed(removed=len(gone) - len(named)))
    taken(left, named)
    return left


def _with_card(deck: Pile, name: str) -> Pile:
    if name == FACE_DOWN.name:
        return deck.with_unnamed(Unnamed(removed=deck.unnamed.removed - 1))
    larger = deck.copy()
    insort(larger.cards, deck.index[name])
    return larger


def _names(germans: Iterable[GermanCard]) -> tuple[str, ...]:
    return tuple([card.name for card in germans])
