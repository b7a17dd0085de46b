"""Playing with hands that nobody types in.

The state always holds real cards, so an unseen hand is filled with a guess. `Deals` knows which
guesses fit what has been seen, and the guess is changed to suit each card that shows.
"""

import functools
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle
from random import Random
from typing import TypeVar

import attrs

from tabletop_aids.errors import IllegalAction, OptionError
from tabletop_aids.kernel.contract import AnyRules, AnyState, hands_of
from tabletop_aids.kernel.hand import Hand
from tabletop_aids.kernel.names import join_words, pluralize
from tabletop_aids.kernel.odds import Odds
from tabletop_aids.kernel.pending import Chance
from tabletop_aids.play.deals import Choice, Deals

T = TypeVar("T")

_OTHER_GUESSES = 200


@attrs.frozen
class UnseenHands:
    """What is known of the unseen `seats`' hands: the possible `deals` of each of their decks."""

    seats: frozenset[str]
    deals: Mapping[str, Deals]

    @staticmethod
    def at_start(state: AnyState, seats: frozenset[str]) -> "UnseenHands":
        """Begin with a state in whose hands no card is a guess."""
        deals: dict[str, Deals] = {}
        for hand in _hands(state, seats):
            deck = deals.get(hand.source) or Deals.of(hand.pile.cards)
            deals[hand.source] = deck.after_taking(hand.seat, hand.cards)
        return UnseenHands(seats, deals)

    def hands_of(self, state: AnyState, seat: str | None) -> list[Hand]:
        """Give a seat's hands if they are unseen."""
        return hands_of(state, seat) if seat in self.seats else []

    def is_secret_draw(self, state: AnyState, chance: Chance) -> bool:
        """Say whether the card that is due goes into an unseen hand."""
        if chance.seat not in self.seats or chance.source not in self.deals:
            return False
        drawn = state.copy()
        drawn.resolve(state.pick(0))
        return self._size(drawn, chance) > self._size(state, chance)

    def odds(self, state: AnyState, source: str) -> Odds[str]:
        """Give the odds of a draw that will be seen, which owe nothing to the guess."""
        names, weights = self._pile_names(state, source), self.deals[source].drawable()
        return Odds.from_weights({names[card]: weights[card] for card in sorted(weights)})

    def could_hold(self, state: AnyState, seat: str, names: Sequence[str]) -> bool:
        """Say whether some deal gives a seat all these cards. Other words are passed over."""
        return self._without(state, seat, names) is not None

    def why_not_held(self, state: AnyState, seat: str, names: Sequence[str]) -> tuple[str, str]:
        """Name the first card that a seat cannot hold, and give a reason that owes nothing to
        where other cards are known to be."""
        hands = self.hands_of(state, seat)
        names = [name for name in names if any(name in hand.pile.index for hand in hands)]
        for hand in hands:
            if len(_indexes(hand, names)) > len(hand.cards):
                return "", f"{seat} holds only {pluralize(len(hand.cards), 'card')}"
        count = next(
            n for n in range(len(names)) if not self.could_hold(state, seat, names[: n + 1])
        )
        name, hand = next((names[count], h) for h in hands if names[count] in h.pile.index)
        copies = self.deals[hand.source].unseen_cards()[hand.pile.index[name]]
        if not copies:
            return name, f"{seat} cannot hold {name}"
        if copies < names[: count + 1].count(name):
            return "", f"{seat} can hold at most {pluralize(copies, 'copy', 'copies')} of {name}"
        beside = f" as well as {join_words(names[:count])}" if count else ""
        timeless = self._with(hand.source, self.deals[hand.source].in_one_period())
        facts = (
            f"the number of cards that {seat} drew before and after the deck was reshuffled"
            if timeless.could_hold(state, seat, names[: count + 1])
            else "the cards that are already known to be in the players' hands"
        )
        return "", f"{seat} cannot hold {name}{beside}: that does not fit {facts}"

    def guesses(
        self, state: AnyState, seat: str, names: Sequence[str], allows: Callable[[AnyState], bool]
    ) -> Iterator[AnyState]:
        """Give copies of a state in which a seat holds these cards, each with another guess.

        A move can also depend on the cards that it does not show, as when a player must follow
        suit. So the later guesses favour the cards beside which a state `allows` the move.
        """
        rest = self._without(state, seat, names)
        assert rest is not None
        decks = {
            hand.source: rest.deals[hand.source].after_taking(seat, _indexes(hand, names))
            for hand in self.hands_of(state, seat)
        }
        first = state.copy()
        for source, deals in decks.items():
            self._deal(first, source, deals)
        yield first
        rng = Random(0)
        cases = {source: cycle(deals.each_case()) for source, deals in decks.items()}
        harmless = {source: self._harmless(first, seat, source, names, allows) for source in decks}
        for attempt in range(_OTHER_GUESSES):
            guess = state.copy()
            for source in decks:
                favoured = set() if attempt % 2 else harmless[source]
                choose = functools.partial(_chosen, rng, seat, favoured)
                self._deal(guess, source, next(cases[source]), choose)
            yield guess

    def showing(
        self, state: AnyState, seat: str, names: Sequence[str], step: Callable[[], T]
    ) -> tuple["UnseenHands", T]:
        """Take a `step` that shows these cards of a seat, in a state whose guess allows it.

        Give what is then known, and the step's own result.
        """
        rest = self._without(state, seat, names)
        assert rest is not None
        expected = self.contents(state)
        for hand in self.hands_of(state, seat):
            expected[hand.source, seat] -= Counter(_indexes(hand, names))
        result = step()
        return rest.following(state, expected), result

    def draw_secretly(self, state: AnyState, chance: Chance) -> "UnseenHands":
        """Put a guess into an unseen hand."""
        assert chance.seat is not None
        name, expected = state.pick(0), self.contents(state)
        card = self._pile_names(state, chance.source).index(name)
        expected[chance.source, None][card] -= 1
        expected[chance.source, chance.seat][card] += 1
        state.resolve(name)
        deals = self.deals[chance.source].after_secret_draw(chance.seat)
        return self._with(chance.source, deals).following(state, expected)

    def resolve(self, state: AnyState, source: str, outcome: str) -> "UnseenHands":
        """Carry out a possible outcome that is seen, first taking it out of any guess."""
        rest = self
        if source in self.deals:
            card = self._pile_names(state, source).index(outcome)
            deals = self.deals[source].after_draw(card)
            assert deals is not None
            rest = self._with(source, deals)
            self._deal(state, source, deals, on_top=[card])
        expected = self.contents(state)
        if source in self.deals:
            expected[source, None][card] -= 1
        state.resolve(outcome)
        return rest.following(state, expected)

    def contents(self, state: AnyState) -> dict[tuple[str, str | None], Counter[int]]:
        """Count the cards of each unseen hand by source and seat, and of each deck by source."""
        contents: dict[tuple[str, str | None], Counter[int]] = {}
        for hand in _hands(state, self.seats):
            contents[hand.source, hand.seat] = Counter(hand.cards)
            contents[hand.source, None] = Counter(hand.pile.cards)
        return contents

    def following(
        self, state: AnyState, expected: Mapping[tuple[str, str | None], Counter[int]]
    ) -> "UnseenHands":
        """Take in the cards that a step added to decks and hands, beyond what was `expected`."""
        known = self
        for (source, seat), cards in self.contents(state).items():
            if cards == expected[source, seat]:
                continue
            if expected[source, seat] - cards:
                place = f"the {source} deck" if seat is None else f"{seat}'s hand"
                hook = "" if seat is None else " (`Rules.cards_shown` says what a move names)"
                raise OptionError(
                    f"this step takes a card from {place} without naming it, which these rules "
                    f"cannot do while a hand is unseen{hook}"
                )
            added, deals = (cards - expected[source, seat]).elements(), known.deals[source]
            deals = (
                deals.after_returning(added) if seat is None else deals.after_taking(seat, added)
            )
            known = known._with(source, deals)
        return known

    def after_late_reshuffle(self, source: str, cards: Sequence[int]) -> "UnseenHands":
        """Take in a reshuffle that happened a while ago, so any draw may be one of `cards`."""
        deals = self.deals.get(source)
        return self._with(source, deals.after_returning(cards).in_one_period()) if deals else self

    def _without(self, state: AnyState, seat: str, names: Sequence[str]) -> "UnseenHands | None":
        deals = dict(self.deals)
        for hand in self.hands_of(state, seat):
            if (rest := deals[hand.source].after_showing(seat, _indexes(hand, names))) is None:
                return None
            deals[hand.source] = rest
        return UnseenHands(self.seats, deals)

    def _deal(
        self,
        state: AnyState,
        source: str,
        deals: Deals,
        choose: Choice | None = None,
        on_top: Sequence[int] = (),
    ) -> None:
        held, deck = deals.guess(choose)
        for hand in _hands(state, self.seats):
            if hand.source == source:
                hand.cards[:] = sorted(card for seat, card in held if seat == hand.seat)
                hand.pile.cards[:] = sorted([*deck, *on_top])

    def _harmless(
        self,
        state: AnyState,
        seat: str,
        source: str,
        names: Sequence[str],
        allows: Callable[[AnyState], bool],
    ) -> set[int]:
        """Find the cards with whose copies the rest of a hand could be filled, and allow a move."""
        trial, found = state.copy(), set()
        hand = next(hand for hand in self.hands_of(trial, seat) if hand.source == source)
        shown = _indexes(hand, names)
        for card in self.deals[source].unseen_cards():
            hand.cards[:] = sorted(shown + [card] * (len(hand.cards) - len(shown)))
            if allows(trial):
                found.add(card)
        return found

    def _with(self, source: str, deals: Deals) -> "UnseenHands":
        return UnseenHands(self.seats, {**self.deals, source: deals})

    def _pile_names(self, state: AnyState, source: str) -> tuple[str, ...]:
        return next(hand.pile.names for hand in _hands(state, self.seats) if hand.source == source)

    def _size(self, state: AnyState, chance: Chance) -> int:
        hands = self.hands_of(state, chance.seat)
        return sum(len(hand.cards) for hand in hands if hand.source == chance.source)


def check_unseen(rules: AnyRules, seats: frozenset[str], manual: frozenset[str]) -> None:
    """Refuse unseen seats where the program deals the cards, or the rules cannot follow them."""
    state = rules.start()
    if rules.hidden and state.hands_held() is None:
        raise OptionError(
            f"{rules.name} cannot be played with unseen seats: its state does not define the hook "
            "`hands_held()`"
        )
    seeded = {hand.source for hand in _hands(state, seats)} - manual
    if not seeded and manual <= set(rules.table_sources):
        seeded = set(rules.sources) - manual
    if seeded:
        raise OptionError(
            f"unseen seats need real cards, but {join_words(sorted(seeded))} would be drawn from "
            "the seed; play with manual=True (in the terminal, --manual)"
        )


def unseen_error(seat: str) -> IllegalAction:
    return IllegalAction(
        "unseen",
        f"{seat} is unseen, so the game does not know that seat's secrets and cannot give its view",
    )


def _chosen(rng: Random, seat: str, favoured: set[int], holder: str, cards: Sequence[int]) -> int:
    """Choose a favoured card for `seat` and another for anybody else, as far as there are any."""
    wanted = [at for at, card in enumerate(cards) if (card in favoured) == (holder == seat)]
    return rng.choice(wanted or range(len(cards)))


def _hands(state: AnyState, seats: frozenset[str]) -> list[Hand]:
    return [hand for hand in state.hands_held() or () if hand.seat in seats]


def _indexes(hand: Hand, names: Sequence[str]) -> list[int]:
    return [hand.pile.index[name] for name in names if name in hand.pile.index]
